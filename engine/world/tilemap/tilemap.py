"""A loaded Tiled map."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING

from engine.core import checks
from engine.core.errors import EngineError, suggestion
from engine.core.geometry import Rect, Vec2
from engine.formats.tiled.model import MapData, MapObject, Tile
from engine.graphics.image import Image, ImageRegistry, cut_out
from engine.world.tilemap.layer import Layer
from engine.world.tilemap.layer_view import LayerView, draw_layers
from engine.world.tilemap.tile_images import LoadImage, TileImages

if TYPE_CHECKING:
    from engine.graphics.canvas import Canvas


class TileMap:
    """From `assets.tilemap` or `world.load_map`. A tile's number is Tiled's global id for it."""

    def __init__(self, data: MapData, load_image: LoadImage, registry: ImageRegistry) -> None:
        self.orientation = data.grid.orientation
        self.size = data.cell_range[2:]
        """Columns and rows."""
        self.tile_size = (data.grid.width, data.grid.height)
        self.bounds = data.grid.bounds(*data.cell_range)
        """In pixels, as `camera.follow` takes it."""
        self.background = data.background
        """For `canvas.clear`; None if the map sets none."""
        self.properties = deepcopy(data.properties)
        self._registry = registry
        self._stopwatch = registry.game_time.stopwatch
        self._load_image = load_image
        try:
            self._load(data)
        except EngineError as error:
            raise EngineError(
                f"{data.file}, {str(error).removesuffix('.')}. Open it in Tiled and save it again."
            ) from None

    def layer(self, name: str) -> Layer:
        """By its name, or by its path such as "group/name" where names repeat."""
        return self._layers_named(name, groups_too=False)[0]

    def object(self, name: str | int) -> MapObject:
        """By its name, or by its id, which is what an object property holds."""
        for placed in self.objects:
            if name in (placed.name, placed.id):
                return placed
        names = [placed.name for placed in self.objects if placed.name]
        hint = suggestion(name, names) or " Give an object that name in Tiled."
        raise EngineError(f"{self._data.file} has no object {name!r}.{hint}")

    def point(self, name: str) -> Vec2:
        """Where a named object is."""
        placed = self.object(name)
        return Vec2(placed.x, placed.y)

    def tile(self, number: int) -> Tile:
        """A tile's class (`kind`) and `properties`. For 0, no tile, both are empty."""
        return self._tiles.about(number)[2] if checks.whole("A tile number", number, 0) else Tile()

    def tile_image(self, number: int) -> Image:
        """A picture of the tile, for a sprite."""
        image = self._tiles.image(2 * checks.whole("A tile number", number, 1))
        return image.crop(0, 0, *image.size)  # not the map's own, which a release would take from it

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The column and row under a point of the map."""
        return self._data.grid.cell_at(checks.number("x", x), checks.number("y", y))

    def cell_box(self, column: int, row: int) -> Rect:
        grid = self._data.grid
        return Rect(*grid.corner(checks.whole("column", column), checks.whole("row", row)), *grid.size)

    def _load(self, data: MapData) -> None:
        tiles = TileImages(data, self._load_image)
        layers = [Layer(layer, index, data.grid, tiles) for index, layer in enumerate(data.layers)]
        views = []
        for layer, about in zip(layers, data.layers, strict=True):
            layer._prepare_tiles()
            for placed in layer.objects:
                try:
                    if placed.tile:
                        tiles.prepare(2 * placed.tile)
                except EngineError as error:
                    raise EngineError(f"layer {layer.name!r}, object {placed.id}: {error}") from None
            if layer.kind == "tiles" or about.image:
                image = self._load_image(about.image, about.color_key) if about.image else None
                image = image and cut_out(image, 0, 0, *image.size)
                views.append(LayerView(layer, data, image, self._seconds))
        self._data, self._tiles, self._views = data, tiles, views
        self.layers = layers
        """Bottom first. Groups are dissolved into their layers."""
        self.objects = [placed for layer in layers for placed in layer.objects]

    def _reload(self, data: MapData) -> None:
        """`data` has the same layers. The game may hold on to them, so they are refilled and not replaced."""
        held = self.layers
        self._load(data)
        self.background, self.properties = data.background, deepcopy(data.properties)
        for view in self._views:
            view.layer = held[self.layers.index(view.layer)]
        for old, new in zip(held, self.layers, strict=True):
            vars(old).update(vars(new))
        self.layers = held

    def _frame_of(self, number: int) -> Image:
        """The picture that a tile shows now, which changes if the tile is animated."""
        tiles, row = self._tiles, 2 * number
        return tiles.image(tiles.shown_for(row, self._seconds()) if row in tiles.animated else row)

    def _seconds(self) -> float:
        return self._stopwatch.seconds

    def _layers_named(self, name: str, groups_too: bool) -> list[Layer]:
        found = [
            layer
            for layer in self.layers
            if name in (layer.name, "/".join((*layer._data.groups, layer.name)))
            or (groups_too and name in layer._data.groups)
        ]
        if not found:
            names = [layer.name for layer in self.layers]
            raise EngineError(f"{self._data.file} has no layer {name!r}; it has {names}.{suggestion(name, names)}")
        return found

    def _draw(self, canvas: Canvas, origin: complex) -> None:
        draw_layers(canvas, self._views, origin)
