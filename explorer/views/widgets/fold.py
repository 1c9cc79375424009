"""A heading that folds away the buttons under it."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QWidget

from explorer.views.widgets.basic import push_button
from explorer.views.widgets.layouts import column, tab_after


class Fold(QWidget):
    """The buttons are made when it first opens."""

    def __init__(self, title: str, make_buttons: Callable[[], list[QPushButton]]) -> None:
        super().__init__()
        self._title, self._make_buttons = title, make_buttons
        self.buttons: list[QPushButton] = []
        self.heading = push_button(title, "Show or hide this group.", "fold")
        self.heading.setCheckable(True)
        self.heading.toggled.connect(self._unfold)
        self._column = column(self.heading, on=self, flush=True)
        self._column.setSpacing(0)
        self._unfold(False)

    def _unfold(self, is_open: bool) -> None:
        self.heading.setText(f"{'▼' if is_open else '▶'} {self._title.upper()}")
        if is_open and not self.buttons:
            self.buttons = self._make_buttons()
            for button in self.buttons:
                self._column.addWidget(button)
            tab_after(self.heading, *self.buttons)
        for button in self.buttons:
            button.setHidden(not is_open)
