"""The ways to one goal. The search spreads out from the goal, so everything that walks there can share it.

It is Dijkstra's algorithm, and what it carries from cell to cell is a funnel: the shortest ways from the goal to the
two ends of an opening. Together they give the shortest way through that opening to any point of the next cell.
"""

from __future__ import annotations

from heapq import heappop, heappush
from math import inf, sqrt
from typing import Any

from engine.world.collision.sweep import Area
from engine.world.navigation.chunks import Cell
from engine.world.navigation.mesh import Mesh, Place
from engine.world.navigation.obstacles import TINY
from engine.world.navigation.smoothing import Stop, Turn, smoothed

_Funnel = tuple[Turn, ...]  # It runs from the opening's left end to the apex, where the ways part, and on to the right.
_GAIN = 0.01  # A way counts as shorter only by at least this many pixels.
_SHORTFALL_COST = 8  # Ending a pixel away from the goal is as bad as walking this many pixels more.


class Search:
    def __init__(self, mesh: Mesh, ends: list[Place]) -> None:
        """`ends` holds the places at which a way may end."""
        self._mesh, self.ends = mesh, ends
        self._shortest: dict[Area, float] = {}  # The shortest distance so far to each end of an opening.
        self._arrivals: dict[Cell, list[tuple[float, _Funnel, int]]] = {}
        self._smoothed: dict[int, Stop] = {}
        self._count = 0
        # An entry holds the least distance of a way through the funnel, a number that decides ties, the funnel,
        # the index of its apex, the cell that it leads into, the cell that it comes from, and its ends' keys.
        self._waiting: list[tuple[float, int, _Funnel, int, Cell, Cell | None, Any, Any]] = []
        for gap, x, y, cell in ends:
            self._count += 1
            cost = gap * _SHORTFALL_COST
            heappush(self._waiting, (cost, self._count, ((x, y, cost, None),), 0, cell, None, None, None))

    def way_from(self, x: float, y: float, cell: Cell) -> Stop:
        """The way from a point of a cell. The cell must be connected to one of the ends."""
        arrivals = self._arrivals.setdefault(cell, [])
        best, best_turn, index = inf, None, 0
        while True:
            if index == len(arrivals):
                self._spread(cell, best)
            # Earlier questions may have taken the search further. What a new search would not have found is left out.
            if index == len(arrivals) or arrivals[index][0] >= best:
                return smoothed(self._mesh, (x, y, best, best_turn), self._smoothed)
            _, funnel, apex = arrivals[index]
            turn = funnel[_last_turn(funnel, apex, x, y)]
            dx, dy = x - turn[0], y - turn[1]
            distance = turn[2] + sqrt(dx * dx + dy * dy)
            if distance < best:
                best, best_turn = distance, turn
            index += 1

    def _spread(self, wanted: Cell, limit: float) -> None:
        """Go on until a funnel arrives in the wanted cell, or until all ways that are left are longer than `limit`."""
        waiting, shortest, arrivals = self._waiting, self._shortest, self._arrivals
        while waiting and waiting[0][0] < limit:
            least, _, funnel, apex, cell, source, left_key, right_key = heappop(waiting)
            if source and shortest[left_key] < funnel[0][2] and shortest[right_key] < funnel[-1][2]:
                continue
            arrivals.setdefault(cell, []).append((least, funnel, apex))
            for beyond, left_x, left_y, right_x, right_y, left_key, right_key in cell.exits or self._mesh.exits(cell):
                if beyond is source:
                    continue
                first, last = _last_turn(funnel, apex, left_x, left_y), _last_turn(funnel, apex, right_x, right_y)
                if first > last:  # Both ways go round a turn that is in line with one of the ends.
                    first = last = last if last < apex else first
                left, right = _turn_after(funnel[first], left_x, left_y), _turn_after(funnel[last], right_x, right_y)
                # An opening can be wide, so the best way to each of its ends is followed further.
                is_shorter = False
                if left[2] < shortest.get(left_key, inf) - _GAIN:
                    shortest[left_key], is_shorter = left[2], True
                if right[2] < shortest.get(right_key, inf) - _GAIN:
                    shortest[right_key], is_shorter = right[2], True
                if is_shorter:
                    self._count += 1
                    bound = (left[2] + right[2] - abs(right_x - left_x + right_y - left_y)) / 2
                    wider = (left, *funnel[first : last + 1], right)
                    new_apex = (first if apex < first else last if apex > last else apex) - first + 1
                    cost = bound if bound > least else least
                    heappush(waiting, (cost, self._count, wider, new_apex, beyond, cell, left_key, right_key))
            if cell is wanted:
                return


def _last_turn(funnel: _Funnel, apex: int, x: float, y: float) -> int:
    """The index of the turn from which the shortest way goes straight to a point beyond the funnel's opening."""
    index = apex
    at_x, at_y, _, _ = funnel[apex]
    while index:
        next_x, next_y, _, _ = funnel[index - 1]
        if (next_x - at_x) * (y - at_y) >= (next_y - at_y) * (x - at_x):
            break
        index, at_x, at_y = index - 1, next_x, next_y
    if index == apex:
        for next_x, next_y, _, _ in funnel[apex + 1 :]:
            if (next_x - at_x) * (y - at_y) <= (next_y - at_y) * (x - at_x):
                break
            index, at_x, at_y = index + 1, next_x, next_y
    return index


def _turn_after(turn: Turn, x: float, y: float) -> Turn:
    dx, dy = x - turn[0], y - turn[1]
    step = sqrt(dx * dx + dy * dy)
    # The direction of a tiny step is only rounding error, and would mislead `_last_turn`.
    return (x, y, turn[2] + step, turn) if step > TINY else (turn[0], turn[1], turn[2], turn)
