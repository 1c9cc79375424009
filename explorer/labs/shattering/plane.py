"""Labelled points in the plane or on a line, with the shape that gives them those labels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from explorer.labs.experiment.pictures.points import PictureOfRun
from explorer.labs.pictures.layered import Layered, Needs
from explorer.labs.pictures.picture import Size
from explorer.labs.pictures.table import Columns, DataTable, records_of, table, wording
from explorer.labs.pictures.ticks import Ticks, ticks_between
from explorer.labs.shattering.scene import Arrangement
from explorer.labs.wording import point_name, two_to_the
from explorer.models.arrays import Bools, Floats
from explorer.models.classes.base import Box, Labels, Obstacle, Witness
from explorer.models.classes.layout import Points
from explorer.models.numbers import write_decimal

MOST_NUMBERED = 50
"""Of more points, only those that an obstacle names carry their numbers."""


@dataclass(frozen=True, eq=False)
class Sketch:
    """Points and shapes, in the coordinates of `view`. For sines, x is a logarithm."""

    view: Box
    on_a_line: bool
    points: Points
    places: Floats
    labels: Bools | None
    regions: tuple[Floats, ...] = ()
    curve: Floats | None = None
    obstacle: Obstacle | None = None
    stretched: bool = False
    """Whether the axes have different scales."""

    def bare(self) -> "Sketch":
        return replace(self, regions=(), curve=None, obstacle=None)

    def coordinates(self) -> Columns:
        """The points' coordinates as numbers, and as exact text where a float would round them."""
        columns: Columns = {}
        for axis, name in enumerate("x" if self.on_a_line else "xy"):
            columns[name] = values = [point[axis] for point in self.points]
            columns[f"{name} exactly"] = [
                None if Fraction(repr(float(value))) == value else str(value) for value in values
            ]
        return columns


