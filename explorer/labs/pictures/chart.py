"""The one chart: curves, dots, bars and regions on two axes. Everything holds true values."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from fractions import Fraction
from typing import Self

import numpy as np

from explorer.labs.controls import Edit
from explorer.labs.pictures.axis import Axis
from explorer.labs.pictures.parted import Parted, first_names, id_of, is_among, slug
from explorer.labs.pictures.picture import Callout, Headline
from explorer.labs.pictures.table import (
    Basis,
    DataTable,
    Record,
    number,
    quantity,
    share_interval,
    table,
)
from explorer.models.arrays import Floats
from explorer.models.tally import Interval

ChartPoint = tuple[float | Fraction, float | Fraction]

CURSOR, READOUT = "cursor", "readout"
_NUDGE = 0.02
"""How far one press of an arrow key moves the cursor, as a difference of places."""


class Style(IntEnum):
    """The part that a series plays, which decides its look. Later ones are drawn in front."""

    # Regions. The first three fill beneath their points, and the next two fill within them.
    IMPOSSIBLE = auto()
    PROVED = auto()
    ACHIEVED = auto()
    FORBIDDEN = auto()
    OUTLINE = auto()
    # Bars.
    MARKED_BARS = auto()
    BARS = auto()
    # Dots in the background, then lines.
    CLOUD = auto()
    FAINT = auto()
    PRESENT = auto()
    SECOND_GUIDE = auto()
    FIRST_PROMISE = auto()
    SECOND_PROMISE = auto()
    THIRD_PROMISE = auto()
    FOURTH_PROMISE = auto()
    FIFTH_PROMISE = auto()
    BOUND_ON_FIRST = auto()
    LIMIT = auto()
    BOUND = auto()
    GAP = auto()
    ASIDE = auto()
    # Lines with symbols along them.
    FOURTH_PIN = auto()
    THIRD_PIN = auto()
    SECOND_PIN = auto()
    FIRST_PIN = auto()
    SIXTH = auto()
    FIFTH = auto()
    FOURTH = auto()
    THIRD = auto()
    SECOND = auto()
    FIRST = auto()
    # Dashed, so that it still shows on a curve that follows it.
    GUIDE = auto()
    # Symbols alone.
    COUNTS = auto()
    AT_LEAST = auto()
    BEST = auto()
    CHOSEN = auto()


RIVALS = (Style.FIRST, Style.SECOND, Style.THIRD, Style.FOURTH, Style.FIFTH, Style.SIXTH)
"""For curves that are compared with one another."""
PINS = (Style.FIRST_PIN, Style.SECOND_PIN, Style.THIRD_PIN, Style.FOURTH_PIN)
PROMISES = tuple(each for each in Style if Style.FIRST_PROMISE <= each <= Style.FIFTH_PROMISE)
"""For upright lines at the sample sizes that upper bounds promise are enough."""


class _Named:
    """It belongs to the part `id`, which others may share. By default that comes from its name."""

    name: str
    id: str

    def __post_init__(self) -> None:
        if not self.id:
            object.__setattr__(self, "id", slug(self.name))


@dataclass(frozen=True, eq=False)
class Series(_Named):
    name: str
    """What tables call it."""
    basis: Basis | None
    """None for shading, which has no numbers of its own."""
    style: Style
    points: Sequence[ChartPoint]
    """A y of NaN breaks a curve."""
    label: str | None = None
    """What the legend calls it, if not by its name. An empty label has no entry."""
    simulated: Mapping[float, Interval | None] = field(default_factory=dict)
    """By x, the points that are simulated whatever `basis` says, with their 95% intervals."""
    bar_width: float = 0.0
    runs: int = 0
    """The number of runs, where y is a share of them."""
    drawn: Sequence[int] | None = None
    """The indices of the points to draw, where not all can be. Tables have them all."""
    result: Headline | None = None
    """What is read off it, such as its slope. The legend has it after the label."""
    tip: str = ""
    opens: Edit | None = None
    id: str = ""

    @property
    def legend_text(self) -> str:
        return self.name if self.label is None else self.label

    def records(self, across: str, up: str) -> Iterator[Record]:
        for x, y in self.points:
            if self.basis is None or math.isnan(y):
                continue
            basis = Basis.SIMULATED if x in self.simulated else self.basis
            value = number(y, basis, self.simulated.get(float(x)))
            record = {"series": self.name, "quantity": up, across: x, **value}
            if self.bar_width:
                record |= {"bar from": x - self.bar_width / 2, "bar to": x + self.bar_width / 2}
            if self.runs:
                record |= share_interval(round(y * self.runs), self.runs)
            yield record


def points_of(x: Iterable[float] | Floats, y: Iterable[float] | Floats) -> list[ChartPoint]:
    return list(zip(x, y, strict=True))


@dataclass(frozen=True)
class Mark(_Named):
    """A point; or with x alone an upright line, and with y alone a level one."""

    name: str
    text: str = ""
    x: float | None = None
    y: float | None = None
    basis: Basis | None = None
    """Given for a line whose value belongs in the tables."""
    style: Style | None = None
    """A line with a style has its text in the legend, and a plain one has it alongside."""
    at_right: bool = False
    """Whether a level line has its text above its right end, and not under its left."""
    id: str = ""
    of: str = ""
    """Another part that it is read from, and is hidden with."""


def present(x: float) -> Mark:
    """Shows where on the x axis the scene's own setting is."""
    return Mark("now", x=x, style=Style.PRESENT)


