"""A sample that can be edited, over the answers of two learners."""

import math

from PySide6.QtCore import QRectF

from explorer.labs.minimax.replies import Replies, answer_name
from explorer.labs.wording import percent
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels import draw
from explorer.views.panels.places import Places

_MOST_ANSWERS = 8
"""Of the two learners together."""
_NARROWEST_COUNT = 13


@draw.register
def draw_replies(picture: Replies, drawing: Drawing, area: QRectF) -> Places:
    theme, px, game = drawing.theme, drawing.px, picture.game
    left = area.left() + px(96)
    pitch = min(px(48), (area.right() - px(52) - left) / game.n)
    row = min(px(30), (area.height() - px(18)) / (6.6 + _MOST_ANSWERS))
    xs = [left + (index + 0.5) * pitch for index in range(game.n)]
    places = Places(
        picture, lambda x: QRectF(left + (round(x) - 1) * pitch, area.top(), pitch, area.height())
    )
    names = [
        drawing.fitting(max(pitch, px(30)), x, str(i)) for i, x in enumerate(game.table.points, 1)
    ]
    widest = max(drawing.width_of(name, 12) for name in names) + px(5)
    for index in range(0, game.n, math.ceil(widest / pitch)):
        drawing.text(xs[index], area.top() + px(8), names[index], 0.5, 12)
    y = area.top() + px(18)
    if places.put("sample", QRectF(area.left(), y, area.width(), 4 * row)):
        _draw_sample(picture, drawing, QRectF(left, y, pitch, row), area.left())
    y += 4.3 * row
    for part in ("optimal", "erm"):
        choices, name = picture.answers.get(part, []), picture.layers()[part]
        if not picture.has_room_for(part):
            continue
        others = sum(map(len, picture.answers.values())) - len(choices)
        shown, top = choices[: max(_MOST_ANSWERS // 2, _MOST_ANSWERS - others)], y
        y += (1.15 + len(shown)) * row
        if picture.outlines(part):
            drawing.rule((area.left(), top), (area.right(), top), theme.border)
            drawing.text(
                area.left(), top + row * 0.6, name[0].upper() + name[1:], 0, 14, theme.ink, True
            )
        if not places.put(part, QRectF(area.left(), top, area.width(), y - top)):
            continue
        if shown:
            some = f"{len(shown)} of {len(choices):,} answers; " if choices[len(shown) :] else ""
            drawing.text(area.right(), top + row * 0.6, f"{some}chance", 1, 12)
        for place, (labels, chance) in enumerate(shown):
            middle = top + (place + 1.6) * row
            name = drawing.fitting(px(92), answer_name(game, labels), "in the class")
            drawing.text(area.left(), middle, name, size=12, space=px(92))
            drawing.labels(part, xs, middle, labels, max(3, min(row - px(4), pitch - 1)))
            drawing.text(area.right(), middle, percent(round(chance, 9)), 1, 13, theme.ink)
    return places


def _draw_sample(picture: Replies, drawing: Drawing, first: QRectF, edge: float) -> None:
    """For each label, a row of counts and a row of buttons that add to them."""
    theme, px, game = drawing.theme, drawing.px, picture.game
    for side, label in enumerate((1, 0)):
        tint = theme.positive_tint if label else theme.negative_tint
        top = first.translated(0, 2 * side * first.height())
        drawing.text(edge, top.center().y(), f"labelled {label}", size=13, colour=theme.ink)
        for index, point in enumerate(game.table.points):
            cell, box = side * game.n + index, top.translated(index * first.width(), 0)
            below, count = box.translated(0, box.height()), picture.counts[cell]
            drawing.box(box.adjusted(1, 1, -1, 0), tint if count else theme.tile, radius=3)
            what = f"an example at {point} labelled {label}"
            drawing.target(below, f"Add {what}.", picture.changing(cell, 1))
            tip = f"{count:,} here. Take away {what}." if count else f"Add {what}."
            drawing.target(box, tip, picture.changing(cell, -1 if count else 1))
            if box.width() < px(_NARROWEST_COUNT):
                continue
            x = box.center().x()
            if theme.shows_hints and drawing.is_live:
                drawing.text(x, below.center().y() - px(3), "+", 0.5, 14, theme.accent, True)
            if count:
                text = drawing.fitting(box.width(), f"{count}×", str(count), bold=True)
                drawing.text(x, box.center().y(), text, 0.5, 14, theme.ink, True, box.width())
