"""What one swap of code has done so far. The swap can be undone, so a save with an error changes nothing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from types import CodeType
from typing import Any

_ABSENT: Any = object()


@dataclass
class SwapLog:
    changed: dict[tuple[Any, str], Any] = field(default_factory=dict)
    """For each name that has a new value or is gone, its old value. A key is a module or a class, and the name."""
    edited: set[CodeType] = field(default_factory=set)
    """The old and the new code of each function that now does something else."""
    removed_classes: list[type] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)
    """A sentence for each change that only a restart can show."""
    _undo: list[Callable[[], None]] = field(default_factory=list)

    def assign(self, target: Any, attribute: str, value: Any) -> None:
        """Set an attribute that the target already has."""
        self._undo.append(partial(setattr, target, attribute, getattr(target, attribute)))
        setattr(target, attribute, value)

    def bind(self, owner: Any, name: str, value: Any = _ABSENT) -> None:
        """Give a name in a module or a class a new value. With no value, remove the name."""
        before = vars(owner).get(name, _ABSENT)
        _put(owner, name, value)
        self._undo.append(partial(_put, owner, name, before))
        self.changed.setdefault((owner, name), before)

    def undo(self) -> None:
        while self._undo:
            self._undo.pop()()


def _put(owner: Any, name: str, value: Any) -> None:
    if value is not _ABSENT:
        setattr(owner, name, value)
    elif name in vars(owner):
        delattr(owner, name)
