"""Gives objects their x, y and angle for one frame, and puts the game's own values back afterwards.

A backend rounds each edge to a pixel. If an object moved by parts of a pixel, its sprite and whatever is drawn beside
it would cross to the next pixel in different frames. So an object moves in whole real pixels, counted from its
`origin`, and objects that move alike take their steps in the same frame. An object that never moved stays exact.
"""

from __future__ import annotations

from collections.abc import Callable
from types import MemberDescriptorType
from typing import TYPE_CHECKING, Any, Self

from engine.core import checks
from engine.core.interpolation import interpolated_angle
from engine.graphics.render.view import ROUNDING, whole_steps
from engine.world.assignments import has_own_setattr

if TYPE_CHECKING:
    from engine.game_object import GameObject
    from engine.graphics.camera import Camera
    from engine.graphics.canvas import Canvas

Pose = tuple[float, float, float]
"""An object's x, y and angle."""

CROWD = 200
"""If more objects than this have moved, only the cameras' targets and what moves with them are rounded."""
_ALIKE = 1 << 20  # Moves that differ by less than one part in this of a pixel count as the same.


def between_ticks(previous: Pose, x: float, y: float, angle: float, lag: float) -> Pose:
    """Go back from x, y and the angle towards `previous` by the share `lag`."""
    old_x, old_y, old_angle = previous
    if angle != old_angle:
        angle = interpolated_angle(old_angle, angle, lag)
    return x - (x - old_x) * lag, y - (y - old_y) * lag, angle


