"""The eases of a tween. Each takes the share of the time that has passed, and gives the share of the distance."""

import math
from collections.abc import Callable

from engine.core.portable_math import cos, power

Easing = Callable[[float], float]


def _bounce(t: float) -> float:
    # This is a ball that is dropped at t = 1 and keeps half its speed in each bounce.
    # So each arc is half as wide as the one before, and a quarter as high.
    fall = (1 - t) * 2.75
    for peak, half_width in ((0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)):
        if fall <= peak + half_width:
            return half_width * half_width - power(fall - peak, 2)
    return 0.0


_EASING_IN: dict[str, Easing] = {
    "quad": lambda t: t * t,
    "cubic": lambda t: t * t * t,
    "sine": lambda t: 1 - cos(t * math.pi / 2),
    "back": lambda t: t * t * (2.7 * t - 1.7),
    "elastic": lambda t: power(t, 4) * cos((1 - t) * 3.25 * math.tau),
    "bounce": _bounce,
}


def _family(name: str, ease_in: Easing) -> dict[str, Easing]:
    return {
        f"in_{name}": ease_in,
        f"out_{name}": lambda t: 1 - ease_in(1 - t),
        f"in_out_{name}": lambda t: ease_in(2 * t) / 2 if t < 0.5 else 1 - ease_in(2 - 2 * t) / 2,
    }


EASINGS: dict[str, Easing] = {"linear": lambda t: t} | {
    full_name: ease for name, ease_in in _EASING_IN.items() for full_name, ease in _family(name, ease_in).items()
}
