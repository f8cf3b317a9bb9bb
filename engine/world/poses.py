"""Gives objects their x, y and angle for one frame, and puts the game's own values back afterwards.

A backend rounds each edge to a pixel. If an object moved by parts of a pixel, its sprite and whatever is drawn beside
it would cross to the next pixel in different frames. So an object moves in whole real pixels, counted from its
`origin`, and objects that move alike take their steps in the same frame. An object that never moved stays exact.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from types import MemberDescriptorType
from typing import TYPE_CHECKING, Any, Self

from engine.core import checks
from engine.core.interpolation import interpolated_angle
from engine.graphics.render.view import ROUNDING, STEP_ROUNDING
from engine.world.assignments import has_own_setattr

if TYPE_CHECKING:
    from engine.game_object import GameObject
    from engine.graphics.camera import Camera
    from engine.graphics.canvas import Canvas
    from engine.world.families import Families, Link

Pose = tuple[float, float, float]
"""An object's x, y and angle."""

CROWD = 200
"""If more objects than this have moved, only the cameras' targets and what moves with them are rounded."""
_SMALLEST_BOX = 4  # A box of at least this size is taken to be measured in pixels.
_ALIKE = 1e6  # Moves that differ by less than one part in this of a pixel count as the same.
_ODD = 0.4321  # This keeps moves of a round length away from the border between two such parts.


def between_ticks(previous: Pose, x: float, y: float, angle: float, lag: float) -> Pose:
    """Go back from x, y and the angle towards `previous` by the share `lag`."""
    old_x, old_y, old_angle = previous
    if angle != old_angle:
        angle = interpolated_angle(old_angle, angle, lag)
    return x - (x - old_x) * lag, y - (y - old_y) * lag, angle


