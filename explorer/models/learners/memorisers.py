"""Learners that keep every label they have seen, even if no hypothesis in the class does."""

import numpy as np

from explorer.models.arrays import Floats
from explorer.models.constructions.base import Construction
from explorer.models.constructions.blocks import Blocks
from explorer.models.constructions.cube import Cube
from explorer.models.constructions.custom import Custom
from explorer.models.constructions.rare_points import RarePoints
from explorer.models.declarations import Declaration, Elsewhere, Memorises
from explorer.models.learners.base import Learner
from explorer.models.learners.voting import majority_signs
from explorer.models.samples import CellSamples, Classifiers, Samples
from explorer.models.setting import Setting


class Memorise(Learner):
    id = "memorise"
    title = "Memorise"
    summary = "keeps the labels it has seen, and labels the rest 0 (in a table: as its first row)"

    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        if isinstance(samples, CellSamples):
            return Classifiers(np.zeros(coins.shape, np.bool_), keeps_seen=True)
        majority = setting.ties.decide(samples.positives - samples.negatives, coins)
        custom = setting.construction
        fallback = custom.hypotheses.matrix[0] if isinstance(custom, Custom) else False
        return Classifiers(np.where(samples.positives + samples.negatives > 0, majority, fallback))

    def declare(self, setting: Setting) -> Declaration:
        return Memorises(Elsewhere.NEGATIVE)

    def is_proper(self, construction: Construction) -> bool:
        if isinstance(construction, RarePoints):
            return construction.ones <= construction.room
        if isinstance(construction, Custom):
            return construction.holds_every_labeling
        return isinstance(construction, Cube)


class MemoriseMajority(Learner):
    id = "memorise-majority"
    title = "Majority rule M"
    summary = "keeps the labels it has seen, and gives the rest their block's majority"

    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        return Classifiers(majority_signs(samples, setting, coins), keeps_seen=True)

    def declare(self, setting: Setting) -> Declaration:
        return Memorises(Elsewhere.MAJORITY)

    def objection(self, setting: Setting) -> str | None:
        if isinstance(setting.construction, Blocks):
            return None
        return "it fills each block with its majority, and there are no blocks here"

    def is_proper(self, construction: Construction) -> bool:
        return False
