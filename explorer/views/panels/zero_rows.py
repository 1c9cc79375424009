"""Rows of points along one line: a square for each zero, and a cross for each wrong one."""

import numpy as np
from PySide6.QtCore import QRectF

from explorer.labs.coupons.zero_rows import MISTAKES, UNSEEN, VOTE, ZeroRows
from explorer.models.arrays import Floats, Ints
from explorer.views.canvas import shapes
from explorer.views.canvas.axes import Axes
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels import draw
from explorer.views.panels.places import Places, columns_of, row_of

_NAMES, _COUNTS, _FOOT = 118, 72, 15


@draw.register
def draw_zero_rows(picture: ZeroRows, drawing: Drawing, area: QRectF) -> Places:
    theme, px = drawing.theme, drawing.px
    rows = [row for row in picture.rows if picture.has_room_for(row.id)]
    pitch = min(px(44), (area.height() - px(_FOOT)) / max(1, len(rows)))
    top = area.top() + (area.height() - px(_FOOT) - pitch * len(rows)) / 2
    bottom = top + pitch * len(rows)
    axes = Axes.columns(area.adjusted(px(_NAMES + 6), 0, -px(_COUNTS + 6), 0), picture.reach)
    size = min(pitch * 0.62, max(px(9 if picture.columns is None else 6), axes.x_scale * 0.7))
    places = Places(picture, columns_of(axes, 1, top, bottom))

    def pixels(points: Ints) -> Floats:
        """Points that share a pixel are drawn once."""
        if picture.columns is not None:
            points = np.searchsorted(picture.columns, points)
        return np.unique(np.round(axes.x(points.astype(np.float64))))

    for number, row in enumerate(rows):
        y = top + (number + 0.5) * pitch
        shown = places.put(row.id, row_of(area, y, pitch))
        if picture.outlines(row.id):
            drawing.text(area.left(), y, row.name, colour=theme.ink, space=px(_NAMES))
            strip = row_of(axes.area, y, pitch - px(3)).adjusted(-px(5), 0, px(5), 0)
            drawing.box(strip, theme.tile, radius=3)
        if not shown:
            continue
        judged = picture.shows(MISTAKES)
        drawing.text(area.right(), y, row.count(judged), 1, colour=theme.ink, space=px(_COUNTS))
        if row.points is None:
            continue
        if row.shares is not None:
            strip = row_of(axes.area, y, pitch - px(3))
            bars, width = Axes(strip, axes.x_range, (0, 1)), axes.x_scale * 0.6
            drawing.bars("tally", bars, np.arange(picture.reach), width, row.shares, theme.soft_ink)
            drawing.rule((strip.left(), y), (strip.right(), y), theme.ink, on_top=True)
            continue
        if row.id == VOTE:
            for x in pixels(row.points):
                drawing.rule((x, top), (x, y), theme.soft_ink, dashed=True)
        if row.id == UNSEEN:
            width = min(size / 4, max(1.5, axes.x_scale * 0.6))  # A stroke, so as to be no square.
            for x in pixels(row.points):
                drawing.box(QRectF(x - width / 2, y - size / 2, width, size), theme.soft_ink)
            continue
        wrong = row.wrong if judged and row.wrong is not None else np.zeros(len(row.points), bool)
        for name, chosen, shape, colour in (
            ("zeros", ~wrong, shapes.SQUARE, theme.negative_ink),
            ("wrong", wrong, shapes.CROSS, theme.alarm),
        ):
            if len(xs := pixels(row.points[chosen])):
                ys, zoom = np.full(len(xs), y), 1.25 if name == "wrong" else 1
                drawing.symbols(f"{name} {number}", None, xs, ys, shape, size * zoom, colour)
        if row.wrong is not None:
            places.put(
                MISTAKES, QRectF(area.right() - px(_COUNTS), y - pitch / 2, px(_COUNTS), pitch)
            )
    y = bottom + px(_FOOT) / 2
    if picture.columns is None:
        drawing.text(axes.area.left() - px(5), y, "point 1", size=12)
        drawing.text(axes.area.right() + px(5), y, f"point {picture.reach:,}", 1, size=12)
    else:
        which = "only the points that got a zero in these rows, in order"
        drawing.text(axes.area.center().x(), y, which, 0.5, size=12)
    return places
