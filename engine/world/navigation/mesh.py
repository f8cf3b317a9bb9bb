"""The free space of a world for one size of box. Its chunks are built when a search first needs them."""

from collections import defaultdict
from collections.abc import Callable
from math import floor, inf, sqrt
from struct import pack

from engine.world.collision.sweep import Area, Solid
from engine.world.navigation.chunks import Cell, Chunk, Exit
from engine.world.navigation.obstacles import Point, Polygon, clipped, grown, nearest_on_outline, obstacles_in

Place = tuple[float, float, float, Cell]
"""A free point near some other point: its distance from that point, its x and y, and its cell."""

_Key = tuple[int, int]
_FEW_CELLS = 1500  # A search of this many cells takes only a part of a frame.
_MOST_CHUNKS = 64  # With more chunks than this along a side, they are made larger.


class Mesh:
    def __init__(self, map_solids: Callable[..., list[Solid]], half: Point, bounds: Area, chunk_side: float) -> None:
        """The box stays inside `bounds`. `map_solids` finds the map's solids near a left, top, right and bottom."""
        self._map_solids, self._half, self._bounds = map_solids, half, bounds
        left, top, right, bottom = bounds
        while max(right - left, bottom - top) > chunk_side * _MOST_CHUNKS:
            chunk_side *= 2
        self.chunk_side = chunk_side
        far = 2 * chunk_side
        self._fence = [
            Solid(left - far, top - far, left, bottom + far),
            Solid(right, top - far, right + far, bottom + far),
            Solid(left - far, top - far, right + far, top),
            Solid(left - far, bottom, right + far, bottom + far),
        ]
        self._chunks: dict[_Key, Chunk] = {}
        self._map_obstacles: dict[_Key, list[Polygon]] = {}
        self._boxes: set[Area] = set()
        self._boxes_in: defaultdict[_Key, set[Area]] = defaultdict(set)
        self.version = 0
        """How often a built chunk has been dropped. What was found out about the cells holds until this changes."""

    def use_boxes(self, boxes: set[Area]) -> None:
        """From now on these boxes are solid, besides the map."""
        for box in boxes ^ self._boxes:
            for key in self._keys_reached_by(box):
                self._boxes_in[key] ^= {box}
                self._drop(key)
        self._boxes = boxes

    def note_change(self, area: Area) -> None:
        """The map's solids in this area have changed."""
        for key in self._keys_reached_by(area):
            self._map_obstacles.pop(key, None)
            self._drop(key)

    def chunk_at(self, x: float, y: float) -> Chunk:
        return self._chunk((floor(x / self.chunk_side), floor(y / self.chunk_side)))

    def chunks_in(self, area: Area) -> list[Chunk]:
        return [self._chunk(key) for key in self._keys_in(area)]

    def cheap_reach(self, x: float, y: float) -> float:
        """How far a search can spread from here in every direction and stay quick, judging by the point's chunk."""
        left, top, right, bottom = self._bounds
        area = _FEW_CELLS * self.chunk_side * self.chunk_side / max(len(self.chunk_at(x, y).cells), 1)
        return inf if area >= (right - left) * (bottom - top) else sqrt(area) / 2

    def places_for(self, x: float, y: float) -> list[Place]:
        """The point itself if the box fits there. Otherwise each cell's nearest place where the box covers it."""
        if cell := self.chunk_at(x, y).cell_at(x, y):
            return [(0.0, x, y, cell)]
        left, top, right, bottom = area = grown((x, y, x, y), *self._half)
        places = []
        for chunk in self.chunks_in(area):
            for cell in chunk.cells:
                if cell.top <= bottom and top <= cell.bottom:
                    part = cell.outline()
                    for limit in ((1, 0, right), (-1, 0, -left), (0, 1, bottom), (0, -1, -top)):
                        part = part and clipped(part, *limit)
                    if part:
                        places.append((*nearest_on_outline(part, x, y), cell))
        return places

    def exits(self, cell: Cell) -> list[Exit]:
        if cell.exits is not None:
            return cell.exits
        (column, row), chunk, top, bottom = cell.chunk, self._chunks[cell.chunk], cell.top, cell.bottom
        above = self._chunk((column, row - 1)) if top == chunk.area[1] else chunk
        below = self._chunk((column, row + 1)) if bottom == chunk.area[3] else chunk
        exits = []
        for y, others in ((top, above.with_bottom[top]), (bottom, below.with_top[bottom])):
            left, right = cell.span(y)
            for other in others:
                low, high = other.span(y)
                low, high = left if left > low else low, right if right < high else high
                if low < high:
                    exits.append(_exit(other, low, y, high, y) if y == top else _exit(other, high, y, low, y))
        for step, x, border in ((-1, chunk.area[0], chunk.at_left), (1, chunk.area[2], chunk.at_right)):
            if cell in border:
                beside = self._chunk((column + step, row))
                for other in beside.at_left if step > 0 else beside.at_right:
                    if other.top < bottom and top < other.bottom:
                        first, second = (max(top, other.top), min(bottom, other.bottom))[::step]
                        exits.append(_exit(other, x, first, x, second))
        cell.exits = exits
        return exits

    def _chunk(self, key: _Key) -> Chunk:
        chunk = self._chunks.get(key)
        if chunk is None:
            (column, row), side = key, self.chunk_side
            area = (column * side, row * side, (column + 1) * side, (row + 1) * side)
            around = grown(area, 1, 1)  # The corners that cutting off makes must lie outside the chunk.
            if key not in self._map_obstacles:
                solids = self._map_solids(*grown(around, *self._half)) + self._fence
                self._map_obstacles[key] = obstacles_in(around, solids, self._half)
            objects = obstacles_in(around, [Solid(*box) for box in self._boxes_in.get(key, ())], self._half)
            chunk = self._chunks[key] = Chunk(key, area, self._map_obstacles[key] + objects)
        return chunk

    def _drop(self, key: _Key) -> None:
        if self._chunks.pop(key, None):
            self.version += 1
            column, row = key
            for beside in ((column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)):
                if chunk := self._chunks.get(beside):
                    _, top, _, bottom = chunk.area
                    for cell in chunk.at_left + chunk.at_right + chunk.with_top[top] + chunk.with_bottom[bottom]:
                        cell.exits = None

    def _keys_reached_by(self, solid: Area) -> list[_Key]:
        return self._keys_in(grown(solid, self._half[0] + 1, self._half[1] + 1))

    def _keys_in(self, area: Area) -> list[_Key]:
        left, top, right, bottom = self._bounds
        columns = range(floor(max(area[0], left) / self.chunk_side), floor(min(area[2], right) / self.chunk_side) + 1)
        rows = range(floor(max(area[1], top) / self.chunk_side), floor(min(area[3], bottom) / self.chunk_side) + 1)
        return [(column, row) for row in rows for column in columns]


def _exit(cell: Cell, left_x: float, left_y: float, right_x: float, right_y: float) -> Exit:
    left, right = pack("2d", left_x + 0.0, left_y + 0.0), pack("2d", right_x + 0.0, right_y + 0.0)
    return cell, left_x, left_y, right_x, right_y, abs(right_x - left_x + right_y - left_y), left + right, right + left
