"""Moves a body in a straight line, and pushes the bodies that are in its way."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.world.collision.body import Body
from engine.world.collision.solids import solid_of
from engine.world.collision.sweep import FLOOR_NY, SKIN, STEEPEST, Contact, Solid, first_contact, swept_area

if TYPE_CHECKING:
    from engine.game_object import GameObject
    from engine.world.collision.bodies import Bodies

LONGEST_CHAIN = 100
"""How many bodies can push each other in a row. Python's limit on recursion allows little more."""
_DEFLECTIONS = 4

Meeting = Callable[[Body], Contact | None]
"""For a body, the direction in which it is pushed, with the distance as `time`. None if it is not pushed."""


class Push:
    """One move, together with all the moves of other bodies that it causes.

    A strong push comes from a solid that nothing can stop, and it passes on through solid bodies. In a weak
    push, which comes from a body's own move, a solid body is an obstacle like a wall.
    """

    def __init__(self, bodies: Bodies, strong: bool, source: GameObject | None = None) -> None:
        """`source` is a solid that is already at its new place. It is no obstacle, since it can overlap the bodies."""
        self._bodies = bodies
        self._strong = strong
        self._source = source
        self._chain: list[Body] = []
        # Without this, a blocked stack of bodies would be tried once for every path through it.
        self._jammed: set[tuple[Body, float, float]] = set()

    def advance(self, body: Body, dx: float, dy: float) -> Contact | None:
        """Move `body` until a solid stops it, or a body that cannot be pushed. Return what stopped it."""
        obj, (width, height) = body.obj, body.size
        contact = first_contact(obj.x, obj.y, width, height, dx, dy, self._obstacles(body, dx, dy))
        if obj.solid or self._strong:
            contact = self.clear_the_way(body, dx, dy, contact)
        self._bodies.place(body, *end_of_move(body, dx, dy, contact))
        return contact

    def shove(self, body: Body, nx: float, ny: float, distance: float) -> None:
        """Push `body` along one axis. A slope in its way deflects it, unless the slope is too steep to walk on."""
        if (body, nx, ny) in self._jammed or len(self._chain) >= LONGEST_CHAIN:
            return
        dx, dy = nx * distance, ny * distance
        for _ in range(_DEFLECTIONS):
            contact = self.advance(body, dx, dy)
            if contact is None:
                return
            facing, sideways = (contact.nx, contact.ny) if nx else (contact.ny, contact.nx)
            is_pressed_on_floor = ny > 0 and contact.ny <= FLOOR_NY and not body.top_down
            if abs(facing) > abs(sideways) * STEEPEST or is_pressed_on_floor:
                break
            distance *= 1 - contact.time
            ahead = (nx + ny) * distance
            dx, dy = (ahead, -ahead * facing / sideways) if nx else (-ahead * facing / sideways, ahead)
        self._jammed.add((body, nx, ny))

    def shove_all(self, others: list[Body], meeting: Meeting) -> list[tuple[Body, Contact]]:
        """Push the bodies that are met. Return those that are still in the way, each with the push that is left."""
        # Two rounds, because a body that a slope deflects can push another one into the way.
        for _ in range(2):
            for other in others:
                if other not in self._chain and (push := meeting(other)):
                    self.shove(other, push.nx, push.ny, push.time)
            left = [(other, push) for other in others if (push := meeting(other)) and _is_deep(other, push)]
            if not left:
                break
        return left

    def _obstacles(self, body: Body, dx: float, dy: float) -> list[Solid]:
        obj = body.obj
        solids = self._bodies.solids.near(*swept_area(obj.x, obj.y, *body.size, dx, dy), obj)
        return [solid for solid in solids if solid.owner is None or not self._gives_way(solid.owner)]

    def _gives_way(self, solid: GameObject) -> bool:
        if solid is self._source:  # What a rider pushes in a weak push must not be pushed into the rider's floor.
            return self._strong or not self._chain
        return self._strong and self._bodies.of(solid) is not None

    def clear_the_way(self, body: Body, dx: float, dy: float, contact: Contact | None) -> Contact | None:
        """Push the bodies on the way to `contact`. Return the contact that ends the move after that."""
        obj, (width, height) = body.obj, body.size
        others = self._bodies.near(*swept_area(obj.x, obj.y, width, height, dx, dy), obj)
        others = [other for other in others if other.obj is not self._source and self._can_push(body, other)]
        if not others:
            return contact
        starts = [(other, other.obj.x, other.obj.y) for other in others if not other.obj.solid]
        self._chain.append(body)
        pinned = self.shove_all(others, self._meeting(body, *end_of_move(body, dx, dy, contact)))
        stop = first_contact(obj.x, obj.y, width, height, dx, dy, [other.as_solid() for other, _ in pinned])
        if stop and not self._strong:
            # The move is shorter than planned, so the bodies that did move have been pushed too far.
            too_far = [start for start in starts if not any(start[0] is other for other, _ in pinned)]
            for other, x, y in too_far:
                self._bodies.place(other, x, y)
            self._jammed.clear()
            self.shove_all([other for other, *_ in too_far], self._meeting(body, *end_of_move(body, dx, dy, stop)))
        self._chain.pop()
        return stop or contact

    def _can_push(self, body: Body, other: Body) -> bool:
        if self._strong:
            return body.obj.solid or other.obj.solid
        return not other.obj.solid or other.obj.one_way

    def _meeting(self, body: Body, x: float, y: float) -> Meeting:
        """How other bodies are pushed when `body` goes to x, y."""
        obj, (width, height) = body.obj, body.size
        dx, dy = x - obj.x, y - obj.y
        arrived = Solid(x, y, x + width, y + height, (), obj.one_way, obj)

        def meeting(other: Body) -> Contact | None:
            push = pushed_by(arrived, dx, dy, other) if obj.solid else None
            if push is None and self._strong and other.obj.solid:
                hit = first_contact(obj.x, obj.y, width, height, dx, dy, [solid_of(other.obj)])
                return hit and Contact(abs(dx * hit.nx + dy * hit.ny) * (1 - hit.time), -hit.nx, -hit.ny, arrived)
            return push

        return meeting


def pushed_by(solid: Solid, dx: float, dy: float, body: Body) -> Contact | None:
    """How `body` is pushed by a solid that has moved by dx, dy to where it is, even if that solid is thin and fast."""
    # Seen from the solid, it is the body that came the other way.
    contact = first_contact(body.obj.x + dx, body.obj.y + dy, *body.size, -dx, -dy, [solid])
    return contact and contact._replace(time=(dx * contact.nx + dy * contact.ny) * (1 - contact.time))


def _is_deep(body: Body, push: Contact) -> bool:
    """Whether the pusher's front is inside the body, or past it, by more than a rounding error."""
    box, pusher = body.as_solid(), push.solid
    if push.nx:
        return (pusher.right - box.left if push.nx > 0 else box.right - pusher.left) > SKIN / 4
    return (pusher.bottom - box.top if push.ny > 0 else box.bottom - pusher.top) > SKIN / 4


def end_of_move(body: Body, dx: float, dy: float, contact: Contact | None) -> tuple[float, float]:
    """Where the move ends. Against a level or upright side the position is exact, so rounding errors do not add up."""
    obj = body.obj
    if contact is None:
        return obj.x + dx, obj.y + dy
    (time, nx, ny, solid), (width, height) = contact, body.size
    return (
        obj.x + dx * time if ny else solid.right if nx > 0 else solid.left - width,
        obj.y + dy * time if nx else solid.bottom if ny > 0 else solid.top - height,
    )
