"""Finds what is solid near a place: tiles, a map's shapes, and objects."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from engine.core.geometry import Vec2
from engine.formats.tiled.cells import DIAGONAL, FLIPPED_X, FLIPPED_Y, TILE_BITS, hex_angle
from engine.formats.tiled.model import MapObject
from engine.world.layer import Layer
from engine.world.sweep import Solid, solids_of
from engine.world.tile_images import TileImages

if TYPE_CHECKING:
    from engine.world.game_object import GameObject

T = TypeVar("T")
_BUCKET = 128
_FEW = 8  # so few are all tried
DRIFT = 64
"""How far a solid object can move within a tick, other than by `teleport`, and still be found in that tick."""


class Buckets(Generic[T]):
    """A coarse grid. What spans many of its squares is kept aside and always returned."""

    def __init__(self, items: list[T], area_of: Callable[[T], tuple[float, float, float, float]]) -> None:
        self.items = items
        self._large: list[int] = []
        self._squares: dict[tuple[int, int], list[int]] = {}
        for index, item in enumerate(items if len(items) > _FEW else ()):
            squares = _squares_of(*area_of(item))
            if squares is None:
                self._large.append(index)
            for square in squares or ():
                self._squares.setdefault(square, []).append(index)

    def near(self, left: float, top: float, right: float, bottom: float) -> list[T]:
        squares = _squares_of(left, top, right, bottom) if len(self.items) > _FEW else None
        if squares is None:
            return self.items
        found = {index for square in squares for index in self._squares.get(square, ())}
        return [self.items[index] for index in sorted(found.union(self._large))]


def _squares_of(left: float, top: float, right: float, bottom: float) -> list[tuple[int, int]] | None:
    if not (right - left + _BUCKET) * (bottom - top + _BUCKET) < 256 * _BUCKET**2:
        return None
    columns = range(int(left // _BUCKET), int(right // _BUCKET) + 1)
    return [(column, row) for row in range(int(top // _BUCKET), int(bottom // _BUCKET) + 1) for column in columns]


class _TileSolids(dict[int, list[Solid]]):
    """For a cell's value, its solids from the top-left of the cell's box."""

    def __init__(self, layer: Layer) -> None:
        self.layer = layer

    def __missing__(self, cell: int) -> list[Solid]:
        tiles, grid, number = self.layer._tiles, self.layer._grid, cell & TILE_BITS
        solids: list[Solid] = []
        self[cell] = solids
        if not number:
            return solids
        tile = tiles.about(number)[2]
        one_way = bool(tile.properties.get("one_way", self.layer.properties.get("one_way")))
        angle = 0
        if grid.orientation == "hexagonal":
            angle, cell = hex_angle(cell), cell & ~DIAGONAL
        middle = complex(tiles.offset[self.layer._table_rows(cell)])
        shaped = _tile_solids(tiles, cell, Vec2(middle.real, middle.imag), tiles.drawn_size(number), angle, one_way)
        solids += shaped or solids_of(grid.outline, True, one_way)
        return solids


def _tile_solids(
    tiles: TileImages, cell: int, middle: Vec2, size: Sequence[float], angle: float, one_way: bool
) -> list[Solid]:
    """The shapes from Tiled's collision editor, flipped, stretched and turned as the tile is drawn."""
    image, solids = tiles.image(2 * (cell & TILE_BITS)), []
    for shape in tiles.about(cell & TILE_BITS)[2].shapes:
        points = []
        for x, y in shape.points:
            x, y = (x / image.width - 0.5) * size[0], (y / image.height - 0.5) * size[1]
            x, y = (y, x) if cell & DIAGONAL else (x, y)
            point = Vec2(-x if cell & FLIPPED_X else x, -y if cell & FLIPPED_Y else y)
            points.append(middle + (point.rotated(angle) if angle else point))
        solids += solids_of(points, shape.shape != "polyline", bool(shape.properties.get("one_way", one_way)))
    return solids


class Solids:
    def __init__(self, objects: Callable[[], list[GameObject]]) -> None:
        self._objects = objects
        self._tile_layers: list[_TileSolids] = []
        self._shapes: Buckets[Solid] = Buckets([], _box_of)
        self._solid_objects: Buckets[GameObject] | None = None

    def use_layers(self, layers: list[Layer], skipped: list[MapObject]) -> None:
        """`skipped` objects became game objects, which say for themselves whether they are solid."""
        self._tile_layers = [_TileSolids(layer) for layer in layers if layer.kind == "tiles"]
        spawned = set(map(id, skipped))
        shapes = [solid for layer in layers for solid in _shapes_of(layer, spawned)]
        self._shapes = Buckets(shapes, _box_of)

    def forget_tiles(self) -> None:
        for shapes in self._tile_layers:
            shapes.clear()

    def forget_objects(self) -> None:
        """They may have moved, come or gone. They are sorted again when next needed."""
        self._solid_objects = None

    def near(self, left: float, top: float, right: float, bottom: float, but: object = None) -> list[Solid]:
        found = [
            solid
            for solid in self._shapes.near(left, top, right, bottom)
            if solid.left <= right and left <= solid.right and solid.top <= bottom and top <= solid.bottom
        ]
        for shapes in self._tile_layers:
            (shift_x, shift_y), corner = shapes.layer.offset, shapes.layer._grid.corner
            column, row, block = shapes.layer._block(left - shift_x, top - shift_y, right - shift_x, bottom - shift_y)
            for down, cells in enumerate(block.tolist(), row):
                for across, cell in enumerate(cells, column):
                    if cell:
                        x, y = corner(across, down)
                        for solid in shapes[cell]:
                            found.append(solid.moved(x + shift_x, y + shift_y))
        for obj in self.objects_near(left, top, right, bottom, but):
            found.append(solid_of(obj))
        return found

    def objects_near(self, left: float, top: float, right: float, bottom: float, but: object) -> list[GameObject]:
        if self._solid_objects is None:
            self._solid_objects = Buckets([obj for obj in self._objects() if obj.solid], _range_of)
        return [
            obj
            for obj in self._solid_objects.near(left, top, right, bottom)
            if obj.x <= right and obj.y <= bottom and left <= obj.x + obj.size[0] and top <= obj.y + obj.size[1]
            if obj is not but and obj._alive and obj.solid
        ]


def solid_of(obj: GameObject) -> Solid:
    return Solid(obj.x, obj.y, obj.x + obj.size[0], obj.y + obj.size[1], (), obj.one_way, obj)


def _box_of(solid: Solid) -> tuple[float, float, float, float]:
    return solid[:4]


def _range_of(obj: GameObject) -> tuple[float, float, float, float]:
    return obj.x - DRIFT, obj.y - DRIFT, obj.x + obj.size[0] + DRIFT, obj.y + obj.size[1] + DRIFT


def _shapes_of(layer: Layer, skipped: set[int]) -> Iterator[Solid]:
    for placed in layer.objects:
        if placed.shape != "text" and id(placed) not in skipped:
            one_way = bool(placed.properties.get("one_way", layer.properties.get("one_way")))
            cell = placed.tile | FLIPPED_X * placed.flip_x | FLIPPED_Y * placed.flip_y
            shaped = placed.tile and _tile_solids(
                layer._tiles, cell, placed.box.center, placed.box[2:], placed.angle, one_way
            )
            yield from shaped or solids_of(placed.points, placed.shape != "polyline", one_way)
