"""What a straight line meets first."""

from typing import NamedTuple

from engine.core.errors import EngineError
from engine.core.geometry import Vec2
from engine.game_object import GameObject
from engine.world.collision.solids import Solids, solid_of, touching
from engine.world.collision.sweep import SKIN, Contact, first_contact
from engine.world.object_index import ObjectIndex

_SEGMENT = 64
_LONGEST = 1_000_000
_APART = 4 * SKIN
_EARLY_START = 1e-3  # A ray starts this much earlier, so that it meets a surface that it starts exactly on.


class RayHit(NamedTuple):
    """What `world.raycast` met.

    Example:
        hit = self.world.raycast(self.box.center, target, "enemy")
        if hit and hit.object:
            hit.object.destroy()
    """

    point: Vec2
    """Where the ray met the surface, in pixels of the world."""
    normal: Vec2
    """A vector of length 1 that points away from the surface."""
    distance: float
    """The distance from the ray's start to `point`, in pixels."""
    object: GameObject | None
    """The object that was met, or None for a part of the map."""


def cast_ray(start: Vec2, end: Vec2, world: Solids, targets: ObjectIndex | None) -> RayHit | None:
    length = (end - start).length
    if length > _LONGEST:
        raise EngineError(f"A ray can be at most {_LONGEST:,} pixels long, not {length:,.0f}. End it sooner.")
    # Two parallel lines, one on each side of the ray, must both be stopped. So a ray does not pass between two tiles,
    # and a ray along a floor is not stopped where two tiles meet.
    along = (end - start).normalized()
    start, side = start - along * _EARLY_START, Vec2(along.y, -along.x) * _APART
    left = _first_met(start + side, end + side, world, targets)
    right = left and _first_met(start - side, end - side, world, targets)
    if left is None or right is None:
        return None
    hit = max(left, right, key=lambda contact: contact.time)
    distance = max(hit.time * (length + _EARLY_START) - _EARLY_START, 0.0)
    # Rounding removes the tiny distance between the ray and the two lines.
    point = Vec2(*(round(part, 4) + 0.0 for part in start + along * (distance + _EARLY_START)))
    return RayHit(point, Vec2(hit.nx, hit.ny), round(distance, 4), hit.solid.owner)


def _first_met(start: Vec2, end: Vec2, world: Solids, targets: ObjectIndex | None) -> Contact | None:
    """The line is tested in short segments, so that only the solids along it are looked at, up to the first hit."""
    (x, y), (dx, dy) = start, end - start
    best: Contact | None = None
    segments = int((end - start).length / _SEGMENT) + 1
    for segment in range(segments):
        if best and best.time <= segment / segments:
            break
        (x0, y0), (x1, y1) = start.lerp(end, segment / segments), start.lerp(end, (segment + 1) / segments)
        left, top, right, bottom = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
        if targets and (near := touching(targets, left - 1, top - 1, right + 1, bottom + 1)):
            contact = first_contact(x, y, 0, 0, dx, dy, [solid_of(obj)._replace(one_way=False) for obj in near])
            if contact and (best is None or contact.time <= best.time):  # At equal distance, a target is chosen.
                best = contact
        contact = first_contact(x, y, 0, 0, dx, dy, world.near(left, top, right, bottom))
        if contact and (best is None or contact.time < best.time):
            best = contact
    return best
