"""A grid that finds the boxes near an area, whatever their sizes."""

from collections.abc import Iterable

_SMALLEST_CELL = 32
_FARTHEST = 1e12  # Beyond this many pixels, rounding could put a box in the wrong cell.

_Pair = tuple[int, int]


class BoxGrid:
    """Each box has a number as its key, and is stored in the one cell that holds its top-left corner.

    There is a level of cells for each size of box, so that a box is always smaller than its cell. A search
    therefore needs only the cells that the area covers, and one more column and row before those.
    """

    def __init__(self) -> None:
        self._levels: dict[_Pair, dict[_Pair, set[int]]] = {}
        self._places: dict[int, tuple[_Pair, _Pair]] = {}
        self._everywhere: set[int] = set()

    def put(self, key: int, x: float, y: float, width: float, height: float) -> None:
        """Add a box, or move the one that has this key."""
        if not abs(x) + abs(y) + abs(width) + abs(height) < _FARTHEST:
            self.put_everywhere(key)
            return
        across, down = _cell_side(width), _cell_side(height)
        place = level, cell = (across, down), (int(x // across), int(y // down))
        if self._places.get(key) != place:
            self.remove(key)
            self._places[key] = place
            self._levels.setdefault(level, {}).setdefault(cell, set()).add(key)

    def put_everywhere(self, key: int) -> None:
        """Every search returns this key. It is for a box whose place is not known."""
        self.remove(key)
        self._everywhere.add(key)

    def remove(self, key: int) -> None:
        self._everywhere.discard(key)
        if place := self._places.pop(key, None):
            level, cell = place
            cells = self._levels[level]
            cells[cell].remove(key)
            if not cells[cell]:
                del cells[cell]
                if not cells:
                    del self._levels[level]

    def near(self, left: float, top: float, right: float, bottom: float) -> list[int]:
        """The keys, in order, of all boxes that overlap or touch the area, and of some that are close to it."""
        if not abs(left) + abs(top) + abs(right) + abs(bottom) < _FARTHEST:
            return sorted([*self._everywhere, *self._places])
        found = list(self._everywhere)
        for (across, down), cells in self._levels.items():
            columns = range(int(left // across) - 1, int(right // across) + 1)
            rows = range(int(top // down) - 1, int(bottom // down) + 1)
            covered: Iterable[_Pair]
            if len(columns) * len(rows) <= len(cells):
                covered = [(column, row) for column in columns for row in rows]
            else:
                covered = [cell for cell in cells if cell[0] in columns and cell[1] in rows]
            for cell in covered:
                found += cells.get(cell, ())
        found.sort()
        return found


def _cell_side(box_side: float) -> int:
    side = _SMALLEST_CELL
    while side < box_side + 1:
        side *= 4
    return side
