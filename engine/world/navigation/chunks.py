"""Cuts the free space in one square of the world into convex cells, each with a level top and bottom."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from struct import pack

from engine.world.collision.sweep import Area
from engine.world.navigation.obstacles import TINY, Point, Polygon, edges, length

Line = tuple[float, float, float]
"""The x and y of a point on a line, and how far x moves along the line for each pixel of y."""
Exit = tuple["Cell", float, float, float, float, float, bytes, bytes]
"""The next cell, the x and y of the opening's left and right end for someone who leaves, the opening's width, and
a key for each end. The keys are the same from both sides. They are bytes, because bytes remember their hash.
"""
Corner = tuple[float, float, float, float]
"""The x and y of an obstacle's corner, and of a point next to it that is just inside the obstacle."""

_Side = tuple[float, float, Line, int]  # Its top, its bottom, its line, and 1 for a left side or -1 for a right side.
_INSIDE = 1e-8


class Cell:
    __slots__ = ("bottom", "chunk", "exits", "inner_exits", "left", "right", "top")

    def __init__(self, chunk: tuple[int, int], top: float, left: Line, right: Line) -> None:
        self.chunk, self.top, self.bottom, self.left, self.right = chunk, top, top, left, right
        self.inner_exits: list[Exit] = []
        self.exits: list[Exit] | None = None
        """The inner exits and those into other chunks. The mesh fills this in when it is needed."""

    def span(self, y: float) -> Point:
        """The x at which the cell begins and ends, at this height."""
        return _x_at(self.left, y), _x_at(self.right, y)

    def outline(self) -> Polygon:
        (top_left, top_right), (bottom_left, bottom_right) = self.span(self.top), self.span(self.bottom)
        return [(top_left, self.top), (top_right, self.top), (bottom_right, self.bottom), (bottom_left, self.bottom)]


class Chunk:
    def __init__(self, place: tuple[int, int], area: Area, obstacles: list[Polygon]) -> None:
        self.area = area
        self.cells: list[Cell] = []
        self.corners = [corner for polygon in obstacles for corner in _corners(polygon, area)]
        self.corner_at = {corner[:2]: corner for corner in self.corners}
        above: dict[tuple[Line, Line], Cell] = {}
        for top, bottom, gaps in _strips(area, obstacles):
            cells, begun = {}, []
            for gap in gaps:
                cell = above.pop(gap, None)
                if cell is None:
                    begun.append(cell := Cell(place, top, *gap))
                cells[gap], cell.bottom = cell, bottom
            for upper in above.values():
                for lower in begun:
                    if opening := shared(upper.span(top), lower.span(top)):
                        upper.inner_exits.append(exit_to(lower, opening[1], top, opening[0], top))
                        lower.inner_exits.append(exit_to(upper, opening[0], top, opening[1], top))
            self.cells += begun
            above = cells

    def cell_at(self, x: float, y: float) -> Cell | None:
        for cell in self.cells:
            if cell.top <= y <= cell.bottom and _x_at(cell.left, y) <= x <= _x_at(cell.right, y):
                return cell
        return None


def exit_to(cell: Cell, left_x: float, left_y: float, right_x: float, right_y: float) -> Exit:
    left, right = pack("2d", left_x + 0.0, left_y + 0.0), pack("2d", right_x + 0.0, right_y + 0.0)
    return (
        cell,
        left_x,
        left_y,
        right_x,
        right_y,
        length(right_x - left_x, right_y - left_y),
        left + right,
        right + left,
    )


def shared(first: Point, second: Point) -> Point | None:
    """The part that two ranges have in common."""
    low, high = max(first[0], second[0]), min(first[1], second[1])
    return (low, high) if high > low else None


def upright(x: float) -> Line:
    return x, 0.0, 0.0


def _x_at(line: Line, y: float) -> float:
    return line[0] + (y - line[1]) * line[2]


def _strips(area: Area, obstacles: list[Polygon]) -> Iterator[tuple[float, float, list[tuple[Line, Line]]]]:
    """Level strips in which no sides begin, end or cross, from the top down. Each comes with its free gaps."""
    left, top, right, bottom = area
    sides = [side for polygon in obstacles for side in _sides(polygon)]
    has_slants = any(side[2][2] for side in sides)
    sides += [(top, bottom, upright(left), -1), (top, bottom, upright(right), 1)]
    heights = sorted({y for side in sides for y in side[:2] if top <= y <= bottom}, reverse=True)
    top = heights.pop()
    while heights:
        middle = (top + heights[-1]) / 2
        lines = sorted([(_x_at(line, middle), -step, line) for first, last, line, step in sides if first <= top < last])
        if has_slants and (crossings := _crossings([line for _, _, line in lines], top, heights[-1])):
            heights += sorted(crossings, reverse=True)
            continue
        gaps, depth, last_line = [], 1, lines[0][2]  # The space left of the chunk counts as an obstacle.
        for _, step, line in lines:
            if not depth:
                gaps.append((last_line, line))
            depth, last_line = depth - step, line
        yield top, heights[-1], gaps
        top = heights.pop()


def _crossings(lines: list[Line], top: float, bottom: float) -> set[float]:
    """The heights between `top` and `bottom` at which two neighbouring lines cross."""
    found = set()
    for first, second in pairwise(lines):
        if first[2] != second[2]:
            above, below = _x_at(first, top) - _x_at(second, top), _x_at(first, bottom) - _x_at(second, bottom)
            if (above < -TINY and below > TINY) or (above > TINY and below < -TINY):
                y = top + (bottom - top) * above / (above - below)
                if top < y < bottom:
                    found.add(y)
    return found


def _sides(polygon: Polygon) -> Iterator[_Side]:
    for (x, y), (next_x, next_y) in edges(polygon):
        if y != next_y:
            line = upright(x) if x == next_x else (x, y, (next_x - x) / (next_y - y))
            yield (y, next_y, line, -1) if y < next_y else (next_y, y, line, 1)


def _corners(polygon: Polygon, area: Area) -> Iterator[Corner]:
    left, top, right, bottom = area
    for index, (x, y) in enumerate(polygon):
        if left <= x < right and top <= y < bottom:
            (last_x, last_y), (next_x, next_y) = polygon[index - 1], polygon[(index + 1) % len(polygon)]
            before, after = length(x - last_x, y - last_y) or 1.0, length(next_x - x, next_y - y) or 1.0
            inward_x = (last_y - y) / before + (y - next_y) / after
            inward_y = (x - last_x) / before + (next_x - x) / after
            yield x, y, x + inward_x * _INSIDE, y + inward_y * _INSIDE
