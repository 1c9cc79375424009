"""The main window."""

import asyncio
import traceback
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QHBoxLayout, QMainWindow, QMenu, QMessageBox, QWidget

from explorer import __version__
from explorer.labs.lab import Frame
from explorer.labs.live import LiveScene
from explorer.labs.scene import Session
from explorer.views.commands import Commands, make_action
from explorer.views.dialogs import tell
from explorer.views.file_menu import FileMenu
from explorer.views.garbage import collect_if_due, take_over_collecting
from explorer.views.page import LabPage
from explorer.views.preferences import TEXT_SIZES, Preferences
from explorer.views.sidebar import Sidebar
from explorer.views.style import dress, palette_of
from explorer.views.theme import DESIGN_SIZE, THEMES, Theme

_ABOUT = f"""PAC Explorer {__version__}

It teaches two texts:
Chicheng Zhang, Information-theoretic lower bounds of PAC sample complexity.
Shai Ben-David and Ruth Urner, The sample complexity of agnostic learning with deterministic labels.

The typeface is Inter, under the SIL Open Font License."""


class MainWindow(QMainWindow):
    def __init__(self, session: Session, path: Path | None, running: bool) -> None:
        super().__init__()
        take_over_collecting()
        self.close_requested = asyncio.Event()
        self.live = live = LiveScene(session.scenes[0], running)
        self.theme: Theme | None = None
        self._preferences = Preferences()
        self.commands = Commands(self, live)
        self.sidebar, self.page = Sidebar(), LabPage(live, self.commands)
        self.files = FileMenu(self, live, self.page, self._preferences)
        self.files.adopt(session, path)

        body = QWidget()
        row = QHBoxLayout(body)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.sidebar)
        row.addWidget(self.page, 1)
        self.setCentralWidget(body)
        self.setMinimumSize(960, 600)
        self._build_menus()

        self.setAcceptDrops(True)
        self.commands.load_table.triggered.connect(self.files.ask_for_table)
        self.sidebar.chosen.connect(live.open_lab)
        live.on_change, live.on_frame = self._show_state, self._show_frame
        live.on_error = self.show_error
        self._show_state()
        # A click on anything that takes no focus itself frees the keyboard from a field.
        body.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        body.setFocus()

    def set_theme(self, theme: Theme) -> None:
        self._preferences.theme = theme
        self._restyle()

    def show_error(self, error: BaseException) -> None:
        details = "".join(traceback.format_exception(error))
        traceback.print_exception(error)
        if not any(box.isVisible() for box in self.findChildren(QMessageBox)):
            message = f"Something went wrong: {error}\n\nYour work is still open."
            tell(self, "Unexpected error", message, details)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        # A move would let the program that it came from delete it.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.files.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        """The worker has to be stopped first, so the app closes the window when that is done."""
        event.ignore()
        self.close_requested.set()

    def _show_frame(self, frame: Frame) -> None:
        self.page.show_frame(frame)
        collect_if_due()

    def _show_state(self) -> None:
        self.commands.refresh()
        self.sidebar.show_lab(self.live.scene.lab)
        self.page.show_controls()

    def _restyle(self) -> None:
        """Text grows with the window, in steps, since restyling is too slow for every pixel."""
        fit = min(self.width() / DESIGN_SIZE[0], self.height() / DESIGN_SIZE[1])
        scale = int(20 * min(fit, fit**0.9) + 1e-6) / 20 * self._preferences.text_size
        theme = self._preferences.theme.scaled(scale)
        if theme != self.theme:
            self.theme = theme
            QApplication.setPalette(palette_of(theme))  # Dialogs do not inherit the window's.
            dress(self, theme)
            self.sidebar.set_theme(theme)
            self.page.set_theme(theme, magnified=self._preferences.text_size > 1)

    def _change_text_size(self, step: int) -> None:
        index = TEXT_SIZES.index(self._preferences.text_size) + step
        size = TEXT_SIZES[max(0, min(len(TEXT_SIZES) - 1, index))]
        self._preferences.text_size = size if step else 1.0
        self._restyle()

    def _build_menus(self) -> None:
        do = self.commands
        self.menuBar().addMenu(self.files)
        self._add_menu("&Edit", [do.undo, do.redo], [do.edit_tables, do.reset])
        self._add_menu(
            "E&xperiment",
            [do.one_example, do.one_fewer, do.whole_sample, do.new_sample],
            [do.run, do.replay, do.new_seed, do.pin],
            [do.hide, do.free_truth],
        )
        action, keys = partial(make_action, self), QKeySequence.StandardKey
        themes = QActionGroup(self)
        for theme in THEMES.values():
            name = f"{theme.name.capitalize()} theme"
            choice = themes.addAction(action(name, "", name, partial(self.set_theme, theme)))
            choice.setCheckable(True)
            choice.setChecked(theme == self._preferences.theme)
        sizes = [
            action(name, shortcut, name, partial(self._change_text_size, step))
            for name, shortcut, step in (
                ("Larger text", keys.ZoomIn, 1),
                ("Smaller text", keys.ZoomOut, -1),
                ("Normal text", "Ctrl+0", 0),
            )
        ]
        sizes[0].setShortcuts([*sizes[0].shortcuts(), QKeySequence("Ctrl+=")])
        panels = [
            action(
                f"Enlarge panel {n + 1}", f"Ctrl+{n + 1}", "", partial(self.page.toggle_enlarged, n)
            )
            for n in range(4)
        ]
        sidebar = action(
            "Sidebar", "Ctrl+B", "", lambda: self.sidebar.setHidden(self.sidebar.isVisible())
        )
        self._add_menu("&View", themes.actions(), sizes, [*panels, sidebar])
        about = partial(tell, self, "About PAC Explorer", _ABOUT)
        self._add_menu("&Help", [action("About PAC Explorer", "", "", about)])

    def _add_menu(self, title: str, *groups: list[QAction]) -> None:
        menu = QMenu(title, self)
        for group in groups:
            menu.addSeparator()
            menu.addActions(group)
        self.menuBar().addMenu(menu)
