"""The examples that ERM and the votes need for each one, as the accuracy ε = d/(2K) shrinks."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from explorer.models.complexity.readings import read
from explorer.models.complexity.search import examples_needed
from explorer.models.constructions.coupons.model import Coupons
from explorer.models.constructions.coupons.votes import VOTES
from explorer.models.experiment import Experiment
from explorer.models.laws.law import Checkpoint
from explorer.models.learners import LEARNERS
from explorer.models.learners.base import Learner
from explorer.models.reading import Reading
from explorer.models.tally import Interval

LEAST_DELTA, MOST_ONES = Fraction(1, 100), 20_000
"""Beyond these, the votes would take too many runs or too long ones."""
_EXACT_AT, _SIMULATED_AT = (3, 10, 30, 100, 300, 1000), (10, 100, 1000)
"""K/d."""
_GRID = tuple(0.5 * 1.13**power for power in range(31))
_FAILURES_WANTED, _FEWEST_RUNS, _STEPS_OUTWARDS = 20, 200, 2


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
    runs, readings = max(_FEWEST_RUNS, math.ceil(_FAILURES_WANTED / delta)), dict[int, Reading]()

    def at(index: int) -> Reading:
        if index not in readings:
            m, last = round(_GRID[index] * family.ones), family.hiding_places()[-1]
            experiment = Experiment(family, m, learner, truth=last)
            readings[index] = read(experiment, threshold, checkpoint, runs, delta)
        return readings[index]

    def clear(start: int, step: int, passes: bool) -> float:
        near = (start + step * each for each in range(_STEPS_OUTWARDS))
        for index in (*near, *sorted(readings)[::step]):
            if 0 <= index < len(_GRID) and (index - start) * step >= 0:
                reading = at(index)
                if reading.is_clear_of(delta) and reading.passes(delta) == passes:
                    return reading.m / family.ones
        return math.inf if passes else 0.0

    first = bisect_left(range(len(_GRID)), True, key=lambda index: at(index).passes(delta))
    if not 0 < first < len(_GRID):
        return None
    low, high = at(first - 1), at(first)
    share = (low.failure - float(delta)) / (low.failure - high.failure)
    interval = clear(first - 1, -1, False), clear(first, 1, True)
    return Need(learner.id, threshold, (low.m + share * (high.m - low.m)) / family.ones, interval)
