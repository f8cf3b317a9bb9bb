"""What a game has declared, before it has made any instance."""

from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")


def subclasses(kind: type[T]) -> Iterator[type[T]]:
    for subclass in kind.__subclasses__():
        yield subclass
        yield from subclasses(subclass)
