"""The lecturer's own marking, which is kept in a file beside the sheet."""

import os
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from explorer.files.disk import digest_of, read_file, write_file
from explorer.files.format.schema import FileRecord
from explorer.models.errors import InputError
from explorer.session.homework.tasks import MOST_POINTS

LONGEST_COMMENT = 2000
_writing = threading.Lock()


class Mark(FileRecord):
    points: Annotated[float, Field(ge=0, le=MOST_POINTS)] | None = None
    """None leaves them to the key."""
    comment: Annotated[str, Field(max_length=LONGEST_COMMENT)] = ""
    out_of: Annotated[float, Field(ge=0, le=MOST_POINTS)] | None = None
    """What the task was worth when the points were given."""

    def points_of(self, most: float) -> float | None:
        """The same share of what the task is worth now. None if that cannot be told."""
        if self.points is None:
            return None
        then = most if self.out_of is None else self.out_of
        if self.points > then or (most and not then):
            return None
        return self.points if then == most else round(self.points * most / then, 6)


class Run(FileRecord):
    """How a student's learner did. It is kept, since the next run would have another seed."""

    share: Annotated[float, Field(ge=0, le=1)] | None
    """None if it was too slow to score."""
    remark: str


class Marks(FileRecord):
    format: Literal["pac-explorer-marks"] = "pac-explorer-marks"
    version: Literal[1] = 1
    submissions: list[str] = Field(default_factory=list)
    roster: str = ""
    """These two are the paths that the window last read."""
    counts: dict[str, str] = Field(default_factory=dict)
    """By student: the digest of the file that counts, once the lecturer chose or marked one."""
    marks: dict[str, dict[str, Mark]] = Field(default_factory=dict)
    """By `slot`, then by the digest of the answer. So a mark never passes to another answer."""
    runs: dict[str, Run] = Field(default_factory=dict)

    def set_run(self, name: str, run: Run) -> None:
        self.runs[name] = run

    def set_mark(self, slot: str, response: str, mark: Mark) -> None:
        self.marks.setdefault(slot, {})[tag(response)] = mark
        if mark.points is None and not mark.comment:
            del self.marks[slot][tag(response)]

    def given_to(self, student_key: str, responses: Mapping[str, str]) -> int:
        """How many of these answers have a mark."""
        return sum(
            tag(x) in self.marks.get(slot(student_key, at), {}) for at, x in responses.items()
        )

    def take_in(self, other: "Marks") -> None:
        """Where both have an entry, the other's counts."""
        self.submissions, self.roster = other.submissions, other.roster
        self.counts |= other.counts
        self.runs |= other.runs
        for name, given in other.marks.items():
            self.marks.setdefault(name, {}).update(given)


def slot(student_key: str, task_id: str) -> str:
    return f"{student_key} {task_id}"


def tag(*texts: str) -> str:
    return digest_of("\0".join(texts).encode())[:16]


def marks_beside(sheet: Path) -> Path:
    return sheet.with_name(f"{sheet.stem}.marks.json")


def read_marks(path: Path | None) -> Marks:
    if path is None or not os.path.lexists(path):
        return Marks()
    try:
        marks = Marks.model_validate_json(read_file(path))
    except ValidationError as errors:
        if errors.errors()[0]["type"] == "string_too_long":
            raise InputError(
                f"Cannot open {path}: a comment may have {LONGEST_COMMENT:,} characters."
            ) from None
        marks = Marks()
    if "format" not in marks.model_fields_set:
        raise InputError(f"Cannot open {path}: it is damaged, or is not a file of marks.")
    return marks


def carry_marks(old: Path, new: Path) -> None:
    """For a sheet that is saved under another name. The old name keeps its marks too."""
    source, target = marks_beside(old), marks_beside(new)
    if os.path.lexists(source) and os.path.realpath(source) != os.path.realpath(target):
        change_marks(target, lambda marks: marks.take_in(read_marks(source)))


def change_marks(path: Path, change: Callable[[Marks], object]) -> Marks:
    """The file is read again first, so that a window and a command keep each other's work."""
    with _writing:
        change(marks := read_marks(path))
        write_file(path, f"{marks.model_dump_json(indent=1)}\n".encode())
    return marks
