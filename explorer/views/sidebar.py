"""The list of labs."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPushButton, QVBoxLayout

from explorer.labs.registry import LABS
from explorer.views.theme import Theme
from explorer.views.widgets import plain_label, push_button


class Sidebar(QFrame):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.buttons: dict[str, QPushButton] = {}
        self._column = QVBoxLayout(self)
        self._column.addWidget(plain_label("PAC Explorer", "brand"))
        for group, labs in groupby(LABS.values(), key=lambda lab: lab.group):
            self._column.addWidget(plain_label(group.upper(), "group"))
            for lab in labs:
                button = self.buttons[lab.id] = push_button(lab.title, lab.question, "lab")
                button.setCheckable(True)
                button.clicked.connect(partial(self._choose, lab.id))
                self._column.addWidget(button)
        self._column.addStretch()

    def set_theme(self, theme: Theme) -> None:
        self.setFixedWidth(theme.px(178))
        self._column.setContentsMargins(theme.px(6), theme.px(12), theme.px(6), theme.px(12))
        self._column.setSpacing(theme.px(1))

    def show_lab(self, current: str) -> None:
        for lab, button in self.buttons.items():
            button.setChecked(lab == current)

    def _choose(self, lab: str, checked: bool = False) -> None:
        self.show_lab(lab)
        self.chosen.emit(lab)
