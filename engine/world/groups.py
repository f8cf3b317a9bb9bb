"""Named groups of objects, and callbacks for when members of two groups begin and stop overlapping."""

from collections.abc import Callable
from dataclasses import dataclass, field
from reprlib import repr as brief
from typing import Any

from engine.core.classes import subclasses
from engine.core.errors import EngineError, suggestion
from engine.world.game_object import GameObject
from engine.world.overlap import overlaps

Callback = Callable[[Any, Any], object]
_FEW_PAIRS = 200  # up to here, plain Python beats setting up arrays


@dataclass
class _Watch:
    first: str
    second: str
    enter: Callback | None
    exit: Callback | None
    touching: dict[tuple[int, int], tuple[GameObject, GameObject]] = field(default_factory=dict)


class Groups:
    def __init__(self) -> None:
        self._members: dict[str, dict[int, GameObject]] = {}
        self._watches: list[_Watch] = []

    def join(self, obj: GameObject) -> None:
        for name in _names(obj.groups):
            self._members.setdefault(name, {})[id(obj)] = obj

    def leave(self, obj: GameObject) -> None:
        for members in self._members.values():
            members.pop(id(obj), None)

    def members(self, name: str) -> list[GameObject]:
        if not isinstance(name, str) or name not in self._members:
            # A group with no members yet is told from a slip of the finger by whether some class names it.
            known = {*self._members, *(group for kind in subclasses(GameObject) for group in _names(kind.groups))}
            if not isinstance(name, str) or name not in known:
                hint = suggestion(name, sorted(known)) or ' Name it in a class, as in `groups = ["coin"]`.'
                raise EngineError(f"There is no group {brief(name)}.{hint}")
            self._members[name] = {}
        return [obj for obj in self._members[name].values() if obj._alive]

    def watch(self, first: str, second: str, enter: Callback | None, exit: Callback | None) -> None:
        self.members(first), self.members(second)
        if not (enter or exit) or not all(callback is None or callable(callback) for callback in (enter, exit)):
            raise EngineError("on_overlap needs enter=, exit= or both: functions that take the two objects.")
        self._watches.append(_Watch(first, second, enter, exit))

    def notify(self) -> None:
        for watch in self._watches:
            pairs = self._pairs(watch)
            if not pairs and not watch.touching:
                continue
            before, now = watch.touching, {(id(a), id(b)): (a, b) for a, b in pairs}
            watch.touching = {key: pair for key, pair in before.items() if key in now}
            for key, pair in before.items():
                if watch.exit and key not in now:
                    watch.exit(*pair)
            for key, (a, b) in now.items():
                # An earlier callback may have destroyed one: a bullet hits only one of two enemies.
                if key not in before and a._alive and b._alive:
                    watch.touching[key] = (a, b)
                    if watch.enter:
                        watch.enter(a, b)

    def _pairs(self, watch: _Watch) -> list[tuple[GameObject, GameObject]]:
        firsts: Any = self._members[watch.first].values()
        seconds: Any = self._members[watch.second].values()
        is_one_group = watch.first == watch.second
        if len(firsts) * len(seconds) <= _FEW_PAIRS and not is_one_group:
            return [
                (a, b)
                for a in firsts
                for b in in_area(seconds, a.x, a.y, *a.size)
                if a is not b and a._alive and b._alive
            ]
        firsts, seconds = self.members(watch.first), self.members(watch.second)
        rows = overlaps(firsts, None if is_one_group else seconds).tolist()
        return [(firsts[a], seconds[b]) for a, b in rows if firsts[a] is not seconds[b]]


def in_area(objects: list[GameObject], x: float, y: float, width: float, height: float) -> list[GameObject]:
    right, bottom = x + width, y + height
    return [o for o in objects if o.x < right and o.y < bottom and x < o.x + o.size[0] and y < o.y + o.size[1]]


def _names(groups: Any) -> Any:
    return [groups] if isinstance(groups, str) else groups if isinstance(groups, list | tuple | set | frozenset) else ()
