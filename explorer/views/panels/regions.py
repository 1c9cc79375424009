"""A run in the plane or on a line."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.labs.controls import Edit
from explorer.labs.experiment.pictures.regions import Dots, Handle, Regions, Strip
from explorer.labs.pictures.ticks import ticks_between
from explorer.labs.scene import Scene
from explorer.models.plane.polygons import Polygon, corners_of
from explorer.views.canvas import shapes
from explorer.views.canvas.axes import Axes
from explorer.views.canvas.drawing import Drawing, Grip, Ground
from explorer.views.panels import draw
from explorer.views.panels.parts import around, draw_newest, draw_verdict, draw_x_ticks, thinned
from explorer.views.panels.places import Places

_SIZES, _LEAST_SIZE, _LETTERED_FROM = ((30, 17), (150, 12), (400, 8)), 5, 12
"""Of the mark for each of up to so many examples."""
_NUDGE, _NEAR = 0.01, 7
_MISSED = "Strip, missed"
_HATCH = 7

_Key = tuple[str, str, str | None, str | None, bool]
"""A part, its name, its fill, its outline, and whether that is dashed."""


@draw.register
def draw_regions(picture: Regions, drawing: Drawing, area: QRectF) -> Places:
    theme, px, (left, bottom, right, top) = drawing.theme, drawing.px, picture.view
    x_ticks = ticks_between(left, right, 6)
    y_ticks = () if picture.on_a_line else ticks_between(bottom, top, 6)
    gutter = px(8) + max((drawing.width_of(text) for _, text in y_ticks), default=0)
    foot = px(24) + px(24) * picture.has_room_for("verdict")
    body = _draw_legend(drawing, picture, area.adjusted(0, 0, 0, -foot))
    body.adjust(gutter, px(2), -px(8), 0)
    width, height = body.width(), min(body.height(), px(200) if picture.on_a_line else body.width())
    if not (picture.is_of_data or picture.on_a_line):
        width = height
    frame = around(body.center().x(), body.center().y(), width, height)
    axes = Axes(frame, (left, right), (bottom, top))
    places = Places(
        picture,
        lambda x: around(axes.x(x), frame.center().y(), px(16), height),
        lambda y: QRectF(frame.left(), axes.y(y), width, 0),
    )
    drawing.box(frame, None, theme.border, tag="frame")
    draw_x_ticks(drawing, axes, x_ticks, frame.bottom() + px(13), area.right() + px(8))
    for value, text in thinned(drawing, axes, y_ticks):
        drawing.text(frame.left() - px(6), axes.y(value), text, 1)
    _draw_shapes(drawing, picture, axes, places)
    if picture.on_a_line:
        drawing.rule((frame.left(), axes.y(0.5)), (frame.right(), axes.y(0.5)), theme.soft_ink)
    if picture.population and places.put("population", frame):
        size = px(6 if len(picture.population.labels) <= 400 else 4)
        _draw_dots(drawing, "population", axes, picture.population, size)
    if places.put("sample", frame):
        _draw_sample(drawing, picture, axes)
    if picture.shows("verdict"):
        places.put("verdict", draw_verdict(drawing, area, picture.verdict, picture.alarming))
    # On the stage the target can be dragged too, but its handles would only distract.
    is_plain = picture.guess is None and not theme.shows_hints
    if picture.shows("best" if picture.guess is None else "guess") and drawing.is_live:
        for handle in picture.handles:
            _draw_handle(drawing, axes, handle, is_plain)
    if clicked := picture.clicked:
        near = px(_NEAR) / min(width, height)
        drawing.ground = Ground(frame, lambda x, y: clicked(axes.x_value(x), axes.y_value(y), near))
    return places


def _missed(picture: Regions) -> list[Strip]:
    return [each for each in picture.strips if not each.is_hit and picture.shows("sample")]


def _keys(drawing: Drawing, picture: Regions) -> Iterator[_Key]:
    theme = drawing.theme
    if picture.best is not None:
        yield "best", picture.best_name, None, theme.ink, True
    if picture.learned is not None or picture.cells is not None:
        edge = None if picture.learned is None else theme.positive
        yield "learned", picture.learned_name, theme.positive_tint, edge, False
    if picture.apart is not None or picture.wrong_cells is not None:
        name = "They differ" if picture.guess is None else "Guess is wrong"
        yield "mistakes", name, theme.alarm_tint, theme.alarm, False
    if picture.guess is not None:
        yield (
            "guess",
            "Your guess",
            theme.accent_tint if picture.best is None else None,
            theme.accent,
            False,
        )
    if picture.strips:
        yield "strips", picture.strip_name, theme.trough, theme.soft_ink, False
        yield "strips", _MISSED, theme.alarm, theme.alarm, False


def _draw_legend(drawing: Drawing, picture: Regions, area: QRectF) -> QRectF:
    """Beside a square that leaves room for it, or else above. Returns the rest of the area."""
    px, x, y = drawing.px, area.left(), area.top() + drawing.px(4)
    keys = [key for key in _keys(drawing, picture) if picture.has_room_for(key[0])]
    is_beside = not picture.on_a_line and area.width() - area.height() > px(150)
    if is_beside:
        x, y = area.right() - px(122), area.center().y() - px(12) * (len(keys) - 1)
    for part, name, fill, edge, dashed in keys:
        width = px(22) + min(px(100 if is_beside else 160), drawing.width_of(name))
        if x + width > area.right():
            x, y = area.left(), y + px(18)
        if picture.shows(part) and (name != _MISSED or _missed(picture)):
            swatch = QRectF(x, y - px(6), px(16), px(12))
            drawing.box(swatch, fill, None if dashed else edge)
            if name == picture.strip_name:
                _hatch(drawing, swatch, "")
            for level in (swatch.top(), swatch.bottom()) if dashed and edge else ():
                drawing.rule((x, level), (swatch.right(), level), edge or "", 1.5, dashed=True)
            drawing.text(x + px(22), y, name, space=width - px(21))
        x, y = (x, y + px(24)) if is_beside else (x + width + px(14), y)
    if is_beside:
        return area.adjusted(0, 0, -px(128), 0)
    return area.adjusted(0, y + px(14) - area.top(), 0, 0)


def _draw_shapes(drawing: Drawing, picture: Regions, axes: Axes, places: Places) -> None:
    theme, has_cells = drawing.theme, picture.cells is not None and picture.shows("learned")

    def put(part: str, *regions: Polygon) -> bool:
        spans = (np.array(each).T for each in regions if each)
        corners = ((axes.x(xs), axes.y(ys)) for xs, ys in spans)
        return places.put(
            part, *(QRectF(x.min(), y.min(), np.ptp(x), np.ptp(y)) for x, y in corners)
        )

    def fill(part: str, regions: list[Polygon], colour: str) -> None:
        drawing.polygons(
            part, [(axes, np.array(r)) for r in regions if r], colour, colour, width=0.5
        )

    def outline(
        part: str, region: Polygon, colour: str, width: float, dashed: bool = False
    ) -> None:
        """The frame's own sides are no edges of a shape."""
        inner = axes.area.adjusted(1e-3, 1e-3, -1e-3, -1e-3)
        for (x, y), (p, q) in zip(region, region[1:] + region[:1], strict=True):
            ends = (axes.x(x), axes.y(y)), (axes.x(p), axes.y(q))
            if inner.contains(*np.mean(ends, axis=0)):
                drawing.rule(*ends, colour, width, dashed, has_cells, part)

    if picture.cells is not None and places.put("learned", axes.area):
        cells = picture.cells.astype(np.uint8)
        if picture.wrong_cells is not None and places.put("mistakes", axes.area):
            cells[picture.wrong_cells] = 2
        drawing.image(
            "learned", axes.area, cells[::-1], (theme.card, theme.positive_tint, theme.alarm_tint)
        )
        drawing.box(axes.area, None, theme.border, on_top=True)
    # One at a time: in a single path, the corners that two strips share would cancel.
    for strip in picture.strips if picture.shows("strips") and not has_cells else ():
        fill("strips", [corners_of(strip.box)], theme.trough)
    if picture.learned is not None and put("learned", picture.learned):
        fill("learned", [picture.learned], theme.positive_tint)
    if picture.apart is not None and put("mistakes", *picture.apart):
        fill("mistakes", picture.apart, theme.alarm_tint)
    if picture.guess and picture.best is None and picture.shows("guess"):
        fill("guessed", [picture.guess], theme.accent_tint)  # It tells which side is +.
    for strip in picture.strips:
        if put("strips", box := corners_of(strip.box)):
            if is_missed := strip in _missed(picture):
                fill("missed", [box], theme.alarm)
            else:
                (x, y), (p, q) = min(box), max(box)
                area = QRectF(QPointF(axes.x(x), axes.y(q)), QPointF(axes.x(p), axes.y(y)))
                _hatch(drawing, area, "hatch")
            outline("strips", box, theme.alarm if is_missed else theme.soft_ink, 1)
    for part, region, colour, width in (
        ("learned", picture.learned, theme.positive, 2),
        ("best", picture.best, theme.ink, 2),
        ("guess", picture.guess, theme.accent, 3.5),
    ):
        if region is not None and (picture.shows(part) if part == "learned" else put(part, region)):
            outline(part, region, colour, width, dashed=part == "best")


