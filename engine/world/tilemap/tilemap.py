"""A loaded Tiled map."""

from copy import deepcopy

from engine.core import checks
from engine.core.errors import EngineError, suggestion
from engine.core.geometry import Rect, Vec2
from engine.formats.tiled.model import MapData, MapObject, Tile
from engine.graphics.image import Image
from engine.world.tilemap.layer import Layer
from engine.world.tilemap.map_record import MapRecord


class TileMap:
    """A map that was made in Tiled. Get one from `world.load_map` or `assets.tilemap`.

    A tile's number is Tiled's global id for the tile, and 0 means no tile.

    Example:
        level = self.world.load_map("level1.tmj", solid="ground")
        hero = self.world.spawn(Hero(), *level.point("start"))
        self.camera.follow(hero, bounds=level.bounds)
    """

    def __init__(self, record: MapRecord) -> None:
        """The engine makes this. Use `world.load_map` or `assets.tilemap`."""
        self.__engine__ = record
        data = record.data
        self.orientation = data.grid.orientation
        """The kind of grid: "orthogonal", "isometric", "staggered" or "hexagonal"."""
        self.size = data.cell_range[2:]
        """The number of columns and the number of rows."""
        self.tile_size = (data.grid.width, data.grid.height)
        """A cell's width and height, in pixels."""
        self.bounds = data.grid.bounds(*data.cell_range)
        """The area that the map covers, in pixels. You can give it to `camera.follow`."""
        self.background = data.background
        """The map's background colour, for `canvas.clear`. It is None if the map sets none."""
        self.properties = deepcopy(data.properties)
        """The map's custom properties from Tiled, by name."""
        self.layers = record.layers
        """All layers, the bottom one first. A group of layers is not listed itself, but its layers are."""
        self.objects = _objects_in(record.layers)
        """The `MapObject`s of all object layers."""

    def layer(self, name: str) -> Layer:
        """Find a layer.

        Args:
            name: The layer's name in Tiled. Where names repeat, give its path, such as "group/name".

        Returns:
            The lowest layer of that name.

        Raises:
            EngineError: The map has no such layer.
        """
        return self.__engine__.layers_named(name, groups_too=False)[0]

    def object(self, name: str | int) -> MapObject:
        """Find an object of the map.

        Args:
            name: The object's name in Tiled, or its id. A custom property of the type "object" holds such an id.

        Returns:
            The first object with that name or id.

        Raises:
            EngineError: The map has no such object.
        """
        for placed in self.objects:
            if name in (placed.name, placed.id):
                return placed
        names = [placed.name for placed in self.objects if placed.name]
        hint = suggestion(name, names) or " Give an object that name in Tiled."
        raise EngineError(f"{self.__engine__.data.file} has no object {name!r}.{hint}")

    def point(self, name: str) -> Vec2:
        """Find where an object of the map is.

        Args:
            name: The object's name in Tiled.

        Returns:
            The top-left corner of the object's box, in pixels.

        Raises:
            EngineError: The map has no such object.
        """
        placed = self.object(name)
        return Vec2(placed.x, placed.y)

    def tile(self, number: int) -> Tile:
        """Look up what the tileset says about a tile.

        Args:
            number: The tile's number, as `layer[column, row]` gives it.

        Returns:
            The tile, with its class (`kind`) and its `properties`. For the number 0, both are empty.

        Raises:
            EngineError: The tile is in none of the map's tilesets.
        """
        return self.__engine__.tiles.about(number)[2] if checks.whole("A tile number", number, 0) else Tile()

    def tile_image(self, number: int) -> Image:
        """Get the image of a tile, for example to use it as a sprite.

        Args:
            number: The tile's number, 1 or more.

        Returns:
            The image. It is not animated.

        Raises:
            EngineError: The tile is in none of the map's tilesets.
        """
        image = self.__engine__.tiles.image(2 * checks.whole("A tile number", number, 1))
        return image.crop(0, 0, *image.size)  # The game may release this crop, and the map still has its own image.

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """Find the cell under a point.

        Args:
            x: The point's x, in pixels of the map.
            y: The point's y, in pixels of the map.

        Returns:
            The cell's column and row. They can be outside the map.

        Raises:
            EngineError: `x` or `y` is not a finite number.
        """
        return self.__engine__.data.grid.cell_at(checks.number("x", x), checks.number("y", y))

    def cell_box(self, column: int, row: int) -> Rect:
        """Find where a cell is.

        Args:
            column: The cell's column.
            row: The cell's row.

        Returns:
            The upright rectangle around the cell, in pixels of the map.

        Raises:
            EngineError: `column` or `row` is not a whole number.
        """
        grid = self.__engine__.data.grid
        return Rect(*grid.corner(checks.whole("column", column), checks.whole("row", row)), *grid.size)


def reload_map(level: TileMap, data: MapData) -> None:
    """Put the contents of a changed file into a map that the game is using. The file must have the same layers."""
    level.__engine__.reload(data)
    level.background, level.properties = data.background, deepcopy(data.properties)
    level.objects = _objects_in(level.layers)


def _objects_in(layers: list[Layer]) -> list[MapObject]:
    return [placed for layer in layers for placed in layer.objects]
