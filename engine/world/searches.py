"""The methods of `World` that answer questions about places."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from engine.core import checks
from engine.core.geometry import Vec2
from engine.world.collision.rays import RayHit, cast_ray
from engine.world.groups import in_area
from engine.world.world_record import WorldRecord


class WorldSearches:
    __engine__: WorldRecord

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
        x, y = checks.numbers("The point", (x, y))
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
        x, y, width, height = checks.numbers("area", area, 4)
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
        return cast_ray(start, end, record.solids, targets)
