"""The controls of the lab that solves the game: its four views, and saving what it found."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from explorer.files.disk import write_file
from explorer.labs.base import Frame
from explorer.labs.controls import Control
from explorer.labs.minimax import edits
from explorer.labs.minimax.controls import VIEWS, folded, in_view
from explorer.labs.minimax.scene import MinimaxScene
from explorer.labs.scene import Scene
from explorer.models.errors import InputError
from explorer.models.minimax.solution import Solution
from explorer.session.live import LiveScene
from explorer.views.controls.declared import DeclaredControls
from explorer.views.controls.toolset import Toolset
from explorer.views.look.theme import Theme
from explorer.views.widgets.basic import Choice, action_button, push_button
from explorer.views.widgets.dialogs import choose_file
from explorer.views.widgets.field import Field
from explorer.views.widgets.layouts import column

_FILES = (
    ("The learner, as Python…", "learner", "solved_learner.py", "Python (*.py)"),
    ("The learner, as a table…", "learner", "solved_learner.csv", "CSV (*.csv)"),
    ("The prior, as a table…", "prior", "prior.csv", "CSV (*.csv)"),
)
_MARGINALS_TIP = (
    "A weight for each point, as in 6, 1, 1. Put ; before each further marginal, and the adversary "
    "picks one."
)


class _Row(DeclaredControls):
    """Declared controls, and a widget that stays: last, or `after` the control of that name."""

    def __init__(self, live: LiveScene, extra: QWidget, after: str = "") -> None:
        super().__init__(live, slider_width=70)
        self.buttons.setParent(self)
        self.buttons.hide()
        self._extra, self._after, self._place = extra, after, 0
        self._row.addWidget(extra)

    def set_theme(self, theme: Theme) -> None:
        super().set_theme(theme)
        self._fit_preset()

    def _fit_preset(self) -> None:
        """The preset's name changes with m, whose box must not move from under the pointer."""
        for box in self.widgets:
            if isinstance(box, Choice) and box.accessibleName() == "Preset":
                box.ensurePolished()
                box.setMinimumWidth(max(map(box.width_for, map(box.itemText, range(box.count())))))

    def show_scene(self, scene: Scene) -> None:
        """After a refusal, the controls go back to what they showed."""
        self.show_these(self._controls)

    def show_these(self, controls: Sequence[Control]) -> None:
        before, focus = self.widgets, QApplication.focusWidget()
        held = focus.accessibleName() if focus in before and focus else None
        self._show_controls(MinimaxScene.lab, controls, self._row)
        self._fit_preset()
        if self.widgets is not before:
            places = {each.name: place for place, each in enumerate(controls, 1)}
            self._place = places.get(self._after, len(controls))
            for widget in (*before, self._extra):
                self._row.removeWidget(widget)
            self._row.insert_widget(self._place, self._extra)
            # A choice that brings another control must not cost the keyboard its place.
            for widget in (each for each in self.widgets if each.accessibleName() == held):
                widget.setFocus()

    def in_order(self) -> list[QWidget]:
        """What the keyboard visits."""
        groups = (
            (each.entry, each.slider) if isinstance(each, Field) else (each,)
            for each in (*self.widgets[: self._place], self._extra, *self.widgets[self._place :])
        )
        return [part for group in groups for part in group]

    def _accepts_typing(self) -> bool:
        return isinstance(self._live.scene, MinimaxScene)


class MinimaxControls(Toolset):
    def __init__(self, live: LiveScene, load: QAction) -> None:
        super().__init__(live)
        self.more = push_button("Change the game", "The class, family, weights, risk and runs.")
        self.more.setCheckable(True)
        self.marginals = self._field("Marginals", _MARGINALS_TIP, edits.set_marginals, 240)
        self.main, self.rare = _Row(live, self.more), _Row(live, self.marginals, "weights")
        self._rows = column(self.main, self.rare, on=self, flush=True)
        self.rare.hide()
        self.more.toggled.connect(self.rare.setVisible)
        for each in (self.main, self.rare):
            each.noticed.connect(self.noticed)
        self._solution: Solution | None = None
        self._views = {}
        for name, (title, tip) in VIEWS.items():
            show = partial(self._attempt, partial(_show_view, name))
            self._views[name] = push_button(title, tip, "tab", show)
            self._views[name].setCheckable(True)
            self._buttons.addWidget(self._views[name])
        self._save = push_button("Save", "Write the learner or the prior that it found to a file.")
        menu = QMenu(self._save)
        for title, what, name, kinds in _FILES:
            menu.addAction(title).triggered.connect(partial(self._ask_where, what, name, kinds))
        self._save.setMenu(menu)
        self._buttons.addWidget(action_button(load))
        self._buttons.addWidget(self._save)

    def set_theme(self, theme: Theme) -> None:
        super().set_theme(theme)
        self._rows.setSpacing(theme.px(6))
        for part in (self.main, self.rare, self.marginals):
            part.set_theme(theme)

    def show_scene(self, scene: Scene) -> None:
        assert isinstance(scene, MinimaxScene)
        self.main.show_these(in_view(scene))
        self.rare.show_these(folded(scene))
        self.marginals.setVisible(scene.has_own_weights)
        self.marginals.show_text(scene.settings.marginals)
        for first, second in pairwise((self._save, *self.main.in_order(), *self.rare.in_order())):
            QWidget.setTabOrder(first, second)
        for name, button in self._views.items():
            button.setChecked(name == scene.settings.view)

    def show_frame(self, frame: Frame) -> None:
        self._solution = frame.offer if isinstance(frame.offer, Solution) else None
        self._save.setEnabled(self._solution is not None)

    def _accepts_typing(self) -> bool:
        return isinstance(self._live.scene, MinimaxScene)

    def _ask_where(self, what: str, name: str, kinds: str, checked: bool = False) -> None:
        if solution := self._solution:
            save = partial(self.save, solution, what)
            choose_file(self.window(), f"Save the {what}", kinds, Path(name).absolute(), True, save)

    def save(self, solution: Solution, what: str, path: Path) -> None:
        from explorer.files.minimax import writer_for

        async def work() -> None:
            try:
                await self._live.errand(lambda: write_file(path, writer_for(what, path)(solution)))
                self.noticed.emit(f"Saved {path.name}")
            except InputError as error:
                self.noticed.emit(str(error))

        self._live.spawn(work())


def _show_view(name: str, scene: Scene) -> Scene:
    return scene.but(view=name) if isinstance(scene, MinimaxScene) else scene
