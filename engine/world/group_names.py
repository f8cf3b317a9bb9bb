"""The `groups` attribute of a game object."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.game_object import GameObject


class GroupsAttribute:
    """Reads like the plain value that the class gave, and tells the world when an object assigns a new one."""

    def __init__(self, default: Any) -> None:
        self._default = default

    def __get__(self, obj: GameObject | None, kind: type) -> Any:
        return self._default if obj is None or obj._assigned_groups is None else obj._assigned_groups

    def __set__(self, obj: GameObject, groups: Any) -> None:
        obj._assigned_groups = () if groups is None else groups
        if obj._in_world:
            obj.world._groups.reassign(obj)


def notice_groups(kind: type[GameObject]) -> None:
    """A class's plain `groups = (...)` would hide the attribute of its base class, so it gets its own."""
    value = next(vars(base)["groups"] for base in kind.__mro__ if "groups" in vars(base))
    if value is None or isinstance(value, _SPELLINGS):
        kind.groups = GroupsAttribute(value)  # type: ignore[assignment]


_SPELLINGS = (str, list, tuple, set, frozenset)


def names_in(groups: Any) -> tuple[str, ...]:
    """The names in a value of `groups`, which can also be a single name."""
    return (groups,) if isinstance(groups, str) else tuple(groups) if isinstance(groups, _SPELLINGS) else ()
