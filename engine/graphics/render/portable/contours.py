"""The outlines of lines, circles, arcs and rounded rectangles, in canvas pixels."""

import cmath
import math
from functools import lru_cache
from itertools import pairwise

from engine.graphics.render.view import View

Contour = list[complex]
"""The corners of a closed outline."""

_CANVAS_REACH = 12_000  # No pixel of the largest canvas is further from its top-left corner.
_HUGE_RADIUS = 65_536
_COARSE_STEP = math.tau / 16


def line_contour(start: complex, end: complex, width: float) -> Contour:
    side = (end - start) * (0.5j * width / (abs(end - start) or 1))
    return [start - side, end - side, end + side, start + side]


def circle_contour(center: complex, radius: float) -> Contour:
    """It runs clockwise, as `line_contour` does, so that overlapping contours join and do not cancel."""
    if radius > _HUGE_RADIUS:
        return _curve(center, radius, 0, math.tau)
    return [center + radius * point for point in _unit_circle(_corner_count(radius))]


def stroke(points: Contour, width: float, is_closed: bool) -> list[Contour]:
    """A line through `points`, with round joints and ends."""
    contours = [line_contour(a, b, width) for a, b in pairwise([*points, points[0]] if is_closed else points)]
    return contours + [circle_contour(point, width / 2) for point in points if width > 1.5]


def arc(center: complex, outer: float, inner: float, start: float, sweep: float) -> list[Contour]:
    """A part of a ring, or a slice if `inner` is 0. The angles are in radians."""
    return [_curve(center, outer, start, sweep) + _curve(center, inner, start, sweep)[::-1]]


def rounded_rectangle(corner: complex, size: complex, radius: float, outline: float, view: View) -> list[Contour]:
    """The arguments are in the world's units. With an `outline`, the result is a frame along the inside."""

    def inset_by(inset: float) -> Contour:
        bend = max(radius - inset, 0)
        left = top = inset + bend
        right, bottom = size.real - left, size.imag - top
        contour = []
        for quarter, (x, y) in enumerate(((right, bottom), (left, bottom), (left, top), (right, top))):
            center = (corner + complex(x, y)) * view.turn + view.shift
            start = cmath.phase(view.turn) + quarter * math.pi / 2
            contour += _curve(center, bend * abs(view.turn), start, math.pi / 2)
        return contour

    has_hole = 0 < 2 * outline < min(size.real, size.imag)
    return [inset_by(0), *([inset_by(outline)[::-1]] if has_hole else [])]


def ring(center: complex, outer: float, inner: float) -> list[Contour]:
    """A circle with a hole. The hole's contour runs the other way round, so the two cancel inside it."""
    return [circle_contour(center, outer), *([circle_contour(center, inner)[::-1]] if inner else [])]


def _corner_count(radius: float) -> int:
    """These are enough corners to stay within a quarter of a pixel of the true circle."""
    return 8 * max(math.ceil(0.6 * math.sqrt(radius)), 1)


def _curve(center: complex, radius: float, start: float, sweep: float) -> Contour:
    """Points along a part of a circle, clockwise, with both ends."""
    if not radius:
        return [center]
    step = math.tau / _corner_count(radius) / 2
    if radius <= _HUGE_RADIUS:
        angles = _steps(0, sweep, step)
    else:
        # Only the short stretch that faces the canvas can be in view, so the rest needs few corners.
        facing, half = (cmath.phase(-center) - start) % math.tau, 2 * _CANVAS_REACH / radius
        near = ((facing + angle) % math.tau for angle in _steps(-half, half, step))
        angles = sorted([*_steps(0, sweep, _COARSE_STEP), *(angle for angle in near if angle < sweep)])
    return [center + cmath.rect(radius, start + angle) for angle in angles]


def _steps(first: float, last: float, longest: float) -> list[float]:
    count = max(math.ceil((last - first) / longest), 1)
    return [first + (last - first) * number / count for number in range(count + 1)]


@lru_cache(maxsize=64)
def _unit_circle(corners: int) -> tuple[complex, ...]:
    return tuple(cmath.rect(1, math.tau * corner / corners) for corner in range(corners))
