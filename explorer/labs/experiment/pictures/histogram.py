"""Simulated excess errors under their exact law: one row for each learner, on one axis."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

import numpy as np

from explorer.labs.experiment.pictures.bins import Bins
from explorer.labs.experiment.pictures.readout import Readout
from explorer.labs.pictures.parted import Parted
from explorer.labs.pictures.picture import Callout
from explorer.labs.pictures.table import (
    Basis,
    DataTable,
    Record,
    number,
    quantity,
    share_interval,
    table,
)
from explorer.labs.pictures.ticks import Ticks
from explorer.labs.wording import amount, counted
from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.laws.law import Law
from explorer.models.tally import Tally

EXCESS = "Excess error"
MOST_RINGS = 26
BARS, LAW, THRESHOLD, FAILURE, MEAN = "bars", "law", "threshold", "failure", "mean"
THIS_RUN, BADGE, BEST, BAYES = "this-run", "badge", "best", "bayes"
_ANSWER = frozenset({BARS, LAW, FAILURE, MEAN, THIS_RUN, BADGE})
_HEIGHT = "Height: how often a run ends with each excess error."
_TEXTS = {
    BARS: ("simulated_failure", "interval", "simulated_mean"),
    LAW: ("exact_failure", "exact_mean"),
    FAILURE: ("exact_failure", "simulated_failure", "interval"),
    MEAN: ("exact_mean", "simulated_mean"),
    BADGE: ("badge",),
}
"""The fields of a readout that go with each part."""


@dataclass(frozen=True, eq=False)
class HistogramRow:
    id: str
    place: int
    """Among the scene's learners, or among its pins."""
    name: str
    bins: Bins
    counts: Ints
    shares: Floats
    exact: Floats | None
    failing: Bools
    threshold: Fraction
    threshold_text: str
    top: float
    readout: Readout
    tally: Tally
    law: Law | None
    this_run: float | None = None
    detail: str = ""
    """The settings that tell it from the pins."""
    pinned: bool = False
    given: bool = False
    """Whether it is an earlier result, which stays to reason from while the answer is hidden."""
    hidden: frozenset[str] = frozenset()

    @property
    def is_blank(self) -> bool:
        return BARS in self.hidden and self.exact is None

    @property
    def heights(self) -> Floats:
        return self.shares if self.exact is None else self.exact

    @property
    def mean(self) -> float | None:
        return self.law.mean if self.law else self.tally.mean if self.tally.runs else None

    def dropping(self, ids: Set[str]) -> "HistogramRow":
        row = replace(self, hidden=self.hidden.union(ids))
        if BARS in ids:
            none = np.zeros_like(row.counts)
            row = replace(row, counts=none, shares=none * 0.0, tally=Tally(row.tally.unit))
        if LAW in ids:
            row = replace(row, exact=None, law=None)
        if THRESHOLD in ids:
            row = replace(row, failing=np.zeros_like(row.failing))
        blanked = {text: "" for part in ids for text in _TEXTS.get(part, ())}
        this_run = None if THIS_RUN in ids else row.this_run
        return replace(row, readout=replace(row.readout, **blanked), this_run=this_run)

    def describe(self, index: int) -> str:
        ends = (self.bins.firsts[index], self.bins.lasts[index])
        excess = " to ".join(dict.fromkeys(amount(int(end) * self.bins.unit, 5) for end in ends))
        exact = "" if self.exact is None else f"; exact probability {self.exact[index]:.4f}"
        runs = "" if BARS in self.hidden else f": {counted(int(self.counts[index]), 'run')}"
        return f"Excess error {excess}{runs}{exact}"

    def bars(self) -> Iterator[Record]:
        bins, runs = self.bins, self.tally.runs
        for index, (first, last) in enumerate(zip(bins.firsts, bins.lasts, strict=True)):
            count = int(self.counts[index])
            simulated = {"simulated runs": count, "simulated share": self.shares[index]}
            yield {
                "series": self.name,
                "excess error": int(first + last) * bins.unit / 2,
                "bar from": int(first) * bins.unit,
                "bar to": int(last) * bins.unit,
                "fails": None if THRESHOLD in self.hidden else self.failing[index],
                "exact probability": None if self.exact is None else self.exact[index],
                **(simulated | share_interval(count, runs) if runs else {}),
            }

    def summary(self) -> Iterator[Record]:
        tally, law, threshold = self.tally, self.law, self.threshold
        yield quantity("threshold", threshold, Basis.EXACT)
        failing = quantity(
            "chance of failing", law.failure(threshold) if law else None, Basis.EXACT
        )
        if tally.runs and FAILURE not in self.hidden:
            interval = tally.failure_interval(threshold)
            yield {**failing, **number(tally.failure(threshold), Basis.SIMULATED, interval)}
        elif law and FAILURE not in self.hidden:
            yield failing
        if self.this_run is not None:
            yield quantity("excess error of the run on show", self.this_run, Basis.EXACT)
        if MEAN in self.hidden:
            return
        if law:
            yield quantity(
                "mean excess (exact)", law.mean, Basis.EXACT, None, self.readout.exact_mean
            )
        if tally.runs:
            name, shown = "mean excess (simulated, ± at 95%)", self.readout.simulated_mean
            yield quantity(name, tally.mean, Basis.SIMULATED, tally.mean_interval(), shown)


