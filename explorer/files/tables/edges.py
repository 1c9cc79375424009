"""A graph as a list of edges, and the class of its closed neighbourhoods."""

import re

import numpy as np

from explorer.files.tables.cells import DATE_CAUSE, DateCell, is_value
from explorer.files.tables.grid import MOST_TITLES, Grid, Row, counts_from, heading_key, read_grid
from explorer.files.tables.incidence import Incidence, blank_matrix, number_points
from explorer.files.tables.source import Source
from explorer.files.tables.text import Line

_END = re.compile(
    r"(?:source|target|from|to|src|dst|dest|destination|start|end|head|tail|node|vertex|id)"
    r"(?:node|vertex)?(?:id)?[12ab]?"
)
# Vertices have such names too, so these count as headings only above numbers.
_NUMBERED_END = re.compile(r"(?:node|vertex)[12ab]")
_ARROW = re.compile(r" *(?:<?-+>|→) *| +(?:--?|–|—) +")
# What Python and networkx write: (1, 2), and 1 2 {}.
_DRESSED = re.compile(r"\s*[(\[{]([^(){}\[\]]*)[)\]}],?\s*|(.*) \{\}\s*")


def read_edges(source: Source) -> Incidence:
    grid = read_grid(source, _as_cells)
    ends = _find_ends(grid)
    mentions = []
    for row in grid.rows:
        for index in ends:
            vertex = row.cell(index)
            if not vertex:
                raise grid.refusal(row, index, "should name a vertex; give two on each line")
            if isinstance(vertex, DateCell):
                raise grid.refusal(row, index, DATE_CAUSE)
            mentions.append(vertex)
    columns = number_points(mentions, grid.report)
    matrix = blank_matrix(len(columns), len(columns), grid.report)
    one, other = np.array([columns[vertex] for vertex in mentions]).reshape(-1, 2).T
    matrix[one, other] = matrix[other, one] = True
    np.fill_diagonal(matrix, True)
    return Incidence(grid.report, matrix, tuple(columns), tuple(columns))


def _as_cells(lines: list[Line]) -> list[Line]:
    arrows = all(
        len(_ARROW.findall(line)) == 1 and not re.search("[,;\t|]", line) for _, line in lines[-2:]
    )
    rewritten = []
    for number, line in lines:
        if match := _DRESSED.fullmatch(line):
            line = match[1] or match[2] or line
        rewritten.append((number, _ARROW.sub("\t", line) if arrows else line))
    return rewritten


def _find_ends(grid: Grid) -> list[int]:
    """The two columns of vertices, once titles and the header are out of the way."""
    header = _take_header(grid)
    width = max(2, len(header.cells)) if header else 2
    for row in grid.rows:
        if len(row.cells) > width:
            cause = "is one cell too many; give two vertices a line, or a header with source,target"
            raise grid.refusal(row, width, cause)
    if not header or width == 2:
        return [0, 1]
    ends = _named_ends(header)
    if len(ends) != 2:
        ends = [index for index, cell in enumerate(header.cells) if heading_key(cell)]
    if len(ends) != 2:
        raise grid.refusal(header, 2, "is a third column; head two of them source and target")
    for index in range(width):
        if index not in ends:
            grid.report.note(f"Did not use {grid.column_place(index)}.")
    return ends


def _named_ends(row: Row) -> list[int]:
    keys = [heading_key(cell) for cell in row.cells]
    return [index for index, key in enumerate(keys) if key != "id" and _END.fullmatch(key)]


def _take_header(grid: Grid) -> Row | None:
    top = grid.rows[: min(MOST_TITLES, len(grid.rows) - 1)]
    found = next((at for at, row in enumerate(top) if _is_header(row, at, grid)), None)
    if found is None:
        # Words above nothing but numbers are no edge, and neither is a line of another length.
        words = next((at for at, row in enumerate(top) if is_value(row.filled[0])), len(top))
        if words and all(is_value(cell) for row in grid.rows[words:] for cell in row.filled):
            last = grid.rows[words - 1].filled
            if not any(map(is_value, last)) and len(last) > 1:
                width = len(grid.rows[words].filled)
                found = words - 1 if len(last) in (2, width) else None
            if found is None and (len(last) != 2 or not is_value(last[1])):
                grid.skip(words)
        else:
            grid.skip(next((at for at, row in enumerate(top) if not _is_title(row)), len(top)))
    grid.skip(found or 0)
    grid.drop_blank_columns()
    header = grid.rows[0]
    pandas = header.cells == ["", "0", "1"] and len(grid.rows) > 1
    if found is None and not pandas:
        return None
    grid.skip(1, "header")
    if len(header.cells) == 2 == grid.width - 1 and counts_from(grid.column(0), 0, 1):
        if grid.separator == " ":  # As R and pandas print a table.
            return Row(header.number, ["", *header.cells])
    return header


def _is_title(row: Row) -> bool:
    return (len(row.filled) == 1 and " " in row.filled[0]) or len(row.filled) > 3


def _is_header(row: Row, at: int, grid: Grid) -> bool:
    keys = [heading_key(cell) for cell in row.filled]
    ends = _named_ends(row)
    if keys not in (["u", "v"], ["i", "j"], ["id1", "id2"]) and len(ends) != 2:
        return False
    if any(is_value(other.filled[0]) and len(other.filled) == 2 for other in grid.rows[:at]):
        return False
    others = {cell for other in grid.rows if other is not row for cell in other.cells}
    if any(_NUMBERED_END.fullmatch(heading_key(cell)) for cell in others):
        return False
    if len(keys[0]) == 1 and at:
        return False
    return others.isdisjoint(row.filled)
