"""The figures beside a histogram."""

from PySide6.QtCore import QRectF

from explorer.labs.pictures.histogram import HistogramRow
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels.parts import draw_badge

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
    ]
    y = area.top()
    for text, size, colour, bold in lines:
        step = drawing.px(size + 4.5)
        drawing.text(area.right(), y + step / 2, text, 1, size, colour, bold, area.width())
        y += step
    draw_badge(drawing, area.right(), y + drawing.px(13), figures.badge)


def draw_short_readout(drawing: Drawing, row: HistogramRow, area: QRectF) -> None:
    """As many lines as the row has room for, the most telling first. Its tooltip has them all."""
    theme, figures, px = drawing.theme, row.readout, drawing.px
    simulated = figures.interval and f"sim. {figures.simulated_failure} ({figures.interval})"
    lines = [
        figures.exact_failure and f"fails {figures.exact_failure} exact",
        simulated if figures.exact_failure else simulated and f"fails: {simulated}",
        figures.exact_mean and f"mean excess {figures.exact_mean} exact",
        figures.simulated_mean and f"mean sim. {figures.simulated_mean}",
    ]
    lines = [line for line in lines if line]
    drawing.target(area, "\n".join([f"{row.name} {figures.badge}", *lines]))
    drawing.rule((area.left(), area.bottom()), (area.right(), area.bottom()), theme.grid)
    lines = lines[: max(1, int((area.height() - px(2)) / px(14)) - 1)]
    step = min(px(16), (area.height() - px(2)) / (len(lines) + 1))
    size = min(13, step / theme.scale - 1)
    y = area.center().y() - step * len(lines) / 2
    name_ends = draw_badge(drawing, area.right(), y, figures.badge, size - 1) - px(4)
    drawing.text(area.left(), y, row.name, 0, size, theme.ink, True, name_ends - area.left())
    for index, text in enumerate(lines):
        colour, bold = (theme.alarm, True) if index == 0 else (None, False)
        y += step
        drawing.text(
            area.left(), y, text, 0, size if bold else size - 1, colour, bold, area.width()
        )
