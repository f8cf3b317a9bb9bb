"""Whether two objects' sprites cover a common pixel of the world.

Replays must give the same answer on every system. So this reads no picture from a backend, and it uses only
+ - * / and the engine's own sines.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.core import checks, portable_math
from engine.core.arrays import Array
from engine.core.errors import EngineError
from engine.graphics.image import Image, mask_of
from engine.graphics.render.view import ROUNDING
from engine.graphics.sprite import Sprite
from engine.world.looks import scale_factors, value_of
from engine.world.poses import raise_for_pose
from engine.world.sprite_drawing import Placement, placement, sprite_offset

if TYPE_CHECKING:
    from engine.game_object import GameObject

_SMALL = 128  # Sprites up to this width and height are compared as bits, with one shift and one `&`.
_ROW_BITS = 2 * _SMALL  # Each row ends in a gap, so a shift never moves a pixel onto the next row's pixels.
_MOST_PIXELS = 1 << 26
_PIXELS_AT_ONCE = 1 << 16
_QUARTER_TURNS: dict[float, tuple[float, float]] = {0: (1.0, 0.0), 90: (0.0, 1.0), 180: (-1.0, 0.0), 270: (0.0, -1.0)}


def overlaps_pixels(first: GameObject, second: GameObject) -> bool:
    if first.sprite is None or second.sprite is None:
        return False
    if (a := _as_bits(first)) and (b := _as_bits(second)):
        (bits, left, top), (other_bits, other_left, other_top) = a, b
        right, down = other_left - left, other_top - top
        if not (-_SMALL < right < _SMALL and -_SMALL < down < _SMALL):
            return False
        shift = down * _ROW_BITS + right
        return (bits >> shift & other_bits if shift > 0 else other_bits >> -shift & bits) != 0
    return not _are_far_apart(first, second) and _covers_overlap(first, second)


def _as_bits(obj: GameObject) -> tuple[int, int, int] | None:
    """The sprite's mask as one integer, and the pixel of the world at its top-left corner.

    It is None unless the sprite is small, upright and not scaled. A `_Cover` handles the rest, and names wrong values.
    """
    image = obj.sprite.image if type(obj.sprite) is Sprite else obj.sprite
    if type(image) is not Image or image.width > _SMALL or image.height > _SMALL or not image.__engine__.registry:
        return None
    try:
        looks = obj.__engine__.looks
        if obj.angle or (looks and scale_factors(obj, value_of(obj, "scale")) != (1, 1)):
            return None
        right, down = sprite_offset(obj.size, image.width, image.height)
        x, y = obj.x + right + ROUNDING, obj.y + down + ROUNDING
        left, top = math.floor(x), math.floor(y)
    except (TypeError, ValueError, OverflowError):
        return None
    if not (0.001 < x - left < 0.999 and 0.001 < y - top < 0.999):
        return None  # On the border between two pixels, the sprite's two edges may be rounded in different directions.
    return _bits_of(image, -1 if obj.flip_x else 1, -1 if looks and value_of(obj, "flip_y") else 1), left, top


def _bits_of(image: Image, across: int, down: int) -> int:
    """Bit `y * _ROW_BITS + x` is set if the image covers that pixel. With a step of -1, the image is flipped."""
    record, flips = image.__engine__, (across, down)
    if record.mask_bits is None:
        record.mask_bits = {}
    if flips not in record.mask_bits:
        rows = np.zeros((image.height, _ROW_BITS), bool)
        rows[:, : image.width] = mask_of(image)[::down, ::across]
        record.mask_bits[flips] = int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")
    return record.mask_bits[flips]


def _covers_overlap(first: GameObject, second: GameObject) -> bool:
    a, b = _Cover(first), _Cover(second)
    # This is several times as fast as `max` and `min`.
    left, right = a.left if a.left > b.left else b.left, a.right if a.right < b.right else b.right
    top, bottom = a.top if a.top > b.top else b.top, a.bottom if a.bottom < b.bottom else b.bottom
    if left >= right or top >= bottom:
        return False
    if (right - left) * (bottom - top) > _MOST_PIXELS:
        raise EngineError(
            f"The sprites of {type(first).__name__} and {type(second).__name__} share {right - left:,} x "
            f"{bottom - top:,} pixels, which are too many to compare. Check their `scale`."
        )
    rows = _PIXELS_AT_ONCE // (right - left) or 1
    while top < bottom:
        end = top + rows if top + rows < bottom else bottom
        if np.count_nonzero(a.within(left, top, right, end) & b.within(left, top, right, end)):
            return True
        top = end
    return False


def _are_far_apart(first: GameObject, second: GameObject) -> bool:
    """A quick test that needs no placing. At any angle, a sprite lies within `_reach` of its object's corner."""
    try:
        reach = _reach(first) + _reach(second)
        return abs(first.x - second.x) > reach or abs(first.y - second.y) > reach
    except (TypeError, ValueError):
        return False  # The exact test names the wrong value.