@dataclass(frozen=True)
class ErrorFlags:
    """The best error in the class is at 0 on the axis, and the Bayes error at `bayes_at`."""

    bayes_at: float
    bayes: str
    best: str
    both: tuple[str, str]
    """The two in one flag: in full, and in brief."""
    errors: tuple[Fraction, Fraction]
    """The errors of the best in the class and of the Bayes classifier."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Histogram(Parted):
    rows: tuple[HistogramRow, ...]
    low: float
    high: float
    ticks: Ticks
    flags: ErrorFlags | None
    progress: float
    clickable: bool
    legend: Mapping[str, str]
    """The sentences of the caption, by the part that each explains."""
    is_error: bool = False
    """Whether the best in the class is perfect, so that an excess is simply an error."""

    def parts(self) -> dict[str, str]:
        names = {row.id: row.name for row in self.rows} | {
            BARS: "the simulated runs",
            LAW: "the exact law",
            THRESHOLD: "the threshold",
            FAILURE: "the chance of failing",
            MEAN: "the mean excess",
            THIS_RUN: "the run on show",
        }
        if self.flags:
            names |= {BEST: "best in class", BAYES: "Bayes error", BADGE: "proper or improper"}
        return names | super().parts()

    def dropping(self, ids: Set[str]) -> Self:
        rows = tuple(row.dropping(ids) for row in self.rows if row.id not in ids)
        if BARS in ids:
            return replace(self, rows=rows, corner="", hint="", progress=1.0)
        return replace(self, rows=rows)

    def without(self, gone: Set[str], later: Set[str]) -> Self:
        shown = super().without(gone, later)
        if not (shown.rows and shown.caption and shown.hidden & {BARS, LAW}):
            return shown
        told = (text for part, text in self.legend.items() if part not in shown.hidden)
        return replace(shown, caption=" ".join(told) or _HEIGHT)

    def emptied(self) -> Self:
        if not self.rows:
            return self
        rows = tuple(row if row.given else row.dropping(_ANSWER) for row in self.rows)
        empty = self.emptied_but(self.parts().keys() - _ANSWER)
        if self.caption and not any(row.given for row in rows):
            empty = replace(empty, caption=_HEIGHT)
        return replace(empty, rows=rows)

    def marked(self, callouts: Sequence[Callout]) -> Self:
        """x is an excess error, and y a share of the runs in the first row."""
        placed = tuple(filter(self._has_place, callouts))
        return replace(self, callouts=placed) if placed else self

    def _has_place(self, callout: Callout) -> bool:
        part, x, y = callout.part, callout.x, callout.y
        if not self.rows or (x is not None and not self.low <= x <= self.high):
            return False
        if not part:
            return x is not None if y is None else 0 <= y <= self.rows[0].top
        if part in self.hidden or part not in self.parts():
            return False
        return x is None or not self.row_of(part).is_blank

    def row_of(self, part: str) -> HistogramRow:
        """A part that every row has is marked in the first."""
        return next((row for row in self.rows if row.id == part), self.rows[0])

    def tables(self) -> Iterator[DataTable]:
        yield table(EXCESS, (bar for row in self.rows for bar in row.bars()))
        summary: list[Record] = [
            {"series": row.name, **each} for row in self.rows for each in row.summary()
        ]
        if self.flags and self.rows:
            names = {BEST: "error of the best in class", BAYES: "Bayes error"}
            for part, error in zip(names, self.flags.errors, strict=True):
                if part not in self.hidden:
                    summary.append(quantity(names[part], error, Basis.EXACT))
        yield table(f"{EXCESS}: summary", summary)