def _hatch(drawing: Drawing, area: QRectF, tag: str) -> None:
    """It shows through other shading. Upright and level strips slant apart, and so cross."""
    width, height, pitch = area.width(), area.height(), drawing.px(_HATCH)
    base, way = (area.top(), 1) if width > height else (area.bottom(), -1)
    for start in np.arange(pitch / 2 - height, width, pitch).tolist():
        xs = max(0, start), min(width, start + height)
        one, other = ((area.left() + x, base + way * (x - start)) for x in xs)
        drawing.rule(one, other, drawing.theme.bar, 0.6, tag=tag)


def _draw_sample(drawing: Drawing, picture: Regions, axes: Axes) -> None:
    dots = picture.sample
    crowding = len(dots.labels) * (3 if picture.on_a_line else 1)
    size = next((size for most, size in _SIZES if crowding <= most), _LEAST_SIZE)
    size = size if dots.counts is None else min(13, max(size, 8))
    # On a line the two labels stand on either side of it, so that neither hides the other.
    lift = drawing.px(size * 0.7) / axes.y_scale * picture.on_a_line
    shifted = dots.places + np.outer(2 * dots.labels - 1, [0, lift])
    if size >= _LETTERED_FROM:
        drawing.labels(
            "sample", axes.x(shifted[:, 0]), axes.y(shifted[:, 1]), dots.labels, drawing.px(size)
        )
    else:
        edge = None if dots.counts is None else drawing.theme.ink
        _draw_dots(drawing, "sample", axes, Dots(shifted, dots.labels), drawing.px(size), edge)
    if picture.newest:
        x, y = picture.newest
        y += lift if dots.labels[-1] else -lift
        draw_newest(drawing, axes.x(x), axes.y(y), drawing.px(size + 9))


