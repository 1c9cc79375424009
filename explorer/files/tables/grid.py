"""The one reader behind every kind of table: cells that remember where they stood."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from explorer.files.tables import text, workbook
from explorer.files.tables.cells import DATE_CAUSE, DateCell, is_date, is_value, label_of
from explorer.files.tables.source import Report, Source
from explorer.files.tables.text import Line
from explorer.models.errors import InputError, quoted

MOST_TITLES = 20

# Neither #1, which is a name, nor a spreadsheet's #N/A or #DIV/0!.
_COMMENT = re.compile(r"\s*(?:#(?!\d|N/A|[A-Z/0]+[!?])|%|//)")
_REMARK = re.compile(r'\s#\s[^"]*$')
_MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*---)[-|:+\s]+")


class Row(NamedTuple):
    number: int
    cells: list[str]
    """Trimmed, and without blank ones at the end."""

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Grid:
    report: Report
    rows: list[Row]
    separator: str = ""
    lettered: bool = False
    """Spreadsheets name their columns A, B, C."""
    comment: Line | None = None
    """The last comment above the table, where numpy.savetxt puts the header."""
    columns: list[int] = field(default_factory=list)
    """The number that each column has in the source."""
    transposed: bool = False

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)

    def column(self, index: int) -> list[str]:
        return [row.cell(index) for row in self.rows]

    def row_place(self, row: Row) -> str:
        return self._column_name(row.number) if self.transposed else f"row {row.number}"

    def column_place(self, index: int) -> str:
        number = self.columns[index] if index < len(self.columns) else index + 1
        return f"row {number}" if self.transposed else self._column_name(number)

    def _column_name(self, number: int) -> str:
        if not self.lettered:
            return f"column {number}"
        from openpyxl.utils import get_column_letter

        return f"column {get_column_letter(min(number, 16384))}"

    def refusal(self, row: Row, index: int, cause: str) -> InputError:
        """`cause` continues a sentence that the cell's value begins."""
        places = [self.row_place(row), self.column_place(index)]
        value = quoted(row.cell(index)) if row.cell(index) else "the blank cell"
        return self.report.refusal(f"{value} {cause}", ", ".join(sorted(places, reverse=True)))

    def skip(self, count: int, what: str = "title") -> None:
        for row in self.rows[:count]:
            words = quoted(" ".join(row.filled))
            self.report.note(f"Skipped the {what} {words} in {self.row_place(row)}.")
        del self.rows[:count]

    def take_header(self) -> Row:
        if len(self.rows) == 1:
            raise self.report.refusal(
                f"{quoted(' '.join(self.rows[0].filled))} reads as a header and nothing follows; "
                "add rows of values",
                self.row_place(self.rows[0]),
            )
        return self.rows.pop(0)

    def drop_titles(self) -> None:
        """Leaves a header, if there is one, and the values, without blank columns."""
        sizes = Counter(len(row.filled) for row in self.rows[-50:])
        width = max(sizes, key=lambda size: (sizes[size], size))
        if sizes[width] == 1 or len(self.rows) <= 4:
            width = len(self.rows[-1].filled)
        count = 0
        for at, row in enumerate(self.rows[: min(MOST_TITLES, len(self.rows) - 1)]):
            cells = row.filled
            words = sum(not is_value(cell) for cell in cells)
            if words == len(cells):
                # A header may lack its corner. Whatever is above one is a title.
                fits = len(cells) >= width or len(cells) == width - 1 > 1 or not row.cells[0]
                if self.separator == text.SPACES:
                    fits = fits and len(cells) <= width
                if at and len(cells) == width and self._is_header_row(count, at, width):
                    break
                count = at if fits else at + 1
            elif len(cells) == width or (is_value(cells[0]) and not is_date(cells[0])):
                if count < at and self.rows[at].cells[0] == "" and self.rows[count].cells[0]:
                    count = at
                break
            elif self.separator == text.SPACES and words > max(1, len(cells) / 2):
                count = at + 1
        self.skip(count)
        self.drop_blank_columns()

    def _is_header_row(self, index: int, below: int, width: int) -> bool:
        """Whether a full header stands right above, so that words here are spoilt values."""
        above = self.rows[index].filled
        whole = len(above) == width > 1 and not any(map(is_value, above))
        return index == below - 1 and whole and self.separator != text.SPACES and width > 2

    def drop_blank_columns(self) -> None:
        width = self.width
        self.columns = list(range(1, width + 1))
        if not any(len(row.cells) == width and all(row.cells) for row in self.rows):
            used = {index for row in self.rows for index, cell in enumerate(row.cells) if cell}
            self._keep(sorted(used))

    def drop_first_column(self) -> None:
        self._keep(range(1, self.width))

    def _keep(self, indices: Sequence[int]) -> None:
        kept = set(indices)
        self.columns = [self.columns[index] for index in indices]
        self.rows = [
            Row(number, [cell for index, cell in enumerate(cells) if index in kept])
            for number, cells in self.rows
        ]

    def transpose(self) -> None:
        numbers = [row.number for row in self.rows]
        self.rows = [
            Row(number, _trimmed(self.column(index))) for index, number in enumerate(self.columns)
        ]
        self.columns = numbers
        self.transposed = not self.transposed

    def comment_as_row(self) -> Row | None:
        if not self.comment or self.transposed:
            return None
        number, line = self.comment
        line = line.strip().lstrip("#%/")
        if self.separator in line.strip() and self.separator not in ("", text.SPACES):
            return Row(number, _trimmed([cell.strip(' "') for cell in line.split(self.separator)]))
        return Row(number, text.split_words(line.replace(",", " ")))

    def names(self, places: Sequence[tuple[Row, int]], what: str) -> tuple[str, ...]:
        seen: dict[str, None] = {}
        for row, index in places:
            name = row.cell(index)
            if isinstance(name, DateCell):
                raise self.refusal(row, index, DATE_CAUSE)
            if not name:
                raise self.refusal(row, index, f"should name a {what}; give each one a name")
            if name in seen:
                raise self.refusal(row, index, f"names a second {what}; give each its own name")
            seen[name] = None
        return tuple(seen)

    def check_labels(self, rows: Sequence[Row], indices: range) -> set[str]:
        """The texts that mean a positive label, once every cell has proved to be a label."""
        texts: set[str] = set()
        for row in rows:
            texts.update(row.cells[indices.start : indices.stop])
            if len(row.cells) < indices.stop:
                texts.add("")
        meanings = {cell: label_of(cell) for cell in texts}
        if None in meanings.values() or {0, -1} <= set(meanings.values()):
            self._refuse_labels(rows, indices)
        return {cell for cell, meaning in meanings.items() if meaning == 1}

    def _refuse_labels(self, rows: Sequence[Row], indices: range) -> None:
        negative = None
        for row in rows:
            for index in indices:
                cell = row.cell(index)
                label = label_of(cell)
                if label is None:
                    cause = "is not a label; write 0 or 1, -1 or +1, or true or false"
                    raise self.refusal(row, index, DATE_CAUSE if is_date(cell) else cause)
                if label < 1:
                    negative = negative or cell
                    if label != label_of(negative):
                        cause = f"is mixed with {quoted(negative)}; write every negative one way"
                        raise self.refusal(row, index, cause)


