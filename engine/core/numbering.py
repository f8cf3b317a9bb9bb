"""Gives objects numbers to use in place of their memory addresses, so a set has the same order in every run."""

from collections.abc import Iterator
from itertools import count

_numbers: Iterator[int] = count()


def next_number() -> int:
    return next(_numbers)


def count_with(numbers: Iterator[int]) -> None:
    """Take numbers from this counter from now on.

    Each game has its own counter, so objects that `draw` or a test makes do not change the game's numbers.
    """
    global _numbers
    _numbers = numbers


class Numbered:
    """A base class whose hash is a number from the counter.

    Python orders a set by the hashes of its members. The usual hash is the object's address, which differs in each run.
    """

    __number: int

    def __hash__(self) -> int:
        try:
            return self.__number
        except AttributeError:
            self.__number = next_number()
            return self.__number
