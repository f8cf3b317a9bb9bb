"""Gets a body out of the solids that it was spawned in, placed in, or has grown into."""

from heapq import heappop, heappush
from itertools import count

from engine.world.collision.bodies import Bodies
from engine.world.collision.body import Body
from engine.world.collision.pushing import Push
from engine.world.collision.sweep import SKIN, Solid, deepest_overlap, first_contact, swept_area, ways_out

_MOST_PLACES = 300  # A search gives up after trying this many places.
_MOST_DIRECTIONS = 3

_Point = tuple[float, float]


def come_free(bodies: Bodies, body: Body, nearby: list[Solid]) -> bool:
    """Move the body out of any solids, and return whether it is free. With no way out, it stays where it is."""
    obj, body.cramped_size = body.obj, None
    if body.is_unchanged and not deepest_overlap(obj.x, obj.y, *body.size, nearby):
        return True
    if body.crushers:
        bodies.slip_from_crushers(body)
    is_free = _grow(bodies, body) if _has_grown(body) else _leave_solids(bodies, body, None)
    if is_free:
        body.free_box = (obj.x, obj.y, body.size[0], body.size[1])
    elif not body.is_unchanged:  # A trapped body must not later count as placed there, or it could cross walls.
        body.free_box = None
    return is_free


def _has_grown(body: Body) -> bool:
    """Whether the body is larger than it was, and still around its old place."""
    if body.free_box is None:
        return False
    (x, y, width, height), obj = body.free_box, body.obj
    is_larger = obj.size[0] > width or obj.size[1] > height
    return is_larger and _holds(body, obj.x, obj.y, (x + width / 2, y + height / 2))


def _grow(bodies: Bodies, body: Body) -> bool:
    """The body stays on its side of every solid. With no room for its new size, it moves with the old one."""
    assert body.free_box
    (x, y, width, height), obj = body.free_box, body.obj
    new_width, new_height = obj.size
    if obj.on_floor and (sunk := min(new_height - height, obj.y + new_height - y - height)) > 0:
        # The bottom edge stays on the floor. Otherwise the body would sink through a one-way floor.
        body.cramped_size = (min(width, new_width), height)
        start = obj.y
        Push(bodies, strong=False).advance(body, 0, -sunk)
        body.cramped_size, height = None, height + start - obj.y
        y = min(y, obj.y)
    if _leave_solids(bodies, body, (x + width / 2, y + height / 2)):
        return True
    body.cramped_size = (min(width, new_width), min(height, new_height))
    return _leave_solids(bodies, body, None)


def _leave_solids(bodies: Bodies, body: Body, kept_point: _Point | None) -> bool:
    """Search for the nearest free place, stepping out of one solid at a time.

    A body that has grown must keep `kept_point` inside its box. If a solid has appeared on a body, the body must not
    cross other solids. A body that game code has placed came from no side, so it may cross them.
    """
    obj, (width, height) = body.obj, body.size
    may_cross = kept_point is not None or not body.is_unchanged
    order = count()
    tried: set[_Point] = set()
    waiting: list[tuple[float, int, float, float, tuple[_Point, ...]]] = [(0.0, next(order), obj.x, obj.y, ())]
    while waiting and len(tried) < _MOST_PLACES:
        cost, _, x, y, directions = heappop(waiting)
        if (x, y) in tried:
            continue
        tried.add((x, y))
        overlap = deepest_overlap(x, y, width, height, _solids_along(bodies, body, x, y, 0, 0))
        if overlap is None:
            if directions:
                body.place(x, y)
                bodies.catch_up(swept_area(x, y, width, height, 0, 0))  # If it is solid, it pushes others now.
            return True
        is_near_start = abs(x - obj.x) + abs(y - obj.y) <= width + height
        for distance, nx, ny in ways_out(x, y, width, height, overlap.solid):
            dx, dy, turns = nx * distance, ny * distance, (nx, ny) not in directions[-1:]
            # Far from the start the search only goes straight on, so that it can reach the surface of deep ground.
            if turns and (len(directions) == _MOST_DIRECTIONS or not is_near_start):
                continue
            if kept_point and not _holds(body, x + dx, y + dy, kept_point):
                continue
            if may_cross or not first_contact(x, y, width, height, dx, dy, _solids_along(bodies, body, x, y, dx, dy)):
                path = (*directions, (nx, ny)) if turns else directions
                heappush(
                    waiting,
                    (
                        cost + _cost(body, distance, ny, y <= overlap.solid.top + SKIN),
                        next(order),
                        x + dx,
                        y + dy,
                        path,
                    ),
                )
    return False


def _cost(body: Body, distance: float, ny: float, sticks_out_on_top: bool) -> float:
    """Going up out of a floor is preferred to dropping through it, and to sliding far towards its edge."""
    width, height = body.size
    if body.top_down or not sticks_out_on_top:
        return distance
    return min(distance, min(width, height) / 2) if ny == -1 else distance + height if ny == 1 else distance


def _solids_along(bodies: Bodies, body: Body, x: float, y: float, dx: float, dy: float) -> list[Solid]:
    solids = bodies.solids.near(*swept_area(x, y, *body.size, dx, dy), body.obj)
    return [solid for solid in solids if not body.is_crushed_by(solid.owner)] if body.crushers else solids


def _holds(body: Body, x: float, y: float, point: _Point) -> bool:
    width, height = body.size
    return x <= point[0] <= x + width and y <= point[1] <= y + height
