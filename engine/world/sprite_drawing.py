"""Where an object's sprite is drawn in relation to its box, and how it looks there."""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from engine.core import checks
from engine.core.color import Color
from engine.core.errors import EngineError
from engine.graphics.image import Image, registry_of, silhouette_of
from engine.graphics.render.flags import FLIP_X, FLIP_Y, STYLED
from engine.graphics.render.records import pack_style, pack_styled
from engine.graphics.sprite import Sprite
from engine.graphics.style import blend_flags, packed_color
from engine.world.looks import WHITE, Looks, Values, chosen, scale_factors, value_of, wrong_look
from engine.world.poses import raise_for_pose
from engine.world.tilemap.tile_picture import TilePicture

if TYPE_CHECKING:
    from engine.game_object import GameObject
    from engine.graphics.canvas import Canvas

Write = Callable[[bytes], object]
"""Adds one record to what the canvas will draw."""

Placement = tuple[Image, float, float, float, tuple[float, float], bool, bool]
"""An object's image, the x and y of its middle in the world, its angle, its two scale factors, and its two flips."""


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
    x, y = x + right + width / 2, y + below + height * _middle_down(down)
    return image, x, y, angle, factors, bool(obj.flip_x), flip_y


def draw_sprite(obj: GameObject, sprite: Any, canvas: Canvas, x: float, y: float, angle: float) -> None:
    """Draw a sprite with the object's looks, as if the object had this position and angle."""
    if sprite is None:
        return
    looks, lag, write = obj.__engine__.looks, 1 - canvas.alpha, canvas.__engine__.queue.write
    image = sprite.image if isinstance(sprite, Sprite) else sprite
    try:
        if type(sprite) is TilePicture:
            _draw_tile(obj, sprite, write, x, y, angle, lag)
            return
        if registry_of(image) is not canvas.__engine__.registry:
            raise EngineError(f"{sprite!r} belongs to another engine. Load it through this engine's assets.")
        right, down = sprite_offset(obj.size, image.width, image.height)
        if looks:
            if obj.__engine__.owner is not obj:  # A copy shares the original's `Looks`, but has values of its own.
                looks.is_settled = False
            draw_with_looks(obj, looks, image, write, x + right, y + down, angle, lag)
        elif angle:
            middle = x + right + image.width / 2, y + down + image.height / 2
            canvas.image(image, *middle, angle, 1, "center", flip_x=obj.flip_x)
        else:
            canvas.image(image, x + right, y + down, flip_x=obj.flip_x)
    except (struct.error, TypeError):
        raise_for_pose(obj)
        raise


def draw_with_looks(
    obj: GameObject, looks: Looks, image: Image, write: Write, left: float, top: float, angle: float, lag: float
) -> None:
    """`left` and `top` are the image's corner before it is scaled and rotated."""
    if not looks.is_settled or obj.flip_x is not looks.style_key[1]:
        _update_style(obj, looks, lag)
    plain, flashing, middle = looks.style
    x, y = left + image.width / 2, top + image.height * middle
    if looks.is_mirrored:
        angle = -angle
    if plain:
        write(pack_styled(image.__engine__.entry, x, y, angle, plain))
    if flashing:
        write(pack_styled(silhouette_of(image).__engine__.entry, x, y, angle, flashing))


def _update_style(obj: GameObject, looks: Looks, lag: float) -> None:
    """Looks seldom change, so they are checked and packed only when they differ from those of the last frame."""
    values, flip_x, flash = key = (looks.values(obj, lag), obj.flip_x, looks.flash_color and looks.flash(obj))
    try:
        is_same = key == looks.style_key
    except ValueError:  # A numpy array does not compare in this way.
        is_same = False
    looks.is_settled = is_same and looks.can_settle(obj, values)
    if not is_same:
        alpha, factors, tint, flip_y = _checked(obj, values)
        looks.style = *_style(factors, tint, alpha, flip_x, flip_y, flash), _middle_down(factors[1])
        looks.style_key = key if _cannot_change(key) else None


def _draw_tile(obj: GameObject, tile: TilePicture, write: Write, x: float, y: float, angle: float, lag: float) -> None:
    """A tile object of a map has a size, flips and paint of its own, which add to the object's looks."""
    looks = obj.__engine__.looks
    alpha, scale, tint, _ = _checked(obj, looks.values(obj, lag)) if looks else (1.0, 1, WHITE, False)
    image, x, y, angle, factors, flip_x, flip_y = placement(obj, tile, x, y, angle, scale)
    if tile.is_shown:
        registry_of(image)
        tint, alpha, blend = tile.paint(tint, alpha)
        plain, flashing = _style(factors, tint, alpha, flip_x, flip_y, looks.flash(obj) if looks else None, blend)
        if plain:
            write(pack_styled(image.__engine__.entry, x, y, angle, plain))
        if flashing:
            write(pack_styled(silhouette_of(image).__engine__.entry, x, y, angle, flashing))


def _style(
    factors: Sequence[float],
    tint: Any,
    alpha: float,
    flip_x: bool,
    flip_y: bool,
    flash: Color | None,
    blend: str = "normal",
) -> tuple[bytes | None, bytes | None]:
    """The packed styles of the image and of its flash, around their middle. None means that it is not drawn.

    A tint can only darken, so a flash is a white copy of the image, which is tinted.
    """
    (across, down), flags = factors, STYLED | (FLIP_X if flip_x else 0) | (FLIP_Y if flip_y else 0)
    plain = flashing = None
    if not flash or flash.a < 255:
        plain = pack_style(across, down, 0.5, 0.5, packed_color(tint, alpha), flags | blend_flags(blend))
    if flash:
        flashing = pack_style(across, down, 0.5, 0.5, packed_color(flash, alpha), flags)
    return plain, flashing


def _middle_down(down: float) -> float:
    """How far the scaled sprite's middle is below its unscaled top edge, as a share of its height."""
    return 1 - down / 2


def _cannot_change(key: object) -> bool:
    """A list or an array can change with no assignment, so an old style must not be trusted for one."""
    try:
        hash(key)
    except TypeError:
        return False
    return True


def _checked(obj: GameObject, values: Values) -> tuple[float, tuple[float, ...], Any, bool]:
    """The alpha, the two factors of the scale, the tint and flip_y, ready for drawing."""
    alpha, scale, tint, flip_y = values
    if type(alpha) is not float or alpha != alpha:
        alpha = _checked_alpha(obj, chosen("alpha", alpha))
    if type(tint) is not Color:
        tint = _checked_tint(obj, chosen("tint", tint))
    factors = scale_factors(obj, scale if type(scale) in (float, int) else chosen("scale", scale))
    return alpha, factors, tint, flip_y is not None and bool(chosen("flip_y", flip_y))


def _checked_alpha(obj: GameObject, alpha: Any) -> float:
    try:
        return checks.number("alpha", alpha)
    except EngineError:
        raise wrong_look(obj, "alpha", alpha, "a number from 0 to 1") from None


def _checked_tint(obj: GameObject, tint: Any) -> Any:
    try:
        packed_color(tint)
    except EngineError as error:
        raise EngineError(f"{type(obj).__name__}.tint: {error}") from None
    return tint
