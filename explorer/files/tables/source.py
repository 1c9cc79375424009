"""What goes into a reader and what comes out."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from explorer.files.disk import LARGEST_FILE, read_file
from explorer.models.errors import InputError

T = TypeVar("T")


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes = field(repr=False)

    @classmethod
    def from_path(cls, path: Path) -> "Source":
        return cls(path.name, read_file(path))

    @classmethod
    def from_text(cls, text: str) -> "Source":
        data = text.encode("utf-8", "replace")
        if len(data) > LARGEST_FILE:
            raise InputError("Cannot read the pasted text: it is larger than the limit of 50 MB.")
        return cls("the pasted text", data)


@dataclass(frozen=True)
class Reading(Generic[T]):
    value: T
    notices: tuple[str, ...]
    """A short sentence on each thing that was skipped, assumed or rounded."""


@dataclass
class Report:
    """Gathers the notices of one reading, and words its refusals."""

    name: str
    notices: list[str] = field(default_factory=list)

    def note(self, sentence: str) -> None:
        if sentence not in self.notices:
            self.notices.append(sentence)

    def refusal(self, cause: str, place: str = "") -> InputError:
        where = f"{self.name}, {place}" if place else self.name
        return InputError(" ".join(f"Cannot read {where}: {cause}.".splitlines()))

    def reading(self, value: T) -> Reading[T]:
        return Reading(value, tuple(self.notices))
