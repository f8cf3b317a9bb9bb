"""What the engine knows about a loaded map. The map holds this record as `level.__engine__`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.errors import EngineError, suggestion
from engine.formats.tiled.model import MapData
from engine.graphics.image import Image, ImageRegistry, cut_out
from engine.world.tilemap.footings import Footings
from engine.world.tilemap.layer import Layer
from engine.world.tilemap.layer_cells import LayerCells
from engine.world.tilemap.layer_view import LayerView
from engine.world.tilemap.object_layers import ObjectLayerView
from engine.world.tilemap.tile_images import LoadImage, TileImages

if TYPE_CHECKING:
    from engine.graphics.canvas import Canvas


class MapRecord:
    """The map's data, the images of its tiles, its layers, and a view for each layer that has something to draw."""

    def __init__(self, data: MapData, load_image: LoadImage, registry: ImageRegistry) -> None:
        self.registry = registry
        self.layers: list[Layer] = []
        self.taken_over: set[int] = set()
        """The ids of the objects that a world has spawned as the game's own classes."""
        self._stopwatch = registry.game_time.stopwatch
        self._load_image = load_image
        try:
            self._load(data)
        except EngineError as error:
            raise EngineError(
                f"{data.file}, {str(error).removesuffix('.')}. Open it in Tiled and save it again."
            ) from None

    def draw(self, canvas: Canvas, origin: complex) -> None:
        for view in self._all_views:
            if isinstance(view, LayerView):
                view.draw(canvas, origin)
            else:
                view.draw(canvas, origin, self.taken_over)

    def layers_named(self, name: str, groups_too: bool) -> list[Layer]:
        """The layers with this name or path. With `groups_too`, also the layers in a group of this name."""
        found = [
            layer
            for layer in self.layers
            if name in (layer.name, "/".join((*layer.__engine__.data.groups, layer.name)))
            or (groups_too and name in layer.__engine__.data.groups)
        ]
        if not found:
            names = [layer.name for layer in self.layers]
            raise EngineError(f"{self.data.file} has no layer {name!r}; it has {names}.{suggestion(name, names)}")
        return found

    def current_image(self, number: int) -> Image:
        """The image that a tile shows now. It changes if the tile is animated."""
        tiles, row = self.tiles, 2 * number
        return tiles.image(tiles.shown_for(row, self._seconds()) if row in tiles.animated else row)

    def tileset_files(self) -> set[Path]:
        """The image files of all tilesets."""
        tilesets = [tileset for _, tileset in self.data.tilesets]
        files = [tileset.image for tileset in tilesets]
        files += [tile.image for tileset in tilesets for tile in tileset.tiles.values()]
        return {file for file in files if file}

    def reload(self, data: MapData) -> None:
        """Load new data that has the same layers. The game may refer to the layers, so they are updated in place."""
        held = self.layers
        self._load(data)
        for view in self._all_views:
            view.layer = held[self.layers.index(view.layer)]
        for old, new in zip(held, self.layers, strict=True):
            vars(old).update(vars(new))
        self.layers = held

    def _load(self, data: MapData) -> None:
        tiles = TileImages(data, self._load_image)
        layers = [Layer(LayerCells(layer, order, data.grid, tiles)) for order, layer in enumerate(data.layers)]
        views: list[LayerView | ObjectLayerView] = []
        for layer, about in zip(layers, data.layers, strict=True):
            layer.__engine__.prepare_tiles()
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
            elif any(placed.tile for placed in layer.objects):
                views.append(ObjectLayerView(layer, data, self.current_image))
        self.data, self.tiles, self._all_views = data, tiles, views
        self.footings = Footings(tiles)
        self.views = [view for view in views if isinstance(view, LayerView)]
        self.layers = layers

    def _seconds(self) -> float:
        return self._stopwatch.seconds
