"""A graph as a list of edges, and the class of its closed neighbourhoods."""

import re

import numpy as np

from explorer.files.tables.cells import is_value
from explorer.files.tables.grid import Grid, Row, counts_from, heading_key
from explorer.files.tables.incidence import Incidence, blank_matrix, number_points
from explorer.files.tables.loading import read_grid
from explorer.files.tables.source import Source
from explorer.files.tables.text import SPACES, Line
from explorer.files.tables.titles import MOST_TITLES
from explorer.models.errors import quoted

_END = re.compile(
    r"(?:source|target|from|to|src|dst|dest|destination|start|end|head|tail|node|vertex|id)"
    r"(?:node|vertex)?(?:id)?[12ab]?"
)
# Where other vertices have such names, "node1 node2" is an edge.
_NUMBERED_END = re.compile(r"(?:node|vertex|id)(?:\d+|[a-z])")
_ARROW = re.compile(r"<?--?>|→| (?:--?|–|—) ")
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
                cause = "should name a vertex; give two on each line, and start other lines with #"
                raise grid.refusal(row, index, cause)
            grid.check_name(row, index)
            mentions.append(vertex)
    names, columns = number_points(mentions, grid.report)
    matrix = blank_matrix(len(names), len(names), grid.report)
    one, other = np.array([columns[vertex] for vertex in mentions]).reshape(-1, 2).T
    matrix[one, other] = matrix[other, one] = True
    np.fill_diagonal(matrix, True)
    return Incidence(grid.report, matrix, names, names)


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
    titles, headed = _find_header(grid.rows)
    grid.skip(titles)
    grid.drop_blank_columns()
    first = grid.rows[0]
    if not headed and (first.cells != ["", "0", "1"] or len(grid.rows) == 1):  # From pandas.
        return None
    header = grid.take_header()
    grid.report.note(
        f"Skipped the header {quoted(' '.join(header.filled))} in row {header.number}."
    )
    # Aligned with spaces, as R and pandas print a table, a header has no corner.
    cornerless = grid.separator == SPACES and len(header.cells) == grid.width - 1 == 2
    if cornerless and counts_from(grid.column(0), 0, 1):
        return Row(header.number, ["", *header.cells])
    return header


def _find_header(rows: list[Row]) -> tuple[int, bool]:
    """How many titles there are, and whether a header follows them."""
    for at in range(min(MOST_TITLES, len(rows))):
        if _is_usual_header(rows, at):
            return at, True
    top = rows[: min(MOST_TITLES, len(rows) - 1)]
    words = next((at for at, row in enumerate(top) if is_value(row.filled[0])), len(top))
    # Words above nothing but numbers are no edge.
    if words and all(is_value(cell) for row in rows[words:] for cell in row.filled):
        last = rows[words - 1].filled
        if len(last) in (2, len(rows[words].filled)) and not any(map(is_value, last)):
            return words - 1, True
        if all(len(row.filled) != 2 or not is_value(row.filled[1]) for row in top[:words]):
            return words, False
    return next((at for at, row in enumerate(top) if not _is_title(row, rows[-1])), len(top)), False


def _is_title(row: Row, edge: Row) -> bool:
    cells = row.filled
    prose = " " in cells[0] if len(cells) == 1 else len(cells) > 3
    return prose and len(edge.filled) == 2 and not is_value(cells[0])


def _is_usual_header(rows: list[Row], at: int) -> bool:
    row = rows[at]
    keys = [heading_key(cell) for cell in row.filled]
    letters = keys in (["u", "v"], ["i", "j"]) and at == 0 and len(rows) > 1
    if not letters and len(_named_ends(row)) != 2:
        return False
    others = {cell for other in rows if other is not row for cell in other.filled}
    if letters:  # Among other letters these are vertices.
        return not any(len(cell) == 1 and cell.isalpha() for cell in others)
    # Nor is it a header if what stands above it is part of the graph.
    below = {cell for other in rows[at + 1 :] for cell in other.filled}
    if any(not below.isdisjoint(other.filled) and len(other.filled) == 2 for other in rows[:at]):
        return False
    numbered = any(_NUMBERED_END.fullmatch(heading_key(cell)) for cell in others)
    return not numbered and below.isdisjoint(row.filled)
