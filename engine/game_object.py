"""A thing in the world, with a life cycle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from engine.core import checks
from engine.core.attached import attached
from engine.core.geometry import Rect, Vec2
from engine.graphics.image import Image, registry_of
from engine.graphics.sprite import Sprite
from engine.timing.scheduler import Scheduler, Timed
from engine.world.collision.movement import Bump, move_and_slide
from engine.world.group_names import GroupsAttribute, notice_groups
from engine.world.tilemap.tile_picture import TilePicture

if TYPE_CHECKING:
    from engine.assets import Assets
    from engine.audio import Audio
    from engine.formats.tiled.model import MapObject
    from engine.game import Engine
    from engine.graphics.canvas import Canvas
    from engine.input.input import Input
    from engine.state import State
    from engine.world.world import World

_DEFAULTS = {
    **dict.fromkeys(("x", "y", "vx", "vy", "angle"), 0.0),
    "layer": 0,
    "sprite": None,
    "flip_x": False,
    "size": (0, 0),
}


class GameObject(Timed):
    """Subclass it and override the hooks you need. It needs no `super().__init__()`.

    x and y are the top-left corner of its box, whose width and height are `size`.
    """

    x: float
    y: float
    vx: float
    vy: float
    angle: float
    """Turns the sprite around its middle. The box stays upright."""
    flip_x: bool
    sprite: Image | Sprite | None
    layer: float
    """Higher layers are drawn later. Within a layer, the order is that of spawning."""
    size: Sequence[float]
    groups: Sequence[str] = GroupsAttribute(())  # type: ignore[assignment]
    """Names for `world.group`, queries and `on_overlap`. Assign a new tuple to change them."""
    solid = False
    """Whether its box stops `move_and_slide`. A solid that moves carries those who stand on it."""
    one_way = False
    """Whether, if solid, it stops only what lands on it from above."""
    on_floor = on_wall = on_ceiling = False
    """What the last `move_and_slide` met."""
    placed: MapObject | None = None
    """The object in the map that it was spawned from."""

    game: Engine = attached("awake")
    state: State = attached("awake")
    world: World = attached("awake")
    input: Input = attached("awake")
    assets: Assets = attached("awake")
    audio: Audio = attached("awake")

    _alive: bool
    _previous: tuple[float, float, float] | None
    _teleports = 0
    _assigned_groups: Any = None
    _in_world = False
    _defaults = tuple(_DEFAULTS.items())

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._defaults = tuple(entry for entry in _DEFAULTS.items() if not hasattr(cls, entry[0]))
        notice_groups(cls)

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        if (args or kwargs) and cls.__init__ is object.__init__:
            raise TypeError(f"{cls.__name__}() takes no arguments. Give its place to world.spawn(obj, x, y).")
        # Not class attributes: Python reads an attribute faster when the class has none of that name.
        self = object.__new__(cls)
        for name, default in cls._defaults:
            setattr(self, name, default)
        self._alive = False
        self._previous = None
        hash(self)  # This takes its number now. Later it might be `draw` that first asks for it.
        return self

    def awake(self) -> None:
        """Called by `world.spawn`, at once."""

    def start(self) -> None:
        """Called once before the first `update`, when the objects spawned along with this one are awake too."""

    def update(self, dt: float) -> None:
        """Called in every tick, after the state's own `update`."""

    def draw(self, canvas: Canvas) -> None:
        """While this runs, x, y and angle hold their values for the frame, between two ticks."""
        self._draw_sprite(canvas, self.x, self.y, self.angle)

    def on_destroy(self) -> None:
        """Called at the end of the tick in which it was destroyed, or when its state exits."""

    def destroy(self) -> None:
        """Leave the world. Safe at any time, and more than once."""
        if self._alive:
            self._alive = False
            self.world._doomed.append(self)
            if self._tasks:
                self._end_tasks()

    def teleport(self, x: float, y: float) -> None:
        """Move with no glide from the old place. A camera that follows jumps too."""
        self.x, self.y = checks.number("x", x), checks.number("y", y)
        self._previous = None
        self._teleports += 1
        self.on_floor = False
        if self._in_world:
            self.world._moved_away(self)

    def move_and_slide(self, dt: float, *, top_down: bool = False) -> list[Bump]:
        """Move by vx and vy, sliding along solids. Returns what it met; speed into that is lost.

        Ramps of up to 50 degrees are floor. With `top_down` there is no floor: every solid is a wall.
        Call it in every tick, also while standing still: only then do moving solids push this object.
        """
        return move_and_slide(self.world._bodies, self, dt, top_down)

    @property
    def alive(self) -> bool:
        """From `spawn` until `destroy`."""
        return self._alive

    @property
    def position(self) -> Vec2:
        return Vec2(self.x, self.y)

    @position.setter
    def position(self, position: Sequence[float]) -> None:
        try:
            self.x, self.y = position
        except (TypeError, ValueError):
            checks.numbers("position", position)
            raise

    @property
    def velocity(self) -> Vec2:
        return Vec2(self.vx, self.vy)

    @velocity.setter
    def velocity(self, velocity: Sequence[float]) -> None:
        self.vx, self.vy = checks.numbers("velocity", velocity)

    @property
    def box(self) -> Rect:
        return Rect(self.x, self.y, *self.size)

    def _scheduler(self) -> Scheduler:
        return self.world._scheduler

    def _is_timed(self) -> bool:
        return self._alive

    def _draw_sprite(self, canvas: Canvas, x: float, y: float, angle: float) -> None:
        """A sprite larger than the box stands on the middle of the box's floor."""
        sprite = self.sprite
        if sprite is None:
            return
        if type(sprite) is TilePicture:
            self._draw_tile(canvas, sprite, x, y, angle)
            return
        image: Any = sprite.image if type(sprite) is not Image and isinstance(sprite, Sprite) else sprite
        registry_of(image)
        width, height = self.size
        if width or height:
            x += (width - image.width) / 2
            y += height - image.height
        if angle:
            canvas.image(image, x + image.width / 2, y + image.height / 2, angle, 1, "center", flip_x=self.flip_x)
        elif self.flip_x:
            canvas.image(image, x, y, flip_x=True)
        else:
            canvas.image(image, x, y)

    def _draw_tile(self, canvas: Canvas, picture: TilePicture, x: float, y: float, angle: float) -> None:
        width, height = self.size if any(self.size) else picture.placed_size
        middle = (x + width / 2, y + (height - picture.placed_size[1] / 2))
        picture.draw(canvas, middle, picture.placed_size, angle, self.flip_x)
