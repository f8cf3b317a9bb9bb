"""What a straight line meets first."""

from typing import NamedTuple

from engine.core.errors import EngineError
from engine.core.geometry import Vec2
from engine.game_object import GameObject
from engine.world.collision.solids import Solids, solid_of, touching
from engine.world.collision.sweep import SKIN, Contact, first_contact
from engine.world.object_index import ObjectIndex

_LEG = 64
_LONGEST = 1_000_000
_APART = 4 * SKIN
_RUN_UP = 1e-3  # so that a ray that starts exactly on a surface meets it


class RayHit(NamedTuple):
    point: Vec2
    normal: Vec2
    distance: float
    object: GameObject | None
    """None for a part of the map."""


def cast_ray(start: Vec2, end: Vec2, world: Solids, targets: ObjectIndex | None) -> RayHit | None:
    length = (end - start).length
    if length > _LONGEST:
        raise EngineError(f"A ray can be at most {_LONGEST:,} pixels long, not {length:,.0f}. End it sooner.")
    # Two hairlines, one on each side, must both be stopped. So a ray does not slip between two tiles,
    # and one that runs along a floor does not catch on its joins.
    along = (end - start).normalized()
    start, side = start - along * _RUN_UP, Vec2(along.y, -along.x) * _APART
    left = _first_met(start + side, end + side, world, targets)
    right = left and _first_met(start - side, end - side, world, targets)
    if left is None or right is None:
        return None
    hit = max(left, right, key=lambda contact: contact.time)
    distance = max(hit.time * (length + _RUN_UP) - _RUN_UP, 0.0)
    point = Vec2(*(round(part, 4) + 0.0 for part in start + along * (distance + _RUN_UP)))  # to hide the hairlines
    return RayHit(point, Vec2(hit.nx, hit.ny), round(distance, 4), hit.solid.owner)


def _first_met(start: Vec2, end: Vec2, world: Solids, targets: ObjectIndex | None) -> Contact | None:
    """It goes in short legs, so that it looks only at what lies along it, and stops early."""
    (x, y), (dx, dy) = start, end - start
    best: Contact | None = None
    legs = int((end - start).length / _LEG) + 1
    for leg in range(legs):
        if best and best.time <= leg / legs:
            break
        (x0, y0), (x1, y1) = start.lerp(end, leg / legs), start.lerp(end, (leg + 1) / legs)
        left, top, right, bottom = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
        if targets and (near := touching(targets, left - 1, top - 1, right + 1, bottom + 1)):
            contact = first_contact(x, y, 0, 0, dx, dy, [solid_of(obj)._replace(one_way=False) for obj in near])
            if contact and (best is None or contact.time <= best.time):  # A target wins a tie with a solid.
                best = contact
        contact = first_contact(x, y, 0, 0, dx, dy, world.near(left, top, right, bottom))
        if contact and (best is None or contact.time < best.time):
            best = contact
    return best
