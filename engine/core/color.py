"""Colours, and the ways to write one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from reprlib import repr as brief
from typing import NamedTuple

from engine.core.checks import number
from engine.core.errors import EngineError, suggestion

ColorLike = str | Sequence[float]

_NAMES = {
    "black": "#000000",
    "white": "#ffffff",
    "gray": "#808080",
    "grey": "#808080",
    "red": "#ff0000",
    "green": "#00ff00",
    "blue": "#0000ff",
    "yellow": "#ffff00",
    "cyan": "#00ffff",
    "magenta": "#ff00ff",
    "orange": "#ffa500",
    "purple": "#800080",
    "pink": "#ffc0cb",
    "brown": "#8b4513",
    "lime": "#00ff00",
    "navy": "#000080",
    "teal": "#008080",
    "gold": "#ffd700",
    "silver": "#c0c0c0",
    "violet": "#ee82ee",
    "skyblue": "#87ceeb",
    "lightblue": "#add8e6",
    "lightgray": "#d3d3d3",
    "darkgray": "#a9a9a9",
    "darkgreen": "#006400",
    "darkblue": "#00008b",
    "darkred": "#8b0000",
    "transparent": "#00000000",
}
_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")


class Overshoot:
    """Marks a tuple or list whose numbers a tween has moved below 0 or above 255. Some eases go past their goal.

    A tween cannot know whether (0, 0, 255) is a colour or a point in space. So it keeps the true numbers, and they are
    limited to the range only when something reads them as a colour.
    """


class OvershootTuple(Overshoot, tuple[float, ...]):
    pass


class OvershootList(Overshoot, list[float]):
    pass


class Color(NamedTuple):
    """A colour: red, green, blue and alpha, each from 0 to 255. It is a tuple, so it cannot be changed.

    Wherever the engine takes a colour, you can also give anything that `Color.of` takes.

    Example:
        orange = Color.of("#ffa500")
        canvas.rect(10, 10, 40, 20, Color(orange.r, orange.g, orange.b, 128))
    """

    r: int
    """The amount of red, from 0 to 255."""
    g: int
    """The amount of green, from 0 to 255."""
    b: int
    """The amount of blue, from 0 to 255."""
    a: int = 255
    """The alpha, from 0 (invisible) to 255 (opaque). The default is 255."""

    @classmethod
    def of(cls, value: ColorLike) -> Color:
        """Return the `Color` that a value stands for.

        Args:
            value: `(r, g, b)`, `(r, g, b, a)`, "#rgb", "#rgba", "#rrggbb", "#rrggbbaa", or a name such as "red".

        Raises:
            EngineError: The value is not a colour. For an unknown name, the message lists all the names.
        """
        if isinstance(value, str):
            if match := _HEX.fullmatch(_NAMES.get(value.lower(), value.lower())):
                digits = match[1] if len(match[1]) > 4 else "".join(digit * 2 for digit in match[1])
                return cls(*bytes.fromhex(digits))
        elif hasattr(value, "__len__") and len(value) in (3, 4):
            if isinstance(value, Overshoot):
                value = [min(max(part, 0), 255) for part in value]
            return cls(*(round(number("Each part of a colour", part, 0, 255)) for part in value))
        raise EngineError(
            f'{brief(value)} is not a colour. Use (r, g, b), (r, g, b, a), "#rrggbb" or a name: {", ".join(_NAMES)}.'
            + suggestion(value, _NAMES)
        )
