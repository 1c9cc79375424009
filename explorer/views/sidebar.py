"""The labs and the lectures, or the session's scenes."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QWidget

from explorer.files.lectures import LECTURES
from explorer.labs.registry import GROUPS, LISTED_LABS
from explorer.session.live import LiveScene
from explorer.session.navigator import Navigator
from explorer.views.look.theme import Theme
from explorer.views.scenes.scene_list import SceneList
from explorer.views.widgets.basic import Paragraph, action_button, plain_label, push_button
from explorer.views.widgets.fold import Fold
from explorer.views.widgets.layouts import column, row

_LECTURES = "Lectures"
_NO_SCENES = "No scenes yet. Set up a lab, then press “Add as scene”."


class Sidebar(QFrame):
    chosen = Signal(str)
    lecture_chosen = Signal(str)

    def __init__(self, live: LiveScene, navigator: Navigator) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self._live = live
        self.buttons: dict[str, QPushButton] = {}
        self.groups: dict[str, Fold] = {}
        self._followed = ""
        """The group of the last lab that was on show."""
        self._lab = ""
        self.scenes, self._empty = SceneList(live, navigator), Paragraph("small")
        self._empty.setText(_NO_SCENES)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.labs_tab = push_button("Labs", "The labs and the lectures.", "tab")
        self.scenes_tab = push_button("Scenes", "The scenes of this session.", "tab")
        for tab in (self.labs_tab, self.scenes_tab):
            tab.setCheckable(True)
            tab.clicked.connect(partial(self._turn, tab is self.scenes_tab))

        self._labs = QScrollArea()
        self._labs.setWidget(self._list_labs())
        self._labs.setWidgetResizable(True)
        self._labs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._labs.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        tabs = row(self.labs_tab, self.scenes_tab)
        self._column = column(plain_label("PAC Explorer", "brand"), tabs, on=self)
        for page in (self._labs, self.scenes, self._empty):
            self._column.addWidget(page, 1)
        self._edit: QPushButton | None = None
        self.show_what_opened()

    def add_commands(self, edit: QAction, add: QAction, present: QAction) -> None:
        self._edit = action_button(edit)
        for button in (self._edit, action_button(add), action_button(present)):
            self._column.addWidget(button)

    def set_theme(self, theme: Theme) -> None:
        self.setFixedWidth(theme.px(178))
        self._column.setContentsMargins(theme.px(6), theme.px(8), theme.px(6), theme.px(8))
        self._column.setSpacing(theme.px(3))
        self.scenes.set_theme(theme)

    def show_what_opened(self) -> None:
        self._turn(len(self._live.workspace.slides) > 1)

    def show_scenes(self) -> None:
        self.show()
        self._turn(True)

    def refresh(self) -> None:
        workspace, on_scenes = self._live.workspace, self.scenes_tab.isChecked()
        count = len(workspace.slides)
        in_a_scene = workspace.attached and not workspace.is_one_lab
        self._follow(workspace.view.lab)
        for lab, button in self.buttons.items():
            button.setChecked(lab == workspace.view.lab and not in_a_scene)
        self.scenes_tab.setText(f"Scenes ({count})" if count else "Scenes")
        self._labs.setHidden(on_scenes)
        self.scenes.setHidden(not (on_scenes and count))
        self._empty.setHidden(not on_scenes or bool(count))
        if self._edit:
            self._edit.setHidden(not on_scenes)
        if on_scenes:
            self.scenes.refresh()

    def _follow(self, lab: str) -> None:
        """Unfold the lab's group, and fold the one that was left."""
        if lab == self._lab or lab not in LISTED_LABS:
            return
        self._lab, group = lab, next(title for title, labs in GROUPS.items() if lab in labs)
        if self._followed not in ("", group):
            self.groups[self._followed].heading.setChecked(False)
        self._followed = group
        self.groups[group].heading.setChecked(True)

    def _lecture_buttons(self) -> list[QPushButton]:
        return [
            push_button(
                name.replace("-", " ").capitalize(),
                f"Open the lecture “{title}”.",
                "lab",
                partial(self.lecture_chosen.emit, name),
            )
            for name, title in LECTURES.items()
        ]

    def _lab_buttons(self, names: tuple[str, ...]) -> list[QPushButton]:
        for name in names:
            lab, choose = LISTED_LABS[name], partial(self.chosen.emit, name)
            self.buttons[name] = push_button(lab.title, lab.question, "lab", choose)
            self.buttons[name].setCheckable(True)
        return [self.buttons[name] for name in names]

    def _list_labs(self) -> QWidget:
        self.groups = {_LECTURES: Fold(_LECTURES, self._lecture_buttons)}
        for title, labs in GROUPS.items():
            self.groups[title] = Fold(title, partial(self._lab_buttons, labs))
        self.groups[_LECTURES].heading.setChecked(True)
        page = QWidget()
        page.setObjectName("labs")
        folds = column(*self.groups.values(), on=page, flush=True)
        folds.setSpacing(0)
        folds.addStretch()
        return page

    def _turn(self, to_scenes: bool, checked: bool = False) -> None:
        self.labs_tab.setChecked(not to_scenes)
        self.scenes_tab.setChecked(to_scenes)
        self.refresh()
