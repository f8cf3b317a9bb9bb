"""One layer of a loaded map."""

from copy import deepcopy
from dataclasses import replace
from reprlib import repr as brief
from typing import Any

import numpy as np

from engine.core import checks
from engine.core.arrays import Array, distinct
from engine.core.errors import EngineError
from engine.formats.tiled.cells import DIAGONAL, TILE_BITS
from engine.formats.tiled.grid import Grid
from engine.formats.tiled.model import LayerData
from engine.world.tilemap.tile_images import TileImages


class Layer:
    """`layer[column, row]` reads or changes a tile's number; 0 is no tile.

    `visible`, `opacity`, `offset` and `parallax` can be changed too.
    """

    def __init__(self, data: LayerData, index: int, grid: Grid, tiles: TileImages) -> None:
        # Copies, since the file's own data serves every later load.
        self.name, self.kind, self.properties = data.name, data.kind, deepcopy(data.properties)
        self.objects = tuple(
            replace(o, properties=deepcopy(o.properties) if o.properties else {}) for o in data.objects
        )
        self._number = index
        self.visible, self.opacity, self.offset, self.parallax = data.visible, data.opacity, data.offset, data.parallax
        self._data, self._grid, self._tiles = data, grid, tiles
        self._cells: Array = np.zeros((0, 0), np.uint32) if data.cells is None else data.cells
        self._version = 0

    def __repr__(self) -> str:
        return f"<Layer {self.name!r} of {self.kind}>"

    def __getitem__(self, cell: tuple[int, int]) -> int:
        """Outside the layer, every cell is 0."""
        index = self._index(cell)
        return self._cells.item(index) & TILE_BITS if index else 0

    def __setitem__(self, cell: tuple[int, int], number: int) -> None:
        index = self._index(cell)
        if index is None:
            (column, row), (rows, columns) = self._data.first_cell, self._cells.shape
            raise EngineError(
                f"Cell {cell} is outside layer {self.name!r}: {columns} x {rows} tiles from ({column}, {row})."
            )
        if type(number) is not int or not 0 <= number < 1 << 32:
            number = checks.whole("A tile number", number, 0, 2**32 - 1)
        if number:
            try:
                self._tiles.prepare(self._table_rows(number))
            except EngineError as error:
                raise EngineError(f"Cannot set cell {cell} of layer {self.name!r}: {error}.") from None
        if self._cells is self._data.cells:
            self._cells = self._cells.copy()
        self._cells[index] = number
        self._version += 1

    def find(self, number: int) -> list[tuple[int, int]]:
        """The column and row of every cell that holds this tile."""
        cells = np.argwhere(self._cells & TILE_BITS == number)[:, ::-1] + self._data.first_cell
        return [(column, row) for column, row in cells.tolist()]

    def _index(self, cell: Any) -> tuple[int, int] | None:
        try:
            column, row = cell[0].__index__() - self._data.first_cell[0], cell[1].__index__() - self._data.first_cell[1]
        except (AttributeError, TypeError, LookupError):
            raise EngineError(
                f"A cell is two whole numbers, as level.cell_at(x, y) gives, not {brief(cell)}."
            ) from None
        rows, columns = self._cells.shape
        return (row, column) if 0 <= row < rows and 0 <= column < columns else None

    def _table_rows(self, cells: Any) -> Any:
        """In `TileImages`. On a hexagonal map the diagonal bit is a turn, which needs no picture of its own."""
        rows = (cells & TILE_BITS) << 1
        return rows if self._grid.orientation == "hexagonal" else rows | (cells & DIAGONAL) >> 29

    def _block(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, Array]:
        """The cells whose tiles may meet an area, in the layer's own pixels; and the first one's column and row."""
        reach, (first_column, first_row) = self._tiles.overhang, self._data.first_cell
        column, row, end_column, end_row = self._grid.cells_near(
            left - reach, top - reach, right + reach, bottom + reach
        )
        column, row = max(column, first_column), max(row, first_row)
        rows = slice(row - first_row, max(end_row - first_row, 0))
        return column, row, self._cells[rows, column - first_column : max(end_column - first_column, 0)]

    def _prepare_tiles(self) -> None:
        rows = self._table_rows(self._cells).ravel()
        # Counting is linear where sorting is not. A number past the tables is unknown anyway.
        is_small = rows.size and rows.max() < len(self._tiles.entry)
        for row in np.flatnonzero(np.bincount(rows)).tolist() if is_small else distinct(rows):
            try:
                if row > 1:
                    self._tiles.prepare(row)
            except EngineError as error:
                raise EngineError(f"layer {self.name!r}, cell {self.find(row >> 1)[0]}: {error}") from None
