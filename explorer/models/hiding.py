"""Families whose truth is where some points hide. It is written as "17" or "1..3 9"."""

import re
from abc import abstractmethod
from typing import ClassVar

import numpy as np

from explorer.models.arrays import Bools, Ints
from explorer.models.construction import Construction
from explorer.models.errors import InputError, quoted
from explorer.models.rules import most_seen
from explorer.models.samples import Samples

_RANGE = re.compile(r"([0-9]{1,9})(?:(?:\.\.|[-–])([0-9]{1,9}))?")
_THOUSANDS = re.compile(r"[0-9],0[0-9]{2}")
_ONE_BY_ONE_UP_TO = 10
"""With more examples a point than this, it is quicker to draw the counts."""


class HidingFamily(Construction):
    """Each site is one point, and a truth's row is true at the hidden ones."""

    hidden_signs = 0
    has_truths = True
    hidden_label: ClassVar[bool]
    """The best label of a hidden point. All other points have the other."""

    @property
    @abstractmethod
    def hidden_points(self) -> int: ...

    def read_truth(self, text: str, what: str = "truth") -> str:
        try:
            return self.truth_text(self.truth_row(text))
        except InputError as cause:
            count = self.hidden_points
            needed = "one point" if count == 1 else f"{count:,} different points"
            raise InputError(
                f"{what} cannot be {quoted(text)}: {cause}. It needs {needed} from 1 to "
                f"{self.sites:,}, as in {self.hiding_places()[0]}."
            ) from None

    def truth_row(self, text: str) -> Bools:
        row = np.zeros(self.sites, dtype=np.bool_)
        if _THOUSANDS.search(text):  # Or 1,005 would pass for the points 1 and 5.
            raise InputError("a comma separates points, so write 1005 for 1,005")
        for word in text.replace(",", " ").replace(";", " ").split():
            if not (found := _RANGE.fullmatch(word)):
                raise InputError("only numbers of points and ranges such as 3..7 may appear")
            first, last = int(found[1]), int(found[2] or found[1])
            if not 1 <= first <= last <= self.sites:
                raise InputError(f"there are no such points as {word}")
            row[first - 1 : last] = True
        if row.sum() != self.hidden_points:
            raise InputError(f"it names {row.sum():,}")
        return row

    def truth_text(self, row: Bools) -> str:
        edges = np.flatnonzero(np.diff(row, prepend=False, append=False)).reshape(-1, 2).tolist()
        return " ".join(f"{a + 1}..{b}" if b > a + 1 else f"{b}" for a, b in edges)

    def fitted_truth(self, text: str) -> str | None:
        try:
            return self.read_truth(text)
        except InputError:
            return None

    def hiding_places(self) -> tuple[str, ...]:
        """Side by side: at the start, in the middle and at the end."""
        count, points = self.hidden_points, np.arange(self.sites)
        starts = dict.fromkeys((self.sites - count) * halves // 2 for halves in range(3))
        return tuple(self.truth_text((points >= at) & (points < at + count)) for at in starts)

    def cost_of_run(self, m: int) -> int:
        return 4 * self.sites + min(m, _ONE_BY_ONE_UP_TO * self.sites) // 4

    def draw_truths(self, runs: int, rng: np.random.Generator) -> Bools:
        truths = np.zeros((runs, self.sites), dtype=np.bool_)
        if self.hidden_points == 1:
            truths[np.arange(runs), rng.integers(self.sites, size=runs)] = True
            return truths
        return most_seen(truths.astype(np.int64), self.hidden_points, rng.random(truths.shape))

    def opposite_samples(self, m: int, rng: np.random.Generator) -> Samples:
        places = self.hiding_places()
        return self.draw(np.array([self.truth_row(places[end]) for end in (0, -1)]), m, rng)


def spread_evenly(m: int, points: int, runs: int, rng: np.random.Generator) -> Ints:
    """How many of m examples fall on each of some equally likely points: a row a run."""
    if m > _ONE_BY_ONE_UP_TO * points:
        return rng.multinomial(m, np.full(points, 1 / points), size=runs)
    cells = rng.integers(points, size=(runs, m)) + points * np.arange(runs)[:, None]
    return np.bincount(cells.ravel(), minlength=runs * points).reshape(runs, points)
