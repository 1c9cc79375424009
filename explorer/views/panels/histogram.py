"""The excess error: simulated bars under the exact law, one row for each learner."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from explorer.labs.experiment.pictures.histogram import (
    BARS,
    BAYES,
    BEST,
    FAILURE,
    LAW,
    MEAN,
    MOST_RINGS,
    THIS_RUN,
    THRESHOLD,
    Histogram,
    HistogramRow,
)
from explorer.labs.pictures.picture import Callout
from explorer.labs.pictures.ticks import ticks_between
from explorer.labs.wording import amount
from explorer.models.arrays import Floats
from explorer.views.canvas import shapes
from explorer.views.canvas.axes import Axes
from explorer.views.canvas.drawing import Bar, Drawing
from explorer.views.panels import draw
from explorer.views.panels.callouts import Note, draw_notes
from explorer.views.panels.parts import (
    draw_on_plate,
    draw_progress,
    draw_x_ticks,
    draw_y_ticks,
    is_low,
)
from explorer.views.panels.readout import (
    READOUT_WIDTH,
    brief_meaning,
    draw_brief_readout,
    draw_full_readout,
    draw_short_readout,
)

_WIDEST_BAR = 56
_TWO_LINES = 30
"""Lower rows have one line of numbers and no scale."""
_VISIBLE = 0.002
"""A line or a row of rings lower than this part of the axis would only thicken the baseline."""


@draw.register
def draw_histogram(picture: Histogram, drawing: Drawing, area: QRectF) -> None:
    px, rows, shown = drawing.px, picture.layout.rows, {row.id: row for row in picture.rows}
    draw_progress(drawing, area, picture.progress)
    if not rows:
        drawing.text(area.center().x(), area.center().y(), "hidden", 0.5, 16, bold=True)
        return

    low = is_low(drawing, area)
    headroom, foot = px((19 if low else 22) + (14 if picture.flags else 0)), px(39 if low else 41)
    brief = len(rows) > 1 and (area.height() - headroom - foot) / len(rows) < px(_TWO_LINES)
    readout = px(READOUT_WIDTH if len(rows) == 1 else READOUT_WIDTH + (60 if brief else 40))
    plot = area.adjusted(px(6 if brief else 36), headroom, -readout - px(10), -foot)
    span = picture.high - picture.low
    margin = max(span * 0.02, *(min(row.bins.pitch * 0.6, span * 0.3) for row in rows))
    x_range = (picture.low - margin, picture.high + margin)
    # Beside one row, the large number stands level with the flags.
    text_limit = plot.right() + px(24) if len(rows) == 1 else area.right()
    gap = px(9 if len(rows) <= 3 and not brief else 5) if len(rows) > 1 else 0
    height = (plot.height() + gap) / len(rows)
    places: dict[str, Axes] = {}
    for index, row in enumerate(shown.get(each.id) for each in rows):
        if row is None:
            continue
        band = QRectF(plot.left(), plot.top() + index * height, plot.width(), height - gap)
        axes = places[row.id] = Axes(band, x_range, (0, row.top))
        _draw_scale(drawing, row, axes, len(rows) == 1, brief)
        _draw_row(drawing, picture, row, index, axes, text_limit)
        beside = QRectF(area.right() - readout, band.top() - gap / 2, readout, height)
        if len(rows) == 1:
            beside = area.adjusted(area.width() - readout, 0, 0, 0)
            draw_full_readout(drawing, row, beside, picture.lit)
        elif brief:
            draw_brief_readout(drawing, picture, row, beside.translated(0, gap / 2))
        else:
            draw_short_readout(drawing, row, beside, picture.lit)
    if brief:
        drawing.text(area.right(), plot.bottom() + gap + px(9), brief_meaning(picture), 1, 12)

    whole = Axes(plot, x_range)
    _draw_flags(drawing, picture, whole, text_limit, area.left())
    draw_x_ticks(drawing, whole, picture.ticks, plot.bottom() + px(16), plot.right() + px(9))
    excess = "learner's error − best error in class"
    title = "the learner's error" if picture.is_error else excess
    if any(row.this_run is not None for row in picture.rows):
        title += " (▲ this run)"
    space = plot.right() - area.left()
    title = drawing.fitting(space, title, title.replace(excess, "excess error"))
    if len(rows) > 1:
        space = max(space, drawing.width_of(title))
    drawing.text(area.left() + space / 2, area.bottom() - px(8), title, 0.5, space=space)
    if picture.callouts and picture.rows:
        notes = [_note(drawing, picture, each, places, whole) for each in picture.callouts]
        ink = np.vstack([_ink(row, places[row.id]) for row in picture.rows])
        draw_notes(drawing, notes, plot, ink)


def _note(
    drawing: Drawing, picture: Histogram, callout: Callout, places: dict[str, Axes], whole: Axes
) -> Note:
    text, part, row = callout.text, callout.part, picture.row_of(callout.part)
    axes, centres = places[row.id], row.bins.centres
    heights = np.minimum(row.shares if part == BARS else row.heights, row.top)

    note = partial(Note, text, guided=False, band=axes.area)

    def on_bar(index: np.intp, ringed: bool) -> Note:
        return note(axes.x(centres[index]), axes.y(heights[index]), ringed)

    x, y = callout.x, callout.y
    if not part:
        across = None if x is None else whole.x(x)
        return Note(text, across, None) if y is None else note(across, axes.y(y))
    if x is not None:
        return on_bar(np.abs(centres - x).argmin(), True)
    if part == THRESHOLD:
        return note(_threshold_x(drawing, picture, row, axes), None)
    lines = {MEAN: row.mean, THIS_RUN: row.this_run, BEST: 0.0}
    if picture.flags:
        lines[BAYES] = picture.flags.bayes_at
    if (at := lines.get(part)) is not None and whole.x_range[0] <= at <= whole.x_range[1]:
        return note(whole.x(at), None)
    if part in (BARS, LAW) and not row.is_blank:
        return on_bar(heights.argmax(), True)
    if part == FAILURE and (heights * row.failing).any():
        return on_bar((heights * row.failing).argmax(), False)
    # Next to the row's numbers, or to the arrow that points at a Bayes error off the axis.
    side = axes.area.left() - 2 if part == BAYES else axes.area.right() + 2
    return note(side, axes.area.center().y(), False)


def _ink(row: HistogramRow, axes: Axes) -> Floats:
    """Pixels on the bars, in rows of x and y."""
    heights = np.minimum(np.maximum(row.heights, row.shares), row.top)
    seen = heights > 0.03 * row.top
    x, y = np.broadcast_arrays(
        row.bins.centres[seen], np.outer([0.25, 0.5, 0.75, 1], heights[seen])
    )
    return np.column_stack([axes.x(x.ravel()), axes.y(y.ravel())])


def _draw_scale(drawing: Drawing, row: HistogramRow, axes: Axes, alone: bool, brief: bool) -> None:
    px, band = drawing.px, axes.area
    # The scale is made to fit the tallest bar, so its numbers would give a hidden one away.
    if alone:
        ticks = ticks_between(0, row.top, 5)
        draw_y_ticks(
            drawing, axes, tuple((y, "" if row.is_blank and y else text) for y, text in ticks)
        )
    elif not brief:
        draw_y_ticks(drawing, axes, ((0, ""), (row.top, "")))
        top = "" if row.is_blank else amount(row.top)
        drawing.text(band.left() - px(6), band.top() + px(7), top, 1, 12)


def _bar_width(drawing: Drawing, row: HistogramRow, axes: Axes, alone: bool) -> float:
    px, centres, pitch = drawing.px, row.bins.centres, row.bins.pitch * axes.x_scale
    if row.bins.values_each > 1 and len(centres) > MOST_RINGS:
        return max(1.5, pitch)  # A bar stands for a range, and fills its step of the line.
    width = max(1.5, min(pitch * 0.8, px(_WIDEST_BAR if alone else _WIDEST_BAR / 2)))
    # Narrower bars may leave the threshold its true place between two of them.
    leeway = 2 * (np.abs(centres - float(row.threshold)).min() * axes.x_scale - px(2))
    return float(min(width, leeway)) if leeway >= width * 0.45 else width


def _draw_row(
    drawing: Drawing,
    picture: Histogram,
    row: HistogramRow,
    index: int,
    axes: Axes,
    text_limit: float,
) -> None:
    theme, px, band = drawing.theme, drawing.px, axes.area
    alone, centres = len(picture.layout.rows) == 1, row.bins.centres
    drawing.rule((band.left(), band.bottom()), (band.right(), band.bottom()), theme.soft_ink)

    pitch, width = row.bins.pitch * axes.x_scale, _bar_width(drawing, row, axes, alone)
    heights = np.minimum(row.shares, row.top)
    for name, chosen, colour in (
        ("passing", ~row.failing, theme.bar),
        ("failing", row.failing, theme.alarm),
    ):
        drawing.bars(f"{name} {index}", axes, centres[chosen], width, heights[chosen], colour)
        if row.exact is not None and not row.tally.runs and (row.pinned or BARS in row.hidden):
            # No bars will come, so thin stems carry the law and its colours.
            stem, chosen = min(width / 2, px(3)), chosen & (row.exact > _VISIBLE * row.top)
            drawing.bars(
                f"{name} stems {index}", axes, centres[chosen], stem, row.exact[chosen], colour
            )
    # The axis holds still, so an early bar may be too tall for it. Stripes say so.
    cut_off = centres[row.shares > row.top]
    drawing.bars(
        f"cut off {index}", axes, cut_off, width, row.top, theme.card, row.top * 0.9, striped=True
    )

    if row.exact is not None and len(centres) <= MOST_RINGS:
        size = round(max(px(5), min(px(11 if alone else 8), band.height() / 4, pitch * 0.6)))
        ringed = row.exact > (0 if alone else _VISIBLE * row.top)
        drawing.symbols(
            f"exact {index}",
            axes,
            centres[ringed],
            row.exact[ringed],
            shapes.DISC,
            size,
            theme.card,
            theme.ink,
        )
    elif row.exact is not None:
        sides = np.stack([centres - row.bins.pitch / 2, centres + row.bins.pitch / 2], axis=1)
        corners = np.clip(sides.ravel(), *axes.x_range)
        heights = np.pad(np.repeat(np.where(row.exact >= _VISIBLE * row.top, row.exact, 0), 2), 1)
        # Each run of steps rises from the axis and comes down to it, but does not follow it.
        raised = np.convolve(heights > 0, np.ones(3), "same") > 0
        corners, heights = np.pad(corners, 1, "edge"), np.where(raised, heights, np.nan)
        drawing.curve(f"exact {index}", axes, corners, heights, theme.ink, 1.2)
    if row.this_run is not None:
        x = min(band.right(), max(band.left(), axes.x(row.this_run)))
        y, size = band.bottom() + px(5), px(10 if alone else 8)
        drawing.symbols(f"this run {index}", None, x, y, shapes.UP, size, theme.accent)

    if THRESHOLD not in row.hidden:
        x = _threshold_x(drawing, picture, row, axes)
        _draw_threshold(drawing, row, band, x, None if index else text_limit)
    for bar, centre in enumerate(centres):
        reach = max(width, min(pitch, px(90)))
        column = QRectF(axes.x(centre) - reach / 2, band.top(), reach, band.height() + px(6))
        can_load = picture.clickable and not row.pinned and row.counts[bar] > 0
        action = Bar(row.place, *row.bins.steps_in(bar)) if can_load else None
        drawing.target(column, partial(row.describe, bar), action)


def _threshold_x(drawing: Drawing, picture: Histogram, row: HistogramRow, axes: Axes) -> float:
    """At its value, unless a bar stands there: then in the gap beside that bar."""
    centres, x = row.bins.centres, axes.x(float(row.threshold))
    if all(each.is_blank for each in picture.rows):
        return x
    half_bar = _bar_width(drawing, row, axes, len(picture.layout.rows) == 1) / 2
    clear = min(half_bar + drawing.px(2), row.bins.pitch * axes.x_scale / 2)
    in_the_way = [each for each in picture.rows if _stands_at(each, float(row.threshold))]
    if all(BARS in each.hidden for each in in_the_way):
        clear = min(clear, drawing.px(4)) if in_the_way else 0  # A stem is thin.
    if not row.failing.all():
        x = max(x, axes.x(centres[~row.failing][-1]) + clear)
    if row.failing.any():
        x = min(x, axes.x(centres[row.failing][0]) - clear)
    return x


def _stands_at(row: HistogramRow, excess: float) -> bool:
    """Whether a bar may show there. Only the law is asked, so that runs do not move the line."""
    near = np.abs(row.bins.centres - excess) <= row.bins.pitch / 2
    if row.exact is None or row.bins.values_each > 1:
        return True
    return bool((row.exact[near] > 0.02 * row.top).any())


def _draw_threshold(
    drawing: Drawing, row: HistogramRow, band: QRectF, x: float, text_limit: float | None
) -> None:
    theme, px = drawing.theme, drawing.px
    top = band.top() - (0 if text_limit is None else px(17))
    drawing.rule((x, top), (x, band.bottom()), theme.ink, 1.8, True, on_top=True, tag="threshold")
    if text_limit is not None:
        width = drawing.width_of(row.threshold_text, 13, True)
        left = x + px(6) if x + px(6) + width <= text_limit else max(band.left(), x - px(6) - width)
        draw_on_plate(drawing, left, band.top() - px(12), row.threshold_text, 0, 13, theme.alarm)


def _draw_flags(
    drawing: Drawing, picture: Histogram, axes: Axes, limit: float, left: float
) -> None:
    """Flags at the best error in the class and at the Bayes error, if that is on the axis too."""
    theme, px, plot, errors = drawing.theme, drawing.px, axes.area, picture.flags
    if errors is None:
        return
    y, best, bayes = plot.top() - px(28), axes.x(0.0), axes.x(errors.bayes_at)
    shown = {part: x for part, x in ((BAYES, bayes), (BEST, best)) if part not in picture.hidden}
    for x in set(shown.values()):
        if plot.left() <= x <= plot.right():
            drawing.rule((x, y + px(8)), (x, plot.bottom()), theme.accent, 1.5, tag="mark")
    bayes_text = errors.bayes if bayes >= plot.left() else f"← {errors.bayes}"
    texts = {BAYES: bayes_text, BEST: errors.best}
    flags = [(max(left, x), texts[part]) for part, x in shown.items()]

    def start(x: float, text: str) -> float:
        width = drawing.width_of(text, 12)
        return max(left, min(x - width / 2, limit - width))

    if flags[1:] and start(*flags[0]) + drawing.width_of(bayes_text, 12) + px(10) > start(
        *flags[1]
    ):
        limit -= px(14)  # A long figure reaches out of its column.
        flags = [(best, drawing.fitting(limit - left, *errors.both, errors.best))]
    for x, text in flags:
        drawing.text(start(x, text), y, text, 0, 12, theme.accent, space=limit - left)
