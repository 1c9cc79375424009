"""The figures beside a histogram."""

from PySide6.QtCore import QRectF

from explorer.labs.pictures.histogram import HistogramRow
from explorer.views.canvas.drawing import Drawing

READOUT_WIDTH = 146


def draw_full_readout(drawing: Drawing, row: HistogramRow, area: QRectF) -> None:
    theme, figures = drawing.theme, row.readout
    exact = bool(figures.exact_failure)
    headline = figures.exact_failure or figures.simulated_failure
    lines: list[tuple[str, float, str | None, bool]] = [
        (headline, 32, theme.alarm, True),
        (
            headline and f"{'exact' if exact else 'simulated'} chance of failing",
            13,
            theme.ink,
            False,
        ),
        (
            f"simulated {figures.simulated_failure}" * (exact and bool(figures.interval)),
            13,
            None,
            False,
        ),
        (figures.interval and f"95%: {figures.interval}", 13, None, False),
        ("", 3, None, False),
        (headline and "mean excess", 13, theme.ink, False),
        (figures.exact_mean and f"exact {figures.exact_mean}", 13, None, False),
        (figures.simulated_mean and f"sim. {figures.simulated_mean}", 13, None, False),
        ("", 3, None, False),
        (row.readout.badge, 13, theme.accent, True),
    ]
    y = area.top()
    for text, size, colour, bold in lines:
        step = drawing.px(size + 4.5)
        drawing.text(area.right(), y + step / 2, text, 1, size, colour, bold, area.width())
        y += step


def draw_short_readout(drawing: Drawing, row: HistogramRow, area: QRectF) -> None:
    """As many lines as the row has room for, the most telling first."""
    theme, figures, px = drawing.theme, row.readout, drawing.px
    simulated = figures.interval and f"sim. {figures.simulated_failure} ({figures.interval})"
    mean = figures.exact_mean and f"mean excess {figures.exact_mean} exact"
    lines = [
        (figures.exact_failure and f"fails {figures.exact_failure} exact", theme.alarm, True),
        (simulated if figures.exact_failure else simulated and f"fails, {simulated}", None, False),
        (mean or (figures.simulated_mean and f"mean, sim. {figures.simulated_mean}"), None, False),
    ]
    step = min(px(16), area.height() / 2)
    lines = [line for line in lines if line[0]][: max(1, int((area.height() - px(7)) / px(15)) - 1)]
    step = min(step, area.height() / (len(lines) + 1))
    y = area.center().y() - step * len(lines) / 2
    badge = drawing.text(area.right(), y, figures.badge, 1, 12, theme.accent)
    room = badge.left() - area.left() - px(4)
    drawing.text(area.left(), y, row.name, 0, 13, theme.ink, True, room)
    drawing.target(area, "\n".join(filter(None, [row.name, figures.badge, simulated, mean])))
    for text, colour, bold in lines:
        y += step
        drawing.text(area.left(), y, text, 0, 13 if bold else 12, colour, bold, area.width())
