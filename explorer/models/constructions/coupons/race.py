"""The examples that ERM and the votes need for each one, as the accuracy ε = d/(2K) shrinks."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

import numpy as np

from explorer.models.complexity.search import examples_needed
from explorer.models.constructions.coupons.model import Coupons
from explorer.models.constructions.coupons.votes import VOTES, Vote
from explorer.models.experiment import Experiment
from explorer.models.hiding import spread_evenly
from explorer.models.laws.law import Checkpoint
from explorer.models.learners import LEARNERS
from explorer.models.learners.base import Learner
from explorer.models.outcome import Outcome
from explorer.models.parameters import DEFAULT_SEED
from explorer.models.reading import Reading
from explorer.models.streams import Stream, generator
from explorer.models.tally import Interval, Tally

LEAST_DELTA, MOST_ONES = Fraction(1, 100), 20_000
"""Beyond these, the votes would take too many runs or too long ones."""
_EXACT_AT, _SIMULATED_AT = (3, 10, 30, 100, 300, 1000), (10, 100, 1000)
"""K/d."""
_GRID = tuple(0.5 * 1.13**power for power in range(31))
_FAILURES_WANTED, _FEWEST_RUNS, _STEPS_OUTWARDS = 20, 200, 4
_RUNS_AT_ONCE, _STRIDE = 20, 2


@dataclass(frozen=True)
class Need:
    learner: str
    accuracy: Fraction
    each: float
    """m/K, on the learner's worst distribution. For a vote, that has the zeros last."""
    interval: Interval | None = None
    """If simulated: the nearest sizes at which the 95% interval of the failures is clear of δ."""


def race(d: int, delta: Fraction) -> Iterator[tuple[Coupons, Learner]]:
    """The points of the chart, the quickest first."""
    for ratio in _EXACT_AT:
        yield Coupons.create({"d": d, "ones": ratio * d}), LEARNERS["erm"]
    for ratio in _SIMULATED_AT:
        if can_simulate(family := Coupons.create({"d": d, "ones": ratio * d}), delta):
            yield from ((family, LEARNERS[name]) for name in VOTES)


def can_simulate(family: Coupons, delta: Fraction) -> bool:
    return delta >= LEAST_DELTA and family.ones <= MOST_ONES


def wrong_zeros(family: Coupons, vote: Vote, m: int, rng: np.random.Generator) -> int:
    """One run with the zeros last.

    No voter goes past the d-th unseen point, so the ones beyond it are drawn as a single point.
    """
    d, ones = family.hidden_points, family.ones
    near, step = np.zeros(0, dtype=np.int64), math.ceil(1.5 * d * math.exp(min(m / ones, 30)))
    while (far := ones - len(near)) and np.count_nonzero(near == 0) < d:
        points = min(step, far)
        examples = int(rng.binomial(m, points / far))
        near, m = np.append(near, spread_evenly(examples, points, 1, rng)), m - examples
    counts = np.append(near, [m] if far else np.zeros(d, dtype=np.int64))
    return int(np.count_nonzero(vote.ballots(counts, d, rng.random()).elected < ones))


def _read(
    family: Coupons, learner: Learner, m: int, delta: Fraction, checkpoint: Checkpoint
) -> Reading:
    vote, threshold = VOTES[learner.id], family.default_threshold
    tally = Tally.of(family, learner.excess_range(family))
    rng = generator(DEFAULT_SEED, Stream.SAMPLE, m)
    while tally.runs < max(_FEWEST_RUNS, math.ceil(_FAILURES_WANTED / delta)):
        checkpoint()
        scores = [wrong_zeros(family, vote, m, rng) for _ in range(_RUNS_AT_ONCE)]
        tally = tally.followed_by(np.array(scores))
        low, high = tally.failure_interval(threshold)
        # Looking so often wears out a 95% interval, so it must be clear by its own width.
        if not 2 * low - high <= delta <= 2 * high - low:
            break
    return Reading(m, Outcome.of_runs(tally, threshold))


def need_of(
    family: Coupons, learner: Learner, delta: Fraction, checkpoint: Checkpoint
) -> Need | None:
    """At the default threshold. None if it is out of reach."""
    threshold = family.default_threshold
    if learner.id not in VOTES:
        experiment = Experiment(family, 0, learner)
        m = examples_needed(experiment, threshold, delta, checkpoint).m
        return None if m is None else Need(learner.id, threshold, m / family.ones)
    if not can_simulate(family, delta):
        return None
    readings = dict[int, Reading]()

    def at(index: int) -> Reading:
        if index not in readings:
            m = round(_GRID[index] * family.ones)
            readings[index] = _read(family, learner, m, delta, checkpoint)
        return readings[index]

    def clear(start: int, step: int, is_enough: bool) -> float:
        near = (start + step * each for each in range(_STEPS_OUTWARDS))
        for index in (*near, *sorted(readings)[::step]):
            if 0 <= index < len(_GRID) and (index - start) * step >= 0:
                reading = at(index)
                if reading.is_clear_of(delta) and reading.passes(delta) == is_enough:
                    return reading.m / family.ones
        return math.inf if is_enough else 0.0

    def passes(index: int) -> bool:
        return index >= len(_GRID) or (index >= 0 and at(index).passes(delta))

    # Long samples are dear, so the search strides up to them and never leaps.
    stop = next(each for each in count(len(_GRID) // 2, _STRIDE) if passes(each))
    start = next(each for each in count(stop - _STRIDE, -_STRIDE) if not passes(each))
    first = bisect_left(range(stop), True, max(0, start + 1), max(0, start + _STRIDE), key=passes)
    if not 0 < first < len(_GRID):
        return None
    low, high = at(first - 1), at(first)
    share = (low.failure - float(delta)) / (low.failure - high.failure)
    interval = clear(first - 1, -1, False), clear(first, 1, True)
    return Need(learner.id, threshold, (low.m + share * (high.m - low.m)) / family.ones, interval)
