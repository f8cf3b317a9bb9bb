"""Finds the classes that a game has defined, even those that have no instance yet."""

from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")


def subclasses(kind: type[T]) -> Iterator[type[T]]:
    """Yield the subclasses of a class, their subclasses, and so on."""
    for subclass in kind.__subclasses__():
        yield subclass
        yield from subclasses(subclass)
