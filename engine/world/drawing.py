"""Draws a world's objects and map layers in order, at their positions between two ticks."""

import struct
from bisect import bisect_left
from operator import attrgetter
from typing import Any

from engine.core import checks
from engine.core.interpolation import interpolated_angle
from engine.game_object import GameObject
from engine.graphics.canvas import Canvas, checked_canvas
from engine.graphics.image import Image
from engine.graphics.render.records import pack_plain
from engine.graphics.sprite import Sprite
from engine.world.sprite_drawing import draw_image, draw_sprite, sprite_offset
from engine.world.tilemap.layer_view import LayerView
from engine.world.tilemap.map_objects import drawing_order

_layer = attrgetter("layer")
_NOTHING = object()


def draw_in_order(canvas: Canvas, objects: list[GameObject], map_views: list[LayerView]) -> None:
    """Draw the lowest layer first. A map's layer is drawn before the objects that have the same number."""
    checked_canvas(canvas)
    objects, start = sorted(objects, key=_layer), 0
    for view in sorted(map_views, key=_order):
        end = bisect_left(objects, _order(view), start, key=_layer)
        if end > start:
            _draw_objects(canvas, objects[start:end])
        view.draw(canvas, 0j)
        start = end
    _draw_objects(canvas, objects[start:] if start else objects)


def _draw_objects(canvas: Canvas, objects: list[GameObject]) -> None:
    """The usual object is one upright image, often the same as the one before. This loop calls little for that case."""
    context = canvas.__engine__
    lag, default_draw, registry, write = 1 - canvas.alpha, GameObject.draw, context.registry, context.queue.write
    last_image = last_size = _NOTHING
    entry, right, down = 0, 0.0, 0.0
    for obj in objects:
        record = obj.__engine__
        if not record.alive:
            continue
        x, y, angle = obj.x, obj.y, obj.angle
        if lag and record.previous:
            old_x, old_y, old_angle = record.previous
            x -= (x - old_x) * lag
            y -= (y - old_y) * lag
            if angle != old_angle:  # A small turn is treated like x and y, because the call would double its cost.
                turned = angle - old_angle
                angle = angle - turned * lag if -180 < turned < 180 else interpolated_angle(old_angle, angle, lag)

        if type(obj).draw is not default_draw:
            now, obj.x, obj.y, obj.angle = (obj.x, obj.y, obj.angle), x, y, angle
            try:
                obj.draw(canvas)
            finally:
                obj.x, obj.y, obj.angle = now
            last_image = _NOTHING  # The game's `draw` may have released the image.
            continue

        image: Any = obj.sprite
        if image is not last_image or obj.size is not last_size:
            if image is None:
                continue
            image = image.image if type(image) is Sprite else image
            if type(image) is not Image or image.__engine__.registry is not registry:
                draw_sprite(obj, canvas, x, y, angle)
                continue
            if image is not last_image or obj.size is not last_size:
                last_image, last_size, entry = image, obj.size, image.__engine__.entry
                right, down = sprite_offset(last_size, image.width, image.height)
        try:
            if angle or obj.flip_x:
                draw_image(canvas, image, x + right, y + down, angle, obj.flip_x)
            else:
                write(pack_plain(entry, x + right, y + down, 0.0))
        except (struct.error, TypeError):
            checks.numbers(f"{type(obj).__name__}'s position", (x, y))
            raise


def _order(view: LayerView) -> float:
    return drawing_order(view.layer)
