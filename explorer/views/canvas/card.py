"""One panel: a card that draws a picture and takes clicks, drags and keys."""

import re

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QMarginsF, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolTip, QWidget

from explorer.labs.pictures.parted import Parted
from explorer.labs.pictures.picture import Picture, Size
from explorer.views.canvas.drawing import Bar, Drawing, Target
from explorer.views.look.theme import LIGHT, Theme
from explorer.views.panels import draw_picture
from explorer.views.widgets.basic import plain_tip

SMALLEST_CARD = (490, 238)
"""The smallest card that has space for tools and hints, at the theme's scale."""
_ENLARGED = 1.5
_TIGHT_UP_TO = 1.17
"""A card lower than this many times its picture's least height gets a brief heading."""
_DRAG_FROM = 5
_TABBING = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
_ARROWS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: -1, Qt.Key.Key_Up: 1}


class Card(pg.GraphicsView):  # type: ignore[misc]
    edited = Signal(object, object)
    """An edit, and the gesture that it is part of."""
    bar_chosen = Signal(object)

    def __init__(self) -> None:
        self.picture: Picture | None = None
        self._repaint_due = False
        self.neighbours: tuple[Card, ...] = ()
        """Cards that are seen together grow together, so that their type matches."""
        self._paused = self._drawing_due = False
        super().__init__(background=None)
        self.drawing = Drawing(self.scene())
        self.toolbar = QWidget(self)
        self.tools = QHBoxLayout(self.toolbar)
        self.tools.setContentsMargins(0, 0, 0, 0)
        self.toolbar.installEventFilter(self)
        self._theme = LIGHT
        self._enlarged = False
        self._cursor = 0
        self._by_keyboard = False
        self.shows_hints = True
        self.bare = False
        """Whether the picture stands alone, with no card around it and no heading."""
        self._drag: object = None
        self._held: tuple[Target, QPointF] | None = None
        self.setAcceptDrops(False)  # The window takes them.
        self.setAntialiasing(True)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)  # `redraw` asks.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self.setBackground(theme.window)
        self.tools.setSpacing(theme.px(4))
        self.redraw()

    def set_enlarged(self, enlarged: bool) -> None:
        self._enlarged = enlarged
        self.redraw()

    def show_picture(self, picture: Picture) -> None:
        """It reaches the screen with `repaint_if_due`."""
        if picture is not self.picture:
            self.picture = picture
            self.setAccessibleName(picture.title)
            self.setAccessibleDescription(f"{picture.caption} {picture.corner}")
            self._draw()

    def redraw(self) -> None:
        self._draw()
        for card in (self, *self.neighbours):
            card.repaint_if_due()

    def pause(self) -> None:
        """Put off drawing until `resume`."""
        self._paused = True

    def resume(self) -> None:
        self._paused = False
        if self._drawing_due:
            self._draw()

    def repaint_if_due(self) -> None:
        if self._repaint_due:
            self._repaint_due = False
            self.viewport().update()

    def _draw(self) -> None:
        self._drawing_due = self._paused
        if self._paused:
            return
        # A minimised window counts as visible. Restoring it sends a show event.
        if self.picture is None or not self.isVisible() or self.window().isMinimized():
            return
        scales = self._shared_scales()
        theme, drawing = self._theme.scaled(scales[self]), self.drawing
        drawing.begin(theme, self.devicePixelRatioF(), self.picture.alphabet)
        edge = theme.accent if self.hasFocus() and self._by_keyboard else theme.border
        area = QRectF(self.rect()).marginsRemoved(QMarginsF() + drawing.px(6))
        if not self.bare:
            drawing.box(QRectF(self.rect()).adjusted(1, 1, -1, -1), theme.card, edge, 1, radius=9)
            area = self._draw_heading(self.picture)
        draw_picture(self.picture, drawing, area)
        if target := self._target_at_cursor():
            drawing.box(target.area, None, theme.accent, 2, radius=5, on_top=True)
        drawing.end()
        self._repaint_due = True
        for other, scale in scales.items():
            if other is not self and other.drawing.theme.scale != scale:
                other._draw()

    def _shared_scales(self) -> dict["Card", float]:
        """The scale of this card, and of each that is seen with it."""
        others = (each for each in self.neighbours if each.picture and each.isVisible())
        ranges = {card: card._scales() for card in (self, *others)}
        common = min(largest for _, largest in ranges.values())
        return {card: max(plain, common) for card, (plain, _) in ranges.items()}

    def _scales(self) -> tuple[float, float]:
        """The theme's scale as far as it fits, and the largest that the picture gains by."""
        assert self.picture is not None
        picture, theme = self.picture, self._theme
        if not theme.shrinks:
            return theme.scale, theme.scale

        def fitting(size: Size) -> float:
            return float(min(self.width() / size[0], self.height() / size[1]))

        most = fitting(picture.min_size)
        if self.tools.count():
            most = min(most, fitting(SMALLEST_CARD))
        growth = max(theme.growth, _ENLARGED if self._enlarged else 1)
        plain = max(0.3, min(theme.scale, most))
        return plain, max(plain, min(theme.scale * growth, fitting(picture.natural_size)))

    def _draw_heading(self, picture: Picture) -> QRectF:
        """Returns the area that is left for the picture."""
        drawing, px = self.drawing, self.drawing.px
        tight = self.height() < px(picture.min_size[1] * _TIGHT_UP_TO) or not drawing.theme.shrinks
        self.tools.activate()
        self.toolbar.resize(self.tools.sizeHint())
        left, right = px(14), self.width() - px(14)
        y = max(px(16 if tight else 19), self.toolbar.height() // 2 + 5)
        self.toolbar.move(right + px(5) - self.toolbar.width(), y - self.toolbar.height() // 2)
        drawing.tools = QRectF(self.toolbar.geometry())
        corner = self.toolbar.x() - px(8) if self.tools.count() else right
        title = drawing.text(left, y, picture.title, 0, 15, drawing.theme.ink, True, corner - left)
        start = title.right() + px(12)
        fits = drawing.theme.shrinks or drawing.fits(picture.corner, corner - start)
        words = picture.corner if fits else ""
        end = drawing.text(corner, y, words, 1, space=corner - start).left() - px(12)
        # A caption that is still to come keeps its space.
        full = picture.layout if isinstance(picture, Parted) else picture
        is_held = (full.caption, full.hint) != (picture.caption, picture.hint)
        if full.corner != picture.corner:
            end = corner - min(corner - start, drawing.width_of(full.corner)) - px(12)
        hinted = self.shows_hints and drawing.theme.shows_hints
        caption = f"{full.caption} {full.hint}".strip() if hinted else full.caption
        if tight and drawing.width_of(caption) <= end - start:
            drawing.text(start, y, picture.caption if is_held else caption, space=end - start + 1)
            caption = ""
        y = max(y + px(0 if tight else 4), self.toolbar.geometry().bottom() - px(9))
        lines = _caption_lines(drawing, caption, right - left, tight)
        if is_held:
            so_far = _caption_lines(drawing, picture.caption, right - left, tight)
            lines = [*so_far, *[""] * len(lines)][: len(lines)]
        for line in lines:
            y += px(16 if tight else 17)
            drawing.text(left, y, line, 0, _caption_size(drawing), space=right - left)
        top, bottom = y + px(13 if tight else 15), self.height() - px(5 if tight else 8)
        return QRectF(QPointF(left, top), QPointF(right, bottom))

    def _clickable(self) -> list[Target]:
        return [target for target in self.drawing.targets if target.action]

    def _target_at_cursor(self) -> Target | None:
        targets = self._clickable()
        if not (targets and self.hasFocus() and self._by_keyboard):
            return None
        return targets[self._cursor % len(targets)]

    def _target_at(self, point: QPointF) -> Target | None:
        return next(
            (each for each in reversed(self.drawing.targets) if each.area.contains(point)), None
        )

    def _on_track(self, point: QPointF) -> bool:
        return self.drawing.track is not None and self.drawing.track.area.contains(point)

    def _activate(self, target: Target | None) -> None:
        if target and isinstance(target.action, Bar):
            self.bar_chosen.emit(target.action)
        elif target and target.action:
            self.edited.emit(target.action, None)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self.redraw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        changed = watched is self.toolbar and event.type() == QEvent.Type.LayoutRequest
        if changed and self.tools.sizeHint() != self.toolbar.size():
            self.redraw()  # A tool has come, gone or changed its text.
        return False

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        self.redraw()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keyboard = event.reason() in _TABBING
        self.redraw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, target = event.position(), self._target_at(event.position())
        if event.button() == Qt.MouseButton.RightButton and target and target.grip:
            self.edited.emit(target.grip.removed, None)
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._by_keyboard = False
        if self._on_track(event.position()):
            self._drag = object()
            self.mouseMoveEvent(event)
        elif target and target.action:
            self._cursor = self._clickable().index(target)
            if target.grip and target.grip.dragged:
                self._held = (target, point)  # Whether it is a click or a drag shows later.
            else:
                self._activate(target)
        elif (ground := self.drawing.ground) and ground.area.contains(point):
            self.edited.emit(ground.at(point.x(), point.y()), None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, shape = event.position(), Qt.CursorShape.ArrowCursor
        if self._held:
            held, start = self._held
            if (point - start).manhattanLength() >= _DRAG_FROM:
                self._drag = self._drag or object()
            if self._drag and held.grip and held.grip.dragged:
                self.edited.emit(held.grip.dragged(point.x(), point.y()), self._drag)
            return
        if self._drag and self.drawing.track:
            self.edited.emit(self.drawing.track.at(point.x()), self._drag)
        if self._drag or self._on_track(point):
            shape = Qt.CursorShape.SizeHorCursor
        elif (target := self._target_at(point)) and target.action:
            shape = Qt.CursorShape.PointingHandCursor
        self.viewport().setCursor(shape)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held and not self._drag:
            self._activate(self._held[0])
        self._drag = self._held = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, track = Qt.Key(event.key()), self.drawing.track
        sideways = key in (Qt.Key.Key_Left, Qt.Key.Key_Right)
        grip = (target := self._target_at_cursor()) and target.grip
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if grip and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.edited.emit(grip.removed, None)
        elif grip and grip.nudged and shifted and key in _ARROWS:
            right, up = (_ARROWS[key], 0) if sideways else (0, _ARROWS[key])
            self.edited.emit(grip.nudged(right, up), None)
        elif sideways and self._clickable():
            self._cursor, self._by_keyboard = self._cursor + _ARROWS[key], True
            self.redraw()
        elif key in _ARROWS and track:
            self.edited.emit(track.nudged(_ARROWS[key]), None)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._activate(self._target_at_cursor())
        else:
            event.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return bool(super().viewportEvent(event))
        point = QPointF(event.pos())
        thing = self.drawing.track if self._on_track(point) else self._target_at(point)
        tip = thing.tip if thing else ""
        if not thing and self.picture and point.y() < self.drawing.px(44):
            tip = f"{self.picture.caption} {self.picture.hint}".strip()  # It may be cut short.
        QToolTip.showText(event.globalPos(), plain_tip(tip() if callable(tip) else tip), self)
        return True


def _caption_size(drawing: Drawing) -> float:
    return 13 if drawing.theme.shrinks else 12


def _caption_lines(drawing: Drawing, caption: str, space: float, tight: bool) -> list[str]:
    """A tight card keeps as many whole sentences as fit on one line. Others break between them."""
    most = 1 if drawing.theme.shrinks else 2  # A figure in print is narrow, and has no tooltip.
    while tight and ". " in caption and len(drawing.wrapped(caption, space, 12)) > most:
        caption = caption.rpartition(". ")[0] + "."
    if drawing.width_of(caption, 12) <= space:
        return [caption] if caption else []
    size = _caption_size(drawing)
    lines, by_sentence = drawing.wrapped(caption, space, size), list[str]()
    for sentence in re.split(r"(?<=\.) ", caption):
        if by_sentence and drawing.width_of(f"{by_sentence[-1]} {sentence}", size) <= space:
            by_sentence[-1] += f" {sentence}"
        else:
            by_sentence += drawing.wrapped(sentence, space, size)
    return min(by_sentence, lines, key=len)
