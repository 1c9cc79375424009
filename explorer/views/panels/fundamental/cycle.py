"""Four statements joined by arrows to click, and notes with things to load."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.labs.fundamental.pictures import Claim, Cycle, Link, Note
from explorer.views.canvas.axes import Axes
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels.parts import around, is_low

_CLOCKWISE = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def draw_cycle(drawing: Drawing, picture: Cycle, area: QRectF) -> None:
    px, middle = drawing.px, area.center()
    width, height = min(px(260), (area.width() - px(104)) / 2), min(px(90), area.height() * 0.33)
    low = is_low(drawing, area)
    if low:
        width, height = min(px(260), (area.width() - px(96)) / 2), px(52)
    across, down = (area.width() - width) / 2 - 1, (area.height() - height) / 2 - px(2)
    centres = [middle + QPointF(x * across, y * down) for x, y in _CLOCKWISE]
    for index, (claim, arrow) in enumerate(zip(picture.claims, picture.arrows, strict=True)):
        start, end = centres[index], centres[(index + 1) % 4]
        _draw_claim(drawing, claim, around(start.x(), start.y(), width, height))
        step = (end - start) / (end - start).manhattanLength()
        inset = step * ((height if index % 2 else width) / 2 + px(2))
        # A short upright arrow would vanish under its label, which then stands on the outside.
        aside = px(42) * step.y() * low
        _draw_arrow(drawing, arrow, start + inset, end - inset, step, aside)
    _draw_link(drawing, picture.note, middle.x(), middle.y(), 0.5)


def _draw_claim(drawing: Drawing, claim: Claim, box: QRectF) -> None:
    theme, px, x = drawing.theme, drawing.px, box.center().x()
    fill = theme.accent_tint if claim.role else theme.card
    drawing.box(box, fill, theme.accent if claim.role else theme.bar, radius=8, tag="claim")
    room = box.width() - px(10)
    lines, size = drawing.wrapped(claim.meaning, room), 13
    if px(22 + 15 * len(lines)) > box.height():
        lines, size = drawing.wrapped(claim.meaning, room + px(4), 12), 12
    if px(20 + 14 * len(lines)) > box.height():
        lines = []  # The tooltip has it.
    first, leading = (19, 15) if size == 13 else (16, 14)
    top = box.center().y() - px((first + leading) / 4) * len(lines)
    drawing.text(x, top, claim.name, 0.5, 15, theme.ink, True, room)
    for row, line in enumerate(lines):
        drawing.text(x, top + px(first + leading * row), line, 0.5, size)
    drawing.target(box, claim.tip)


def _draw_arrow(
    drawing: Drawing, link: Link, start: QPointF, end: QPointF, step: QPointF, aside: float
) -> None:
    theme, px = drawing.theme, drawing.px
    colour = theme.accent if link.chosen else theme.soft_ink
    neck, side = end - step * px(11), QPointF(step.y(), step.x()) * px(7)
    drawing.rule((start.x(), start.y()), (neck.x(), neck.y()), colour, 4 if link.chosen else 2)
    corners = np.array([(each.x(), each.y()) for each in (end, neck + side, neck - side)])
    pixels = Axes(QRectF(0, 0, 1, 1), (0, 1), (1, 0))
    drawing.polygons("arrow", [(pixels, corners)], colour, colour, width=1)
    middle = (start + neck) / 2
    whole = QRectF(start, end).normalized().adjusted(-px(2), -px(2), px(2), px(2))
    _draw_link(drawing, link, middle.x() + aside, middle.y(), 0.5, whole)


def _draw_link(
    drawing: Drawing, link: Link, x: float, y: float, align: float, also: QRectF | None = None
) -> QRectF:
    theme, px = drawing.theme, drawing.px
    width = drawing.width_of(link.label, 14, True) + px(18)
    pill = QRectF(x - align * width, y - px(12), width, px(24))
    drawing.box(pill, theme.accent if link.chosen else theme.card, theme.accent, radius=12)
    colour = theme.on_colour if link.chosen else theme.accent
    drawing.text(pill.center().x(), y, link.label, 0.5, 14, colour, True)
    drawing.target(pill.united(also) if also else pill, link.tip, link.change)
    return pill


def draw_note(drawing: Drawing, picture: Note, area: QRectF) -> None:
    px = drawing.px
    room = area.height() - (px(30) if picture.links else 0)
    for size in (16, 15, 14, 13, 12):
        blocks = [drawing.wrapped(each, area.width(), size) for each in picture.paragraphs]
        if sum(len(lines) + 0.4 for lines in blocks) * px(size + 4) <= room:
            break
    y, x = area.top() + px(10), area.left() + 1
    for lines in blocks:
        for line in lines:
            drawing.text(area.left(), y, line, 0, size, drawing.theme.ink)
            y += px(size + 4)
        y += 0.4 * px(size + 4)
    for link in picture.links:
        x = _draw_link(drawing, link, x, area.bottom() - px(14), 0).right() + px(8)
