"""An ordered set of objects that can say which of them are near an area."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import count
from typing import TYPE_CHECKING

from engine.world import assignments
from engine.world.collision.box_grid import BoxGrid

if TYPE_CHECKING:
    from engine.game_object import GameObject

_FEW_OBJECTS = 48  # Testing this many objects is as quick as asking a grid.
_FEW_SEARCHES = 24  # Testing every object this often in a tick is as quick as keeping a grid up to date.
_QUIET_TICKS = 120  # After this many ticks with few searches, the grid is dropped.


class ObjectIndex:
    """With few objects or few searches it is a plain list. With many of both it also keeps a grid.

    The answers are the same either way, so a game never depends on which of the two is in use.
    """

    def __init__(self) -> None:
        self._objects: dict[int, GameObject] = {}
        self._grid: _ObjectGrid | None = None
        self._searches = self._quiet_ticks = 0

    def __len__(self) -> int:
        return len(self._objects)

    def __iter__(self) -> Iterator[GameObject]:
        return iter(self._objects.values())

    def add(self, obj: GameObject) -> None:
        if self._grid and id(obj) not in self._objects:
            self._grid.add(obj)
        self._objects[id(obj)] = obj

    def remove(self, obj: GameObject) -> None:
        if self._objects.pop(id(obj), None) is not None and self._grid:
            self._grid.remove(obj)

    def replace(self, objects: list[GameObject]) -> None:
        """Hold these objects, in this order."""
        if list(self._objects) != list(map(id, objects)):
            self._objects = {id(obj): obj for obj in objects}
            if self._grid:
                self._grid.replace(objects)

    def near(self, left: float, top: float, right: float, bottom: float) -> Collection[GameObject]:
        """All objects that overlap or touch the area, in order. The result can also hold any number of others."""
        if len(self._objects) <= _FEW_OBJECTS:
            return self._objects.values()
        self._searches += 1
        if self._grid is None:
            if self._searches <= _FEW_SEARCHES:
                return self._objects.values()
            self._grid = _ObjectGrid(list(self))
        return self._grid.near(left, top, right, bottom)

    def begin_tick(self) -> None:
        self._quiet_ticks = self._quiet_ticks + 1 if self._searches <= _FEW_SEARCHES else 0
        self._searches = 0
        if self._grid:
            self._grid.mark_all_changed()
            if self._quiet_ticks >= _QUIET_TICKS:
                self.drop_grid()

    def drop_grid(self) -> None:
        """Make assignments to the objects fast again. The grid is built again when it is needed."""
        if self._grid:
            self._grid.close()
            self._grid = None


class _ObjectGrid:
    """A grid of objects. Before each search it moves those whose box was assigned to since the last one."""

    def __init__(self, objects: list[GameObject]) -> None:
        self._noticed: dict[type, bool] = {}  # For each class, whether its assignments are noticed.
        self._class_sizes: dict[type, object] = {}
        self.replace(objects)

    def replace(self, objects: list[GameObject]) -> None:
        self._grid = BoxGrid()
        self._numbers = count()
        self._number_of: dict[int, int] = {}
        self._objects: dict[int, GameObject] = {}
        self._changed: dict[int, GameObject] = {}
        for obj in objects:
            self.add(obj)

    def add(self, obj: GameObject) -> None:
        number = self._number_of[id(obj)] = next(self._numbers)
        self._objects[number] = self._changed[number] = obj

    def remove(self, obj: GameObject) -> None:
        number = self._number_of.pop(id(obj))
        del self._objects[number]
        self._changed.pop(number, None)
        self._grid.remove(number)

    def mark_all_changed(self) -> None:
        """Read every box again. This finds changes that were not assignments, such as `vars(obj).update(...)`."""
        self._changed = self._objects.copy()

    def near(self, left: float, top: float, right: float, bottom: float) -> list[GameObject]:
        for kind, size in self._class_sizes.items():
            if getattr(kind, "size", None) is not size:  # The game has resized a whole class.
                self._class_sizes[kind] = getattr(kind, "size", None)
                self.mark_all_changed()
        if self._changed:
            for number, obj in self._changed.items():
                self._place(number, obj)
            self._changed = {}
        return [self._objects[number] for number in self._grid.near(left, top, right, bottom)]

    def close(self) -> None:
        for kind, noticed in self._noticed.items():
            if noticed:
                assignments.stop_listening(kind, self._notice)

    def _notice(self, obj: GameObject) -> None:
        number = self._number_of.get(id(obj))
        if number is not None:
            self._changed[number] = obj

    def _place(self, number: int, obj: GameObject) -> None:
        kind, size = type(obj), obj.size
        if kind not in self._noticed:
            self._noticed[kind], self._class_sizes[kind] = assignments.can_notice(kind), getattr(kind, "size", None)
            if self._noticed[kind]:
                assignments.listen(kind, self._notice)
        if self._noticed[kind] and isinstance(size, tuple):  # A list can change with no assignment to the object.
            self._grid.put(number, obj.x, obj.y, size[0], size[1])
        else:
            self._grid.put_everywhere(number)
