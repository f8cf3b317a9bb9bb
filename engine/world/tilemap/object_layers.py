"""Draws the tile objects of a map's object layers as Tiled shows them."""

import math
from collections.abc import Callable, Container

from engine.formats.tiled.model import MapData, MapObject
from engine.graphics.canvas import Canvas
from engine.graphics.image import Image
from engine.world.tilemap.layer import Layer
from engine.world.tilemap.layer_view import parallax_shift


class ObjectLayerView:
    """`canvas.tilemap` uses this. A world draws its map's tile objects as game objects instead."""

    def __init__(self, layer: Layer, data: MapData, image_of: Callable[[int], Image]) -> None:
        self.layer = layer
        self._map = data
        self._image_of = image_of
        # Each object has its middle, and how far it can reach from there at any angle.
        self._objects = [
            (placed, *placed.box.center, math.hypot(placed.width, placed.height) / 2)
            for placed in in_drawing_order(layer)
            if placed.tile
        ]

    def draw(self, canvas: Canvas, origin: complex, left_out: Container[int]) -> None:
        """`left_out` holds the ids of the objects not to draw."""
        shift = origin + parallax_shift(canvas, self.layer, self._map, origin)
        left, top, width, height = canvas.__engine__.visible_area
        left, top = left - shift.real, top - shift.imag
        for placed, x, y, reach in self._objects:
            if (
                -reach <= x - left <= width + reach
                and -reach <= y - top <= height + reach
                and placed.id not in left_out
            ):
                self._draw_object(canvas, placed, x + shift.real, y + shift.imag)

    def _draw_object(self, canvas: Canvas, placed: MapObject, x: float, y: float) -> None:
        layer, image = self.layer, self._image_of(placed.tile)
        if layer.visible and placed.visible:
            scale, alpha = (placed.width / image.width, placed.height / image.height), layer.opacity * placed.opacity
            tint, blend = layer.__engine__.tint, layer.__engine__.data.blend
            canvas.image(image, x, y, placed.angle, scale, "center", tint, alpha, placed.flip_x, placed.flip_y, blend)


def in_drawing_order(layer: Layer) -> list[MapObject]:
    is_sorted_by_y = layer.__engine__.data.lowest_on_top
    return sorted(layer.objects, key=lambda o: o.y + o.height if o.tile and is_sorted_by_y else 0)
