"""Finds the rows of pixels inside outlines. A shape may be concave or cross itself."""

from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Array, counting
from engine.core.errors import EngineError
from engine.graphics.render.atlas import NOT_FINITE_SHAPE
from engine.graphics.render.portable.contours import Contour
from engine.graphics.render.view import View

_Y_SHIFT, _SHAPE_SHIFT = 17, 33
_LEAN = 1e-6  # A line that is level or upright is tilted by this many pixels, so that it has a slope.


class Rows(NamedTuple):
    """Stretches of pixels within the canvas, none empty, in the order of the shapes that own them."""

    owner: Array
    x: Array
    y: Array
    length: Array


def rows_inside(shapes: list[list[Contour]], owners: Array, canvas_size: tuple[int, int]) -> Rows:
    """The rows of all these shapes. A pixel is inside if the contours wind round it (the non-zero rule)."""
    contours = list(chain.from_iterable(shapes))
    lengths = np.fromiter(map(len, contours), np.intp, len(contours))
    start = np.fromiter(chain.from_iterable(contours), np.complex128, int(lengths.sum()))
    following = np.arange(1, len(start) + 1)
    ends = lengths.cumsum()
    following[ends - 1] = ends - lengths
    end = start[following]
    shape_of_edge = owners.astype(np.int64).repeat(list(map(len, shapes))).repeat(lengths)

    # Where each edge crosses the middle of each row of pixels.
    width, height = canvas_size
    row_at_start = _pixel(start.imag, height)
    rows_down = row_at_start[following] - row_at_start
    crossings = np.abs(rows_down)
    y = counting(crossings, np.minimum(row_at_start, row_at_start[following]))
    slope = (end.real - start.real) / np.where(rows_down, end.imag - start.imag, 1)
    x = (y + 0.5 - start.imag.repeat(crossings)) * slope.repeat(crossings)
    x += start.real.repeat(crossings)

    # One integer holds a crossing's shape, y, x and direction, since numpy sorts values far faster than indexes.
    keys = (shape_of_edge << _SHAPE_SHIFT | (rows_down > 0)).repeat(crossings)
    keys |= y << _Y_SHIFT
    keys |= _pixel(x, width) << 1
    keys.sort()

    # Left to right along each row of each shape, the pixels are inside while the winding is not zero.
    closing = ((2 * (keys & 1) - 1).cumsum() == 0).nonzero()[0]
    left = keys.take(np.append(0, closing + 1)[:-1])
    length = (keys.take(closing) >> 1) - (left >> 1)
    left, length = left[length > 0], length[length > 0]
    columns = (left >> _SHAPE_SHIFT, left >> 1 & 0xFFFF, left >> _Y_SHIFT & 0xFFFF, length)
    return Rows(*(column.astype(np.intp, copy=False) for column in columns))


def rows_along(ends: Array, width: Any, view: View, owners: Array, canvas_size: tuple[int, int]) -> Rows:
    """The rows of straight lines from `ends[0]` to `ends[1]`. A line has one stretch in a row, so no sort is needed."""
    require_finite(ends)
    require_finite(width)
    start, end = ends * view.turn + view.shift
    start, end = np.where(start.imag <= end.imag, (start, end), (end, start))
    along = end - start
    along += _LEAN * (1 + 1j) * ((np.abs(along.real) < _LEAN / 2) | (along.imag < _LEAN / 2))
    across = along * (0.5j * abs(view.turn) * width / np.abs(along))
    first = _pixel(start.imag - np.abs(across.imag), canvas_size[1])
    counts = _pixel(end.imag + np.abs(across.imag), canvas_size[1]) - first

    # A line is where two endless strips cross: one between its sides, and one between its ends.
    slope, below = along.real / along.imag, first + 0.5 - start.imag
    middle, half = start.real + below * slope, np.abs(across.real - across.imag * slope)
    at_start = start.real - below / slope
    at_end = at_start + along.real + along.imag / slope
    lines = (
        middle - half,
        middle + half,
        slope,
        np.minimum(at_start, at_end),
        np.maximum(at_start, at_end),
        -1 / slope,
    )
    line = np.arange(len(counts)).repeat(counts)
    side_left, side_right, side_step, end_left, end_right, end_step = np.array(lines).take(line, axis=1)
    step = counting(counts)
    side_step *= step
    end_step *= step
    left = _pixel(np.maximum(side_left + side_step, end_left + end_step), canvas_size[0])
    length = _pixel(np.minimum(side_right + side_step, end_right + end_step), canvas_size[0]) - left
    rows = Rows(owners.take(line), left, first.take(line) + step, length)
    inked = (length > 0).nonzero()[0]
    return rows if len(inked) == len(line) else Rows(*(column.take(inked) for column in rows))


def require_finite(points: Array) -> None:
    if not (np.abs(points) < 1e30).all():
        raise EngineError(NOT_FINITE_SHAPE)


def _pixel(coordinate: Array, limit: int) -> Array:
    rounded: Array = np.minimum(np.maximum(coordinate + 0.5, 0), limit).astype(np.intp)
    return rounded
