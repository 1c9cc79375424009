"""Exact laws on pairs: of memorising, and of keeping the d points seen most often."""

import math
from bisect import bisect_left
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

from explorer.models.arrays import Complexes, Floats, Ints
from explorer.models.constructions.pairs.model import Pairs
from explorer.models.errors import NoExactLaw
from explorer.models.laws.counts import poisson
from explorer.models.laws.distinct import PoissonCells
from explorer.models.laws.law import CELL_RESOLUTION, Checkpoint, Law, without_noise
from explorer.models.laws.poissonise import NEGLIGIBLE, Circle, phases

_TOO_SMALL = 1e-14
_MOST_TERMS = 300_000_000
_TERMS_AT_ONCE = 60_000
_TINY = 1e-150


def memorising_law(pairs: Pairs, m: int) -> Law:
    d, circle = pairs.room, Circle(m)
    heavy, light = (PoissonCells(d, float(m * weight)) for weight in pairs.weights)
    matter = heavy.size(circle.angles) * light.size(circle.angles) > NEGLIGIBLE
    angles, weights = circle.angles[matter], circle.weights[matter]
    chances = without_noise(((heavy.joint(angles).T * weights) @ light.joint(angles)).real)
    heavy_steps, light_steps = (int(weight / pairs.unit) for weight in pairs.weights)
    steps = np.subtract.outer(
        (d - heavy.seen.values) * heavy_steps, light.seen.values * light_steps
    )
    return Law.of(pairs.unit, steps.ravel(), chances.ravel(), CELL_RESOLUTION)


