"""Type names and small helpers for numpy arrays."""

from ctypes import addressof, c_char
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pixels = NDArray[np.uint8]
"""A picture as an array of height x width x 4 (red, green, blue and alpha)."""


def counting(counts: Array, firsts: Any = 0) -> Array:
    """Join ranges that begin at `firsts` and have `counts` numbers. Counts of [2, 3] give [0, 1, 0, 1, 2]."""
    result: Array = (firsts + counts - counts.cumsum()).repeat(counts)
    result += np.arange(len(result))
    return result


def address(array: Array) -> int:
    """Return the memory address of a writable, contiguous array. This is faster than `array.ctypes.data`."""
    return addressof(c_char.from_buffer(array.data))


def distinct(values: Any) -> list[int]:
    """Return each value once, sorted. `np.unique` is not used, because its first call takes most of a frame.

    That call is slow because it imports `numpy.ma`.
    """
    return sorted(set(np.ravel(values).tolist()))
