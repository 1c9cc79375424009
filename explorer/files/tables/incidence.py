"""What the three forms of a class share."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from explorer.files.tables.source import Report
from explorer.models.arrays import Bools
from explorer.models.errors import quoted
from explorer.models.finite.tables import MOST_ENTRIES

NAME_HEADINGS = frozenset(
    {"name", "names", "hypothesis", "hypotheses", "id", "index", "row", "concept", "set"}
)
WHOLE = re.compile(r"-?\d{1,18}", re.ASCII)


class Incidence(NamedTuple):
    """A class before any transposing. Names are empty where the source gives none."""

    report: Report
    matrix: Bools
    hypotheses: tuple[str, ...]
    points: tuple[str, ...]


def blank_matrix(rows: int, columns: int, report: Report) -> Bools:
    if rows * columns > MOST_ENTRIES:
        raise report.refusal(
            f"{rows:,} hypotheses on {columns:,} points pass the limit of {MOST_ENTRIES:,} "
            "entries; use a smaller class"
        )
    return np.zeros((rows, columns), dtype=np.bool_)


def number_points(mentions: Iterable[str], report: Report) -> dict[str, int]:
    """A column for each name: whole numbers in rising order, others as they first appear."""
    names = list(dict.fromkeys(mentions))
    if all(WHOLE.fullmatch(name) for name in names):
        names.sort(key=int)
    spellings: dict[str, str] = {}
    for name in names:
        plain = re.sub(r"^0+(?=\d)|(?<=\d)\.0+$", "", name.casefold())
        if (other := spellings.setdefault(plain, name)) != name:
            report.note(f"Took {quoted(other)} and {quoted(name)} for different points.")
            break
    return {name: column for column, name in enumerate(names)}
