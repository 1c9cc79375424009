"""Learners that decide each hidden sign from the votes on it."""

import numpy as np

from explorer.models.arrays import Bools, Floats
from explorer.models.constructions.base import Construction
from explorer.models.declarations import Declaration, MajorityVote, OneVote
from explorer.models.learners.base import Learner, coin_family
from explorer.models.samples import Classifiers, Samples
from explorer.models.setting import Setting


def majority_signs(samples: Samples, setting: Setting, coins: Floats) -> Bools:
    plus, minus = coin_family(setting).votes(samples)
    return setting.ties.decide(plus - minus, coins[:, : plus.shape[1]])


class Erm(Learner):
    id = "erm"
    title = "ERM"
    summary = "a hypothesis in the class with the least error on the sample"

    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        return coin_family(setting).hypotheses(majority_signs(samples, setting, coins))

    def declare(self, setting: Setting) -> Declaration:
        return MajorityVote()


class Posterior(Erm):
    id = "posterior"
    title = "Posterior"
    summary = "each point gets its more probable label, given the sample"

    def remark(self, construction: Construction) -> str:
        return "Here the posterior rule is ERM: each point's majority."


class OneExample(Learner):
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
