"""The part of the canvas that draws darkness and lights."""

from __future__ import annotations

from contextlib import AbstractContextManager
from functools import lru_cache
from reprlib import repr as brief
from typing import TYPE_CHECKING

from engine.core import checks
from engine.core.color import ColorLike
from engine.core.errors import EngineError
from engine.graphics.draw_context import DrawContext
from engine.graphics.light_block import LightBlock
from engine.graphics.render.lights import pack_plain_light
from engine.graphics.shape_canvas import ShapeCanvas
from engine.graphics.style import NOT_NUMBERS, any_paint, not_numbers, packed_color

if TYPE_CHECKING:
    from engine.world.world import World

MAX_RADIUS = 100_000
_SMALLEST_REACH = 1e-3  # A smaller light cannot be seen, and dividing by its radius could overflow.


class LightCanvas(ShapeCanvas):
    alpha: float

    def __init__(self, context: DrawContext) -> None:
        super().__init__(context)
        self._light_blocks = context.light_blocks

    def lights(self, ambient: ColorLike) -> AbstractContextManager[None]:
        """Use this in a `with` statement. It darkens what is drawn, except where the block's lights fall.

        The darkness comes when the block ends. So what is drawn inside the block is lit like what was drawn before
        it, and what is drawn after the block keeps its full brightness, as a flame or a HUD should.

        Args:
            ambient: The light that reaches every place. With "black", only the lights show anything, and with "white"
                nothing gets darker. A colour with less alpha darkens less.

        Example:
            ```python
            with canvas.lights("#202040"):
                canvas.light(320, 180, 150, "orange")
            ```
        """
        return LightBlock(self.__engine__, self._light_blocks, _ambient_light(packed_color(ambient)), self.alpha)

    def light(
        self,
        x: float,
        y: float,
        radius: float,
        color: ColorLike = "white",
        shadows: World | None = None,
        direction: float = 0,
        spread: float = 360,
    ) -> None:
        """Add a light to the `lights` block that is open. Lights add up, until a place has its full brightness.

        Args:
            x: The light's place, in pixels from the left.
            y: The light's place, in pixels from the top.
            radius: The distance at which the light has faded to nothing, in pixels up to 100,000.
            color: The colour at the light's middle. Its alpha is the light's strength.
            shadows: A world, such as `self.world`, whose solids cast shadows. By default nothing stops the light.
            direction: Where a cone of light points, in degrees clockwise from the right.
            spread: The width of the cone in degrees, from 0 to 360. By default the light shines in all directions.

        Raises:
            EngineError: No `lights` block is open, or an argument is wrong.
        """
        # Games draw many plain lights, so those call as little as they can.
        try:
            block = self._light_blocks[-1]
        except IndexError:
            raise EngineError('canvas.light needs a block. Put it under `with canvas.lights("black"):`.') from None
        if block.current is not self.__engine__.where:
            block.follow(self.__engine__.where)
        cosine, sine, to_x, to_y, zoom, wide_radius, left, top, right, bottom = block.placing
        try:
            paint = self._paints[color]
        except TypeError:  # A list or an array cannot be a key.
            paint = any_paint(color, 1, "normal")
        try:
            across, down, reach = x * cosine - y * sine + to_x, x * sine + y * cosine + to_y, radius * zoom
            # NaN fails every comparison, so a light that passes these needs no other check of its numbers.
            is_seen = (
                reach > _SMALLEST_REACH
                and radius <= MAX_RADIUS
                and left < across + reach
                and across - reach < right
                and top < down + reach
                and down - reach < bottom
            )
            if is_seen and shadows is None and spread == 360 and direction == 0 and not block.has_own_clip:
                (block.wide if reach >= wide_radius else block.detailed).append(
                    pack_plain_light(across, down, reach, paint)
                )
                return
        except NOT_NUMBERS:
            raise not_numbers("light", x=x, y=y, radius=radius, direction=direction, spread=spread) from None
        point = complex(checks.number("A light's x", x), checks.number("A light's y", y))
        radius = checks.number("A light's radius", radius, 0, MAX_RADIUS)
        direction, spread = checks.number("direction", direction), checks.number("spread", spread, 0, 360)
        if shadows is not None and not hasattr(getattr(shadows, "__engine__", None), "shadow_casters"):
            raise EngineError(f"shadows must be a world, such as self.world, or None, not {brief(shadows)}.")
        if is_seen:
            block.add_detailed(point, radius, paint, shadows, direction, spread)


@lru_cache(maxsize=64)
def _ambient_light(color: int) -> tuple[float, float, float]:
    """The colour, mixed with white as far as it is clear."""
    red, green, blue, alpha = color.to_bytes(4, "little")
    rest, share = 1 - alpha / 255, alpha / 255**2
    return rest + red * share, rest + green * share, rest + blue * share
