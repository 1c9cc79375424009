"""Named quantities as bars on one scale."""

from PySide6.QtCore import QRectF

from explorer.labs.pictures.gauges import Gauges
from explorer.labs.pictures.ticks import Ticks
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels import draw
from explorer.views.panels.parts import draw_paragraph
from explorer.views.panels.places import Places

_SCALE, _TIGHT = 20, 28


@draw.register
def draw_gauges(picture: Gauges, drawing: Drawing, area: QRectF) -> Places:
    theme, px, places = drawing.theme, drawing.px, Places(picture)
    gauges = [each for each in picture.gauges if picture.has_room_for(each.part)]
    notes = picture.notes if picture.has_room_for("notes") else ()
    lines = [line for note in notes for line in drawing.wrapped(note, area.width())]
    room, count = area.height() - px(16) * len(lines), max(1, len(gauges))
    has_scale = bool(picture.scale and gauges) and room - px(_SCALE) >= px(_TIGHT) * count
    pitch = min(px(44), (room - px(_SCALE) * has_scale) / count)
    for index, gauge in enumerate(gauges):
        if not picture.outlines(gauge.part):
            continue
        y = area.top() + (index + 0.3) * pitch
        bar = QRectF(area.left(), y + px(10), area.width(), min(px(10), pitch - px(22)))
        shown = places.put(gauge.part, bar.adjusted(0, -px(20), 0, px(4)))
        colour = theme.accent if gauge.stressed else theme.ink
        value = drawing.text(area.right(), y, gauge.text if shown else "?", 1, 14, colour, True)
        space = value.left() - area.left() - px(6)
        name = drawing.fitting(space, gauge.name, gauge.name.partition(", ")[0])
        drawing.text(area.left(), y, name, space=space)
        drawing.box(bar, theme.trough, radius=2)
        if shown:
            bar = QRectF(bar.left(), bar.top(), bar.width() * gauge.length, bar.height())
            drawing.box(bar, theme.accent if gauge.stressed else theme.bar, radius=2, tag="gauge")
    top = area.top() + pitch * len(gauges)
    if has_scale:
        if any(picture.outlines(each.part) for each in gauges):
            _draw_scale(drawing, picture.scale, area, top)
        top += px(_SCALE)
    if places.put(
        "notes", QRectF(area.left(), top - px(2), area.width(), px(16) * len(lines) + px(2))
    ):
        draw_paragraph(drawing, area.left(), top + px(7), lines, px(16), colour=theme.ink)
    return places


def _draw_scale(drawing: Drawing, scale: Ticks, area: QRectF, top: float) -> None:
    px, ink = drawing.px, drawing.theme.soft_ink
    drawing.rule((area.left(), top), (area.right(), top), ink)
    for length, text in scale:
        x = area.left() + length * area.width()
        drawing.rule((x, top), (x, top + px(4)), ink, tag="scale")
        drawing.text(x, top + px(12), text, length if length in (0, 1) else 0.5, 12)
