"""Start Qt, and turn its aborts into a message."""

import os
import sys

from PySide6.QtCore import QEvent, QMessageLogContext, Qt, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from explorer.files.resources import resource
from explorer.views.look.font import evenly_drawn
from explorer.views.startup.allocator import return_large_arrays

_TURN_SECONDS = 0.001
"""Each call from Qt into Python waits this long for a busy worker. Python's own choice is 5 ms."""


class Application(QApplication):
    """On macOS, a file that is opened from the Finder arrives as an event."""

    handed = Signal(str)

    def __init__(self, arguments: list[str]) -> None:
        super().__init__(arguments)
        self.first_file = ""
        """One that came before there was a window."""
        self._own_words = sys.orig_argv[1:]
        """macOS also hands over each word of the command line once, even the script's name."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            if event.file() in self._own_words:
                self._own_words.remove(event.file())
            else:
                self.first_file = event.file()
                self.handed.emit(event.file())
        return super().event(event)


def show_refusal(message: str) -> None:
    application()
    box = QMessageBox(QMessageBox.Icon.Warning, "PAC Explorer", message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def application() -> QApplication:
    existing = QApplication.instance()
    if isinstance(existing, QApplication):
        return existing
    complaints: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        if kind != QtMsgType.QtFatalMsg:
            complaints.append(message)
            return
        cause = " ".join((complaints[0] if complaints else message).split())
        print(
            f"pac-explorer: Qt cannot open a display: {cause}. "
            "Check QT_QPA_PLATFORM, DISPLAY and WAYLAND_DISPLAY.",
            file=sys.stderr,
            flush=True,
        )
        os._exit(2)  # Returning would abort.

    if sys.platform == "win32" and not getattr(sys, "frozen", False):
        from ctypes import windll

        # Or else the taskbar shows Python's icon.
        windll.shell32.SetCurrentProcessExplicitAppUserModelID("PACExplorer")
    qInstallMessageHandler(listen)
    app = Application(["pac-explorer"])
    qInstallMessageHandler(None)
    return_large_arrays()
    sys.setswitchinterval(_TURN_SECONDS)
    app.setApplicationName("PAC Explorer")
    app.setDesktopFileName("pac-explorer")
    app.setStyle("Fusion")
    # Under a style sheet, a widget that is made later starts from this font, not its parent's.
    app.setFont(evenly_drawn(app.font()))
    app.setWindowIcon(QIcon(str(resource("icon.svg"))))
    return app