def _draw_dots(
    drawing: Drawing, name: str, axes: Axes, dots: Dots, size: float, edge: str | None = None
) -> None:
    for label, shape in ((False, shapes.SQUARE), (True, shapes.DISC)):
        x, y = dots.places[dots.labels == label].T
        colour = drawing.theme.of_label(label)
        drawing.symbols(f"{name} {'+' if label else '-'}", axes, x, y, shape, size, colour, edge)


def _draw_handle(drawing: Drawing, axes: Axes, handle: Handle, unseen: bool) -> None:
    knob = around(axes.x(handle.x), axes.y(handle.y), drawing.px(10), drawing.px(10))
    if not unseen:
        drawing.box(knob, drawing.theme.card, drawing.theme.accent, 2, 2, on_top=True, tag="handle")
    grip = Grip(_unchanged, partial(_dragged, axes, handle), partial(_nudged, handle))
    reach = around(axes.x(handle.x), axes.y(handle.y), drawing.px(22), drawing.px(22))
    drawing.target(reach, handle.tip, _unchanged, grip)


def _unchanged(scene: Scene) -> Scene:
    return scene


def _dragged(axes: Axes, handle: Handle, x: float, y: float) -> Edit:
    return handle.moved(axes.x_value(x), axes.y_value(y))


def _nudged(handle: Handle, right: int, up: int) -> Edit:
    return handle.moved(handle.x + right * _NUDGE, handle.y + up * _NUDGE)
