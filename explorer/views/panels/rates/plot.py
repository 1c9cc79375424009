"""Curves on log–log axes, each named at its right end beside its fitted exponent."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRectF

from explorer.labs.rates.plots import Bound, Line, RatePlot
from explorer.views.canvas.axes import Axes
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels.parts import around, draw_progress, draw_x_ticks, draw_y_ticks
from explorer.views.panels.rates.marks import SHAPES, colour_of

_NAMES = 186
_ROW = 17
_BOUNDED = "agnostic"
"""The one curve that the bounds are about. They share its colour and its symbol."""


def draw_rate_plot(drawing: Drawing, picture: RatePlot, area: QRectF) -> None:
    theme, px = drawing.theme, drawing.px
    gutter = max(drawing.width_of(text) for _, text in picture.y_ticks) + px(8)
    plot = area.adjusted(gutter, px(12), -px(_NAMES), -px(37))
    first, last = picture.x_ticks[0][0], picture.x_ticks[-1][0]
    margin = (last - first) * 0.04
    axes = Axes(plot, (first - margin, last + margin), picture.y_range)
    draw_progress(drawing, area, picture.progress)
    draw_y_ticks(drawing, axes, picture.y_ticks)
    draw_x_ticks(drawing, axes, picture.x_ticks, plot.bottom() + px(13), area.right())
    drawing.text(plot.center().x(), area.bottom() - px(8), picture.axis, 0.5)
    drawing.text(area.right(), area.top() + px(3), "slope", 1)

    for bound in picture.bounds:
        drawing.curve(bound.name, axes, bound.x, bound.y, theme.accent, 2, dashed=True)
    lines = [line for line in picture.lines if line.spots]
    for line in lines:
        _draw_line(drawing, line, axes, 4.5 if picture.bounds and line.id == _BOUNDED else 2.5)
    for spot in (spot for line in lines for spot in line.spots):
        drawing.target(around(axes.x(spot.x), axes.y(spot.y), px(14), px(14)), spot.tip, spot.opens)

    ends: list[tuple[float, Line | Bound]] = [(axes.y(line.spots[-1].y), line) for line in lines]
    ends += [(axes.y(bound.y[-1]), bound) for bound in picture.bounds]
    ends.sort(key=lambda end: end[0])
    pitch = min(px(_ROW), (area.height() - px(30)) / max(1, len(ends) - 1))
    rows = _spread([y for y, _ in ends], pitch, area.top() + px(21), area.bottom() - px(9))
    for (end, named), y in zip(ends, rows, strict=True):
        left = plot.right() + px(12)
        row = QRectF(left, y - pitch / 2, area.right() - left, pitch)
        if isinstance(named, Bound) or named.spots[-1].x == last:
            drawing.rule((plot.right(), end), (left - px(1), y), theme.bar)
        if isinstance(named, Bound):
            _draw_bound_name(drawing, named, row, "≥" if named is picture.bounds[0] else "≤")
        else:
            _draw_name(drawing, named, row)


def _draw_line(drawing: Drawing, line: Line, axes: Axes, width: float) -> None:
    colour, px = colour_of(drawing.theme, line.id), drawing.px
    x, y = np.array([(spot.x, spot.y) for spot in line.spots]).T
    drawing.curve(f"{line.id} line", axes, x, y, colour, width)
    hollow, shape = np.array([spot.simulated for spot in line.spots]), SHAPES[line.id]
    drawing.symbols(line.id, axes, x[~hollow], y[~hollow], shape, px(11), colour)
    card = drawing.theme.card
    drawing.symbols(f"{line.id} simulated", axes, x[hollow], y[hollow], shape, px(11), card, colour)
    # Small squares along the line, so that the curve can be clicked between its points.
    for one, other in pairwise(line.spots):
        for share in np.linspace(0, 1, 9)[1:-1].tolist():
            at = one.x + share * (other.x - one.x), one.y + share * (other.y - one.y)
            nearer = one if share <= 0.5 else other
            width = (other.x - one.x) * axes.x_scale / 8
            drawing.target(
                around(axes.x(at[0]), axes.y(at[1]), width, px(10)), nearer.tip, nearer.opens
            )


def _draw_bound_name(drawing: Drawing, bound: Bound, row: QRectF, relation: str) -> None:
    px, y, colour = drawing.px, row.center().y(), colour_of(drawing.theme, _BOUNDED)
    x = row.left() + px(8)
    drawing.symbols(f"{bound.name} key", None, x, y, SHAPES[_BOUNDED], px(10), colour)
    x = drawing.text(x + px(10), y, relation, colour=colour, bold=True).right() + px(4)
    drawing.text(x, y, bound.name, colour=colour, room=row.right() - x)
    drawing.target(row, bound.tip)


def _draw_name(drawing: Drawing, named: Line, row: QRectF) -> None:
    theme, px, y = drawing.theme, drawing.px, row.center().y()
    colour = colour_of(theme, named.id)
    drawing.symbols(
        f"{named.id} key", None, row.left() + px(8), y, SHAPES[named.id], px(10), colour
    )
    drawing.text(row.left() + px(18), y, named.name, size=14, colour=colour)
    drawing.text(row.right(), y, named.exponent, 1, 14, colour, bold=True)
    drawing.target(row, named.tip, named.opens)


def _spread(wanted: Sequence[float], gap: float, top: float, bottom: float) -> list[float]:
    """Rising positions, moved as little as keeps them `gap` apart and between the two limits."""
    groups: list[list[float]] = []
    for index, y in enumerate(wanted):
        groups.append([y - index * gap])
        while len(groups) > 1 and np.mean(groups[-2]) > np.mean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    lowest = bottom - (len(wanted) - 1) * gap
    starts = [max(top, min(lowest, float(np.mean(group)))) for group in groups for _ in group]
    return [start + index * gap for index, start in enumerate(starts)]
