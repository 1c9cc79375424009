"""Learners that decide each hidden sign from the votes on it."""

import numpy as np

from explorer.models.arrays import Bools, Floats
from explorer.models.constructions.pairs import Pairs
from explorer.models.declarations import Declaration, MajorityVote, OneVote
from explorer.models.learners.base import Learner, SignLearner, coin_family
from explorer.models.samples import Classifiers, Samples
from explorer.models.setting import Setting


def majority_signs(samples: Samples, setting: Setting, coins: Floats) -> Bools:
    plus, minus = coin_family(setting).votes(samples)
    return setting.ties.decide(plus - minus, coins[:, : plus.shape[1]])


class Balanced(Learner):
    id = "balanced"
    title = "Balanced"
    summary = "labels 1 the point of each pair that it has seen more often"

    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        return coin_family(setting).hypotheses(majority_signs(samples, setting, coins))

    def declare(self, setting: Setting) -> Declaration:
        return MajorityVote()

    def objection(self, setting: Setting) -> str | None:
        if isinstance(setting.construction, Pairs):
            return None
        return "it picks one point of each pair, and there are no pairs here"


class OneExample(SignLearner):
    id = "one-example"
    title = "One example"
    summary = "copies one example for each hidden sign and wastes the rest"

    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        family = coin_family(setting)
        plus, minus = family.votes(samples)
        coins = coins[:, : plus.shape[1]]
        copied = np.where(coins * (plus + minus) < plus, 1, -1)
        return family.hypotheses(setting.ties.decide(copied * (plus + minus > 0), coins))

    def declare(self, setting: Setting) -> Declaration:
        return OneVote()
