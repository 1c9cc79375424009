"""The ladder of steps, and the chosen step in full."""

from functools import partial

from PySide6.QtCore import QRectF

from explorer.labs.proof.edits import choose_step, load_numbers
from explorer.labs.proof.pictures import Gauge, LadderPicture, Row, StepPicture
from explorer.models.proofs.step import Note
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels.parts import around

_BARS_FROM = 0.56
_PRICE_ROOM, _COUNT_ROOM, _GAP_ROOM = 108, 66, 118
_TYPE_SIZES = ((15, 20), (14, 18), (13, 16))
"""With their line spacing. A step is set in the largest that fits."""
_LOAD = "Load these numbers"


def draw_ladder(drawing: Drawing, picture: LadderPicture, area: QRectF) -> None:
    theme, px = drawing.theme, drawing.px
    divide, y = area.left() + area.width() * _BARS_FROM, area.top() + px(5)
    room = divide - area.left() - px(8) if picture.priced else area.width()
    drawing.text(area.left(), y, picture.heading, 0, 12, theme.ink, room=room)
    bars = QRectF(divide, 0, area.right() - divide, px(10))
    label_room = px(_PRICE_ROOM)
    if picture.start:
        _draw_gauge(drawing, picture.start, bars, y, label_room, "start")
        drawing.text(area.right() - px(_COUNT_ROOM), y, "exact", 1, 12)
    top = y + px(11)
    height = min(px(76), (area.bottom() - top) / len(picture.rows))
    for index, row in enumerate(picture.rows):
        cell = QRectF(area.left() - px(6), top + index * height, area.width() + px(12), height)
        if index == 0 or picture.rows[index - 1].id != picture.chosen:
            drawing.rule((area.left(), cell.top()), (area.right(), cell.top()), theme.grid)
        if row.id == picture.chosen:
            drawing.box(cell, theme.accent_tint, theme.accent, 1.5, radius=6, tag="chosen")
        upper, lower = cell.top() + height * 0.26, cell.top() + height * 0.69
        room, ink = divide - area.left() - px(8), theme.soft_ink if row.outside else theme.ink
        drawing.text(area.left(), upper, row.title, 0, 14, ink, True, room)
        size = min(16, 0.31 * height / theme.scale)  # Fractions must clear the title.
        drawing.formula(area.left(), lower, row.formula, 0, size, ink, room)
        right = _draw_standing(drawing, row, area.right(), upper)
        if row.note:
            right = drawing.text(right, upper, "†", 1, 14, theme.negative_ink, True).left() - px(4)
        colour = theme.alarm if row.is_false else ink
        # A short title leaves its line to the numbers, should they need it.
        wide = drawing.width_of(row.comparison) > right - divide
        start = area.left() + drawing.width_of(row.title, 14, True) + px(10) if wide else divide
        x, align = (right, 1) if wide else (divide, 0)
        drawing.text(x, upper, row.comparison, align, 13, colour, room=right - start)
        if row.price:
            _draw_gauge(drawing, row.price, bars, lower, label_room, row.id)
        elif row.gap:
            _draw_gauge(drawing, row.gap, bars, lower, px(_GAP_ROOM), row.id)
        tip = f"{row.reason} {row.outside}".strip()
        drawing.target(cell, tip, partial(choose_step, step=row.id))


