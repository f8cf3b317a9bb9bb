"""Numbers that stand in for memory addresses, so that a set of objects has the same order in every run."""

from collections.abc import Iterator
from itertools import count

_numbers: Iterator[int] = count()


def next_number() -> int:
    return next(_numbers)


def count_with(numbers: Iterator[int]) -> None:
    """Each game has a counter of its own, so that objects made by `draw` or by a test do not shift its numbers."""
    global _numbers
    _numbers = numbers


class Numbered:
    """Python orders a set by its members' hashes, and an object's usual hash is its address in memory."""

    __number: int

    def __hash__(self) -> int:
        try:
            return self.__number
        except AttributeError:
            self.__number = next_number()
            return self.__number