@dataclass(frozen=True, eq=False, kw_only=True)
class Plane(Layered):
    sketch: Sketch
    names: tuple[str, ...]
    movable: bool
    grid: float | None
    x_ticks: Ticks
    y_ticks: Ticks
    verdict: str
    natural_size: Size = (490, 350)

    def layers(self) -> dict[str, str]:
        return {
            "points": "the points",
            "labels": "their labels",
            "shape": "the shape that gives those labels, or what is in its way",
            **({"rings": "the rings on the points in the way"} if self.sketch.obstacle else {}),
            "verdict": "the verdict in words",
        }

    def needs(self) -> Needs:
        answers = dict.fromkeys(("shape", "verdict"), ("points", "labels"))
        return {"labels": ("points",), **answers, "rings": ("points", "labels", "shape")}

    def numbers(self) -> range:
        return range(1, len(self.names) + 1 if self.shows("points") else 0)

    def tip(self, index: int) -> str:
        place = self.sketch.points[index][: 1 if self.sketch.on_a_line else 2]
        return f"Point {index + 1} at {', '.join(map(write_decimal, place))}"

    def tables(self) -> Iterator[DataTable]:
        sketch, indices = self.sketch, range(len(self.sketch.points))
        obstacle = self.if_shown("shape", sketch.obstacle)
        columns = {
            "point": [f"point {index + 1}" for index in indices],
            **sketch.coordinates(),
            "label": self.alphabet.numbers(self.if_shown("labels", sketch.labels)),
            "in the way": np.isin(indices, obstacle.points) if obstacle else None,
        }
        yield table(self.title, records_of(columns) if self.shows("points") else ())
        if self.shows("verdict"):
            yield wording(f"{self.title}: verdict", [("this labeling", self.verdict)])

    def without_answer(self) -> "Plane":
        return replace(
            self.without(set(), {"shape", "verdict"}), sketch=self.sketch.bare(), verdict=""
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class ShapesOfRun(PictureOfRun):
    """The first panel of a cube's lab, on points from the Shattering lab."""

    best: Sketch
    learned: Sketch
    wrong: Bools | None
    counts: tuple[tuple[int, int], ...]

    def numbers(self) -> range:
        return range(1, len(self.counts) + 1)

    def tables(self) -> Iterator[DataTable]:
        plus, minus = zip(*self.counts, strict=True)
        columns = {
            "point": [point_name(index) for index in range(len(self.counts))],
            **self.learned.coordinates(),
            **self.columns((plus, minus), self.best.labels, self.learned.labels, self.wrong),
        }
        yield table(self.title, records_of(columns))


def places_of(arrangement: Arrangement) -> Floats:
    places = np.array(arrangement.points, dtype=np.float64).reshape(-1, 2)
    if not arrangement.shapes.movable:
        places[:, 0] = np.log2(places[:, 0])
    return places


def sketch_of(
    arrangement: Arrangement,
    view: Box,
    labels: Labels | None,
    answer: Witness | Obstacle | None,
    with_curve: bool = True,
) -> Sketch:
    shapes, places = arrangement.shapes, places_of(arrangement)
    regions: tuple[Floats, ...] = ()
    curve = None
    if not shapes.movable:
        view = (places[:, 0].min(initial=-1) - 0.7, -1.0, -0.3, 1.0)
        if isinstance(answer, Witness) and with_curve:
            curve = answer.curve((2 ** view[0], -1.0, 2 ** view[2], 1.0))
        if curve is not None:
            curve = np.column_stack([np.log2(curve[:, 0]), curve[:, 1]])
    elif isinstance(answer, Witness):
        regions = answer.regions(view)
    return Sketch(
        view,
        shapes.on_a_line,
        arrangement.points,
        places,
        None if labels is None else np.array(labels, dtype=np.bool_),
        regions,
        curve,
        answer if isinstance(answer, Obstacle) else None,
    )


def plane(
    arrangement: Arrangement, labels: Labels, view: Box, grid: Fraction | None, fewest: str
) -> Plane:
    shapes, points = arrangement.shapes, arrangement.points
    answer = shapes.decide(points, labels)
    sketch = sketch_of(arrangement, view, labels, answer)
    left, bottom, right, top = sketch.view
    stretched = not shapes.on_a_line and not 1 / 2 < (right - left) / (top - bottom) < 2
    x_ticks = ticks_between(left, right, 11, least_step=0 if shapes.movable else 1)
    if not shapes.movable:
        x_ticks = tuple((x, two_to_the(round(x))) for x, _ in x_ticks)

    # Points in one place share one name, so that none is written over another.
    together: dict[object, list[int]] = {}
    for index, point in enumerate(points):
        together.setdefault(point, []).append(index)
    names = [str(index + 1) for index in range(len(points))]
    for first, *others in together.values() if len(points) <= MOST_NUMBERED else ():
        for other in others:
            names[first], names[other] = f"{names[first]}, {names[other]}", ""
    return Plane(
        title=shapes.name,
        caption=f"{shapes.summary} The axes have different scales."
        if stretched
        else shapes.summary,
        hint="Click to add a point or flip it, "
        + ("drag to move it, " if shapes.movable else "")
        + "right-click to delete it.",
        sketch=replace(sketch, stretched=stretched),
        names=tuple(names),
        movable=shapes.movable,
        grid=float(grid) if grid and shapes.movable else None,
        x_ticks=x_ticks,
        y_ticks=() if shapes.on_a_line else ticks_between(bottom, top, 11),
        verdict=f"Impossible. {answer.reason} Fewest mistakes possible: {fewest}."
        if isinstance(answer, Obstacle)
        else answer.description,
    ).explained({"shape": _key_to(answer, shapes.movable)})


def _key_to(answer: Witness | Obstacle, is_region: bool) -> str:
    if isinstance(answer, Obstacle):
        return "Rings: the points in the way."
    return "Shaded: what it labels +." if is_region else ""
