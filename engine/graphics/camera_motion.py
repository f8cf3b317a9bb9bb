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
from engine.graphics.camera_rounding import CameraRounding, kept_inside
from engine.graphics.render.view import View

if TYPE_CHECKING:
    from engine.graphics.camera import Camera

_SHAKES_PER_SECOND = (23.0, 17.0)  # Unrelated rates for x and y look random, and need no random numbers.
_SLACK = 1e-6


class CameraMotion:
    def __init__(self, camera: Camera, canvas_size: Callable[[], tuple[int, int]]) -> None:
        self.camera = camera
        self.canvas_size = canvas_size
        self.viewport: Rect | None = None
        """None stands for the whole canvas, whatever its size."""
        self.target: Any = None
        self.last_shown = 0
        """The number of the last `State.draw` that drew through the camera. The game never depends on it."""
        self._drawn: tuple[View, object] | None = None  # The view of the `draw` that is running, and its `_setting`.
        # This is counted from half the viewport's size, so a camera that never moved still fits a resized canvas.
        self._moved = 0j
        self._previous: tuple[complex, float, float] | None = None  # `_moved`, zoom and angle when the tick began.
        self._target_was = self._target_is = 0j  # The target's x and y after the last two ticks.
        self._rounding = CameraRounding()
        self._target_teleports = 0
        self._smoothing = 0.0
        self._dead_zone: Sequence[float] = (0.0, 0.0)
        self._shake_strength = self._shake_seconds = self._shake_left = 0.0

    def copy_for(self, camera: Camera) -> CameraMotion:
        motion = copy(self)
        motion.camera = camera
        motion.end_showing(self.last_shown)
        motion.reset_rounding()
        return motion

    @property
    def area(self) -> Rect:
        """The area of the canvas that the camera fills."""
        return self.viewport or Rect(0, 0, *self.canvas_size())

    @property
    def center(self) -> complex:
        """The point of the world that is at the middle of the viewport."""
        return self._half_size() + self._moved

    @center.setter
    def center(self, center: complex) -> None:
        self._moved = center - self._half_size()

    def set_viewport(self, viewport: Rect | None) -> None:
        """A camera that has been aimed keeps its centre. Any other keeps the world's origin in its corner."""
        old_half, self.viewport = self._half_size(), viewport
        if self._moved or self.target is not None:
            change = old_half - self._half_size()
            self._moved += change
            self._previous = self._previous and (self._previous[0] + change, *self._previous[1:])
        self._keep_in_bounds()

    def to_screen(self, point: complex) -> complex:
        if view := self._drawn_view():
            return point * view.turn + view.shift
        return (point - self.center) * _transform(self.camera.zoom, self.camera.angle) + self._middle()

    def to_world(self, point: complex) -> complex:
        if view := self._drawn_view():
            return (point - view.shift) / view.turn
        return (point - self._middle()) / _transform(self.camera.zoom, self.camera.angle) + self.center

    def note_shown(self, view: View) -> None:
        """Until `end_showing`, points are converted as this frame shows them, so that a label stays on its object."""
        self._drawn = view, self._setting()

    def end_showing(self, draw_number: int) -> None:
        self._drawn, self.last_shown = None, draw_number

    def is_in_use(self, among: Sequence[Camera]) -> bool:
        """Whether the last `draw` that used any of these cameras used this one. Before any has, all are in use."""
        return all(camera.__engine__.last_shown <= self.last_shown for camera in among)

    def half_view(self, transform: complex | None = None) -> complex:
        """Half the width and height of the upright area of the world that contains the view."""
        area = View(transform or _transform(self.camera.zoom, self.camera.angle)).area_shown(self.area)
        return complex(area.width, area.height) / 2

    def follow(self, target: Any, smoothing: float, dead_zone: Sequence[float]) -> None:
        self._smoothing, self._dead_zone = smoothing, dead_zone
        is_new, self.target = target is not self.target, target
        if is_new and target is not None:
            self._jump_to_target()

    def shake(self, strength: float, seconds: float) -> None:
        if strength >= self._current_shake():
            self._shake_strength, self._shake_seconds, self._shake_left = strength, seconds, seconds

    def finish_teleport(self) -> None:
        """The camera has been put somewhere else. Frames must not be interpolated from its old position."""
        self._keep_in_bounds()
        self._previous = None
        self.reset_rounding()

    def reset_rounding(self) -> None:
        self._rounding = CameraRounding()

    def remember_position(self) -> None:
        self._previous = (self._moved, self.camera.zoom, self.camera.angle)
        self._target_was = self._target_is

    def update(self, dt: float) -> None:
        if self._shake_left:
            self._shake_left = max(self._shake_left - dt, 0.0)
        if self.target is not None:
            if _teleports_of(self.target) != self._target_teleports:
                self._jump_to_target()
            gap = self._aim() - self.center
            self._target_is = complex(self.target.x, self.target.y)
            slack_x, slack_y = (side / 2 for side in self._dead_zone)
            gap -= complex(min(max(gap.real, -slack_x), slack_x), min(max(gap.imag, -slack_y), slack_y))
            # With an exponential, the camera closes the same fraction of the gap each second at any tick rate.
            self._moved += gap * (-portable_math.expm1(-dt / self._smoothing) if self._smoothing else 1)
        self._keep_in_bounds()
        self._keep_target_in_view()

    def pixel_grid(self, pixel_scale: float) -> complex | None:
        """The factor from distances in the world to real pixels.

        It is None while the camera zooms or rotates. The grid then changes in every frame, and rounding to it would
        make things tremble.
        """
        zoom, angle = self.camera.zoom, self.camera.angle
        if self._previous and self._previous[1:] != (zoom, angle):
            return None
        return _transform(zoom, angle) * pixel_scale

    def view_at(self, alpha: float, pixel_scale: float) -> View:
        """The view for a frame that lies `alpha` of the way from the previous tick to the last one."""
        lag, zoom, angle = 1 - alpha, self.camera.zoom, self.camera.angle
        old_moved, old_zoom, old_angle = self._previous or (self._moved, zoom, angle)
        transform, grid, step = _transform(zoom, angle), self.pixel_grid(pixel_scale), self._moved - old_moved
        if grid is None and lag:
            transform = _transform(zoom - (zoom - old_zoom) * lag, interpolated_angle(old_angle, angle, lag))
        middle, center = self._middle(), self.center - step * lag
        if grid is not None and self.target is not None:
            target_step = self._target_is - self._target_was
            shift = (middle - center * transform) * pixel_scale
            self._rounding.follow(shift, self._target_travel(lag, grid), step * grid, target_step * grid)
        unshaken = center
        if self._shake_left:
            center, shaken_transform = self._shaken(center, transform)
            grid, transform = grid if shaken_transform == transform else None, shaken_transform
        shift = middle - center * transform
        if grid is None:
            return View(transform, shift)
        shift = self._rounding.rounded(shift * pixel_scale)
        if self.camera.bounds is not None and not grid.imag and grid.real > 0 and self._is_in_bounds(unshaken):
            shift = kept_inside(shift, self._bounds(), grid.real, self.area, pixel_scale)
        return View(transform, shift / pixel_scale)

    def _target_travel(self, lag: float, grid: complex) -> complex:
        """How many real pixels the target lies from the point at which the rounding of its position starts."""
        place = self._target_is - (self._target_is - self._target_was) * lag
        origin = getattr(getattr(self.target, "__engine__", None), "origin", None)
        return CameraRounding.as_drawn(place * grid) if origin is None else (place - origin) * grid

    def _shaken(self, center: complex, transform: complex) -> tuple[complex, complex]:
        """The centre and the transform during a shake. At the edge of the bounds, the shake turns inwards."""
        strength = self._current_shake()
        sway = complex(*(portable_math.sin(math.tau * rate * self._shake_left + 1) for rate in _SHAKES_PER_SECOND))
        if self.camera.bounds is None or (self._is_slanted() and not self._is_in_bounds(self.center)):
            return center - sway * strength / transform, transform
        (x, y, width, height), half = self._bounds(), self.half_view(transform)
        rooms = (width - 2 * half.real, height - 2 * half.imag)
        if all(-_SLACK < room * abs(transform) < 1 for room in rooms):
            # The view fills the bounds, as in a game of one screen. Zooming in a little makes room for the shake.
            transform *= 1 + 2 * strength / min(self.area[2:])
            half = self.half_view(transform)
        offset = -sway * strength / transform
        across = _swayed(center.real, offset.real, half.real, x, width)
        return complex(across, _swayed(center.imag, offset.imag, half.imag, y, height)), transform

    def _half_size(self) -> complex:
        return complex(*(self.viewport[2:] if self.viewport else self.canvas_size())) / 2

    def _middle(self) -> complex:
        """The middle of the viewport, on the canvas."""
        return self._half_size() + complex(*self.viewport[:2]) if self.viewport else self._half_size()

    def _current_shake(self) -> float:
        return self._shake_strength * self._shake_left / self._shake_seconds if self._shake_left else 0.0

    def _aim(self) -> complex:
        """The middle of the target's box."""
        target = self.target
        width, height = getattr(target, "size", (0, 0))
        return complex(*checks.numbers("the camera's target", (target.x + width / 2, target.y + height / 2)))

    def _jump_to_target(self) -> None:
        self._target_teleports = _teleports_of(self.target)
        aim = self._aim()
        self._target_was = self._target_is = complex(self.target.x, self.target.y)
        self.camera.teleport(aim.real, aim.imag)
        self._keep_target_in_view()

    def _keep_target_in_view(self) -> None:
        """A slanted view cannot reach into a corner of the bounds. Seeing the target matters more than the bounds."""
        if self.target is None or self.camera.bounds is None or not self._is_slanted():
            return
        (x, y, width, height), aim = self._bounds(), self._aim()
        aim = complex(_inside(aim.real, 0, x, width), _inside(aim.imag, 0, y, height))
        # An upright view leaves the target this much room too, so the camera does not jump when it begins to turn.
        room = min(aim.real - x, x + width - aim.real, aim.imag - y, y + height - aim.imag)
        margin = min(room, max(getattr(self.target, "size", (0, 0)))) * self.camera.zoom
        half, transform = self._half_size(), _transform(self.camera.zoom, self.camera.angle)
        across, down = max(half.real - margin, 0), max(half.imag - margin, 0)
        offset = (aim - self.center) * transform
        seen = complex(min(max(offset.real, -across), across), min(max(offset.imag, -down), down))
        self._moved += (offset - seen) / transform

    def _is_slanted(self) -> bool:
        return bool(self.camera.angle and checks.number("camera.angle", self.camera.angle) % 90)

    def _setting(self) -> object:
        return self._moved, self.camera.zoom, self.camera.angle, self.viewport

    def _drawn_view(self) -> View | None:
        """It is None outside `draw`, and if `draw` has changed the camera since it drew through it."""
        return self._drawn[0] if self._drawn and self._drawn[1] == self._setting() else None

    def _bounds(self) -> Rect:
        bounds: Any = self.camera.bounds
        return bounds if type(bounds) is Rect else Rect(*checks.numbers("camera.bounds", bounds, 4))

    def _nearest_in_bounds(self, center: complex) -> complex:
        camera, (x, y, width, height) = self.camera, self._bounds()
        half = self._half_size() if camera.zoom == 1 and not camera.angle else self.half_view()
        return complex(_inside(center.real, half.real, x, width), _inside(center.imag, half.imag, y, height))

    def _is_in_bounds(self, center: complex) -> bool:
        """A game may assign a position outside the bounds. The camera then stays there until the tick ends."""
        return abs(self._nearest_in_bounds(center) - center) < _SLACK

    def _keep_in_bounds(self) -> None:
        if self.camera.bounds is not None:
            self.center = self._nearest_in_bounds(self.center)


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


def _swayed(center: float, offset: float, half: float, start: float, length: float) -> float:
    """Along one axis, the centre during a shake. Bounds smaller than the view cannot hold the shake back."""
    if length < 2 * half - _SLACK:
        return center + offset
    ends = [_inside(center + way, half, start, length) for way in (offset, -offset)]
    return ends[abs(ends[1] - center) > abs(ends[0] - center) + _SLACK]
