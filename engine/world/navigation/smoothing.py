"""Straightens a way, so that it turns only at the corners of obstacles.

The search keeps to one row of cells, so its way can also turn in the open, where chunks meet.
"""

from __future__ import annotations

from math import copysign
from typing import Any

from engine.core.geometry import Vec2
from engine.world.navigation.chunks import Corner
from engine.world.navigation.mesh import Mesh
from engine.world.navigation.obstacles import CLEARANCE, TINY

Turn = tuple[float, float, float, Any]
"""A point of a way that the search found: its x and y, its distance to the goal, and the next turn or None."""

_MOST_STEPS = 200  # Rounding could make two corners replace each other for ever. The way is free after every step.


class Stop:
    """A point of a straightened way."""

    __slots__ = ("corner", "next", "point")

    def __init__(self, corner: Corner, following: Stop | None) -> None:
        self.corner, self.next = corner, following
        self.point: Vec2 | None = None

    def points_after(self) -> list[Vec2]:
        points: list[Vec2] = []
        stop, last = self.next, None
        while stop:
            if stop.point is None:
                stop.point = _without_clearance(stop.corner)
            if stop.point != last:
                points.append(last := stop.point)
            stop = stop.next
        return points


def _without_clearance(corner: Corner) -> Vec2:
    """At a corner the box must touch the solid exactly. A box that is a little inside would catch on the next slope."""
    x, y, inner_x, inner_y = corner
    if (x, y) == (inner_x, inner_y):
        return Vec2(round(x, 6) + 0.0, round(y, 6) + 0.0)
    return Vec2(x + copysign(CLEARANCE, x - inner_x), y + copysign(CLEARANCE, y - inner_y))


def smoothed(mesh: Mesh, start: Turn, known: dict[int, Stop]) -> Stop:
    """`known` holds the straightened way from each turn that was met before, by the turn's id."""
    turns, turn = [], start[3]
    while turn and id(turn) not in known:
        turns.append(turn)
        turn = turn[3]
    way = known[id(turn)] if turn else None
    for turn in reversed(turns):
        x, y = turn[:2]
        way = known[id(turn)] = _extended(mesh, mesh.chunk_at(x, y).corner_at.get((x, y)) or (x, y, x, y), way)
    return _extended(mesh, (start[0], start[1], start[0], start[1]), way)


def _extended(mesh: Mesh, start: Corner, way: Stop | None) -> Stop:
    """Put a point before a straightened way, and take out the turns which that makes needless."""
    waiting, steps = [start], 0
    while True:
        here = waiting[-1]
        if way and way.next and steps < _MOST_STEPS and not _blocks(way.corner, here, way.corner, way.next.corner):
            waiting += _corners_to_pass(mesh, here, way.corner, way.next.corner)
            way, steps = way.next, steps + 1
        else:
            way = Stop(waiting.pop(), way)
            if not waiting:
                return way


def _corners_to_pass(mesh: Mesh, start: Corner, turn: Corner, end: Corner) -> list[Corner]:
    """The corners that a way from `start` to `end` must go round if it leaves out `turn`.

    They are the convex hull of the corners inside the triangle of the three points.
    """
    xs, ys = (start[0], turn[0], end[0]), (start[1], turn[1], end[1])
    left, top, right, bottom = area = min(xs) - TINY, min(ys) - TINY, max(xs) + TINY, max(ys) + TINY
    inside = [
        corner
        for chunk in mesh.chunks_in(area)
        for corner in chunk.corners
        if left <= corner[0] <= right and top <= corner[1] <= bottom and _blocks(corner, start, turn, end)
        if not _is_at(corner, start) and not _is_at(corner, end)
    ]
    outward = 1 if _side(start, end, turn[0], turn[1]) > 0 else -1
    hull, here = [], start
    while inside:
        outermost = inside[0]
        for corner in inside:
            if outward * _side(here, outermost, corner[0], corner[1]) > 0:
                outermost = corner
        hull.append(here := outermost)
        inside = [c for c in inside if outward * _side(here, end, c[2], c[3]) > 0 and not _is_at(c, here)]
    return hull


def _blocks(corner: Corner, start: Corner, turn: Corner, end: Corner) -> bool:
    """Whether the corner's obstacle reaches into the triangle of the three points."""
    x, y = corner[2], corner[3]
    side = _side(start, turn, x, y)
    return side * _side(turn, end, x, y) > 0 and side * _side(end, start, x, y) > 0


def _side(start: Corner, end: Corner, x: float, y: float) -> float:
    """A number that is positive to the right of the line from `start` to `end`, and negative to its left."""
    return (end[0] - start[0]) * (y - start[1]) - (end[1] - start[1]) * (x - start[0])


def _is_at(corner: Corner, other: Corner) -> bool:
    return abs(corner[0] - other[0]) + abs(corner[1] - other[1]) < TINY
