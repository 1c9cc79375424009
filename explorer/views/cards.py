"""The four panels of the Experiment tab."""

from PySide6.QtWidgets import QGridLayout, QWidget

from explorer.labs.frame import Frame
from explorer.views.canvas.card import Card
from explorer.views.theme import Theme


class Cards(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards = tuple(Card() for _ in range(4))
        self.enlarged: int | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        for index, card in enumerate(self.cards):
            self._grid.addWidget(card, *divmod(index, 2))

    def set_theme(self, theme: Theme) -> None:
        self._grid.setSpacing(theme.px(8))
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
