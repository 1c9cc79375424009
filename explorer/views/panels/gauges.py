"""Named quantities: as bars on one scale, or set large in a row."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from explorer.labs.pictures.gauges import Gauges
from explorer.labs.pictures.picture import Figure
from explorer.views.canvas.drawing import Drawing

_LOWEST_PICTURE = 108
_MEANINGS = 124


def draw_gauges(drawing: Drawing, picture: Gauges, area: QRectF) -> None:
    theme, px = drawing.theme, drawing.px
    lines = [line for note in picture.notes for line in drawing.wrapped(note, area.width())]
    pitch = min(px(44), (area.height() - px(16) * len(lines)) / len(picture.gauges))
    for index, gauge in enumerate(picture.gauges):
        y, colour = (
            area.top() + (index + 0.3) * pitch,
            theme.accent if gauge.stressed else theme.ink,
        )
        value = drawing.text(area.right(), y, gauge.text, 1, 14, colour, bold=True)
        drawing.text(area.left(), y, gauge.name, room=value.left() - area.left() - px(6))
        bar = QRectF(area.left(), y + px(10), area.width(), min(px(10), pitch - px(22)))
        drawing.box(bar, theme.trough, radius=2)
        filled = QRectF(bar.left(), bar.top(), bar.width() * gauge.length, bar.height())
        drawing.box(filled, theme.accent if gauge.stressed else theme.bar, radius=2, tag="gauge")
    top = area.top() + pitch * len(picture.gauges)
    for index, line in enumerate(lines):
        drawing.text(area.left(), top + px(7 + 16 * index), line, colour=theme.ink)


def draw_figures(drawing: Drawing, figures: Sequence[Figure], area: QRectF) -> QRectF:
    """Along the foot of `area`, or at its side if it is low. Returns what is left."""
    theme, px, width = drawing.theme, drawing.px, area.width() / len(figures)
    meanings = [drawing.wrapped(figure.meaning, width - px(4), 12) for figure in figures]
    height = px(28 + 14 * max(2, *map(len, meanings)))
    if area.height() - height < px(_LOWEST_PICTURE):
        return _draw_figures_aside(drawing, figures, area)
    top = area.bottom() - height
    drawing.rule((area.left(), top), (area.right(), top), theme.border)
    for index, (figure, lines) in enumerate(zip(figures, meanings, strict=True)):
        x = area.left() + (index + 0.5) * width
        drawing.text(x, top + px(14), figure.value, 0.5, 18, theme.ink, True, width - px(6))
        for row, line in enumerate(lines):
            drawing.text(x, top + px(33 + 14 * row), line, 0.5, 12)
    return area.adjusted(0, 0, 0, -height - px(1))


def _draw_figures_aside(drawing: Drawing, figures: Sequence[Figure], area: QRectF) -> QRectF:
    theme, px, pitch = drawing.theme, drawing.px, area.height() / len(figures)
    words = area.right() - px(_MEANINGS)
    left = words - px(12) - max(drawing.width_of(each.value, 15, True) for each in figures)
    drawing.rule((left, area.top()), (left, area.bottom() - px(2)), theme.border)
    for index, figure in enumerate(figures):
        y = area.top() + (index + 0.5) * pitch
        drawing.text(words - px(6), y, figure.value, 1, 15, theme.ink, True)
        lines = drawing.wrapped(figure.meaning, px(_MEANINGS + 4), 12)
        for row, line in enumerate(lines):
            drawing.text(words, y + px(14) * (row - (len(lines) - 1) / 2), line, 0, 12)
    return area.adjusted(0, 0, left - px(8) - area.right(), 0)
