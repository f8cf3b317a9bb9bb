"""Finds the row on which each tile of a sorted layer stands. A tree's crown stands where its trunk does.

A map does not say which cells make up one thing. But such a thing is painted as it lies in the tileset, and its
pixels run on from one tile into the next. Tiles for which both is true are joined.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine.core import checks
from engine.core.arrays import Array
from engine.formats.tiled.cells import FLIPPED_X, TILE_BITS
from engine.graphics.image import mask_of
from engine.world.tilemap.layer_cells import LayerCells
from engine.world.tilemap.tile_images import TileImages

_REACH = 12  # A tile is joined to those up to this many cells away.
_CHUNK = 16  # Cells are looked at in whole chunks, so that scrolling seldom needs new ones.
_MOST_WINDOWS = 32

Window = tuple[int, int, int, int]
"""A first column and row, and the column and row after the last ones."""


class Footings:
    """The cost depends on the cells in view, never on the size of the map."""

    def __init__(self, tiles: TileImages) -> None:
        self._tiles = tiles
        self._windows: dict[tuple[LayerCells, int, Window], Array] = {}
        self._joined: dict[tuple[int, bool], bool] = {}

    def rows_to_ground(self, layer: LayerCells, columns: Array, rows: Array) -> Array:
        """For each of these cells, how many rows further down its tile stands. It is 0 for an empty cell."""
        if not len(rows) or layer.grid.orientation != "orthogonal":
            return np.zeros(len(rows), int)
        left, top = (int(each.min()) // _CHUNK * _CHUNK - _REACH for each in (columns, rows))
        right, bottom = ((int(each.max()) // _CHUNK + 1) * _CHUNK + _REACH for each in (columns, rows))
        key = (layer, layer.version, (left, top, right, bottom))
        if key not in self._windows:
            if len(self._windows) >= _MOST_WINDOWS:
                self._windows.clear()
            cells = np.zeros((bottom - top, right - left), np.int64)
            column, row, block = layer.block_of(left, top, right, bottom)
            cells[row - top :, column - left :][: block.shape[0], : block.shape[1]] = block
            self._windows[key] = self._drops(cells)
        drops: Array = self._windows[key][rows - top, columns - left]
        return drops

    def _drops(self, cells: Array) -> Array:
        own_rows = np.arange(len(cells))[:, None]
        stated = _for_each(cells & TILE_BITS, self._stated_rows)
        is_free, ground = stated < 0, own_rows + np.maximum(stated, 0)
        below, beside = self._joints(cells[:-1], cells[1:], True), self._joints(cells[:, :-1], cells[:, 1:], False)
        ways = (
            (np.s_[:-1], np.s_[1:], below),
            (np.s_[:, :-1], np.s_[:, 1:], beside),
            (np.s_[:, 1:], np.s_[:, :-1], beside),
        )
        for _ in range(_REACH):
            before = ground.copy()
            for to, source, is_joined in ways:
                np.maximum(ground[to], before[source], out=ground[to], where=is_joined & is_free[to])
            if np.array_equal(before, ground):
                break
        drops: Array = ground - own_rows
        return drops

    def _joints(self, firsts: Array, seconds: Array, is_vertical: bool) -> Array:
        """For each cell, whether its neighbour continues it. A pair of cells is packed into one number."""
        pairs = np.where((firsts != 0) & (seconds != 0), firsts << 32 | seconds, 0)
        return _for_each(pairs, partial(self._joins, is_vertical=is_vertical)) > 0

    def _stated_rows(self, number: int) -> int:
        """The rows to the ground that the tileset gives, or -1. A tile with collision shapes is on the ground."""
        tile = self._tiles.about(number)[2]
        if "rows_to_ground" in tile.properties:
            return checks.whole(f"rows_to_ground of tile {number}", tile.properties["rows_to_ground"], 0, 1000)
        return 0 if tile.shapes else -1

    def _joins(self, pair: int, is_vertical: bool) -> bool:
        if (pair, is_vertical) not in self._joined:
            self._joined[pair, is_vertical] = self._continues(pair >> 32 & 0xFFFFFFFF, pair & 0xFFFFFFFF, is_vertical)
        return self._joined[pair, is_vertical]

    def _continues(self, first: int, second: int, is_vertical: bool) -> bool:
        """Whether the second cell, which is below or to the right of the first, continues the first one's picture."""
        flips = first & ~TILE_BITS
        if flips != second & ~TILE_BITS or flips not in (0, FLIPPED_X):
            return False
        first, second = first & TILE_BITS, second & TILE_BITS
        if flips and not is_vertical:
            first, second = second, first
        if not self._tiles.lies_next_to(first, second, is_vertical):
            return False
        a, b = (mask_of(self._tiles.image(2 * number)) for number in (first, second))
        return a.shape == b.shape and bool((a[-1] & b[0] if is_vertical else a[:, -1] & b[:, 0]).any())


def _for_each(values: Array, function: Callable[[int], int]) -> Array:
    """Call the function once for each distinct value but 0, and put its results in the values' places."""
    results, is_used = np.zeros(values.shape, int), values != 0
    used = values[is_used].tolist()
    known = {value: function(value) for value in set(used)}
    results[is_used] = [known[value] for value in used]
    return results
