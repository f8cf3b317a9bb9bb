"""Named groups of objects, and callbacks for when members of two groups begin and stop overlapping."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from reprlib import repr as brief
from typing import Any

from engine.core.classes import subclasses
from engine.core.errors import EngineError, suggestion
from engine.game_object import GameObject
from engine.world.callbacks import check_callback
from engine.world.collision.overlap import overlaps
from engine.world.group_names import WatchedClasses, names_in
from engine.world.object_index import ObjectIndex

Callback = Callable[[Any, Any], object]
_FEW_PAIRS = 200  # Up to this many pairs, plain Python is faster than making arrays.


@dataclass
class _Watch:
    first: str
    second: str
    enter: Callback | None
    exit: Callback | None
    touching: dict[tuple[int, int], tuple[GameObject, GameObject]] = field(default_factory=dict)


class Groups:
    """The groups of one world."""

    def __init__(self, all_objects: Callable[[], list[GameObject]]) -> None:
        self.classes = WatchedClasses()
        self._all_objects = all_objects
        self.waking: list[GameObject] = []
        """The objects whose `awake` is running. They join their groups when it returns."""
        self._members: dict[str, ObjectIndex] = {}
        self._joined: dict[int, tuple[str, ...]] = {}
        self._searched: dict[str, ObjectIndex] = {}
        self._watches: list[_Watch] = []

    def join(self, obj: GameObject, groups: Any) -> None:
        names = self._joined[id(obj)] = groups if type(groups) is tuple else names_in(groups)
        for name in names:
            if name not in self._members:
                self._members[name] = ObjectIndex()
            self._members[name].add(obj)

    def leave(self, objects: list[GameObject]) -> None:
        if self._joined:
            for obj in objects:
                for name in self._joined.pop(id(obj), ()):
                    self._members[name].remove(obj)

    def reassign(self, obj: GameObject) -> None:
        """The object's `groups` has been assigned. It keeps its place in the groups that it stays in."""
        for other in self.waking:
            if other is obj:
                return
        names = names_in(obj.groups)
        for name in self._joined.get(id(obj), ()):
            if name not in names:
                self._members[name].remove(obj)
        self.join(obj, names)

    def members(self, name: str) -> list[GameObject]:
        return [obj for obj in self._named(name) if obj.__engine__.alive]

    def index(self, name: str) -> ObjectIndex:
        """The group, for a search by position. It can hold objects that were destroyed in this tick."""
        index = self._searched[name] = self._named(name)
        return index

    def begin_tick(self) -> None:
        self._find_missed_assignments()
        for index in self._searched.values():
            index.begin_tick()

    def close(self) -> None:
        for index in self._searched.values():
            index.drop_grid()

    def _find_missed_assignments(self) -> None:
        if kinds := self.classes.restore():
            for obj in self._all_objects():
                if type(obj) in kinds and "groups" in vars(obj):
                    self.reassign(obj)

    def _named(self, name: str) -> ObjectIndex:
        self._find_missed_assignments()
        if not isinstance(name, str) or name not in self._members:
            # If some class names the group, it only has no members yet. Otherwise the name is a typing mistake.
            known = {*self._members, *(group for kind in subclasses(GameObject) for group in names_in(kind.groups))}
            if not isinstance(name, str) or name not in known:
                hint = suggestion(name, sorted(known)) or ' Name it in a class, as in `groups = ("coin",)`.'
                if isinstance(name, type) and (own := names_in(getattr(name, "groups", ()))):
                    hint = f" Give the name of a group, such as {own[0]!r}, and not a class."
                raise EngineError(f"There is no group {brief(name)}.{hint}")
            self._members[name] = ObjectIndex()
        return self._members[name]

    def watch(self, first: str, second: str, enter: Callback | None, exit: Callback | None) -> None:
        self.members(first), self.members(second)
        if not (enter or exit) or not all(callback is None or callable(callback) for callback in (enter, exit)):
            raise EngineError("on_overlap needs enter=, exit= or both: functions that take the two objects.")
        for callback in filter(None, (enter, exit)):
            check_callback("on_overlap", callback, ("first", "second"))
        self._watches.append(_Watch(first, second, enter, exit))

    def report_overlaps(self) -> None:
        """Call `exit` for the pairs that have stopped overlapping, and then `enter` for the new pairs."""
        for watch in self._watches:
            self._find_missed_assignments()
            pairs = self._pairs(watch)
            if not pairs and not watch.touching:
                continue
            before, now = watch.touching, {(id(a), id(b)): (a, b) for a, b in pairs}
            watch.touching = {key: pair for key, pair in before.items() if key in now}
            for key, pair in before.items():
                if watch.exit and key not in now:
                    watch.exit(*pair)
            for key, (a, b) in now.items():
                # An earlier callback may have destroyed one of them. So a bullet hits only one of two enemies.
                if key not in before and a.__engine__.alive and b.__engine__.alive:
                    watch.touching[key] = (a, b)
                    if watch.enter:
                        watch.enter(a, b)

    def _pairs(self, watch: _Watch) -> list[tuple[GameObject, GameObject]]:
        firsts: Any = self._members[watch.first]
        seconds: Any = self._members[watch.second]
        if not (firsts and seconds):
            return []
        is_one_group = watch.first == watch.second
        if len(firsts) * len(seconds) <= _FEW_PAIRS and not is_one_group:
            return [
                (a, b)
                for a in firsts
                for b in in_area(seconds, a.x, a.y, *a.size)
                if a is not b and a.__engine__.alive and b.__engine__.alive
            ]
        firsts, seconds = self.members(watch.first), self.members(watch.second)
        rows = overlaps(firsts, None if is_one_group else seconds).tolist()
        return [(firsts[a], seconds[b]) for a, b in rows if firsts[a] is not seconds[b]]


def in_area(objects: Iterable[GameObject], x: float, y: float, width: float, height: float) -> list[GameObject]:
    right, bottom = x + width, y + height
    return [o for o in objects if o.x < right and o.y < bottom and x < o.x + o.size[0] and y < o.y + o.size[1]]
