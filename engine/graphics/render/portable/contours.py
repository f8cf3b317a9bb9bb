"""The outlines of lines and circles, in canvas pixels."""

import cmath
import math
from functools import lru_cache

Contour = list[complex]
"""The corners of a closed outline."""


def line_contour(start: complex, end: complex, width: float) -> Contour:
    side = (end - start) * (0.5j * width / (abs(end - start) or 1))
    return [start - side, end - side, end + side, start + side]


def circle_contour(center: complex, radius: float) -> Contour:
    """It runs clockwise, as `line_contour` does, so that overlapping contours join and do not cancel."""
    # These are enough corners to stay within a quarter of a pixel of the true circle.
    corners = 8 * min(math.ceil(0.6 * math.sqrt(radius)), 256)
    return [center + radius * point for point in _unit_circle(max(corners, 8))]


def stroke(points: Contour, width: float) -> list[Contour]:
    """A closed line through `points`, with round joints."""
    contours = [line_contour(a, b, width) for a, b in zip(points, [*points[1:], points[0]], strict=True)]
    return contours + [circle_contour(point, width / 2) for point in points if width > 1.5]


def ring(center: complex, outer: float, inner: float) -> list[Contour]:
    """A circle with a hole. The hole's contour runs the other way round, so the two cancel inside it."""
    return [circle_contour(center, outer), *([circle_contour(center, inner)[::-1]] if inner else [])]


@lru_cache(maxsize=64)
def _unit_circle(corners: int) -> tuple[complex, ...]:
    return tuple(cmath.rect(1, math.tau * corner / corners) for corner in range(corners))
