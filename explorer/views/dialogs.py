"""Dialogs that never block: a nested event loop would hang every running coroutine."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

Answer = tuple[str, QMessageBox.ButtonRole, Callable[[], object]]


def tell(parent: QWidget, title: str, message: str, details: str = "") -> QMessageBox:
    box = _box(parent, title, message)
    box.setDetailedText(details)
    box.open()
    return box


def ask(parent: QWidget, title: str, message: str, *answers: Answer) -> None:
    """Enter gives the first answer, and Escape the last."""
    box = _box(parent, title, message)
    buttons = {box.addButton(text, role): then for text, role, then in answers}
    first, *_, last = buttons
    box.setDefaultButton(first)
    box.setEscapeButton(last)
    box.finished.connect(lambda: buttons.get(box.clickedButton(), buttons[last])())  # type: ignore[call-overload]
    box.open()


def _box(parent: QWidget, title: str, message: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(message)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def choose_file(
    parent: QWidget, title: str, kind: str, start: Path, saving: bool, then: Callable[[Path], None]
) -> None:
    dialog = QFileDialog(parent, title, str(start.parent), f"{kind};;All files (*)")
    if saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(start.suffix)
        dialog.selectFile(start.name)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.open()
