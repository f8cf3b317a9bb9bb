"""Points and rectangles. Positions are floats, y points down, and angles are in degrees clockwise."""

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
"""The named points of a box, such as "topleft" and "center". Each is given as shares of the width and the height."""


class Vec2(NamedTuple):
    """A 2D vector, for a position, a velocity or a direction. It cannot be changed.

    You can add and subtract `(x, y)` pairs, and multiply and divide by a number. A vector unpacks and compares like the
    tuple `(x, y)`. In an `if`, only the zero vector is false.

    Example:
        position, target = Vec2(10, 20), Vec2(40, 60)
        position += (target - position).normalized() * 5
        x, y = position
    """

    x: float = 0.0
    """The horizontal part. It grows to the right, and is 0 by default."""
    y: float = 0.0
    """The vertical part. It grows downwards, and is 0 by default."""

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
        """The vector's length, which is its distance from (0, 0)."""
        return math.sqrt(self.x * self.x + self.y * self.y)

    @property
    def angle(self) -> float:
        """The vector's direction in degrees clockwise, from -180 to 180. Right is 0, and down is 90."""
        return math.degrees(portable_math.atan2(self.y, self.x))

    @takes(_POINT)
    def dot(self, other: Sequence[float]) -> float:
        """Return the dot product. It is 0 when the two vectors are at a right angle.

        Args:
            other: A vector, or any `(x, y)` pair.
        """
        x, y = other
        return self.x * x + self.y * y

    @takes(_POINT)
    def distance_to(self, other: Sequence[float]) -> float:
        """Return the distance from this point to another one.

        Args:
            other: A vector, or any `(x, y)` pair.
        """
        x, y = other
        across, down = self.x - x, self.y - y
        return math.sqrt(across * across + down * down)

    def normalized(self) -> Vec2:
        """Return a vector that has the same direction and a length of 1. The zero vector gives the zero vector."""
        length = self.length
        return self / length if length else self

    @takes("a number of degrees")
    def rotated(self, degrees: float) -> Vec2:
        """Return this vector turned around (0, 0).

        Args:
            degrees: The angle to turn by, clockwise.
        """
        cos, sin = portable_math.cos(math.radians(degrees)), portable_math.sin(math.radians(degrees))
        return Vec2(self.x * cos - self.y * sin, self.x * sin + self.y * cos)

    @takes("an (x, y) pair and a number")
    def lerp(self, other: Sequence[float], amount: float) -> Vec2:
        """Return a point on the line from this point to another one. This is linear interpolation.

        Args:
            other: A vector, or any `(x, y)` pair.
            amount: How far to go. 0 gives this point, 0.5 gives the middle, and 1 gives `other`.
        """
        x, y = other
        return Vec2(self.x + (x - self.x) * amount, self.y + (y - self.y) * amount)


class Rect(NamedTuple):
    """A rectangle. It cannot be changed, and it unpacks like the tuple `(x, y, width, height)`.

    The top and left edges are inside the rectangle. The bottom and right edges are not.

    Example:
        button = Rect(20, 20, 100, 30)
        canvas.rect(*button, "gold" if button.contains(self.input.mouse) else "gray")
    """

    x: float
    """The x of the left edge, in pixels."""
    y: float
    """The y of the top edge, in pixels."""
    width: float
    """The width, in pixels."""
    height: float
    """The height, in pixels."""

    @property
    def left(self) -> float:
        """The x of the left edge. It is the same as `x`."""
        return self.x

    @property
    def top(self) -> float:
        """The y of the top edge. It is the same as `y`."""
        return self.y

    @property
    def right(self) -> float:
        """The x of the right edge, which is `x + width`."""
        return self.x + self.width

    @property
    def bottom(self) -> float:
        """The y of the bottom edge, which is `y + height`."""
        return self.y + self.height

    @property
    def center(self) -> Vec2:
        """The point in the middle of the rectangle."""
        return Vec2(self.x + self.width / 2, self.y + self.height / 2)

    @takes(_POINT)
    def contains(self, point: Sequence[float]) -> bool:
        """Return whether a point is inside the rectangle.

        Args:
            point: A vector, or any `(x, y)` pair.
        """
        x, y = point
        return self.x <= x < self.right and self.y <= y < self.bottom

    @takes(_AREA)
    def overlaps(self, other: Sequence[float]) -> bool:
        """Return whether two rectangles share some area. Rectangles that only touch do not overlap.

        Args:
            other: A `Rect`, or any `(x, y, width, height)`.
        """
        x, y, width, height = other
        return self.x < x + width and x < self.right and self.y < y + height and y < self.bottom

    @takes(_AREA)
    def intersection(self, other: Sequence[float]) -> Rect:
        """Return the area that two rectangles share. If they do not overlap, its width or its height is 0.

        Args:
            other: A `Rect`, or any `(x, y, width, height)`.
        """
        left, top, width, height = other
        x, y = max(self.x, left), max(self.y, top)
        right, bottom = min(self.right, left + width), min(self.bottom, top + height)
        return Rect(x, y, max(right - x, 0), max(bottom - y, 0))
