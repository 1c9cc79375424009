"""How the number of labelings grows with the number of points."""

import math

from explorer.models.classes.base import HypothesisClass, Points
from explorer.models.laws.law import Checkpoint


def sauer_bound(n: int, vc_dimension: int | None) -> int:
    """No class of this dimension has more labelings of n points."""
    largest = n if vc_dimension is None else min(n, vc_dimension)
    return sum(math.comb(n, size) for size in range(largest + 1))


def prefix_counts(
    hypothesis_class: HypothesisClass, points: Points, checkpoint: Checkpoint = lambda: None
) -> tuple[int, ...]:
    """The count on the first 0, 1, …, n points."""
    hypothesis_class.check(points)
    return tuple(hypothesis_class.count(points[:n], checkpoint) for n in range(len(points) + 1))
