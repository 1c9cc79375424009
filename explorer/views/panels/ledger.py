"""A row for each bound: its name, formula and number, over its assumption and guarantee."""

from PySide6.QtCore import QRectF

from explorer.labs.bounds.ledger import Ledger, verdict
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels import draw
from explorer.views.panels.parts import draw_paragraph
from explorer.views.panels.places import Places


@draw.register
def draw_ledger(picture: Ledger, drawing: Drawing, area: QRectF) -> Places:
    theme, px, places = drawing.theme, drawing.px, Places(picture)
    rows = [each for each in picture.answers if picture.has_room_for(each.bound.id)]
    pitch = min(px(110), area.height() / max(1, len(rows)))
    size = 16 if pitch >= px(90) else 13
    if len(rows) == 1 and area.width() >= px(760) and area.height() >= px(130):
        pitch, size = min(px(200), area.height()), 26
    for index, answer in enumerate(rows):
        bound, row = (
            answer.bound,
            QRectF(area.left(), area.top() + index * pitch, area.width(), pitch),
        )
        shown = places.put(bound.id, row)
        if not picture.outlines(bound.id):
            continue
        lines = [
            *drawing.wrapped(f"Assumes: {bound.assumption}.", row.width(), size),
            *drawing.wrapped(f"Then: {bound.guarantee}.", row.width(), size - 1),
        ]
        drawing.target(row, f"{bound.name}: m = {bound.formula}\n" + "\n".join(lines))
        leading = px(size + 3)
        if px(size + 9) + leading * len(lines) > pitch:
            lines = []  # The tooltip has them.
        y = row.center().y() - (leading * len(lines) + px(2)) / 2
        drawing.rule((row.left(), row.top()), (row.right(), row.top()), theme.grid)
        colour = theme.alarm if bound.is_lower else theme.accent
        name = drawing.text(row.left(), y, bound.name, 0, size + 1, theme.ink, True)
        value = drawing.text(
            row.right(),
            y,
            verdict(answer) if shown else "?",
            1,
            size + 1,
            theme.soft_ink if answer.value is None and shown else colour,
            True,
            row.right() - name.right() - px(10),
        )
        if drawing.fits(bound.formula, space := value.left() - name.right() - px(20)):
            drawing.text(name.right() + px(10), y, bound.formula, 0, size, theme.ink, space=space)
        draw_paragraph(drawing, row.left(), y + leading + px(2), lines, leading, 0, size - 1)
    return places
