"""Axes and small pieces that the lab's charts share."""

import math
from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from explorer.labs.fundamental.pictures import Axis, Ink, Series
from explorer.labs.pictures.ticks import ticks_between
from explorer.labs.wording import amount, percent, percent_interval, short_count
from explorer.models.convergence.line import Kind
from explorer.models.tally import Tally

CLASS_NAMES = {
    Kind.THRESHOLDS: "Thresholds",
    Kind.INTERVALS: "Intervals",
    Kind.EVERYTHING: "All labelings",
}
CLASS_INKS = dict(zip(Kind, (Ink.FIRST, Ink.SECOND, Ink.THIRD), strict=True))


def linear(name: str, top: float = 1.0, most: int = 5) -> Axis:
    return Axis(name, (0, top), ticks_between(0, top, most))


def chances(name: str) -> Axis:
    return Axis(name, (0, 1), tuple((k / 4, f"{25 * k}%") for k in range(5)))


def powers_of_ten(name: str, low: int, high: int) -> Axis:
    """What is drawn on it is given as a logarithm."""
    ticks = tuple(
        (k, short_count(10**k) if k >= 0 else amount(10.0**k)) for k in range(low, high + 1)
    )
    return Axis(name, (low, high), ticks)


def series(
    name: str, ink: Ink, points: Iterable[tuple[float | Fraction, float | Fraction]]
) -> Series:
    x, y = np.array(list(points), dtype=np.float64).reshape(-1, 2).T
    return Series(name, ink, x, y)


def strips(counts: tuple[int, ...]) -> dict[int, tuple[float, float]]:
    """For each count on a logarithmic axis, the stretch that is nearest to it."""
    at = [math.log10(count) for count in counts]
    return {
        count: ((before + here) / 2, (here + after) / 2)
        for count, before, here, after in zip(
            counts, [at[0], *at[:-1]], at, [*at[1:], at[-1]], strict=True
        )
    }


def share_above(tally: Tally, epsilon: Fraction) -> str:
    interval = percent_interval(*tally.failure_interval(epsilon))
    return f"{percent(tally.failure(epsilon))} ({interval})"