class Poses:
    """A posed object's `previous` is None, so that it is not interpolated twice. `with` blocks may nest."""

    def __init__(self, floor_of: Callable[[GameObject], GameObject | None], families: Families) -> None:
        self._floor_of, self._families = floor_of, families
        self._children: list[tuple[Link, Pose, Pose | None]] = []  # Each has its own pose and its `previous`.
        self._has_plain_pose: dict[type, bool] = {}
        self._depth = 0
        # Each posed object adds five items: itself, x, y, angle and `previous`. Thousands of tuples would keep the
        # garbage collector busy.
        self._saved: list[Any] = []
        self._rounded: list[tuple[GameObject, float, float, float, float]] = []  # The exact x and y, and the origin.
        self._grid: complex | None = None
        self._unposed: list[GameObject] = []

    def note_start(self, obj: GameObject) -> None:
        """Assigning to a property could change the game, so an object that has one for its pose gets no origin."""
        if self._has_plain_pose.get(type(obj)) or self._can_pose(type(obj)):
            try:
                obj.__engine__.origin = obj.x + obj.y * 1j
            except TypeError:
                raise_for_pose(obj)
                raise

    def for_frame(self, canvas: Canvas, objects: list[GameObject], cameras: list[Camera]) -> Self:
        if not self._depth:
            self._context, self._lag = canvas.__engine__, 1 - canvas.alpha
            self._objects, self._cameras = objects, cameras
        return self

    def __enter__(self) -> Self:
        self._depth += 1
        if self._depth == 1:
            self._families.is_paused = True
            self._outer_listener, self._context.on_pixel_grid = self._context.on_pixel_grid, self.round_to
            try:
                if self._objects:
                    self._pose_moved_objects()
                if self._families.links:
                    self._pose_children()
            except BaseException:
                self.__exit__()
                raise
        return self

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._context.on_pixel_grid = self._outer_listener
            for link, pose, previous in self._children:
                link.child.x, link.child.y, link.child.angle = pose
                link.child.__engine__.previous = previous
            for obj, x, y, angle, previous in self._saved_rows():
                obj.x, obj.y, obj.angle = x, y, angle
                obj.__engine__.previous = previous
            self._saved, self._rounded, self._unposed, self._grid = [], [], [], None
            self._children, self._families.is_paused = [], False

    def pose_all(self) -> None:
        """A crowd is interpolated as it is drawn. Call this before game code runs that may look at any object."""
        objects, self._unposed = self._unposed, []
        lag, saved = self._lag, self._saved
        for obj in objects:
            record = obj.__engine__
            previous = record.previous
            x, y, angle = now = obj.x, obj.y, obj.angle
            if previous and previous != now and record.origin is not None:
                saved += (obj, x, y, angle, previous)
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
        self._round(grid)
        self._place_children()

    def _can_pose(self, kind: type) -> bool:
        if kind not in self._has_plain_pose:
            found = [getattr(kind, name, None) for name in ("x", "y", "angle")]
            is_computed = any(hasattr(each, "__get__") and type(each) is not MemberDescriptorType for each in found)
            self._has_plain_pose[kind] = not (is_computed or has_own_setattr(kind))
        return self._has_plain_pose[kind]

    def _pose_children(self) -> None:
        """A child is shown at its offset from where its parent is shown, so that rounding never parts the two."""
        for link in self._families.parents_first():
            child = link.child
            if self._can_pose(type(child)):
                pose, previous = (child.x, child.y, child.angle), child.__engine__.previous
                self._children.append((link, pose, previous))
                child.angle, child.__engine__.previous = self._shown(child)[2], None
        self._place_children()

    def _place_children(self) -> None:
        for link, _, _ in self._children:
            link.child.x, link.child.y = link.place_in_frame(*self._shown(link.parent)[:2], self._lag)

    def _shown(self, obj: GameObject) -> Pose:
        pose, previous = (obj.x, obj.y, obj.angle), obj.__engine__.previous
        return between_ticks(previous, *pose, self._lag) if previous and previous != pose else pose

    def _round(self, grid: complex | None) -> None:
        if grid is None:
            for obj, x, y, _, _ in self._rounded:
                obj.x, obj.y = x, y
            return
        # The complex products are written out, because this loop is then twice as fast.
        cos, sin, back_cos, back_sin = grid.real, grid.imag, (1 / grid).real, (1 / grid).imag
        for obj, x, y, left, top in self._rounded:
            right, down = x - left, y - top
            across, below = right * cos - down * sin + STEP_ROUNDING, right * sin + down * cos + STEP_ROUNDING
            across, below = across // 1.0, below // 1.0
            left, top = left + across * back_cos - below * back_sin, top + across * back_sin + below * back_cos
            # Where rounding changes nothing, the game sees its own number, which may be an int.
            obj.x = x if -1e-9 < left - x < 1e-9 else left
            obj.y = y if -1e-9 < top - y < 1e-9 else top

    def _pose_moved_objects(self) -> None:
        moved = _moved(self._objects, bool(self._lag))
        targets = [camera.__engine__.target for camera in self._cameras]
        targets = [each for each in targets if each is not None and self._is_ours(each)]
        if moved is None:
            self._unposed = self._objects if self._lag else []
            moved = _moving_with(targets, self._objects)
        if targets:  # They come first, so that the others adapt to their steps.
            moved = list({id(obj): obj for obj in (*targets, *moved)}.values())
        if moved:
            grid = self._cameras[0].__engine__.pixel_grid(self._context.pixel_scale)
            self._pose(moved, grid.real if grid and not grid.imag else 0.0, set(map(id, targets)))
            self.round_to(grid)

    def _pose(self, objects: list[GameObject], upright_grid: float, followed: set[int]) -> None:
        # For each length of a move, these hold how far the first object that made it is from its origin.
        leaders_across: dict[float, float] = {}
        leaders_down: dict[float, float] = {}
        lag, saved, rounded = self._lag, self._saved, self._rounded
        for obj in objects:
            record, x, y, angle = obj.__engine__, obj.x, obj.y, obj.angle
            previous, origin = record.previous, record.origin
            assert origin is not None
            saved += (obj, x, y, angle, previous)
            record.previous = None
            left, top = origin.real, origin.imag
            if previous:
                try:
                    if move := ((x - previous[0]) * _ALIKE + _ODD) // 1.0:
                        left += leaders_across.setdefault(move, left - x) - (left - x)
                    if move := ((y - previous[1]) * _ALIKE + _ODD) // 1.0:
                        top += leaders_down.setdefault(move, top - y) - (top - y)
                    elif obj.on_floor and upright_grid:
                        top = self._top_on_floor(obj, top, upright_grid)
                    if lag:
                        obj.x, obj.y, obj.angle = x, y, angle = between_ticks(previous, x, y, angle, lag)
                except TypeError:
                    raise_for_pose(obj)
                    raise
                if (left != origin.real or top != origin.imag) and abs(left + top) < 1e15:  # NaN must not be kept.
                    record.origin = complex(left, top)
            # Any other object may count in units of its own, such as a board's cells. Half a unit would show there.
            if obj.sprite is not None or max(obj.size) >= _SMALLEST_BOX or id(obj) in followed:
                rounded.append((obj, x, y, left, top))

    def _is_ours(self, target: Any) -> bool:
        is_started = getattr(getattr(target, "__engine__", None), "origin", None) is not None
        return is_started and target.world.__engine__.state.camera is self._cameras[0]

    def _top_on_floor(self, obj: GameObject, top: float, grid: float) -> float:
        """The origin's y. If rounding would part an object from its floor, the object takes the floor's rounding."""
        floor, floor_top = self._floor_of(obj), obj.y
        if floor is not None and floor.__engine__.origin is not None:
            floor_top += floor.__engine__.origin.imag - self._own_y(floor)
        feet = [
            ((start + obj.size[1]) * grid + ROUNDING) // 1 + ((obj.y - start) * grid + STEP_ROUNDING) // 1
            for start in (top, floor_top)
        ]
        return top if feet[0] == feet[1] else floor_top

    def _saved_rows(self) -> Iterator[tuple[Any, ...]]:
        return zip(*[iter(self._saved)] * 5, strict=True)

    def _own_y(self, obj: GameObject) -> float:
        """The y that the game gave an object, which may have been posed already."""
        return next((y for other, _, y, _, _ in self._saved_rows() if other is obj), obj.y)


def raise_for_pose(obj: GameObject) -> None:
    """Name the value that is not a number."""
    checks.numbers(f"{type(obj).__name__}'s position", (obj.x, obj.y))
    checks.number(f"{type(obj).__name__}.angle", obj.angle)


def _moved(objects: list[GameObject], is_between_ticks: bool) -> list[GameObject] | None:
    """The objects that this frame shows away from their origin, or turning. It is None if they are a crowd."""
    moved = []
    for obj in objects:
        record = obj.__engine__
        origin = record.origin
        if origin is not None and (
            obj.x != origin.real
            or obj.y != origin.imag
            or (is_between_ticks and record.previous != (obj.x, obj.y, obj.angle))
        ):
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
