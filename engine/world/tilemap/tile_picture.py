"""The sprite of a tile object, which draws that object as Tiled shows it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from engine.core.color import Color
from engine.graphics.image import Image, registry_of
from engine.world.looks import WHITE

if TYPE_CHECKING:
    from engine.formats.tiled.model import MapObject
    from engine.game_object import GameObject
    from engine.world.tilemap.layer import Layer
    from engine.world.tilemap.tilemap import TileMap


class TilePicture(Image):
    """`canvas.image` draws it as the plain tile. As an object's `sprite`, it looks as the object does in Tiled."""

    def __init__(self, level: TileMap, layer: Layer, placed: MapObject, fills_box: bool) -> None:
        tile = level.tile_image(placed.tile)
        super().__init__(registry_of(tile), tile.__engine__.pixels, tile.smooth, tile.name)
        # With this, a tileset that is changed on disk is reloaded into this picture too.
        self.__engine__.cut_from = tile.__engine__.cut_from
        self._level, self._layer, self.placed = level, layer, placed
        self._fills_box = fills_box

    @staticmethod
    def look_of(layer: Layer, placed: MapObject) -> tuple[object, ...]:
        """Objects for which this is equal can share one picture."""
        return layer, placed.tile, placed.width, placed.height, placed.flip_y, placed.opacity, placed.visible

    @property
    def current(self) -> Image:
        """The image that the tile shows now."""
        return self._level.__engine__.current_image(self.placed.tile)

    @property
    def is_shown(self) -> bool:
        return self._layer.visible and self.placed.visible

    def size_on(self, obj: GameObject) -> Sequence[float]:
        """The size at which the picture is drawn as this object's sprite."""
        return obj.size if self._fills_box else (self.placed.width, self.placed.height)

    def paint(self, tint: Any, alpha: float) -> tuple[Any, float, str]:
        """An object's tint and alpha combined with those from Tiled, and the blend mode."""
        layer = self._layer.__engine__
        if tint is not WHITE:
            tint = tuple(a * b // 255 for a, b in zip(Color.of(tint), Color.of(layer.tint), strict=True))
        else:
            tint = layer.tint
        return tint, min(alpha, 1) * self._layer.opacity * self.placed.opacity, layer.data.blend
