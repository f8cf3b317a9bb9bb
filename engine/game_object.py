"""A thing in the world, with a life cycle."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any, Self

from engine.core import checks
from engine.core.attached import attached
from engine.core.color import Color, ColorLike
from engine.core.errors import EngineError
from engine.core.geometry import Rect, Vec2
from engine.core.numbering import next_number
from engine.graphics.image import Image
from engine.graphics.sprite import Sprite
from engine.world.collision.movement import Bump, move_and_slide
from engine.world.group_names import GroupsAttribute, notice_groups
from engine.world.look_attributes import keep_names_of_mixins, look, own_looks
from engine.world.object_record import NEVER_SPAWNED, ObjectRecord, own_record
from engine.world.pixel_overlap import overlaps_pixels
from engine.world.sprite_drawing import draw_sprite
from engine.world.timed import Timed

if TYPE_CHECKING:
    from engine.assets import Assets
    from engine.audio import Audio
    from engine.formats.tiled.model import MapObject
    from engine.game import Engine
    from engine.graphics.canvas import Canvas
    from engine.input.input import Input
    from engine.state import State
    from engine.world.world import World

_MOTION = ("x", "y", "vx", "vy", "angle")
_DEFAULTS = (*_MOTION, "layer", "sprite", "flip_x", "size")


class GameObject(Timed):
    """A thing in a state's world, such as a hero, a coin or a bullet.

    Subclass it, override the hooks that you need, and give an instance to `world.spawn`. A subclass needs no
    `super().__init__()`. Names that begin with one underscore are all yours: the engine uses none of them.

    Example:
        class Ball(GameObject):
            size = (8, 8)

            def awake(self):
                self.sprite = self.assets.image("ball.png")

            def update(self, dt):
                self.vy += 900 * dt
                self.move_and_slide(dt)
    """

    x: float
    """The left edge of the object's box, in pixels of the world."""
    y: float
    """The top edge of the object's box, in pixels of the world. It grows downwards."""
    vx: float
    """The speed to the right, in pixels per second. Only `move_and_slide` applies it."""
    vy: float
    """The speed downwards, in pixels per second. Only `move_and_slide` applies it."""
    angle: float
    """The degrees by which the sprite is rotated clockwise around its middle. The box stays upright."""
    flip_x: bool
    """Whether the sprite is mirrored from left to right."""
    flip_y: bool = look()
    """Whether the sprite is mirrored from top to bottom."""
    visible: bool = look()
    """Whether the object is drawn. While it is False, `draw` is not called. The object still updates and collides."""
    alpha: float = look()
    """How opaque the sprite is, from 0 (invisible) to 1, which is the default."""
    scale: float | Sequence[float] = look()
    """The sprite's size as a factor, or a pair for x and y. Its bottom edge's middle stays put, and so does the box."""
    tint: ColorLike | None = look()
    """A colour that multiplies the sprite's colours. The default is white, which changes nothing."""
    sprite: Image | Sprite | None
    """What the default `draw` shows. The middle of its bottom edge is at the middle of the box's bottom edge."""
    layer: float
    """Objects with a higher layer are drawn later, and so in front. Within a layer, the order is that of spawning."""
    size: Sequence[float]
    """The box's width and height, in pixels. It is (0, 0) at first, and collisions need a larger one."""
    groups: Sequence[str] = GroupsAttribute(())  # type: ignore[assignment]
    """The names of the object's groups, for `world.group`, searches and `on_overlap`. Assign a tuple to change them."""
    solid = False
    """Whether the box stops other objects' `move_and_slide`. A solid that moves carries the objects on it."""
    one_way = False
    """Whether a solid object stops only what lands on it from above."""
    on_floor = False
    """Whether the object stood on a floor at the end of its last `move_and_slide`."""
    on_wall = False
    """Whether the last `move_and_slide` met a wall."""
    on_ceiling = False
    """Whether the last `move_and_slide` met a ceiling."""
    placed: MapObject | None = None
    """The object in the Tiled map from which this object was spawned, or None."""
    parent: Any
    """The object that this one follows. Only an object that was spawned with `parent=` has this attribute."""
    offset: Vec2
    """Only for a child: the pixels from its unflipped parent's `x` and `y` to its own. You can assign or tween it."""

    game: Engine = attached("awake")
    """The engine. This and the five attributes below are there from `awake` on."""
    state: State = attached("awake")
    """The state in whose world the object was spawned."""
    world: World = attached("awake")
    """The world in which the object was spawned."""
    input: Input = attached("awake")
    """The keyboard, mouse and gamepads, as the object's state sees them."""
    assets: Assets = attached("awake")
    """Loads images, sheets, sounds, fonts and maps."""
    audio: Audio = attached("awake")
    """Plays sound effects and music."""

    __engine__: ObjectRecord
    __lacks = (True,) * len(_DEFAULTS)  # For each of these attributes, whether the class leaves it to its objects.

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.__lacks = tuple(not hasattr(cls, name) for name in _DEFAULTS)
        keep_names_of_mixins(cls, GameObject)
        notice_groups(cls)

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        """Make an object that is in no world yet. It takes arguments only if its class has an `__init__`."""
        if (args or kwargs) and cls.__init__ is object.__init__:
            raise TypeError(f"{cls.__name__}() takes no arguments. Give its place to world.spawn(obj, x, y).")
        # The defaults are not class attributes, because Python reads an attribute faster when the class has none.
        self = object.__new__(cls)
        x, y, vx, vy, angle, layer, sprite, flip_x, size = cls.__lacks
        if x and y and vx and vy and angle:  # Plain assignments are several times as fast as `setattr`.
            self.x = self.y = self.vx = self.vy = self.angle = 0.0
        else:
            for name in compress(_MOTION, cls.__lacks):
                setattr(self, name, 0.0)
        if layer:
            self.layer = 0
        if sprite:
            self.sprite = None
        if flip_x:
            self.flip_x = False
        if size:
            self.size = (0, 0)
        self.__engine__ = NEVER_SPAWNED
        # The object gets its number now. If `draw` asked for it first, replays would depend on drawing.
        self.__number = next_number()
        return self

    def __hash__(self) -> int:
        """The object's number, so that a set of objects has the same order in every run."""
        return self.__number

    def awake(self) -> None:
        """Called at once by `world.spawn`. Load the object's sprite and set it up here."""

    def start(self) -> None:
        """Called once before the first `update`, when the objects that were spawned with this one are awake too."""

    def update(self, dt: float) -> None:
        """Called in every tick, after the state's own `update`.

        Args:
            dt: The length of the tick, in seconds.
        """

    def draw(self, canvas: Canvas) -> None:
        """Called in every frame while `visible` is true. By default it draws `sprite`, with the object's looks.

        While it runs, every object's `x`, `y` and `angle` hold their values for this frame, which lies between two
        ticks. `x` and `y` change in steps of one pixel of the screen. The object's own `alpha`, `scale` and `tint` hold
        their values for this frame too.

        Args:
            canvas: The canvas to draw on.
        """
        draw_sprite(self, self.sprite, canvas, self.x, self.y, self.angle)

    def on_destroy(self) -> None:
        """Called at the end of the tick in which the object was destroyed, or when its state exits."""

    def destroy(self) -> None:
        """Take the object out of its world, with its children, and cancel its tasks. This is always safe to call."""
        if self.__engine__.alive:
            self.world.__engine__.destroy(self)

    def teleport(self, x: float, y: float) -> None:
        """Move at once, so that no frame shows the object on its way. A camera that follows the object jumps too.

        Args:
            x: The new left edge of the box, in pixels.
            y: The new top edge of the box, in pixels.

        Raises:
            EngineError: `x` or `y` is not a finite number.
        """
        self.x, self.y = checks.number("x", x), checks.number("y", y)
        self.on_floor = False
        record = own_record(self)
        record.previous = None
        if record.origin is not None:
            record.origin = complex(self.x, self.y)
        record.teleports += 1
        if record.owner is not None:
            self.world.__engine__.note_teleport(self)

    def move_and_slide(self, dt: float, *, top_down: bool = False, slip: float = 0) -> list[Bump]:
        """Move by `vx` and `vy`, and slide along the solids in the way. The speed towards those solids is lost.

        It sets `on_floor`, `on_wall` and `on_ceiling`. Call it in every tick, also while the object stands still,
        because moving solids push only the objects that do.

        Args:
            dt: The seconds to move for. This is usually the `dt` of `update`.
            top_down: Whether every solid is a wall. Otherwise slopes of up to 50 degrees are floors.
            slip: With `top_down`, the object slips round a corner that it clips by at most this many pixels.

        Returns:
            A `Bump` for each thing that the object met, in order.

        Raises:
            EngineError: The position or the speed is not a number, or the move is over a million pixels long.
                It is also raised if `slip` is not from 0 to 1,000, or is given without `top_down`.
        """
        return move_and_slide(self.world.__engine__.bodies, self, dt, top_down, slip)

    def flash(self, color: ColorLike = "white", seconds: float = 0.1) -> None:
        """Fill the sprite's shape with one colour for a moment, as when the object is hit. It replaces an older flash.

        Args:
            color: The colour. With an alpha below 255, the sprite shows through.
            seconds: The game time that the flash lasts, 0 or more. With 0, a running flash ends.

        Raises:
            EngineError: `color` is not a colour, `seconds` is negative, or the object has not been spawned.
        """
        color, ends = Color.of(color), self.world.__engine__.scheduler.now + checks.number("seconds", seconds, 0)
        looks = own_looks(self)
        looks.flash_color, looks.flash_ends = color, ends

    def overlaps_pixels(self, other: GameObject) -> bool:
        """Find out whether two objects' sprites cover a common pixel of the world.

        Each sprite counts with its current frame, flips, `scale` and `angle`. A pixel of a sprite counts if it is at
        least half opaque in the image. `visible`, `alpha` and `tint` make no difference.

        Args:
            other: The other object.

        Returns:
            Whether they overlap. It is False if one of the two has no `sprite`.

        Raises:
            EngineError: `other` is not a `GameObject`, or a sprite, position, angle or scale cannot be drawn.
        """
        if not isinstance(other, GameObject):
            raise EngineError(f"overlaps_pixels takes another GameObject, not {brief(other)}.")
        if self.__engine__.alive:
            self.world.__engine__.families.settle_unnoticed()
        return overlaps_pixels(self, other)

    @property
    def alive(self) -> bool:
        """Whether the object has been spawned, and not yet destroyed."""
        return self.__engine__.alive

    @property
    def position(self) -> Vec2:
        """`x` and `y` as a vector. You can assign any pair of numbers to it."""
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
        """`vx` and `vy` as a vector. You can assign any pair of numbers to it."""
        return Vec2(self.vx, self.vy)

    @velocity.setter
    def velocity(self, velocity: Sequence[float]) -> None:
        self.vx, self.vy = checks.numbers("velocity", velocity)

    @property
    def box(self) -> Rect:
        """The rectangle that `x`, `y` and `size` describe. Collisions and searches use it."""
        return Rect(self.x, self.y, *self.size)
