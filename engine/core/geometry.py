"""Points and rectangles. Pixels are floats, y points down, angles are degrees clockwise."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from engine.core import portable_math
from engine.core.checks import takes

_POINT = "an (x, y) pair, such as an object's position"
_AREA = "(x, y, width, height), such as an object's box"
ANCHORS = {
    f"{row}{column}" or "center": (x, y)
    for row, y in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
    for column, x in (("left", 0.0), ("", 0.5), ("right", 1.0))
}
"""Points of a box by name ("topleft", "top", "center"...), as shares of its width and height."""


class Vec2(NamedTuple):
    """An immutable 2D vector. It unpacks, and compares, like the tuple `(x, y)`."""

    x: float = 0.0
    y: float = 0.0

    def __add__(self, other: Sequence[float]) -> Vec2:  # type: ignore[override]
        x, y = other
        return Vec2(self.x + x, self.y + y)

    def __sub__(self, other: Sequence[float]) -> Vec2:
        x, y = other
        return Vec2(self.x - x, self.y - y)

    def __rsub__(self, other: Sequence[float]) -> Vec2:
        return -self + other

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return Vec2(self.x * factor, self.y * factor)

    def __radd__(self, other: Sequence[float]) -> Vec2:
        return self + other

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    def __bool__(self) -> bool:
        return bool(self.x or self.y)

    @property
    def length(self) -> float:
        return math.sqrt(self.x * self.x + self.y * self.y)

    @property
    def angle(self) -> float:
        """Degrees clockwise from pointing right."""
        return math.degrees(portable_math.atan2(self.y, self.x))

    @takes(_POINT)
    def dot(self, other: Sequence[float]) -> float:
        x, y = other
        return self.x * x + self.y * y

    @takes(_POINT)
    def distance_to(self, other: Sequence[float]) -> float:
        x, y = other
        across, down = self.x - x, self.y - y
        return math.sqrt(across * across + down * down)

    def normalized(self) -> Vec2:
        """The same direction at length 1. The zero vector stays zero."""
        length = self.length
        return self / length if length else self

    @takes("a number of degrees")
    def rotated(self, degrees: float) -> Vec2:
        cos, sin = portable_math.cos(math.radians(degrees)), portable_math.sin(math.radians(degrees))
        return Vec2(self.x * cos - self.y * sin, self.x * sin + self.y * cos)

    @takes("an (x, y) pair and a number")
    def lerp(self, other: Sequence[float], amount: float) -> Vec2:
        """The point `amount` of the way to `other`."""
        x, y = other
        return Vec2(self.x + (x - self.x) * amount, self.y + (y - self.y) * amount)


class Rect(NamedTuple):
    """An immutable rectangle. It holds its top and left edges but not its bottom and right."""

    x: float
    y: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.x

    @property
    def top(self) -> float:
        return self.y

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Vec2:
        return Vec2(self.x + self.width / 2, self.y + self.height / 2)

    @takes(_POINT)
    def contains(self, point: Sequence[float]) -> bool:
        x, y = point
        return self.x <= x < self.right and self.y <= y < self.bottom

    @takes(_AREA)
    def overlaps(self, other: Sequence[float]) -> bool:
        x, y, width, height = other
        return self.x < x + width and x < self.right and self.y < y + height and y < self.bottom

    @takes(_AREA)
    def intersection(self, other: Sequence[float]) -> Rect:
        """The area that both cover; it has no width or no height when they do not meet."""
        left, top, width, height = other
        x, y = max(self.x, left), max(self.y, top)
        right, bottom = min(self.right, left + width), min(self.bottom, top + height)
        return Rect(x, y, max(right - x, 0), max(bottom - y, 0))
