"""Short names for the array types used throughout."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Complexes = NDArray[np.complex128]

# Once glibc has freed a block this large, it reuses the memory of smaller temporary arrays. Until
# then it asks the system for fresh pages each time, which doubles the time of a law.
np.empty(8_000_000, dtype=np.uint8)
