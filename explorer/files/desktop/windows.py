"""A shortcut in the Start menu, and a place under "Open with"."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from explorer.files.desktop import NAME, Icon

assert sys.platform == "win32"
import winreg  # noqa: E402

from explorer.files.desktop.windows_shortcut import write_shortcut  # noqa: E402

_CLASSES, _PROGRAM = r"Software\Classes", "PACExplorer.Session"
_OPEN_WITH = tuple(rf"{_CLASSES}\{suffix}\OpenWithProgids" for suffix in (".json", ".toml"))
_KEYS = tuple(
    rf"{_CLASSES}\{_PROGRAM}{key}"
    for key in (r"\shell\open\command", r"\shell\open", r"\shell", r"\DefaultIcon", "")
)


def add(command: list[str], icon: Icon) -> Path:
    link, picture = _files()
    for path in (link, picture):
        path.parent.mkdir(parents=True, exist_ok=True)
    picture.write_bytes(icon(picture.suffix))
    write_shortcut(link, command, picture)
    opening = f'{subprocess.list2cmdline(command)} "%1"'
    values = [
        (_KEYS[0], "", opening),
        (_KEYS[1], "FriendlyAppName", NAME),
        (_KEYS[3], "", f"{picture},0"),
    ]
    for key, name, value in values + [(key, _PROGRAM, "") for key in _OPEN_WITH]:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, key) as opened:
            winreg.SetValueEx(opened, name, 0, winreg.REG_SZ, value)
    return link


def remove() -> Path:
    for key in _KEYS:
        with suppress(FileNotFoundError):
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key)
    for key in _OPEN_WITH:
        with (
            suppress(FileNotFoundError),
            winreg.OpenKey(winreg.HKEY_CURRENT_USER, key, access=winreg.KEY_SET_VALUE) as opened,
        ):
            winreg.DeleteValue(opened, _PROGRAM)
    for path in _files():
        path.unlink(missing_ok=True)
    return _files()[0]


def _files() -> tuple[Path, Path]:
    programs = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs")
    return programs / f"{NAME}.lnk", user_data_path("pac-explorer", False) / "icon.ico"
