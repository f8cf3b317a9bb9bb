"""Computes the result of many equal additions of floats in a few steps."""

import math


def after_strides(start: float, stride: float, count: int) -> float:
    """Exactly what `start += stride` gives when it is done `count` times, with the same rounding.

    Between two powers of two, floats are evenly spaced. So there every addition after the first one
    adds the same amount, and many of them can be done as one multiplication.
    """
    value = start
    while count > 2:
        first = value + stride
        second = first + stride
        step, count = second - first, count - 2
        if not step:
            return second
        exponent = math.frexp(value)[1]
        if value * second > 0 and math.frexp(second)[1] == exponent:
            border = math.ldexp(1.0 if step * second > 0 else 0.5, exponent)
            skipped = min(int(abs((border - abs(second)) / step)) - 2, count)
            if skipped > 0:
                second, count = second + skipped * step, count - skipped
        value = second
    for _ in range(count):
        value += stride
    return value
