"""Tables with a record in each row: their headings, and their columns of numbers."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction

from explorer.files.tables.cells import NumberReader, is_value, looks_numeric
from explorer.files.tables.grid import Grid, Row, counts_from, heading_key
from explorer.files.tables.titles import drop_titles
from explorer.models.errors import InputError, quoted

MOST_RECORDS = 10**5


def arrange(grid: Grid, transpose: bool, known: Collection[str]) -> Row | None:
    """Leaves only the records in `grid`, and returns their header if they have one."""
    drop_titles(grid, known)
    # Before transposing, which fills in the short rows of a ragged table.
    if max(len(grid.rows), grid.width) > MOST_RECORDS + 1 or len(grid.rows) * grid.width > 10**7:
        raise grid.report.refusal(f"it has more than {MOST_RECORDS:,} points; use fewer")
    if transpose:
        grid.transpose()
    first = grid.rows[0]
    if len(grid.rows) > 1 and _numbers_its_columns(grid):
        grid.skip(1, "pandas column numbers")
        _drop_index(grid)
        return None
    if any(is_value(cell) or (cell[0].isdigit() and grid.width == 1) for cell in first.filled):
        floats = len(grid.rows) > 1 and all("." in cell for cell in grid.rows[1].cells)
        if floats and len(first.cells) > 1 and counts_from(first.cells, 0):
            place = grid.row_place(first)
            grid.report.note(f"Took {place} for values; if it is a pandas header, remove it.")
        comment = grid.comment_as_row()
        if not comment or len(comment.cells) != len(first.cells):
            return None
        if sum(role_key(cell, known) in known for cell in comment.cells) <= len(first.cells) / 2:
            return None
        grid.report.note(f"Took the comment in row {comment.number} for the header.")
        return comment
    header = grid.take_header()
    if header.cells[0] and len(header.cells) == len(grid.rows[0].cells) - 1:
        # R leaves out the corner, and so does a table aligned with spaces.
        names = grid.column(0)
        numbered = counts_from(names, 0, 1) and grid.separator == " "
        if numbered or not any(map(is_value, names)):
            header = Row(header.number, ["", *header.cells])
    if not heading_key(header.cells[0]) and counts_from(grid.column(0), 0, 1) and grid.width > 1:
        _drop_index(grid)
        header = Row(header.number, header.cells[1:])
    width = len(header.cells)
    for row in grid.rows:
        if len(row.cells) > width:
            cause = "has no heading; add one, or put quotes around numbers with decimal commas"
            raise grid.refusal(row, width, cause)
    return header


def _numbers_its_columns(grid: Grid) -> bool:
    corner, *rest = grid.rows[0].cells
    indexed = counts_from(grid.column(0)[1:], 0) and len(grid.rows[1].cells) > 1
    return not corner and counts_from(rest, 0) and indexed


def _drop_index(grid: Grid) -> None:
    grid.report.note(f"Skipped the index in {grid.column_place(0)}.")
    grid.drop_first_column()


def role_key(heading: str, known: Collection[str]) -> str:
    """The heading's key, without a unit as in "x (cm)", but never P(y = 0) cut down to p."""
    key = heading_key(heading)
    if key not in known and (match := re.fullmatch(r"([^(\[]+)[(\[][^=|]*[)\]]", heading)):
        return heading_key(match[1])
    return key


def find_roles(grid: Grid, header: Row, roles: Mapping[str, str]) -> dict[str, int]:
    """The column of each role that the header names."""
    found: dict[str, int] = {}
    for index, heading in enumerate(header.cells):
        role = roles.get(role_key(heading, roles))
        if role and found.setdefault(role, index) != index and role != "name":
            other = quoted(header.cells[found[role]])
            raise grid.refusal(header, index, f"means the same as {other}; rename or remove one")
    return found


def note_unused(grid: Grid, header: Row, used: Collection[int]) -> None:
    unused = [index for index in range(len(header.cells)) if index not in used]
    for index in unused[:5]:
        heading = f" ({quoted(header.cells[index])})" if header.cells[index] else ""
        grid.report.note(f"Did not use {grid.column_place(index)}{heading}.")
    if len(unused) > 5:
        grid.report.note(f"Did not use {len(unused) - 5:,} more columns.")


def is_numeric(cells: list[str]) -> bool:
    """Of most cells, so that one slip gets its own message and leaves the layout alone."""
    return sum(map(looks_numeric, cells)) >= len(cells) / 2


def read_numbers(grid: Grid, indices: list[int]) -> list[list[Fraction]]:
    reader = NumberReader(row.cell(index) for row in grid.rows for index in indices)
    known: dict[str, Fraction] = {}
    rounded = []
    for row in grid.rows:
        for index in indices:
            cell = row.cell(index)
            if cell not in known:
                try:
                    known[cell], inexact = reader.read(cell)
                except InputError as error:
                    raise grid.refusal(row, index, str(error)) from None
                if inexact:
                    rounded.append(f"{quoted(cell)} in {grid.row_place(row)}")
    if rounded:
        more = f" and {len(rounded) - 1:,} more" if len(rounded) > 1 else ""
        grid.report.note(f"Rounded {rounded[0]}{more} to 12 decimals.")
    return [[known[cell] for cell in grid.column(index)] for index in indices]
