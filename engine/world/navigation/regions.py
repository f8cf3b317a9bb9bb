"""Tells whether two cells are connected, without looking for a short way between them."""

from __future__ import annotations

from collections import deque

from engine.world.navigation.chunks import Cell
from engine.world.navigation.mesh import Mesh


class _Region:
    """Cells that are known to be connected."""

    def __init__(self, cell: Cell) -> None:
        self.cells = [cell]
        self.unexplored = deque([cell])


class Regions:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._region_of: dict[Cell, _Region] = {}

    def are_connected(self, first: Cell, second: Cell) -> bool:
        """The smaller of the two regions is explored further. So a locked room answers quickly in any size of map."""
        region_of = self._region_of
        for cell in (first, second):
            if cell not in region_of:
                region_of[cell] = _Region(cell)
        while (one := region_of[first]) is not (other := region_of[second]):
            if not (one.unexplored and other.unexplored):
                return False
            self._explore(one if len(one.cells) <= len(other.cells) else other)
        return True

    def _explore(self, region: _Region) -> None:
        for opening in self._mesh.exits(region.unexplored.popleft()):
            cell = opening[0]
            met = self._region_of.get(cell)
            if met is None:
                self._region_of[cell] = region
                region.cells.append(cell)
                region.unexplored.append(cell)
            elif met is not region:
                region = self._merged(region, met)

    def _merged(self, one: _Region, other: _Region) -> _Region:
        small, large = (one, other) if len(one.cells) < len(other.cells) else (other, one)
        self._region_of.update(dict.fromkeys(small.cells, large))
        large.cells += small.cells
        large.unexplored += small.unexplored
        return large
