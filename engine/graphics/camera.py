"""Which part of the world the canvas shows."""

import math
from collections.abc import Callable, Sequence
from reprlib import repr as brief
from typing import Any

from engine.core import checks, portable_math
from engine.core.errors import EngineError
from engine.core.geometry import Rect, Vec2
from engine.graphics.render.view import View

_SHAKES_PER_SECOND = (23.0, 17.0)  # unrelated rates for x and y look random and need no generator


class Camera:
    """`x` and `y` are the point of the world at the middle of the canvas. At first, world and canvas coincide."""

    def __init__(self, canvas_size: Callable[[], tuple[int, int]]) -> None:
        self.zoom = 1.0
        self.angle = 0.0
        """Degrees that the camera is turned clockwise; the world seems to turn the other way."""
        self.bounds: Sequence[float] | None = None
        """An area (x, y, width, height) that the view stays inside."""
        self._canvas_size = canvas_size
        self._moved = 0j  # from where it starts, so that an untouched camera survives a change of size
        self._target: Any = None
        self._target_teleports = 0
        self._smoothing = 0.0
        self._dead_zone: tuple[float, ...] = (0.0, 0.0)
        self._shake_strength = self._shake_seconds = self._shake_left = 0.0
        self._previous: tuple[complex, float, float] | None = None

    @property
    def x(self) -> float:
        return self._center.real

    @x.setter
    def x(self, x: float) -> None:
        self._center = complex(checks.number("camera.x", x), self.y)

    @property
    def y(self) -> float:
        return self._center.imag

    @y.setter
    def y(self, y: float) -> None:
        self._center = complex(self.x, checks.number("camera.y", y))

    @property
    def view(self) -> Rect:
        """The smallest upright area of the world that holds all that is shown."""
        half = self._half_view()
        return Rect(self.x - half.real, self.y - half.imag, 2 * half.real, 2 * half.imag)

    def teleport(self, x: float, y: float) -> None:
        """Look somewhere else with no glide."""
        self.x, self.y = x, y
        self._keep_in_bounds()
        self._previous = None

    def follow(
        self,
        target: Any,
        *,
        smoothing: float = 0.0,
        dead_zone: Sequence[float] = (0, 0),
        bounds: Sequence[float] | None = None,
    ) -> None:
        """Keep `target`, anything with x and y, in the middle. None stops following.

        The camera closes about two thirds of the gap in `smoothing` seconds, and rests while the
        target is inside a `dead_zone` of that width and height.
        """
        if target is not None and not (hasattr(target, "x") and hasattr(target, "y")):
            raise EngineError(f"The camera can follow anything with x and y, but not {brief(target)}.")
        self._smoothing = checks.number("smoothing", smoothing, 0)
        self._dead_zone = checks.numbers("dead_zone", dead_zone)
        if bounds is not None:
            self.bounds = Rect(*checks.numbers("bounds", bounds, 4))
        is_new, self._target = target is not self._target, target
        if is_new and target is not None:
            self._jump_to_target()

    def shake(self, strength: float = 4.0, seconds: float = 0.3) -> None:
        """Tremble by up to `strength` canvas pixels, fading out. It moves the picture, never `x` or `y`."""
        strength, seconds = checks.number("strength", strength, 0), checks.number("seconds", seconds, 0)
        if strength >= self._shake_now():
            self._shake_strength, self._shake_seconds, self._shake_left = strength, seconds, seconds

    def to_screen(self, x: float, y: float) -> Vec2:
        point = (complex(*checks.numbers("The point", (x, y))) - self._center) * self._turn(
            self.zoom, self.angle
        ) + self._middle
        return Vec2(point.real, point.imag)

    def to_world(self, x: float, y: float) -> Vec2:
        point = (complex(*checks.numbers("The point", (x, y))) - self._middle) / self._turn(
            self.zoom, self.angle
        ) + self._center
        return Vec2(point.real, point.imag)

    @property
    def _middle(self) -> complex:
        return complex(*self._canvas_size()) / 2

    @property
    def _center(self) -> complex:
        return self._middle + self._moved

    @_center.setter
    def _center(self, center: complex) -> None:
        self._moved = center - self._middle

    def _remember(self) -> None:
        self._previous = (self._moved, self.zoom, self.angle)

    def _update(self, dt: float) -> None:
        if self._shake_left:
            self._shake_left = max(self._shake_left - dt, 0.0)
        if self._target is not None:
            if getattr(self._target, "_teleports", 0) != self._target_teleports:
                self._jump_to_target()
            gap = self._aim() - self._center
            slack_x, slack_y = (side / 2 for side in self._dead_zone)
            gap -= complex(min(max(gap.real, -slack_x), slack_x), min(max(gap.imag, -slack_y), slack_y))
            # An exponential closes the same share of the gap each second at any tick rate.
            self._moved += gap * (-portable_math.expm1(-dt / self._smoothing) if self._smoothing else 1)
        self._keep_in_bounds()

    def _view(self, alpha: float) -> View:
        moved, zoom, angle = self._moved, self.zoom, self.angle
        turn = self._turn(zoom, angle)
        if alpha < 1 and self._previous and self._previous != (moved, zoom, angle):
            old_moved, old_zoom, old_angle = self._previous
            moved = old_moved + (moved - old_moved) * alpha
            angle -= math.remainder(angle - old_angle, 360) * (1 - alpha)
            turn = self._turn(old_zoom + (zoom - old_zoom) * alpha, angle)
        middle = self._middle
        shift = middle - (middle + moved) * turn
        if self._shake_left:
            sway = (portable_math.sin(math.tau * rate * self._shake_left + 1) for rate in _SHAKES_PER_SECOND)
            shift += complex(*sway) * self._shake_now()
        return View(turn, shift)

    def _shake_now(self) -> float:
        return self._shake_strength * self._shake_left / self._shake_seconds if self._shake_left else 0.0

    def _aim(self) -> complex:
        width, height = getattr(self._target, "size", (0, 0))
        return complex(
            *checks.numbers("the camera's target", (self._target.x + width / 2, self._target.y + height / 2))
        )

    def _jump_to_target(self) -> None:
        self._target_teleports = getattr(self._target, "_teleports", 0)
        aim = self._aim()
        self.teleport(aim.real, aim.imag)

    def _half_view(self) -> complex:
        area = View(self._turn(self.zoom, self.angle)).area_shown(Rect(0, 0, *self._canvas_size()))
        return complex(area.width, area.height) / 2

    def _keep_in_bounds(self) -> None:
        if self.bounds is not None:
            x, y, width, height = (
                self.bounds if type(self.bounds) is Rect else checks.numbers("camera.bounds", self.bounds, 4)
            )
            middle = self._middle
            half, center = middle if self.zoom == 1 and not self.angle else self._half_view(), middle + self._moved
            self._moved = (
                complex(_inside(center.real, half.real, x, width), _inside(center.imag, half.imag, y, height)) - middle
            )

    @staticmethod
    def _turn(zoom: float, angle: float) -> complex:
        if zoom == 1 and angle == 0:
            return 1 + 0j
        zoom, angle = checks.number("camera.zoom", zoom, 0.001, 1000), checks.number("camera.angle", angle)
        if angle == 0:
            return complex(zoom, -0.0)
        radians = -math.radians(angle % 360)
        return complex(zoom * portable_math.cos(radians), zoom * portable_math.sin(radians))


def _inside(center: float, half: float, start: float, length: float) -> float:
    """An area smaller than the view sits in its middle."""
    return start + length / 2 if length < 2 * half else min(max(center, start + half), start + length - half)
