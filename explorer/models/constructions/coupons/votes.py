"""First fit, and three ways to let many copies of it vote. Each sees one run's counts.

The order of the examples is not stored. Given the counts it is uniformly random, so the run's coin
supplies one. Each example and each point keeps its own random numbers, so that uncovering one more
example hardly disturbs the voters.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import gammaincinv

from explorer.models.arrays import Bools, Ints

BAGS = 25
_STEADY_UP_TO = 10_000
"""So many examples can be uncovered one by one, and so are always put in order."""
_ONE_BY_ONE_UP_TO = 5
"""With more examples than this for each point and piece, it is quicker to draw the counts."""
_POINT_BITS = 20
_UNCUT = 3
"""Hanneke's learner cuts a sample only while it is longer than this."""
_DEVIATIONS = 9
"""A resample is full so many standard deviations early with a chance under 1e-17."""


@dataclass(frozen=True, eq=False)
class Ballots:
    points: Ints
    """Rising. No voter puts a zero anywhere else."""
    zeros: Bools
    """A row a voter. Each row may stand for several voters, but all for equally many."""

    @property
    def elected(self) -> Ints:
        return np.asarray(self.points[2 * self.zeros.sum(axis=0) > len(self.zeros)])


Split = Callable[[Ints, int, int], tuple[Ints, Bools]]
"""From the counts, a reach and a seed: some points in reach, and which each voter has not seen."""


@dataclass(frozen=True)
class Vote:
    split: Split
    voters: Callable[[int], int]
    """How many there are, for m examples."""

    def ballots(self, counts: Ints, d: int, coin: float) -> Ballots:
        # No voter goes past the d-th point that the whole sample misses.
        reach = int(np.flatnonzero(counts == 0)[d - 1]) + 1
        points, unseen = self.split(counts, reach, int(coin * 2**53))
        return Ballots(points, leftmost(unseen, d))


def leftmost(unseen: Bools, d: int) -> Bools:
    """First fit: in each row, zeros go on the d leftmost unseen points."""
    return unseen & (np.cumsum(unseen, axis=1, dtype=np.int32) <= d)


def _in_order(counts: Ints, seed: int) -> Ints:
    """The examples' points, sorted by a random key that each example has for itself."""
    points = np.repeat(np.arange(len(counts)), counts)
    numbers = np.arange(len(points)) - (np.cumsum(counts) - counts)[points]
    keys = ((numbers << _POINT_BITS) + points).view(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    keys += np.uint64(seed)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):  # SplitMix64.
        keys ^= keys >> np.uint64(shift)
        keys *= np.uint64(factor)
    low = (1 << _POINT_BITS) - 1
    return np.sort(keys.view(np.int64) & ~low | points) & low


def _cut(counts: Ints, reach: int, sizes: list[int], seed: int) -> Bools:
    """Cut the sample into pieces of these sizes. A row a piece: the points that it sees."""
    near, m = counts[:reach], sum(sizes)
    if m <= _STEADY_UP_TO:
        seen = np.zeros((len(sizes), len(counts)), dtype=np.bool_)
        starts = np.repeat(np.arange(len(sizes)) * len(counts), sizes)
        seen.ravel()[starts + _in_order(counts, seed)] = True
        return seen[:, :reach]
    seen = np.zeros((len(sizes), reach), dtype=np.bool_)
    rng, in_reach = np.random.default_rng(seed), int(near.sum())
    if in_reach <= _ONE_BY_ONE_UP_TO * seen.size:
        pieces = np.repeat(np.arange(len(sizes)), rng.multivariate_hypergeometric(sizes, in_reach))
        seen[pieces, rng.permutation(np.repeat(np.arange(reach), near))] = True
        return seen
    left = np.append(near, m - in_reach)
    for row, size in zip(seen, sizes, strict=True):
        piece = rng.multivariate_hypergeometric(left, size)
        left -= piece
        row[:] = piece[:-1] > 0
    return seen


def _thirds(counts: Ints, reach: int, seed: int) -> tuple[Ints, Bools]:
    m = int(counts.sum())
    return np.arange(reach), ~_cut(counts, reach, [(m + 2) // 3, (m + 1) // 3, m // 3], seed)


def _quarters(m: int) -> list[int]:
    """Three quarters come off the end, again and again. Last is the rest, which all voters get."""
    return [m // 4] * 3 + _quarters(m - 3 * (m // 4)) if m > _UNCUT else [m]


def _nested_quarters(counts: Ints, reach: int, seed: int) -> tuple[Ints, Bools]:
    """A voter omits one of each three quarters, and there is a voter for every way to do so."""
    seen = _cut(counts, reach, _quarters(int(counts.sum())), seed)
    levels = seen[:-1].reshape(-1, 3, reach)
    # Every voter has a point that two quarters of one level share.
    points = np.flatnonzero(~seen[-1] & (levels.sum(axis=1, dtype=np.int8) < 2).all(axis=0))
    levels = levels.take(points, axis=2)
    missed = levels | ~levels.any(axis=1, keepdims=True)
    unseen = np.ones((1, len(points)), dtype=np.bool_)
    for level in missed[levels.any(axis=(1, 2))]:
        unseen = (unseen[:, None] & level).reshape(-1, len(points))
    return points, unseen


def _resamples(counts: Ints, reach: int, seed: int) -> tuple[Ints, Bools]:
    """Each example rings at rate 1, and a voter gets the first m rings: m draws with replacement.

    Only a point's first ring matters. All other rings are one Poisson process, so a point is
    missed if that process has filled the resample by then.
    """
    m, near = int(counts.sum()), counts[:reach]
    unseen = np.repeat([near == 0], BAGS, axis=0)
    if not len(drawn := np.flatnonzero(near)):
        return np.arange(reach), unseen
    rng, rates = np.random.default_rng(seed), near[drawn]
    waits = rng.standard_exponential((reach, BAGS), np.float32).T.take(drawn, axis=1)
    firsts = waits / rates.astype(np.float32)
    if late := int((firsts > 1 - _DEVIATIONS / math.sqrt(m)).sum(axis=1).max()):
        bags = np.arange(BAGS)[:, None]
        order = np.argpartition(-firsts, late - 1, axis=1)[:, :late]
        order = order[bags, np.argsort(-firsts[bags, order], axis=1)]  # The latest comes first.
        times, rates = firsts[bags, order].astype(np.float64), rates[order]
        waited = waits.sum(axis=1, dtype=np.float64)[:, None] - np.cumsum(times * rates, axis=1)
        mean_rings = times * (m - np.cumsum(rates, axis=1)) - waited
        # The mean at which the other rings fill the places that the earlier first rings leave.
        chances = np.random.default_rng(seed + 1).random((late, BAGS)).T
        gaps = -np.log1p(-chances)
        gaps[:, 0] = gammaincinv(m - len(drawn) + 1, chances[:, 0])
        unseen[bags, drawn[order]] = np.cumsum(gaps, axis=1) < mean_rings
    points = np.flatnonzero(unseen.any(axis=0))
    return points, unseen[:, points]


VOTES = {
    "majority-of-three": Vote(_thirds, lambda m: 3),
    "hanneke": Vote(_nested_quarters, lambda m: 3 ** (len(_quarters(m)) // 3)),
    "bagging": Vote(_resamples, lambda m: BAGS),
}
"""By learner id."""
