"""The table of learners (rows) against the family's distributions (columns)."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from typing import Self

from explorer.labs.controls import Edit
from explorer.labs.pictures.rows import KEY, InRows, place
from explorer.labs.pictures.table import AS_SHOWN, Basis, DataTable, number, table
from explorer.models.adversary.members import Member
from explorer.models.tally import Interval

CELLS, AVERAGE, WORST, FLOOR, KNOWS = "cells", "average", "worst", "floor", "knows"


@dataclass(frozen=True)
class ContestCell:
    value: float
    text: str
    margin: str
    """Empty if the value is exact."""
    tip: str
    edit: Edit | None
    basis: Basis
    interval: Interval | None
    member: Member
    marked: bool = False


@dataclass(frozen=True)
class ContestRow:
    name: str
    note: str
    tip: str
    chosen: bool = False
    cells: tuple[ContestCell, ...] = ()
    instead: str = ""
    """Words that stand across the columns when there are no cells."""
    average: ContestCell | None = None
    worst: ContestCell | None = None
    search: str = ""
    own: bool = False
    """Whether a user wrote the learner. Its row is always two lines high."""
    full_name: str = ""
    """Where `name` may be shortened."""
    id: str = FLOOR
    meaning: str = ""

    def dropping(self, ids: Set[str]) -> Self:
        row = replace(self, average=None) if AVERAGE in ids else self
        if WORST in ids:
            row = replace(row, worst=None, search="")
        return replace(row, cells=()) if CELLS in ids else row


@dataclass(frozen=True)
class MemberHeading:
    name: str
    pattern: str
    """Signs for a strip of colour."""
    tip: str
    id: str
    """Its number, from 1."""


@dataclass(frozen=True, eq=False, kw_only=True)
class ContestTable(InRows):
    across: tuple[str, str]
    """Two lines that say what the columns are."""
    headings: tuple[MemberHeading, ...]
    has_average: bool
    rows: tuple[ContestRow, ...]
    foot: ContestRow | None
    floor: float | None
    span: tuple[float, float]
    """The least and the greatest of the values and 0."""
    progress: float

    @property
    def key(self) -> list[str]:
        """The most needed first, since there may be space for only a few."""
        key = ["Excess: a learner's error less the best in the class."]
        if any(row.note.startswith("improper") for row in self.rows):
            key.append("Improper: it may answer from outside the class.")
        return key + [row.meaning for row in self.rows if row.meaning]

    @property
    def all_rows(self) -> tuple[ContestRow, ...]:
        return (*self.rows, self.foot) if self.foot else self.rows

    def own_parts(self) -> dict[str, str]:
        rows = {row.id: row.full_name or row.name for row in self.all_rows}
        average = {AVERAGE: "the averages"} if self.has_average else {}
        cells, worst = {CELLS: "the distributions' columns"}, {WORST: "the worst cases"}
        return rows | cells | average | worst | {KEY: "what the words mean"}

    def places(self) -> set[str]:
        columns = {AVERAGE, WORST} & self.parts().keys()
        columns |= set() if CELLS in self.hidden else {each.id for each in self.headings}
        cells = {place(row.id, column) for row in self.all_rows for column in columns}
        return {*super().places(), *columns, *cells}

    def dropping(self, ids: Set[str]) -> Self:
        rows = [row.dropping(ids) for row in self.rows if row.id not in ids]
        if WORST in ids and self.foot and self.foot.id == FLOOR:  # The frames tell the worst.
            rows = [
                replace(row, cells=tuple(replace(cell, marked=False) for cell in row.cells))
                for row in rows
            ]
        # A smaller table can be set larger.
        width, height = 620 + (0 if CELLS in ids else 45 * len(self.headings)), 190 + 44 * len(rows)
        return replace(
            self,
            rows=tuple(rows),
            foot=self.foot.dropping(ids) if self.foot and self.foot.id not in ids else None,
            floor=None if FLOOR in ids or WORST in ids else self.floor,
            min_size=(min(self.min_size[0], width), min(self.min_size[1], height)),
            natural_size=(min(self.natural_size[0], width), min(self.natural_size[1], height)),
        )

    def emptied(self) -> Self:
        return self.without(set(), {CELLS, AVERAGE, WORST})

    def tables(self) -> Iterator[DataTable]:
        records = []
        for row in self.all_rows:
            members = zip((heading.name for heading in self.headings), row.cells, strict=False)
            records += [
                {
                    "series": row.full_name or row.name,
                    "member": column,
                    "signs": cell.member.truth,
                    "mass": cell.member.mass,
                    **number(cell.value, cell.basis, cell.interval),
                    AS_SHOWN: f"{cell.text} {cell.margin}".strip(),
                    "remark": row.search if column == "worst" else None,
                }
                for column, cell in (*members, ("average", row.average), ("worst", row.worst))
                if cell
            ]
        yield table(self.title, records)
