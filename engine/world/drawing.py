"""Draws a world's objects and map layers in order, at their positions between two ticks."""

import struct
from bisect import bisect_left
from operator import attrgetter
from typing import Any

from engine.core.interpolation import interpolated_angle
from engine.game_object import GameObject
from engine.graphics.canvas import Canvas
from engine.graphics.image import Image
from engine.graphics.render.records import pack_plain, pack_styled
from engine.graphics.sprite import Sprite
from engine.graphics.style import CENTERED
from engine.world.poses import Poses, between_ticks, raise_for_pose
from engine.world.sprite_drawing import draw_image, draw_sprite, sprite_offset
from engine.world.tilemap.layer_view import LayerView
from engine.world.tilemap.map_objects import drawing_order

_layer = attrgetter("layer")
_NOTHING = object()


def draw_in_order(canvas: Canvas, objects: list[GameObject], map_views: list[LayerView], poses: Poses) -> None:
    """Draw the lowest layer first. A map's layer is drawn before the objects that have the same number."""
    objects, start = sorted(objects, key=_layer), 0
    for view in sorted(map_views, key=_order):
        end = bisect_left(objects, _order(view), start, key=_layer)
        if end > start:
            _draw_objects(canvas, objects[start:end], poses)
        view.draw(canvas, 0j)
        start = end
    if start < len(objects):
        _draw_objects(canvas, objects[start:] if start else objects, poses)


def _draw_objects(canvas: Canvas, objects: list[GameObject], poses: Poses) -> None:
    """The usual object is one upright image, often the same as the one before. This loop calls little for that case."""
    context = canvas.__engine__
    lag, default_draw, registry, write = 1 - canvas.alpha, GameObject.draw, context.registry, context.queue.write
    last_image = last_size = plain_kind = _NOTHING
    entry, right, down, half_width, half_height = 0, 0.0, 0.0, 0.0, 0.0
    for obj in objects:
        record = obj.__engine__
        if not record.alive:
            continue
        if type(obj) is not plain_kind:
            if type(obj).draw is not default_draw:
                poses.pose_all()
                _call_own_draw(obj, canvas, lag)
                last_image = _NOTHING  # The game's `draw` may have released the image.
                continue
            plain_kind = type(obj)
        x, y, angle = obj.x, obj.y, obj.angle
        if lag and record.previous:
            old_x, old_y, old_angle = record.previous
            x -= (x - old_x) * lag
            y -= (y - old_y) * lag
            if angle != old_angle:
                angle = interpolated_angle(old_angle, angle, lag)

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
                half_width, half_height = image.width / 2, image.height / 2
        try:
            if obj.flip_x:
                draw_image(canvas, image, x + right, y + down, angle, True)
            elif angle:
                write(pack_styled(entry, x + right + half_width, y + down + half_height, angle, CENTERED))
            else:
                write(pack_plain(entry, x + right, y + down, 0.0))
        except (struct.error, TypeError):
            raise_for_pose(obj)
            raise


def _call_own_draw(obj: GameObject, canvas: Canvas, lag: float) -> None:
    """An object that `Poses` leaves alone still has the frame's values during its own `draw`."""
    previous = obj.__engine__.previous
    if not (lag and previous) or previous == (now := (obj.x, obj.y, obj.angle)):
        obj.draw(canvas)
        return
    obj.x, obj.y, obj.angle = between_ticks(previous, *now, lag)
    try:
        obj.draw(canvas)
    finally:
        obj.x, obj.y, obj.angle = now


def _order(view: LayerView) -> float:
    return drawing_order(view.layer)
