"""The typefaces that ship with the app."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase

from explorer.files.resources import resource


def font_files() -> list[Path]:
    """Inter, and the typesetter's own font for the symbols that Inter lacks."""
    typesetter = find_spec("ziamath")  # Importing it would add a third of a second to the launch.
    assert typesetter and typesetter.origin
    symbols = Path(typesetter.origin).with_name("fonts") / "STIXTwoMath-Regular.ttf"
    return [*sorted(resource("fonts").glob("*.otf")), symbols]


@cache
def font_families() -> list[str]:
    """The app brings its own fonts, so a saved scene looks the same on every machine."""
    for path in font_files():
        QFontDatabase.addApplicationFont(str(path))
    return ["Inter", "STIX Two Math"]


def evenly_drawn(font: QFont) -> QFont:
    """Hinted widths differ between machines, and coloured fringes look wrong on a projector."""
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font
