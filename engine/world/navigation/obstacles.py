"""The areas that the centre of a box cannot enter, as convex polygons."""

from collections.abc import Iterable, Iterator, Sequence
from math import sqrt

from engine.world.collision.sweep import Area, Solid

Point = tuple[float, float]
Polygon = list[Point]
"""The corners of a convex shape, clockwise on the screen."""

TINY = 1e-9
"""Pixels. A distance below this is taken for a rounding error."""
CLEARANCE = 2.0**-23


def half_of(size: Sequence[float]) -> Point:
    """How far solids are grown in x and y for a box of this size.

    It is a little less than half of the box, so that a door which the box fits exactly keeps a thin free strip.
    The difference is well within `SKIN`, so movement does not notice it.
    """
    return max(size[0], 1.0) / 2 - CLEARANCE, max(size[1], 1.0) / 2 - CLEARANCE


def grown(area: Sequence[float], x: float, y: float) -> Area:
    return area[0] - x, area[1] - y, area[2] + x, area[3] + y


def obstacles_in(area: Area, solids: Iterable[Solid], half: Point) -> list[Polygon]:
    """Grow the solids, and cut them off at the area's edges. Boxes that line up are joined, to leave fewer corners."""
    (low_x, low_y, high_x, high_y), (half_x, half_y) = area, half
    boxes, slanted = [], []
    for left, top, right, bottom, slants, _, _ in solids:
        left, top, right, bottom = left - half_x, top - half_y, right + half_x, bottom + half_y
        if not (left < high_x and low_x < right and top < high_y and low_y < bottom):
            continue
        left, right = low_x if left < low_x else left, high_x if right > high_x else right
        top, bottom = low_y if top < low_y else top, high_y if bottom > high_y else bottom
        if not slants:
            boxes.append((top, bottom, left, right))
            continue
        polygon = outline((left, top, right, bottom))
        for nx, ny, low, high in slants:
            radius = abs(nx) * half_x + abs(ny) * half_y
            polygon = clipped(clipped(polygon, nx, ny, high + radius), -nx, -ny, radius - low)
        if len(polygon) > 2:
            slanted.append(polygon)
    joined = _joined((left, right, top, bottom) for top, bottom, left, right in _joined(boxes))
    return [outline((left, top, right, bottom)) for left, right, top, bottom in joined] + slanted


def _joined(boxes: Iterable[Area]) -> list[Area]:
    """A box is its two sides, its start and its end. Boxes with the same sides are joined where they overlap."""
    joined: list[Area] = []
    for box in sorted(boxes):
        if joined and (last := joined[-1])[0] == box[0] and last[1] == box[1] and box[2] <= last[3]:
            if box[3] > last[3]:
                joined[-1] = (box[0], box[1], last[2], box[3])
        else:
            joined.append(box)
    return joined


def outline(area: Area) -> Polygon:
    left, top, right, bottom = area
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def edges(polygon: Polygon) -> Iterator[tuple[Point, Point]]:
    return zip(polygon, polygon[1:] + polygon[:1], strict=True)


def clipped(polygon: Polygon, nx: float, ny: float, limit: float) -> Polygon:
    """The part of the polygon in which nx * x + ny * y is at most `limit`."""
    kept = []
    for (x, y), (next_x, next_y) in edges(polygon):
        beyond, next_beyond = nx * x + ny * y - limit, nx * next_x + ny * next_y - limit
        if beyond <= TINY:
            kept.append((x, y))
        if (beyond < -TINY and next_beyond > TINY) or (beyond > TINY and next_beyond < -TINY):
            part = beyond / (beyond - next_beyond)
            kept.append((x + (next_x - x) * part, y + (next_y - y) * part))
    return kept


def nearest_on_outline(polygon: Polygon, x: float, y: float) -> tuple[float, float, float]:
    """The distance to the nearest point of the polygon's outline, and that point's x and y."""
    found = []
    for (from_x, from_y), (to_x, to_y) in edges(polygon):
        dx, dy = to_x - from_x, to_y - from_y
        part = min(max(((x - from_x) * dx + (y - from_y) * dy) / (dx * dx + dy * dy or 1.0), 0.0), 1.0)
        near_x, near_y = from_x + dx * part, from_y + dy * part
        found.append((length(near_x - x, near_y - y), near_x, near_y))
    return min(found)


def length(dx: float, dy: float) -> float:
    return sqrt(dx * dx + dy * dy)
