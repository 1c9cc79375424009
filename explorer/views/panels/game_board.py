"""Risks, the prior and the points, in a column for each distribution."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from explorer.labs.minimax.game_board import GameBoard
from explorer.labs.minimax.words import learner_name, short_name
from explorer.labs.pictures.chart import Style
from explorer.models.minimax.solution import Solution
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels import draw
from explorer.views.panels.chart.series import draw_symbols
from explorer.views.panels.places import Places

_SMALLEST_SYMBOL, _SMALLEST_TO_READ = 7, 11


@draw.register
def draw_game_board(picture: GameBoard, drawing: Drawing, area: QRectF) -> Places:
    px, count = drawing.px, len(picture.columns)
    ticks = (drawing.width_of(text, 12) for _, text in picture.axis.ticks)
    left = area.left() + max(px(34), *ticks) + px(8)
    width = area.right() - left
    low = min(area.height() * 0.38, px(22) * picture.solution.game.n)
    foot = px(22 if picture.groups else 4)
    points = QRectF(left, area.bottom() - low - foot, width, low)
    prior = QRectF(left, points.top() - area.height() * 0.17, width, area.height() * 0.17 - px(8))
    plot = QRectF(left, area.top() + px(28), width, prior.top() - area.top() - px(40))
    pitch, (bottom, top) = width / count, picture.axis.ends

    def column(x: float) -> QRectF:
        place = left + picture.columns.index(round(x) - 1) * pitch
        return QRectF(place, plot.top(), pitch, points.bottom() - plot.top())

    def level(y: float) -> QRectF:
        return QRectF(left, plot.bottom() - (y - bottom) / (top - bottom) * plot.height(), width, 0)

    places = Places(picture, column, level)
    for index in picture.columns:
        drawing.target(column(index + 1), picture.tip(index))
    _draw_risks(picture, drawing, places, plot, area)
    _draw_prior(picture, drawing, places, prior)
    if places.put("points", points):
        _draw_points(picture, drawing, points, area.left())
        _draw_groups(picture, drawing, points, plot.top())
    return places


def _draw_groups(picture: GameBoard, drawing: Drawing, area: QRectF, top: float) -> None:
    theme, px, x = drawing.theme, drawing.px, area.left()
    y = area.bottom() + px(11)
    for place, (count, point, share) in enumerate(picture.groups):
        width = area.width() * count / len(picture.columns)
        if place:
            drawing.rule((x, top), (x, y + px(7)), theme.border)
        text = drawing.fitting(width - px(4), f"{point} weighs {share}", f"{point}: {share}", share)
        drawing.text(x + width / 2, y, text, 0.5, 12, theme.ink)
        x += width


def _middles(picture: GameBoard, area: QRectF) -> list[float]:
    count = len(picture.columns)
    return [area.left() + (index + 0.5) * area.width() / count for index in range(count)]


def _legend(found: Solution, drawing: Drawing, width: float) -> tuple[str, ...]:
    """ERM, the learner that was found and the dashed line, in fewer words if they must be."""
    line = "value" if found.bracket.closed else "upper bound"
    scope = " in the class" if found.game.proper and found.bracket.closed else ""
    names = "ERM, fair ties", learner_name(found), line + scope
    fits = sum(drawing.width_of(name, 12) + drawing.px(30) for name in names) <= width
    return names if fits else ("ERM", short_name(found), line)


def _draw_risks(
    picture: GameBoard, drawing: Drawing, places: Places, plot: QRectF, area: QRectF
) -> None:
    theme, px, found, level = drawing.theme, drawing.px, picture.solution, places.level
    assert level
    for value, text in picture.axis.ticks:
        y = level(value).top()
        drawing.rule((plot.left(), y), (plot.right(), y), theme.grid)
        drawing.text(plot.left() - px(6), y, text, 1, 12)
    xs, x, key = np.array(_middles(picture, plot)), area.left(), area.top() + px(9)
    zoom = min(1.2, max(0.7, plot.width() / len(xs) / px(16)))
    erm, optimal, line = _legend(found, drawing, area.width())
    for part, name, style, risks in (
        ("erm", erm, Style.SECOND, found.erm_risks),
        ("optimal", optimal, Style.FIRST, found.risks),
    ):
        if risks is None or not picture.has_room_for(part):
            continue
        ys = np.array([level(risks[index]).top() for index in picture.columns])
        spots = (QRectF(a - px(7), b - px(7), px(14), px(14)) for a, b in zip(xs, ys, strict=True))
        if places.put(part, *spots):
            # ERM's squares are larger, so that they show where the two are equal.
            draw_symbols(drawing, part, style, None, xs, ys, zoom * (1.3 if part == "erm" else 1))
            draw_symbols(drawing, f"legend: {part}", style, None, x + px(7), key)
            drawing.text(x + px(17), key, name, size=12)
        x += drawing.width_of(name, 12) + px(30)
    y = level(found.bracket.upper).top()
    if places.put("value", QRectF(plot.left(), y - px(4), plot.width(), px(8))):
        drawing.rule((plot.left(), y), (plot.right(), y), theme.accent, 1.5, dashed=True)
        drawing.rule((x, key), (x + px(20), key), theme.accent, 1.5, dashed=True)
        drawing.text(x + px(25), key, line, size=12)


def _draw_prior(picture: GameBoard, drawing: Drawing, places: Places, area: QRectF) -> None:
    theme, px, prior = drawing.theme, drawing.px, picture.solution.prior
    if picture.outlines("prior"):
        drawing.text(area.left() - px(6), area.bottom() - px(8), "prior", 1, 12)
        drawing.rule((area.left(), area.bottom()), (area.right(), area.bottom()), theme.border)
    if not places.put("prior", area):
        return
    pitch, written = area.width() / len(picture.columns), -math.inf
    xs, weights = np.array(_middles(picture, area)), prior[list(picture.columns)]
    for x, index in zip(xs.tolist(), picture.columns, strict=True):
        if prior[index] < 1e-9:
            continue
        height, width = (area.height() - px(15)) * prior[index] / prior.max(), pitch * 0.7
        width = min(width, px(40))
        drawing.box(
            QRectF(x - width / 2, area.bottom() - height, width, height), theme.bar, tag="prior"
        )
        share = round(100 * prior[index], 6)  # 12.5% keeps its half, so that eight add up.
        text = "<1%" if share < 1 else f"{share:g}%" if share % 1 == 0.5 else f"{share:.0f}%"
        half = drawing.width_of(text, 12) / 2
        if weights[np.abs(xs - x) < half + width / 2].max() > prior[index] + 1e-9:
            continue  # A taller neighbour would run into it.
        if x - half > max(written + px(3), area.left() - px(4)) and x + half < area.right() + px(4):
            written = drawing.text(
                x, area.bottom() - height - px(8), text, 0.5, 12, theme.ink
            ).right()


def _draw_points(picture: GameBoard, drawing: Drawing, area: QRectF, edge: float) -> None:
    theme, px, game = drawing.theme, drawing.px, picture.solution.game
    shown = [game.distributions[index][1] for index in picture.columns]
    weights = np.array([[float(w / each.total) for w in each.weights] for each in shown])
    ones = np.array([[chance * 2 > 1 for chance in each.chances] for each in shown])
    height = area.height() / game.n
    size = min(height - 1, area.width() / len(shown) - 1, px(20))
    for row in range(0, game.n, math.ceil(px(13) / height)):
        name, space = game.table.points[row], area.left() - edge - px(6)
        name = drawing.fitting(space, name, str(row + 1))
        drawing.text(
            area.left() - px(6), area.top() + (row + 0.5) * height, name, 1, 12, space=space
        )
    if size < px(_SMALLEST_SYMBOL):
        shades = np.where(weights.T > 0, ones.T, 2).astype(np.uint8)
        drawing.image("points", area, shades, (theme.faint_negative, theme.positive, theme.card))
        return
    for place, x in enumerate(_middles(picture, area)):
        for row, weight in enumerate(weights[place].tolist()):
            y = area.top() + (row + 0.5) * height
            if weight:
                share = 1 if picture.groups else math.sqrt(weight / weights.max())
                least = min(0.7 * size, px(_SMALLEST_TO_READ))
                drawing.labels("points", x, y, ones[place, row], max(least, size * share))
                continue
            place_of_it = QRectF(x - size / 2, y - size / 2, size, size)
            drawing.box(place_of_it, theme.tile, theme.border, 1, px(3), tag="never drawn")
            if min(height, area.width() / len(shown)) >= px(17):
                drawing.text(x, y, str(int(ones[place, row])), 0.5, 12)
