"""The outlines of lines and circles, in canvas pixels."""

import cmath
import math
from functools import lru_cache

import numpy as np

from engine.core.arrays import Pixels
from engine.graphics.render.portable.scanlines import Contour


def line_contour(start: complex, end: complex, width: float) -> Contour:
    side = (end - start) * (0.5j * width / (abs(end - start) or 1))
    return [start - side, end - side, end + side, start + side]


def circle_contour(center: complex, radius: float) -> Contour:
    """Clockwise, as `line_contour` is, so that overlapping contours join and do not cancel."""
    # Enough corners to stay within a quarter of a pixel of the true circle.
    corners = 8 * min(math.ceil(0.6 * math.sqrt(radius)), 256)
    return [center + radius * point for point in _unit_circle(max(corners, 8))]


def stroke_contours(points: Contour, width: float) -> list[Contour]:
    """A closed line through `points`, with round joints."""
    contours = [line_contour(a, b, width) for a, b in zip(points, [*points[1:], points[0]], strict=True)]
    return contours + [circle_contour(point, width / 2) for point in points if width > 1.5]


def disc_pixels(diameter: int, hole_diameter: float) -> Pixels:
    offsets = np.arange(diameter) - (diameter - 1) / 2
    distance = 2 * np.hypot(offsets[:, None], offsets)
    pixels = np.full((diameter, diameter, 4), 255, np.uint8)
    pixels[..., 3] *= (distance <= diameter) & (distance >= hole_diameter)
    return pixels


@lru_cache(maxsize=64)
def _unit_circle(corners: int) -> tuple[complex, ...]:
    return tuple(cmath.rect(1, math.tau * corner / corners) for corner in range(corners))
