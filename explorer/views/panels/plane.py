"""Points in the plane or on a line, with a witness or with the reason that there is none."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from explorer.labs.controls import Edit
from explorer.labs.experiment import edits
from explorer.labs.shattering import edits as shatter_edits
from explorer.labs.shattering.plane import MOST_NUMBERED, Plane, ShapesOfRun, Sketch
from explorer.labs.wording import point_name, short_count
from explorer.models.arrays import Floats
from explorer.views.canvas.axes import Axes
from explorer.views.canvas.drawing import Drawing, Grip, Ground
from explorer.views.panels import draw
from explorer.views.panels.parts import (
    around,
    draw_labels,
    draw_on_plate,
    draw_paragraph,
    draw_ring,
    draw_verdict,
    draw_x_ticks,
    is_narrow,
    thinned,
)
from explorer.views.panels.places import Places, row_of

_FINEST_GRID = 7
_SIZES, _LEAST_SIZE = ((12, 22), (MOST_NUMBERED, 15), (500, 9)), 5
"""Of the mark for each of up to so many points."""


def axes_of(sketch: Sketch, area: QRectF, band: float) -> Axes:
    """A plane keeps its circles round unless stretched. A line is a band across the middle."""
    left, bottom, right, top = sketch.view
    centre = area.center()
    if sketch.on_a_line:
        height = max(band, area.height() * 0.6) if sketch.curve is not None else band
        return Axes(
            around(centre.x(), centre.y(), area.width(), height), (left, right), (bottom, top)
        )
    if sketch.stretched:
        return Axes(area, (left, right), (bottom, top))
    scale = min(area.width() / (right - left), area.height() / (top - bottom))
    fitted = around(centre.x(), centre.y(), scale * (right - left), scale * (top - bottom))
    return Axes(fitted, (left, right), (bottom, top))


def pixels_of(sketch: Sketch, axes: Axes) -> tuple[Floats, Floats]:
    x, y = axes.x(sketch.places[:, 0]), axes.y(sketch.places[:, 1])
    return x, np.full(len(x), axes.area.center().y()) if sketch.on_a_line else y


def _draw_shapes(drawing: Drawing, name: str, sketch: Sketch, axes: Axes) -> None:
    theme, area = drawing.theme, axes.area
    drawing.polygons(
        name, [(axes, region) for region in sketch.regions], theme.positive_tint, theme.positive
    )
    # Covers the outline where the view cuts a shape off, which is no edge of the shape.
    drawing.box(area, None, theme.border, 2.5)
    if sketch.on_a_line:
        y = area.center().y()
        drawing.rule((area.left(), y), (area.right(), y), theme.soft_ink, 1.5)
    if sketch.curve is not None:
        drawing.curve(name, axes, sketch.curve[:, 0], sketch.curve[:, 1], theme.positive, 1.4)


@draw.register
def draw_plane(picture: Plane, drawing: Drawing, area: QRectF) -> Places:
    theme, px, has_verdict = drawing.theme, drawing.px, picture.has_room_for("verdict")
    sketch = picture.sketch if picture.shows("shape") else picture.sketch.bare()
    # A square in a wide card is larger with the verdict beside it.
    beside = has_verdict and not sketch.on_a_line and area.width() > 2 * area.height()
    words = area.adjusted(area.width() * 0.55 if beside else 0, 0, 0, 0)
    type_size, leading = (19, 26) if beside and not is_narrow(drawing, area) else (14, 18)
    lines = drawing.wrapped(picture.layout.verdict, words.width(), type_size, bold=True)
    if beside:
        words.setBottom(area.center().y() + px(leading) * len(lines) / 2)
        box = area.adjusted(px(30), 0, -words.width() - px(8), -px(24))
    else:
        box = area.adjusted(px(30), 0, -px(8), -px(24 + leading * max(2, len(lines)) * has_verdict))
    axes = axes_of(sketch, box, px(90))
    _draw_paper(drawing, picture, axes, area)
    _draw_shapes(drawing, "witness", sketch, axes)

    xs, ys = pixels_of(sketch, axes)
    size = px(next((size for most, size in _SIZES if len(xs) <= most), _LEAST_SIZE))
    places = Places(
        picture, lambda n: around(xs[round(n) - 1], ys[round(n) - 1], size * 1.8, size * 1.8)
    )
    places.put("shape", axes.area)
    if not picture.shows("points"):
        return places
    if obstacle := sketch.obstacle:
        if obstacle.outline is not None and not sketch.on_a_line:
            drawing.polygons(
                "obstacle", [(axes, obstacle.outline)], theme.alarm_tint, theme.alarm, axes.area
            )
        for one, other in obstacle.segments:
            drawing.rule(
                (xs[one], ys[one]), (xs[other], ys[other]), theme.alarm, 2.5, tag="segment"
            )
        for index in obstacle.points[:MOST_NUMBERED] if picture.shows("rings") else ():
            places.put("rings", draw_ring(drawing, xs[index], ys[index], max(size, px(15)) * 1.45))
    draw_labels(drawing, "points", xs, ys, picture.if_shown("labels", sketch.labels), size)
    for part in ("points", "labels") if picture.callouts else ():
        places.put(
            part, *(around(x, y, size * 1.8, size * 1.8) for x, y in zip(xs, ys, strict=True))
        )
    blamed = list(obstacle.points[:MOST_NUMBERED]) if obstacle else []
    if len(xs) <= MOST_NUMBERED:
        _draw_names(drawing, picture.names, blamed, xs, ys, size, axes.area)
    elif blamed:
        names = [picture.names[index] for index in blamed]
        _draw_names(drawing, names, (), xs[blamed], ys[blamed], px(15), axes.area)

    x, y = words.center().x(), words.bottom() - px(leading) * (len(lines) - 0.5)
    colour, height = theme.alarm if picture.sketch.obstacle else theme.ink, px(leading) * len(lines)
    if places.put("verdict", row_of(words, words.bottom() - height / 2, height + px(4))):
        draw_paragraph(
            drawing, x, y, lines, px(leading), 0.5, type_size, colour, True, words.width()
        )

    for index, (x, y) in enumerate(zip(xs.tolist(), ys.tolist(), strict=True)):
        grip = Grip(
            removed=partial(shatter_edits.remove_point, index=index),
            dragged=partial(_moved, index, axes) if picture.movable else None,
            nudged=partial(_nudged, index) if picture.movable else None,
        )
        flip = partial(shatter_edits.flip_label, index=index)
        drawing.target(
            around(x, y, size * 1.4, size * 1.4), partial(picture.tip, index), flip, grip
        )
    drawing.ground = Ground(
        axes.area,
        lambda x, y: partial(shatter_edits.add_point, x=axes.x_value(x), y=axes.y_value(y)),
    )
    return places


def _moved(index: int, axes: Axes, x: float, y: float) -> Edit:
    return partial(shatter_edits.move_point, index=index, x=axes.x_value(x), y=axes.y_value(y))


def _nudged(index: int, right: int, up: int) -> Edit:
    return partial(shatter_edits.nudge_point, index=index, right=right, up=up)


def _draw_paper(drawing: Drawing, picture: Plane, axes: Axes, bounds: QRectF) -> None:
    theme, px, area = drawing.theme, drawing.px, axes.area
    if (
        picture.grid
        and picture.grid * axes.x_scale >= px(_FINEST_GRID)
        and not picture.sketch.stretched
    ):
        for x in _multiples(picture.grid, axes.x_range):
            drawing.rule((axes.x(x), area.top()), (axes.x(x), area.bottom()), theme.grid)
        for y in [] if picture.sketch.on_a_line else _multiples(picture.grid, axes.y_range):
            drawing.rule((area.left(), axes.y(y)), (area.right(), axes.y(y)), theme.grid)
    draw_x_ticks(drawing, axes, picture.x_ticks, area.bottom() + px(13), bounds.right() + px(8))
    for value, text in thinned(drawing, axes, picture.y_ticks):
        drawing.text(area.left() - px(6), axes.y(value), text, 1, space=area.left() - px(9))


def _multiples(step: float, ends: tuple[float, float]) -> list[float]:
    return [step * k for k in range(math.ceil(ends[0] / step), math.floor(ends[1] / step) + 1)]


def _draw_names(
    drawing: Drawing,
    names: Sequence[str],
    first: Sequence[int],
    xs: Floats,
    ys: Floats,
    size: float,
    within: QRectF,
) -> None:
    """Each in the free place beside its point that faces most away from the others."""
    px = drawing.px
    taken = [around(x, y, size * 1.2, size * 1.2) for x, y in zip(xs, ys, strict=True)]
    for index in dict.fromkeys([*first, *range(len(xs))]):
        if not (name := names[index]):
            continue
        x, y, width = xs[index], ys[index], drawing.width_of(name, 12, True) + px(3)
        across, down = size * 0.8 + width / 2, size * 0.75 + px(8)
        places = [(0.0, -down), (0.0, down), (across, 0.0), (-across, 0.0)]
        if np.ptp(ys) > 0:  # On a line, names go above.
            places.sort(
                key=lambda p: -(p[0] * (x - xs.mean()) / across + p[1] * (y - ys.mean()) / down)
            )
        for right, below in (*places, (0.0, -1.8 * down), (0.0, 1.8 * down)):
            spot = around(x + right, y + below, width, px(13))
            if within.contains(spot) and not any(spot.intersects(other) for other in taken):
                taken.append(spot)
                draw_on_plate(drawing, x + right, y + below, name, 0.5, 12, drawing.theme.ink)
                break


@draw.register
def draw_shapes_of_run(picture: ShapesOfRun, drawing: Drawing, area: QRectF) -> Places:
    """Side by side in the plane, and one above the other on a line."""
    px, places = drawing.px, Places(picture)
    body, stacked = area.adjusted(0, -px(4), 0, -px(22)), picture.best.on_a_line
    width, height = body.width() / (1 if stacked else 2), body.height() / (2 if stacked else 1)
    size = px(18 if len(picture.counts) <= 5 else 14 if len(picture.counts) <= 12 else 11)
    learned = drawing.fitting(
        width, "Learned from (+ examples):(− examples)", "Learned from examples, + : −"
    )
    learned = learned if picture.shows("sample") else "Learned"
    wrong = picture.if_shown("mistakes", picture.wrong)
    spots: list[QRectF] = []
    first = QRectF(body.left(), body.top(), width, height)
    second = first.translated(0, height) if stacked else first.translated(width, 0)
    for tag, name, sketch, box in (
        ("best", "Best in class", picture.best, first),
        ("learned", learned, picture.learned, second),
    ):
        is_learned = tag == "learned"
        if not places.put(tag, box):
            sketch = replace(sketch.bare(), labels=None)
        drawing.text(box.center().x(), box.top() + px(7), name, 0.5, space=width)
        axes = axes_of(sketch, box.adjusted(px(4), px(18), -px(4), 0), px(62))
        _draw_shapes(drawing, tag, sketch, axes)
        xs, ys = pixels_of(sketch, axes)
        draw_labels(drawing, tag, xs, ys, sketch.labels, size)
        for index, (x, y) in enumerate(zip(xs, ys, strict=True)):
            plus, minus = picture.counts[index]
            tip, spot = (
                f"{point_name(index)}: {plus:,} + and {minus:,} −.",
                around(x, y, size * 1.5, size * 1.5),
            )
            if is_learned:
                spots.append(spot)
                places.put("sample", spot)
            flip = None if picture.wrong is None else partial(edits.flip_sign, index=index)
            drawing.target(spot, tip, flip)
            if is_learned and wrong is not None and wrong[index]:
                places.put("mistakes", draw_ring(drawing, x, y, size * 1.45))
        counts = [f"{short_count(plus)}:{short_count(minus)}" for plus, minus in picture.counts]
        names = counts if is_learned else [point_name(index) for index in range(len(xs))]
        if not is_learned or picture.shows("sample"):
            _draw_names(drawing, names, (), xs, ys, size, box.adjusted(0, px(15), 0, 0))
    if picture.shows("verdict"):
        places.put("verdict", draw_verdict(drawing, area, picture.verdict, picture.alarming))
    places.column = lambda number: spots[round(number) - 1]
    return places
