"""The four panels of the Experiment tab."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSizePolicy, QWidget

from explorer.labs.frame import Frame
from explorer.views.canvas.card import SMALLEST_CARD, Card
from explorer.views.theme import LIGHT, Theme


class Cards(QScrollArea):
    """Two by two. If larger text was asked for and would not fit so, they scroll instead."""

    def __init__(self) -> None:
        super().__init__()
        self.cards = tuple(Card() for _ in range(4))
        self.enlarged: int | None = None
        self._theme, self._magnified, self._columns = LIGHT, False, 0
        body = QWidget()
        body.setObjectName("cards")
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
        for card, picture in zip(self.cards, frame.pictures, strict=True):
            card.show_picture(picture)

    def toggle_enlarged(self, index: int) -> None:
        """Let one panel fill the space of all four, or bring the others back."""
        self.enlarged = None if self.enlarged == index else index
        for other, card in enumerate(self.cards):
            card.setVisible(self.enlarged in (None, other))
            card.set_enlarged(self.enlarged == other)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        width, height = map(self._theme.px, SMALLEST_CARD)
        columns = 1 if self._magnified and self.width() < 2 * width else 2
        for index, card in enumerate(self.cards):
            card.setMinimumHeight(height if self._magnified else 0)
            if columns != self._columns:
                self._grid.removeWidget(card)
                self._grid.addWidget(card, *divmod(index, columns))
        self._columns = columns