def most_seen_law(pairs: Pairs, m: int, checkpoint: Checkpoint) -> Law:
    """The excess counts the light points that are kept.

    Each Poisson count gets a uniform jitter, which breaks ties at random. Given the d-th largest
    value, every other point is above or below it independently. Gauss–Legendre quadrature
    integrates over that value.
    """
    race = _Race(pairs, m)
    if race.is_foregone():
        return Law.certain(pairs.unit, 0, CELL_RESOLUTION)
    circle, nodes = Circle(m), race.nodes()
    wrong = race.likely_wrong(nodes, checkpoint)
    needed = bisect_left(
        circle.angles, True, key=lambda angle: race.sizes(angle, nodes).sum() < _TOO_SMALL
    )
    if needed * (len(nodes[0]) * (len(wrong) + 6) + len(race.counts)) > _MOST_TERMS:
        raise NoExactLaw("There is no exact law here: with so many examples it would take minutes.")
    total, at_once = np.zeros(len(wrong)), max(1, _TERMS_AT_ONCE // (len(nodes[0]) * len(wrong)))
    for start in range(0, needed, at_once):
        checkpoint()
        some = slice(start, min(needed, start + at_once))
        total += race.terms(circle.angles[some], circle.weights[some], nodes, wrong)
    return Law.of(
        pairs.unit, wrong * pairs.steps_per_mistake, without_noise(total), CELL_RESOLUTION
    )


Nodes = tuple[Ints, Floats, Floats]
"""Values of the d-th largest: an index into the counts, a jitter, and a quadrature weight."""


class _Race:
    """Arrays with a first axis of two are for a heavy point and for a light one."""

    def __init__(self, pairs: Pairs, m: int) -> None:
        self.d, self.m = pairs.room, m
        self.means = np.array([float(m * weight) for weight in pairs.weights])
        self._laws = [poisson(mean).trimmed() for mean in self.means]
        heavy, light = (law.values for law in self._laws)
        self.counts = np.union1d(heavy, light)
        self.masses = np.zeros((2, len(self.counts)))
        for row, (values, chances) in zip(self.masses, self._laws, strict=True):
            row[np.searchsorted(self.counts, values)] = chances

    def is_foregone(self) -> bool:
        """Whether every heavy point is all but sure to be seen more often than every light one."""
        heavy_below = np.cumsum(self.masses[0])
        light_above = np.cumsum(self.masses[1][::-1])[::-1] - self.masses[1]
        risk = self.d * (heavy_below + light_above).min() * 3 * math.sqrt(self.m + 1)
        return bool(risk < CELL_RESOLUTION / 1000)

    def nodes(self) -> Nodes:
        """Halve each count's interval of jitters until the integrand is tame on every piece."""
        cells, starts, width = np.arange(len(self.counts)), np.zeros(len(self.counts)), 1.0
        found: list[Nodes] = []
        while len(cells):
            at, above, below = _split(self.masses, cells, starts)
            _, end_above, end_below = _split(self.masses, cells, starts + width)
            crosses = (above.sum(axis=0) >= 1) & (end_above.sum(axis=0) <= 1)
            size = np.maximum(self._size(at, above, below), self._size(at, end_above, end_below))
            matters = crosses | (size > NEGLIGIBLE)
            spread = np.sqrt(self.d * np.minimum(above * below, end_above * end_below))
            steepness = (self.d * at * width / np.maximum(1, spread)).max(axis=0)
            for low, high, order in ((-1, 0.02, 4), (0.02, 0.3, 8), (0.3, 3, 16)):
                tame = matters & (steepness > low) & (steepness <= high)
                places, weights = _gauss_legendre(min(order, self.d))
                found.append(
                    (
                        np.repeat(cells[tame], len(places)),
                        np.add.outer(starts[tame], width * places).ravel(),
                        np.tile(width * weights, tame.sum()),
                    )
                )
            steep, width = matters & (steepness > 3), width / 2
            cells, starts = (
                np.tile(cells[steep], 2),
                np.append(starts[steep], starts[steep] + width),
            )
        indices, jitters, shares = map(np.concatenate, zip(*found, strict=True))
        return indices, jitters, shares

    def sizes(self, angle: float, nodes: Nodes) -> Floats:
        parts = _split(self._tilted(np.array([angle]))[:, :, 0], *nodes[:2])
        return np.asarray(nodes[2] * self._size(*map(np.abs, parts)))

    def likely_wrong(self, nodes: Nodes, checkpoint: Checkpoint) -> Ints:
        """The numbers of light points kept that are not negligible under Poisson counts."""
        at, above, below = _split(self.masses, *nodes[:2])
        logs = np.log(above * below[::-1] + _TINY)
        is_last = nodes[2] * at * below[::-1]
        chances = np.zeros(self.d + 1)
        for others in np.array_split(
            np.arange(self.d), self.d * len(logs[0]) // _TERMS_AT_ONCE + 1
        ):
            checkpoint()
            exponents = np.column_stack([self.d - 1 - others, others]) @ logs
            ways = self._log_ways(others)
            for light_is_last in (0, 1):
                terms = np.exp(exponents + ways[light_is_last, :, None])
                chances[others + light_is_last] += terms @ is_last[light_is_last]
        likely = np.flatnonzero(chances > NEGLIGIBLE)
        return np.arange(likely[0], likely[-1] + 1)

    def terms(self, angles: Floats, weights: Floats, nodes: Nodes, wrong: Ints) -> Floats:
        """The weighted sum of Re E[exp(iθ(examples − m)); so many light points are kept].

        One pair holds the last point that is kept. Of the d − 1 others, some are kept wrongly.
        """
        others = np.arange(max(0, wrong[0] - 1), min(self.d - 1, wrong[-1]) + 1)
        at, above, below = _split(self._tilted(angles), nodes[0], nodes[1][:, None])
        is_last = (at * below[::-1] * np.outer(nodes[2], weights)).reshape(2, -1)
        # A pair is kept rightly, or wrongly. Dividing by the usual chances keeps powers in range.
        share = (others.mean() + 0.5) / self.d
        usual = np.array([1 - share, share]) ** 2
        pairs = (above * below[::-1]).reshape(2, -1) * (1 / usual[:, None])
        shared = np.array([self.d - 1 - others[-1], others[0]])
        if shared.any():
            is_last *= np.exp(shared @ np.log(pairs + _TINY))
        sums = is_last.conj().view(np.float64) @ _monomials(pairs, len(others)).view(np.float64).T
        scale = np.column_stack([self.d - 1 - others, others]) @ np.log(usual)
        heavy_last, light_last = sums * np.exp(self._log_ways(others) + scale)
        total = np.append(heavy_last, 0) + np.append(0, light_last)
        return np.asarray(total[wrong - others[0]])

    def _log_ways(self, others: Ints) -> Floats:
        """Of choosing who is kept and who is last, when the last is heavy and when it is light."""
        wrong = np.stack([others, others + 1])
        log_choices = gammaln(self.d + 1) - gammaln(wrong + 1) - gammaln(self.d - wrong + 1)
        return np.asarray(2 * log_choices + np.log([self.d - others, others + 1]))

    def _tilted(self, angles: Floats) -> Complexes:
        """A point's masses times exp(iθ(count − m/2d)), with a last axis for the angles."""
        centred = phases(self.counts[0] - self.means.mean(), len(self.counts), angles)
        return np.asarray(self.masses[:, :, None] * centred)

    def _size(self, at: Floats, above: Floats, below: Floats) -> Floats:
        """A bound on the integrand, summed over the number of light points kept."""
        per_pair = np.sqrt(above[0] * below[1]) + np.sqrt(below[0] * above[1])
        return np.asarray(self.d**2 * at.sum(axis=0) * per_pair ** (2 * self.d - 2))


def _split(masses: NDArray[Any], cells: Ints, jitters: Floats) -> tuple[NDArray[Any], ...]:
    """One point's masses at each value, above it and below it."""
    at = masses.take(cells, axis=1)
    higher, lower = np.zeros_like(masses), np.zeros_like(masses)
    np.cumsum(masses[:, :0:-1], axis=1, out=higher[:, -2::-1])
    np.cumsum(masses[:, :-1], axis=1, out=lower[:, 1:])
    above, below = higher.take(cells, axis=1), lower.take(cells, axis=1)
    above += at * (1 - jitters)
    below += at * jitters
    return at, above, below


def _monomials(bases: Complexes, count: int) -> Complexes:
    """Row k is x^(count − 1 − k)·y^k for the two bases x and y. Nothing divides, as x may be 0."""
    rows = np.empty((count, bases.shape[1]), dtype=np.complex128)
    rows[0] = 1
    for k in range(1, count):
        np.multiply(rows[k - 1], bases[1], out=rows[k])
    power = bases[0].copy()
    for row in rows[-2::-1] if count > 1 else ():
        row *= power
        power *= bases[0]
    return rows


@cache
def _gauss_legendre(order: int) -> tuple[Floats, Floats]:
    places, weights = np.polynomial.legendre.leggauss(order)
    return (places + 1) / 2, weights / 2
