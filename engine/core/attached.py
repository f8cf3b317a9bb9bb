"""Attributes that the engine fills in, so that subclasses need no `super().__init__()`."""

from typing import Any

from engine.core.errors import EngineError


class NotAttachedError(EngineError, AttributeError):
    """A game used an attribute such as `self.input` before the engine had set it."""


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
    """Make a placeholder for an attribute that the engine sets just before it calls the method `hook`.

    Reading the attribute any earlier raises an error that explains the mistake.
    """
    return _Attached(hook)
