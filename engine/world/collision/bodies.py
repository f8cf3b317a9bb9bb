"""The bodies of one world, and how solids that game code has moved carry and push them.

Game code moves a solid by assigning to x and y, and the engine is not told. So each solid's place is
remembered, and the difference is applied before a body moves near it, and at the end of the tick.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from engine.world.collision.body import Body
from engine.world.collision.pushing import Push, pushed_by
from engine.world.collision.solids import Solids, solid_of, touching
from engine.world.collision.sweep import SKIN, Area, Contact, deepest_overlap, swept_area
from engine.world.object_index import ObjectIndex

if TYPE_CHECKING:
    from engine.game_object import GameObject

FARTHEST = 1_000_000
"""The longest move, in pixels."""
DRIFT = 64
"""How far game code can move a solid at once, and still push everything in its way."""


class _Ride(NamedTuple):
    rider: Body
    floor: GameObject
    x: float
    """Where the floor was when the rider last followed it."""
    y: float
    teleports: int
    """How often the floor had teleported. One more teleport leaves the rider behind."""


class Bodies:
    """An object is a body while it calls `move_and_slide` in every tick. A rider is a body that stands on an object."""

    def __init__(self, solids: Solids) -> None:
        self.solids = solids
        self._bodies: dict[int, Body] = {}
        self._index = ObjectIndex()
        self._rides: dict[int, _Ride] = {}
        self._solid_places: dict[int, tuple[float, float]] = {}
        self._one_way_solids: list[GameObject] = []

    def of(self, obj: GameObject) -> Body | None:
        return self._bodies.get(id(obj))

    def floor_of(self, obj: GameObject) -> GameObject | None:
        """The object that this one stands on, if there is one."""
        ride = self._rides.get(id(obj))
        return ride.floor if ride else None

    def near(self, left: float, top: float, right: float, bottom: float, but: object) -> list[Body]:
        return [self._bodies[id(obj)] for obj in touching(self._index, left, top, right, bottom, but)]

    def place(self, body: Body, x: float, y: float) -> None:
        """Put a body at the end of a move that has already pushed whatever was in its way."""
        obj = body.obj
        if obj.solid:
            old_x, old_y = self._last_place(obj)
            self._solid_places[id(obj)] = (x + (old_x - obj.x), y + (old_y - obj.y))
        body.place(x, y)

    def prepare(self, obj: GameObject, top_down: bool) -> Body:
        """Before an object's own move, let the solids that have moved carry it and push it."""
        body = self.of(obj)
        is_new = body is None
        if body is None:
            body = self._bodies[id(obj)] = Body(obj)
            self._index.add(obj)
        body.top_down, body.has_moved = top_down, True
        if ride := self._rides.get(id(obj)):
            self._rides[id(obj)] = ride._replace(rider=body)
            self._carry(obj)
        if is_new and obj.__engine__.previous:
            self._make_up_for_this_tick(body)
        if self.solids.has_objects():
            self.catch_up(swept_area(obj.x, obj.y, *body.size, 0, 0))
        self._rides.pop(id(obj), None)
        return body

    def stand_on(self, body: Body, floor: GameObject | None) -> None:
        """From now on the body follows this object. None means that it stands on the map, or is in the air."""
        if floor is not None and floor.solid:
            self._rides[id(body.obj)] = _Ride(body, floor, floor.x, floor.y, floor.__engine__.teleports)
        else:
            self._rides.pop(id(body.obj), None)

    def catch_up(self, area: Area) -> None:
        """Apply what game code has done to the solids that could have passed through this area."""
        for solid in self.solids.objects_near(*_around(area)):
            self._catch_up_with(solid)

    def carry_those_near(self, body: Body, area: Area) -> list[Body]:
        """Let riders follow their floors before the solid `body` moves among them, or it would push them as well.

        Return the other bodies in the area.
        """
        others = self.near(*area, body.obj)
        for other in others:
            if not other.obj.solid:
                self._carry(other.obj)
        return others

    def begin_tick(self) -> None:
        self._index.begin_tick()
        for solid in self._one_way_solids:
            if solid.__engine__.alive and solid.solid:
                self._catch_up_with(solid)
        self._one_way_solids = []

    def end_tick(self) -> None:
        """Apply the moves that are left. Only now has everything moved, because a tween can move a solid too."""
        if not (self._bodies or self._rides):
            self._solid_places.clear()
            return
        solids = self.solids.objects()
        # A body is allowed to overlap a one-way solid, so those wait for the next tick. Stored replays depend on it.
        self._one_way_solids = [solid for solid in solids if solid.one_way]
        for solid in solids:
            if not solid.one_way:
                self._catch_up_with(solid)
        for ride in list(self._rides.values()):
            self._carry(ride.rider.obj)
        self._solid_places = {id(solid): self._last_place(solid) for solid in solids}
        for body in list(self._bodies.values()):
            if body.crushers:
                self.slip_from_crushers(body)
            if not body.has_moved:
                del self._bodies[id(body.obj)]
                self._index.remove(body.obj)
            body.has_moved = False

    def forget(self, objects: list[GameObject]) -> None:
        """These objects have teleported or left the world."""
        if self._bodies or self._rides or self._solid_places:
            for obj in objects:
                self._rides.pop(id(obj), None)
                self._solid_places.pop(id(obj), None)
                if self._bodies.pop(id(obj), None):
                    self._index.remove(obj)

    def close(self) -> None:
        self._index.drop_grid()

    def slip_from_crushers(self, body: Body) -> None:
        """A crushed body takes the shortest way out of each crusher, as far as that way is free."""
        for crusher in body.crushers:
            if way := _way_out(body, crusher):
                Push(self, strong=True, source=crusher).shove(body, way.nx, way.ny, way.time)
        body.crushers = [crusher for crusher in body.crushers if _way_out(body, crusher)]

    def _last_place(self, solid: GameObject) -> tuple[float, float]:
        return self._solid_places.get(id(solid)) or (solid.__engine__.previous or (solid.x, solid.y))[:2]

    def _catch_up_with(self, solid: GameObject) -> None:
        if self._solid_places.get(id(solid)) == (solid.x, solid.y):
            return
        old_x, old_y = self._last_place(solid)
        dx, dy = solid.x - old_x, solid.y - old_y
        self._solid_places[id(solid)] = (solid.x, solid.y)
        if dx or dy:
            reach = min(abs(dx) + abs(dy), DRIFT) + SKIN
            right, bottom = solid.x + solid.size[0], solid.y + solid.size[1]
            others = self.near(solid.x - reach, solid.y - reach, right + reach, bottom + reach, solid)
            self._push_aside(solid, dx, dy, others)

    def _make_up_for_this_tick(self, body: Body) -> None:
        """A new body was not pushed by the moves that were applied earlier in this tick."""
        obj = body.obj
        for solid in self.solids.objects_near(*_around(swept_area(obj.x, obj.y, *body.size, 0, 0)), obj):
            previous = solid.__engine__.previous
            if previous and self._last_place(solid) != previous[:2]:
                self._catch_up_with(solid)
                self._push_aside(solid, solid.x - previous[0], solid.y - previous[1], [body])

    def _push_aside(self, solid: GameObject, dx: float, dy: float, others: list[Body]) -> None:
        """`solid` has moved by dx, dy. It lifts its riders among `others`, and pushes the rest."""
        pushed = []
        for other in others:
            ride = self._ride_of(other.obj)
            if ride is None or ride.floor is not solid:
                pushed.append(other)
            elif dy < 0:
                self._carry(other.obj, only_vertically=True)
        if pushed:
            box = solid_of(solid)
            push = Push(self, strong=True, source=solid)
            for pinned, rest in push.shove_all(pushed, lambda other: pushed_by(box, dx, dy, other)):
                self._crush(pinned, solid, rest)
            for other in pushed:  # Another solid can have pushed it to where this one was, so that they never met.
                if other.is_unchanged:
                    _note_if_crushed(other, solid)

    def _crush(self, pinned: Body, solid: GameObject, rest: Contact) -> None:
        """`pinned` could not make the `rest` of a push. If `solid` is a body, it goes back by that much."""
        if pusher := self.of(solid):
            Push(self, strong=True, source=pinned.obj).shove(pusher, -rest.nx, -rest.ny, rest.time)
        _note_if_crushed(pinned, solid)

    def _ride_of(self, obj: GameObject) -> _Ride | None:
        ride = self._rides.get(id(obj))
        if ride and not (ride.floor.__engine__.alive and ride.floor.__engine__.teleports == ride.teleports):
            del self._rides[id(obj)]
            return None
        return ride

    def _carry(self, obj: GameObject, only_vertically: bool = False) -> None:
        """Make a rider follow its floor, as far as that has moved since the rider last followed it."""
        ride = self._ride_of(obj)
        if ride is None:
            return
        body, floor = ride.rider, ride.floor
        dx, dy = 0.0 if only_vertically else floor.x - ride.x, floor.y - ride.y
        if not (dx or dy) or not abs(dx) + abs(dy) < FARTHEST:
            return
        self._rides[id(obj)] = ride._replace(x=ride.x if only_vertically else floor.x, y=floor.y)
        # A push may have moved the rider part of the way already. It must not end in the floor, or above it.
        gap = floor.y - (obj.y + body.size[1])
        if dy > 0 and dy > gap + SKIN:
            dy = max(gap, 0.0)
        elif dy < 0 and dy < gap - SKIN and self.of(floor):
            dy = min(gap, 0.0)
        if dy:
            stop = Push(self, strong=dy < 0, source=floor).advance(body, 0, dy)
            if stop and dy < 0 and _way_out(body, floor):
                self._crush(body, floor, Contact(-dy * (1 - stop.time), 0.0, -1.0, stop.solid))
        if dx:
            if obj.solid:
                self.carry_those_near(body, swept_area(obj.x, obj.y, *body.size, dx, 0))
            # Here the floor is an obstacle too, because a ceiling may have kept the rider below its top.
            Push(self, strong=False).advance(body, dx, 0)


def _around(area: Area) -> Area:
    left, top, right, bottom = area
    return left - DRIFT, top - DRIFT, right + DRIFT, bottom + DRIFT


def _note_if_crushed(body: Body, solid: GameObject) -> None:
    if _way_out(body, solid) and not body.is_crushed_by(solid):
        body.crushers.append(solid)


def _way_out(body: Body, solid: GameObject) -> Contact | None:
    if not (solid.__engine__.alive and solid.solid):
        return None
    return deepest_overlap(body.obj.x, body.obj.y, *body.size, [solid_of(solid)])
