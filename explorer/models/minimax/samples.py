"""Samples as counts: ERM's answers to them, and their text, as in x1=1, x3=0*2."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.errors import InputError, quoted

_EXAMPLE = re.compile(r"\s*(.+?)\s*=\s*([01])\s*(?:\*\s*(\d{1,4})\s*)?(?:,|$)")


def read_sample(text: str, points: Sequence[str]) -> Ints:
    """Its examples in each cell."""
    counts, rest = np.zeros(2 * len(points), dtype=np.int64), text.strip()
    while rest:
        if not (found := _EXAMPLE.match(rest)) or (found[1] not in points and "=" in found[1]):
            raise InputError(
                f"The sample cannot be read at {quoted(rest.strip())}. Write each example as "
                f"POINT=LABEL, as in {points[0]}=1,{points[-1]}=0; *3 after one repeats it."
            )
        if found[1] not in points:
            known = ", ".join(points if len(points) <= 8 else [*points[:3], "…", points[-1]])
            raise InputError(f"The class has no point {quoted(found[1])}. It has {known}.")
        counts[points.index(found[1]) + len(points) * (found[2] == "0")] += int(found[3] or 1)
        rest = rest[found.end() :]
    return counts


def write_sample(counts: Sequence[int], points: Sequence[str]) -> str:
    return ", ".join(
        f"{point}={label}" + (f"*{count}" if count > 1 else "")
        for index, point in enumerate(points)
        for label in (1, 0)
        if (count := counts[index + len(points) * (1 - label)])
    )


def erm_choices(rows: Bools, counts: NDArray[np.integer]) -> Floats:
    """For each sample, the chance that ERM with fair ties picks each row."""
    mistakes = (np.hstack([~rows, rows]).astype(np.float64) @ counts.T.astype(np.float64)).T
    tied = mistakes == mistakes.min(axis=1, keepdims=True)
    return np.asarray(tied / tied.sum(axis=1, keepdims=True))


def erm_answers(rows: Bools, counts: Ints) -> list[tuple[Bools, float]]:
    """For one sample: the rows that it may pick, and their chances."""
    chances = erm_choices(rows, counts[None])[0]
    return [(rows[index], float(chances[index])) for index in np.flatnonzero(chances)]
