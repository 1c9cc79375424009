"""The excess error: simulated bars under the exact law, one row for each learner."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from explorer.labs.pictures.histogram import MOST_RINGS, Histogram, HistogramRow
from explorer.labs.pictures.ticks import ticks_between
from explorer.labs.wording import amount
from explorer.views.canvas import shapes
from explorer.views.canvas.axes import Axes
from explorer.views.canvas.drawing import Bar, Drawing
from explorer.views.panels.parts import draw_x_ticks, draw_y_ticks
from explorer.views.panels.readout import READOUT_WIDTH, draw_full_readout, draw_short_readout

_WIDEST_BAR = 56


def draw_histogram(drawing: Drawing, picture: Histogram, area: QRectF) -> None:
    theme, px, rows = drawing.theme, drawing.px, picture.rows
    if picture.progress < 1:
        line = QRectF(area.left(), area.top() - px(4), area.width(), px(4))
        drawing.box(line, theme.grid, radius=2)
        done = QRectF(line.left(), line.top(), line.width() * picture.progress, line.height())
        drawing.box(done, theme.accent, radius=2, tag="progress")
    if not rows:
        drawing.text(area.center().x(), area.center().y(), "?", 0.5, 48, bold=True)
        return

    readout = px(READOUT_WIDTH if len(rows) == 1 else READOUT_WIDTH + 34)
    headroom = px(22 + (14 if picture.marks else 0))
    plot = area.adjusted(px(36), headroom, -readout - px(10), -px(41))
    span = picture.high - picture.low
    margin = max(span * 0.02, *(min(row.bins.pitch * 0.6, span * 0.3) for row in rows))
    x_range = (picture.low - margin, picture.high + margin)
    gap = px(9) if len(rows) > 1 else 0
    height = (plot.height() + gap) / len(rows)
    for index, row in enumerate(rows):
        band = QRectF(plot.left(), plot.top() + index * height, plot.width(), height - gap)
        axes = Axes(band, x_range, (0, row.top))
        _draw_row(drawing, picture, index, axes)
        if len(rows) == 1:
            draw_full_readout(drawing, row, area.adjusted(area.width() - readout, px(6), 0, 0))
        else:
            room = (area.height() - px(6)) / len(rows)
            top = area.top() + px(6) + index * room
            draw_short_readout(drawing, row, QRectF(area.right() - readout, top, readout, room))

    whole = Axes(plot, x_range)
    _draw_marks(drawing, picture, whole)
    draw_x_ticks(drawing, whole, picture.ticks, plot.bottom() + px(16), plot.right() + px(9))
    title = "learner's error − best error in class"
    if rows[0].this_run is not None:
        title += " (▲ this run)"
    room = plot.right() - area.left()
    drawing.text(area.left() + room / 2, area.bottom() - px(8), title, 0.5, room=room)


def _draw_row(drawing: Drawing, picture: Histogram, index: int, axes: Axes) -> None:
    theme, px, row, band = drawing.theme, drawing.px, picture.rows[index], axes.area
    alone, centres = len(picture.rows) == 1, row.bins.centres
    if alone:
        draw_y_ticks(drawing, axes, ticks_between(0, row.top, 5))
    else:
        draw_y_ticks(drawing, axes, ((0, ""), (row.top, "")))
        drawing.text(band.left() - px(6), band.top() + px(4), amount(row.top), 1, 12)
    drawing.rule((band.left(), band.bottom()), (band.right(), band.bottom()), theme.soft_ink)

    pitch = row.bins.pitch * axes.x_scale
    width = max(1.5, min(pitch * 0.8, px(_WIDEST_BAR if alone else _WIDEST_BAR / 2)))
    heights = np.minimum(row.shares, row.top)
    for name, chosen, colour in (
        ("passing", ~row.failing, theme.bar),
        ("failing", row.failing, theme.alarm),
    ):
        drawing.bars(f"{name} {index}", axes, centres[chosen], width, heights[chosen], colour)
    # The axis holds still, so an early bar may be too tall for it. Stripes say so.
    cut_off = centres[row.shares > row.top]
    drawing.bars(
        f"cut off {index}", axes, cut_off, width, row.top, theme.card, row.top * 0.9, striped=True
    )

    if row.exact is not None and len(centres) <= MOST_RINGS:
        size = round(min(px(11 if alone else 8), max(px(6), pitch * 0.7)))
        drawing.symbols(
            f"exact {index}", axes, centres, row.exact, shapes.DISC, size, theme.card, theme.ink
        )
    elif row.exact is not None:
        sides = np.stack([centres - row.bins.pitch / 2, centres + row.bins.pitch / 2], axis=1)
        corners = np.clip(sides.ravel(), *axes.x_range)
        drawing.curve(f"exact {index}", axes, corners, np.repeat(row.exact, 2), theme.ink, 1.6)
    if row.this_run is not None:
        x = min(band.right(), max(band.left(), axes.x(row.this_run)))
        y, size = band.bottom() + px(5), px(10 if alone else 8)
        drawing.symbols(f"this run {index}", None, x, y, shapes.UP, size, theme.accent)

    _draw_threshold(drawing, row, axes, width, named=index == 0)
    for bar, centre in enumerate(centres):
        reach = max(width, min(pitch, px(90)))
        column = QRectF(axes.x(centre) - reach / 2, band.top(), reach, band.height() + px(6))
        can_load = picture.clickable and not row.pinned and row.counts[bar] > 0
        action = Bar(index, *row.bins.steps_in(bar)) if can_load else None
        drawing.target(column, partial(row.describe, bar), action)


def _draw_threshold(
    drawing: Drawing, row: HistogramRow, axes: Axes, bar_width: float, named: bool
) -> None:
    """At its value, unless a bar stands there: then in the gap between passing and failing."""
    theme, px, band, centres = drawing.theme, drawing.px, axes.area, row.bins.centres
    clear = min(bar_width / 2 + px(4), row.bins.pitch * axes.x_scale / 2)
    x = axes.x(row.threshold)
    if not row.failing.all():
        x = max(x, axes.x(centres[~row.failing][-1]) + clear)
    if row.failing.any():
        x = min(x, axes.x(centres[row.failing][0]) - clear)
    top = band.top() - (px(17) if named else 0)
    drawing.rule((x, top), (x, band.bottom()), theme.ink, 1.8, True, on_top=True, tag="threshold")
    if named:
        fits = x + px(6) + drawing.width_of(row.threshold_text, 13, True) <= band.right() + px(8)
        at, align = (x + px(6), 0) if fits else (x - px(6), 1)
        room = None if fits else at - band.left() - px(4)
        drawing.text(
            at, band.top() - px(12), row.threshold_text, align, 13, theme.alarm, True, room
        )


def _draw_marks(drawing: Drawing, picture: Histogram, axes: Axes) -> None:
    """Named errors, such as the Bayes error. One that lies off the axis gets an arrow."""
    theme, px, plot = drawing.theme, drawing.px, axes.area
    free_from, y = plot.left() - px(36), plot.top() - px(27)
    for value, text in picture.marks:
        x = axes.x(value)
        if x < plot.left():
            x, text = free_from, f"← {text}"
        else:
            drawing.rule((x, y + px(7)), (x, plot.bottom()), theme.accent, 1.5, tag="mark")
        left = max(free_from, min(x, plot.right() + px(40)) - drawing.width_of(text, 12) / 2)
        free_from = drawing.text(left, y, text, 0, 12, theme.accent).right() + px(10)
