"""Open a Python file for editing. Merely opening one would run it on some systems."""

import os
import shutil
import sys
from pathlib import Path

from PySide6.QtCore import QProcess


def open_in_editor(path: Path) -> bool:
    """False if no editor could be started."""
    if chosen := os.environ.get("PAC_EXPLORER_EDITOR"):
        command = QProcess.splitCommand(chosen)
    else:
        command = {"win32": ["notepad"], "darwin": ["open", "-t"]}.get(sys.platform, ["xdg-open"])
    if not command or not (program := shutil.which(command[0])):
        return False
    process = QProcess()
    process.setProgram(program)
    process.setArguments([*command[1:], str(path.absolute())])
    process.setStandardOutputFile(QProcess.nullDevice())
    process.setStandardErrorFile(QProcess.nullDevice())
    return bool(process.startDetached())
