"""Names for the kinds of numpy array that pass between layers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pixels = NDArray[np.uint8]
"""Height x width x 4: red, green, blue and alpha."""


def counting(counts: Array) -> Array:
    """0, 1, ... up to each count in turn: [2, 3] gives [0, 1, 0, 1, 2]."""
    ends = np.cumsum(counts)
    total = int(ends[-1]) if len(ends) else 0
    result: Array = np.arange(total) - np.repeat(ends - counts, counts)
    return result