@dataclass(frozen=True)
class Band(_Named):
    """A named stretch of whole numbers along x. With no `last` it has no end."""

    name: str
    style: Style
    first: int
    last: int | None
    id: str = ""
    includes: str = ""
    """The band before it, if its own name is true there too. It fills in for that one."""


@dataclass(frozen=True)
class Spot:
    """Something to point at: a point, or with no y the strip that is nearest to x."""

    x: float
    y: float | None
    tip: str
    opens: Edit | None = None
    of: str = ""
    """The part that its tip tells of. With none, it goes as soon as any series does."""


@dataclass(frozen=True)
class Cursor:
    """A whole number on the x axis that can be dragged, or nudged with keys up to `most`."""

    at: int
    most: int
    tip: str
    moved: Callable[[int], Edit]

    def dragged(self, axis: Axis, place: float) -> Edit:
        return self.moved(round(axis.clamped(axis.value_at(place))))

    def nudged(self, axis: Axis, step: int) -> Edit:
        leap = max(1, abs(round(axis.value_at(axis.place(self.at) + step * _NUDGE)) - self.at))
        return self.moved(min(self.most, max(0, self.at + step * leap)))


@dataclass(frozen=True, eq=False, kw_only=True)
class Chart(Parted):
    """The legend stands above the plot, unless there is a `readout` or a `results_heading`."""

    x: Axis
    y: Axis
    series: Sequence[Series]
    marks: Sequence[Mark] = ()
    bands: Sequence[Band] = ()
    spots: Sequence[Spot] = ()
    cursor: Cursor | None = None
    readout: Headline | None = None
    """Set beside the plot, over the legend. Each line of its meaning keeps to itself."""
    results_heading: str = ""
    """A heading for the series' results. If given, the curves are named at their right ends."""
    beside: "Chart | None" = None
    """A second plot, which shares this one's legend."""
    progress: float = 1.0
    given: frozenset[str] = frozenset({"now"})
    """The parts that belong to the question, and so stay when it is emptied."""
    plain_title: str = ""
    """For the emptied chart, if the title tells the answer."""
    short_x: Axis | None = None
    """The axis to go back to without the promises, if `x` was stretched to reach them."""

    def parts(self) -> dict[str, str]:
        named = [(each.id, each.name) for each in self.series]
        named += [(each.id, each.name) for each in self.bands]
        named += [(id_of(one.result), one.result.meaning) for one in self.series if one.result]
        if self.readout:
            named.append((READOUT, "the number beside the plot"))
        if self.cursor:
            named.append((CURSOR, "the cursor"))
        beside = self.beside.parts() if self.beside else {}
        marks = [(each.id, each.text or each.name) for each in self.marks]
        marks += [(each.of, each.name) for each in self.marks]
        return first_names([*named, *beside.items(), *super().parts().items(), *marks])

    def numbers_of(self, part: str) -> set[str]:
        """As they are written."""
        figures = (*self.headlines, *(each.result for each in self.series if each.result))
        readout = {self.readout.text} if self.readout and part == READOUT else set()
        return readout | {each.text for each in figures if id_of(each) == part}

    def without(self, gone: Set[str], later: Set[str]) -> Self:
        promises = ({each.id, each.of} for each in self.marks if each.style in PROMISES)
        if self.short_x and all(each & gone for each in promises):
            return replace(self, x=self.short_x, short_x=None).without(gone, later)
        return super().without(gone, later)

    def dropping(self, ids: Set[str]) -> Self:
        series = [
            replace(one, result=None, tip="") if one.result and is_among(one.result, ids) else one
            for one in self.series
            if one.id not in ids
        ]
        freed = {each.id: each.first for each in self.bands if each.id in ids}
        has_all = len(series) == len(self.series)
        return replace(
            self,
            series=series,
            marks=[each for each in self.marks if not {each.id, each.of} & ids],
            bands=[
                replace(each, first=freed.get(each.includes, each.first))
                for each in self.bands
                if each.id not in ids
            ],
            spots=[each for each in self.spots if (each.of not in ids if each.of else has_all)],
            # Its tip quotes values, which may be those of a hidden part.
            cursor=None if CURSOR in ids or not self.cursor else replace(self.cursor, tip=""),
            readout=None if READOUT in ids else self.readout,
            beside=self.beside and self.beside.without(ids, frozenset()),
        )

    def emptied(self) -> Self:
        empty = self.emptied_but(self.given)
        return replace(empty, title=self.plain_title or self.title, corner="", hint="", spots=())

    def marked(self, callouts: Sequence[Callout]) -> Self:
        if not callouts:
            return self
        placed = tuple(filter(None, map(self._placed, callouts)))
        beside = self.beside and self.beside.marked(callouts)
        return replace(self, callouts=placed, beside=beside) if placed or beside else self

    def _placed(self, callout: Callout) -> Callout | None:
        """With its y read off its curve. None if this chart has no place for it."""
        part, x, y = callout.part, callout.x, callout.y
        if part in self.hidden:
            return None
        if part and x is None:
            return replace(callout, y=None) if part in self.parts() else None
        if x is not None and not self.x.holds(x):
            return None
        if part and x is not None:
            heights = (self._height(each, x) for each in self.series if each.id == part)
            y = next((each for each in heights if self.y.holds(each)), math.nan)
        has_place = x is not None if y is None else self.y.holds(y)
        return replace(callout, y=y) if has_place else None

    def _height(self, series: Series, x: float) -> float:
        """As it is drawn, so straight between its points. NaN where the series is not."""
        (across, up), at = self.places(series), self.x.place(x)
        on_it = (np.abs(across - at) <= series.bar_width / 2 + 1e-12) & np.isfinite(up)
        if on_it.any():
            return self.y.value_at(float(up[on_it][0]))
        if series.bar_width or not len(across):
            return math.nan
        order = np.argsort(across, kind="stable")
        return self.y.value_at(float(np.interp(at, across[order], up[order], math.nan, math.nan)))

    def tables(self) -> Iterator[DataTable]:
        across, up = self.x.quantity, self.y.quantity
        yield table(self.title, (each for one in self.series for each in one.records(across, up)))
        marks = [
            quantity(mark.name, mark.x if mark.y is None else mark.y, mark.basis, shown=mark.text)
            for mark in self.marks
            if mark.basis
        ]
        marks += [
            {"quantity": band.name, f"{across} from": band.first, f"{across} to": band.last}
            for band in self.bands
        ]
        yield table(f"{self.title}: marks", marks)
        results = ({"series": one.name, **one.result.record()} for one in self.series if one.result)
        yield table(f"{self.title}: summary", results)
        if self.readout and self.readout.text:
            meaning = "; ".join(self.readout.meaning.splitlines())
            yield table(f"{self.title}: figures", [{**self.readout.record(), "quantity": meaning}])
        if self.beside:
            yield from self.beside.tables()

    def places(self, series: Series) -> tuple[Floats, Floats]:
        """The places of the points drawn. An infinite value has no place, and breaks its curve."""
        points = series.points if series.drawn is None else [series.points[i] for i in series.drawn]
        x, y = np.array(points, dtype=np.float64).reshape(-1, 2).T
        return self.x.places(x), self.y.places(np.where(np.isinf(y), np.nan, y))

    def trace(self, series: Series) -> tuple[Floats, Floats]:
        """Places along a curve, with NaN for y where it is outside the chart."""
        (x, y), (low, high) = self._with_crossings(series), self.y.ends
        slack = (high - low) * 1e-9
        return x, np.where((y < low - slack) | (y > high + slack), np.nan, y)

    def beneath(self, series: Series) -> Floats:
        """The outline, in places, of the part of the chart that is under a curve."""
        (x, y), (low, high) = self._with_crossings(series), self.y.ends
        return np.column_stack([[x[0], *x, x[-1]], [low, *np.clip(y, low, high), low]])

    def _with_crossings(self, series: Series) -> tuple[Floats, Floats]:
        """A series' places, and those at which it crosses the top or the bottom of the chart."""
        x, y = self.places(series)
        for edge in self.y.ends:
            before = np.flatnonzero((y[:-1] - edge) * (y[1:] - edge) < 0)
            shares = (edge - y[before]) / (y[before + 1] - y[before])
            x = np.insert(x, before + 1, x[before] + shares * (x[before + 1] - x[before]))
            y = np.insert(y, before + 1, edge)
        return x, y

    def shading_of(self, band: Band) -> Series:
        """The chart's full height, out to half-way between the band and its neighbours."""
        ends = band.first - 0.5, math.inf if band.last is None else band.last + 0.5
        corners = [(self.x.clamped(x), self.y.high) for x in ends]
        return Series(band.name, None, band.style, corners, id=band.id)
