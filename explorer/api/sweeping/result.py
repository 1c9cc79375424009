"""A finished sweep, as NumPy columns."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.api.sweeping.printing import described
from explorer.api.sweeping.rows import Cell, Row, columns_for
from explorer.models.constructions import CONSTRUCTIONS

_TEXT = ("construction", "learner", "ties", "truth", "method", "note")
_WHOLE = {"m", "trials", "seed"} | {
    each.name for kind in CONSTRUCTIONS.values() for each in kind.parameters if each.whole
}


class Sweep:
    """One row a combination. `result["mean"]` and `result.mean` are the same array.

    A missing number is NaN and a missing text is empty. `pandas.DataFrame(result.columns)` makes
    a data frame.
    """

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows

    @cached_property
    def columns(self) -> dict[str, NDArray[Any]]:
        """The columns of the CSV file, by name."""
        rows = self.rows
        return {name: _array(name, [row[name] for row in rows]) for name in rows[0]}

    @property
    def rows(self) -> list[dict[str, Cell]]:
        """The same as plain Python values, with None where one is missing."""
        return [row.cells() for row in self._rows]

    @property
    def faults(self) -> tuple[str, ...]:
        """What went wrong in users' learners, each message once."""
        return tuple(dict.fromkeys(row.note or "" for row in self._rows if row.method == "fault"))

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self.columns:
            raise KeyError(f"There is no column {name!r}. There are {', '.join(self.columns)}.")
        return self.columns[name]

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name.startswith("_") or name not in columns_for(self._rows[0].parameters):
            raise AttributeError(f"A sweep has no column {name!r}.")
        return self.columns[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.columns]

    def __repr__(self) -> str:
        return described(self._rows)


def _array(name: str, cells: list[Cell]) -> NDArray[Any]:
    if name in _TEXT:
        # Fixed-width strings would give every row the room of the longest note.
        return np.array([cell or "" for cell in cells], dtype=object)
    if name == "seed" and any(cell and int(cell) > 2**53 for cell in cells):
        return np.array(cells, dtype=object)  # A float would round it.
    if name in _WHOLE and None not in cells:
        return np.array(cells, dtype=np.int64)
    return np.array(cells, dtype=np.float64)
