"""The panels of a lab."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSizePolicy, QWidget

from explorer.labs.base import Frame
from explorer.views.canvas.card import SMALLEST_CARD, Card
from explorer.views.look.theme import LIGHT, Theme

_BEFORE_PAINTING_MS = 4
"""Drawing a frame and painting it each take a while, so input gets a turn in between."""


class Cards(QScrollArea):
    """Two by two; of three, the first is twice as tall. Larger text may make them scroll."""

    def __init__(self) -> None:
        super().__init__()
        self.cards = tuple(Card() for _ in range(4))
        self.enlarged: int | None = None
        self._theme, self._magnified, self._count = LIGHT, False, 4
        self._left_out: tuple[int, ...] = ()
        self._arranged: object = None
        self._painting = QTimer(self, singleShot=True, interval=_BEFORE_PAINTING_MS)
        body = QWidget()
        body.setObjectName("cards")
        for card in self.cards:
            card.setParent(body)
            self._painting.timeout.connect(card.repaint_if_due)
            card.neighbours = tuple(other for other in self.cards if other is not card)
        self._grid = QGridLayout(body)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._arrange()
        self.setWidget(body)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def set_theme(self, theme: Theme, magnified: bool = False) -> None:
        self._theme, self._magnified = theme, magnified
        self._grid.setSpacing(theme.px(8))
        self._arrange()
        for card in self.cards:
            card.set_theme(theme)

    def show_frame(self, frame: Frame) -> None:
        if len(frame.pictures) != self._count:
            self._count, self.enlarged = len(frame.pictures), None
            self._arrange()
        for card, picture in zip(self.cards, frame.pictures, strict=False):
            card.show_picture(picture)
        self._painting.start()

    @contextmanager
    def drawing_once(self) -> Iterator[None]:
        """Or else each change of the layout draws the old pictures again."""
        for card in self.cards:
            card.pause()
        try:
            yield
        finally:
            for card in self.cards:
                card.resume()
            self._painting.start()

    def set_left_out(self, indices: tuple[int, ...]) -> None:
        if indices != self._left_out:
            self._left_out, self.enlarged = indices, None
            self._arrange()

    def toggle_enlarged(self, index: int) -> None:
        """Let one panel fill the space of all four, or bring the others back."""
        if index < self._count:
            self.enlarged = None if self.enlarged == index else index
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        width, height = map(self._theme.px, SMALLEST_CARD)
        columns = 1 if self._magnified and self.width() < 2 * width else 2
        shown = [index for index in range(self._count) if index not in self._left_out]
        shown = shown if self.enlarged is None else [self.enlarged]
        places = [(*divmod(order, columns), 1) for order in range(len(shown))]
        if (len(shown), columns) == (3, 2):
            places = [(0, 0, 2), (0, 1, 1), (1, 1, 1)]
        for card in self.cards:
            card.setMinimumHeight(height if self._magnified else 0)
        if (shown, places, self.enlarged) == self._arranged:
            return
        self._arranged = (shown, places, self.enlarged)
        for card in self.cards:
            self._grid.removeWidget(card)
        for index, (row, column, rows) in zip(shown, places, strict=True):
            self._grid.addWidget(self.cards[index], row, column, rows, 1)
        for index, card in enumerate(self.cards):
            card.setVisible(index in shown)
            card.set_enlarged(index == self.enlarged)
