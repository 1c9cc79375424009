"""Rows of intervals over one line, and the examples as ticks above and below it."""

import numpy as np
from PySide6.QtCore import QRectF

from explorer.labs.richer.stripes import ROWS, Stripes
from explorer.views.canvas.axes import Axes
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels import draw
from explorer.views.panels.places import Places


@draw.register
def draw_stripes(picture: Stripes, drawing: Drawing, area: QRectF) -> Places:
    theme, px, places = drawing.theme, drawing.px, Places(picture)
    shares = {part: 2 if part == "sample" else 1 for part in ROWS if picture.has_room_for(part)}
    colours = {"target": theme.soft_ink, "learned": theme.accent, "mistakes": theme.alarm}
    pitch = min(px(44), area.height() / max(1, sum(shares.values())))
    top = area.center().y() - pitch * sum(shares.values()) / 2
    for part, share in shares.items():
        row = QRectF(area.left(), top, area.width(), pitch * share)
        top, shown = row.bottom(), places.put(part, row)
        if not picture.outlines(part):
            continue
        axes, y = Axes(row.adjusted(px(86), px(3), 0, -px(3)), (0, 1), (-1, 1)), row.center().y()
        drawing.text(row.left(), y, ROWS[part], colour=theme.ink)
        drawing.rule((axes.x(0.0), y), (axes.x(1.0), y), theme.bar)
        if shown and part == "sample":
            _draw_examples(picture, drawing, axes)
        for start, end in picture.intervals.get(part, ()) if shown else ():
            width = max(1.5, (end - start) * axes.x_scale)
            bar = QRectF(axes.x(start), axes.area.top(), width, axes.area.height())
            drawing.box(bar, colours[part], tag=part)
    return places


def _draw_examples(picture: Stripes, drawing: Drawing, axes: Axes) -> None:
    for label, sign, side in ((True, "+", 1.0), (False, "−", -1.0)):
        colour = drawing.theme.of_label(label)
        drawing.text(axes.area.left() - drawing.px(6), axes.y(0.6 * side), sign, 1, 14, bold=True)
        # Of the ticks within half a pixel, one is enough.
        halves = 2 * axes.x_scale
        places = np.unique((halves * picture.points[picture.labels == label]).round()) / halves
        drawing.bars(f"examples {sign}", axes, places, drawing.px(1), side, colour, 0.15 * side)
