"""The sprite of a tile object, which draws that object as Tiled shows it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.graphics.image import Image, registry_of
from engine.world.tilemap.object_layers import draw_tile_object

if TYPE_CHECKING:
    from engine.formats.tiled.model import MapObject
    from engine.graphics.canvas import Canvas
    from engine.world.tilemap.layer import Layer
    from engine.world.tilemap.tilemap import TileMap


class TilePicture(Image):
    """`canvas.image` draws it as the plain tile. As an object's `sprite`, it looks as the object does in Tiled."""

    def __init__(self, level: TileMap, layer: Layer, placed: MapObject) -> None:
        tile = level.tile_image(placed.tile)
        super().__init__(registry_of(tile), tile.__engine__.pixels, tile.smooth, tile.name)
        # With this, a tileset that is changed on disk is reloaded into this picture too.
        self.__engine__.cut_from = tile.__engine__.cut_from
        self._level, self._layer, self._placed = level, layer, placed
        self.placed_size = (placed.width, placed.height)

    @staticmethod
    def look_of(layer: Layer, placed: MapObject) -> tuple[object, ...]:
        """Objects for which this is equal can share one picture."""
        return layer, placed.tile, placed.width, placed.height, placed.flip_y, placed.opacity, placed.visible

    def draw(
        self, canvas: Canvas, middle: tuple[float, float], size: tuple[float, float], angle: float, flip_x: bool
    ) -> None:
        image = self._level.__engine__.current_image(self._placed.tile)
        draw_tile_object(canvas, self._layer, self._placed, image, middle, size, angle, flip_x)
