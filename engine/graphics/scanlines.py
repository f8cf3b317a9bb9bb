"""Fills outlines with one-pixel rows. Any shape works, concave or crossing itself, and alike on every renderer."""

from itertools import chain

import numpy as np

from engine.core.arrays import Array, counting
from engine.core.errors import EngineError

Contour = list[complex]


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
    shape_of_edge = np.repeat(np.repeat(np.arange(len(shapes)), [len(shape) for shape in shapes]), lengths)

    # Where each edge crosses the middle of each row of pixels.
    width, height = canvas_size
    row_at_start = _pixel(start.imag, height)
    rows_down = row_at_start[following] - row_at_start
    crossings = np.abs(rows_down)
    edge = np.repeat(np.arange(len(start)), crossings)
    y = np.minimum(row_at_start, row_at_start[following])[edge] + counting(crossings)
    slope = (end.real - start.real) / np.where(rows_down, end.imag - start.imag, 1)
    x = _pixel(start.real[edge] + (y + 0.5 - start.imag[edge]) * slope[edge], width)

    # Left to right along each row of each shape, the pixels are inside while the winding is not zero.
    shape = shape_of_edge[edge]
    order = np.argsort((shape * height + y) * (width + 1) + x)
    outside = np.cumsum(np.sign(rows_down)[edge[order]]) == 0
    left, right = order[np.roll(outside, 1)], order[outside]
    filled = x[right] > x[left]
    left, right = left[filled], right[filled]
    return shape[left], x[left] + 1j * y[left], x[right] - x[left]


def _pixel(coordinate: Array, limit: int) -> Array:
    rounded: Array = np.clip(np.floor(coordinate + 0.5), 0, limit).astype(np.intp)
    return rounded
