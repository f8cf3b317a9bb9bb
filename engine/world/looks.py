"""What the engine knows about an object that does not look plain, and its looks between two ticks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.core import checks
from engine.core.color import Color
from engine.core.errors import EngineError
from engine.timing.game_time import SLACK

if TYPE_CHECKING:
    from engine.game_object import GameObject

WHITE = Color(255, 255, 255)
DEFAULTS: dict[str, Any] = {"visible": True, "alpha": 1, "scale": 1, "tint": WHITE, "flip_y": False}
_INTERPOLATED = ("alpha", "scale", "tint")
_NUMBERS = (float, int)


class Looks:
    """The values themselves are attributes of the object. This record is `obj.__engine__.looks`."""

    __slots__ = ("flash_color", "flash_ends", "is_mirrored", "previous")

    def __init__(self) -> None:
        self.previous: tuple[Any, Any, Any] | None = None
        """The object's alpha, scale and tint when the tick began."""
        self.flash_color: Color | None = None
        self.flash_ends = 0.0
        """The state's game time at which the flash is over."""
        self.is_mirrored = False
        """Whether the object's parent is flipped, so that the object turns the other way."""

    def flash(self, obj: GameObject) -> Color | None:
        """The colour in which the object flashes now, if it does."""
        is_on = self.flash_color and obj.world.__engine__.scheduler.now + SLACK < self.flash_ends
        return self.flash_color if is_on else None

    def in_frame(self, obj: GameObject, lag: float) -> tuple[Any, Any, Any]:
        """The alpha, scale and tint, gone back towards those of the tick before by the share `lag`."""
        alpha, scale, tint = value_of(obj, "alpha"), value_of(obj, "scale"), value_of(obj, "tint")
        if lag and self.previous:
            old_alpha, old_scale, old_tint = self.previous
            if alpha is not old_alpha:
                alpha = _number_between(old_alpha, alpha, lag)
            if scale is not old_scale:
                scale = _scale_between(old_scale, scale, lag)
            if tint is not old_tint:
                tint = _color_between(old_tint, tint, lag)
        return alpha, scale, tint

    @contextmanager
    def posed(self, obj: GameObject, lag: float) -> Iterator[None]:
        """Inside the block, the object's attributes hold this frame's values. What the block assigns is kept."""
        previous, changes = self.previous, []
        if lag and previous:
            values = zip(_INTERPOLATED, self.in_frame(obj, lag), strict=True)
            changes = [(name, own, shown) for name, shown in values if (own := value_of(obj, name)) is not shown]
        self.previous = None  # Otherwise the default `draw` would interpolate them a second time.
        for name, _, shown in changes:
            setattr(obj, name, shown)
        try:
            yield
        finally:
            self.previous = previous
            for name, own, shown in changes:
                if getattr(obj, name) is shown:
                    setattr(obj, name, own)


def value_of(obj: GameObject, name: str) -> Any:
    """A method of this name is the game's own, and None means that the game has not chosen a value."""
    value = getattr(obj, name, None)
    return DEFAULTS[name] if value is None or callable(value) else value


def is_hidden(obj: GameObject) -> bool:
    """A `visible` that is no bool and no number, such as a list of what the object sees, is the game's own."""
    visible = getattr(obj, "visible", True)
    return visible is not True and isinstance(visible, Real | np.bool_) and not visible


def scale_factors(obj: GameObject, scale: Any) -> tuple[float, ...]:
    if type(scale) in _NUMBERS and -1e30 < scale < 1e30:
        return scale, scale
    try:
        return checks.numbers("scale", scale) if hasattr(scale, "__len__") else (checks.number("scale", scale),) * 2
    except EngineError:
        raise wrong_look(obj, "scale", scale, "a number or a pair of numbers") from None


def wrong_look(obj: GameObject, name: str, value: Any, wanted: str) -> EngineError:
    return EngineError(
        f"{type(obj).__name__}.{name} must be {wanted}, not {brief(value)}, because the sprite is drawn with it. "
        f"If the game means something else by `{name}`, give that attribute another name."
    )


def _number_between(old: Any, new: Any, lag: float) -> Any:
    """A jump from one int to another is a switch, as from scale 1 to -1. It shows at once."""
    is_gradual = (isinstance(old, float) and isinstance(new, _NUMBERS)) or (isinstance(new, float) and type(old) is int)
    return new - (new - old) * lag if is_gradual and old != new else new


def _scale_between(old: Any, new: Any, lag: float) -> Any:
    if not isinstance(new, tuple) or len(new) != 2:
        return _number_between(old, new, lag)
    old = old if isinstance(old, tuple) and len(old) == 2 else (old, old)
    across, down = _number_between(old[0], new[0], lag), _number_between(old[1], new[1], lag)
    return new if across is new[0] and down is new[1] else getattr(new, "_make", tuple)((across, down))


def _color_between(old: Any, new: Any, lag: float) -> Any:
    """The result has the form of `new`, because the object's own `draw` may unpack it."""
    if not isinstance(new, tuple):
        return new
    try:
        parts = zip(Color.of(WHITE if old is None else old), Color.of(new), strict=True)
    except EngineError:
        return new
    mixed = Color(*(round(b - (b - a) * lag) for a, b in parts))
    return new if mixed == Color.of(new) else mixed if isinstance(new, Color) else mixed[: len(new)]
