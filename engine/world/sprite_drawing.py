"""Where an object's sprite is drawn in relation to its box."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from engine.graphics.image import Image, registry_of
from engine.graphics.sprite import Sprite
from engine.world.tilemap.tile_picture import TilePicture

if TYPE_CHECKING:
    from engine.game_object import GameObject
    from engine.graphics.canvas import Canvas


def sprite_offset(box_size: Sequence[float], sprite_width: float, sprite_height: float) -> tuple[float, float]:
    """The distance from the box's top-left corner to the sprite's.

    The middle of the sprite's bottom edge is at the middle of the box's. With no box, the two corners are the same.
    """
    width, height = box_size
    return ((width - sprite_width) / 2, height - sprite_height) if width or height else (0.0, 0.0)


def draw_sprite(obj: GameObject, canvas: Canvas, x: float, y: float, angle: float) -> None:
    """Draw the object's sprite as if the object had this position and angle."""
    sprite = obj.sprite
    if sprite is None:
        return
    if type(sprite) is TilePicture:
        width, height = sprite.placed_size
        right, down = sprite_offset(obj.size, width, height)
        sprite.draw(canvas, (x + right + width / 2, y + down + height / 2), (width, height), angle, obj.flip_x)
        return
    image: Any = sprite.image if type(sprite) is not Image and isinstance(sprite, Sprite) else sprite
    registry_of(image)
    right, down = sprite_offset(obj.size, image.width, image.height)
    draw_image(canvas, image, x + right, y + down, angle, obj.flip_x)


def draw_image(canvas: Canvas, image: Image, left: float, top: float, angle: float, flip_x: bool) -> None:
    """Draw an image, rotated around its middle. `left` and `top` are its corner before the rotation."""
    if angle:
        canvas.image(image, left + image.width / 2, top + image.height / 2, angle, 1, "center", flip_x=flip_x)
    else:
        canvas.image(image, left, top, flip_x=flip_x)
