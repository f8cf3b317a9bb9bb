"""Where the cells of a map lie, for each of Tiled's four orientations."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.core.geometry import Rect, Vec2

ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal")


@dataclass(frozen=True)
class Grid:
    orientation: str
    width: int
    """The width of a cell, in pixels."""
    height: int
    rows: int
    """The number of rows in the map. An isometric map's top corner is this many half cells from its left edge."""
    stagger_x: bool = False
    stagger_even: bool = False
    hex_side: int = 0

    @cached_property
    def size(self) -> tuple[int, int]:
        """The width and height of a cell's box. A staggered or hexagonal cell can be a pixel less than the map says."""
        if self.orientation not in ("staggered", "hexagonal"):
            return self.width, self.height
        side_x, side_y = (self.hex_side, 0) if self.stagger_x else (0, self.hex_side)
        return _with_equal_tips(self.width, side_x), _with_equal_tips(self.height, side_y)

    @cached_property
    def outline(self) -> list[tuple[float, float]]:
        """The corners of a cell, measured from the top-left of its box."""
        width, height = self.size
        if self.orientation == "orthogonal":
            return [(0, 0), (width, 0), (width, height), (0, height)]
        along, across = (width, height) if self.stagger_x else (height, width)
        near, far = (along - self.hex_side) / 2, (along + self.hex_side) / 2
        points = [(0, across / 2), (near, 0), (far, 0), (along, across / 2), (far, across), (near, across)]
        return list(dict.fromkeys(points if self.stagger_x else [(y, x) for x, y in points]))

    def corner(self, column: Any, row: Any) -> tuple[Any, Any]:
        """Return the top-left of a cell's box. It takes numbers, or arrays of numbers."""
        width, height = self.size
        if self.orientation == "orthogonal":
            return column * width, row * height
        if self.orientation == "isometric":
            return (column - row - 1) * (width / 2) + self.rows * width // 2, (column + row) * (height / 2)
        step_x, step_y = self._steps
        if self.stagger_x:
            return column * step_x, row * step_y + ((column & 1) ^ self.stagger_even) * (height // 2)
        return column * step_x + ((row & 1) ^ self.stagger_even) * (width // 2), row * step_y

    def cells_near(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
        """Return a block of cells that includes every cell whose box touches this area.

        The result is the first column, the first row, and the column and row just after the block.
        """
        (width, height), floor = self.size, math.floor
        if self.orientation == "orthogonal":
            return floor(left / width), floor(top / height), floor(right / width) + 1, floor(bottom / height) + 1
        if self.orientation == "isometric":
            left, right = left / width - self.rows / 2, right / width - self.rows / 2
            top, bottom = top / height, bottom / height
            return floor(top + left) - 1, floor(top - right) - 1, floor(bottom + right) + 2, floor(bottom - left) + 2
        step_x, step_y = self._steps
        return floor(left / step_x) - 1, floor(top / step_y) - 1, floor(right / step_x) + 1, floor(bottom / step_y) + 1

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        first_column, first_row, end_column, end_row = self.cells_near(x, y, x, y)
        cells = [(column, row) for row in range(first_row, end_row) for column in range(first_column, end_column)]
        return min(cells, key=lambda cell: self._how_far_out(cell, x, y))

    def bounds(self, column: int, row: int, columns: int, rows: int) -> Rect:
        """The box around a block of cells."""
        sample_columns, sample_rows = (
            {first, min(first + 1, first + count - 1), first + count - 1}
            for first, count in ((column, max(columns, 1)), (row, max(rows, 1)))
        )
        xs, ys = zip(*(self.corner(c, r) for c in sample_columns for r in sample_rows), strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs) + self.size[0], max(ys) - min(ys) + self.size[1])

    def project(self, x: float, y: float) -> Vec2:
        """Convert an object's stored position to pixels.

        On an isometric map, positions are stored along the slanted axes, and one cell is the cell's height long.
        """
        if self.orientation != "isometric":
            return Vec2(x, y)
        return Vec2((x - y) / self.height * self.width / 2 + self.rows * self.width // 2, (x + y) / 2)

    @cached_property
    def _steps(self) -> tuple[int, int]:
        width, height = self.size
        if self.stagger_x:
            return (width - self.hex_side) // 2 + self.hex_side, height
        return width, (height - self.hex_side) // 2 + self.hex_side

    def _how_far_out(self, cell: tuple[int, int], x: float, y: float) -> float:
        """Return a number that is below 1 inside the cell's outline, and grows with the distance from its middle."""
        (left, top), middle = self.corner(*cell), Vec2(*self.size) / 2
        point, corners = Vec2(x - left, y - top) - middle, [Vec2(*corner) - middle for corner in self.outline]
        edges = [(start, end - start) for start, end in zip(corners, [*corners[1:], corners[0]], strict=True)]
        return max(_cross(edge, point) / _cross(edge, start) for start, edge in edges)


def _with_equal_tips(length: int, side: int) -> int:
    """Tiled builds a cell from its flat side and two pointed tips, and rounds each tip to whole pixels."""
    tip = math.trunc((length - side) / 2)
    return side + 2 * tip or 2


def _cross(a: Vec2, b: Vec2) -> float:
    """This uses no complex numbers, because some processors round their product differently."""
    return a.x * b.y - a.y * b.x
