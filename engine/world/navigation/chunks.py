"""Cuts the free space in one square of the world into convex cells, each with a level top and bottom."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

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

_Side = tuple[float, float, Line, int]  # Its top, its bottom, its line, and -1 for a left side or 1 for a right side.
_INSIDE = 1e-8


class Cell:
    __slots__ = ("bottom", "chunk", "exits", "left", "right", "top")

    def __init__(self, chunk: tuple[int, int], top: float, left: Line, right: Line) -> None:
        self.chunk, self.top, self.bottom, self.left, self.right = chunk, top, top, left, right
        self.exits: list[Exit] | None = None
        """The mesh fills this in when a search first comes here."""

    def span(self, y: float) -> Point:
        """The x at which the cell begins and ends, at this height."""
        (left_x, left_y, left_slope), (right_x, right_y, right_slope) = self.left, self.right
        return left_x + (y - left_y) * left_slope, right_x + (y - right_y) * right_slope

    def outline(self) -> Polygon:
        (top_left, top_right), (bottom_left, bottom_right) = self.span(self.top), self.span(self.bottom)
        return [(top_left, self.top), (top_right, self.top), (bottom_right, self.bottom), (bottom_left, self.bottom)]


class Chunk:
    def __init__(self, place: tuple[int, int], area: Area, obstacles: list[Polygon]) -> None:
        self.area, self._obstacles = area, obstacles
        self.cells: list[Cell] = []
        self.with_top: defaultdict[float, list[Cell]] = defaultdict(list)
        self.with_bottom: defaultdict[float, list[Cell]] = defaultdict(list)
        above: dict[tuple[Line, Line], Cell] = {}
        for top, bottom, gaps in _strips(area, obstacles):
            cells = {}
            for gap in gaps:
                cell = above.get(gap)
                if cell is None:
                    self.cells.append(cell := Cell(place, top, *gap))
                cells[gap], cell.bottom = cell, bottom
            above = cells
        for cell in self.cells:
            self.with_top[cell.top].append(cell)
            self.with_bottom[cell.bottom].append(cell)
        left, right = upright(area[0]), upright(area[2])
        self.at_left = [cell for cell in self.cells if cell.left == left]
        self.at_right = [cell for cell in self.cells if cell.right == right]

    @cached_property
    def corners(self) -> list[Corner]:
        """The obstacles' corners in this chunk. Only the chunks that a path passes need them."""
        return [corner for polygon in self._obstacles for corner in _corners(polygon, self.area)]

    @cached_property
    def corner_at(self) -> dict[Point, Corner]:
        return {corner[:2]: corner for corner in self.corners}

    def cell_at(self, x: float, y: float) -> Cell | None:
        for cell in self.cells:
            if cell.top <= y <= cell.bottom and _x_at(cell.left, y) <= x <= _x_at(cell.right, y):
                return cell
        return None


def upright(x: float) -> Line:
    return x, 0.0, 0.0


def _x_at(line: Line, y: float) -> float:
    return line[0] + (y - line[1]) * line[2]


def _strips(area: Area, obstacles: list[Polygon]) -> Iterator[tuple[float, float, list[tuple[Line, Line]]]]:
    """Level strips in which no sides begin, end or cross, from the top down. Each comes with its free gaps."""
    left, top, right, bottom = area
    sides = [side for polygon in obstacles for side in _sides(polygon)]
    has_slants = any(side[2][2] for side in sides)
    sides += [(top, bottom, upright(left), 1), (top, bottom, upright(right), -1)]
    heights = sorted({y for side in sides for y in side[:2] if top <= y <= bottom}, reverse=True)
    sides.sort(key=lambda side: side[0], reverse=True)
    top = heights.pop()
    current: list[_Side] = []
    while heights:
        while sides and sides[-1][0] <= top:
            current.append(sides.pop())
        current, middle = [side for side in current if top < side[1]], (top + heights[-1]) / 2
        lines = sorted([(line[0] + (middle - line[1]) * line[2], step, line) for _, _, line, step in current])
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
            yield (y, next_y, line, 1) if y < next_y else (next_y, y, line, -1)


def _corners(polygon: Polygon, area: Area) -> Iterator[Corner]:
    left, top, right, bottom = area
    for index, (x, y) in enumerate(polygon):
        if left <= x < right and top <= y < bottom:
            (last_x, last_y), (next_x, next_y) = polygon[index - 1], polygon[(index + 1) % len(polygon)]
            before, after = length(x - last_x, y - last_y) or 1.0, length(next_x - x, next_y - y) or 1.0
            inward_x = (last_y - y) / before + (y - next_y) / after
            inward_y = (x - last_x) / before + (next_x - x) / after
            yield x, y, x + inward_x * _INSIDE, y + inward_y * _INSIDE
