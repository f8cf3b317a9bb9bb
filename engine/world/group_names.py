"""The `groups` attribute of a game object, which tells the world when it is assigned."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from engine.world.object_record import own_record
from engine.world.timed import Timed

if TYPE_CHECKING:
    from engine.game_object import GameObject

_COLLECTIONS = (list, tuple, set, frozenset)


class GroupsAttribute:
    """A descriptor that reads like the plain value that the class gave. An object's own value is kept in `vars`."""

    def __init__(self, default: Any, is_late: bool = False) -> None:
        self._default = default
        self.is_late = is_late
        """Whether the class had a plain value for a while, so that objects could assign `groups` unnoticed."""

    def __get__(self, obj: GameObject | None, kind: type) -> Any:
        # Calling `vars` makes an object's attributes slower to read, so it is avoided where it can find nothing.
        if obj is not None and (self.is_late or obj.__engine__.has_own_groups):
            return vars(obj).get("groups", self._default)
        return self._default

    def __set__(self, obj: GameObject, groups: Any) -> None:
        vars(obj)["groups"] = () if groups is None else groups
        record = own_record(obj)
        record.has_own_groups = True
        if record.owner is not None:
            obj.world.__engine__.groups.reassign(obj)


def notice_groups(kind: type[GameObject], is_late: bool = False) -> None:
    """A plain `groups = (...)` in a class hides the descriptor of its base class, so it is wrapped in a new one."""
    holder = _holder_of_groups(kind)
    value = vars(holder)["groups"]
    if value is None or isinstance(value, (str, *_COLLECTIONS)):
        if not issubclass(holder, Timed):  # A mixin may also serve classes that are not game objects.
            holder = kind
        holder.groups = GroupsAttribute(value, is_late or holder is not kind)  # type: ignore[attr-defined]


class WatchedClasses:
    """The classes of one world's objects.

    `Enemy.groups = (...)` replaces the class's descriptor with a plain value, and Python reports that to nobody.
    So the world looks at its classes before it uses its groups.
    """

    def __init__(self) -> None:
        self.kinds: set[type[GameObject]] = set()
        self._seen: dict[type, tuple[Mapping[str, Any], object]] = {}  # A class's namespace, and `groups` in it.

    def add(self, kind: type[GameObject]) -> None:
        self.kinds.add(kind)
        notice_groups(kind, is_late=True)
        for base in kind.__mro__[: kind.__mro__.index(_holder_of_groups(kind)) + 1]:
            self._seen.setdefault(base, (vars(base), vars(base).get("groups")))

    def restore(self) -> set[type[GameObject]]:
        """Give reassigned classes a descriptor again. Return the classes in which assignments may have been missed."""
        for namespace, groups in self._seen.values():
            if namespace.get("groups") is not groups:
                break
        else:
            return set()
        for kind in self.kinds:
            notice_groups(kind, is_late=True)
        self._seen = {}
        for kind in list(self.kinds):
            self.add(kind)
        return {kind for kind in self.kinds if getattr(vars(_holder_of_groups(kind))["groups"], "is_late", False)}


def names_in(groups: Any) -> tuple[str, ...]:
    """The names in a value of `groups`, which can also be a single name."""
    return (groups,) if isinstance(groups, str) else tuple(groups) if isinstance(groups, _COLLECTIONS) else ()


def _holder_of_groups(kind: type) -> type:
    """The class from which `kind` inherits `groups`. It can be `kind` itself."""
    return next(base for base in kind.__mro__ if "groups" in vars(base))
