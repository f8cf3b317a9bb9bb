"""The methods of `World` that answer questions about places."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from engine.core import checks
from engine.core.errors import EngineError
from engine.core.geometry import Vec2
from engine.world.collision.rays import RayHit, cast_ray
from engine.world.collision.solids import Solids, solid_of
from engine.world.collision.sweep import SKIN, ways_out
from engine.world.groups import in_area
from engine.world.world_record import WorldRecord

if TYPE_CHECKING:
    from engine.world.tilemap.tilemap import TileMap

_FARTHEST_POINT = 10_000_000
_LARGEST_BOX = 10_000
_PLAIN_NUMBERS = (float, int)


class WorldSearches:
    __engine__: WorldRecord
    map: TileMap | None

    def at(self, x: float, y: float, group: str | None = None) -> list[Any]:
        """Find the objects whose box contains a point.

        Args:
            x: The point's x, in pixels of the world.
            y: The point's y, in pixels of the world.
            group: The name of the group to search. By default all objects are searched.

        Returns:
            The living objects there. A box contains its left and top edges, but not its right and bottom edges.

        Raises:
            EngineError: The point is not two finite numbers, or the group is unknown.
        """
        x, y = checks.number("x", x), checks.number("y", y)
        near = self.__engine__.index(group).near(x, y, x, y)
        return [o for o in near if o.x <= x < o.x + o.size[0] and o.y <= y < o.y + o.size[1] and o.__engine__.alive]

    def within(self, area: Sequence[float], group: str | None = None) -> list[Any]:
        """Find the objects whose box overlaps an area.

        Args:
            area: The area's x, y, width and height, in pixels of the world. An object's `box` can be used.
            group: The name of the group to search. By default all objects are searched.

        Returns:
            The living objects there. A box that only touches the area's edge is left out.

        Raises:
            EngineError: The area is not four finite numbers, or the group is unknown.
        """
        x, y, width, height = _area(area)
        near = self.__engine__.index(group).near(x, y, x + width, y + height)
        return [obj for obj in in_area(near, x, y, width, height) if obj.__engine__.alive]

    def raycast(self, start: Sequence[float], end: Sequence[float], group: str | None = None) -> RayHit | None:
        """Find the first solid on a straight line. Anything that the line starts inside is ignored.

        Args:
            start: The x and y at which the line starts, in pixels of the world.
            end: The x and y at which the line ends, at most a million pixels away.
            group: The name of a group whose members also stop the line. By default only solids do.

        Returns:
            What the line met first, or None if it met nothing.

        Raises:
            EngineError: A point is not two finite numbers, the line is too long, or the group is unknown.
        """
        record = self.__engine__
        targets = None if group is None else record.index(group)
        start, end = Vec2(*checks.numbers("start", start)), Vec2(*checks.numbers("end", end))
        return cast_ray(start, end, _current_solids(record), targets)

    def solid_at(self, area: Sequence[float]) -> bool:
        """Tell whether a solid overlaps an area. Tiles, a map's shapes and solid objects count, also one-way ones.

        Args:
            area: The area's x, y, width and height, in pixels of the world. Give a width and height of 0 for a point.

        Returns:
            Whether a solid is there. A solid that only touches the area's edge does not count. A point on a solid's
            left or top edge is in the solid, as it is for `at`.

        Raises:
            EngineError: The area is not four finite numbers, or its width or height is negative.
        """
        x, y, width, height = _area(area)
        if width < 0 or height < 0:
            raise EngineError(f"An area's width and height must be 0 or more, not {width:g} and {height:g}.")
        # A point is given a tiny size, or one on the line between two tiles would be in neither.
        width, height, solids = max(width, 4 * SKIN), max(height, 4 * SKIN), _current_solids(self.__engine__)
        edges = (x, y, x + width, y + height)
        near = solids.map_solids_near(*edges) + [solid_of(obj) for obj in solids.objects_near(*edges)]
        return any(min(ways_out(x, y, width, height, solid))[0] > SKIN for solid in near)

    def find_path(self, start: Sequence[float], goal: Sequence[float], *, size: Sequence[float]) -> list[Vec2] | None:
        """Find a short way round the solids for a box in a top-down game.

        A solid object that contains `start` or `goal` is ignored, so the walker and its target can be solid. If the
        box does not fit at the goal, it is enough that the box can get near enough to cover the goal.

        Args:
            start: The x and y of the box's centre, in pixels of the world, such as `self.box.center`.
            goal: The x and y that the centre should get to.
            size: The box's width and height in pixels, such as `self.size`. A side counts as at least 1 pixel.

        Returns:
            A new list of the points for the box's centre to pass, with a straight line from each to the next. It
            leaves out `start` and ends with `goal`. It is None if there is no way.

        Raises:
            EngineError: A point is not two numbers within ten million pixels of (0, 0), or `size` is not two numbers
                from 0 to 10,000.
        """
        solids = _current_solids(self.__engine__)
        if solids.navigator is None:
            from engine.world.navigation.navigator import Navigator  # Most games never need this package.

            solids.navigator = Navigator(solids)
        start = _pair("start", start, -_FARTHEST_POINT, _FARTHEST_POINT)
        goal = _pair("goal", goal, -_FARTHEST_POINT, _FARTHEST_POINT)
        return solids.navigator.find_path(start, goal, _pair("size", size, 0, _LARGEST_BOX), self.map)


def _current_solids(record: WorldRecord) -> Solids:
    """The world's solids, after each child has followed its parent."""
    if record.families.links:
        record.families.settle_unnoticed()
    return record.solids


def _area(value: Any) -> tuple[float, ...]:
    try:
        return checks.numbers("area", value, 4)
    except EngineError as error:
        hint = "For an object, give its `box`." if hasattr(value, "box") else "An area is (x, y, width, height)."
        raise EngineError(f"{error} {hint}") from None


def _pair(name: str, value: Any, low: float, high: float) -> tuple[float, float]:
    """Two numbers from `low` to `high`. Many objects ask in each tick, so plain numbers are accepted with no call."""
    if isinstance(value, tuple) and len(value) == 2:
        x, y = value
        if type(x) in _PLAIN_NUMBERS and type(y) in _PLAIN_NUMBERS and low <= x <= high and low <= y <= high:
            return x + 0.0, y + 0.0
    x, y = (checks.number(f"Each part of {name}", part, low, high) for part in checks.numbers(name, value))
    return x + 0.0, y + 0.0
