"""Empirical risk minimisation."""

import numpy as np

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.constructions.custom import Custom
from explorer.models.constructions.pairs import Pairs
from explorer.models.constructions.rare_points import RarePoints
from explorer.models.declarations import Declaration, KeepsMostSeen, LeastError, MajorityVote
from explorer.models.learners.base import Learner, coin_family
from explorer.models.learners.voting import majority_signs
from explorer.models.samples import Classifiers, Samples
from explorer.models.setting import Setting, Ties


def most_seen(counts: Ints, room: int, coins: Floats) -> Bools:
    """The `room` largest counts in each row. Coins under 1 break the ties and change no order."""
    chosen = np.zeros(counts.shape, dtype=np.bool_)
    largest = np.argpartition(-(counts + coins), room - 1, axis=-1)[..., :room]
    np.put_along_axis(chosen, largest, True, axis=-1)
    return chosen


class Erm(Learner):
    id = "erm"
    title = "ERM"
    summary = "a hypothesis in the class with the least error on the sample"

    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        match setting.construction:
            case Custom(distinct_rows=rows):
                return Classifiers(rows[_least_error(rows, samples, coins[:, 0])])
            case Pairs(room=room):
                return Classifiers(most_seen(samples.positives, room, coins))
            case RarePoints(room=room):
                return Classifiers(np.zeros(coins.shape, np.bool_), keeps_seen=True, room=room)
        return coin_family(setting).hypotheses(majority_signs(samples, setting, coins))

    def declare(self, setting: Setting) -> Declaration:
        if isinstance(setting.construction, Custom):
            return LeastError()
        return (
            KeepsMostSeen()
            if isinstance(setting.construction, Pairs | RarePoints)
            else MajorityVote()
        )

    def objection(self, setting: Setting) -> str | None:
        if (
            isinstance(setting.construction, Pairs | RarePoints | Custom)
            and setting.ties is not Ties.COIN
        ):
            return "its ties are between points or hypotheses, so the tie rule must be coin"
        return None


def _least_error(rows: Bools, samples: Samples, coins: Floats) -> Ints:
    """For each run, one of the rows with the fewest mistakes, each being equally likely."""
    # Floats hold these whole numbers exactly, and multiply many times faster.
    mistakes = (samples.negatives - samples.positives).astype(np.float64) @ rows.T
    ranks = np.cumsum(mistakes == mistakes.min(axis=1, keepdims=True), axis=1)
    return np.asarray((ranks > (coins * ranks[:, -1])[:, None]).argmax(axis=1), dtype=np.int64)
