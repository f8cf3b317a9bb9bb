"""Fills outlines with one-pixel rows. Any shape works, concave or crossing itself, and alike on every renderer."""

from itertools import chain

import numpy as np

from engine.core.arrays import Array, counting
from engine.core.errors import EngineError

Contour = list[complex]
_Y_SHIFT, _SHAPE_SHIFT = 17, 33


def rows_inside(shapes: list[list[Contour]], canvas_size: tuple[int, int]) -> tuple[Array, Array, Array]:
    """For all shapes at once: each row's shape, its left end and its width. The non-zero winding rule holds."""
    contours = list(chain.from_iterable(shapes))
    lengths = np.fromiter(map(len, contours), np.intp, len(contours))
    start = np.fromiter(chain.from_iterable(contours), np.complex128, int(lengths.sum()))
    if not (np.abs(start) < 1e30).all():
        raise EngineError("Cannot draw a shape with a point that is NaN or infinite. Look for a division by zero.")
    following = np.arange(1, len(start) + 1)
    ends = np.cumsum(lengths)
    following[ends - 1] = ends - lengths
    end = start[following]
    shape_of_edge = np.repeat(
        np.repeat(np.arange(len(shapes), dtype=np.int64), [len(shape) for shape in shapes]), lengths
    )

    # Where each edge crosses the middle of each row of pixels.
    width, height = canvas_size
    row_at_start = _pixel(start.imag, height)
    rows_down = row_at_start[following] - row_at_start
    crossings = np.abs(rows_down)
    y = np.minimum(row_at_start, row_at_start[following]).repeat(crossings) + counting(crossings)
    slope = (end.real - start.real) / np.where(rows_down, end.imag - start.imag, 1)
    x = (y + 0.5 - start.imag.repeat(crossings)) * slope.repeat(crossings)
    x += start.real.repeat(crossings)

    # One integer holds a crossing's shape, y, x and direction, since numpy sorts values far faster than indexes.
    keys = (shape_of_edge << _SHAPE_SHIFT | (rows_down > 0)).repeat(crossings)
    keys |= y << _Y_SHIFT
    keys |= _pixel(x, width) << 1
    keys.sort()

    # Left to right along each row of each shape, the pixels are inside while the winding is not zero.
    closing = (np.cumsum(2 * (keys & 1) - 1) == 0).nonzero()[0]
    left = keys.take(np.append(0, closing + 1)[:-1])
    length = (keys.take(closing) >> 1) - (left >> 1)
    left, length = left[length > 0], length[length > 0]
    return left >> _SHAPE_SHIFT, (left >> 1 & 0xFFFF) + 1j * (left >> _Y_SHIFT & 0xFFFF), length


def _pixel(coordinate: Array, limit: int) -> Array:
    rounded: Array = (coordinate + 0.5).clip(0, limit).astype(np.int64)
    return rounded
