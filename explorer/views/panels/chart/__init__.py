"""A chart's axes, series and marks, and what can be pointed at."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.labs.pictures.axis import Axis
from explorer.labs.pictures.chart import PROMISES, Chart, Mark, Series, Style
from explorer.labs.pictures.picture import Callout
from explorer.labs.pictures.ticks import Ticks
from explorer.models.arrays import Floats
from explorer.views.canvas import shapes
from explorer.views.canvas.axes import Axes
from explorer.views.canvas.drawing import Drawing, Track
from explorer.views.panels import draw
from explorer.views.panels.callouts import Note, draw_notes
from explorer.views.panels.chart import legend
from explorer.views.panels.chart.series import LOOKS, REGIONS, colour_of, draw_series, draw_symbols
from explorer.views.panels.parts import (
    around,
    draw_on_plate,
    draw_progress,
    draw_x_ticks,
    draw_y_ticks,
)

_NAMES_AT_ENDS = 180
_MOST_INK = 400


@draw.register
def draw_chart(chart: Chart, drawing: Drawing, area: QRectF) -> None:
    px, layout = drawing.px, chart.layout
    # Along the foot: between the caption and the legend there is no space.
    draw_progress(drawing, area.translated(0, area.height() + px(3)), chart.progress)
    bands, across = list(map(chart.shading_of, layout.bands)), _axes(drawing, layout, area)
    named_in_place = [band for band in bands if _name_fits(drawing, chart, band, across)]
    entries = [
        *(each for each in layout.series if each.legend_text),
        *(
            Series(m.text, None, m.style, (), id=m.of if m.of in chart.hidden else m.id)
            for m in layout.marks
            if m.style and m.text and m.y is None
        ),
        *(band for band in bands if band not in named_in_place),
    ]
    if chart.results_heading:
        plots = area.adjusted(0, px(6), -px(_NAMES_AT_ENDS), 0)
    else:
        draw_legend = legend.draw_beside if layout.readout else legend.draw_above
        plots = draw_legend(drawing, chart, entries, area)
    if chart.beside:
        plots.setWidth(plots.width() / 2 - px(4))
    axes = _draw_plot(drawing, chart, layout, plots)
    drawing.plot = axes.area
    if chart.beside and layout.beside:
        right = plots.translated(plots.width() + px(8), 0)
        _draw_callouts(
            drawing, chart.beside, _draw_plot(drawing, chart.beside, layout.beside, right)
        )
    for band in named_in_place:
        if band.id not in chart.hidden:
            _name_band(drawing, chart, band, axes)
    if chart.results_heading:
        legend.draw_at_ends(drawing, chart, entries, axes, area)
    _draw_callouts(drawing, chart, axes)


def _axes(drawing: Drawing, chart: Chart, area: QRectF) -> Axes:
    px = drawing.px
    gutter = max((drawing.width_of(text) for _, text in chart.y.ticks), default=0) + px(8)
    has_words = chart.y.label or any(not mark.style and mark.y is None for mark in chart.marks)
    plot = area.adjusted(gutter, px(22 if has_words else 6), -px(12), -px(39))
    return Axes(plot, chart.x.ends, chart.y.ends)


def _placed(axis: Axis) -> Ticks:
    return tuple((axis.place(value), text) for value, text in axis.ticks)


def _draw_plot(drawing: Drawing, chart: Chart, layout: Chart, area: QRectF) -> Axes:
    px, axes, bands = drawing.px, _axes(drawing, layout, area), map(chart.shading_of, chart.bands)
    plot, layers = axes.area, sorted((*bands, *chart.series), key=lambda each: each.style)
    drawing.text(area.left(), area.top() + px(6), chart.y.label)
    drawing.text(plot.center().x(), area.bottom() - px(10), chart.x.label, 0.5, space=area.width())
    # Regions go first, so that the grid shows through them.
    for series in (each for each in layers if each.style in REGIONS):
        draw_series(drawing, chart, series, axes)
    draw_y_ticks(drawing, axes, _placed(chart.y))
    for value in sorted({chart.y.low, chart.y.clamped(0)}):
        y = axes.y(chart.y.place(value))
        drawing.rule((plot.left(), y), (plot.right(), y), drawing.theme.soft_ink)
    draw_x_ticks(drawing, axes, _placed(chart.x), plot.bottom() + px(13), area.right() + px(10))
    for series in (each for each in layers if each.style not in REGIONS):
        draw_series(drawing, chart, series, axes)
    _draw_uprights(drawing, chart, layout, axes)
    for mark in chart.marks:
        _draw_level_or_point(drawing, chart, mark, axes)
    _number_promises(drawing, chart, layout, axes)
    _add_targets(drawing, chart, axes)
    return axes


def _draw_uprights(drawing: Drawing, chart: Chart, layout: Chart, axes: Axes) -> None:
    """Plain ones are named in a row above the plot. One that is beyond the plot gets an arrow."""
    theme, px, plot, names = drawing.theme, drawing.px, axes.area, []
    for mark in layout.marks:
        if mark.x is None or mark.y is not None:
            continue
        x, is_inside = axes.x(chart.x.place(chart.x.clamped(mark.x))), chart.x.holds(mark.x)
        ends = (x, plot.top() - px(3)), (x, plot.bottom())
        # Over bars, but under the words on bands and on promises.
        on_top = bool(mark.text) and not layout.bands and mark.style not in PROMISES
        if not mark.style:
            names.append((x, mark.text if is_inside else f"{mark.text} →", mark in chart.marks))
        if mark not in chart.marks:
            continue
        if is_inside and mark.style:
            colour, width = colour_of(drawing, mark.style), LOOKS[mark.style].width
            drawing.rule(*ends, colour, width, dashed=True, on_top=on_top, tag=mark.name)
        elif is_inside:
            drawing.rule(*ends, theme.ink, 1.3, on_top=on_top, tag=mark.name)
    names.sort()
    widths = [drawing.width_of(text, 13, True) + px(8) for _, text, _ in names]
    taken = plot.left() - px(6)
    for index, (x, text, is_shown) in enumerate(names):
        left = max(taken, min(x - widths[index] / 2, plot.right() + px(14) - sum(widths[index:])))
        if is_shown:
            drawing.text(left + px(4), plot.top() - px(11), text, 0, 13, theme.ink, True)
        taken = left + widths[index]


def _number_promises(drawing: Drawing, chart: Chart, layout: Chart, axes: Axes) -> None:
    """Each has its symbol and its value. One beyond the plot has its symbol and an arrow."""
    px, plot = drawing.px, axes.area
    promises = [(m, m.x, m.style) for m in layout.marks if m.x and m.style and m.style in PROMISES]
    for row, (mark, at, style) in enumerate(promises):
        if mark not in chart.marks:
            continue
        colour, y = colour_of(drawing, style), plot.bottom() - px(11 + 19 * row)
        if not chart.x.holds(at):
            draw_symbols(drawing, mark.name, style, None, plot.right() - px(5), y, 1.2)
            drawing.text(plot.right() + px(2), y, "→", 0, 13, colour, True)
            continue
        x, text = axes.x(chart.x.place(at)), f"{at:,.0f}"
        draw_symbols(drawing, mark.name, style, None, x, plot.top() + px(3), 1.2)
        x = min(x, plot.right() - drawing.width_of(text, 14, True) / 2)
        draw_on_plate(drawing, x, y, text, 0.5, 14, colour)


def _draw_level_or_point(drawing: Drawing, chart: Chart, mark: Mark, axes: Axes) -> None:
    theme, px, plot = drawing.theme, drawing.px, axes.area
    if mark.y is None or not chart.y.holds(mark.y):
        return
    up = chart.y.place(mark.y)
    y, colour = axes.y(up), colour_of(drawing, mark.style) if mark.style else theme.ink
    if mark.x is None:
        drawing.rule((plot.left(), y), (plot.right(), y), colour, 1.4, dashed=True, tag=mark.name)
        foot = plot.bottom() - px(36 if chart.bands else 0)  # Bands have their names there.
        below = y + px(12) if y + px(22) < foot else y - px(12)
        above = y - px(10) if y - px(18) > plot.top() else below
        at = (plot.right() - px(4), above) if mark.at_right else (plot.left() + px(6), below)
        draw_on_plate(drawing, *at, mark.text, 1 if mark.at_right else 0, 13, colour)
    elif chart.x.holds(mark.x):
        across = chart.x.place(mark.x)
        if mark.style:
            draw_symbols(drawing, mark.name, mark.style, axes, across, up, 1.4, hollow=True)
        else:
            drawing.symbols(mark.name, axes, across, up, shapes.DISC, px(12), colour, theme.card)
        x, width = axes.x(across), drawing.width_of(mark.text, 16, True)
        lines = (axes.x(chart.x.place(m.x)) for m in chart.marks if m.x and m.style in PROMISES)
        is_crowded = any(x < each < min(plot.right(), x + width + px(24)) for each in lines)
        if mark.text and is_crowded and x - width > plot.center().x() - plot.width() / 5:
            # Beside a promise it would be read as that line's value.
            draw_on_plate(drawing, x - px(8), y + px(16), f"{mark.text} ↗", 1, 16, colour)
        elif y - px(50) > plot.top():
            x = min(x + px(8), plot.right() - width)
            draw_on_plate(drawing, x, y - px(15), mark.text, 0, 16, colour)


def _name_fits(drawing: Drawing, chart: Chart, band: Series, axes: Axes) -> bool:
    left, right = axes.x(chart.places(band)[0])
    widest = max(drawing.width_of(word, 13, True) for word in band.name.split())
    return bool(widest <= right - left - drawing.px(12))


def _name_band(drawing: Drawing, chart: Chart, band: Series, axes: Axes) -> None:
    """Curves fall from upper left to lower right, so the other two corners are free."""
    px, (left, right) = drawing.px, axes.x(chart.places(band)[0])
    lines = drawing.wrapped(band.name, right - left - px(12), 13, True)
    is_high = band.style is Style.ACHIEVED
    drop = px(18 if axes.area.height() > px(200) else 14)  # Under the promises' symbols.
    top = axes.area.top() + drop if is_high else axes.area.bottom() - px(16) * len(lines)
    for row, line in enumerate(lines):
        y = top + px(16) * row
        words = drawing.text((left + right) / 2, y, line, 0.5, 13, drawing.theme.ink, True)
        drawing.box(words.adjusted(-px(3), -px(4), px(3), px(4)), colour_of(drawing, band.style))


def _draw_callouts(drawing: Drawing, chart: Chart, axes: Axes) -> None:
    if notes := [note for each in chart.callouts if (note := _note(drawing, chart, each, axes))]:
        ink = np.vstack([np.empty((0, 2)), *(_ink(chart, each, axes) for each in chart.series)])
        draw_notes(drawing, notes, axes.area, ink[:: 1 + len(ink) // _MOST_INK])


def _note(drawing: Drawing, chart: Chart, callout: Callout, axes: Axes) -> Note | None:
    """A series, band or number stands out by itself, and has one only for its text."""

    def at(x: float | None, y: float | None) -> Note:
        across = None if x is None else axes.x(chart.x.place(x))
        return Note(callout.text, across, None if y is None else axes.y(chart.y.place(y)))

    if not callout.part or callout.x is not None:
        return at(callout.x, callout.y)
    for series in (*chart.series, *map(chart.shading_of, chart.bands)):
        if series.id == callout.part and len(ink := _ink(chart, series, axes)):
            x, y = ink[len(ink) // 2]
            y = y if series in chart.series else axes.area.center().y()
            return Note(callout.text, x, y, ringed=False)
    for mark in chart.marks:
        is_inside = all(
            v is None or axis.holds(v) for v, axis in ((mark.x, chart.x), (mark.y, chart.y))
        )
        if mark.id == callout.part and is_inside:
            return at(mark.x, mark.y)
    numbers = chart.numbers_of(callout.part)
    areas = [each.area for each in drawing.lines if each.text in numbers]
    if not areas and chart.beside and callout.part in chart.beside.parts():
        return None
    near = areas[0].center() if areas else axes.area.topRight() + QPointF(2, 0)
    return Note(callout.text, near.x(), near.y(), ringed=False)


def _ink(chart: Chart, series: Series, axes: Axes) -> Floats:
    """Pixels along a series, in rows of x and y."""
    x, y = chart.trace(series)
    if len(x) > 1 and (LOOKS[series.style].width or series.style in REGIONS):
        along = np.linspace(0, len(x) - 1, 90)
        x, y = (np.interp(along, np.arange(len(x)), each) for each in (x, y))
    return np.column_stack([axes.x(x), axes.y(y)])[np.isfinite(y)]


def _add_targets(drawing: Drawing, chart: Chart, axes: Axes) -> None:
    px, plot = drawing.px, axes.area
    xs = axes.x(chart.x.places([spot.x for spot in chart.spots]))
    # A strip reaches half-way to its neighbours, but not far across an empty stretch.
    lefts = np.maximum(xs - px(30), np.append(plot.left() - px(6), (xs[:-1] + xs[1:]) / 2))
    rights = np.minimum(xs + px(30), np.append((xs[:-1] + xs[1:]) / 2, plot.right() + px(6)))
    for spot, x, left, right in zip(chart.spots, xs, lefts, rights, strict=False):
        if spot.y is None:
            area = QRectF(left, plot.top(), right - left, plot.height())
        else:
            area = around(x, axes.y(chart.y.place(spot.y)), px(14), px(14))
        drawing.target(area, spot.tip, spot.opens)
    if cursor := chart.cursor:
        drawing.track = Track(
            plot.adjusted(-px(6), -px(20), px(6), px(20)),
            cursor.tip,
            lambda x: cursor.dragged(chart.x, axes.x_value(x)),
            lambda step: cursor.nudged(chart.x, step),
        )
