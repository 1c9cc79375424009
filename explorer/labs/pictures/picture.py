"""What all pictures have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import Self

from explorer.labs.pictures.table import Basis, DataTable, Record, quantity, table
from explorer.models.tally import Interval

MOST_COLUMNS = 16
"""Beyond this many points, panels magnify a few or sum up all."""

Size = tuple[float, float]
"""The width and height of a panel, in pixels at a scale of 1."""


class Alphabet(Enum):
    """How the two labels are written: + and −, 1 and 0, or left and right."""

    SIGNS = auto()
    DIGITS = auto()
    SIDES = auto()

    def numbers(self, labels: Iterable[object] | None) -> list[int | None] | None:
        """Labels for a table. Signs are 1 and −1: a spreadsheet takes a lone + for a formula."""
        if labels is None:
            return None
        no = -1 if self is Alphabet.SIGNS else 0
        return [None if label is None else 1 if label else no for label in labels]


@dataclass(frozen=True)
class Headline:
    """A number that a panel sets large, with a few words on what it means."""

    text: str
    meaning: str
    value: float | Fraction | None
    """Unrounded. None where `text` is only words."""
    basis: Basis = Basis.EXACT
    interval: Interval | None = None

    def record(self) -> Record:
        return quantity(self.meaning, self.value, self.basis, self.interval, self.text)


@dataclass(frozen=True)
class Callout:
    """A lecturer's mark on a picture."""

    text: str = ""
    part: str = ""
    """With `x`, the curve to read y from. Without, a part that is to stand out."""
    x: float | None = None
    y: float | None = None
    panel: int | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Picture(ABC):
    """What one panel shows. The file of the same name in `views/panels` draws it."""

    title: str
    caption: str = ""
    corner: str = ""
    """A few words beside the title."""
    hint: str = ""
    """What can be clicked or dragged. Exports leave it out."""
    settings: tuple[str, ...] = ()
    """For the footer, where the picture is not of the scene's runs and has settings of its own."""
    alphabet: Alphabet = Alphabet.SIGNS
    headlines: tuple[Headline, ...] = ()
    min_size: Size = (464, 194)
    """In a smaller panel the drawing is scaled down."""
    natural_size: Size = (490, 238)
    """Only in a larger panel may the drawing be scaled up."""
    make_whole: Callable[[], Self] | None = None
    """Given where the picture magnifies some points or shortens names. See `whole`."""

    @abstractmethod
    def tables(self) -> Iterable[DataTable]:
        """All its numbers, unrounded and with full names, but none that it is meant to hide."""

    def whole(self) -> Self:
        """The same picture with every point and full names. Only tables need it."""
        return self.make_whole() if self.make_whole else self

    def without_answer(self) -> "Picture | None":
        """What shows while a scene's answer is hidden, even if this panel is not covered."""
        return None

    def emptied(self) -> "Picture | None":
        """In place of a cover: its axes, points or empty table, and nothing of the answer."""
        return None

    def parts(self) -> dict[str, str]:
        """The rows, curves and numbers that a scene can leave out: their names, by id."""
        return {}

    def has(self, part: str) -> bool:
        """Whether a scene may name this, to leave it out or to mark it."""
        return part in self.parts()

    def without(self, gone: Set[str], later: Set[str]) -> Self:
        """Leave out some parts. Those that come `later` keep their space, so nothing moves."""
        return self

    def marked(self, callouts: Sequence[Callout]) -> Self:
        """With those of a lecturer's marks that it has a place for."""
        return self


def tables_of(picture: Picture) -> tuple[DataTable, ...]:
    """A picture's tables and a table of its headlines, leaving out those with no rows."""
    headlines = table(f"{picture.title}: figures", (each.record() for each in picture.headlines))
    return tuple(each for each in (*picture.tables(), headlines) if each.rows)
