"""What a lecturer adds to a scene: the words, what is on show, and the steps that bring it."""

import re
from collections.abc import Sized
from dataclasses import dataclass
from functools import cached_property

from explorer.labs.cue import Stroke
from explorer.models.errors import InputError, quoted
from explorer.session.homework.tasks import Task, Vary, check_homework

MOST_PANELS = 4
LONGEST = {
    "title": 200,
    "text": 4000,
    "question": 1000,
    "answer": 1000,
    "formula": 600,
    "notes": 50_000,
    "mark": 200,
    "name": 200,
    "setting": 400,
}
"""The most characters that each may have. A scene's steps count towards its text."""
MOST = {
    "controls": 20,
    "steps": 40,
    "marks": 20,
    "parts": 200,
    "settings in its steps": 200,
    "points of ink": 100_000,
}
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_ESCAPE = re.compile(r"\\([\\*_$`])")


def check_length(name: str, text: str) -> None:
    length = len(_ESCAPE.sub(r"\1", text))
    if length > LONGEST[name]:
        raise InputError(f"The {name} has {length:,} characters; it may have {LONGEST[name]:,}.")
    if half := _HALF_A_CHARACTER.search(text):  # A file that held one would not open.
        raise InputError(f"There is half a character, {quoted(half[0])}, in the {name}. Delete it.")


def check_count(name: str, things: Sized) -> None:
    if len(things) > MOST[name]:
        raise InputError(f"A scene can have up to {MOST[name]:,} {name}.")


def _check_panels(name: str, panels: tuple[int, ...] | None) -> None:
    if panels and (len(set(panels)) < len(panels) or not set(panels) <= set(range(MOST_PANELS))):
        raise InputError(
            f"{name} cannot be {quoted(list(panels))}. "
            f"It must list panels from 0 to {MOST_PANELS - 1}, each once."
        )


@dataclass(frozen=True)
class Mark:
    """A lecturer's mark on a picture. Its text, x and y may be live numbers."""

    text: str = ""
    part: str = ""
    """With `x`, the curve that the mark sits on. Without, a part that is to stand out."""
    x: str = ""
    y: str = ""
    panel: int | None = None
    """None for the first on show that has the part."""

    def __post_init__(self) -> None:
        _check_panels("panel", None if self.panel is None else (self.panel,))
        for text in (self.text, self.part, self.x, self.y):
            check_length("mark", text)
        if not (self.part or self.x or self.y):
            raise InputError("A mark needs a place: a part, x or y.")


@dataclass(frozen=True)
class Step:
    """What one press of the forward key brings."""

    text: str = ""
    show: tuple[str, ...] = ()
    """Parts of the pictures. They are hidden until then."""
    hide: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    panels: tuple[int, ...] = ()
    """The panels on show from now on. With none named, they stay."""
    pin: bool = False
    """Whether the result so far is pinned, before the settings change."""
    settings: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        _check_panels("panels", self.panels)
        for name in (*self.show, *self.hide, *(name for name, _ in self.settings)):
            check_length("name", name)
        for _, value in self.settings:
            check_length("setting", value)

    @property
    def changes_scene(self) -> bool:
        return self.pin or bool(self.settings)


NO_STEP = Step()


@dataclass(frozen=True)
class Script:
    title: str = ""
    question: str = ""
    answer: str = ""
    formula: str = ""
    """In LaTeX. It is shown with the answer."""
    notes: str = ""
    """For the lecturer alone. Unlike the other words, they are not Markdown."""
    panels: tuple[int, ...] = ()
    """The panels on show, counting from 0. With none named, all are."""
    controls: tuple[str, ...] | None = None
    """The controls on show while presenting, or None for the usual ones."""
    answer_hidden: bool = False
    covers: tuple[int, ...] | None = None
    """The panels that are part of the answer, or None for those that usually are."""
    hides_truth: bool = False
    """Whether the truth of the run on show is part of the answer."""
    home_tab: str = ""
    """The tab that the panels and controls were chosen for, if the scene has since left it."""
    text: str = ""
    hide: tuple[str, ...] = ()
    """The parts of the pictures that the scene opens without."""
    marks: tuple[Mark, ...] = ()
    steps: tuple[Step, ...] = ()
    reveal: Step = NO_STEP
    """What comes together with the answer."""
    ink: tuple[Stroke, ...] = ()
    tasks: tuple[Task, ...] = ()
    vary: Vary = ()

    def __post_init__(self) -> None:
        for name in ("title", "question", "answer", "formula", "notes"):
            check_length(name, getattr(self, name))
        every = (self.opening, *self.steps, self.reveal)
        check_length("text", "".join(step.text for step in every))
        _check_panels("covers", self.covers)
        check_homework(self.tasks, self.vary)
        check_count("controls", self.controls or ())
        check_count("steps", self.steps)
        check_count("marks", [mark for step in every for mark in step.marks])
        check_count("parts", [part for step in every for part in step.show + step.hide])
        check_count("settings in its steps", [pair for step in every for pair in step.settings])
        check_count("points of ink", range(sum(len(stroke.points) for stroke in self.ink)))
        places = {name for stroke in self.ink for name in (stroke.anchor, stroke.tab)}
        for name in (self.home_tab, *(self.controls or ()), *places):
            check_length("name", name)

    @property
    def opening(self) -> Step:
        """What is there before any press."""
        return Step(self.text, hide=self.hide, marks=self.marks, panels=self.panels)

    @property
    def asks_at(self) -> int:
        """The press that brings the question. After steps it has one of its own."""
        return len(self.steps) + bool(self.steps and self.question)

    @cached_property
    def presses(self) -> tuple[Step, ...]:
        """The opening, then what each press brings: the steps, the question, the answer."""
        asks = (NO_STEP,) * (self.asks_at - len(self.steps))
        concludes = bool(self.steps and (self.answer or self.formula))
        answers = self.answer_hidden or concludes or self.reveal != NO_STEP
        return (self.opening, *self.steps, *asks, *(self.reveal,) * answers)

    @property
    def last_press(self) -> int:
        return len(self.presses) - 1

    def hidden_at(self, press: int) -> set[str]:
        """The parts that are not on show. One that a step shows is hidden until then."""
        hidden: set[str] = set()
        for step in reversed(self.presses):
            hidden = hidden - set(step.hide) | set(step.show)
        for step in self.presses[: press + 1]:
            hidden = (hidden | set(step.hide)) - set(step.show)
        return hidden

    def panels_at(self, press: int) -> tuple[int, ...]:
        return next((step.panels for step in self.presses[press::-1] if step.panels), ())


NO_SCRIPT = Script()
