"""When and where a moving box first meets a convex shape, by the separating axis theorem."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

SKIN = 1e-6
"""Pixels. Shapes that overlap by less than this only touch, so a box never stops where two tiles meet."""
_MARGIN = 4 * SKIN
STEEPEST = 1.2
"""The height per unit of width of the steepest floor, which is about 50 degrees. Anything steeper is a wall."""
FLOOR_NY = -1 / math.sqrt(1 + STEEPEST * STEEPEST)
"""A surface is a floor if the y of its normal is this or less."""

Area = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Axis = tuple[float, float, float, float]
"""A unit direction, and where a shape begins and ends along it."""


class Solid(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    slants: tuple[Axis, ...] = ()
    """An axis for each edge that is neither level nor upright."""
    one_way: bool = False
    owner: Any = None

    def moved(self, x: float, y: float) -> "Solid":
        left, top, right, bottom, slants, one_way, owner = self
        if slants:
            slants = tuple((nx, ny, low + nx * x + ny * y, high + nx * x + ny * y) for nx, ny, low, high in slants)
        return Solid(left + x, top + y, right + x, bottom + y, slants, one_way, owner)


class Contact(NamedTuple):
    time: float
    """The fraction of the move that is free. For an overlap, it is the depth in pixels."""
    nx: float
    ny: float
    solid: Solid


def solids_of(points: Sequence[Sequence[float]], closed: bool, one_way: bool) -> list[Solid]:
    """One solid for a convex outline. Any other outline is solid along its edges."""
    corners = [complex(*point) for point in dict.fromkeys(map(tuple, points))]
    ends = [*corners[1:], corners[0]] if closed else corners[1:]
    edges = [end - start for start, end in zip(corners, ends, strict=False)]
    turns = [(b * a.conjugate()).imag for a, b in zip(edges, [*edges[1:], *edges[:1]], strict=True)]
    if len(corners) < 2:
        return []
    if closed and len(corners) <= 32 and (min(turns) >= -SKIN or max(turns) <= SKIN):
        return [_convex(corners, edges, one_way)]
    return [_convex([start, start + edge], [edge], one_way) for start, edge in zip(corners, edges, strict=False)]


def _convex(corners: list[complex], edges: list[complex], one_way: bool) -> Solid:
    slants = []
    for edge in edges:
        if abs(edge.real) > SKIN and abs(edge.imag) > SKIN:
            length = _length(edge.real, edge.imag)
            nx, ny = edge.imag / length, -edge.real / length
            along = [nx * corner.real + ny * corner.imag for corner in corners]
            slants.append((nx, ny, min(along), max(along)))
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    return Solid(min(xs), min(ys), max(xs), max(ys), tuple(slants), one_way)


def _length(x: float, y: float) -> float:
    """The length of (x, y). The last bit of `hypot` differs between systems, and that of this function does not.

    It corrects the square root by one Newton step, in Borges's form, which loses no digits to subtraction.
    """
    long, short = max(abs(x), abs(y)), min(abs(x), abs(y))
    length = math.sqrt(long * long + short * short)
    if length <= 2 * short:
        extra = length - short
        error = long * (2 * extra - long) + (extra - 2 * (long - short)) * extra
    else:
        extra = length - long
        error = 2 * extra * (long - 2 * short) + ((4 * extra - short) * short + extra * extra)
    return length - error / (2 * length)


def swept_area(x: float, y: float, width: float, height: float, dx: float, dy: float) -> Area:
    """The area around a box's move, with a margin that includes whatever the box touches."""
    left, right = (x + dx, x + width) if dx < 0 else (x, x + width + dx)
    top, bottom = (y + dy, y + height) if dy < 0 else (y, y + height + dy)
    return left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN


def _gaps(x: float, y: float, width: float, height: float, solid: Solid) -> list[Axis]:
    """For each axis, how far the box must move along it to begin overlapping, and to end."""
    gaps = [(0.0, 1.0, solid.top - y - height, solid.bottom - y), (1.0, 0.0, solid.left - x - width, solid.right - x)]
    for nx, ny, low, high in solid.slants:
        middle, radius = nx * (x + width / 2) + ny * (y + height / 2), (abs(nx) * width + abs(ny) * height) / 2
        gaps.append((nx, ny, low - middle - radius, high - middle + radius))
    return gaps


def first_contact(
    x: float, y: float, width: float, height: float, dx: float, dy: float, solids: Iterable[Solid]
) -> Contact | None:
    """The first solid that the box meets on its move. A solid that the box already overlaps does not stop it."""
    best, best_rank, length = None, (math.inf, 0.0), abs(dx) + abs(dy)
    if length < SKIN * SKIN:
        return None
    slack = SKIN / length
    for solid in solids:
        enter = runner_up = -math.inf
        leave, normal, depth = math.inf, (0.0, 0.0), 0.0
        for nx, ny, begin, end in _gaps(x, y, width, height, solid):
            speed = nx * dx + ny * dy
            if -1e-9 * length < speed < 1e-9 * length:
                if begin > -SKIN or end < SKIN:
                    break
                continue
            if speed < 0:
                nx, ny, begin, end, speed = -nx, -ny, -end, -begin, -speed
            leave, time = min(leave, (end - SKIN) / speed), begin / speed
            # At a slope's tip, its slanted side and its box are met at once. The slant is the true surface.
            if time > enter + slack or (time > enter - slack and nx and ny):
                runner_up, enter, normal, depth = enter, time, (-nx, -ny), -begin
            else:
                runner_up = max(runner_up, time)
        else:
            if enter > 1 or enter >= leave or depth > SKIN or (solid.one_way and normal[1] > -0.5):
                continue
            # If two solids are met at once, a side is preferred to a corner, such as that of the next floor tile.
            rank = (max(enter, 0.0), runner_up - enter)
            if rank[0] < best_rank[0] - slack or (rank[0] <= best_rank[0] + slack and rank[1] < best_rank[1]):
                best, best_rank = Contact(rank[0], normal[0] + 0.0, normal[1] + 0.0, solid), rank
    return best


def ways_out(x: float, y: float, width: float, height: float, solid: Solid) -> list[tuple[float, float, float]]:
    """For each side of a solid that the box is in, the distance and the direction that take the box out."""
    gaps = _gaps(x, y, width, height, solid)
    return [way for nx, ny, begin, end in gaps for way in ((-begin, -nx, -ny), (end, nx, ny))]


def deepest_overlap(x: float, y: float, width: float, height: float, solids: Iterable[Solid]) -> Contact | None:
    """The shortest way out of the solid that the box is deepest in."""
    best = None
    for solid in solids:
        left, top, right, bottom, _, one_way, _ = solid
        if one_way or y + height < top + SKIN or y > bottom - SKIN or x + width < left + SKIN or x > right - SKIN:
            continue
        depth, nx, ny = min(ways_out(x, y, width, height, solid))
        if depth > SKIN and (best is None or depth > best.time):
            best = Contact(depth, nx + 0.0, ny + 0.0, solid)
    return best
