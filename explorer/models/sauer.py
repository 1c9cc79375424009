"""How the number of labelings grows with the number of points."""

import math

import numpy as np


def sauer_bound(n: int, vc_dimension: int | None) -> int:
    """No class of this dimension has more labelings of n points."""
    if vc_dimension is None:
        return 1 << n
    return sum(math.comb(n, size) for size in range(min(n, vc_dimension) + 1))


def log_sauer_bound(n: int, vc_dimension: int) -> float:
    """Its natural logarithm, which is quick where the sum has thousands of digits."""
    if n <= vc_dimension:
        return n * math.log(2)
    sizes = np.arange(1, vc_dimension + 1)
    logs = np.log((float(n) + 1 - sizes) / sizes).cumsum()
    return float(np.logaddexp.reduce(logs, initial=0.0))