def read_grid(
    source: Source,
    rewrite: Callable[[list[Line]], list[Line]] | None = None,
    ragged: bool = False,
) -> Grid:
    """The rows that are neither blank nor comments. `rewrite` sees lines before they are split."""
    grid = Grid(Report(source.name), [])
    comments: list[Line] = []
    lines: list[Line] | None = None
    if workbook.is_workbook(source.data):
        grid.lettered = True
        rows = workbook.read_sheet(source.data, grid.report)
        if all(len(_trimmed(cells)) <= 1 and DateCell not in map(type, cells) for _, cells in rows):
            # Text that was pasted or opened in a spreadsheet lands whole in its first column.
            lines = [(number, cells[0]) for number, cells in rows if cells]
            grid.lettered = False
    else:
        lines = text.read_lines(source.data, grid.report)
    if lines is not None:
        declared = text.take_declared_separator(lines)
        lines = _without_comments(lines, comments)
        lines = rewrite(lines) if rewrite else lines
        grid.separator = declared or text.find_separator(lines, ragged)
        rows = text.split_lines(lines, grid.separator, grid.report)
    for number, cells in rows:
        if _trimmed(cells):
            if _COMMENT.match(cells[0]) and (grid.rows or cells[0] != "#"):
                comments.append((number, " ".join(cells)))
            else:
                grid.rows.append(Row(number, cells))
    if not grid.rows:
        raise grid.report.refusal("it holds no table; give at least one row of values")
    if comments:
        first = min(comments)[0]
        many = f"{len(comments):,} comments, the first" if len(comments) > 1 else "the comment"
        grid.report.note(f"Skipped {many} in row {first}.")
        grid.comment = max((c for c in comments if c[0] < grid.rows[0].number), default=None)
    return grid


def _without_comments(lines: list[Line], comments: list[Line]) -> list[Line]:
    kept: list[Line] = []
    for number, line in lines:
        # A lone # may head a column of row numbers.
        if _COMMENT.match(line) and (kept or not re.match(r"#[,;\t|]+\w", line)):
            comments.append((number, line))
        elif "#" in line and (remark := _REMARK.search(line)):
            comments.append((number, remark[0]))
            kept.append((number, line[: remark.start()]))
        elif not ("---" in line and _MARKDOWN_RULE.fullmatch(line)):
            kept.append((number, line))
    return kept


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def counts_from(cells: Sequence[str], *starts: int) -> bool:
    """Whether the cells number themselves, as a pandas index does from 0."""
    return any(all(cell == str(n) for n, cell in enumerate(cells, start)) for start in starts)


def heading_key(cell: str) -> str:
    """A heading without what varies: case, spaces and punctuation. Signs matter in P(y = -1)."""
    key = re.sub(r"[^\w-]|_|-(?!\d)", "", cell.casefold().replace("−", "-"))
    return "" if re.fullmatch(r"unnamed\d+", key) else key
