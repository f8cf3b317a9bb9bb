"""Sines, angles and exponentials that give the same bits on every system.

Python's `math` asks the system's C library, and the libraries of Linux and Windows differ in the last bit.
That is enough to break a replay. The functions here use only + - * / and square roots, whose results are
the same everywhere. Each is a Taylor series, and is correct to about 15 digits.
"""

import math
from typing import Any

import numpy as np

from engine.core.arrays import Array

# These three parts add up to pi. The first two have few bits, so multiplying them by a count is exact.
_PI_PARTS = (3.1415926218032837, 3.1786509424591713e-08, 1.2246467991473532e-16)
_MANY_TURNS = math.tau * (1 << 20)
_SINE_TERMS = [(-1) ** n / math.factorial(2 * n + 1) for n in range(10, 0, -1)]
_ARCTANGENT_TERMS = [(-1) ** n / (2 * n + 1) for n in range(11, 0, -1)]
_EXPONENTIAL_TERMS = [1 / math.factorial(n) for n in range(11, 0, -1)]

_uses_system_library = False


def use_system_library(wanted: bool) -> None:
    """Choose whether the functions here call the system's C library instead.

    Recordings in format 1 were made with that library, and they only replay with it.
    """
    global _uses_system_library
    _uses_system_library = wanted


def sin(radians: float) -> float:
    return math.sin(radians) if _uses_system_library else float(_wave(math.fmod(radians, _MANY_TURNS), 0.0))


def cos(radians: float) -> float:
    return math.cos(radians) if _uses_system_library else float(_wave(math.fmod(radians, _MANY_TURNS), -0.5))


def directions(radians: Array) -> Array:
    """Return the cosines of many angles as one row, and their sines as a second row."""
    rows: Array = _wave(np.fmod(radians, _MANY_TURNS), np.array([[-0.5], [0.0]]))
    return rows


def atan2(y: float, x: float) -> float:
    """Return the angle of the point x, y in radians, from -pi to pi."""
    across, down = abs(x), abs(y)
    if _uses_system_library or not (0 < across < math.inf and 0 < down < math.inf) or across == down:
        return math.atan2(y, x)  # On an axis or a diagonal, every system gives the same multiple of pi / 4.
    angle = _arctangent(down / across) if down < across else math.pi / 2 - _arctangent(across / down)
    return math.copysign(math.pi - angle if x < 0 else angle, y)


def expm1(x: float) -> float:
    """Return e to the power of x, minus 1. x must be 0 or less."""
    if _uses_system_library:
        return math.expm1(x)
    if x < -40:
        return -1.0
    halvings = 0
    while x < -0.125:  # The series is only exact near zero.
        x, halvings = x / 2, halvings + 1
    result: float = x * _polynomial(_EXPONENTIAL_TERMS, x)
    for _ in range(halvings):
        result *= result + 2
    return result


def power(base: float, exponent: int) -> float:
    return base**exponent if _uses_system_library else math.prod([base] * exponent)


def _wave(radians: Any, first_zero: Any) -> Any:
    """A sine wave that rises through zero at `first_zero` times pi. It takes numbers or arrays."""
    half_turns = (radians / math.pi + (0.5 - first_zero)) // 1
    nearest_zero = half_turns + first_zero
    for part in _PI_PARTS:
        radians = radians - nearest_zero * part
    square = radians * radians
    sine = radians + radians * square * _polynomial(_SINE_TERMS, square)
    return sine * (1 - half_turns % 2 * 2)


def _arctangent(slope: float) -> float:
    for _ in range(2):  # Each step halves the angle, as the series is only exact near zero.
        slope /= 1 + math.sqrt(1 + slope * slope)
    square = slope * slope
    return float(4 * (slope + slope * square * _polynomial(_ARCTANGENT_TERMS, square)))


def _polynomial(terms: list[float], x: Any) -> Any:
    """Evaluate a polynomial at x. The first of the `terms` belongs to the highest power."""
    total: Any = 0.0
    for term in terms:
        total = total * x + term
    return total
