"""What a straight line meets first."""

from typing import NamedTuple

from engine.core.errors import EngineError
from engine.core.geometry import Vec2
from engine.world.game_object import GameObject
from engine.world.solids import Solids
from engine.world.sweep import SKIN, Solid, first_contact

_LEG = 64
_LONGEST = 1_000_000
_THICKNESS = 4 * SKIN  # so that a ray along the join between two tiles does not slip through


class RayHit(NamedTuple):
    point: Vec2
    normal: Vec2
    distance: float
    object: GameObject | None
    """None for a part of the map."""


def cast_ray(start: Vec2, end: Vec2, world: Solids, targets: list[Solid]) -> RayHit | None:
    """It goes in short legs, so that it looks only at what lies along it, and stops early."""
    length = (end - start).length
    if length > _LONGEST:
        raise EngineError(f"A ray can be at most {_LONGEST:,} pixels long, not {length:,.0f}. End it sooner.")
    x, y, (dx, dy) = start.x - _THICKNESS / 2, start.y - _THICKNESS / 2, end - start
    best = first_contact(x, y, _THICKNESS, _THICKNESS, dx, dy, targets)
    legs = int(length / _LEG) + 1
    for leg in range(legs):
        if best and best.time <= leg / legs:
            break
        (x0, y0), (x1, y1) = start.lerp(end, leg / legs), start.lerp(end, (leg + 1) / legs)
        solids = world.near(min(x0, x1) - SKIN, min(y0, y1) - SKIN, max(x0, x1) + SKIN, max(y0, y1) + SKIN)
        contact = first_contact(x, y, _THICKNESS, _THICKNESS, dx, dy, solids)
        if contact and (best is None or contact.time < best.time):
            best = contact
    if best is None:
        return None
    point = Vec2(*(round(part, 4) for part in start.lerp(end, best.time)))  # to hide the ray's thickness
    return RayHit(point, Vec2(best.nx, best.ny), round(length * best.time, 4), best.solid.owner)
