"""Open, save and export. Disks can be slow, so the work is done off the interface thread."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from explorer.files.disk import write_file
from explorer.labs.live import LiveScene
from explorer.labs.scene import AnyScene, Session
from explorer.models.errors import InputError
from explorer.views.commands import make_action
from explorer.views.dialogs import choose_file, tell
from explorer.views.export import as_png, render_frame
from explorer.views.page import LabPage
from explorer.views.preferences import Preferences

if TYPE_CHECKING:
    from explorer.files.tables import Source

_PICTURE_SIZE = (1920, 1080)
_SESSIONS = "PAC Explorer sessions (*.json)"
_TABLES = "*.csv *.tsv *.txt *.dat *.xlsx"


class FileMenu(QMenu):
    def __init__(
        self, window: QWidget, live: LiveScene, page: LabPage, preferences: Preferences
    ) -> None:
        super().__init__("&File", window)
        self.path: Path | None = None
        self._window, self._live, self._page, self._preferences = window, live, page, preferences
        self._later_scenes: tuple[AnyScene, ...] = ()
        self._lab_of_file: str | None = None
        action, keys = partial(make_action, window), QKeySequence.StandardKey
        self.addAction(action("Open…", keys.Open, "Open a saved session.", self._ask_to_open))
        self.recent = self.addMenu("Open recent")
        self.recent.aboutToShow.connect(self._list_recent)
        paste = action(
            "Paste table", keys.Paste, "Read cells copied from a spreadsheet.", self._paste
        )
        self.addAction(paste)
        self.addSeparator()
        self.addAction(action("Save", keys.Save, "Save this scene.", self._save))
        self.addAction(action("Save as…", "Ctrl+Shift+S", "Save a new file.", self._ask_to_save))
        self.addAction(action("Export PNG…", "Ctrl+E", "Save a picture.", self._ask_to_export))
        self.addSeparator()
        self.addAction(action("Quit", "Ctrl+Q", "Close the app.", window.close))

    def adopt(self, session: Session, path: Path | None) -> None:
        """The window shows the first scene. Any others are kept and saved with it."""
        self.path, self._later_scenes = path, session.scenes[1:]
        self._lab_of_file = session.scenes[0].lab
        self._window.setWindowTitle(f"{path.name} – PAC Explorer" if path else "PAC Explorer")
        if path:
            self._preferences.note_file(path)

    def take(self, offered: QMimeData) -> None:
        """What was dropped or pasted: a file, or else the text of a table."""
        paths = [Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile()]
        if len(paths) > 1:
            self._page.notify("Take one file at a time.")
        elif paths:
            self.open_file(paths[0])
        elif offered.text().strip():
            self._preview(partial(_source_of, offered.text()))
        else:
            self._page.notify("There is no table there. Copy some cells, or a file.")

    def _preview(self, read: "Callable[[], Source]") -> None:
        async def work() -> None:
            source = await self._live.errand(read)
            from explorer.views.import_dialog import ImportDialog

            ImportDialog(self._window, self._live, source, self._page.theme).open()

        self._do("Cannot open", work)

    def open_file(self, path: Path) -> None:
        """A session opens at once. Any other file is a table, and is previewed first."""
        if path.suffix.lower() != ".json" and path not in self._preferences.recent_files:
            self._preview(partial(_source_of, path))
            return

        async def work() -> None:
            session = await self._live.errand(partial(_open, path))
            self._live.open_scene(session.scenes[0])
            self.adopt(session, path)

        self._do("Cannot open", work)

    def save_to(self, path: Path) -> None:
        session = Session((self._live.scene, *self._later_scenes))

        async def work() -> None:
            await self._live.errand(partial(_save, session, path))
            self.adopt(session, path)
            self._page.notify(f"Saved {path.name}")

        self._do("Not saved", work)

    def export_to(self, path: Path) -> None:
        if self._page.frame is None:
            return
        image = render_frame(self._page.frame, _PICTURE_SIZE, self._preferences.theme)

        async def work() -> None:
            if path.suffix.lower() != ".png":
                raise InputError(f"Cannot export to {path.name}: the name must end in .png.")
            await self._live.errand(lambda: write_file(path, as_png(image)))
            self._page.notify(f"Exported {path.name}")

        self._do("Not exported", work)

    def _do(self, failure: str, work: Callable[[], Awaitable[None]]) -> None:
        async def guarded() -> None:
            try:
                await work()
            except InputError as error:
                tell(self._window, failure, str(error))

        self._live.spawn(guarded())

    def _suggested(self, suffix: str) -> Path:
        lab = self._live.scene.lab
        if self.path and lab == self._lab_of_file:
            return self.path.with_suffix(suffix)
        recent = self._preferences.recent_files
        return (recent[0].parent if recent else Path.cwd()) / f"{lab}{suffix}"

    def _save(self) -> None:
        # After a move to another lab, saving in place would silently drop the file's own scene.
        if self.path and self._live.scene.lab == self._lab_of_file:
            self.save_to(self.path)
        else:
            self._ask_to_save()

    def _ask_to_open(self) -> None:
        kinds = f"Sessions and tables (*.json {_TABLES})"
        choose_file(self._window, "Open", kinds, self._suggested(".json"), False, self.open_file)

    def ask_for_table(self) -> None:
        kinds = f"Tables ({_TABLES})"
        choose_file(self._window, "Load", kinds, self._suggested(".csv"), False, self.open_file)

    def _ask_to_save(self) -> None:
        choose_file(self._window, "Save", _SESSIONS, self._suggested(".json"), True, self.save_to)

    def _ask_to_export(self) -> None:
        choose_file(
            self._window,
            "Export",
            "Pictures (*.png)",
            self._suggested(".png"),
            True,
            self.export_to,
        )

    def _paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData() or QMimeData())

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._preferences.recent_files:
            action = self.recent.addAction(str(path).replace("&", "&&"))
            action.triggered.connect(lambda _=False, path=path: self.open_file(path))
        if self.recent.isEmpty():
            self.recent.addAction("No recent files").setEnabled(False)


# These import late, since pydantic and the readers would add a tenth of a second to every launch.
def _source_of(given: Path | str) -> "Source":
    from explorer.files.tables import Source

    return Source.from_path(given) if isinstance(given, Path) else Source.from_text(given)


def _open(path: Path) -> Session:
    from explorer.files.sessions import open_session

    return open_session(path)


def _save(session: Session, path: Path) -> None:
    from explorer.files.sessions import save_session

    save_session(session, path)
