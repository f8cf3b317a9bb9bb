"""The ways to one goal. The search spreads out from the goal, so everything that walks there can share it.

It is Dijkstra's algorithm, and what it carries from cell to cell is a funnel: the shortest ways from the goal to the
two ends of an opening. Together they give the shortest way through that opening to any point of the next cell.
"""

from __future__ import annotations

from heapq import heappop, heappush
from itertools import count
from math import inf, sqrt
from typing import Any

from engine.world.navigation.chunks import Cell
from engine.world.navigation.mesh import Mesh, Place
from engine.world.navigation.obstacles import TINY, Point
from engine.world.navigation.smoothing import Stop, Turn, smoothed

_Funnel = tuple[Turn, ...]  # It runs from the opening's left end to the apex, where the ways part, and on to the right.
_GAIN = 0.01  # A way counts as shorter only by at least this many pixels.
_SHORTFALL_COST = 8  # Ending a pixel away from the goal is as bad as walking this many pixels more.


class Search:
    def __init__(self, mesh: Mesh, ends: list[Place], lean: Point) -> None:
        """`ends` holds the places at which a way may end.

        `lean` is (0, 0), or a direction of length 1 in which the search spreads first. It serves as the estimate of
        A*, but depends on no single start.
        """
        self._mesh, self.ends, self._lean = mesh, ends, lean
        self._shortest: dict[bytes, float] = {}  # The shortest distance so far to each end of an opening.
        self._arrivals: dict[Cell, list[tuple[float, _Funnel, int]]] = {}
        self._smoothed: dict[int, Stop] = {}
        self._numbers = count()
        # An entry holds the least cost of a way through the funnel, a number that decides ties, the funnel,
        # the index of its apex, the cell that it leads into, the cell that it comes from, and its ends' keys.
        self._waiting: list[tuple[float, int, _Funnel, int, Cell, Cell | None, Any, Any]] = []
        for gap, x, y, cell in ends:
            end = (x, y, gap * _SHORTFALL_COST, None)
            cost = end[2] - lean[0] * x - lean[1] * y
            heappush(self._waiting, (cost, next(self._numbers), (end,), 0, cell, None, None, None))

    def way_from(self, x: float, y: float, cell: Cell) -> Stop:
        """The way from a point of a cell. The cell must be connected to one of the ends."""
        arrivals = self._arrivals.setdefault(cell, [])
        best, best_turn, index = inf, None, 0
        progress = self._lean[0] * x + self._lean[1] * y
        while True:
            if index == len(arrivals):
                self._spread(cell, best - progress)
            # Earlier questions may have taken the search further. What a new search would not have found is left out.
            if index == len(arrivals) or arrivals[index][0] >= best - progress:
                return smoothed(self._mesh, (x, y, best, best_turn), self._smoothed)
            _, funnel, apex = arrivals[index]
            turn = funnel[_last_turn(funnel, apex, x, y)]
            dx, dy = x - turn[0], y - turn[1]
            distance = turn[2] + sqrt(dx * dx + dy * dy)
            if distance < best:
                best, best_turn = distance, turn
            index += 1

    def _spread(self, wanted: Cell, limit: float) -> None:
        """Go on until a funnel arrives in the wanted cell, or until all ways that are left cost `limit` or more."""
        waiting, shortest, arrivals = self._waiting, self._shortest, self._arrivals
        exits_of, numbers, (lean_x, lean_y) = self._mesh.exits, self._numbers, self._lean
        wider: _Funnel
        while waiting and waiting[0][0] < limit:
            least, _, funnel, apex, cell, source, left_key, right_key = heappop(waiting)
            if source and shortest[left_key] < funnel[0][2] and shortest[right_key] < funnel[-1][2]:
                continue
            arrivals.setdefault(cell, []).append((least, funnel, apex))
            for beyond, left_x, left_y, right_x, right_y, width, left_key, right_key in cell.exits or exits_of(cell):
                if beyond is source:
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
                if left_key not in shortest:
                    shortest[left_key], shortest[right_key] = to_left, to_right
                elif to_left < shortest[left_key] - _GAIN or to_right < shortest[right_key] - _GAIN:
                    shortest[left_key] = min(shortest[left_key], to_left)
                    shortest[right_key] = min(shortest[right_key], to_right)
                else:
                    continue
                # The direction of a tiny step is only rounding error, and would mislead `_last_turn`.
                left = (left_x, left_y, to_left, before_left) if left_step > TINY else before_left
                right = (right_x, right_y, to_right, before_right) if right_step > TINY else before_right
                cost = (to_left + to_right - width) / 2
                if lean_x or lean_y:
                    cost -= max(lean_x * left_x + lean_y * left_y, lean_x * right_x + lean_y * right_y)
                if first == last:
                    wider, new_apex = (left, before_left, right), 1
                else:
                    wider = (left, *funnel[first : last + 1], right)
                    new_apex = (first if apex < first else last if apex > last else apex) - first + 1
                cost = cost if cost > least else least
                heappush(waiting, (cost, next(numbers), wider, new_apex, beyond, cell, left_key, right_key))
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
        while index + 1 < len(funnel):
            next_x, next_y, _, _ = funnel[index + 1]
            if (next_x - at_x) * (y - at_y) <= (next_y - at_y) * (x - at_x):
                break
            index, at_x, at_y = index + 1, next_x, next_y
    return index
