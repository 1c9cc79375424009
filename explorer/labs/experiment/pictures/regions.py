"""A run in the plane or on a line: examples, and the regions that shapes label +."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from explorer.labs.controls import Edit
from explorer.labs.pictures.layered import Layered, Needs
from explorer.labs.pictures.picture import Size
from explorer.labs.pictures.table import DataTable, records_of, table, wording
from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.plane.polygons import Box, Polygon

EditAt = Callable[[float, float], Edit]


@dataclass(frozen=True, eq=False)
class Dots:
    places: Floats
    labels: Bools
    counts: Ints | None = None
    """How often each was drawn, where that can be more than once."""


@dataclass(frozen=True)
class Handle:
    x: float
    y: float
    tip: str
    moved: EditAt


@dataclass(frozen=True)
class Strip:
    box: Box
    is_hit: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Regions(Layered):
    """A region that is None is not on show. An empty one labels nothing +."""

    GIVEN = ("population",)

    view: Box
    on_a_line: bool
    is_of_data: bool = False
    """Data have a population, and a scale for each axis. Without, the plane is a square."""
    sample: Dots
    population: Dots | None = None
    newest: tuple[float, float] | None = None
    best: Polygon | None
    best_name: str
    learned: Polygon | None
    learned_name: str
    cells: Bools | None = None
    """In place of `learned`: what a user's learner labels +, on a grid, lowest row first."""
    apart: list[Polygon] | None = None
    """Where the best differs from the guess, if there is one, or else from what is learned."""
    wrong_cells: Bools | None = None
    guess: Polygon | None = None
    strips: tuple[Strip, ...] = ()
    strip_name: str = "Strip"
    handles: tuple[Handle, ...] = ()
    clicked: Callable[[float, float, float], Edit] | None = None
    """Takes a place, and how far from it counts as near, as a share of the view."""
    verdict: str
    alarming: bool
    min_size: Size = (440, 240)
    natural_size: Size = (490, 420)

    def layers(self) -> dict[str, str]:
        return {
            **({"population": "all the points"} if self.is_of_data else {}),
            "best": self.best_name,
            "sample": "the sample",
            "learned": "what is learned",
            **({} if self.is_of_data else {"mistakes": "where the two differ"}),
            **({"guess": "your guess"} if self.guess is not None else {}),
            **({"strips": "the strips of the proof"} if self.strips else {}),
            "verdict": "the error in this run",
        }

    def needs(self) -> Needs:
        whose = "learned" if self.guess is None else "guess"
        return {"mistakes": ("best", whose), "verdict": ("learned",), "strips": ("best",)}

    def numbers(self) -> "_Between":
        return _Between(self.view[0], self.view[2])

    def has_level(self, y: float) -> bool:
        return y in _Between(self.view[1], self.view[3])

    def tables(self) -> Iterator[DataTable]:
        axes = "x" if self.on_a_line else "xy"
        for part, dots in (("sample", self.sample), ("population", self.population)):
            if dots and self.shows(part):
                columns = {name: dots.places[:, axis] for axis, name in enumerate(axes)}
                rest = {"label": self.alphabet.numbers(dots.labels), "times drawn": dots.counts}
                yield table(f"{self.title}: {part}", records_of({**columns, **rest}))
        regions = (
            ("best", self.best_name, self.best),
            ("learned", self.learned_name, self.learned),
            ("guess", "Your guess", self.guess),
        )
        corners = (
            {"shape": name, "corner's x": x, "corner's y": None if self.on_a_line else y}
            for part, name, region in regions
            if self.shows(part)
            for x, y in (
                sorted({(x, 0.0) for x, _ in region or ()}) if self.on_a_line else region or ()
            )
        )
        yield table(f"{self.title}: shapes", corners)
        if self.cells is not None and self.shows("learned"):
            runs = (
                {"row, from the bottom": row + 1, "first cell": start + 1, "last cell": stop}
                for row, cells in enumerate(self.cells)
                for start, stop in np.flatnonzero(np.diff(cells, prepend=0, append=0)).reshape(
                    -1, 2
                )
            )
            yield table(f"{self.title}: cells labelled +, of {self.cells.shape[1]:,} a row", runs)
        if self.shows("strips"):
            sides = ("left", "bottom", "right", "top")
            strips = (
                {**dict(zip(sides, s.box, strict=True)), "hit": s.is_hit} for s in self.strips
            )
            yield table(f"{self.title}: strips", strips)
        if self.shows("verdict"):
            yield wording(f"{self.title}: verdict", [("this run", self.verdict)])


@dataclass(frozen=True)
class _Between:
    low: float
    high: float

    def __iter__(self) -> Iterator[float]:
        return iter((self.low, self.high))

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int | float) and self.low <= value <= self.high
