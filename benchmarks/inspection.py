"""The class inspector against brute force. Run as `python benchmarks/inspection.py`."""

import itertools
from functools import partial

import numpy as np
from timing import report, seconds

from explorer.models.arrays import Bools
from explorer.models.finite.families import FAMILIES
from explorer.models.finite.inspection import inspect_class
from explorer.models.finite.tables import FiniteClass


def brute_force(matrix: Bools) -> None:
    """Every pair of rows, and every subset of up to 12 columns, each with array operations."""
    for row in matrix:
        (matrix != row).sum(axis=1).max()
    for size in range(1, 13):
        digits = 1 << np.arange(size)
        for subset in itertools.combinations(range(matrix.shape[1]), size):
            np.count_nonzero(np.bincount(matrix[:, subset] @ digits))


def main() -> None:
    rng = np.random.default_rng(0)
    classes = {
        "intervals on 16 points": FAMILIES["intervals"].build({"n": 16}),
        "at most 3 ones of 16": FAMILIES["at-most-d-ones"].build({"n": 16, "d": 3}),
        "parities on 15 points": FAMILIES["parities"].build({"n": 15}),
        "random 100 × 16, a tenth ones": FiniteClass.unnamed(rng.random((100, 16)) < 0.1),
        "random 100 × 14, half ones": FiniteClass.unnamed(rng.random((100, 14)) < 0.5),
    }
    for name, finite_class in classes.items():
        found = inspect_class(finite_class)
        settled = found.exact and all(finding.exact for finding in found.growth)
        report(
            f"inspect: {name}{'' if settled else ' (cut short)'}",
            seconds(partial(inspect_class, finite_class), repeats=3),
            "brute force",
            seconds(partial(brute_force, finite_class.matrix), repeats=3),
        )


if __name__ == "__main__":
    main()
