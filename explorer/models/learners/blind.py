"""Learners that ignore the sample."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from explorer.models.arrays import Floats
from explorer.models.constructions.base import Construction
from explorer.models.declarations import Declaration, FixedSigns, RandomSigns
from explorer.models.learners.base import Learner, coin_family
from explorer.models.samples import Classifiers, Samples
from explorer.models.setting import Setting
from explorer.models.signs import as_bools, resized


class _OneLabel(Learner):
    sign: ClassVar[str]

    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        return Classifiers(np.full(coins.shape, self.sign == "+"))

    def declare(self, setting: Setting) -> Declaration:
        return FixedSigns(self.sign * setting.construction.hidden_signs)


class AlwaysPositive(_OneLabel):
    id = "always-positive"
    title = "Always positive"
    summary = "labels every point positive"
    sign = "+"


class AlwaysNegative(_OneLabel):
    id = "always-negative"
    title = "Always negative"
    summary = "labels every point negative"
    sign = "-"


@dataclass(frozen=True)
class Always(Learner):
    signs: str = "+-"

    id = "always:SIGNS"
    title = "Always these signs"
    summary = "the hypothesis that is best if SIGNS is the truth, as in always:++-+"

    @property
    def name(self) -> str:
        return f"always:{self.signs}"

    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        return coin_family(setting).hypotheses(np.tile(as_bools(self.signs), (len(coins), 1)))

    def declare(self, setting: Setting) -> Declaration:
        return FixedSigns(self.signs)

    def fitted_to(self, construction: Construction) -> Learner:
        return Always(resized(self.signs, max(1, construction.hidden_signs)))


class Coin(Learner):
    id = "coin"
    title = "Coin toss"
    summary = "guesses each hidden sign with a fair coin"

    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        family = coin_family(setting)
        return family.hypotheses(coins[:, : family.hidden_signs] < 0.5)

    def declare(self, setting: Setting) -> Declaration:
        return RandomSigns()
