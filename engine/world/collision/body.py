"""What movement remembers about an object that calls `move_and_slide`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.world.collision.sweep import Solid

if TYPE_CHECKING:
    from engine.game_object import GameObject


class Body:
    def __init__(self, obj: GameObject) -> None:
        self.obj = obj
        self.top_down = False
        self.has_moved = False
        """Whether it has called `move_and_slide` since the last tick ended."""
        self.free_box: tuple[float, float, float, float] | None = None
        """The box that movement last gave it. If its box differs from this, game code has changed it."""
        self.cramped_size: tuple[float, float] | None = None
        """The size that it moves with while there is no room for the size that it has grown to."""
        self.crushers: list[GameObject] = []
        """The solids that overlap it because it could not be pushed out of their way."""

    @property
    def size(self) -> tuple[float, float]:
        return self.cramped_size or self.obj.size  # type: ignore[return-value]

    @property
    def is_unchanged(self) -> bool:
        """Whether game code has left its box alone since movement last found it free."""
        return self.free_box == (self.obj.x, self.obj.y, *self.size)

    def as_solid(self) -> Solid:
        """The body's box, as a solid that stops a move from every side."""
        obj, (width, height) = self.obj, self.size
        return Solid(obj.x, obj.y, obj.x + width, obj.y + height, (), False, obj)

    def is_crushed_by(self, solid: object) -> bool:
        return any(crusher is solid for crusher in self.crushers)

    def place(self, x: float, y: float) -> None:
        """Move the object, in a way that is not mistaken for a change by game code."""
        obj = self.obj
        if self.free_box:
            old_x, old_y, width, height = self.free_box
            self.free_box = (x + (old_x - obj.x), y + (old_y - obj.y), width, height)
        obj.x, obj.y = x, y
