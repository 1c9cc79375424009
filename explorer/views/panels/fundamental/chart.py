"""Plots of dots, bars, regions and curves, with a key above them or beside them."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from explorer.labs.fundamental.pictures import Chart, Ink, Plot, Series
from explorer.views.canvas import shapes
from explorer.views.canvas.axes import Axes
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels.parts import draw_x_ticks, draw_y_ticks

_SIDE = 158
_AREAS = (Ink.REGION, Ink.FORBIDDEN)
_LINES = (Ink.BOUND, Ink.LIMIT, Ink.GAP)


def draw_chart(drawing: Drawing, picture: Chart, area: QRectF) -> None:
    px = drawing.px
    named = list({each.name: each for plot in picture.plots for each in plot.series}.values())
    if picture.readout:
        _draw_side(drawing, picture, named, area.adjusted(area.width() - px(_SIDE), 0, 0, 0))
        area = area.adjusted(0, 0, -px(_SIDE + 6), 0)
    else:
        x, y = area.left(), area.top() + px(7)
        for series in named:
            if x + px(24) + drawing.width_of(series.name) > area.right():
                x, y = area.left(), y + px(16)
            x = _draw_key(drawing, series, x, y) + px(10)
        area = area.adjusted(0, y + px(11) - area.top(), 0, 0)
    width = area.width() / len(picture.plots)
    for index, plot in enumerate(picture.plots):
        part = QRectF(area.left() + index * width, area.top(), width, area.height())
        _draw_plot(drawing, plot, part, f"{index}: ")


def _draw_side(drawing: Drawing, picture: Chart, named: list[Series], area: QRectF) -> None:
    px, x, y = drawing.px, area.left(), area.top() + drawing.px(14)
    drawing.text(x, y, picture.headline, 0, 24, drawing.theme.ink, True, area.width())
    y += px(23)
    for line in picture.readout:
        drawing.text(x, y, line, room=area.width())
        y += px(16)
    for row, series in enumerate(named):
        _draw_key(drawing, series, x, y + px(8 + 18 * row))


def _draw_key(drawing: Drawing, series: Series, x: float, y: float) -> float:
    """Returns its right edge."""
    px = drawing.px
    axes = Axes(QRectF(x, y - px(5), px(18), px(10)), (0, 1))
    points = [(0.5, 1.0 if series.bar_width else 0.5)]
    if series.ink in _AREAS:
        points = [(0, 0), (1, 0), (1, 1), (0, 1)]
    elif series.ink in _LINES:
        points = [(0, 0.5), (1, 0.5)]
    xs, ys = np.array(points, dtype=np.float64).T
    sample = replace(series, x=xs, y=ys, intervals=(), bar_width=0.8)
    _draw_series(drawing, f"key: {series.name}", sample, axes)
    return drawing.text(x + px(23), y, series.name, colour=drawing.theme.ink).right()


def _draw_plot(drawing: Drawing, plot: Plot, area: QRectF, prefix: str) -> None:
    theme, px = drawing.theme, drawing.px
    gutter = max(drawing.width_of(text) for _, text in plot.y.ticks) + px(10)
    inner = area.adjusted(gutter, px(24 if plot.y.name else 6), -px(18), -px(37))
    axes = Axes(inner, plot.x.ends, plot.y.ends)
    drawing.text(area.left(), area.top() + px(7), plot.y.name)
    drawing.text(inner.center().x(), area.bottom() - px(8), plot.x.name, 0.5, room=area.width())
    # Regions go first, so that the grid shows through them.
    for series in (each for each in plot.series if each.ink in _AREAS):
        _draw_series(drawing, prefix + series.name, series, axes)
    if plot.marked is not None:
        x = axes.x(plot.marked)
        drawing.rule((x, inner.top()), (x, inner.bottom()), theme.accent, 1.5, True, tag="now")
    draw_y_ticks(drawing, axes, plot.y.ticks)
    draw_x_ticks(drawing, axes, plot.x.ticks, inner.bottom() + px(14), area.right() + px(4))
    for series in (each for each in plot.series if each.ink not in _AREAS):
        _draw_series(drawing, prefix + series.name, series, axes)
    for column in plot.columns:
        left, right = axes.x(column.left), axes.x(column.right)
        strip = QRectF(left, inner.top(), right - left, inner.height())
        drawing.target(strip, column.tip, column.change)


def _draw_series(drawing: Drawing, name: str, series: Series, axes: Axes) -> None:
    theme, px, x, y = drawing.theme, drawing.px, series.x, series.y
    if not len(x):
        return
    match series.ink:
        case Ink.REGION:
            drawing.polygons(name, [(axes, np.column_stack([x, y]))], theme.bar, theme.bar)
        case Ink.FORBIDDEN:
            corners = np.column_stack([x, y])
            drawing.polygons(name, [(axes, corners)], theme.alarm_tint, theme.alarm, width=0.6)
        case Ink.PASSING | Ink.FAILING:
            width, fails = max(1, series.bar_width * axes.x_scale - 1), series.ink is Ink.FAILING
            drawing.bars(name, axes, x, width, y, theme.alarm if fails else theme.bar)
        case Ink.LIMIT:
            drawing.curve(name, axes, x, y, theme.ink, 1.5, dashed=True)
        case Ink.BOUND:
            drawing.curve(name, axes, x, y, theme.alarm, 2.5)
        case Ink.GAP:
            drawing.curve(name, axes, x, y, theme.alarm, 4)
        case Ink.DOTS:
            drawing.symbols(name, axes, x, y, shapes.DISC, px(4 if len(x) > 200 else 6), theme.bar)
        case Ink.BEST:
            drawing.symbols(name, axes, x, y, shapes.DIAMOND, px(16), theme.card, theme.ink)
        case Ink.CHOSEN:
            drawing.symbols(name, axes, x, y, shapes.UP, px(11), theme.accent)
        case _:
            colour, shape = {
                Ink.FIRST: (theme.positive, shapes.DISC),
                Ink.SECOND: (theme.negative_ink, shapes.SQUARE),
                Ink.THIRD: (theme.ink, shapes.DIAMOND),
            }[series.ink]
            for at, (low, high) in zip(axes.x(x).tolist(), series.intervals, strict=False):
                drawing.rule((at, axes.y(low)), (at, axes.y(high)), colour, 1.5)
            if len(x) > 1:
                drawing.curve(f"{name} line", axes, x, y, colour, 1.8)
            drawing.symbols(name, axes, x, y, shape, px(7 if len(x) > 1 else 10), colour)
