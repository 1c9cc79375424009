"""The buttons and controls of one kind of lab."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from explorer.labs.base import Frame
from explorer.labs.controls import Edit, Setter
from explorer.models.errors import InputError
from explorer.models.parameters import Parameter
from explorer.session.live import LiveScene
from explorer.views.look.theme import LIGHT, Theme
from explorer.views.widgets.basic import push_button
from explorer.views.widgets.field import Field
from explorer.views.widgets.flow import FlowLayout
from explorer.views.widgets.layouts import row, tab_after


class Toolset(QWidget):
    """The widget itself is the row of controls. `buttons` stands beside the lab's question."""

    noticed = Signal(str)

    def __init__(self, live: LiveScene) -> None:
        super().__init__()
        self._live, self._theme = live, LIGHT
        self.buttons = QWidget()
        self._buttons = row(on=self.buttons, flush=True)

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self._buttons.setSpacing(theme.px(6))

    def show_scene(self, scene: Any) -> None:
        raise NotImplementedError

    def show_frame(self, frame: Frame) -> None:
        """Update the buttons that depend on what has been computed."""

    def _accepts_typing(self) -> bool:
        """A field also commits when it loses the focus, as it does when another lab opens."""
        return not self.isHidden()

    def _attempt(self, change: Edit) -> bool:
        try:
            self._live.edit(change)
        except InputError as error:
            self.noticed.emit(str(error))
            self.show_scene(self._live.scene)
            return False
        return True

    def _button(self, text: str, tip: str, change: Edit) -> QPushButton:
        return push_button(text, tip, pressed=partial(self._attempt, change))

    def _number(
        self, parameter: Parameter, setter: Setter, width: int, optional: bool = False
    ) -> Field:
        tip = f"{parameter.help}\nType {parameter.allowed}."
        tip += " Empty: the default." if optional else ""
        return self._field(parameter.label, tip, setter, width, optional)

    def _field(
        self, label: str, tip: str, setter: Setter, width: int, optional: bool = False
    ) -> Field:
        def commit(value: object, gesture: object) -> None:
            if self._accepts_typing():
                self._live.edit(lambda scene: setter(scene, value), gesture)

        return Field(label, tip, commit, width, optional)


def replace_fields(
    flow: FlowLayout, at: int, old: Iterable[Field], new: Collection[Field], before: QWidget
) -> None:
    """Swap some fields in a row of controls, keeping the tab order that of reading."""
    for field in old:
        flow.removeWidget(field)
        field.hide()
        field.deleteLater()
    for offset, field in enumerate(new):
        flow.insert_widget(at + offset, field)
    tab_after(before, *new, before)
