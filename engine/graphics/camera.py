"""`state.camera`: which part of the world the canvas shows."""

import math
from collections.abc import Callable, Sequence
from reprlib import repr as brief
from typing import Any, Self

from engine.core import checks
from engine.core.color import ColorLike
from engine.core.errors import EngineError
from engine.core.geometry import Rect, Vec2
from engine.graphics.camera_motion import CameraMotion


class Camera:
    """Chooses the part of the world that the canvas shows. Each state has one as `self.camera`.

    At first, a point has the same coordinates in the world and on the canvas. `State.add_camera` makes more cameras.

    Example:
        self.camera.zoom = 2
        self.camera.follow(hero, smoothing=0.15, bounds=level.bounds)
    """

    def __init__(self, canvas_size: Callable[[], tuple[int, int]]) -> None:
        """The engine makes this. Use `self.camera` or `self.add_camera`.

        Args:
            canvas_size: A function that returns the canvas's width and height, in pixels.
        """
        self.zoom = 1.0
        """How many canvas pixels one pixel of the world covers, from 0.001 to 1000."""
        self.angle = 0.0
        """The degrees by which the camera is rotated clockwise. The world seems to rotate the other way."""
        self.bounds: Sequence[float] | None = None
        """An area of the world (x, y, width, height) that the view stays inside, or None.

        A slanted view leaves the area where it would otherwise lose sight of its target.
        """
        self.background: ColorLike | None = None
        """The colour with which a state's default `draw` fills the viewport first. With None it is not filled."""
        self.__engine__ = CameraMotion(self, canvas_size)

    def __copy__(self) -> Self:
        """The copy moves independently of the original."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self))
        copy.__engine__ = self.__engine__.copy_for(copy)
        return copy

    @property
    def x(self) -> float:
        """The x of the world's point that is at the middle of the viewport. You can assign to it."""
        return self.__engine__.center.real

    @x.setter
    def x(self, x: float) -> None:
        self.__engine__.center = complex(checks.number("camera.x", x), self.y)

    @property
    def y(self) -> float:
        """The y of the world's point that is at the middle of the viewport. You can assign to it."""
        return self.__engine__.center.imag

    @y.setter
    def y(self, y: float) -> None:
        self.__engine__.center = complex(self.x, checks.number("camera.y", y))

    @property
    def viewport(self) -> Rect:
        """The area of the canvas that the camera draws in, as x, y, width and height in whole pixels.

        You can assign to it. At first, and after you assign None, it is the whole canvas.
        """
        return self.__engine__.area

    @viewport.setter
    def viewport(self, viewport: Sequence[float] | None) -> None:
        self.__engine__.set_viewport(None if viewport is None else _whole_area(viewport))

    @property
    def view(self) -> Rect:
        """The smallest upright area of the world that contains all that the camera shows."""
        half = self.__engine__.half_view()
        return Rect(self.x - half.real, self.y - half.imag, 2 * half.real, 2 * half.imag)

    def teleport(self, x: float, y: float) -> None:
        """Look at another point at once, so that no frame shows the way there. The view stays inside `bounds`.

        Args:
            x: The x of the world's point to put at the middle of the viewport.
            y: The y of that point.

        Raises:
            EngineError: `x` or `y` is not a finite number.
        """
        self.x, self.y = x, y
        self.__engine__.finish_teleport()

    def follow(
        self,
        target: Any,
        *,
        smoothing: float = 0.0,
        dead_zone: Sequence[float] = (0, 0),
        bounds: Sequence[float] | None = None,
    ) -> None:
        """Keep a target at the middle of the viewport. The camera jumps to a new target at once.

        Args:
            target: Anything with `x` and `y`. If it has a `size`, the camera aims at the middle of that box.
                None stops following.
            smoothing: The seconds in which the camera covers about two thirds of its distance to the target.
                With 0, the camera does not lag behind.
            dead_zone: The width and height, in pixels of the world, of an area around the middle of the view.
                The camera does not move while the target is inside it.
            bounds: A new value for the camera's `bounds`. None keeps the current value.

        Raises:
            EngineError: The target has no `x` and `y`, or another argument is not made of suitable numbers.
        """
        if target is not None and not (hasattr(target, "x") and hasattr(target, "y")):
            raise EngineError(f"The camera can follow anything with x and y, but not {brief(target)}.")
        smoothing, dead_zone = checks.number("smoothing", smoothing, 0), checks.numbers("dead_zone", dead_zone)
        if bounds is not None:
            self.bounds = Rect(*checks.numbers("bounds", bounds, 4))
        self.__engine__.follow(target, smoothing, dead_zone)

    def shake(self, strength: float = 4.0, seconds: float = 0.3) -> None:
        """Shake the picture, less and less. `x` and `y` do not change. A stronger shake that is running goes on.

        The view stays inside `bounds`. At their edge, the picture shakes inwards.

        Args:
            strength: The farthest that the picture moves, in canvas pixels.
            seconds: The game time until the shake has faded out.

        Raises:
            EngineError: An argument is negative, or not a number.
        """
        self.__engine__.shake(checks.number("strength", strength, 0), checks.number("seconds", seconds, 0))

    def to_screen(self, x: float, y: float) -> Vec2:
        """Convert a point of the world to canvas pixels.

        Args:
            x: The point's x in the world.
            y: The point's y in the world.

        Returns:
            Where the canvas shows the point, not counting any shake. Once `draw` has drawn through the camera, it is
            the exact place in that frame, with the shake.

        Raises:
            EngineError: The point is not two finite numbers.
        """
        point = self.__engine__.to_screen(complex(*checks.numbers("The point", (x, y))))
        return Vec2(point.real, point.imag)

    def to_world(self, x: float, y: float) -> Vec2:
        """Convert a point of the canvas to the world, as in `camera.to_world(*self.input.mouse)`.

        Args:
            x: The point's x in canvas pixels.
            y: The point's y in canvas pixels.

        Returns:
            The point of the world that is shown there, not counting any shake. Once `draw` has drawn through the
            camera, it is the exact point in that frame, with the shake.

        Raises:
            EngineError: The point is not two finite numbers.
        """
        point = self.__engine__.to_world(complex(*checks.numbers("The point", (x, y))))
        return Vec2(point.real, point.imag)


def _whole_area(viewport: Sequence[float]) -> Rect:
    """The edges are rounded, so that viewports which touch still do."""
    x, y, width, height = checks.numbers("viewport", viewport, 4)
    if not (width >= 1 and height >= 1 and max(abs(x), abs(y), width, height) <= 1_000_000):
        raise EngineError(
            f"The viewport {brief(viewport)} is empty or absurdly large. "
            "Give x, y, width and height in canvas pixels, with a width and a height of 1 or more."
        )
    left, top, right, bottom = (math.floor(edge + 0.5) for edge in (x, y, x + width, y + height))
    return Rect(left, top, right - left, bottom - top)
