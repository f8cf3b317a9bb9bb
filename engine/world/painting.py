"""Draws a world's objects and map layers in order, at their places between two ticks."""

import math
import struct
from collections import deque
from operator import attrgetter
from reprlib import repr as brief

from engine.core import checks
from engine.core.errors import EngineError
from engine.graphics.canvas import Canvas
from engine.graphics.draw_queue import QUAD
from engine.graphics.image import Image
from engine.graphics.sprite import Sprite
from engine.world.game_object import GameObject
from engine.world.layer_view import LayerView
from engine.world.map_objects import drawing_order

_layer = attrgetter("layer")


def draw_in_order(canvas: Canvas, objects: list[GameObject], map_views: list[LayerView]) -> None:
    if not isinstance(canvas, Canvas):
        raise EngineError(f"world.draw needs the canvas that was handed to draw, not {brief(canvas)}.")
    views = deque(sorted(map_views, key=lambda view: drawing_order(view.layer)))
    lag, plain_draw, pack, gallery = 1 - canvas.alpha, GameObject.draw, QUAD.pack, canvas._gallery
    queue = None  # the canvas's own, for as long as the last thing drawn was a plain image
    for obj in sorted(objects, key=_layer):
        while views and drawing_order(views[0].layer) <= obj.layer:
            views.popleft().draw(canvas, 0j)
            queue = None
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
            queue = None
            now, obj.x, obj.y, obj.angle = (obj.x, obj.y, obj.angle), x, y, angle
            try:
                obj.draw(canvas)
            finally:
                obj.x, obj.y, obj.angle = now
            continue

        # The usual object is one upright image. Writing it straight to the queue saves two calls for each.
        image = obj.sprite
        if type(image) is Sprite:
            image = image.image
        if type(image) is Image and image._gallery is gallery and not (angle or obj.flip_x):
            width, height = obj.size
            if queue is None:
                queue = canvas._plain_queue(image)
            try:
                if width or height:
                    queue += pack(image._id, x + (width - image.width) / 2, y + height - image.height, 0.0)
                else:
                    queue += pack(image._id, x, y, 0.0)
            except (struct.error, TypeError):
                checks.numbers(f"{type(obj).__name__}'s position", (x, y))
                raise
        elif image is not None:
            queue = None
            obj._draw_sprite(canvas, x, y, angle)
    for view in views:
        view.draw(canvas, 0j)
