"""Where a camera is, and how it moves from tick to tick. The camera holds this record as `camera.__engine__`.

Points are complex numbers, x + yj, so that one multiplication both scales and rotates a point.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any

from engine.core import checks, portable_math
from engine.core.geometry import Rect
from engine.core.interpolation import interpolated_angle
from engine.graphics.render.view import View

if TYPE_CHECKING:
    from engine.graphics.camera import Camera

_SHAKES_PER_SECOND = (23.0, 17.0)  # Unrelated rates for x and y look random, and need no random numbers.


class CameraMotion:
    def __init__(self, camera: Camera, canvas_size: Callable[[], tuple[int, int]]) -> None:
        self.camera = camera
        self._canvas_size = canvas_size
        # This is counted from the middle of the canvas, so a camera that never moved still fits a resized canvas.
        self._moved = 0j
        self._previous: tuple[complex, float, float] | None = None  # `_moved`, zoom and angle when the tick began.
        self._target: Any = None
        self._target_teleports = 0
        self._smoothing = 0.0
        self._dead_zone: Sequence[float] = (0.0, 0.0)
        self._shake_strength = self._shake_seconds = self._shake_left = 0.0

    def copy_for(self, camera: Camera) -> CameraMotion:
        motion = copy(self)
        motion.camera = camera
        return motion

    @property
    def center(self) -> complex:
        """The point of the world that is at the middle of the canvas."""
        return self._canvas_middle() + self._moved

    @center.setter
    def center(self, center: complex) -> None:
        self._moved = center - self._canvas_middle()

    def to_screen(self, point: complex) -> complex:
        return (point - self.center) * _transform(self.camera.zoom, self.camera.angle) + self._canvas_middle()

    def to_world(self, point: complex) -> complex:
        return (point - self._canvas_middle()) / _transform(self.camera.zoom, self.camera.angle) + self.center

    def half_view(self) -> complex:
        """Half the width and height of the upright area of the world that contains the view."""
        area = View(_transform(self.camera.zoom, self.camera.angle)).area_shown(Rect(0, 0, *self._canvas_size()))
        return complex(area.width, area.height) / 2

    def follow(self, target: Any, smoothing: float, dead_zone: Sequence[float]) -> None:
        self._smoothing, self._dead_zone = smoothing, dead_zone
        is_new, self._target = target is not self._target, target
        if is_new and target is not None:
            self._jump_to_target()

    def shake(self, strength: float, seconds: float) -> None:
        if strength >= self._current_shake():
            self._shake_strength, self._shake_seconds, self._shake_left = strength, seconds, seconds

    def finish_teleport(self) -> None:
        """The camera has been put somewhere else. Frames must not be interpolated from its old position."""
        self._keep_in_bounds()
        self._previous = None

    def remember_position(self) -> None:
        self._previous = (self._moved, self.camera.zoom, self.camera.angle)

    def update(self, dt: float) -> None:
        if self._shake_left:
            self._shake_left = max(self._shake_left - dt, 0.0)
        if self._target is not None:
            if _teleports_of(self._target) != self._target_teleports:
                self._jump_to_target()
            gap = self._aim() - self.center
            slack_x, slack_y = (side / 2 for side in self._dead_zone)
            gap -= complex(min(max(gap.real, -slack_x), slack_x), min(max(gap.imag, -slack_y), slack_y))
            # With an exponential, the camera closes the same fraction of the gap each second at any tick rate.
            self._moved += gap * (-portable_math.expm1(-dt / self._smoothing) if self._smoothing else 1)
        self._keep_in_bounds()

    def view_at(self, alpha: float) -> View:
        """The view for a frame that lies `alpha` of the way from the previous tick to the last one."""
        moved, zoom, angle = self._moved, self.camera.zoom, self.camera.angle
        transform = _transform(zoom, angle)
        if alpha < 1 and self._previous and self._previous != (moved, zoom, angle):
            old_moved, old_zoom, old_angle = self._previous
            moved = old_moved + (moved - old_moved) * alpha
            angle = interpolated_angle(old_angle, angle, 1 - alpha)
            transform = _transform(old_zoom + (zoom - old_zoom) * alpha, angle)
        middle = self._canvas_middle()
        shift = middle - (middle + moved) * transform
        if self._shake_left:
            sway = (portable_math.sin(math.tau * rate * self._shake_left + 1) for rate in _SHAKES_PER_SECOND)
            shift += complex(*sway) * self._current_shake()
        return View(transform, shift)

    def _canvas_middle(self) -> complex:
        return complex(*self._canvas_size()) / 2

    def _current_shake(self) -> float:
        return self._shake_strength * self._shake_left / self._shake_seconds if self._shake_left else 0.0

    def _aim(self) -> complex:
        """The middle of the target's box."""
        target = self._target
        width, height = getattr(target, "size", (0, 0))
        return complex(*checks.numbers("the camera's target", (target.x + width / 2, target.y + height / 2)))

    def _jump_to_target(self) -> None:
        self._target_teleports = _teleports_of(self._target)
        aim = self._aim()
        self.camera.teleport(aim.real, aim.imag)

    def _keep_in_bounds(self) -> None:
        camera, bounds = self.camera, self.camera.bounds
        if bounds is None:
            return
        x, y, width, height = bounds if type(bounds) is Rect else checks.numbers("camera.bounds", bounds, 4)
        middle = self._canvas_middle()
        half, center = middle if camera.zoom == 1 and not camera.angle else self.half_view(), middle + self._moved
        center = complex(_inside(center.real, half.real, x, width), _inside(center.imag, half.imag, y, height))
        self._moved = center - middle


def _teleports_of(target: Any) -> int:
    """A game object's record counts its teleports. Other targets never teleport."""
    return getattr(getattr(target, "__engine__", None), "teleports", 0)


def _transform(zoom: float, angle: float) -> complex:
    """The factor that scales and rotates a distance in the world to a distance on the canvas."""
    if zoom == 1 and angle == 0:
        return 1 + 0j
    zoom, angle = checks.number("camera.zoom", zoom, 0.001, 1000), checks.number("camera.angle", angle)
    if angle == 0:
        return complex(zoom, -0.0)
    radians = -math.radians(angle % 360)
    return complex(zoom * portable_math.cos(radians), zoom * portable_math.sin(radians))


def _inside(center: float, half: float, start: float, length: float) -> float:
    """Along one axis, the nearest centre that keeps the view in bounds. Bounds smaller than the view are centred."""
    return start + length / 2 if length < 2 * half else min(max(center, start + half), start + length - half)
