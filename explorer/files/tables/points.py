"""Points on a line or in the plane, with or without labels."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from explorer.files.tables.cells import DECIMAL_COMMA, is_value, label_of, looks_numeric
from explorer.files.tables.columns import arrange, find_roles, is_numeric, note_unused, read_numbers
from explorer.files.tables.grid import Grid, Row, heading_key
from explorer.files.tables.loading import read_grid
from explorer.files.tables.source import Reading, Source
from explorer.files.tables.text import Line
from explorer.models.errors import quoted

_ROLES = {
    **dict.fromkeys(("x", "xs", "xcoord", "xcoordinate", "xvalue", "xpos", "position"), "x"),
    **dict.fromkeys(("y", "ys", "ycoord", "ycoordinate", "yvalue", "ypos"), "y"),
    **dict.fromkeys(("label", "labels", "class", "sign", "target", "positive"), "label"),
    **dict.fromkeys(("name", "names", "id", "index", "point", "points"), "name"),
    **{key: key for key in ("x0", "x1", "x2", "z")},
}
_PAIR = re.compile(r"[(\[] ?([-+−\d.][^()\[\]]{0,200})[)\]]")
_AROUND = ' \t,;|:="[]{}'


@dataclass(frozen=True)
class LabelledPoints:
    points: tuple[tuple[Fraction, Fraction], ...]
    """On a line, y is 0."""
    labels: tuple[bool, ...] | None


def read_points(
    source: Source, dimensions: Literal[1, 2], transpose: bool = False
) -> Reading[LabelledPoints]:
    grid = read_grid(source, _unbracket if dimensions == 2 else _on_a_line)
    header = arrange(grid, transpose, _ROLES)
    if header:
        axes, label = _by_heading(grid, header, dimensions)
    else:
        if dimensions == 1 and len(grid.rows) == 1 and _is_row_of_points(grid):
            grid.transpose()
        axes, label = _by_position(grid, dimensions)
    xs, *rest = read_numbers(grid, axes)
    ys = rest[0] if rest else [Fraction(0)] * len(xs)
    labels = None
    if label is not None:
        positive = grid.check_labels(grid.rows, range(label, label + 1))
        labels = tuple(cell in positive for cell in grid.column(label))
    return grid.report.reading(LabelledPoints(tuple(zip(xs, ys, strict=True)), labels))


def _unbracket(lines: list[Line]) -> list[Line]:
    """Turns "A (1, 2) +" into cells, and "(1, 2), (3, 4)" into rows."""
    if not lines or not _PAIR.search(lines[-1][1]):
        return lines
    rewritten = []
    for number, line in lines:
        parts = _PAIR.split(line)
        pairs = [pair.strip() for pair in parts[1::2]]
        around = [part.strip(_AROUND) for part in parts[::2]]
        # A lone number in brackets is an accountant's negative, and no point.
        if not pairs or not all(re.search(r"[,;\s]", pair) for pair in pairs):
            rewritten.append((number, line))
        elif not any(around):
            rewritten += [(number, _spaced(pair)) for pair in pairs]
        elif len(pairs) == 1:
            cells = [around[0], _spaced(pairs[0]), around[1]]
            mark = next((mark for mark in ";\t," if mark in cells[1]), " ")
            rewritten.append((number, mark.join(cell for cell in cells if cell)))
        else:
            rewritten.append((number, line))
    return rewritten


def _spaced(pair: str) -> str:
    """In (0,5, 1,5) only the comma with a space separates."""
    return pair.replace(", ", ";") if ", " in pair and re.search(r"\d,\d", pair) else pair


def _on_a_line(lines: list[Line]) -> list[Line]:
    """Quotes a lone column with decimal commas, where something shows that it is one column."""
    if lines and (match := re.fullmatch(r"\s*[\[{](.*)[\]}]\s*", lines[-1][1])):
        lines = [*lines[:-1], (lines[-1][0], match[1])]
    texts = [line.strip() for _, line in lines]
    start = next((at for at, line in enumerate(texts) if looks_numeric(line)), 0)
    others = [line for line in texts[start:] if not DECIMAL_COMMA.fullmatch(line)]
    if not all(re.fullmatch(r"[-+−]?[\d/]+", line) for line in others):
        return lines
    headed = start > 0 and heading_key(texts[start - 1]) in _ROLES
    if headed or others:
        return [*lines[:start], *((n, f'"{line.strip()}"') for n, line in lines[start:])]
    return lines


def _is_row_of_points(grid: Grid) -> bool:
    row = grid.rows[0]
    if len(row.cells) > 1 and heading_key(row.cells[0]) == "x":
        grid.drop_first_column()
        return True
    if len(row.cells) == 2 and grid.separator == "," and all(map(looks_numeric, row.cells)):
        grid.report.note(f"Took {quoted(','.join(row.cells))} for two points.")
    return all(map(looks_numeric, row.filled))


def _are_labels(cells: list[str]) -> bool:
    return all(label_of(cell) is not None for cell in cells)


def _by_heading(grid: Grid, header: Row, dimensions: int) -> tuple[list[int], int | None]:
    found = find_roles(grid, header, _ROLES)
    label = found.get("label")
    axes = [found[role] for role in ("x0", "x1", "x2") if role in found and "x" not in found]
    axes += [found[role] for role in ("x", "y", "z") if role in found]
    # In learning theory y is the label.
    spare_y = len(axes) == dimensions + 1 and axes[-1] == found.get("y")
    if spare_y and label is None and _are_labels(grid.column(axes[-1])):
        label = axes.pop()
        grid.report.note(f"Took {grid.column_place(label)} (y) for the labels.")
    if len(axes) > dimensions:
        space = "on a line" if dimensions == 1 else "in the plane"
        cause = f"is one coordinate too many for points {space}; remove it, or head it label"
        raise grid.refusal(header, axes[dimensions], cause)
    if not axes:
        headed = [index for index, cell in enumerate(header.cells) if cell and index != label]
        axes = [index for index in headed if is_numeric(grid.column(index))]
        if len(axes) > 1 and found.get("name") in axes:
            axes.remove(found["name"])
        if len(axes) == dimensions:
            headings = " and ".join(quoted(header.cells[index]) for index in axes)
            grid.report.note(f"Took {headings} for {_wanted(dimensions)}.")
    if len(axes) != dimensions:
        raise grid.report.refusal(
            f"the header {quoted(' '.join(header.filled))} does not name {_wanted(dimensions)}; "
            f"head the coordinates {_wanted(dimensions)}, or transpose the table",
            grid.row_place(header),
        )
    note_unused(grid, header, [*axes, *([] if label is None else [label])])
    return axes, label


def _wanted(dimensions: int) -> str:
    return "x" if dimensions == 1 else "x and y"


def _by_position(grid: Grid, dimensions: int) -> tuple[list[int], int | None]:
    headers = "x or x,label" if dimensions == 1 else "x,y,label"
    fix = f"add a header such as {headers}, or transpose the table"
    first = grid.rows[0]
    for row in grid.rows:
        if len(row.cells) > min(len(first.cells), dimensions + 2):
            index = min(len(first.cells), dimensions + 2)
            raise grid.refusal(row, index, f"is one cell too many; {fix}")
    indices = list(range(grid.width))
    if len(indices) <= dimensions:
        return list(range(dimensions)), None
    label = None
    for index in list(indices):
        cells = grid.column(index)
        if len(indices) > dimensions and not is_numeric(cells):
            indices.remove(index)
            if label is None and sum(map(is_value, cells)) > len(cells) / 2:
                label = index
            else:
                grid.report.note(f"Took {grid.column_place(index)} for names, which are not used.")
    if len(indices) == dimensions + 1 and label is None:
        cells = grid.column(indices[-1])
        # On a line, 0 and 1 could as well be a y, or the digit after a decimal comma.
        signed = any(cell.startswith(("+", "-", "−")) for cell in cells)
        if _are_labels(cells) and (dimensions == 2 or (signed and "0" not in cells)):
            label = indices.pop()
            grid.report.note(f"Took {grid.column_place(label)} for the labels.")
    if len(indices) > dimensions:
        cause = f"is in a column of numbers beyond {_wanted(dimensions)}; {fix}"
        raise grid.refusal(first, indices[dimensions], cause)
    return indices, label
