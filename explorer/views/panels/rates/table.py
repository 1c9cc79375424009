"""Table 1: two kinds of labels down, two settings across."""

from PySide6.QtCore import QRectF

from explorer.labs.rates.table import Cell, Entry, RateTable
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels.parts import draw_lines
from explorer.views.panels.rates.marks import SHAPES, colour_of

_ROW_NAMES = 46
_LEFT_SHARE = 0.44
_NARROW = 480


def draw_rate_table(drawing: Drawing, picture: RateTable, area: QRectF) -> None:
    theme, px = drawing.theme, drawing.px
    body = area.adjusted(px(_ROW_NAMES), px(17), 0, -px(2))
    divide = body.left() + body.width() * _LEFT_SHARE
    columns = ((body.left(), divide - px(2)), (divide + px(2), body.right()))
    for (left, right), name in zip(columns, picture.columns, strict=True):
        drawing.text((left + right) / 2, area.top() + px(6), name, 0.5, colour=theme.ink, bold=True)
    lines = [1 + max(len(cell.entries) for cell in row[1:]) for row in picture.rows]
    top = body.top()
    for (name, *cells), count in zip(picture.rows, lines, strict=True):
        height = body.height() * (count + 0.4) / (sum(lines) + 0.4 * len(lines))
        draw_lines(drawing, area.left(), top + height / 2, name.split(), px(_ROW_NAMES - 2))
        for (left, right), cell in zip(columns, cells, strict=True):
            _draw_cell(
                drawing,
                cell,
                QRectF(left, top, right - left, height - px(4)),
                area.width() < px(_NARROW),
            )
        top += height


def _draw_cell(drawing: Drawing, cell: Cell, area: QRectF, narrow: bool) -> None:
    theme, px = drawing.theme, drawing.px
    edge, width = (theme.accent, 2.5) if cell.open_question else (theme.border, 1.5)
    drawing.box(area, None, edge, width, radius=6)
    inner = area.adjusted(px(8), px(3), -px(8), -px(3))
    step = inner.height() / (len(cell.entries) + bool(cell.note))
    colour = theme.accent if cell.open_question else None
    drawing.text(inner.left(), inner.top() + step / 2, cell.note, colour=colour, room=inner.width())
    for index, entry in enumerate(cell.entries, start=bool(cell.note)):
        row = QRectF(inner.left(), inner.top() + index * step, inner.width(), step)
        _draw_entry(drawing, entry, row, narrow)


def _draw_entry(drawing: Drawing, entry: Entry, row: QRectF, narrow: bool) -> None:
    px, line, y = drawing.px, entry.line, row.center().y()
    colour = colour_of(drawing.theme, line.id)
    drawing.symbols(line.id, None, row.left() + px(5), y, SHAPES[line.id], px(11), colour)
    size, width = (14, 42) if narrow else (16, 50)
    left, formula = (
        row.left() + px(14 if narrow else 16),
        row.right() - px(width + (32 if narrow else 40)),
    )
    drawing.text(left, y, line.name, size=14, colour=colour, room=formula - left - px(3))
    drawing.formula(formula, y, entry.formula, size=size, room=px(width - 2 * narrow))
    drawing.text(row.right(), y, line.exponent or "?", 1, size, colour, bold=True)
    drawing.target(row, line.tip, line.opens)