class Poses:
    """A posed object's `previous` is None, so that it is not interpolated twice. `with` blocks may nest."""

    def __init__(self, floor_of: Callable[[GameObject], GameObject | None]) -> None:
        self._floor_of = floor_of
        self._has_plain_pose: dict[type, bool] = {}
        self._depth = 0
        self._saved: list[tuple[GameObject, float, float, float, Pose | None]] = []
        self._rounded: list[tuple[GameObject, complex, complex]] = []  # Each with its exact place and its origin.
        self._grid: complex | None = None
        self._unposed: list[GameObject] = []

    def note_start(self, obj: GameObject) -> None:
        """Assigning to a property could change the game, so an object that has one for its pose gets no origin."""
        kind = type(obj)
        if kind not in self._has_plain_pose:
            found = [getattr(kind, name, None) for name in ("x", "y", "angle")]
            is_computed = any(hasattr(each, "__get__") and type(each) is not MemberDescriptorType for each in found)
            self._has_plain_pose[kind] = not (is_computed or has_own_setattr(kind))
        if self._has_plain_pose[kind]:
            try:
                obj.__engine__.origin = obj.x + obj.y * 1j
            except TypeError:
                raise_for_pose(obj)
                raise

    def for_frame(self, canvas: Canvas, objects: list[GameObject], cameras: list[Camera]) -> Self:
        if not self._depth:
            self._context, self._lag, self._objects, self._cameras = (
                canvas.__engine__,
                1 - canvas.alpha,
                objects,
                cameras,
            )
        return self

    def __enter__(self) -> Self:
        self._depth += 1
        if self._depth == 1:
            self._outer_listener, self._context.on_pixel_grid = self._context.on_pixel_grid, self.round_to
            try:
                if self._objects:
                    self._pose_moved_objects()
            except BaseException:
                self.__exit__()
                raise
        return self

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._context.on_pixel_grid = self._outer_listener
            for obj, x, y, angle, previous in self._saved:
                obj.x, obj.y, obj.angle = x, y, angle
                obj.__engine__.previous = previous
            self._saved, self._rounded, self._unposed, self._grid = [], [], [], None

    def pose_all(self) -> None:
        """A crowd is interpolated as it is drawn. Call this before game code runs that may look at any object."""
        objects, self._unposed = self._unposed, []
        lag, save = self._lag, self._saved.append
        for obj in objects:
            record = obj.__engine__
            previous = record.previous
            if previous and record.origin is not None:
                x, y, angle = obj.x, obj.y, obj.angle
                save((obj, x, y, angle, previous))
                record.previous = None
                try:
                    obj.x, obj.y, obj.angle = between_ticks(previous, x, y, angle, lag)
                except TypeError:
                    raise_for_pose(obj)
                    raise

    def round_to(self, grid: complex | None) -> None:
        """`grid` is the factor from distances in the world to real pixels. With None, nothing is rounded."""
        if grid == self._grid:
            return
        self._grid = grid
        for obj, exact, origin in self._rounded:
            place = origin + whole_steps((exact - origin) * grid) / grid if grid else exact
            # Where rounding changes nothing, the game sees its own number, which may be an int.
            if not abs(place.real - obj.x) < 1e-9:
                obj.x = place.real
            if not abs(place.imag - obj.y) < 1e-9:
                obj.y = place.imag

    def _pose_moved_objects(self) -> None:
        targets = [camera.__engine__.target for camera in self._cameras]
        targets = [each for each in targets if self._is_ours(each)]
        moved = _moved(self._objects)
        if moved is None:
            self._unposed = self._objects if self._lag else []
            moved = _moving_with(targets, self._objects)
        if not (targets or moved):
            return
        grid = self._cameras[0].__engine__.pixel_grid(self._context.pixel_scale)
        # The targets come first, so that the others adapt to their steps.
        leaders: tuple[dict[float, float], dict[float, float]] = ({}, {})
        for obj in {id(obj): obj for obj in (*targets, *moved)}.values():
            try:
                if obj.on_floor and grid and not grid.imag:
                    self._keep_on_floor(obj, grid.real)
                self._pose(obj, leaders)
            except TypeError:
                raise_for_pose(obj)
                raise
        self.round_to(grid)

    def _is_ours(self, target: Any) -> bool:
        is_started = getattr(getattr(target, "__engine__", None), "origin", None) is not None
        return is_started and target.world.__engine__.state.camera is self._cameras[0]

    def _keep_on_floor(self, obj: GameObject, grid: float) -> None:
        """If rounding would leave a row of pixels between an object and its floor, it takes the floor's rounding."""
        record, floor = obj.__engine__, self._floor_of(obj)
        if record.origin is None or not record.previous or record.previous[1] != obj.y:
            return
        floor_origin = floor.__engine__.origin if floor is not None else None
        tops = (
            record.origin.imag,
            obj.y if floor is None or floor_origin is None else obj.y - floor.y + floor_origin.imag,
        )
        feet = [((top + obj.size[1]) * grid + ROUNDING) // 1 + whole_steps((obj.y - top) * grid).real for top in tops]
        if abs(feet[0] - feet[1]) >= 1:
            record.origin = complex(record.origin.real, tops[1])

    def _pose(self, obj: GameObject, leaders: tuple[dict[float, float], dict[float, float]]) -> None:
        """`leaders` has, for each axis and each length of a move, how far the first such object is from its origin."""
        record, x, y, angle = obj.__engine__, obj.x, obj.y, obj.angle
        previous, origin = record.previous, record.origin
        assert origin is not None
        self._saved.append((obj, x, y, angle, previous))
        record.previous = None
        if previous and previous != (x, y, angle):
            left, top = origin.real, origin.imag
            if move := _key(x - previous[0]):
                left = x - leaders[0].setdefault(move, x - left)
            if move := _key(y - previous[1]):
                top = y - leaders[1].setdefault(move, y - top)
            if abs(complex(left, top) - origin) < 1e15:  # Once an origin is NaN, it would stay so.
                origin = record.origin = complex(left, top)
            if self._lag:
                obj.x, obj.y, obj.angle = between_ticks(previous, x, y, angle, self._lag)
        self._rounded.append((obj, obj.x + obj.y * 1j, origin))


def raise_for_pose(obj: GameObject) -> None:
    """Name the value that is not a number."""
    checks.numbers(f"{type(obj).__name__}'s position", (obj.x, obj.y))
    checks.number(f"{type(obj).__name__}.angle", obj.angle)


def _key(move: float) -> float:
    # The odd offset keeps moves of a round length away from the border between two keys.
    return (move * _ALIKE + 0.4321) // 1


def _moved(objects: list[GameObject]) -> list[GameObject] | None:
    """The objects that are away from their origin, or changed in the last tick. It is None if they are a crowd."""
    moved = []
    for obj in objects:
        record = obj.__engine__
        origin, x, y = record.origin, obj.x, obj.y
        if origin is not None and (x != origin.real or y != origin.imag or record.previous != (x, y, obj.angle)):
            moved.append(obj)
            if len(moved) > CROWD:
                return None
    return moved


def _moving_with(targets: list[GameObject], objects: list[GameObject]) -> list[GameObject]:
    """The objects that moved as far across or as far down in the last tick as a target did."""
    found: list[GameObject] = []
    for target in targets:
        old_x, old_y, _ = target.__engine__.previous or (target.x, target.y, 0)
        across, down = target.x - old_x, target.y - old_y
        if across or down:
            across, down, slack = across or 1e30, down or 1e30, 1 / _ALIKE
            found += [
                obj
                for obj in objects
                if (old := obj.__engine__.previous)
                and (abs(obj.x - old[0] - across) < slack or abs(obj.y - old[1] - down) < slack)
                and obj.__engine__.origin is not None
            ]
    return found
