"""Finds the step to the side that takes a box round a corner which it clips. This is `move_and_slide`'s `slip`."""

from engine.world.collision.sweep import SKIN, Contact, Solid, first_contact, ways_out

OPENING_DEPTH = 1.0
"""A box slips only to a place from which it can go on for this many pixels."""
_MOST_ALONG = 1.5  # A move that goes this many times more along a wall than into it is meant to pass the wall's doors.
_MOST_AWAY = 0.5  # A move that goes this much along a wall, for each pixel into it, is never turned the other way.


def side_step(
    box: tuple[float, float, float, float], dx: float, dy: float, wall: Contact, slip: float, solids: list[Solid]
) -> tuple[float, float, float] | None:
    """The length and direction of the shortest step along `wall` that clears the way for a move of dx, dy."""
    into = -(dx * wall.nx + dy * wall.ny)
    steps = []
    for side_x, side_y in ((-wall.ny, wall.nx), (wall.ny, -wall.nx)):
        along = dx * side_x + dy * side_y
        if into > 0 and -_MOST_AWAY * into <= along <= _MOST_ALONG * into:
            # A fast box must not slide past a door within one tick.
            distance = _distance_to_opening(box, side_x, side_y, wall, max(slip, along), solids)
            if distance is not None:
                steps.append((distance, -along, side_x, side_y))
    if not steps:
        return None
    distance, _, side_x, side_y = min(steps)
    return distance, side_x, side_y


def _distance_to_opening(
    box: tuple[float, float, float, float],
    side_x: float,
    side_y: float,
    wall: Contact,
    most: float,
    solids: list[Solid],
) -> float | None:
    x, y, width, height = box
    ahead_x, ahead_y, distance = -wall.nx * OPENING_DEPTH, -wall.ny * OPENING_DEPTH, 0.0
    for _ in range(len(solids) + 1):
        at_x, at_y = x + side_x * distance, y + side_y * distance
        blocker = first_contact(at_x, at_y, width, height, ahead_x, ahead_y, solids)
        if blocker is None:
            beside = first_contact(x, y, width, height, side_x * distance, side_y * distance, solids)
            return None if beside and (1 - beside.time) * distance > SKIN else distance
        ways = ways_out(at_x + ahead_x, at_y + ahead_y, width, height, blocker.solid)
        distance += min(depth / rate for depth, nx, ny in ways if (rate := nx * side_x + ny * side_y) > SKIN)
        if not 0 <= distance <= most + SKIN:
            break
    return None
