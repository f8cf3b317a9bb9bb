"""Tells whether two cells are connected, without looking for a short way between them."""

from __future__ import annotations

from heapq import heappop, heappush
from itertools import count

from engine.world.navigation.chunks import Cell
from engine.world.navigation.mesh import Mesh


class _Region:
    """Cells that are known to be connected."""

    def __init__(self, cell: Cell, number: int) -> None:
        self.cells = [cell]
        self.unexplored = [(0.0, number, cell)]
        """A heap. The cell that is nearest to the other region comes first, and the number decides ties."""


class Regions:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._region_of: dict[Cell, _Region] = {}
        self._numbers = count()

    def are_connected(self, first: Cell, second: Cell) -> bool:
        """The smaller of the two regions is explored further. So a locked room answers quickly in any size of map."""
        region_of = self._region_of
        for cell in (first, second):
            if cell not in region_of:
                region_of[cell] = _Region(cell, next(self._numbers))
        while (one := region_of[first]) is not (other := region_of[second]):
            if not (one.unexplored and other.unexplored):
                return False
            region, target = (one, second) if len(one.cells) <= len(other.cells) else (other, first)
            self._explore(region, target.span(target.top)[0], target.top)
        return True

    def _explore(self, region: _Region, target_x: float, target_y: float) -> None:
        for cell, x, y, _, _, _, _, _ in self._mesh.exits(heappop(region.unexplored)[2]):
            met = self._region_of.get(cell)
            if met is None:
                self._region_of[cell] = region
                region.cells.append(cell)
                dx, dy = target_x - x, target_y - y
                heappush(region.unexplored, (dx * dx + dy * dy, next(self._numbers), cell))
            elif met is not region:
                region = self._merged(region, met)

    def _merged(self, one: _Region, other: _Region) -> _Region:
        small, large = (one, other) if len(one.cells) < len(other.cells) else (other, one)
        self._region_of.update(dict.fromkeys(small.cells, large))
        large.cells += small.cells
        for entry in small.unexplored:
            heappush(large.unexplored, entry)
        return large
