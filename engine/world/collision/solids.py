"""Finds what is solid near a place: tiles, a map's shapes, and objects."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from engine.core.geometry import Vec2
from engine.formats.tiled.cells import DIAGONAL, FLIPPED_X, FLIPPED_Y, TILE_BITS, hex_angle
from engine.formats.tiled.model import MapObject
from engine.world.collision.box_grid import BoxGrid
from engine.world.collision.sweep import Area, Solid, solids_of
from engine.world.object_index import ObjectIndex
from engine.world.tilemap.layer import Layer
from engine.world.tilemap.tile_images import TileImages

if TYPE_CHECKING:
    from engine.game_object import GameObject
    from engine.world.navigation.navigator import Navigator

_MOST_CELLS = 1 << 18  # Looking through more cells than this at once is slower than moving one segment.


class TileSolids(dict[int, list[Solid]]):
    """Maps a cell's value to its solids, which are relative to the top-left corner of the cell's box."""

    def __init__(self, layer: Layer) -> None:
        self.layer = layer

    def __missing__(self, cell: int) -> list[Solid]:
        cells = self.layer.__engine__
        tiles, grid, number = cells.tiles, cells.grid, cell & TILE_BITS
        solids: list[Solid] = []
        self[cell] = solids
        if not number:
            return solids
        tile = tiles.about(number)[2]
        one_way = bool(tile.properties.get("one_way", self.layer.properties.get("one_way")))
        angle = 0
        if grid.orientation == "hexagonal":
            angle, cell = hex_angle(cell), cell & ~DIAGONAL
        middle = complex(tiles.offset[cells.table_rows(cell)])
        shaped = _tile_solids(tiles, cell, Vec2(middle.real, middle.imag), tiles.drawn_size(number), angle, one_way)
        solids += shaped or solids_of(grid.outline, True, one_way)
        return solids


def _tile_solids(
    tiles: TileImages, cell: int, middle: Vec2, size: Sequence[float], angle: float, one_way: bool
) -> list[Solid]:
    """The shapes from Tiled's collision editor, flipped, stretched and rotated as the tile is drawn."""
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
    def __init__(self, all_objects: Callable[[], list[GameObject]]) -> None:
        self._all_objects = all_objects
        self._tiles_for_moving: list[TileSolids] = []
        self.tiles_for_drawing: list[TileSolids] = []
        """What `draw` can ask has its own copies, so that it never decides when movement reads a tile's properties."""
        self.tile_layers: list[Layer] = []
        self.map_version = 0
        """How often the map's solids have been replaced as a whole."""
        self.navigator: Navigator | None = None
        """The first `find_path` makes this."""
        self._shapes: list[Solid] = []
        self._shape_grid = BoxGrid()
        self._index = ObjectIndex()
        self._is_index_current = False

    def use_layers(self, layers: list[Layer], skipped: list[MapObject]) -> None:
        """Make these layers solid. The `skipped` objects became game objects, which have their own `solid`."""
        self.tile_layers = [layer for layer in layers if layer.kind == "tiles"]
        self._tiles_for_moving = [TileSolids(layer) for layer in self.tile_layers]
        self.tiles_for_drawing = [TileSolids(layer) for layer in self.tile_layers]
        self.map_version += 1
        spawned = set(map(id, skipped))
        self._shapes, self._shape_grid = [solid for layer in layers for solid in _shapes_of(layer, spawned)], BoxGrid()
        for number, (left, top, right, bottom, *_) in enumerate(self._shapes):
            self._shape_grid.put(number, left, top, right - left, bottom - top)

    def forget_tiles(self) -> None:
        self.map_version += 1
        for shapes in self._tiles_for_moving + self.tiles_for_drawing:
            shapes.clear()

    def add(self, obj: GameObject) -> None:
        """Find this solid object from now on, and not only from the next tick."""
        if self._is_index_current:
            self._index.add(obj)

    def begin_tick(self) -> None:
        """Any object may have become solid. They are all looked at again when a solid is next needed."""
        self._is_index_current = False
        self._index.begin_tick()

    def close(self) -> None:
        self._index.drop_grid()
        self._index.replace([])
        self.navigator = None

    def near(self, left: float, top: float, right: float, bottom: float, but: object = None) -> list[Solid]:
        found = self._in_map(self._tiles_for_moving, left, top, right, bottom)
        for obj in self.objects_near(left, top, right, bottom, but):
            found.append(solid_of(obj))
        return found

    def map_solids_near(self, left: float, top: float, right: float, bottom: float) -> list[Solid]:
        """The tiles and shapes near an area. It changes nothing that movement uses."""
        return self._in_map(self.tiles_for_drawing, left, top, right, bottom)

    def map_areas(self) -> list[Area]:
        """Areas that together hold all of the map's solids."""
        areas = [solid[:4] for solid in self._shapes]
        for layer in self.tile_layers:
            (left, top, right, bottom), (x, y) = layer.__engine__.area(), layer.offset
            areas.append((left + x, top + y, right + x, bottom + y))
        return areas

    def _in_map(self, layers: list[TileSolids], left: float, top: float, right: float, bottom: float) -> list[Solid]:
        found = self.shapes_near(left, top, right, bottom) if self._shapes else []
        for shapes in layers:
            record = shapes.layer.__engine__
            (shift_x, shift_y), corner = shapes.layer.offset, record.grid.corner
            column, row, block = record.block(left - shift_x, top - shift_y, right - shift_x, bottom - shift_y)
            for down, cells in enumerate(block.tolist(), row):
                for across, cell in enumerate(cells, column):
                    if cell:
                        x, y = corner(across, down)
                        for solid in shapes[cell]:
                            found.append(solid.moved(x + shift_x, y + shift_y))
        return found

    def is_clear(self, left: float, top: float, right: float, bottom: float, but: object) -> bool:
        """Whether the area is known to hold no solid. To stay fast, it answers False for a very large part of a map."""
        for shapes in self._tiles_for_moving:
            shift_x, shift_y = shapes.layer.offset
            block = shapes.layer.__engine__.block(left - shift_x, top - shift_y, right - shift_x, bottom - shift_y)[2]
            if block.size > _MOST_CELLS or block.any():
                return False
        return not (self.shapes_near(left, top, right, bottom) or self.objects_near(left, top, right, bottom, but))

    def has_objects(self) -> bool:
        return len(self._current_index()) > 0

    def objects(self) -> list[GameObject]:
        return [obj for obj in self._current_index() if obj.__engine__.alive and obj.solid]

    def objects_now(self) -> list[GameObject]:
        """Unlike `objects`, this includes those that have become solid during this tick."""
        return [obj for obj in self._all_objects() if obj.solid and obj.__engine__.alive]

    def objects_near(
        self, left: float, top: float, right: float, bottom: float, but: object = None
    ) -> list[GameObject]:
        index = self._current_index()
        return [obj for obj in touching(index, left, top, right, bottom, but) if obj.solid] if index else []

    def _current_index(self) -> ObjectIndex:
        if not self._is_index_current:
            self._index.replace([obj for obj in self._all_objects() if obj.solid])
            self._is_index_current = True
        return self._index

    def shapes_near(self, left: float, top: float, right: float, bottom: float) -> list[Solid]:
        shapes = [self._shapes[number] for number in self._shape_grid.near(left, top, right, bottom)]
        return [s for s in shapes if s.left <= right and left <= s.right and s.top <= bottom and top <= s.bottom]


def touching(
    index: ObjectIndex, left: float, top: float, right: float, bottom: float, but: object = None
) -> list[GameObject]:
    """The living objects that overlap or touch the area."""
    return [
        obj
        for obj in index.near(left, top, right, bottom)
        if obj.x <= right and obj.y <= bottom and left <= obj.x + obj.size[0] and top <= obj.y + obj.size[1]
        if obj is not but and obj.__engine__.alive
    ]


def solid_of(obj: GameObject) -> Solid:
    return Solid(obj.x, obj.y, obj.x + obj.size[0], obj.y + obj.size[1], (), obj.one_way, obj)


def _shapes_of(layer: Layer, skipped: set[int]) -> Iterator[Solid]:
    for placed in layer.objects:
        if placed.shape != "text" and id(placed) not in skipped:
            one_way = bool(placed.properties.get("one_way", layer.properties.get("one_way")))
            cell = placed.tile | FLIPPED_X * placed.flip_x | FLIPPED_Y * placed.flip_y
            shaped = placed.tile and _tile_solids(
                layer.__engine__.tiles, cell, placed.box.center, placed.box[2:], placed.angle, one_way
            )
            yield from shaped or solids_of(placed.points, placed.shape != "polyline", one_way)
