"""Named quantities: as bars on one scale, or set large in a row."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from explorer.labs.pictures.gauges import Gauges
from explorer.labs.pictures.picture import Figure
from explorer.views.canvas.drawing import Drawing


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
    """Along the foot of `area`. Returns what is left above them."""
    theme, px = drawing.theme, drawing.px
    top, width = area.bottom() - px(56), area.width() / len(figures)
    drawing.rule((area.left(), top), (area.right(), top), theme.border)
    for index, figure in enumerate(figures):
        x = area.left() + (index + 0.5) * width
        drawing.text(x, top + px(14), figure.value, 0.5, 18, theme.ink, True, width - px(6))
        for row, line in enumerate(drawing.wrapped(figure.meaning, width - px(4), 12)):
            drawing.text(x, top + px(33 + 14 * row), line, 0.5, 12)
    return area.adjusted(0, 0, 0, -px(57))
