"""Draw how many distinct cells a number of examples hit, without drawing the examples."""

import numpy as np
from scipy.special import gammainc

from explorer.models.arrays import Floats, Ints

_ONE_BY_ONE_BELOW = 4
_HIGHEST_RATE = 3.0


def draw_distinct(examples: Ints, cells: Ints, rng: np.random.Generator) -> Ints:
    """For each entry: distinct cells among so many uniform draws from so many cells.

    Each round places a Poisson number of the examples, a little under all of them, which makes the
    cells independent. Given their number, they are an ordinary uniform sample. Of the rest, only
    those that fall on cells still unseen go on to the next round.
    """
    unseen = np.broadcast_to(cells, examples.shape).flatten()
    waiting = examples.flatten()
    active = np.flatnonzero(waiting)
    while len(active):
        n, free = waiting[active], unseen[active]
        hit, placed = np.ones_like(n), np.ones_like(n)
        many = n >= _ONE_BY_ONE_BELOW
        rates = np.minimum((n[many] - np.sqrt(n[many])) / free[many], _HIGHEST_RATE)
        hit[many], placed[many] = _place_poisson(free[many], rates, rng)
        overshot = placed > n
        hit[overshot] = placed[overshot] = 0
        unseen[active] = free - hit
        waiting[active] = rng.binomial(n - placed, (free - hit) / free)
        active = active[waiting[active] > 0]
    return np.asarray(cells - unseen.reshape(examples.shape), dtype=np.int64)


def _place_poisson(cells: Ints, rates: Floats, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """The cells hit and the examples used, found by asking how many cells got at least 1, 2, …"""
    at_least = -np.expm1(-rates)
    hit = reached = rng.binomial(cells, at_least)
    placed, entries, level = hit.copy(), np.arange(len(cells)), 1
    while (going := reached > 0).any():
        entries, level = entries[going], level + 1
        previous, at_least = at_least[going], gammainc(level, rates[entries])
        reached = rng.binomial(reached[going], at_least / previous)
        placed[entries] += reached
    return hit, placed
