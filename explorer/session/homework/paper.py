"""What makes a session one student's copy of a sheet."""

import unicodedata
from dataclasses import dataclass

from explorer.labs.scene import Scene
from explorer.models.errors import InputError, quoted
from explorer.session.homework.tasks import check_text

LONGEST_RESPONSE, MOST_RESPONSES = 100_000, 10_000
_LONGEST_ID = 100


def folded(student_id: str) -> str:
    """The form in which ids are compared: case and spaces do not count."""
    return "".join(unicodedata.normalize("NFKC", student_id).casefold().split())


@dataclass(frozen=True)
class Student:
    id: str = ""
    name: str = ""

    def __post_init__(self) -> None:
        check_text("student's id", self.id, _LONGEST_ID)
        check_text("student's name", self.name, 200)
        if not self.id.isprintable():
            raise InputError(f"The id {quoted(self.id)} holds an invisible character.")

    @property
    def key(self) -> str:
        return folded(self.id)

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


@dataclass(frozen=True)
class Paper:
    set_scenes: tuple[Scene, ...]
    """The first scenes as they were handed out, before any variant or any change."""
    student: Student = Student()
    responses: tuple[tuple[str, str], ...] = ()
    """Pairs of a task's id and what was typed for it."""
    made_for: str = ""
    """The id that the file was written for. Empty if it was for everybody."""
    practice: bool = False
    """Whether the tasks still have their keys."""
    answered_as: str = ""
    """The id that answers were first given under, if it was changed since."""

    def __post_init__(self) -> None:
        if len(self.responses) > MOST_RESPONSES:
            raise InputError(f"A sheet can have up to {MOST_RESPONSES:,} answers.")
        for given in (self.made_for, self.answered_as):
            check_text("student's id", given, _LONGEST_ID)
        for task_id, text in self.responses:
            check_text("task's id", task_id, _LONGEST_ID)
            check_text("answer", text, LONGEST_RESPONSE)

    def response(self, task_id: str) -> str:
        return dict(self.responses).get(task_id, "")
