"""The main window."""

import asyncio
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from explorer.labs.base import Frame
from explorer.labs.registry import LABS
from explorer.session.document import Session
from explorer.session.live import LiveScene
from explorer.session.navigator import Navigator
from explorer.session.workspace import Workspace
from explorer.views.documents.documents import Documents
from explorer.views.exporting.exporter import Exporter
from explorer.views.homework.commands import Homework
from explorer.views.learners.menu import LearnerMenu
from explorer.views.look.style import dress, palette_of
from explorer.views.look.theme import DESIGN_SIZE, Theme
from explorer.views.menus.about import add_to_system_menu, show_about
from explorer.views.menus.file import FileMenu
from explorer.views.menus.keys import show_keys
from explorer.views.menus.view import DisplayMenu, menu_of, view_menu
from explorer.views.page.commands import Commands, make_action
from explorer.views.page.page import LabPage
from explorer.views.preferences import Preferences
from explorer.views.scenes.menu import SceneMenu
from explorer.views.sidebar import Sidebar
from explorer.views.startup.error_reporter import ErrorReporter
from explorer.views.startup.garbage import collect_if_due, take_over_collecting
from explorer.views.widgets.editing import confirm_typing, is_editing_key
from explorer.views.widgets.layouts import row
from explorer.worker.apart import end_idle
from explorer.worker.learners.pool import stop_all

if TYPE_CHECKING:
    from explorer.views.presenting.presenter import Presenter


