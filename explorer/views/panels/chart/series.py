"""How a series looks, in the plot and in the legend alike."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from explorer.labs.pictures.chart import PINS, RIVALS, Chart, Series, Style
from explorer.models.arrays import Floats
from explorer.views.canvas import shapes
from explorer.views.canvas.axes import Axes
from explorer.views.canvas.drawing import Drawing

_FEW_POINTS = 16
_BARS = (Style.BARS, Style.MARKED_BARS)
_COMPARED = (*RIVALS, *PINS)
_POLYGONS = (Style.OUTLINE, Style.FORBIDDEN)
REGIONS = (*_POLYGONS, Style.IMPOSSIBLE, Style.PROVED, Style.ACHIEVED)


@dataclass(frozen=True)
class Look:
    role: str
    """The name of its colour in the theme."""
    width: float = 0
    """Of its line, if it has one."""
    dashed: bool = False
    shape: QPainterPath | None = None
    size: float = 9
    hollow: bool = False


LOOKS = {
    Style.FIRST: Look("accent", 3, shape=shapes.DISC),
    Style.SECOND: Look("negative_ink", 2.2, shape=shapes.SQUARE),
    Style.THIRD: Look("positive", 2.2, shape=shapes.UP, size=10),
    Style.FOURTH: Look("soft_ink", 2.2, shape=shapes.DIAMOND, size=11),
    Style.FIFTH: Look("ink", 2.2, shape=shapes.DOWN, size=10),
    Style.SIXTH: Look("alarm", 2.2, shape=shapes.CROSS, size=11),
    # No pin has both the colour and the symbol of one of the four learners that it may meet.
    Style.FIRST_PIN: Look("ink", 2, dashed=True, shape=shapes.DOWN, size=10),
    Style.SECOND_PIN: Look("negative_ink", 2, dashed=True, shape=shapes.DIAMOND, size=11),
    Style.THIRD_PIN: Look("positive", 2, dashed=True, shape=shapes.SQUARE),
    Style.FOURTH_PIN: Look("alarm", 2, dashed=True, shape=shapes.UP, size=10),
    Style.ASIDE: Look("soft_ink", 2),
    Style.FAINT: Look("bar", 1.2),
    Style.PRESENT: Look("accent", 1.5, dashed=True),
    Style.GUIDE: Look("soft_ink", 1.6, dashed=True),
    Style.SECOND_GUIDE: Look("negative", 1.6, dashed=True),
    Style.GAP: Look("alarm", 4),
    Style.BOUND: Look("alarm", 2.5),
    Style.LIMIT: Look("alarm", 2.2, dashed=True),
    Style.BOUND_ON_FIRST: Look("accent", 2, dashed=True, shape=shapes.DISC),
    Style.FIRST_PROMISE: Look("accent", 2, True, shapes.DIAMOND, 11, hollow=True),
    Style.SECOND_PROMISE: Look("soft_ink", 2, True, shapes.DISC, hollow=True),
    Style.THIRD_PROMISE: Look("positive", 2, True, shapes.UP, 10, hollow=True),
    Style.FOURTH_PROMISE: Look("negative_ink", 2, True, shapes.SQUARE, hollow=True),
    Style.FIFTH_PROMISE: Look("ink", 2, True, shapes.DOWN, 10, hollow=True),
    Style.COUNTS: Look("accent", shape=shapes.DISC, size=10),
    Style.AT_LEAST: Look("accent", shape=shapes.UP, size=10, hollow=True),
    Style.CLOUD: Look("bar", shape=shapes.DISC, size=6),
    Style.BEST: Look("ink", shape=shapes.DIAMOND, size=16, hollow=True),
    Style.CHOSEN: Look("accent", shape=shapes.UP, size=11),
    Style.BARS: Look("bar"),
    Style.MARKED_BARS: Look("alarm"),
    Style.OUTLINE: Look("bar"),
    Style.FORBIDDEN: Look("alarm_tint"),
    Style.IMPOSSIBLE: Look("alarm_tint"),
    Style.PROVED: Look("alarm_tint"),
    Style.ACHIEVED: Look("positive_tint"),
}


def colour_of(drawing: Drawing, style: Style) -> str:
    return str(getattr(drawing.theme, LOOKS[style].role))


def _is_point(series: Series) -> bool:
    return series.style in PINS and len(series.points) == 1


def has_symbols(chart: Chart, series: Series) -> bool:
    """A curve has them if it has few points, or must be told from its rivals."""
    if series.style not in _COMPARED:
        return LOOKS[series.style].shape is not None
    return len(series.points) <= _FEW_POINTS or any(
        each.style in _COMPARED[1:] and not _is_point(each) for each in chart.layout.series
    )


def draw_series(drawing: Drawing, chart: Chart, series: Series, axes: Axes) -> None:
    style, look, colour = series.style, LOOKS[series.style], colour_of(drawing, series.style)
    name, (x, y) = series.name, chart.places(series)
    if not len(x):
        return
    if style in REGIONS:
        outline = np.column_stack([x, y]) if style in _POLYGONS else chart.beneath(series)
        _draw_region(drawing, name, style, axes, outline)
        if series.id in chart.lit:
            x, y = np.vstack([outline, outline[:1]]).T
            drawing.curve(_unused(drawing, f"{name} halo"), axes, x, y, drawing.theme.accent, 3)
    elif style in _BARS:
        width = min(drawing.px(70), series.bar_width * axes.x_scale * 0.9)
        drawing.bars(_unused(drawing, name), axes, x, max(1, width), y, colour)
    elif look.width:
        _draw_curve(drawing, chart, series, axes, name)
    else:
        crowded = len(x) > (200 if style is Style.CLOUD else 20)
        zoom = (0.62 if crowded else 1) * (1.5 if series.id in chart.lit else 1)
        draw_symbols(drawing, name, style, axes, x, y, zoom)


def draw_symbols(
    drawing: Drawing,
    name: str,
    style: Style,
    axes: Axes | None,
    x: Floats | float,
    y: Floats | float,
    zoom: float = 1,
    hollow: bool = False,
) -> None:
    look, colour = LOOKS[style], colour_of(drawing, style)
    paints = (drawing.theme.card, colour) if hollow or look.hollow else (colour, None)
    size = drawing.px(look.size * zoom)
    drawing.symbols(_unused(drawing, name), axes, x, y, look.shape or shapes.DISC, size, *paints)


def draw_swatch(drawing: Drawing, chart: Chart, series: Series, area: QRectF) -> None:
    style, name = series.style, f"legend: {series.name}"
    look, colour, middle = LOOKS[style], colour_of(drawing, style), area.center()
    if style in REGIONS:
        corners = np.array([(0.0, 0.0), (0, 1), (1, 1), (1, 0)])
        _draw_region(drawing, name, style, Axes(area, (0, 1)), corners)
        drawing.box(area, None, drawing.theme.bar, 0.8)
    elif style in _BARS:
        drawing.box(area.adjusted(area.width() / 4, 0, -area.width() / 4, 0), colour)
    if look.width:
        ends = (area.left(), middle.y()), (area.right(), middle.y())
        drawing.rule(*ends, colour, look.width, look.dashed)
    if has_symbols(chart, series):
        draw_symbols(drawing, name, style, None, middle.x(), middle.y())


def _unused(drawing: Drawing, name: str) -> str:
    """Two plots in one panel can have series of one name, and each needs its own layer."""
    return _unused(drawing, f"{name}′") if name in drawing.layers else name


def _draw_curve(drawing: Drawing, chart: Chart, series: Series, axes: Axes, name: str) -> None:
    style, look, colour = series.style, LOOKS[series.style], colour_of(drawing, series.style)
    x, y = chart.trace(series)
    known = np.isfinite(y)
    if known.any() and series.id in chart.lit:
        halo = _unused(drawing, f"{name} halo")
        drawing.curve(halo, axes, x, y, drawing.theme.accent_tint, look.width + 9)
    if known.any():
        drawing.curve(_unused(drawing, name), axes, x, y, colour, look.width, look.dashed)
    for at, interval in series.simulated.items():
        if interval:
            across = axes.x(chart.x.place(at))
            low, high = (axes.y(chart.y.place(chart.y.clamped(end))) for end in interval)
            drawing.rule((across, low), (across, high), colour, 1.5, on_top=True, tag="interval")
    joined = np.pad(known, 1)
    marked = known & ~joined[:-2] & ~joined[2:]  # A point with no neighbour makes no line.
    if style in _COMPARED and len(series.points) <= _FEW_POINTS:
        marked = known & np.isin(x, chart.places(series)[0])
    elif style in _COMPARED and has_symbols(chart, series):
        # Staggered, so that rivals whose curves coincide all show.
        stagger, seen = drawing.px(16) * _COMPARED.index(style), np.flatnonzero(known)
        stretches = (axes.x(x[seen]) - axes.area.left() + stagger) // drawing.px(64)
        marked[seen[np.unique(stretches, return_index=True)[1][1:]]] = True
    # A simulated point with no interval to show for it is hollow.
    hollow = np.isin(x, chart.x.places([at for at, ends in series.simulated.items() if not ends]))
    solid, hollow = marked & ~hollow, marked & hollow
    spacing = axes.area.width() / max(1, marked.sum())
    zoom = 1.5 if _is_point(series) else min(1.15, max(0.7, spacing / drawing.px(30)))
    draw_symbols(drawing, f"{name} points", style, axes, x[solid], y[solid], zoom)
    draw_symbols(drawing, f"{name} simulated", style, axes, x[hollow], y[hollow], zoom, hollow=True)


def _draw_region(drawing: Drawing, tag: str, style: Style, axes: Axes, outline: Floats) -> None:
    """No region depends on hue alone: the proved is hatched, and the achieved has an edge."""
    fill, alarm = colour_of(drawing, style), drawing.theme.alarm
    edge, width = (alarm, 0.6) if style in (Style.FORBIDDEN, Style.PROVED) else (fill, 0.1)
    drawing.polygons(tag, [(axes, outline)], fill, edge, width=width)
    xs, ys, bottom = axes.x(outline[1:-1, 0]), axes.y(outline[1:-1, 1]), axes.area.bottom()
    if style is Style.ACHIEVED:
        drawing.rule((xs[0], ys[0]), (xs[0], bottom), alarm, 1.2, tag="edge")
    if style is not Style.PROVED:
        return
    # The top edge never rises, so each rising stroke crosses the region only once.
    columns = np.arange(xs.min(), xs.max() + 0.5)
    tops = np.interp(columns, xs, ys)
    for foot in np.arange(xs.min() - axes.area.height(), xs.max(), drawing.px(9)):
        heights = bottom - (columns - foot)
        inside = np.flatnonzero((heights <= bottom) & (heights >= tops))
        if len(inside) > 1:
            start, end = ((columns[at], heights[at]) for at in inside[[0, -1]])
            drawing.rule(start, end, alarm, 0.6)
