"""Learners that ignore the sample."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from explorer.models.arrays import Floats
from explorer.models.constructions.base import Construction
from explorer.models.constructions.custom import Custom
from explorer.models.constructions.pairs import Pairs
from explorer.models.constructions.rare_points import RarePoints
from explorer.models.declarations import Declaration, FixedSigns, OneLabel, RandomSigns
from explorer.models.learners.base import Learner, SignLearner, coin_family
from explorer.models.samples import Classifiers, Samples
from explorer.models.setting import Setting
from explorer.models.signs import as_bools, resized


class _OneLabel(Learner):
    positive: ClassVar[bool]

    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        return Classifiers(np.full(coins.shape, self.positive))

    def declare(self, setting: Setting) -> Declaration:
        return OneLabel(self.positive)

    def is_proper(self, construction: Construction) -> bool:
        if isinstance(construction, Custom):
            return construction.row_of(np.full(construction.sites, self.positive)) is not None
        return not (self.positive and isinstance(construction, Pairs | RarePoints))


class AlwaysPositive(_OneLabel):
    id = "always-positive"
    title = "Always positive"
    summary = "labels every point positive"
    positive = True


class AlwaysNegative(_OneLabel):
    id = "always-negative"
    title = "Always negative"
    summary = "labels every point negative"
    positive = False


@dataclass(frozen=True)
class Always(SignLearner):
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


class Coin(SignLearner):
    id = "coin"
    title = "Coin toss"
    summary = "guesses each hidden sign with a fair coin"

    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        family = coin_family(setting)
        return family.hypotheses(coins[:, : family.hidden_signs] < 0.5)

    def declare(self, setting: Setting) -> Declaration:
        return RandomSigns()
