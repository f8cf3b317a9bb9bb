"""The cells of one layer. The layer holds this record as `layer.__engine__`."""

from collections import deque
from itertools import islice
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

_Area = tuple[float, float, float, float]
_KEPT_CHANGES = 1024


class LayerCells:
    """A cell's value is a tile's number, with Tiled's flags for flips in its highest bits."""

    def __init__(self, data: LayerData, order: int, grid: Grid, tiles: TileImages) -> None:
        self.data, self.grid, self.tiles = data, grid, tiles
        self.order = order
        """The layer's position among the map's layers. The bottom layer has 0."""
        self.cells: Array = np.zeros((0, 0), np.uint32) if data.cells is None else data.cells
        self.tint = tuple(round(255 * channel) for channel in data.tint)
        self.version = 0
        """How often a cell has been changed. Drawing compares this count to notice a change."""
        self._changes: deque[tuple[int, int]] = deque(maxlen=_KEPT_CHANGES)  # The rows and columns, the newest first.

    def get(self, cell: tuple[int, int]) -> int:
        index = self._index(cell)
        return self.cells.item(index) & TILE_BITS if index else 0

    def set(self, cell: tuple[int, int], number: int) -> None:
        index = self._index(cell)
        if index is None:
            (column, row), (rows, columns) = self.data.first_cell, self.cells.shape
            raise EngineError(
                f"Cell {cell} is outside layer {self.data.name!r}: {columns} x {rows} tiles from ({column}, {row})."
            )
        if type(number) is not int or not 0 <= number < 1 << 32:
            number = checks.whole("A tile number", number, 0, 2**32 - 1)
        if number:
            try:
                self.tiles.prepare(self.table_rows(number))
            except EngineError as error:
                raise EngineError(f"Cannot set cell {cell} of layer {self.data.name!r}: {error}.") from None
        if self.cells is self.data.cells:  # Later loads of the map share the file's array.
            self.cells = self.cells.copy()
        self.cells[index] = number
        self.version += 1
        self._changes.appendleft(index)

    def areas_changed_since(self, version: int) -> list[_Area] | None:
        """An area round each cell that has changed, in the layer's own pixels. It is None if too many have changed."""
        if self.version - version > len(self._changes):
            return None
        return [self._area_of(column, row, 1, 1) for row, column in islice(self._changes, self.version - version)]

    def area(self) -> _Area:
        """The left, top, right and bottom of an area that holds all tiles, in the layer's own pixels."""
        rows, columns = self.cells.shape
        return self._area_of(0, 0, columns, rows)

    def _area_of(self, column: int, row: int, columns: int, rows: int) -> _Area:
        first_column, first_row = self.data.first_cell
        box = self.grid.bounds(first_column + column, first_row + row, columns, rows)
        reach = self.tiles.overhang + max(self.grid.size)  # A tile's collision shapes may stick out of its image.
        return box.x - reach, box.y - reach, box.right + reach, box.bottom + reach

    def find(self, number: int) -> list[tuple[int, int]]:
        cells = np.argwhere(self.cells & TILE_BITS == number)[:, ::-1] + self.data.first_cell
        return [(column, row) for column, row in cells.tolist()]

    def _index(self, cell: Any) -> tuple[int, int] | None:
        try:
            column, row = cell[0].__index__() - self.data.first_cell[0], cell[1].__index__() - self.data.first_cell[1]
        except (AttributeError, TypeError, LookupError):
            raise EngineError(
                f"A cell is two whole numbers, as level.cell_at(x, y) gives, not {brief(cell)}."
            ) from None
        rows, columns = self.cells.shape
        return (row, column) if 0 <= row < rows and 0 <= column < columns else None

    def table_rows(self, cells: Any) -> Any:
        """The cells' rows in `TileImages`. On a hexagonal map the diagonal bit is a rotation, which needs no row."""
        rows = (cells & TILE_BITS) << 1
        return rows if self.grid.orientation == "hexagonal" else rows | (cells & DIAGONAL) >> 29

    def near(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
        """The first column and row whose tiles may overlap an area, and the column and row after the last ones."""
        reach = self.tiles.overhang
        return self.grid.cells_near(left - reach, top - reach, right + reach, bottom + reach)

    def block(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, Array]:
        """The first column, the first row and the cells whose tiles may overlap an area, in the layer's own pixels."""
        return self.block_of(*self.near(left, top, right, bottom))

    def block_of(self, column: int, row: int, end_column: int, end_row: int) -> tuple[int, int, Array]:
        """The first column, the first row and the cells of the part of this range that lies in the layer."""
        first_column, first_row = self.data.first_cell
        column, row = max(column, first_column), max(row, first_row)
        rows = slice(row - first_row, max(end_row - first_row, 0))
        return column, row, self.cells[rows, column - first_column : max(end_column - first_column, 0)]

    def prepare_tiles(self) -> None:
        """Cut out the image of every tile that the layer uses."""
        rows = self.table_rows(self.cells).ravel()
        # Counting is faster than sorting, but it would need too much memory for a number beyond the tables.
        is_small = rows.size and rows.max() < len(self.tiles.entry)
        for row in np.flatnonzero(np.bincount(rows)).tolist() if is_small else distinct(rows):
            try:
                if row > 1:
                    self.tiles.prepare(row)
            except EngineError as error:
                raise EngineError(f"layer {self.data.name!r}, cell {self.find(row >> 1)[0]}: {error}") from None
