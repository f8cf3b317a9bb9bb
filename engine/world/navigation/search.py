"""The ways to one goal. The search spreads out from the goal, so everything that walks there can share it.

It is Dijkstra's algorithm or A*. What it carries from cell to cell is a funnel: the shortest ways from the goal to the
two ends of an opening. Together they give the shortest way through that opening to any point of the next cell.
"""

from __future__ import annotations

from heapq import heappop, heappush
from itertools import count
from math import inf, sqrt
from typing import Any

from engine.world.navigation.chunks import Cell
from engine.world.navigation.mesh import Mesh, Place
from engine.world.navigation.obstacles import TINY, Point, length
from engine.world.navigation.smoothing import Stop, Turn, smoothed

_Funnel = tuple[Turn, ...]  # It runs from the opening's left end to the apex, where the ways part, and on to the right.
_GAIN = 0.01  # A way counts as shorter only by at least this many pixels.
_SHORTFALL_COST = 8  # Ending a pixel away from the goal is as bad as walking this many pixels more.


class Search:
    def __init__(self, mesh: Mesh, ends: list[Place], aim: Point | None) -> None:
        """`ends` holds the places at which a way may end.

        With an `aim`, the search is A* and spreads towards that point first. It can still answer for any start.
        """
        self._mesh, self._aim = mesh, aim
        self._shortest: dict[bytes, float] = {}  # The shortest distance so far to each end of an opening.
        self._arrivals: dict[Cell, list[tuple[float, _Funnel, int]]] = {}
        self._smoothed: dict[int, Stop] = {}
        self._numbers = count()
        # An entry holds the least cost of a way through the funnel, a number that decides ties, the funnel,
        # the index of its apex, the cell that it leads into, the cell that it comes from, and its ends' keys.
        self._waiting: list[tuple[float, int, _Funnel, int, Cell, Cell | None, Any, Any]] = []
        for gap, x, y, cell in ends:
            end = (x, y, gap * _SHORTFALL_COST, None)
            cost = end[2] + self._to_aim(x, y)
            heappush(self._waiting, (cost, next(self._numbers), (end,), 0, cell, None, None, None))

    def way_from(self, x: float, y: float, cell: Cell) -> Stop:
        """The way from a point of a cell. The cell must be connected to one of the ends."""
        arrivals = self._arrivals.setdefault(cell, [])
        best, best_turn, index = inf, None, 0
        rest = self._to_aim(x, y)
        while True:
            if index == len(arrivals):
                self._spread(cell, best + rest)
            # Earlier questions may have taken the search further. What a new search would not have found is left out.
            if index == len(arrivals) or arrivals[index][0] >= best + rest:
                return smoothed(self._mesh, (x, y, best, best_turn), self._smoothed)
            _, funnel, apex = arrivals[index]
            turn = funnel[_last_turn(funnel, apex, x, y)]
            dx, dy = x - turn[0], y - turn[1]
            distance = turn[2] + sqrt(dx * dx + dy * dy)
            if distance < best:
                best, best_turn = distance, turn
            index += 1

    def _to_aim(self, x: float, y: float) -> float:
        return length(self._aim[0] - x, self._aim[1] - y) if self._aim else 0.0

    def _spread(self, wanted: Cell, limit: float) -> None:
        """Go on until a funnel arrives in the wanted cell, or until all ways that are left cost `limit` or more."""
        waiting, shortest, arrivals = self._waiting, self._shortest, self._arrivals
        exits_of, numbers, aim = self._mesh.exits, self._numbers, self._aim
        wider: _Funnel
        while waiting and waiting[0][0] < limit:
            least, _, funnel, apex, cell, source, left_key, right_key = heappop(waiting)
            if source and shortest[left_key] < funnel[0][2] and shortest[right_key] < funnel[-1][2]:
                continue
            arrivals.setdefault(cell, []).append((least, funnel, apex))
            apex_x, apex_y, to_apex, _ = funnel[apex]
            for beyond, left_x, left_y, right_x, right_y, width, left_key, right_key in cell.exits or exits_of(cell):
                if beyond is source:
                    continue
                best_left, best_right = shortest.get(left_key, inf), shortest.get(right_key, inf)
                if best_left < inf:  # Even straight lines from the apex are often too long, and are quick to measure.
                    dx, dy = left_x - apex_x, left_y - apex_y
                    if to_apex + sqrt(dx * dx + dy * dy) >= best_left - _GAIN:
                        dx, dy = right_x - apex_x, right_y - apex_y
                        if to_apex + sqrt(dx * dx + dy * dy) >= best_right - _GAIN:
                            continue
                first, last = _last_turn(funnel, apex, left_x, left_y), _last_turn(funnel, apex, right_x, right_y)
                if first > last:  # Both ways go round a turn that is in line with one of the ends.
                    first = last = last if last < apex else first
                before_left, before_right = funnel[first], funnel[last]
                dx, dy = left_x - before_left[0], left_y - before_left[1]
                left_step = sqrt(dx * dx + dy * dy)
                dx, dy = right_x - before_right[0], right_y - before_right[1]
                right_step = sqrt(dx * dx + dy * dy)
                to_left, to_right = before_left[2] + left_step, before_right[2] + right_step
                # An opening can be wide, so the best way to each of its ends is followed further.
                if to_left >= best_left - _GAIN and to_right >= best_right - _GAIN:
                    continue
                shortest[left_key] = to_left if to_left < best_left else best_left
                shortest[right_key] = to_right if to_right < best_right else best_right
                # The direction of a tiny step is only rounding error, and would mislead `_last_turn`.
                left = (left_x, left_y, to_left, before_left) if left_step > TINY else before_left
                right = (right_x, right_y, to_right, before_right) if right_step > TINY else before_right
                if first == last:
                    wider, new_apex = (left, before_left, right), 1
                else:
                    wider = (left, *funnel[first : last + 1], right)
                    new_apex = (first if apex < first else last if apex > last else apex) - first + 1
                cost = _length_to(aim, wider, new_apex) if aim else (to_left + to_right - width) / 2
                cost = cost if cost > least else least
                heappush(waiting, (cost, next(numbers), wider, new_apex, beyond, cell, left_key, right_key))
            if cell is wanted:
                return


def _length_to(aim: Point, funnel: _Funnel, apex: int) -> float:
    """The length of the shortest way through the funnel and then straight on to the aim, whatever stands there."""
    (x, y), (left_x, left_y, _, _), (right_x, right_y, _, _) = aim, funnel[0], funnel[-1]
    # An aim behind the opening is as far away as its mirror image. Every opening is level or upright.
    if (right_x - left_x) * (y - left_y) > 0:
        y = 2 * left_y - y
    elif (right_y - left_y) * (x - left_x) < 0:
        x = 2 * left_x - x
    turn_x, turn_y, distance, _ = funnel[_last_turn(funnel, apex, x, y)]
    return distance + sqrt((x - turn_x) * (x - turn_x) + (y - turn_y) * (y - turn_y))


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
        while index + 1 < len(funnel):
            next_x, next_y, _, _ = funnel[index + 1]
            if (next_x - at_x) * (y - at_y) <= (next_y - at_y) * (x - at_x):
                break
            index, at_x, at_y = index + 1, next_x, next_y
    return index
