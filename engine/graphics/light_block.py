"""Collects the lights of one `canvas.lights` block, and hands them to the backend when the block ends."""

from __future__ import annotations

import cmath
import math
from typing import TYPE_CHECKING

from engine.core.errors import EngineError
from engine.core.geometry import Rect
from engine.graphics.draw_context import DrawContext
from engine.graphics.render.backend import Destination
from engine.graphics.render.lights import LIGHT, WIDE_RADIUS, Light, Lights
from engine.graphics.render.shadow_maps import shadow_map

if TYPE_CHECKING:
    from engine.world.shadow_casters import ShadowCasters
    from engine.world.world import World

MOST_SHADOWS = 1000
_DAYLIGHT = 1 - 1e-9
_SOFTEST_EDGE = 25  # A cone fades over at most this many degrees.
_BEYOND_VIEW = 256  # Solids this far outside the view still change how the faces of walls inside it are lit.


class LightBlock:
    """Games open a block in every frame, so this is a class: `contextmanager` would take longer than a few lights."""

    def __init__(
        self, context: DrawContext, open_blocks: list[LightBlock], ambient: tuple[float, float, float], alpha: float
    ) -> None:
        self._context = context
        self._open_blocks = open_blocks
        self._ambient = ambient
        self._alpha = alpha

    def __enter__(self) -> None:
        self._where = self._context.where
        self.wide: list[bytes] = []
        self.detailed: list[bytes] = []
        self._shadowed: list[tuple[Light, World, complex, float, Destination]] = []
        self.follow(self._where)
        self._open_blocks.append(self)

    def __exit__(self, error_type: object, error: object, traceback: object) -> None:
        self._open_blocks.pop()
        if error_type is None:
            self._context.flush()
            # In full daylight no light can add anything, so a game pays for its lights only at night.
            if self._context.can_draw() and min(self._ambient) < _DAYLIGHT:
                shadow_maps = self._cast_shadows() if self._shadowed else b""
                lights = Lights(self._ambient, b"".join(self.wide), b"".join(self.detailed), shadow_maps)
                self._context.backend.draw_lights(self._where, lights)

    def follow(self, where: Destination) -> None:
        """Prepare for the lights that come under this camera and clip."""
        target, (turn, shift), clip = where
        # A layer that has the target's size also has its coordinates, so a light can come from there.
        if target is not self._where.target and target.size != self._where.target.size:
            raise EngineError("This light is inside canvas.into, but its canvas.lights block is outside. Swap the two.")
        if not abs(turn) + abs(shift) < 1e30:
            raise EngineError("Cannot draw through a camera that is at NaN or infinity.")
        self.current = where
        self.has_own_clip = clip != self._where.clip
        x, y, width, height = clip or (0, 0, *target.size)
        # These are all floats, because Python compares a float with an int more slowly.
        edges = (x + 0.0, y + 0.0, x + width + 0.0, y + height + 0.0)
        wide_radius = WIDE_RADIUS / target.pixel_scale
        self.placing = (turn.real, turn.imag, shift.real, shift.imag, abs(turn), wide_radius, *edges)
        """The view, its zoom, the radius from which a light is wide, and the edges of what can be seen."""

    def add_detailed(
        self, point: complex, radius: float, color: bytes, shadows: World | None, direction: float, spread: float
    ) -> None:
        """Add a light that is in view, and has a cone, shadows or a clip of its own."""
        (turn, shift), (zoom, _, left, top, right, bottom) = self.current.view, self.placing[4:]
        if not (spread and left < right and top < bottom):
            return
        center, cone = point * turn + shift, _cone(direction, spread, turn / zoom)
        light = Light(center.real, center.imag, radius * zoom, color, *cone, left, top, right, bottom)
        if shadows is None:
            self.detailed.append(LIGHT.pack(*light))
        elif len(self._shadowed) < MOST_SHADOWS:
            self._shadowed.append((light, shadows, point, radius, self.current))
        else:
            raise EngineError(f"More than {MOST_SHADOWS:,} lights in view have shadows. Leave shadows out of most.")

    def _cast_shadows(self) -> bytes:
        """This waits for the block's end, because an object's x and y are not its real ones while it is drawn."""
        casters: dict[int, ShadowCasters] = {}
        maps = []
        for light, world, point, radius, (_, view, _) in self._shadowed:
            if id(world) not in casters:
                casters[id(world)] = world.__engine__.shadow_casters(self._alpha)
            seen = view.area_shown(Rect(light.left, light.top, light.right - light.left, light.bottom - light.top))
            left, right = _stretch_that_matters(point.real, radius, seen.x, seen.right)
            top, bottom = _stretch_that_matters(point.imag, radius, seen.y, seen.bottom)
            if solids := casters[id(world)].near(point, (left, top, right, bottom)):
                start, rows = shadow_map(solids, point, radius, view.turn)
                maps.append(rows)
                start = start * view.turn + view.shift
                light = light._replace(shadow_x=start.real, shadow_y=start.imag, shadow_map=len(maps))
            self.detailed.append(LIGHT.pack(*light))
        return b"".join(maps)


def _cone(direction: float, spread: float, turn: complex) -> tuple[float, float, float, float]:
    """The four numbers of `Light` that describe a cone."""
    if spread == 360:
        return 0, 0, 0, 0
    middle, half = cmath.rect(1, math.radians(direction % 360)) * turn, spread / 2
    softness = min(half / 2, _SOFTEST_EDGE)
    edge, full = math.cos(math.radians(half)), math.cos(math.radians(half - softness))
    return middle.real, middle.imag, edge, 1 / max(full - edge, 1e-6)


def _stretch_that_matters(light: float, radius: float, first_seen: float, last_seen: float) -> tuple[float, float]:
    """Along one axis, where a solid can cast a shadow that is seen."""
    low, high = min(light, first_seen) - _BEYOND_VIEW, max(light, last_seen) + _BEYOND_VIEW
    return max(light - radius, low), min(light + radius, high)
