"""Build the controls that a lab or a tab declares."""

from collections.abc import Sequence, Set
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from explorer.labs.controls import Button, Control, Number, Options
from explorer.labs.registry import LABS
from explorer.labs.scene import Scene
from explorer.models.numbers import write_number
from explorer.session.live import LiveScene
from explorer.views.controls.toolset import Toolset
from explorer.views.look.theme import Theme
from explorer.views.widgets.basic import Choice, describe, push_button
from explorer.views.widgets.field import Field
from explorer.views.widgets.flow import FlowLayout


class DeclaredControls(Toolset):
    """A tab's controls stand beside the question. A lab without runs gives them their own row."""

    def __init__(self, live: LiveScene, slider_width: int = 90) -> None:
        super().__init__(live)
        self._slider_width = slider_width
        self._row = FlowLayout(self)
        self.widgets: list[QWidget] = []
        self._controls: Sequence[Control] = ()
        self._shape: object = None
        self._rare: list[QWidget] = []
        self.more = push_button("More", "")
        self.more.setCheckable(True)
        self.more.toggled.connect(self._unfold)
        self._row.addWidget(self.more)
        self.more.hide()

    def set_theme(self, theme: Theme) -> None:
        super().set_theme(theme)
        self._row.setSpacing(theme.px(12))
        for widget in self.widgets:
            if isinstance(widget, Field):
                widget.set_theme(theme, self._slider_width)

    def show_scene(self, scene: Scene) -> None:
        row = self._buttons if scene.tab else self._row
        lab = LABS[scene.lab]
        self._show_controls(scene.lab, lab.controls(scene), row, lab.rare)

    def _show_controls(
        self, lab: str, controls: Sequence[Control], row: QLayout, rare: Set[str] = frozenset()
    ) -> None:
        self._controls = controls
        shape = (lab, [_shape_of(control) for control in controls])
        if shape != self._shape:
            self._shape = shape
            for widget in self.widgets:
                widget.hide()
                widget.deleteLater()
            self.widgets = [self._built(index, control) for index, control in enumerate(controls)]
            self._arrange(row, rare)
            self.set_theme(self._theme)
        for widget, control in zip(self.widgets, controls, strict=True):
            _show(widget, control)

    def _arrange(self, row: QLayout, rare: Set[str]) -> None:
        """The usual controls, then More, then those that it shows."""
        pairs = zip(self.widgets, self._controls, strict=True)
        folded = {widget: control.label for widget, control in pairs if control.name in rare}
        self._rare = list(folded)
        self._row.removeWidget(self.more)
        self.more.setVisible(bool(folded))
        for widget in self.widgets:
            if widget not in folded:
                row.addWidget(widget)
        if folded:
            describe(self.more, "More", f"{', '.join(folded.values())}.")
            for widget in (self.more, *folded):
                widget.setParent(None)  # A new child comes last for the Tab key.
                row.addWidget(widget)
            self.more.show()
            self._unfold(self.more.isChecked())

    def _unfold(self, shown: bool) -> None:
        for widget in self._rare:
            widget.setVisible(shown)

    def _accepts_typing(self) -> bool:
        return True

    def _built(self, index: int, control: Control) -> QWidget:
        if isinstance(control, Number):
            return self._number(control.parameter, partial(self._set, self._shape, index), 58)
        if isinstance(control, Options):
            box = Choice(control.label, control.tip, control.choices)
            choose = partial(self._set, self._shape, index)
            box.activated.connect(
                lambda: self._attempt(lambda scene: choose(scene, box.currentData()))
            )
            return box
        press = partial(self._set, self._shape, index, value=None)
        return self._button(control.label, control.tip, press)

    def _set(self, shape: object, index: int, scene: Scene, value: object) -> Scene:
        # A field also commits when it loses the focus, as it does when it is replaced.
        if shape != self._shape:
            return scene
        control = self._controls[index]
        return control.edit(scene) if isinstance(control, Button) else control.setter(scene, value)


def _shape_of(control: Control) -> object:
    if isinstance(control, Number):
        return replace(control.parameter, stops=())
    return control.choices if isinstance(control, Options) else Button


def _show(widget: QWidget, control: Control) -> None:
    if isinstance(widget, Field) and isinstance(control, Number):
        widget.show_text(write_number(control.value))
        widget.show_stops(control.parameter.stops, control.value)
    elif isinstance(widget, Choice) and isinstance(control, Options):
        widget.show_value(control.chosen)
    elif isinstance(widget, QPushButton) and isinstance(control, Button):
        widget.setText(control.label)
        describe(widget, control.label, control.tip)
        widget.setEnabled(control.enabled)
        widget.setCheckable(control.checked is not None)
        widget.setChecked(bool(control.checked))
