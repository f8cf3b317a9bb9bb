"""Tells a constant from a variable that holds the game's progress: only a constant still has its first value."""

from typing import Any

import numpy as np

_DEPTH = 4


class FirstValues:
    """The values that the names in modules and classes had when their lines ran."""

    def __init__(self) -> None:
        self._summaries: dict[tuple[Any, str], Any] = {}

    def note(self, owner: Any, name: str, *, again: bool = False) -> None:
        if name in vars(owner) and (again or (owner, name) not in self._summaries):
            self._summaries[owner, name] = summary(vars(owner)[name])

    def has_changed(self, owner: Any, name: str) -> bool:
        """Whether the game has assigned to the name since then, or has changed the list or object in it."""
        key = (owner, name)
        return key in self._summaries and self._summaries[key] != summary(vars(owner).get(name))


def summary(value: Any, depth: int = _DEPTH) -> Any:
    """Return data that can be compared with `==`, and that stays as it is when the value changes later."""
    if isinstance(value, int | float | complex | str | bytes | None):
        return type(value), value if value == value else "nan"
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype, value.tobytes()
    if depth and isinstance(value, dict):
        return type(value), [(summary(key, 1), summary(each, depth - 1)) for key, each in value.items()]
    if depth and isinstance(value, list | tuple | set | frozenset):
        return type(value), [summary(each, depth - 1) for each in value]
    if depth and not callable(value) and type(value).__module__ != "builtins":
        return id(value), summary(getattr(value, "__dict__", None), min(depth - 1, 2))
    return id(value)
