"""A class as a list of sets, one a line."""

import re
from typing import NamedTuple

from explorer.files.tables.cells import is_value
from explorer.files.tables.grid import Grid, Row, heading_key
from explorer.files.tables.incidence import NAME_HEADINGS, Incidence, blank_matrix, number_points
from explorer.files.tables.loading import read_grid
from explorer.files.tables.source import Source
from explorer.files.tables.text import SPACES, split_words
from explorer.files.tables.titles import MOST_TITLES
from explorer.models.errors import quoted
from explorer.models.finite.tables import default_names

_BREAK = "\0"
"""Stands between cells, since no text holds it."""
_BRACED = re.compile(r"([^{}\[\]]*)(?:\{([^{}]*)\}|[(\[]([^()\[\]]*)[)\]])[,;\0 ]*")
_EMPTY = ("∅", "Ø", "set()")
_MEMBER_HEADINGS = {"points", "members", "elements", "items", "set", "sets", "positives"}


class _Set(NamedTuple):
    row: Row
    name: str
    points: list[str]
    braced: bool


def read_sets(source: Source) -> Incidence:
    grid = read_grid(source, ragged=True)
    sets = _listed_sets(grid)
    points, columns = number_points((point for one in sets for point in one.points), grid.report)
    if not columns:
        raise grid.report.refusal("every set is empty; list at least one point")
    _check_points(sets, columns, grid)
    matrix = blank_matrix(len(sets), len(points), grid.report)
    for labels, one in zip(matrix, sets, strict=True):
        labels[[columns[point] for point in one.points]] = True
    names: tuple[str, ...] = ()
    if any(one.name for one in sets):
        defaults = default_names("h", len(sets))
        rows = [Row(s.row.number, [s.name or name]) for s, name in zip(sets, defaults, strict=True)]
        names = grid.names([(row, 0) for row in rows], "set")
    return Incidence(grid.report, matrix, names, points)


def _listed_sets(grid: Grid) -> list[_Set]:
    named = False
    for at, row in enumerate(grid.rows[: min(MOST_TITLES, len(grid.rows) - 1)]):
        keys = [heading_key(cell) for cell in row.filled]
        named = len(keys) == 2 and keys[0] in NAME_HEADINGS and keys[1] in _MEMBER_HEADINGS
        if named or (at == 0 and len(keys) == 1 and keys[0] in _MEMBER_HEADINGS | {"hypotheses"}):
            grid.skip(at)
            grid.skip(1, "header")
            break
    sets = [_parse(row, named, grid) for row in grid.rows]
    titles = _count_titles(sets)
    grid.skip(titles)
    sets = sets[titles:]
    if grid.separator != SPACES and all(len(one.points) <= 1 for one in sets):
        # No separator is left in the sets themselves, so spaces must be it.
        sets = [one._replace(points=split_words(" ".join(one.points))) for one in sets]
    return sets


def _parse(row: Row, named: bool, grid: Grid) -> _Set:
    for index in range(len(row.cells)):
        grid.check_name(row, index)
    line = _BREAK.join(row.filled)
    name = ""
    braced = _BRACED.fullmatch(line)
    if braced and "{" not in line and braced[1][-1:].isalnum():
        braced = None  # A point such as x[1].
    if braced:
        name, line = braced[1].rstrip(":= \0"), braced[2] or braced[3] or ""
    elif "{" in line or "}" in line:
        index = max(at for at, cell in enumerate(row.cells) if "{" in cell or "}" in cell)
        raise grid.refusal(row, index, "does not close one set; write each as {a, b} on a line")
    elif named:
        name, _, line = line.partition(_BREAK)
    elif match := re.match(r"([^:=]*)[:=]", line):
        name, line = match[1], line[match.end() :]
    points = [point.strip() for point in re.split("[\0,;]" if braced or named else _BREAK, line)]
    if braced:
        points = [re.sub(r"""^(['"])(.*)\1$""", r"\2", point) for point in points]
    points = [point for point in points if point]
    if len(points) == 1 and points[0] in _EMPTY:
        return _Set(row, name.replace(_BREAK, " ").strip(" :"), [], True)
    return _Set(row, name.replace(_BREAK, " ").strip(" :"), points, bool(braced))


def _count_titles(sets: list[_Set]) -> int:
    """Lines at the top that lack what all the others have: braces, names, or numbers for points."""
    for has in (
        lambda one: one.braced,
        lambda one: bool(one.name),
        lambda one: all(is_value(word) for point in one.points for word in point.split()),
    ):
        count = next((at for at, one in enumerate(sets) if has(one)), 0)
        if 0 < count <= min(MOST_TITLES, len(sets) - count) and all(map(has, sets[count:])):
            used = {point for one in sets[count:] for point in one.points}
            if all(used.isdisjoint(one.points) and _is_prose(one) for one in sets[:count]):
                return count
    return 0


def _is_prose(one: _Set) -> bool:
    return not one.braced and any(re.search(r"[^\W\d]{3}", point) for point in one.points)


def _check_points(sets: list[_Set], columns: dict[str, int], grid: Grid) -> None:
    """Any line at all is some set, so what looks like another kind of list has to be said."""
    for point in columns:
        parts = re.split(r"[\s,;|]+", point)
        if len(parts) > 1 and any(part in columns for part in parts):
            row = next(one.row for one in sets if point in one.points)
            index = next((at for at, cell in enumerate(row.cells) if point in cell), 0)
            cause = "could be one point or several; use one separator throughout"
            raise grid.refusal(row, index, cause)
    if spaced := next((point for point in columns if re.search(r"[\s,;|]", point)), None):
        grid.report.note(f"Took {quoted(spaced)} for the name of one point.")
    plain = [one for one in sets if not one.braced and not one.name]
    if any(len(set(one.points)) < len(one.points) for one in sets):
        hint = " If this is a matrix, read it as one." if len(columns) <= 2 else ""
        grid.report.note(f"Counted once a point that a set lists twice.{hint}")
    if len(plain) == len(sets) > 1:
        firsts = {one.points[0] for one in sets if one.points}
        rest = {point for one in sets for point in one.points[1:]}
        if rest and len(firsts) == len(sets) and firsts.isdisjoint(rest):
            grid.report.note("Took the first entry of each line for a point; a name needs a colon.")
        later = {point for one in sets[1:] for point in one.points}
        if later.isdisjoint(sets[0].points) and _is_prose(sets[0]):
            grid.report.note(f"Took row {sets[0].row.number} for a set; a title needs a #.")
        if sets[-1].row.number - sets[0].row.number >= len(sets):
            grid.report.note("Skipped blank lines; the empty set is written {}.")
