"""What the engine knows about an object that does not look plain, and its looks between two ticks."""

from __future__ import annotations

from collections.abc import Collection, Iterator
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

Values = tuple[Any, Any, Any, Any]
"""An object's alpha, scale, tint and flip_y, as the game has assigned them. They have not been checked."""


class Looks:
    """The values themselves are attributes of the object. This record is `obj.__engine__.looks`."""

    __slots__ = (
        "class_names",
        "flash_color",
        "flash_ends",
        "is_mirrored",
        "is_settled",
        "kind",
        "previous",
        "style",
        "style_key",
    )

    def __init__(self) -> None:
        self.previous: Values | None = None
        """The values when the tick began."""
        self.kind: type | None = None
        """The class that `class_names` describes. For an object of any other class, Python has to find each value."""
        self.class_names: Collection[str] = ()
        """The attributes that `kind` defines itself. The others are in `vars(obj)`, where they are quicker to read."""
        self.flash_color: Color | None = None
        self.flash_ends = 0.0
        """The state's game time at which the flash is over."""
        self.is_mirrored = False
        """Whether the object's parent is flipped, so that the object turns the other way."""
        self.style: Any = None
        """The packed style with which the sprite was drawn last."""
        self.style_key: Any = None
        """All that `style` was made from. While that stays the same, the style is used again."""
        self.is_settled = False
        """Whether `style` shows the values, and they have stood still since the tick began. Assigning one ends this."""

    def can_settle(self, obj: GameObject, values: Values) -> bool:
        """Whether these are the values with which the tick began, and any assignment to them will be noticed."""
        if self.class_names or type(obj) is not self.kind or not self.previous:
            return False
        (alpha, scale, tint, flip_y), (old_alpha, old_scale, old_tint, old_flip_y) = values, self.previous
        return alpha is old_alpha and scale is old_scale and tint is old_tint and flip_y is old_flip_y

    def flash(self, obj: GameObject) -> Color | None:
        """The colour in which the object flashes now, if it does."""
        if self.flash_color and obj.world.__engine__.scheduler.now + SLACK >= self.flash_ends:
            self.flash_color = None
        return self.flash_color

    def values(self, obj: GameObject, lag: float = 0.0) -> Values:
        """The object's values, gone back towards those of the tick before by the share `lag`."""
        own = obj.__dict__
        alpha, scale, tint, flip_y = own.get("alpha", 1), own.get("scale", 1), own.get("tint", WHITE), own.get("flip_y")
        if names := self.class_names if type(obj) is self.kind else DEFAULTS:
            # Each of them may be a slot that is still empty.
            alpha = getattr(obj, "alpha", None) if "alpha" in names else alpha
            scale = getattr(obj, "scale", None) if "scale" in names else scale
            tint = getattr(obj, "tint", None) if "tint" in names else tint
            flip_y = getattr(obj, "flip_y", None) if "flip_y" in names else flip_y
        if lag and self.previous:
            old_alpha, old_scale, old_tint, _ = self.previous
            if alpha is not old_alpha:
                alpha = _number_between(old_alpha, chosen("alpha", alpha), lag)
            if scale is not old_scale:
                scale = _scale_between(old_scale, chosen("scale", scale), lag)
            if tint is not old_tint:
                tint = _color_between(old_tint, chosen("tint", tint), lag)
        return alpha, scale, tint, flip_y

    @contextmanager
    def posed(self, obj: GameObject, lag: float) -> Iterator[None]:
        """Inside the block, the object's attributes hold this frame's values. What the block assigns is kept."""
        previous, changes = self.previous, []
        if lag and previous:
            values = zip(_INTERPOLATED, map(chosen, _INTERPOLATED, self.values(obj, lag)), strict=True)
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


def chosen(name: str, value: Any) -> Any:
    """A method of this name is the game's own, and None means that the game has not chosen a value."""
    return DEFAULTS[name] if value is None or callable(value) else value


def value_of(obj: GameObject, name: str) -> Any:
    return chosen(name, getattr(obj, name, None))


def is_hidden(obj: GameObject) -> bool:
    """A `visible` that is no bool and no number, such as a list of what the object sees, is the game's own."""
    visible = getattr(obj, "visible", True)
    return visible is False or (visible is not True and isinstance(visible, Real | np.bool_) and not visible)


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
        start, end = Color.of(WHITE if old is None else old), Color.of(new)
    except EngineError:
        return new
    if start == end:
        return new
    mixed = Color(*[round(b - (b - a) * lag) for a, b in zip(start, end, strict=True)])
    return new if mixed == end else mixed if isinstance(new, Color) else mixed[: len(new)]
