"""Names for the kinds of numpy array that pass between layers."""

from ctypes import addressof, c_char
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pixels = NDArray[np.uint8]
"""Height x width x 4: red, green, blue and alpha."""


def counting(counts: Array, firsts: Any = 0) -> Array:
    """That many numbers from each of `firsts` on: [2, 3] gives [0, 1, 0, 1, 2]."""
    result: Array = (firsts + counts - counts.cumsum()).repeat(counts)
    result += np.arange(len(result))
    return result


def address(array: Array) -> int:
    """Of a writable, contiguous array's data. Several times quicker than `array.ctypes.data`."""
    return addressof(c_char.from_buffer(array.data))


def distinct(values: Any) -> list[int]:
    """In order. `np.unique` imports `numpy.ma` when first called, which takes most of a frame."""
    return sorted(set(np.ravel(values).tolist()))
