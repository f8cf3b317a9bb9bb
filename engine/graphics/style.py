"""Turns the style arguments of a draw call into the bytes that go into its record."""

import struct
from collections.abc import Sequence
from functools import lru_cache
from reprlib import repr as brief
from typing import Any

from engine.core import checks
from engine.core.color import Color, ColorLike
from engine.core.errors import EngineError
from engine.core.geometry import ANCHORS
from engine.graphics.render.flags import BLEND_SHIFT, BLENDS, FLIP_X, FLIP_Y, STYLED
from engine.graphics.render.records import pack_paint, pack_style

Anchor = str | Sequence[float]
Scale = float | Sequence[float]

NOT_NUMBERS = (struct.error, TypeError, ValueError, OverflowError)
"""What packing, or arithmetic, raises for an argument that is no number."""
_MOST_COLORS = 16384
_BLEND_FLAGS = {name: index << BLEND_SHIFT for index, name in enumerate(BLENDS)}


@lru_cache(maxsize=1024)
def image_style(scale: Any, anchor: Any, color: Any, alpha: float, flip_x: bool, flip_y: bool, blend: str) -> bytes:
    flags = STYLED | blend_flags(blend) | (FLIP_X if flip_x else 0) | (FLIP_Y if flip_y else 0)
    across, down = (scale, scale) if type(scale) is float or type(scale) is int else _scale_factors(scale)
    return pack_style(
        across, down, *anchor_point(anchor), packed_color("white" if color is None else color, alpha), flags
    )


class PlainPaints(dict[Any, bytes]):
    """The paint of each colour at full alpha in the normal mode. Looking it up here is quicker than any call."""

    def __missing__(self, color: Any) -> bytes:
        if len(self) >= _MOST_COLORS:
            self.clear()
        paint = self[color] = any_paint(color, 1, "normal")
        return paint


def any_paint(color: ColorLike, alpha: float, blend: str) -> bytes:
    """The colour and the blend mode of a shape."""
    return pack_paint(packed_color(color, alpha), STYLED | blend_flags(blend))


def anchor_point(anchor: Anchor) -> tuple[float, ...]:
    """The anchor as shares of the width and the height."""
    if isinstance(anchor, str):
        return ANCHORS.get(anchor) or ANCHORS[checks.choice("anchor", anchor, ANCHORS)]
    return checks.numbers("anchor", anchor)


def _scale_factors(scale: Any) -> tuple[float, ...]:
    return checks.numbers("scale", scale) if hasattr(scale, "__len__") else (checks.number("scale", scale),) * 2


def blend_flags(blend: str) -> int:
    return 0 if type(blend) is str and blend == "normal" else _BLEND_FLAGS[checks.choice("blend", blend, BLENDS)]


def packed_color(color: ColorLike, alpha: float = 1) -> int:
    """The four RGBA bytes as one number, faded by `alpha`. A fade that overshoots 0 or 1 stops there."""
    try:
        packed: int = _remembered(color)
    except TypeError:  # A list or an array cannot be a key.
        packed = _packed(color)
    if alpha == 1:
        return packed
    if type(alpha) is not float or not 0.0 <= alpha <= 1.0:
        alpha = min(max(checks.number("alpha", alpha), 0), 1)
    return packed & 0xFFFFFF | round((packed >> 24) * alpha) << 24


def _packed(color: Any) -> int:
    try:
        if type(color) is tuple and 3 <= len(color) <= 4:  # Colours that keep changing usually look like this.
            return int.from_bytes(bytes(color).ljust(4, b"\xff"), "little")
    except (TypeError, ValueError):
        pass
    return int.from_bytes(Color.of(color), "little")


_remembered: Any = lru_cache(maxsize=_MOST_COLORS)(_packed)


def not_numbers(call: str, **arguments: Any) -> EngineError:
    given = ", ".join(f"{name}={brief(value)}" for name, value in arguments.items())
    return EngineError(f"canvas.{call} needs plain, finite numbers, but got {given}.")


CENTERED = image_style(1, "center", None, 1, False, False, "normal")
"""The style of a plain image that is drawn around its middle."""
