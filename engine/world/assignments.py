"""Notices when game code assigns to an object's box.

`x` and `y` are plain attributes, so that `self.x += 1` is as fast as Python allows. Only while an index of
many objects, or a child, needs to know about changes do the classes get a `__setattr__`. It is removed afterwards.
"""

from collections.abc import Callable
from typing import Any

Listener = Callable[[Any], None]
_BOX_NAMES = ("x", "y", "size")
_NOTICED = frozenset((*_BOX_NAMES, "__class__", "flip_x", "flip_y", "offset"))


def can_notice(kind: type) -> bool:
    """Whether the box of such an object changes only by assignment. A property can change at any time."""
    if any(hasattr(getattr(kind, name, None), "__get__") for name in _BOX_NAMES):
        return False
    return not has_own_setattr(kind)


def has_own_setattr(kind: type) -> bool:
    """Whether the game's own code runs when an attribute of such an object is assigned or read."""
    own_methods = [vars(base).get(name) for base in kind.__mro__[:-1] for name in ("__setattr__", "__getattribute__")]
    return not all(method is None or hasattr(method, "listeners") for method in own_methods)


def listen(kind: type, listener: Listener) -> None:
    """Call `listener(obj)` after each assignment to the box, the flips or the offset of an object of this class."""
    if "__setattr__" not in vars(kind):
        kind.__setattr__ = _noticing_setattr(kind)  # type: ignore[method-assign]
    vars(kind)["__setattr__"].listeners.append(listener)


def stop_listening(kind: type, listener: Listener) -> None:
    listeners = vars(kind)["__setattr__"].listeners
    listeners.remove(listener)
    if not listeners:
        del kind.__setattr__


def _noticing_setattr(kind: Any) -> Any:
    listeners: list[Listener] = []

    def set_and_notice(obj: object, name: str, value: object) -> None:
        super(kind, obj).__setattr__(name, value)
        if name in _NOTICED:
            for listener in listeners:
                listener(obj)

    set_and_notice.listeners = listeners  # type: ignore[attr-defined]
    return set_and_notice
