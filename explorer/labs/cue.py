"""A script as it is to be shown now: its numbers filled in, and what is yet to come left out."""

import math
from dataclasses import dataclass
from typing import Literal

from explorer.labs.rich_text import Text, as_string
from explorer.models.errors import InputError

Tool = Literal["pen", "highlighter"]
_FARTHEST = 10_000


@dataclass(frozen=True)
class Stroke:
    """One line of ink."""

    tool: Tool
    anchor: str
    """What it is drawn on: title, line-0, question, after-0, answer, panel-0, plot-0 or slide."""
    points: tuple[tuple[float, float], ...]
    """As shares of the anchor's width and height, so that it follows when the layout changes."""
    press: int = 0
    """It shows from this press on."""
    tab: str = ""

    def __post_init__(self) -> None:
        if not self.points or not all(abs(each) <= _FARTHEST for xy in self.points for each in xy):
            raise InputError(
                "A stroke of ink needs points, each near to what it is drawn on: "
                f"within {_FARTHEST:,} times its size."
            )


@dataclass(frozen=True)
class Words:
    title: Text = ()
    lines: Text = ()
    question: Text = ()
    answer: Text = ()

    @property
    def after(self) -> Text:
        """The lines that come with the answer, and so stand under the question."""
        asked = self.question[0].press if self.question else math.inf
        return tuple(line for line in self.lines if line.press > asked)

    @property
    def before(self) -> Text:
        return self.lines[: len(self.lines) - len(self.after)]


@dataclass(frozen=True)
class Cue:
    words: Words = Words()
    notes: str = ""
    left_out: tuple[int, ...] = ()
    """The panels that are not on show."""
    covered: bool = False
    press: int = 0
    """How often the forward key has been pressed in this scene."""
    ink: tuple[Stroke, ...] = ()
    final: Words | None = None
    """While more is to come: all the words, to leave room for and to show the lecturer."""
    warnings: tuple[str, ...] = ()
    """For whoever wrote the script."""

    @property
    def title(self) -> str:
        return as_string(self.words.title)

    @property
    def question(self) -> str:
        return as_string(self.words.question)

    @property
    def answer(self) -> str:
        return as_string(self.words.answer)


NO_CUE = Cue()
