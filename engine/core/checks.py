"""Checks the values that a game passes to the engine. Each error names the value, and says how to fix it."""

import math
from collections.abc import Callable, Collection
from functools import wraps
from numbers import Integral, Real
from reprlib import repr as brief
from typing import Any, ParamSpec, TypeVar

from engine.core.errors import EngineError, suggestion

P = ParamSpec("P")
R = TypeVar("R")


def number(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    """Return `value` as a float. It must be finite, and from `low` to `high`."""
    kind = type(value)
    is_real = kind is float or kind is int or (kind is not bool and isinstance(value, Real))
    if is_real and low <= value <= high and -1e30 < value < 1e30:
        return float(value)
    hint = " To pass its parts one by one, put a * before it." if isinstance(value, tuple) else ""
    raise EngineError(f"{name} must be a finite number{_range(low, high)}, not {brief(value)}.{hint}")


def whole(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> int:
    """Return `value` as an int. It must be a whole number from `low` to `high`."""
    is_whole = type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))
    if is_whole and low <= int(value) <= high:
        return int(value)
    raise EngineError(f"{name} must be a whole number{_range(low, high)}, not {brief(value)}.")


def choice(name: str, value: Any, options: Collection[str]) -> str:
    """Return `value`. It must be one of `options`."""
    if isinstance(value, str) and value in options:
        return value
    raise EngineError(f"{name} must be one of {', '.join(options)}, not {brief(value)}.{suggestion(value, options)}")


def numbers(name: str, value: Any, count: int = 2) -> tuple[float, ...]:
    """Return `value` as a tuple of `count` finite floats."""
    each = "Each part of " + name
    return tuple([number(each, part) for part in _parts(name, value, count)])


def pixel_size(name: str, value: Any, largest: int) -> tuple[int, int]:
    """Return `value` as a width and a height in whole pixels."""
    width, height = (whole(f"Each side of {name}", side, 1, largest) for side in _parts(name, value, 2))
    return width, height


def takes(wanted: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Decorate a small arithmetic method, so that a wrong argument gives an `EngineError`.

    The arguments are examined only after the method has failed, so a correct call stays fast.
    """

    def decorate(method: Callable[P, R]) -> Callable[P, R]:
        @wraps(method)
        def explained(*arguments: P.args, **named: P.kwargs) -> R:
            try:
                return method(*arguments, **named)
            except (TypeError, ValueError, OverflowError):
                given = ", ".join(map(brief, (*arguments[1:], *named.values()))) or "nothing"
                raise EngineError(f"{method.__qualname__} takes {wanted}, not {given}.") from None

        return explained

    return decorate


def _parts(name: str, value: Any, count: int) -> Any:
    if isinstance(value, str) or not hasattr(value, "__len__") or len(value) != count:
        raise EngineError(f"{name} must be {count} numbers in a tuple, not {brief(value)}.")
    return value


def _range(low: float, high: float) -> str:
    if high < math.inf:
        return f" from {low:,} to {high:,}"
    return f" of {low:,} or more" if low > -math.inf else ""
