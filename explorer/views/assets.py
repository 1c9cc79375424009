"""Files that ship with the app."""

from functools import cache
from pathlib import Path

from PySide6.QtGui import QFontDatabase

_PACKAGE = Path(__file__).resolve().parent.parent


def resource(name: str) -> Path:
    """A wheel holds the resources inside the package; a checkout holds them beside it."""
    packed = _PACKAGE / "_resources"
    return (packed if packed.is_dir() else _PACKAGE.parent / "resources") / name


@cache
def font_family() -> str:
    """The app brings its own font, so a saved scene looks the same on every machine."""
    for path in sorted(resource("fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(path))
    return "Inter"
