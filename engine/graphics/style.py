"""Turns the style arguments of a draw call into the numbers that the vertex builder takes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from engine.core import checks
from engine.core.color import Color, ColorLike
from engine.core.geometry import ANCHORS
from engine.graphics.quads import BLEND_SHIFT
from engine.sdl.renderer import BLENDS

Anchor = str | Sequence[float]
Scale = float | Sequence[float]

_BLEND_FLAGS = {name: index << BLEND_SHIFT for index, name in enumerate(BLENDS)}


def anchor_point(anchor: Anchor) -> tuple[float, ...]:
    """As fractions of the width and the height."""
    if isinstance(anchor, str):
        return ANCHORS.get(anchor) or ANCHORS[checks.choice("anchor", anchor, ANCHORS)]
    return checks.numbers("anchor", anchor)


def scale_factors(scale: Any) -> tuple[float, ...]:
    return checks.numbers("scale", scale) if hasattr(scale, "__len__") else (checks.number("scale", scale),) * 2


def blend_flags(blend: str) -> int:
    return 0 if blend == "normal" else _BLEND_FLAGS[checks.choice("blend", blend, BLENDS)]


def packed_color(color: ColorLike, alpha: float = 1) -> int:
    """As the four bytes of an SDL_Color. `alpha` fades it; a fade that overshoots 0 or 1 just stops there."""
    try:
        packed: int = _remembered(color)
    except TypeError:  # a list or an array, which cannot be a key
        packed = _packed(color)
    if alpha == 1:
        return packed
    return packed & 0xFFFFFF | round((packed >> 24) * min(max(checks.number("alpha", alpha), 0), 1)) << 24


def _packed(color: Any) -> int:
    try:
        if type(color) is tuple and 3 <= len(color) <= 4:  # the usual case, for colours that keep changing
            return int.from_bytes(bytes(color).ljust(4, b"\xff"), "little")
    except (TypeError, ValueError):
        pass
    return int.from_bytes(Color.of(color), "little")


_remembered: Any = lru_cache(maxsize=1024)(_packed)
