"""The one reader behind every kind of table: from a source to a grid."""

import re
from collections.abc import Callable

from explorer.files.tables import text, workbook
from explorer.files.tables.cells import DateCell
from explorer.files.tables.grid import Grid, Row, trimmed
from explorer.files.tables.source import Report, Source
from explorer.files.tables.text import Line

# Neither #1, which is a name, nor a spreadsheet's #N/A or #DIV/0!.
_COMMENT = re.compile(r"\s*(?:#(?!\d|N/A|[A-Z/0]+[!?])|%|//)")
_REMARK = re.compile(r'\s#\s[^"]{0,500}$')
_MARKDOWN = re.compile(r"(?=.*\|)(?=.*---)[-|:+\s]+|\s*```\w*\s*")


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
        if all(len(trimmed(cells)) <= 1 and DateCell not in map(type, cells) for _, cells in rows):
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
        if trimmed(cells):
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
        elif not (("---" in line or "```" in line) and _MARKDOWN.fullmatch(line)):
            kept.append((number, line))
    return kept
