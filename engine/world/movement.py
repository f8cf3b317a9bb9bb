"""`move_and_slide`: move a box as far as it can go, then along whatever stopped it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.core import checks
from engine.core.errors import EngineError
from engine.core.geometry import Vec2
from engine.world.solids import DRIFT, solid_of
from engine.world.sweep import SKIN, Contact, Solid, deepest_overlap, first_contact

if TYPE_CHECKING:
    from engine.world.game_object import GameObject

_STEEPEST = 1.2  # rise over run: about 50 degrees. Anything steeper is a wall
_FLOOR_NY = -1 / math.hypot(1, _STEEPEST)
_SLIDES = 6
_LEG = 128  # pixels; a longer move is made in legs, so that it looks only at solids along its way
_FARTHEST = 1_000_000


class Bump(NamedTuple):
    normal: Vec2
    """Points away from what was met."""
    object: Any
    """None for a part of the map."""


def move_and_slide(obj: GameObject, dt: float, top_down: bool) -> list[Bump]:
    try:
        legs = (math.fabs(obj.vx) + math.fabs(obj.vy)) * math.fabs(dt) / _LEG
    except TypeError:
        checks.numbers(f"{type(obj).__name__}'s vx, vy and dt", (obj.vx, obj.vy, dt), 3)
        raise
    if not (legs < _FARTHEST / _LEG and abs(obj.x) + abs(obj.y) < 1e30):
        raise EngineError(
            f"{type(obj).__name__} at ({obj.x}, {obj.y}) cannot move at ({obj.vx}, {obj.vy}): that is NaN, or over "
            f"{_FARTHEST:,} pixels in one tick. Look for a division by zero, or limit its speed."
        )
    ride(obj)
    riding = obj.world._riders.pop(id(obj), None)
    _give_way(obj, riding and riding[1])
    obj.on_wall = obj.on_ceiling = False
    contacts: list[Contact] = []
    for _ in range(int(legs) + 1):
        _move(obj, dt / (int(legs) + 1), top_down, contacts)
    return [Bump(Vec2(contact.nx, contact.ny), contact.solid.owner) for contact in contacts]


def ride(obj: GameObject) -> None:
    """Follow the solid object underfoot, as far as it has moved since this was last called."""
    if riding := obj.world._riders.get(id(obj)):
        _, floor, old_x, old_y = riding
        dx, dy = floor.x - old_x, floor.y - old_y
        if (dx or dy) and floor._alive and abs(dx) + abs(dy) < _FARTHEST:
            solids = [solid for solid in _around(obj, abs(dx) + abs(dy)) if solid.owner is not floor]
            _advance(obj, 0, dy, solids)
            _advance(obj, dx, 0, solids)
            obj.world._riders[id(obj)] = (obj, floor, floor.x, floor.y)


def _give_way(obj: GameObject, floor: GameObject | None) -> None:
    """Be pushed by the solids that have moved since it last did, however thin and quick they are."""
    (width, height), seen = obj.size, obj._solids_seen or {}
    near = obj.world._solids.objects_near(
        obj.x - DRIFT, obj.y - DRIFT, obj.x + width + DRIFT, obj.y + height + DRIFT, obj
    )
    obj._solids_seen = {id(other): (other.x, other.y, other._teleports) for other in near} if near else None
    for other in near:
        at_start_of_tick = (*(other._previous or (other.x, other.y))[:2], other._teleports)
        old_x, old_y, teleports = seen.get(id(other), at_start_of_tick)
        dx, dy = other.x - old_x, other.y - old_y
        if (dx or dy) and teleports == other._teleports and other is not floor:
            # Seen from the solid, it is the object that came the other way.
            contact = first_contact(obj.x + dx, obj.y + dy, width, height, -dx, -dy, [solid_of(other)])
            if contact:
                push = (dx * contact.nx + dy * contact.ny) * (1 - contact.time)
                others = [solid for solid in _around(obj, push) if solid.owner is not other]
                _advance(obj, contact.nx * push, contact.ny * push, others)


def _move(obj: GameObject, dt: float, top_down: bool, contacts: list[Contact]) -> None:
    dx, dy = obj.vx * dt, obj.vy * dt
    reach, drop = abs(dx) * (1 + _STEEPEST) + abs(dy), abs(dx) * _STEEPEST + 2 * SKIN
    solids = _around(obj, reach)
    if _come_free(obj, solids):
        solids = _around(obj, reach)
    was_on_floor, floor, leaning = obj.on_floor, None, 0.0

    for _ in range(_SLIDES if solids else 1):
        contact = _advance(obj, dx, dy, solids)
        if contact is None:
            break
        contacts.append(contact)
        time, nx, ny, solid = contact
        dx, dy = dx * (1 - time), dy * (1 - time)
        if ny <= _FLOOR_NY and not top_down:
            # Keep the sideways speed and drop the rest, so that gravity does not drag it down a ramp.
            floor, dy, obj.vy = solid, -dx * nx / ny, min(obj.vy, 0.0)
            continue
        if ny < 0 and not top_down and leaning * nx < 0:  # wedged between two steep slopes, it can stand
            obj.on_floor, obj.vx, obj.vy = True, 0.0, min(obj.vy, 0.0)
            return
        leaning = nx if ny <= 0 else leaning
        if ny >= -_FLOOR_NY and not top_down:
            obj.on_ceiling = True
        else:
            obj.on_wall = True
        if not top_down and nx * dx < 0 and ((ny < 0 and dy > -abs(dx * nx / ny)) or (floor and ny > 0)):
            dx, dy, obj.vx = 0.0, max(dy, 0.0), 0.0  # neither climb a steep slope nor wedge under a low roof
            obj.on_wall = True
        into, speed = dx * nx + dy * ny, min(obj.vx * nx + obj.vy * ny, 0.0)
        dx, dy = dx - min(into, 0.0) * nx, dy - min(into, 0.0) * ny
        obj.vx, obj.vy = obj.vx - speed * nx, obj.vy - speed * ny

    # Walking down a ramp, or over its crest, should not be a series of small falls.
    if (floor or was_on_floor) and obj.vy >= 0 and not top_down and (floor is None or floor.slants or dx):
        below = first_contact(obj.x, obj.y, obj.size[0], obj.size[1], 0, drop, solids)
        floor = below.solid if below and below.ny <= _FLOOR_NY else None
        if below and floor:
            _stop_at(obj, 0, drop, below)
            obj.vy = 0.0
    obj.on_floor = floor is not None
    if floor and floor.owner is not None:
        obj.world._riders[id(obj)] = (obj, floor.owner, floor.owner.x, floor.owner.y)


def _around(obj: GameObject, reach: float) -> list[Solid]:
    x, y, (width, height), reach = obj.x, obj.y, obj.size, reach + 4 * SKIN
    return obj.world._solids.near(x - reach, y - reach, x + width + reach, y + height + reach, obj)


def _advance(obj: GameObject, dx: float, dy: float, solids: list[Solid]) -> Contact | None:
    contact = first_contact(obj.x, obj.y, obj.size[0], obj.size[1], dx, dy, solids)
    if contact:
        _stop_at(obj, dx, dy, contact)
    else:
        obj.x += dx
        obj.y += dy
    return contact


def _stop_at(obj: GameObject, dx: float, dy: float, contact: Contact) -> None:
    """Against a level or upright side it stands exactly, so that no rounding builds up."""
    time, nx, ny, solid = contact
    obj.x = obj.x + dx * time if ny else solid.right if nx > 0 else solid.left - obj.size[0]
    obj.y = obj.y + dy * time if nx else solid.bottom if ny > 0 else solid.top - obj.size[1]


def _come_free(obj: GameObject, solids: list[Solid]) -> bool:
    """Get out of whatever it was placed in. Returns whether it had to."""
    start, (width, height) = (obj.x, obj.y), obj.size
    for _ in range(4):
        overlap = deepest_overlap(obj.x, obj.y, width, height, solids)
        if overlap is None:
            break
        solids = _around(obj, overlap.time)
        if _advance(obj, overlap.nx * overlap.time, overlap.ny * overlap.time, solids):
            break  # squeezed between two solids: better to overlap one than to pass through the other
    return (obj.x, obj.y) != start
