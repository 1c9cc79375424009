"""The tasks of a scene, and the settings that vary by student."""

import math
import re
from collections.abc import Collection, Sized
from dataclasses import dataclass, replace
from typing import Literal, get_args

from explorer.labs.goals import LEARNER_GOAL
from explorer.models.answers import allowance
from explorer.models.errors import InputError, check_choice, quoted

Kind = Literal["number", "choice", "text", "goal", "learner"]
Vary = tuple[tuple[str, tuple[str, ...]], ...]
"""Settings by name, each with the values from which a student gets one."""

FIELDS: dict[Kind, tuple[str, ...]] = {
    "number": ("key", "tolerance"),
    "choice": ("choices", "key"),
    "text": (),
    "goal": ("goal", "target", "tolerance"),
    "learner": ("tolerance",),
}
"""What each kind has, beside what all have."""
MOST_TASKS, MOST_CHOICES, MOST_VARIANTS, MOST_POINTS = 20, 10, 100, 1000
MOST_VARIED = 20
_LONGEST = {
    "prompt": 2000,
    "solution": 4000,
    "key": 400,
    "target": 400,
    "goal": 60,
    "tolerance": 80,
}
_ID = re.compile(r"[A-Za-z0-9][\w.-]{0,39}", re.ASCII)


@dataclass(frozen=True)
class Task:
    id: str
    prompt: str = ""
    kind: Kind = "text"
    points: float = 1.0
    key: str = ""
    """A literal or a live number."""
    tolerance: str = ""
    choices: tuple[str, ...] = ()
    goal: str = ""
    """The id of one of the lab's goals."""
    target: str = ""
    solution: str = ""
    """For the feedback."""

    def __post_init__(self) -> None:
        if not _ID.fullmatch(self.id):
            raise InputError(
                f"A task's id cannot be {quoted(self.id)}. Use up to 40 letters, digits and dashes."
            )
        check_choice("kind of task", self.kind, get_args(Kind))
        if not 0 <= self.points <= MOST_POINTS:
            raise InputError(f"A task can have 0 to {MOST_POINTS:,} points, not {self.points:g}.")
        if len(self.choices) > MOST_CHOICES:
            raise InputError(f"A task can have up to {MOST_CHOICES} choices.")
        for name, longest in _LONGEST.items():
            check_text(name, getattr(self, name), longest)
        for choice in self.choices:
            check_text("choice", choice, _LONGEST["key"])
        allowance(self.tolerance, 1)
        if self.goal == LEARNER_GOAL:  # Code runs only for a task of that kind, and only if asked.
            raise InputError('To ask for a learner, give kind = "learner" and no goal.')

    @property
    def goal_id(self) -> str:
        """Empty unless the lab judges it."""
        return {"goal": self.goal, "learner": LEARNER_GOAL}.get(self.kind, "")

    @property
    def worth(self) -> str:
        return "1 point" if self.points == 1 else f"{write_points(self.points)} points"

    def without_key(self) -> "Task":
        """Named field by field, so that a new field is a secret until it is listed here."""
        return Task(
            id=self.id,
            prompt=self.prompt,
            kind=self.kind,
            points=self.points,
            tolerance=self.tolerance,
            choices=self.choices,
            goal=self.goal,
        )


def check_text(name: str, text: str, longest: int) -> None:
    if len(text) > longest:
        raise InputError(f"The {name} has {len(text):,} characters; it may have {longest:,}.")
    if re.search("[\ud800-\udfff]", text):  # A file that held one would not open.
        raise InputError(f"There is half a character in the {name}. Delete it.")


def check_homework(tasks: Sized, vary: Vary) -> None:
    if len(tasks) > MOST_TASKS:
        raise InputError(f"A scene can have up to {MOST_TASKS} tasks.")
    if len(vary) > MOST_VARIED:
        raise InputError(f"Up to {MOST_VARIED} settings of a scene can vary.")
    for name, values in vary:
        for text in (name, *values):
            check_text("setting", text, _LONGEST["key"])
        if not values:
            raise InputError(f"{quoted(name)} needs at least one value to vary over.")
    if (count := math.prod(len(values) for _, values in vary)) > MOST_VARIANTS:
        raise InputError(f"That makes {count:,} variants. A scene can have {MOST_VARIANTS}.")


def read_vary(text: str) -> Vary:
    """From text such as "d = 10, 12, 14; m = 20, 30"."""
    vary = {}
    for part in filter(str.strip, text.split(";")):
        name, equals, values = part.partition("=")
        if not equals or "=" in values:
            raise InputError("Write what varies as in: d = 10, 12, 14; m = 20, 30")
        vary[name.strip()] = tuple(filter(None, map(str.strip, values.split(","))))
    return tuple(vary.items())


def write_vary(vary: Vary) -> str:
    return "; ".join(f"{name} = {', '.join(values)}" for name, values in vary)


def fresh_id(taken: Collection[str]) -> str:
    return next(name for n in range(1, len(taken) + 2) if (name := f"task-{n}") not in taken)


def renamed(tasks: tuple[Task, ...], taken: Collection[str]) -> tuple[Task, ...]:
    """Copies whose ids are not taken."""
    copies: list[Task] = []
    for task in tasks:
        copies.append(replace(task, id=fresh_id([*taken, *(each.id for each in copies)])))
    return tuple(copies)


def write_points(points: float) -> str:
    return f"{round(points, 2):g}"
