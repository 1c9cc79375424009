"""Samples, merged into *states*: those whose likelihoods are proportional say the same."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.minimax import limits
from explorer.models.minimax.game import Game

Keys = NDArray[np.uint64]
Counts = NDArray[np.int16]

_LOG_OF_ZERO, _MOST_KEPT = -1e9, 100_000
LEAST_CHANCE = 1e-140
"""What can happen gets at least this, so that underflow never makes a risk 0."""


def salts(count: int, stream: int) -> Keys:
    return np.random.default_rng(stream).integers(0, 2**64, count, dtype=np.uint64)


@dataclass(frozen=True, eq=False)
class Fingerprints:
    """A 64-bit key that proportional likelihoods share. No rounding goes into it.

    Each chance is a product of powers of coprime numbers. Giving those random logarithms modulo
    2⁶⁴ turns products into sums. Two states of the largest game collide with chance about 10⁻⁸.
    """

    possible: Bools
    logs: Keys
    """Like `possible`, with a row for each distribution and a column for each cell."""
    mixers: Keys
    marks: Keys

    @classmethod
    def of(cls, game: Game) -> "Fingerprints":
        chances, codes = game.coded_cells
        log = _logarithms({p for p in chances if p})
        logs = np.array([log.get(p, 0) for p in chances], dtype=np.uint64)[codes]
        possible = np.array([bool(p) for p in chances])[codes]
        return cls(possible, logs, salts(len(codes), 1), salts(len(codes), 2))

    @cached_property
    def flat(self) -> bool:
        """Whether examples only rule distributions out, so that a state is just its support."""
        return bool(((self.logs == self.logs.max(axis=0)) | ~self.possible).all())

    def supports(self, counts: Ints | Counts) -> Bools:
        """For each sample, the distributions that can give it."""
        return np.asarray((counts > 0).astype(np.float32) @ (~self.possible.T) == 0)

    def slopes(self, supports: Bools) -> Keys:
        """What an example in each cell adds to the key, while the support stays as it is."""
        first = self.logs[supports.argmax(axis=1)]
        sums = _sums(supports, np.column_stack([self.mixers[:, None] * self.logs, self.mixers]))
        return np.asarray(sums[:, :-1] - sums[:, -1:] * first)

    def keys(self, counts: Ints) -> Keys:
        supports = self.supports(counts)
        marks, firsts, which = np.unique(
            supports @ self.marks, return_index=True, return_inverse=True
        )
        slopes = self.slopes(supports[firsts])[which]
        return np.asarray(marks[which] + (slopes * counts.astype(np.uint64)).sum(axis=1))


@dataclass(frozen=True, eq=False)
class Level:
    """The states after some number of examples, in the order of their keys."""

    keys: Keys
    counts: Counts
    """One sample of each state: its examples in each cell."""
    arrivals: NDArray[np.int32]
    """Where each state of the level before goes with each cell; −1 if that cannot happen."""


@dataclass(frozen=True, eq=False)
class States:
    game: Game
    fingerprints: Fingerprints
    levels: list[Level]
    _totals: list[Floats] = field(default_factory=list)
    _next_cells: dict[int, Floats] = field(default_factory=dict)

    def posteriors(self, m: int) -> Floats:
        cells, counts = self.game.cells, self.levels[m].counts
        found = posteriors(cells, counts)
        if cells[self.fingerprints.possible].min() ** m < LEAST_CHANCE:
            np.maximum(found, LEAST_CHANCE * self.fingerprints.supports(counts), out=found)
        return found

    def next_cells(self, m: int) -> Floats:
        """For each state, the chance of each cell next, if all distributions were alike before."""
        if (known := self._next_cells.get(m)) is None:
            known = np.asarray(self.posteriors(m) @ self.game.cells)
            if known.size <= _MOST_KEPT:
                self._next_cells[m] = known
        return known

    def totals(self, m: int) -> Floats:
        """The chance of each state, summed over the distributions."""
        known = self._totals
        if not known:
            known.append(np.array([float(len(self.game.cells))]))
        for before in range(len(known) - 1, m):
            flows = known[-1][:, None] * self.next_cells(before)
            arrivals = self.levels[before + 1].arrivals.ravel()
            known.append(np.asarray(np.bincount(arrivals + 1, flows.ravel())[1:], np.float64))
        return np.maximum(known[m], LEAST_CHANCE)

    def chances(self, m: int) -> Floats:
        """The chance of each state under each distribution."""
        return np.asarray(self.totals(m)[:, None] * self.posteriors(m))


def posteriors(cells: Floats, counts: Counts) -> Floats:
    """For each sample, the chance of each distribution if all were equally likely before."""
    logs = np.log(cells, out=np.full(cells.shape, _LOG_OF_ZERO), where=cells > 0)
    sums = logs @ counts.T.astype(np.float64)  # A long row for each distribution is quickest.
    sums -= sums.max(axis=0)
    possible = sums > -700
    shares = np.exp(sums * possible, out=sums)
    shares *= possible
    shares /= shares.sum(axis=0)
    return np.asarray(shares.T)


def check_fits(game: Game) -> None:
    """Raises TooLarge, in a small part of the time that finding every state would take."""
    if (reach := _Growth(game).reach()) < game.m:
        raise limits.refusal(game, reach)


def find_states(game: Game, or_fewer: bool = False) -> States:
    """With `or_fewer`, stop at the largest m that fits."""
    growth = _Growth(game)
    reach = growth.reach()
    while (or_fewer or reach == game.m) and growth.m < reach:
        if not growth.add_example(limits.LEEWAY * growth.most):
            reach = growth.m
    if reach < game.m and not or_fewer:
        raise limits.refusal(game, reach)
    return States(game, growth.prints, growth.levels)


class _Growth:
    """The levels of a game, found by adding one example at a time."""

    def __init__(self, game: Game) -> None:
        game.check_size()
        self._wanted, self.prints = game.m, Fingerprints.of(game)
        choices, cells = self.prints.possible.shape
        self.most = limits.most_states(game)
        counts = np.zeros((1, cells), dtype=np.int16)
        keys = self.prints.keys(counts.astype(np.int64))
        self.levels = [Level(keys, counts, np.zeros((0, cells), np.int32))]
        self._supports = np.ones((1, choices), dtype=np.bool_)
        self._support_of = np.zeros(1, dtype=np.int64)

    @property
    def m(self) -> int:
        return len(self.levels) - 1

    def reach(self) -> int:
        """The largest m that fits, up to the game's. The first levels foretell the others."""
        (choices, cells), work = self.prints.possible.shape, 0
        while self.m < self._wanted:
            work += cells * (len(self.levels[-1].keys) + len(self._supports) * choices // 200)
            if limits.seen_enough(self.m, work):
                sizes = [len(each.keys) for each in self.levels]
                return limits.foretold_reach(sizes, cells, self.most, self._wanted)
            if not self.add_example(self.most):
                break
        return self.m

    def add_example(self, most: int) -> bool:
        """False, with no change, if that makes over `most` states."""
        prints, last = self.prints, self.levels[-1]
        cells = last.counts.shape[1]
        if prints.possible.all():
            return self._add_to_every_key(most)
        after = _sums(self._supports, prints.marks[:, None] * prints.possible)
        marks, firsts, which = merged(after.ravel())
        if len(marks) > most + 1:
            return False
        supports = self._supports[firsts // cells] & prints.possible.T[firsts % cells]
        goes = which.reshape(after.shape)[self._support_of]
        real = np.flatnonzero(marks[goes].ravel())
        if prints.flat:
            impossible = int(marks[0] == 0)
            distinct, places = marks[impossible:], goes.ravel()[real] - impossible
            ones = _one_of_each(places, len(distinct))
        else:
            distinct, ones, places = merged(self._next_keys(marks, supports, goes).ravel()[real])
        if len(distinct) > most:
            return False
        arrivals = np.full(goes.size, -1, dtype=np.int32)
        arrivals[real] = places
        parents, added = np.divmod(real[ones], cells)
        counts = _with_one_more(last.counts, parents, added)
        self.levels.append(Level(distinct, counts, arrivals.reshape(goes.shape)))
        self._supports, self._support_of = supports, goes[parents, added]
        return True

    def _add_to_every_key(self, most: int) -> bool:
        """Where nothing is ever ruled out, a cell adds the same to each key."""
        last = self.levels[-1]
        keys = self.prints.slopes(self._supports).T + last.keys
        # Each row is in order but for one wrap, which a stable sort exploits.
        distinct, ones, places = merged(keys.ravel(), "stable")
        if len(distinct) > most:
            return False
        added, parents = np.divmod(ones, len(last.keys))
        arrivals = places.reshape(keys.shape).T.astype(np.int32, order="C")
        self.levels.append(Level(distinct, _with_one_more(last.counts, parents, added), arrivals))
        return True

    def _next_keys(self, marks: Keys, supports: Bools, goes: Ints) -> Keys:
        """For each state and cell. `goes` says which of the new supports that leads to."""
        last, slopes = self.levels[-1], self.prints.slopes(supports)
        before = (self._supports @ self.prints.marks)[self._support_of]
        keys = np.empty(goes.shape, dtype=np.uint64)
        for cell, to in enumerate(goes.T):
            keys[:, cell] = last.keys + slopes[to, cell]
            new = np.flatnonzero((marks[to] != before) & (marks[to] != 0))
            so_far = (slopes[to[new]] * last.counts[new].astype(np.uint64)).sum(axis=1)
            keys[new, cell] = marks[to[new]] + so_far + slopes[to[new], cell]
        return keys


def _with_one_more(counts: Counts, parents: Ints, cells: Ints) -> Counts:
    more = counts.take(parents, axis=0)
    more[np.arange(len(more)), cells] += 1
    return more


def _sums(chosen: Bools, keys: Keys) -> Keys:
    """`chosen @ keys`. Floats multiply far faster, and hold sums of half a key exactly."""
    halves = np.ascontiguousarray(keys, "<u8").view("<u4").astype(np.float64)
    sums = (chosen.astype(np.float64) @ halves).astype(np.uint64)
    return np.asarray(sums[:, ::2] + (sums[:, 1::2] << np.uint64(32)))


def merged(
    keys: Keys, kind: Literal["quicksort", "stable"] = "quicksort"
) -> tuple[Keys, Ints, Ints]:
    """The distinct keys, the index of one of each, and each key's place among them."""
    order = keys.argsort(kind=kind)
    in_order = keys[order]
    firsts = np.append(True, in_order[1:] != in_order[:-1])
    places = np.empty(len(keys), dtype=np.int64)
    places[order] = np.cumsum(firsts) - 1
    starts = np.flatnonzero(firsts)
    return in_order[starts], order[starts], places


def _one_of_each(places: Ints, count: int) -> Ints:
    ones = np.empty(count, dtype=np.int64)
    ones[places] = np.arange(len(places))
    return ones


def _logarithms(chances: set[Fraction]) -> dict[Fraction, int]:
    numbers = {part for p in chances for part in (p.numerator, p.denominator)}
    base = _coprime_base(sorted(numbers))
    logs = dict.fromkeys(numbers, 0)
    for factor, salt in zip(base, salts(len(base), 0).tolist(), strict=True):
        for number in numbers:
            rest = number
            while rest % factor == 0:
                rest //= factor
                logs[number] += salt
    return {p: (logs[p.numerator] - logs[p.denominator]) % 2**64 for p in chances}


def _coprime_base(numbers: Iterable[int]) -> list[int]:
    """Coprime numbers of which all are products. Unlike primes, these are quick to find."""
    base: list[int] = []
    waiting = list(numbers)[::-1]
    while waiting:
        if (number := waiting.pop()) == 1:
            continue
        other = next((each for each in base if math.gcd(each, number) > 1), None)
        if other is None:
            base.append(number)
        elif number % other == 0:
            waiting.append(number // other)
        else:
            base.remove(other)
            common = math.gcd(other, number)
            waiting += [number // common, other // common, common]
    return base
