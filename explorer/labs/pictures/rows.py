"""A picture that is read like a table, so a mark names a place in it and needs no coordinates."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from typing import Self

from explorer.labs.pictures.parted import Parted
from explorer.labs.pictures.picture import Callout

KEY = "key"


def place(row: str, column: str) -> str:
    """What a mark calls one number, as in erm.worst."""
    return f"{row}.{column}"


@dataclass(frozen=True, eq=False, kw_only=True)
class InRows(Parted):
    @abstractmethod
    def own_parts(self) -> dict[str, str]: ...

    def places(self) -> Iterable[str]:
        """What can be marked, among what is in view."""
        return self.own_parts().keys() - self.hidden - {KEY}

    def parts(self) -> dict[str, str]:
        named = self.own_parts() | super().parts()
        return {part: name for part, name in named.items() if part not in self.hidden}

    def has(self, part: str) -> bool:
        return super().has(part) or part in self.places()

    def without(self, gone: Set[str], later: Set[str]) -> Self:
        shown = super().without(gone, later)
        full = shown.layout
        if full is shown:
            return shown
        return replace(shown, min_size=full.min_size, natural_size=full.natural_size)

    def marked(self, callouts: Sequence[Callout]) -> Self:
        places = set(self.places())
        kept = tuple(each for each in callouts if each.part in places and each.x is None)
        return replace(self, callouts=kept) if kept or self.callouts else self

    @property
    def remarks(self) -> list[str]:
        """The words of the marks whose places are in view."""
        return [each.text for each in self.callouts if each.text and each.part in self.places()]
