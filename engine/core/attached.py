"""Attributes that the engine fills in, so that subclasses need no `super().__init__()`."""

from typing import Any

from engine.core.errors import EngineError


class NotAttachedError(EngineError, AttributeError):
    pass


class _Attached:
    def __init__(self, hook: str) -> None:
        self._hook = hook

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None:
            return self
        raise NotAttachedError(
            f"{owner.__name__}.{self._name} is not there until {self._hook}() is called. "
            f"Move this code from __init__ to {self._hook}()."
        )


def attached(hook: str) -> Any:
    """Stands in for an attribute until the engine sets it, just before `hook`, and explains any earlier use."""
    return _Attached(hook)
