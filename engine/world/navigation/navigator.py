"""Answers `world.find_path`, and keeps the meshes up to date.

A map seldom changes, but solid objects can move in every tick. So a path is first found round the map alone. Only if
an object is in the way of that path is a second one found, in a mesh that has the objects too.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from itertools import pairwise
from math import ceil, floor, fsum
from typing import TYPE_CHECKING, Any, TypeVar

from engine.core import checks
from engine.core.geometry import Vec2
from engine.world.collision.solids import Solids
from engine.world.collision.sweep import SKIN, Area, Solid, deepest_overlap, first_contact, swept_area
from engine.world.navigation.mesh import Mesh
from engine.world.navigation.obstacles import Point, grown, half_of
from engine.world.navigation.regions import Regions
from engine.world.navigation.search import Search

if TYPE_CHECKING:
    from engine.game_object import GameObject
    from engine.world.tilemap.tilemap import TileMap

T = TypeVar("T")
_KEPT_MESHES = 32
_KEPT_GOALS = 16
_CHUNK_TILES = 32
_USUAL_TILE = 16  # A world with no solid tiles is divided as if its tiles had this many pixels.
_AIM_STEP = 1e5  # An aim that is this many pixels away suits all the starts in its direction.
_BOUNDS_STEP = 1024
_FARTHEST = 1e8  # Solids further out than this many pixels are left out.
_TOUCHING = 1e-3  # A box that is less than this many pixels deep in a solid needs no step to get out.


class Navigator:
    def __init__(self, solids: Solids) -> None:
        self._solids = solids
        self._finders: dict[Hashable, _Finder] = {}
        self._layout: list[Any] = []
        self._versions: list[int] = []

    def find_path(self, start: Point, goal: Point, size: Point, level: TileMap | None) -> list[Vec2] | None:
        self._follow_map()
        side = _CHUNK_TILES * (max(level.tile_size) if level and self._versions else _USUAL_TILE)
        objects = self._solids.objects_now()
        boxes, is_solid = _boxes_between(objects, start, goal) if objects else ([], False)
        path = self._finder([], start, goal, size, level, side).path(start, goal, is_solid) if level else [Vec2(*goal)]
        if not (path and boxes and _meets_any(boxes, [start, *path], size)):
            return path
        # Large chunks are quick to search, and small ones are quick to build again when an object moves.
        is_short = fsum(point.distance_to(before) for before, point in pairwise([Vec2(*start), *path])) < 2 * side
        finder = self._finder(boxes, start, goal, size, level, side / 4 if is_short else side / 2)
        finder.mesh.use_boxes(set(boxes))
        return finder.path(start, goal, is_solid)

    def _finder(
        self, boxes: list[Area], start: Point, goal: Point, size: Point, level: TileMap | None, side: float
    ) -> _Finder:
        bounds = level and (*level.bounds[:2], level.bounds.right, level.bounds.bottom)
        if not (bounds and _holds(bounds, start) and _holds(bounds, goal)):
            areas = [*boxes, (*start, *start), (*goal, *goal), *self._solids.map_areas()]
            bounds = _around(areas, max(*size, 1) + 1, _BOUNDS_STEP)
        return _recent(
            self._finders,
            (size, bounds, side, bool(boxes)),
            lambda: _Finder(Mesh(self._solids.map_solids_near, half_of(size), bounds, side)),
            _KEPT_MESHES,
        )

    def _follow_map(self) -> None:
        """Drop the chunks in which tiles have changed. After any larger change, drop everything."""
        layers = self._solids.tile_layers
        layout: list[Any] = [self._solids.map_version]
        versions = []
        for layer in layers:
            cells = layer.__engine__
            layout += (cells, cells.tiles.overhang, *layer.offset)
            versions.append(cells.version)
        if layout != self._layout:
            for layer in layers:
                checks.numbers("A layer's offset", layer.offset)
            self._finders.clear()
        elif versions != self._versions:
            for layer, version in zip(layers, self._versions, strict=True):
                areas, (x, y) = layer.__engine__.areas_changed_since(version), layer.offset
                if areas is None:
                    self._finders.clear()
                for left, top, right, bottom in areas or ():
                    for finder in self._finders.values():
                        finder.mesh.note_change((left + x, top + y, right + x, bottom + y))
        self._layout, self._versions = layout, versions


class _Finder:
    """One mesh, and what has been found out about it since it last changed."""

    def __init__(self, mesh: Mesh) -> None:
        self.mesh = mesh
        self._version, self._regions = mesh.version, Regions(mesh)
        self._goals: dict[Hashable, _Goal] = {}

    def path(self, start: Point, goal: Point, is_solid: bool) -> list[Vec2] | None:
        mesh = self.mesh
        if self._version != mesh.version:
            self._version, self._regions, self._goals = mesh.version, Regions(mesh), {}
        places = mesh.places_for(*start)
        if not places:
            return None
        gap, x, y, cell = places[0] if len(places) == 1 else min(places, key=lambda place: place[0])
        ways = _recent(self._goals, goal, lambda: _Goal(mesh, goal), _KEPT_GOALS)
        for end in ways.ends:
            if self._regions.are_connected(cell, end[3]):
                break
        else:
            return None
        # Each solid walker has the others in its way, so it cannot share a search. It aims straight at its start.
        search = Search(mesh, ways.ends, (x, y)) if is_solid else ways.search_for(x, y)
        points = search.way_from(x, y, cell).points_after()
        if _is_same(points[-1], goal):
            points.pop()
        if gap > _TOUCHING:
            points.insert(0, Vec2(round(x, 6), round(y, 6)))
        elif points and _is_same(points[0], start):  # A walker that stands on a corner goes on to the next one.
            del points[0]
        points.append(Vec2(*goal))
        return points


class _Goal:
    """The searches from one goal. Near starts share one, and far starts share the one for their direction."""

    def __init__(self, mesh: Mesh, point: Point) -> None:
        self._mesh, self._point = mesh, point
        self.ends, self._near = mesh.places_for(*point), mesh.cheap_reach(*point)
        self._searches: dict[Point | None, Search] = {}

    def search_for(self, x: float, y: float) -> Search:
        (goal_x, goal_y), aim = self._point, None
        dx, dy = x - goal_x, y - goal_y
        if abs(dx) > self._near or abs(dy) > self._near:
            most = max(abs(dx), abs(dy))
            aim = goal_x + _AIM_STEP * round(2 * dx / most), goal_y + _AIM_STEP * round(2 * dy / most)
        if aim not in self._searches:
            self._searches[aim] = Search(self._mesh, self.ends, aim)
        return self._searches[aim]


def _recent(kept: dict[Hashable, T], key: Hashable, make: Callable[[], T], most: int) -> T:
    """Find a value or make it. Only those that were used last are kept."""
    value = kept[key] = kept.pop(key, None) or make()
    if len(kept) > most:
        del kept[next(iter(kept))]
    return value


def _meets_any(boxes: list[Area], points: list[Any], size: Point) -> bool:
    width, height = max(size[0], 1.0), max(size[1], 1.0)
    for (x, y), (next_x, next_y) in pairwise(points):
        x, y, dx, dy = x - width / 2, y - height / 2, next_x - x, next_y - y
        left, top, right, bottom = swept_area(x, y, width, height, dx, dy)
        near = [Solid(*b) for b in boxes if b[0] < right and left < b[2] and b[1] < bottom and top < b[3]]
        if near and (deepest_overlap(x, y, width, height, near) or first_contact(x, y, width, height, dx, dy, near)):
            return True
    return False


def _around(areas: list[Area], margin: float, step: float) -> Area:
    """An area round all of these. It grows in whole steps, so that small moves leave it, and so its mesh, the same."""
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    left, top, right, bottom = grown((min(lefts), min(tops), max(rights), max(bottoms)), margin, margin)
    return floor(left / step) * step, floor(top / step) * step, ceil(right / step) * step, ceil(bottom / step) * step


def _boxes_between(objects: list[GameObject], start: Point, goal: Point) -> tuple[list[Area], bool]:
    """The boxes that may be in the way, and whether the walker is solid.

    A box that holds the start or the goal is left out, because it is the walker itself, or what it walks to.
    """
    (x, y), (goal_x, goal_y), boxes, is_solid = start, goal, [], False
    for obj in objects:
        left, top, right, bottom = box = obj.x, obj.y, obj.x + obj.size[0], obj.y + obj.size[1]
        if left <= x <= right and top <= y <= bottom:
            is_solid = True
        elif left <= goal_x <= right and top <= goal_y <= bottom:
            continue
        elif -_FARTHEST < left <= right < _FARTHEST and -_FARTHEST < top <= bottom < _FARTHEST:
            boxes.append(box)
    return boxes, is_solid


def _holds(area: Area, point: Point) -> bool:
    return area[0] <= point[0] <= area[2] and area[1] <= point[1] <= area[3]


def _is_same(point: Vec2, other: Point) -> bool:
    return abs(point[0] - other[0]) < SKIN and abs(point[1] - other[1]) < SKIN