def draw_step(drawing: Drawing, picture: StepPicture, area: QRectF) -> None:
    theme, px, row = drawing.theme, drawing.px, picture.row
    left, width = area.left(), area.width()
    for size, leading in _TYPE_SIZES:
        text = _unbroken(row.note.text) if row.note else ""
        notes = drawing.wrapped(text, width - px(16), size - 1) if text else []
        reasons = drawing.wrapped(_unbroken(row.reason), width, size)
        reasons += [row.cost] if row.cost and not row.note else []
        note_height = px(24 + (leading - 2) * len(notes))
        needed = px(42 + leading * (len(reasons) + bool(row.outside)))
        needed += note_height + px(5) if notes else 0
        if needed + px(16) <= area.height():
            break
    spare = max(0.0, min(px(14), (area.height() - needed) / 4))
    y = area.top() + px(8) + spare
    drawing.formula(area.center().x(), y, row.formula, 0.5, 22 if spare > px(6) else 17, room=width)
    y += px(25) + spare
    colour = theme.alarm if row.is_false else theme.ink
    drawing.text(left, y, row.comparison, 0, 15, colour, True, width * 0.42)
    right = _draw_standing(drawing, row, area.right(), y)
    if row.gap:
        bars = QRectF(left + width * 0.44, 0, right - left - width * 0.44 - px(4), px(10))
        _draw_gauge(drawing, row.gap, bars, y, px(_GAP_ROOM), "gap")
    y += px(2) + spare
    for line in reasons:
        y += px(leading)
        drawing.text(left, y, line, 0, size, theme.ink, line == row.cost, width)
    if row.outside:
        y += px(leading)
        drawing.text(left, y, row.outside, 0, 13, theme.alarm, room=width)
    if row.note:
        top = y + px(10) + spare / 2
        _draw_note(drawing, row.note, notes, QRectF(left, top, width, note_height), size - 1)


def _unbroken(text: str) -> str:
    return text.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")


def _draw_note(drawing: Drawing, note: Note, lines: list[str], box: QRectF, size: int) -> None:
    theme, px = drawing.theme, drawing.px
    drawing.box(box, theme.negative_tint, radius=6, tag="note")
    left, y = box.left() + px(8), box.top() + px(11)
    drawing.text(left, y, "† On the printed text", 0, 12, theme.ink, True)
    width = drawing.width_of(_LOAD, 12, True) + px(16)
    button = around(box.right() - px(3) - width / 2, y, width, px(17))
    drawing.box(button, theme.accent, radius=5, tag="load")
    drawing.text(button.center().x(), y, _LOAD, 0.5, 12, theme.on_colour, True)
    load = partial(load_numbers, numbers=note.numbers)
    drawing.target(button, "Change the settings to those of this note.", load)
    leading = (box.height() - px(24)) / len(lines)
    for index, line in enumerate(lines):
        drawing.text(left, y + px(18) + leading * index, line, 0, size, theme.ink)


def _draw_standing(drawing: Drawing, row: Row, right: float, y: float) -> float:
    """Returns the left edge of the mark. Outside its hypotheses a step has no standing."""
    if row.outside:
        return _draw_pill(drawing, right, y, "outside", True, drawing.theme.alarm)
    return _draw_pill(drawing, right, y, row.standing, row.standing != "proved")


def _draw_pill(
    drawing: Drawing, right: float, y: float, text: str, solid: bool, colour: str | None = None
) -> float:
    theme, px = drawing.theme, drawing.px
    colour = colour or (theme.accent if solid else theme.soft_ink)
    width = drawing.width_of(text, 12) + px(10)
    pill = around(right - width / 2, y, width, px(15))
    drawing.box(pill, colour if solid else None, colour, 1, radius=7, tag=text)
    drawing.text(pill.center().x(), y, text, 0.5, 12, theme.on_colour if solid else colour)
    return pill.left() - px(4)


def _draw_gauge(
    drawing: Drawing, gauge: Gauge, bars: QRectF, y: float, label_room: float, tag: str
) -> None:
    """What is kept is a thin bar, and what is given away a thick one."""
    theme, length, height = drawing.theme, bars.width() - label_room, bars.height()
    kept = QRectF(bars.left(), y - height / 4, length * gauge.kept, height / 2)
    drawing.box(kept, theme.bar, tag=f"kept {tag}")
    if gauge.reach > gauge.kept:
        lost = QRectF(kept.right(), y - height / 2, length * (gauge.reach - gauge.kept), height)
        drawing.box(lost, theme.alarm, tag=f"lost {tag}")
    drawing.text(bars.right(), y, gauge.label, 1, 12, theme.ink, room=label_room - drawing.px(2))
    if gauge.factor:
        x, room = bars.right() - drawing.px(_COUNT_ROOM), label_room - drawing.px(_COUNT_ROOM + 2)
        drawing.text(x, y, gauge.factor, 1, 13, theme.alarm, True, room)
