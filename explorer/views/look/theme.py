"""Colours by role, and one scale for every size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtGui import QFont, QFontMetricsF

from explorer.models.errors import InputError, quoted
from explorer.views.look.font import evenly_drawn, font_families
from explorer.views.look.scripts import runs_of

DESIGN_SIZE = (1280, 720)
"""At this window size the scale is 1."""
_LEAST_POINTS, _SMALLEST_IN_PRINT = 8, 12


@dataclass(frozen=True)
class Theme:
    name: str
    window: str
    card: str
    border: str
    grid: str
    ink: str
    soft_ink: str
    accent: str
    accent_tint: str
    on_colour: str
    positive: str
    positive_tint: str
    negative: str
    negative_tint: str
    negative_ink: str
    on_negative: str
    faint_positive: str
    faint_negative: str
    """For cells that have no symbol, so that these two differ in lightness as well as in hue."""
    alarm: str
    alarm_tint: str
    bar: str
    trough: str
    """The empty part of a gauge, and what is not known."""
    tile: str
    """A ground that sets part of a picture off from its card."""
    scale: float = 1.0
    smallest_type: float = 0.0
    """Smaller text is set at this size. Like all sizes it is multiplied by the scale."""
    thinnest_line: float = 0.0
    """Likewise for every line but those of the grid."""
    growth: float = 1.0
    """How far beyond the scale a panel may grow when it has space to spare."""
    shows_hints: bool = True
    """Whether captions say what can be clicked, which an audience has no use for."""
    shrinks: bool = True
    """Whether a panel that is too small for its picture is drawn at a smaller scale."""

    def scaled(self, scale: float) -> "Theme":
        return replace(self, scale=scale)

    def in_print(self, pixels_a_point: float) -> "Theme":
        """For a small figure: no type is under 8 points, and the picture makes do with the rest."""
        scale = _LEAST_POINTS * pixels_a_point / _SMALLEST_IN_PRINT
        return replace(self, scale=scale, smallest_type=_SMALLEST_IN_PRINT, growth=1, shrinks=False)

    def px(self, size: float) -> int:
        return max(1, round(size * self.scale))

    def type_px(self, size: float) -> int:
        return self.px(max(size, self.smallest_type))

    def line_px(self, width: float) -> float:
        return max(width, self.thinnest_line) * self.scale

    def font(self, size: float = 14, bold: bool = False) -> QFont:
        return _font(self.type_px(size), bold)[0]

    def metrics(self, size: float = 14, bold: bool = False) -> QFontMetricsF:
        return _font(self.type_px(size), bold)[1]

    def width_of(self, text: str, size: float = 14, bold: bool = False) -> float:
        return _width(text, self.type_px(size), bold)

    def runs(self, text: str, size: float, bold: bool) -> Iterator[tuple[str, QFont, float, int]]:
        """The stretches of a line: each with its font, its width and its drop from the baseline."""
        for run in runs_of(text, self.type_px(size)):
            yield (
                run.text,
                _font(run.pixels, bold)[0],
                _advance(run.text, run.pixels, bold),
                run.drop,
            )

    def of_label(self, label: bool) -> str:
        return self.positive if label else self.negative


@lru_cache(maxsize=4096)
def _width(text: str, pixels: int, bold: bool) -> float:
    return sum(_advance(run.text, run.pixels, bold) for run in runs_of(text, pixels))


@lru_cache(maxsize=4096)
def _advance(text: str, pixels: int, bold: bool) -> float:
    return _font(pixels, bold)[1].horizontalAdvance(text)


@lru_cache(maxsize=128)
def _font(pixels: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = evenly_drawn(QFont(font_families()))
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font, QFontMetricsF(font)


LIGHT = Theme(
    name="light",
    window="#f3f4f8",
    card="#ffffff",
    border="#d5d9e3",
    grid="#e4e7ee",
    ink="#1b2030",
    soft_ink="#474f63",
    accent="#3b3fb6",
    accent_tint="#e6e7fa",
    on_colour="#ffffff",
    positive="#0072b2",
    positive_tint="#d5e8f4",
    negative="#e69f00",
    negative_tint="#fbeccb",
    negative_ink="#8a5c00",
    on_negative="#1b2030",
    faint_positive="#a3cbe8",
    faint_negative="#fef5df",
    alarm="#c2185b",
    alarm_tint="#fbe4ed",
    bar="#8390ab",
    trough="#e4e7ee",
    tile="#f3f4f8",
)
DARK = Theme(
    name="dark",
    window="#12151e",
    card="#1d2230",
    border="#3b4358",
    grid="#313849",
    ink="#f1f3f8",
    soft_ink="#bfc6d6",
    accent="#a5a9ff",
    accent_tint="#31366a",
    on_colour="#12151e",
    positive="#42a1e2",
    positive_tint="#20425c",
    negative="#fbc04a",
    negative_tint="#4f401d",
    negative_ink="#f5bf52",
    on_negative="#12151e",
    faint_positive="#16304a",
    faint_negative="#63501f",
    alarm="#ff6fa5",
    alarm_tint="#4a2236",
    bar="#76849f",
    trough="#313849",
    tile="#12151e",
)
# A poor projector washes out pale colours and thin lines, so fills differ in lightness too.
PROJECTOR = Theme(
    name="projector",
    window="#ffffff",
    card="#ffffff",
    border="#555b66",
    grid="#8e939c",
    ink="#000000",
    soft_ink="#23262e",
    accent="#40108f",
    accent_tint="#ddd2f7",
    on_colour="#ffffff",
    positive="#0055ad",
    positive_tint="#a9d1f7",
    negative="#d97c00",
    negative_tint="#ffe3a3",
    negative_ink="#854700",
    on_negative="#000000",
    faint_positive="#93c1f0",
    faint_negative="#fff0c9",
    alarm="#c80050",
    alarm_tint="#ffd0df",
    bar="#808c9f",
    trough="#d3d6dc",
    tile="#e9ebef",
    smallest_type=12,
    thinnest_line=1.5,
    growth=1.6,
    shows_hints=False,
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK, PROJECTOR)}


def find_theme(name: str) -> Theme:
    if name not in THEMES:
        raise InputError(f"There is no theme {quoted(name)}. Choose from {', '.join(THEMES)}.")
    return THEMES[name]