def _reach(obj: GameObject) -> float:
    image, (width, height) = obj.sprite.image if type(obj.sprite) is Sprite else obj.sprite, obj.size
    scale: Any = obj.scale if obj.__engine__.looks else 1
    if type(image) is not Image or type(scale) not in (int, float):
        return math.inf
    reach: float = abs(width) + abs(height) + (1 + abs(scale)) * (image.width + image.height)
    return reach


class _Cover:
    """The pixels of the world that one sprite covers. They lie inside `left`, `top`, `right` and `bottom`."""

    __slots__ = ("_placed", "_turn", "bottom", "left", "right", "top")

    def __init__(self, obj: GameObject) -> None:
        try:
            scale = value_of(obj, "scale") if obj.__engine__.looks else 1
            self._placed = placement(obj, obj.sprite, obj.x, obj.y, obj.angle, scale)
            self._find_edges(self._placed)
        except (TypeError, ValueError, OverflowError):
            raise_for_pose(obj)
            checks.numbers(f"{type(obj).__name__}.size", obj.size)
            raise

    def within(self, left: int, top: int, right: int, bottom: int) -> Array:
        """For each pixel of an area inside the edges, whether the sprite covers its middle."""
        image, x, y, _, (across, down), flip_x, flip_y = self._placed
        mask = mask_of(image)
        if flip_x != (across < 0):
            mask = mask[:, ::-1]
        if flip_y != (down < 0):
            mask = mask[::-1]
        width, height = self.right - self.left, self.bottom - self.top
        if self._turn is None and (height, width) == mask.shape:
            return mask[top - self.top : bottom - self.top, left - self.left : right - self.left]
        xs, ys = np.arange(right - left) + (left + 0.5), np.arange(bottom - top)[:, None] + (top + 0.5)
        if self._turn is None:
            columns, rows = (xs - self.left) * (image.width / width), (ys - self.top) * (image.height / height)
        else:
            cos, sin = self._turn
            xs, ys = xs - x, ys - y
            columns = (xs * cos + ys * sin) / abs(across) + image.width / 2
            rows = (ys * cos - xs * sin) / abs(down) + image.height / 2
        is_inside = (columns >= 0) & (columns < image.width) & (rows >= 0) & (rows < image.height)
        covered: Array = mask[_indexes(rows, image.height), _indexes(columns, image.width)] & is_inside
        return covered

    def _find_edges(self, placed: Placement) -> None:
        image, x, y, angle, (across, down), _, _ = placed
        half_width, half_height = abs(across) * image.width / 2, abs(down) * image.height / 2
        self._turn: tuple[float, float] | None = None
        if angle and half_width and half_height:
            radians = angle * (math.pi / 180)
            cos, sin = _QUARTER_TURNS.get(angle % 360) or (portable_math.cos(radians), portable_math.sin(radians))
            self._turn, cos, sin = (cos, sin), abs(cos), abs(sin)
            half_width, half_height = half_width * cos + half_height * sin, half_width * sin + half_height * cos
        # A backend rounds an upright image's edges in this way.
        self.left, self.right = math.floor(x - half_width + ROUNDING), math.floor(x + half_width + ROUNDING)
        self.top, self.bottom = math.floor(y - half_height + ROUNDING), math.floor(y + half_height + ROUNDING)


def _indexes(places: Array, count: int) -> Array:
    indexes: Array = np.minimum(np.maximum(places, 0), count - 1).astype(np.intp)
    return indexes
