"""Draws a world's objects and map layers in order, at their places between two ticks."""

import math
import struct
from bisect import bisect_right
from operator import attrgetter

from engine.core import checks
from engine.game_object import GameObject
from engine.graphics.canvas import Canvas, checked_canvas
from engine.graphics.image import Image
from engine.graphics.render.records import pack_plain
from engine.graphics.sprite import Sprite
from engine.world.tilemap.layer_view import LayerView, draw_layers
from engine.world.tilemap.map_objects import drawing_order

_layer = attrgetter("layer")
_NO_IMAGE = object()


def draw_in_order(canvas: Canvas, objects: list[GameObject], map_views: list[LayerView]) -> None:
    context = checked_canvas(canvas).__engine__
    views = sorted(map_views, key=_order)
    lag, plain_draw, registry, write = 1 - canvas.alpha, GameObject.draw, context.registry, context.queue.write
    next_view = _order(views[0]) if views else None
    # The usual object is one upright image, often the same as the one before. It is written straight to the queue.
    last_image: object = _NO_IMAGE
    entry = image_width = image_height = 0
    for obj in sorted(objects, key=_layer):
        if next_view is not None and next_view <= obj.layer:
            due = bisect_right(views, obj.layer, key=_order)
            draw_layers(canvas, views[:due], 0j)
            del views[:due]
            next_view = _order(views[0]) if views else None
        if not obj._alive:
            continue
        x, y, angle = obj.x, obj.y, obj.angle
        if lag and obj._previous:
            old_x, old_y, old_angle = obj._previous
            x -= (x - old_x) * lag
            y -= (y - old_y) * lag
            if angle != old_angle:
                angle -= math.remainder(angle - old_angle, 360) * lag

        if type(obj).draw is not plain_draw:
            now, obj.x, obj.y, obj.angle = (obj.x, obj.y, obj.angle), x, y, angle
            try:
                obj.draw(canvas)
            finally:
                obj.x, obj.y, obj.angle = now
            last_image = _NO_IMAGE  # it may have been released meanwhile
            continue

        image = obj.sprite
        if image is not last_image:
            if image is None:
                continue
            if type(image) is Sprite:
                image = image.image
            if type(image) is not Image or image.__engine__.registry is not registry:
                obj._draw_sprite(canvas, x, y, angle)
                continue
            last_image, entry, image_width, image_height = image, image.__engine__.entry, image.width, image.height
        if angle or obj.flip_x:
            obj._draw_sprite(canvas, x, y, angle)
            continue
        width, height = obj.size
        try:
            if width or height:
                write(pack_plain(entry, x + (width - image_width) / 2, y + height - image_height, 0.0))
            else:
                write(pack_plain(entry, x, y, 0.0))
        except (struct.error, TypeError):
            checks.numbers(f"{type(obj).__name__}'s position", (x, y))
            raise
    if views:
        draw_layers(canvas, views, 0j)


def _order(view: LayerView) -> float:
    return drawing_order(view.layer)
