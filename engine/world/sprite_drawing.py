"""Where an object's sprite is drawn in relation to its box, and how it looks there."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.core import checks
from engine.core.color import Color
from engine.core.errors import EngineError
from engine.graphics.image import Image, registry_of, silhouette_of
from engine.graphics.sprite import Sprite
from engine.graphics.style import packed_color
from engine.world.looks import WHITE, scale_factors, value_of, wrong_look
from engine.world.tilemap.tile_picture import TilePicture

if TYPE_CHECKING:
    from engine.game_object import GameObject
    from engine.graphics.canvas import Canvas


class Placement(NamedTuple):
    """Which image an object shows, and where. Drawing and `overlaps_pixels` both go by this."""

    image: Image
    x: float
    """The middle of the image, in the world."""
    y: float
    angle: float
    scale: tuple[float, float]
    flip_x: bool
    flip_y: bool


def sprite_offset(box_size: Sequence[float], sprite_width: float, sprite_height: float) -> tuple[float, float]:
    """The distance from the box's top-left corner to the sprite's.

    The middle of the sprite's bottom edge is at the middle of the box's. With no box, the two corners are the same.
    """
    width, height = box_size
    return ((width - sprite_width) / 2, height - sprite_height) if width or height else (0.0, 0.0)


def extent(obj: GameObject) -> Sequence[float]:
    """The size of the object's box. For an object with no box, it is the size of its sprite."""
    if obj.size[0] or obj.size[1]:
        return obj.size
    image = obj.sprite.image if isinstance(obj.sprite, Sprite) else obj.sprite
    return image.size if isinstance(image, Image) else obj.size


def placement(obj: GameObject, sprite: Any, x: float, y: float, angle: float, scale: Any) -> Placement:
    """Place a sprite as if the object had these values. Scaling keeps the middle of its bottom edge where it is."""
    looks, flip_y, across, down = obj.__engine__.looks, False, 1.0, 1.0
    if looks:
        flip_y, (across, down) = bool(value_of(obj, "flip_y")), scale_factors(obj, scale)
        angle = -angle if looks.is_mirrored else angle
    if type(sprite) is TilePicture:
        image, (width, height), flip_y = sprite.current, sprite.size_on(obj), flip_y != sprite.placed.flip_y
        factors = (across * width / image.width, down * height / image.height)
    else:
        image = sprite.image if type(sprite) is not Image and isinstance(sprite, Sprite) else sprite
        registry_of(image)
        width, height, factors = image.width, image.height, (across, down)
    right, below = sprite_offset(obj.size, width, height)
    x, y = x + right + width / 2, y + below + height * (1 - down / 2)
    return Placement(image, x, y, angle, factors, bool(obj.flip_x), flip_y)


def draw_sprite(obj: GameObject, sprite: Any, canvas: Canvas, x: float, y: float, angle: float) -> None:
    """Draw a sprite with the object's looks, as if the object had this position and angle."""
    if sprite is None:
        return
    alpha, scale, tint, flash, blend = 1.0, 1, WHITE, None, "normal"
    if looks := obj.__engine__.looks:
        (alpha, scale, tint), flash = looks.in_frame(obj, 1 - canvas.alpha), looks.flash(obj)
        if tint is not WHITE or type(alpha) is not int:
            _check_paint(obj, alpha, tint)
    elif type(sprite) is Image and sprite.__engine__.registry:
        right, down = sprite_offset(obj.size, sprite.width, sprite.height)
        draw_image(canvas, sprite, x + right, y + down, angle, obj.flip_x)
        return
    image, x, y, angle, factors, flip_x, flip_y = placement(obj, sprite, x, y, angle, scale)
    if type(sprite) is TilePicture:
        if not sprite.is_shown:
            return
        tint, alpha, blend = sprite.paint(tint, alpha)
    if not flash or flash.a < 255:
        canvas.image(image, x, y, angle, factors, "center", tint, alpha, flip_x, flip_y, blend)
    if flash:  # A tint can only darken, so a white copy of the image is tinted.
        canvas.image(silhouette_of(image), x, y, angle, factors, "center", flash, alpha, flip_x, flip_y)


def draw_image(canvas: Canvas, image: Image, left: float, top: float, angle: float, flip_x: bool) -> None:
    """Draw an image, rotated around its middle. `left` and `top` are its corner before the rotation."""
    if angle:
        canvas.image(image, left + image.width / 2, top + image.height / 2, angle, 1, "center", flip_x=flip_x)
    else:
        canvas.image(image, left, top, flip_x=flip_x)


def _check_paint(obj: GameObject, alpha: Any, tint: Any) -> None:
    try:
        if type(alpha) is not float or alpha != alpha:
            checks.number("alpha", alpha)
    except EngineError:
        raise wrong_look(obj, "alpha", alpha, "a number from 0 to 1") from None
    try:
        if type(tint) is not Color:
            packed_color(tint)
    except EngineError as error:
        raise EngineError(f"{type(obj).__name__}.tint: {error}") from None
