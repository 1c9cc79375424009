"""Labelled points in the plane or on a line, with the shape that gives them those labels."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.labs.class_scenes import Arrangement
from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.ticks import Ticks, ticks_between
from explorer.labs.wording import two_to_the
from explorer.models.arrays import Bools, Floats
from explorer.models.classes.base import Box, Labels, Obstacle, Witness
from explorer.models.numbers import write_decimal


@dataclass(frozen=True, eq=False)
class Sketch:
    """All in the coordinates of `view`. For sines, x is the logarithm of the place."""

    view: Box
    on_a_line: bool
    places: Floats
    labels: Bools | None
    regions: tuple[Floats, ...] = ()
    curve: Floats | None = None
    obstacle: Obstacle | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Plane(Picture):
    sketch: Sketch
    names: tuple[str, ...]
    tips: tuple[str, ...]
    movable: bool
    grid: float | None
    x_ticks: Ticks
    y_ticks: Ticks
    verdict: str


@dataclass(frozen=True, eq=False, kw_only=True)
class ShapesOfRun(Picture):
    """The first panel of a cube's lab, on points from the Shattering lab."""

    best: Sketch
    learned: Sketch
    wrong: Bools | None
    counts: tuple[tuple[int, int], ...]
    verdict: str
    alarming: bool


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
        places,
        None if labels is None else np.array(labels, dtype=np.bool_),
        regions,
        curve,
        answer if isinstance(answer, Obstacle) else None,
    )


def plane(arrangement: Arrangement, labels: Labels, view: Box, grid: Fraction | None) -> Plane:
    shapes, points = arrangement.shapes, arrangement.points
    answer = shapes.decide(points, labels)
    sketch = sketch_of(arrangement, view, labels, answer)
    left, bottom, right, top = sketch.view
    x_ticks = ticks_between(left, right, 11, least_step=0 if shapes.movable else 1)
    if not shapes.movable:
        x_ticks = tuple((x, two_to_the(round(x))) for x, _ in x_ticks)

    # Points in one place share one name, so that none is written over another.
    together: dict[object, list[str]] = {}
    for number, point in enumerate(points, start=1):
        together.setdefault(point, []).append(str(number))
    names = [", ".join(together[p]) * (together[p][0] == str(n)) for n, p in enumerate(points, 1)]
    axes = 1 if shapes.on_a_line else 2
    return Plane(
        title=shapes.name,
        caption=shapes.summary[0].upper() + shapes.summary[1:].rstrip(".") + ".",
        hint="Click to add a point or flip it, "
        + ("drag to move it, " if shapes.movable else "")
        + "right-click to delete it.",
        sketch=sketch,
        names=tuple(names),
        tips=tuple(
            f"Point {number} at {', '.join(map(write_decimal, point[:axes]))}"
            for number, point in enumerate(points, start=1)
        ),
        movable=shapes.movable,
        grid=float(grid) if grid and shapes.movable else None,
        x_ticks=x_ticks,
        y_ticks=() if shapes.on_a_line else ticks_between(bottom, top, 11),
        verdict=f"Impossible. {answer.reason}"
        if isinstance(answer, Obstacle)
        else answer.description,
    )
