"""Finds all overlapping pairs among many boxes or circles. It uses numpy, and has no Python loop over them."""

import math
from itertools import chain
from reprlib import repr as brief
from typing import Any

import numpy as np

from engine.core.arrays import Array, counting
from engine.core.errors import EngineError

MAX_PAIRS = 30_000_000
_TRY_ALL_PAIRS = 1_500_000  # Up to this many pairs, comparing every pair is faster than sorting.
_BLOCK = 100_000  # This many comparisons are made at a time, so that their arrays fit in the CPU's cache.


def overlaps(boxes: Any, others: Any = None) -> Array:
    """Find all pairs of boxes that overlap. Boxes that only touch do not overlap.

    Args:
        boxes: An n x 4 array of x, y, width and height, a `SpriteBatch`, or a list of objects.
        others: More boxes, in any of those forms. If given, each of `boxes` is compared with each of `others`.
            By default, `boxes` are compared with each other.

    Returns:
        A sorted k x 2 array of row numbers, with each pair once. With `others`, a pair is a row of `boxes` and
        a row of `others`.

    Raises:
        EngineError: An array has another shape, holds NaN, infinity or a negative size, or over 30 million
            pairs overlap.

    Example:
        for bullet, enemy in overlaps(bullets, enemies):
            enemies[enemy].destroy()
    """
    first, second = _edges(boxes, "boxes"), None if others is None else _edges(others, "others")
    return _in_order(*_pairs(first, second))


def circle_overlaps(circles: Any, others: Any = None) -> Array:
    """Find all pairs of circles that overlap. Circles that only touch do not overlap.

    Args:
        circles: An n x 3 array of the centre's x and y and the radius. For a `SpriteBatch` or a list of objects,
            each circle is the largest that fits in the middle of the box.
        others: More circles, in any of those forms. If given, each of `circles` is compared with each of `others`.
            By default, `circles` are compared with each other.

    Returns:
        A sorted k x 2 array of row numbers, as from `overlaps`.

    Raises:
        EngineError: An array has another shape, holds NaN, infinity or a negative radius, or over 30 million
            pairs are close to each other.
    """
    first = _circles(circles, "circles")
    second = first if others is None else _circles(others, "others")
    around = [np.concatenate([c[:2] - c[2], c[:2] + c[2]]) for c in (first, second)]
    a, b = _pairs(around[0], None if others is None else around[1])
    (x, y), reach = first[:2].take(a, axis=1) - second[:2].take(b, axis=1), first[2].take(a) + second[2].take(b)
    touching = x * x + y * y < reach * reach
    return _in_order(a[touching], b[touching])


def _columns(source: Any, name: str, widths: tuple[int, ...]) -> Array:
    """A checked copy of the input, with one row for x, one for y, and one for each size."""
    try:
        if hasattr(source, "boxes"):
            source = source.boxes
        elif not isinstance(source, np.ndarray):
            source = list(source)
            if source and hasattr(source[0], "size") and hasattr(source[0], "x"):
                flat = chain.from_iterable([(obj.x, obj.y, *obj.size) for obj in source])
                source = np.fromiter(flat, float, 4 * len(source)).reshape(-1, 4)
        array = np.asarray(source, float)
    except (TypeError, ValueError, AttributeError):
        raise EngineError(
            f"{name} must be an array, a SpriteBatch or a list of objects, not {brief(source)}."
        ) from None
    if not array.size:
        return np.zeros((widths[0], 0))
    if array.ndim != 2 or array.shape[1] not in widths:
        raise EngineError(
            f"{name} must have the shape (n, {widths[0]}), not {array.shape}. Put a single one in a list."
        )
    columns = array.T.copy()
    if not (np.abs(columns).max() < 1e30 and columns[2:].min() >= 0):
        row = np.argmin((np.abs(array) < 1e30).all(axis=1) & (array[:, 2:] >= 0).all(axis=1))
        raise EngineError(f"Row {row} of {name} is {array[row].tolist()}. Remove the NaN, infinity or negative size.")
    return columns


def _edges(source: Any, name: str) -> Array:
    """An array whose four rows are the left, top, right and bottom edges."""
    columns = _columns(source, name, (4,))
    columns[2:] += columns[:2]
    return columns


def _circles(source: Any, name: str) -> Array:
    columns = _columns(source, name, (3, 4))
    if len(columns) == 3:
        return columns
    return np.concatenate([columns[:2] + columns[2:] / 2, columns[2:].min(axis=0, keepdims=True) / 2])


def _in_order(a: Array, b: Array) -> Array:
    keys = a.astype(np.int64) << 32 | b
    keys.sort()
    pairs = np.empty((len(keys), 2), np.intp)
    pairs[:, 0], pairs[:, 1] = keys >> 32, keys & 0xFFFFFFFF
    return pairs


