"""What all pictures have in common."""

from dataclasses import dataclass
from enum import Enum, auto

MOST_COLUMNS = 16
"""Beyond this many points, panels magnify a few or sum up all."""


class Alphabet(Enum):
    """What the two kinds of symbol stand for."""

    SIGNS = auto()
    DIGITS = auto()
    SIDES = auto()


@dataclass(frozen=True)
class Figure:
    value: str
    meaning: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Picture:
    title: str
    caption: str
    corner: str = ""
    """A few words beside the title."""
    hint: str = ""
    """What can be clicked or dragged. Exports leave it out."""
    alphabet: Alphabet = Alphabet.SIGNS
    figures: tuple[Figure, ...] = ()
    """Numbers to set large along the foot."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Covered(Picture):
    """In the place of a picture that would give the answer away."""

    kind: type[Picture] = Picture
    """Of that picture, so that its card is sized as it will be."""


@dataclass(frozen=True, eq=False, kw_only=True)
class SideBySide(Picture):
    """Two pictures in one panel. Of the parts' own headings only the right one's title shows."""

    left: Picture
    right: Picture
    left_share: float