class MainWindow(QMainWindow):
    def __init__(self, session: Session, path: Path | None, running: bool) -> None:
        super().__init__()
        take_over_collecting()
        self.close_requested = asyncio.Event()
        self.live = live = LiveScene(Workspace.of(session, path), running)
        self.navigator = Navigator(live)
        self.presenter: Presenter | None = None
        self.theme: Theme | None = None
        self._preferences = Preferences()
        self._error_reporter = ErrorReporter(self, self._preferences.log_file, self.notify)
        self.commands = Commands(self, live)
        self.sidebar, self.page = (
            Sidebar(live, self.navigator),
            LabPage(live, self.commands, self.navigator),
        )
        self.documents = Documents(self, live, self._preferences, self.notify)
        self.exporter = Exporter(
            self,
            self._on_show,
            lambda: self._preferences.theme,
            self.notify,
            self.show_error,
            lambda: live.workspace.session,
        )
        self.files = FileMenu(
            self, live, self.page, self._preferences, self.documents, self.exporter
        )
        self.scenes = SceneMenu(self, live, self.navigator, self.page, self.sidebar)
        self.learners = LearnerMenu(self, live, self.page, self.documents, self._preferences)
        self.files.learner_offered.connect(self.learners.offer)
        self.homework = Homework(self, live, self.navigator, self.documents, self.page)
        self.files.add_commands(self.homework.make, self.homework.mark)
        self._keeps_autosave = False

        body = QWidget()
        # The page is added first, so that Tab reaches it before the many labs.
        sides = row(self.page, on=body, grow=self.page, flush=True)
        sides.setSpacing(0)
        sides.insertWidget(0, self.sidebar)
        self.homework.place(sides, self.sidebar, self.files.save)
        self.setCentralWidget(body)
        self.setMinimumSize(960, 600)
        self._build_menus()

        self.setAcceptDrops(True)
        self.commands.load_table.triggered.connect(self.files.ask_for_table)
        self.sidebar.chosen.connect(live.open_lab)
        self.sidebar.lecture_chosen.connect(self.documents.open_lecture)
        self.documents.opened.connect(self.sidebar.show_what_opened)
        live.on_change, live.on_frame = self._show_state, self._show_frame
        live.on_error = self.show_error
        self._show_state()
        # A click on anything that takes no focus itself frees the keyboard from a field.
        body.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        body.setFocus()

    def set_theme(self, theme: Theme) -> None:
        self._preferences.theme = theme
        self._restyle()

    def present(self, from_the_start: bool = False) -> None:
        if self.presenter:
            return
        from explorer.views.presenting.presenter import Presenter

        self.navigator.begin(from_the_start)
        self.presenter = Presenter(
            self, self.live, self.navigator, self.commands, self._preferences, self.stop_presenting
        )
        save = make_action(self.presenter.stage, "Save", "Ctrl+S", "", self._save_on_stage)
        for screen in (self.presenter.stage, self.presenter.console):
            screen.addActions([self.files.quit, save])
        self.hide()
        self.presenter.place()

    def _save_on_stage(self) -> None:
        if not self.documents.path:  # Its name is asked for in the window.
            self.stop_presenting()
        self.documents.save()

    def stop_presenting(self) -> None:
        if self.presenter:
            confirm_typing(self.presenter.stage)
            self.presenter.dispose()
            self.presenter = None
            self.navigator.end()
            self._show_state()
            self.live.redraw()
            self.show()
            self.activateWindow()
            if not self.documents.recovery_offered:  # The app was started on the stage.
                self.documents.offer_recovery()

    def notify(self, message: str) -> None:
        (self.presenter or self.page).notify(message)

    def interrupt(self) -> None:
        """Close with no questions. Unsaved work is offered again at the next launch."""
        confirm_typing(self.presenter.stage if self.presenter else self)
        self._keeps_autosave = True
        self.close_requested.set()

    async def shut_down(self) -> None:
        if self.presenter:
            self.presenter.dispose()
            self.presenter = None
        self.hide()
        self.documents.autosave.stop()
        self.homework.close()
        await self.exporter.close()
        if self._keeps_autosave:
            await self.documents.autosave.keep()
        await self.live.close()
        stop_all()
        end_idle()
        self.documents.autosave.close(discard=not self._keeps_autosave)

    def show_error(self, error: BaseException) -> None:
        self._error_reporter.report(error)
        self.documents.autosave.note_edit()

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and is_editing_key(self.focusWidget(), event)
        ):
            event.accept()
            return True
        return super().event(event)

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
        self.stop_presenting()
        self.exporter.before_quitting(partial(self.documents.when_safe, self.close_requested.set))

    def _on_show(self) -> tuple[Session, int, Frame | None]:
        workspace = self.live.workspace
        frame = self.page.frame if self.live.is_drawn else None
        if workspace.attached:
            return workspace.session, workspace.place, frame
        return Session((workspace.view,)), 0, frame

    def _show_frame(self, frame: Frame) -> None:
        (self.presenter or self.page).show_frame(frame)
        collect_if_due()

    def _show_state(self) -> None:
        self.commands.refresh()
        self.documents.autosave.note_edit()
        if self.presenter:
            self.presenter.show_state()
            return
        name = self.documents.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – PAC Explorer" if name else "PAC Explorer[*]")
        self.setWindowModified(self.live.workspace.unsaved)
        self.scenes.refresh()
        self.learners.refresh()
        self.sidebar.refresh()
        self.homework.refresh()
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
            self.homework.refresh()

    def _change_text_size(self, step: int) -> None:
        self._preferences.change_text_size(step)
        self._restyle()

    def _show_manual(self) -> None:
        from explorer.views.menus.manual import Manual

        Manual(self, LABS[self.live.scene.lab].page_for(self.live.scene), self.page.theme)

    def _build_menus(self) -> None:
        do, action = self.commands, partial(make_action, self)
        present = action(
            "Present", ("F5", "Ctrl+Return"), "Full screen, from what is on show.", self.present
        )
        from_start = action(
            "Present from the start",
            ("Shift+F5", "Ctrl+Shift+Return"),
            "",
            partial(self.present, True),
        )
        self.scenes.addSeparator()
        self.scenes.addActions([present, from_start])
        self.scenes.addMenu(DisplayMenu(self, self._preferences))
        self.sidebar.add_commands(self.scenes.edit, self.scenes.add, present)
        about = action("About PAC Explorer", "", "", partial(show_about, self))
        manual = action("Manual", "F1", "Its page for what is on show.", self._show_manual)
        keys = action("Keys", "Ctrl+/", "", partial(show_keys, self))
        add_to_menu = action("Add to the system's menu", "", "", partial(add_to_system_menu, self))
        theme = self._preferences.theme
        for menu in (
            self.files,
            menu_of("&Edit", self, [do.undo, do.redo], [do.edit_tables, do.reset]),
            menu_of(
                "E&xperiment",
                self,
                [do.one_example, do.one_fewer, do.whole_sample, do.new_sample],
                [do.run, do.replay, do.new_seed, do.pin, do.unpin],
                [do.hide, do.free_truth],
            ),
            self.learners,
            self.scenes,
            view_menu(self, self.page, self.sidebar, theme, self.set_theme, self._change_text_size),
            menu_of("&Help", self, [manual, keys], [add_to_menu, about]),
        ):
            self.menuBar().addMenu(menu)
