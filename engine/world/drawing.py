"""Draws a world's objects and map layers in order, at their positions between two ticks."""

import struct
from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import Any

from engine.core.interpolation import interpolated_angle
from engine.game_object import GameObject
from engine.graphics.canvas import Canvas
from engine.graphics.image import Image
from engine.graphics.render.records import pack_plain, pack_styled
from engine.graphics.sprite import Sprite
from engine.graphics.style import CENTERED, image_style
from engine.world.depth import by_depth
from engine.world.families import Families
from engine.world.looks import is_hidden
from engine.world.poses import Poses, between_ticks, raise_for_pose
from engine.world.sprite_drawing import draw_sprite, draw_with_looks, sprite_offset
from engine.world.tilemap.layer_view import LayerView
from engine.world.tilemap.map_objects import drawing_order, is_y_sorted
from engine.world.tilemap.map_record import MapRecord
from engine.world.tilemap.sorted_rows import Row, sorted_rows

_layer = attrgetter("layer")
_NOTHING = object()
_FLIPPED = image_style(1, "topleft", None, 1, True, False, "normal")
_CENTERED_FLIPPED = image_style(1, "center", None, 1, True, False, "normal")


def draw_in_order(
    canvas: Canvas, objects: list[GameObject], level: MapRecord | None, y_sort: bool, families: Families, poses: Poses
) -> None:
    """Draw the lowest layer first. A map's layer is drawn before the objects that have the same number."""
    objects = sorted(objects, key=_layer)
    views = sorted(level.views, key=_order) if level else []
    sorted_numbers = {drawing_order(layer) for layer in level.layers if is_y_sorted(layer)} if level else set()
    start = 0
    for number in sorted({*map(_order, views), *sorted_numbers}):
        first = bisect_left(objects, number, start, key=_layer)
        if first > start:
            _draw_layers(canvas, objects[start:first], y_sort, families, poses)
        start, rows = first, []
        for view in views:
            if _order(view) == number:
                if is_y_sorted(view.layer):
                    rows.append(view)
                else:
                    view.draw(canvas, 0j)
        if level and number in sorted_numbers:
            start = bisect_right(objects, number, first, key=_layer)
            _draw_by_depth(canvas, objects[first:start], sorted_rows(canvas, rows, level.footings), families, poses)
    if start < len(objects):
        _draw_layers(canvas, objects[start:] if start else objects, y_sort, families, poses)


def _draw_layers(canvas: Canvas, objects: list[GameObject], y_sort: bool, families: Families, poses: Poses) -> None:
    if not y_sort:
        _draw_objects(canvas, objects, poses)
        return
    start = 0
    while start < len(objects):
        end = bisect_right(objects, objects[start].layer, start + 1, key=_layer)
        _draw_by_depth(canvas, objects[start:end], [], families, poses)
        start = end


def _draw_by_depth(
    canvas: Canvas, objects: list[GameObject], rows: list[Row], families: Families, poses: Poses
) -> None:
    """An object whose bottom edge is level with that of a row is in front of the row."""
    (objects, depths), start = by_depth(objects, families, 1 - canvas.alpha), 0
    for row, end in zip(rows, depths.searchsorted([row.depth for row in rows]).tolist(), strict=True):
        if end > start:
            _draw_objects(canvas, objects[start:end], poses)
        canvas.__engine__.queue.write(row.records)
        start = end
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
        looks = record.looks
        if looks:
            may_be_hidden = type(obj) is not looks.kind or "visible" in obj.__dict__ or "visible" in looks.class_names
            if may_be_hidden and is_hidden(obj):
                continue
        if type(obj) is not plain_kind:
            if type(obj).draw is not default_draw:
                poses.pose_all()
                if looks:
                    with looks.posed(obj, lag):
                        _call_own_draw(obj, canvas, lag)
                else:
                    _call_own_draw(obj, canvas, lag)
                last_image = _NOTHING  # The game's `draw` may have released the image.
                continue
            plain_kind = type(obj)
        x, y, angle = obj.x, obj.y, obj.angle
        if lag and (previous := record.previous):
            old_x, old_y, old_angle = previous
            try:
                x -= (x - old_x) * lag
                y -= (y - old_y) * lag
                if angle != old_angle:
                    angle = interpolated_angle(old_angle, angle, lag)
            except TypeError:
                raise_for_pose(obj)
                raise

        image: Any = obj.sprite
        if image is not last_image or obj.size is not last_size:
            if image is None:
                continue
            image = image.image if type(image) is Sprite else image
            if type(image) is not Image or image.__engine__.registry is not registry:
                draw_sprite(obj, obj.sprite, canvas, x, y, angle)
                continue
            if image is not last_image or obj.size is not last_size:
                last_image, last_size, entry = image, obj.size, image.__engine__.entry
                right, down = sprite_offset(last_size, image.width, image.height)
                half_width, half_height = image.width / 2, image.height / 2
        try:
            if looks:
                draw_with_looks(obj, looks, image, write, x + right, y + down, angle, lag)
            elif angle:
                style = _CENTERED_FLIPPED if obj.flip_x else CENTERED
                write(pack_styled(entry, x + right + half_width, y + down + half_height, angle, style))
            elif obj.flip_x:
                write(pack_styled(entry, x + right, y + down, 0.0, _FLIPPED))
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
