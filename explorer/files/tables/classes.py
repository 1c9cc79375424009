"""A finite class from any of its three forms."""

from typing import Literal

import numpy as np

from explorer.files.tables.edges import read_edges
from explorer.files.tables.matrix import read_matrix
from explorer.files.tables.sets import read_sets
from explorer.files.tables.source import Reading, Source
from explorer.models.errors import InputError, quoted
from explorer.models.finite.tables import FiniteClass, default_names

_READERS = {"matrix": read_matrix, "sets": read_sets, "edges": read_edges}


def read_class(
    source: Source, form: Literal["matrix", "sets", "edges"] = "matrix", transpose: bool = False
) -> Reading[FiniteClass]:
    """`transpose` swaps hypotheses and points."""
    if form not in _READERS:
        raise InputError(f"There is no form {quoted(form)}; choose matrix, sets or edges.")
    report, matrix, hypotheses, points = _READERS[form](source)
    if transpose and form != "edges":  # An undirected graph is its own transpose.
        matrix, hypotheses, points = np.ascontiguousarray(matrix.T), points, hypotheses
    rows, columns = matrix.shape
    return report.reading(
        FiniteClass(
            matrix, hypotheses or default_names("h", rows), points or default_names("x", columns)
        )
    )
