"""Works out where a menu and its cells lie on the canvas. Input and drawing both ask here."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.core.geometry import ANCHORS, Rect
from engine.ui.slot import Slot
from engine.ui.theme import line_width

if TYPE_CHECKING:
    from engine.ui.menu import Menu

_BAR_WIDTH = 4


class Layout:
    """The geometry of a menu at one moment. A list is a grid of one column, with no gaps between its cells."""

    def __init__(
        self, menu: Menu, width: float, columns: int | None, rows: int | None, anchor: str | None, first_row: int
    ) -> None:
        self._menu = menu
        self.count = len(menu.widgets)
        self.is_grid = columns is not None
        self.columns = columns or 1
        self.all_rows = -(-self.count // self.columns)
        self.rows = min(rows or self.all_rows, self.all_rows)
        self.focus = max(min(menu.focus, self.count - 1), 0)
        focus_row = self.focus // self.columns
        self.first_row = max(min(max(first_row, focus_row - self.rows + 1), focus_row, self.all_rows - self.rows), 0)
        """The top row that is shown. The row that has the focus is always in view."""
        self.scrolls = self.rows < self.all_rows

        self._gap = line_width(menu.theme) if self.is_grid and self.count else 0
        self._step = (width // columns if columns else width, menu.theme.row_height)
        cells_width, cells_height = min(self.count, self.columns) * self._step[0], self.rows * self._step[1]
        bar_width = _BAR_WIDTH * max(self._gap, 1) * self.scrolls
        self.area = _anchored(menu, anchor, cells_width + bar_width + 2 * self._gap, cells_height + 2 * self._gap)
        self.cells = Rect(self.area.x + self._gap, self.area.y + self._gap, cells_width, cells_height)
        self.bar = Rect(self.cells.right, self.cells.y, bar_width, cells_height)

    def shown(self) -> range:
        return range(self.first_row * self.columns, min((self.first_row + self.rows) * self.columns, self.count))

    def cell(self, index: int) -> Rect:
        (row, column), (across, down), gap = divmod(index, self.columns), self._step, self._gap
        x, y = self.cells.x + column * across, self.cells.y + (row - self.first_row) * down
        return Rect(x + gap, y + gap, across - 2 * gap, down - 2 * gap)

    def value_area(self, index: int) -> Rect:
        cell = self.cell(index)
        if isinstance(self._menu.widgets[index], Slot):
            return cell
        return Rect(cell.center.x, cell.y, max(cell.width / 2 - self._menu.theme.padding, 1), cell.height)

    def index_at(self, point: Sequence[float]) -> int | None:
        """The gaps count as parts of the cells, so that no drop falls between two slots."""
        if not self.cells.contains(point):
            return None
        column, row = (point[0] - self.cells.x) // self._step[0], (point[1] - self.cells.y) // self._step[1]
        index = int((self.first_row + row) * self.columns + column)
        return index if index < self.count else None

    def beside(self, index: int, across: int, down: int) -> int | None:
        """The index of the next cell in a direction, or None at the edge."""
        row, column = divmod(index, self.columns)
        if down:
            return min(index + down * self.columns, self.count - 1) if 0 <= row + down < self.all_rows else None
        return index + across if 0 <= column + across < self.columns and index + across < self.count else None

    def opposite(self, index: int, across: int, down: int) -> int:
        """The index of the cell to which the focus wraps when it leaves the edge in a direction."""
        row, column = divmod(index, self.columns)
        if down:
            row = 0 if down > 0 else self.all_rows - 1
        else:
            column = 0 if across > 0 else self.columns - 1
        return min(row * self.columns + column, self.count - 1)


def _anchored(menu: Menu, anchor: str | None, width: float, height: float) -> Rect:
    if anchor is None or not hasattr(menu, "game"):
        return Rect(menu.x, menu.y, width, height)
    shares = ANCHORS[anchor]
    x, y = (
        (room - length) * share // 1 + (-distance if share == 1 else distance)
        for room, length, share, distance in zip(menu.game.size, (width, height), shares, menu.position, strict=True)
    )
    return Rect(x, y, width, height)