def _pairs(first: Array, second: Array | None) -> tuple[Array, Array]:
    count, other = first.shape[1], first if second is None else second
    if count * other.shape[1] * (4 if second is None else 1) <= _TRY_ALL_PAIRS or min(count, other.shape[1]) < 16:
        a, b = _all_near(first, other)
        if second is None:
            a, b = a[a < b], b[a < b]
    elif second is None:
        strips = _Strips(first)
        _refuse_too_many(strips.fewest_pairs, count)
        a, b = strips.near(None, None)
        a, b = np.minimum(a, b), np.maximum(a, b)
    else:
        strips = _Strips(np.concatenate([first, second], axis=1))
        is_first = strips.original < count
        (a1, b1), (b2, a2) = strips.near(is_first, ~is_first), strips.near(~is_first, is_first)
        a, b = np.concatenate([a1, a2]), np.concatenate([b1, b2]) - count
    mine, theirs = first.take(a, axis=1), other.take(b, axis=1)
    real = (mine[0] < theirs[2]) & (theirs[0] < mine[2]) & (mine[1] < theirs[3]) & (theirs[1] < mine[3])
    return a[real], b[real]


def _all_near(first: Array, second: Array) -> tuple[Array, Array]:
    """Compare all pairs in single precision, for speed. Rounding can only add pairs, which the exact test removes."""
    if first.shape[1] > second.shape[1]:  # numpy is fastest when the last axis is the long one.
        return _all_near(second, first)[::-1]
    few, many = first.astype(np.float32)[:, :, None], second.astype(np.float32)
    length = max(many.shape[1], 1)
    found, step = [np.zeros(0, np.intp)], max(_BLOCK // length, 1)
    for start in range(0, few.shape[1], step):
        left, top, right, bottom = few[:, start : start + step]
        near = left <= many[2]
        near &= many[0] <= right
        near &= top <= many[3]
        near &= many[1] <= bottom
        found.append(near.ravel().nonzero()[0] + start * length)
    a, b = np.divmod(np.concatenate(found), length)
    return a, b


class _Strips:
    """Sweep and prune along x, inside horizontal strips.

    Coordinates are replaced by their ranks, and each strip holds the same number of top edges, so neither
    clusters nor a few huge boxes can overload a strip. A pair is found in the strip where its lower box starts.
    """

    def __init__(self, edges: Array) -> None:
        count = self._count = edges.shape[1]
        self.original = edges[1].argsort()  # From here on, a box's number is the rank of its top edge.
        left, top, right, bottom = edges.take(self.original, axis=1)
        self._below = top.searchsorted(bottom)
        by_left = left.argsort()
        self._left, self._right = np.empty((2, count), np.intp)
        self._left[by_left] = np.arange(count)
        self._right[by_left] = left.take(by_left).searchsorted(right.take(by_left))

        # Thin strips copy tall boxes many times; thick ones pair boxes that only share columns. This balances the two.
        ranks = count * (count - 1) // 2
        sharing_rows, sharing_columns = (max(int(ends.sum()) - ranks, 1) for ends in (self._below, self._right))
        self.fewest_pairs = sharing_rows + sharing_columns - ranks
        self._tops_per_strip = max(round(1.5 * math.sqrt(count * sharing_rows / sharing_columns)), 1)

    def near(self, uppers: Array | None, lowers: Array | None) -> tuple[Array, Array]:
        """The original rows of the pairs with the upper box in `uppers` and the lower in `lowers`. None means all."""
        count, per_strip, everyone = self._count, self._tops_per_strip, np.arange(self._count)
        upper, lower = (everyone if mask is None else mask.nonzero()[0] for mask in (uppers, lowers))
        first_strip = upper // per_strip
        strips = np.maximum((self._below.take(upper) - 1) // per_strip - first_strip + 1, 0)
        crossing = self._sorted(upper.repeat(strips), counting(strips, first_strip))
        starting = self._sorted(lower, lower // per_strip)

        (a1, b1), (b2, a2) = _starting_within(crossing, starting, count), _starting_within(starting, crossing, count)
        a, b = np.concatenate([a1, a2]), np.concatenate([b1, b2])
        overlapping = ((a < b) & (b < self._below.take(a))).nonzero()[0]
        return self.original.take(a.take(overlapping)), self.original.take(b.take(overlapping))

    def _sorted(self, boxes: Array, strips: Array) -> tuple[Array, Array, Array]:
        """The boxes, sorted by strip and then from the left, with keys for their left and right edges."""
        base = strips * (self._count + 1)
        lefts = base + self._left.take(boxes)
        order = lefts.argsort()
        return boxes.take(order), lefts.take(order), (base + self._right.take(boxes)).take(order)


def _starting_within(spans: tuple[Array, ...], starts: tuple[Array, ...], count: int) -> tuple[Array, Array]:
    """Each box of `spans`, paired with those of `starts` whose left edge lies within it."""
    first = starts[1].searchsorted(spans[1], "right")
    found = np.maximum(starts[1].searchsorted(spans[2]) - first, 0)
    _refuse_too_many(int(found.sum()), count)
    return spans[0].repeat(found), starts[0].take(counting(found, first))


def _refuse_too_many(pairs: int, count: int) -> None:
    if pairs > MAX_PAIRS:
        raise EngineError(
            f"Among these {count:,} boxes, over {MAX_PAIRS:,} pairs overlap. Spread them out, or test fewer."
        )
