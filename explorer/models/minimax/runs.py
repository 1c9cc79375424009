"""A learner against the hard prior. The Sandbox's simulator draws and scores, not the solver."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

import numpy as np

from explorer.models.arrays import Floats
from explorer.models.constructions.custom.model import Custom
from explorer.models.learners.base import Learner
from explorer.models.minimax.game import Game
from explorer.models.minimax.solution import Solution, drawn
from explorer.models.numbers import common_measure
from explorer.models.samples import Classifiers, Samples
from explorer.models.setting import Setting
from explorer.models.streams import Stream, coins_for, generator
from explorer.models.tally import Interval, Tally
from explorer.models.ties import Ties

_FINEST_UNIT = Fraction(1, 10**18)
_BATCH = 500


@dataclass(frozen=True, eq=False)
class Runs:
    prior: Floats
    tally: Tally
    outside: int = 0
    """How many answers were not in the class, in a game whose value asks that they be."""


def runs_topic(game: Game, seed: int) -> tuple[str, Game, int]:
    """Where a user's learner keeps its runs in its notebook."""
    return "runs of a game", game, seed


def construction_of(game: Game) -> Custom:
    """What a learner is told of the game: its class. The distribution in it is never passed on."""
    return Custom((), game.table, game.distributions[0][1])


def _worlds(game: Game, prior: Floats) -> dict[int, Custom]:
    used = np.flatnonzero(prior > 0).tolist()
    return {index: Custom((), game.table, game.distributions[index][1]) for index in used}


def no_runs(game: Game, prior: Floats) -> Runs:
    """Its unit and its span suit every distribution that the prior uses."""
    worlds = _worlds(game, prior).values()
    unit = max(_FINEST_UNIT, reduce(common_measure, (each.unit for each in worlds)))
    ends = [round(end * each.unit / unit) for each in worlds for end in each.excess_range]
    return Runs(prior, Tally(unit, span=(min(ends), max(ends))))


def play(solution: Solution, learner: Learner | None, runs: int, seed: int) -> Iterator[Runs]:
    """The runs so far, after each batch. With no learner, the optimal one plays."""
    game, prior, outside = solution.game, solution.prior, 0
    worlds, tally = _worlds(game, prior), no_runs(game, prior).tally
    setting = Setting(construction_of(game), game.m, Ties.COIN)
    for batch, first in enumerate(range(0, runs, _BATCH)):
        rng, size = generator(seed, Stream.SAMPLE, batch), min(_BATCH, runs - first)
        picks = drawn(solution.prior[None], generator(seed, Stream.TRUTH, batch).random(_BATCH))
        groups = [(worlds[each], np.flatnonzero(picks == each)) for each in np.unique(picks)]
        counts = np.zeros((_BATCH, 2 * game.n), dtype=np.int64)
        for world, rows in groups:
            sample = world.draw(np.zeros((len(rows), 0), dtype=np.bool_), game.m, rng)
            counts[rows] = np.hstack([sample.positives, sample.negatives])
        counts, coins = counts[:size], coins_for(seed, first, size, game.n)
        samples = Samples(counts[:, : game.n], counts[:, game.n :])
        if learner is None:
            labels = solution.learn(counts, coins[:, 0])
        else:
            labels = learner.learn(samples, setting, coins).labels
            outside += game.count_outside(labels) if game.proper else 0
        scores = np.zeros(size, dtype=np.int64)
        for world, rows in groups:
            rows, ratio = rows[rows < size], world.unit / tally.unit
            steps = world.score(labels[:0], samples, Classifiers(labels[rows]))
            exact = ratio.denominator == 1
            scores[rows] = steps * int(ratio) if exact else [round(int(x) * ratio) for x in steps]
        tally = tally.followed_by(scores)
        yield Runs(prior, tally, outside)


def estimate(game: Game, tally: Tally) -> tuple[float, Interval]:
    """The risk over the runs, and its 95% interval."""
    if game.threshold is None:
        return tally.mean, tally.mean_interval()
    return tally.failure(game.threshold), tally.failure_interval(game.threshold)
