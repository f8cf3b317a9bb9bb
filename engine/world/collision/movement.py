"""`move_and_slide`: move a box as far as it can go, then along whatever stopped it.

Replays must give the same bits on every system. So all of movement uses only + - * / and square roots.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.core import checks
from engine.core.errors import EngineError
from engine.core.geometry import Vec2
from engine.world.collision.bodies import FARTHEST, Bodies
from engine.world.collision.body import Body
from engine.world.collision.freeing import come_free
from engine.world.collision.pushing import Push, end_of_move
from engine.world.collision.slipping import OPENING_DEPTH, side_step
from engine.world.collision.solids import solid_of
from engine.world.collision.strides import after_strides
from engine.world.collision.sweep import (
    FLOOR_NY,
    SKIN,
    STEEPEST,
    Area,
    Contact,
    Solid,
    deepest_overlap,
    first_contact,
    swept_area,
)

if TYPE_CHECKING:
    from engine.game_object import GameObject

_NOWHERE = (math.inf, math.inf, -math.inf, -math.inf)
_SLIDES = 6
_MOST_SLIP = 1000
_SEGMENT = 128  # A longer move is split into segments of this many pixels, so it looks only at solids on its way.
_SHORT_REACH = 16  # For a move of up to this many pixels, the solids on every side are looked up at once.


class Bump(NamedTuple):
    """Something that `move_and_slide` met.

    Example:
        for bump in self.move_and_slide(dt):
            if bump.normal.y > 0 and isinstance(bump.object, Brick):
                bump.object.destroy()
    """

    normal: Vec2
    """A vector of length 1 that points away from the surface. For a level floor it is (0, -1)."""
    object: Any
    """The `GameObject` that was met, or None for a part of the map."""


def move_and_slide(bodies: Bodies, obj: GameObject, dt: float, top_down: bool, slip: float) -> list[Bump]:
    segments = _count_segments(obj, dt)
    if slip != 0:
        slip = checks.number("slip", slip, 0, _MOST_SLIP)
        if not top_down:
            raise EngineError(
                f"slip={slip:g} works only in a top-down game. Pass top_down=True too, or leave slip out."
            )
    move = _Move(bodies, bodies.prepare(obj, top_down), dt / segments, slip)
    obj.on_wall = obj.on_ceiling = False
    while segments:
        move.make_segment()
        segments -= 1
        if segments > 2:
            segments -= move.skip_segments(segments - 1)  # The last segment is always made, because it finds the floor.
    return [Bump(Vec2(contact.nx, contact.ny), contact.solid.owner) for contact in move.contacts]


def _count_segments(obj: GameObject, dt: float) -> int:
    try:
        segments = (math.fabs(obj.vx) + math.fabs(obj.vy)) * math.fabs(dt) / _SEGMENT
    except TypeError:
        checks.numbers(f"{type(obj).__name__}'s vx, vy and dt", (obj.vx, obj.vy, dt), 3)
        raise
    if not (segments < FARTHEST / _SEGMENT and abs(obj.x) + abs(obj.y) < 1e30):
        raise EngineError(
            f"{type(obj).__name__} at ({obj.x}, {obj.y}) cannot move at ({obj.vx}, {obj.vy}): that is NaN, or over "
            f"{FARTHEST:,} pixels in one tick. Look for a division by zero, or limit its speed."
        )
    return int(segments) + 1


class _Move:
    """One call of `move_and_slide`."""

    def __init__(self, bodies: Bodies, body: Body, segment_seconds: float, slip: float) -> None:
        self.contacts: list[Contact] = []
        self._bodies, self._body, self._obj = bodies, body, body.obj
        self._seconds, self._slip = segment_seconds, slip
        self._has_floors = not body.top_down
        self._dx = self._dy = 0.0  # What is left of the current segment.
        self._floor: Solid | None = None
        self._last_wall_nx = 0.0  # The x of the normal of the last wall or steep slope.
        self._area: Area = _NOWHERE
        self._nearby: list[Solid] = []  # The solids in `_area`.
        self._pinned: list[Solid] = []  # The bodies that it could not push away.
        self._may_push = False  # Whether the object is solid, and near a body that it can push.
        self._is_stuck = False

    def make_segment(self) -> None:
        obj = self._obj
        self._floor, self._last_wall_nx, self._pinned = None, 0.0, []
        if not self._get_ready():
            self._is_stuck, obj.vx, obj.vy, obj.on_floor = True, 0.0, 0.0, self._has_floors
            return
        self._dx, self._dy = obj.vx * self._seconds, obj.vy * self._seconds
        was_on_floor, drop = obj.on_floor, abs(self._dx) * STEEPEST + 2 * SKIN
        if self._body.crushers:
            self._stay_out_of_crushers()
        heading, may_slip = (self._dx, self._dy), self._slip > 0
        for _ in range(_SLIDES):
            contact = self._go(self._dx, self._dy, self._first_contact(self._dx, self._dy))
            if contact is None:
                break
            self.contacts.append(contact)
            self._dx, self._dy = self._dx * (1 - contact.time), self._dy * (1 - contact.time)
            if self._is_wedged(contact):
                obj.on_floor, obj.vx, obj.vy = True, 0.0, min(obj.vy, 0.0)
                return
            may_slip = may_slip and not (contact.nx and contact.ny)  # It would work against a slide along a slant.
            if may_slip and self._slip_round(contact, heading):
                may_slip = False
                continue
            self._slide(contact)
            if not self._has_floors and self._dx * heading[0] + self._dy * heading[1] < 0:
                # Sliding backwards would make the object shake in a corner between slanted walls.
                self._dx = self._dy = obj.vx = obj.vy = 0.0
        if (self._floor or was_on_floor) and obj.vy >= 0 and self._has_floors:
            self._keep_to_floor(drop)
        obj.on_floor = self._floor is not None
        self._bodies.stand_on(self._body, self._floor and self._floor.owner)

    def skip_segments(self, most: int) -> int:
        """Make all of the next segments that meet nothing in one step, up to `most`. Return how many were made."""
        if self._is_stuck:
            return most
        obj, count = self._obj, 0
        dx, dy = obj.vx * self._seconds, obj.vy * self._seconds
        while count < most and self._is_clear(dx, dy, more := min(2 * count + 2, most)):
            count = more
        self._bodies.place(self._body, after_strides(obj.x, dx, count), after_strides(obj.y, dy, count))
        return count

    def _is_clear(self, dx: float, dy: float, segments: int) -> bool:
        """Whether this many segments meet nothing, and keep the body in the air or on one level floor."""
        obj = self._obj
        if obj.on_floor and (dy or (dx and not self._is_over_level_floor(obj.x + dx * segments))):
            return False
        left, top, right, bottom = area = swept_area(obj.x, obj.y, *self._body.size, dx * segments, dy * segments)
        self._bodies.catch_up(area)
        # A solid that only touches a side of the box is no obstacle, unless the box moves towards it.
        if not dx:
            left, right = obj.x + SKIN / 2, obj.x + self._body.size[0] - SKIN / 2
        if not dy:
            top, bottom = obj.y + SKIN / 2, obj.y + self._body.size[1] - SKIN / 2
        if obj.solid and self._bodies.near(left, top, right, bottom, obj):
            return False
        return self._bodies.solids.is_clear(left, top, right, bottom, obj)

    def _is_over_level_floor(self, x: float) -> bool:
        floor = self._floor
        if floor is None or floor.slants:
            return False
        return floor.left + 2 * SKIN < x + self._body.size[0] and x < floor.right - 2 * SKIN

    def _get_ready(self) -> bool:
        """Look up the solids nearby, and move the object out of them. Return False if that is impossible."""
        obj, body = self._obj, self._body
        reach = (abs(obj.vx) * (1 + STEEPEST) + abs(obj.vy)) * abs(self._seconds)
        if reach > _SHORT_REACH:
            self._bodies.catch_up(_grown(obj, reach))
        if obj.solid:
            others = self._bodies.carry_those_near(body, _grown(obj, 2 * reach))
            self._may_push = any(not other.obj.solid or other.obj.one_way for other in others)
        self._look_at(_grown(obj, reach if reach <= _SHORT_REACH else 0))
        before = body.free_box
        is_free = come_free(self._bodies, body, self._nearby)
        if body.free_box is not before:  # Getting free may have moved the object.
            self._area, self._may_push = _NOWHERE, obj.solid
        return is_free

    def _stay_out_of_crushers(self) -> None:
        """A solid that the object overlaps gives no contact, so the speed into that solid is removed here."""
        for crusher in self._body.crushers:
            way = deepest_overlap(self._obj.x, self._obj.y, *self._body.size, [solid_of(crusher)])
            if way and self._dx * way.nx + self._dy * way.ny < 0:
                self.contacts.append(way)
                self._slide(way)

    def _is_wedged(self, contact: Contact) -> bool:
        """Whether the object is between two steep slopes that face each other. It can stand there."""
        return self._has_floors and FLOOR_NY < contact.ny < 0 and self._last_wall_nx * contact.nx < 0

    def _slip_round(self, wall: Contact, heading: tuple[float, float]) -> bool:
        """Spend the rest of the move on stepping round a corner and then going on. Return False if there is none."""
        obj, rest = self._obj, math.sqrt(self._dx * self._dx + self._dy * self._dy)
        solids = self._bodies.solids.near(*_grown(obj, max(self._slip, *map(abs, heading)) + OPENING_DEPTH), obj)
        step = side_step((obj.x, obj.y, *self._body.size), *heading, wall, self._slip, solids + self._pinned)
        if step is None:
            return False
        distance, side_x, side_y = step
        distance = min(distance, rest)
        dx, dy = side_x * distance, side_y * distance
        self._go(dx, dy, self._first_contact(dx, dy))
        self._dx, self._dy, obj.on_wall = wall.nx * (distance - rest), wall.ny * (distance - rest), True
        return True

    def _slide(self, contact: Contact) -> None:
        if self._has_floors and contact.ny <= FLOOR_NY:
            self._slide_along_floor(contact)
        else:
            self._slide_along_wall_or_ceiling(contact.nx, contact.ny)

    def _slide_along_floor(self, contact: Contact) -> None:
        """Keep only the sideways speed, so that gravity does not pull the object down a slope."""
        self._floor, self._dy = contact.solid, -self._dx * contact.nx / contact.ny
        self._obj.vy = min(self._obj.vy, 0.0)

    def _slide_along_wall_or_ceiling(self, nx: float, ny: float) -> None:
        obj = self._obj
        if ny <= 0:
            self._last_wall_nx = nx
        if self._has_floors and ny >= -FLOOR_NY:
            obj.on_ceiling = True
        else:
            obj.on_wall = True
        if self._has_floors and self._would_climb_or_jam(nx, ny):
            self._dx, self._dy, obj.vx, obj.on_wall = 0.0, max(self._dy, 0.0), 0.0, True
        into, speed = min(self._dx * nx + self._dy * ny, 0.0), min(obj.vx * nx + obj.vy * ny, 0.0)
        self._dx, self._dy = self._dx - into * nx, self._dy - into * ny
        obj.vx, obj.vy = obj.vx - speed * nx, obj.vy - speed * ny

    def _would_climb_or_jam(self, nx: float, ny: float) -> bool:
        """Whether walking on would take the object up a steep slope, or jam it between the floor and a slanted roof."""
        if nx * self._dx >= 0:
            return False
        return self._dy > -abs(self._dx * nx / ny) if ny < 0 else ny > 0 and self._floor is not None

    def _keep_to_floor(self, drop: float) -> None:
        """Move down to the floor. Otherwise walking down a slope, or over its top, would be a series of small falls."""
        if self._floor and not self._floor.slants and not self._dx:
            return
        obj = self._obj
        below = self._first_contact(0, drop, self._pinned)
        self._floor = None
        if below and below.ny <= FLOOR_NY:
            self._floor, obj.vy = (self._go(0, drop, below) or below).solid, 0.0

    def _first_contact(self, dx: float, dy: float, more_solids: Sequence[Solid] = ()) -> Contact | None:
        x, y, (width, height) = self._obj.x, self._obj.y, self._body.size
        left, top, right, bottom = area = swept_area(x, y, width, height, dx, dy)
        if left < self._area[0] or top < self._area[1] or right > self._area[2] or bottom > self._area[3]:
            self._look_at(area)
        return first_contact(x, y, width, height, dx, dy, [*self._nearby, *more_solids])

    def _go(self, dx: float, dy: float, contact: Contact | None) -> Contact | None:
        """Move up to `contact`, or to an earlier body that cannot be pushed. Return the contact that ended the move."""
        if self._may_push:
            stop = Push(self._bodies, strong=False).clear_the_way(self._body, dx, dy, contact)
            if stop and stop is not contact:
                self._pinned.append(stop.solid)
            contact, self._area = stop, _NOWHERE  # The solids are looked up again, since one-way ones can be pushed.
        self._bodies.place(self._body, *end_of_move(self._body, dx, dy, contact))
        return contact

    def _look_at(self, area: Area) -> None:
        self._area, self._nearby = area, self._bodies.solids.near(*area, self._obj)


def _grown(obj: GameObject, reach: float) -> Area:
    reach += 8 * SKIN
    return obj.x - reach, obj.y - reach, obj.x + obj.size[0] + reach, obj.y + obj.size[1] + reach
