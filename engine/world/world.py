"""`state.world`: the objects of one state."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any, TypeVar

from engine.core import checks
from engine.core.errors import EngineError
from engine.core.geometry import Vec2
from engine.game_object import GameObject
from engine.graphics.canvas import Canvas, checked_canvas
from engine.world.drawing import draw_in_order
from engine.world.groups import Callback
from engine.world.searches import WorldSearches
from engine.world.tilemap.map_objects import Makers, TilePictures, made_from, makers_by_class
from engine.world.tilemap.object_layers import in_drawing_order
from engine.world.tilemap.tilemap import TileMap
from engine.world.world_record import WorldRecord

if TYPE_CHECKING:
    from engine.formats.files import FileName
    from engine.state import State

T = TypeVar("T", bound=GameObject)
_PLAIN_NUMBERS = (float, int)


class World(WorldSearches):
    """The objects and the map of one state. Each state and object has it as `self.world`.

    `len(world)` counts the living objects, and `for obj in world` gives them in the order of spawning.
    Spawning and destroying are safe at any moment of a tick, also inside such a loop.

    Example:
        hero = self.world.spawn(Hero(), 40, 100)
        for coin in self.world.within(hero.box, "coin"):
            coin.destroy()
    """

    def __init__(self, state: State) -> None:
        """The engine makes this. Use `self.world`."""
        self.__engine__ = WorldRecord(state)
        self.map: TileMap | None = None
        """The map that `load_map` loaded last, or None."""
        self.y_sort = False
        """Whether the objects of a layer are drawn in the order of their bottom edges, with the lowest in front."""

    def __len__(self) -> int:
        """The number of living objects."""
        return self.__engine__.count()

    def __iter__(self) -> Iterator[GameObject]:
        """The living objects, in the order of spawning. Objects that are spawned during the loop are left out."""
        return self.__engine__.living()

    def spawn(self, obj: T, x: float | None = None, y: float | None = None, parent: GameObject | None = None) -> T:
        """Add an object and call its `awake`. Its `start` and first `update` follow in the next tick.

        Args:
            obj: A new instance of a `GameObject` subclass.
            x: The left edge of its box, in pixels. By default the object keeps its own `x`, which is 0 at first.
            y: The top edge of its box, in pixels. By default the object keeps its own `y`.
            parent: An object that this one follows, flips with and is destroyed with. `x` and `y` then count from
                the parent's `x` and `y`, as if the parent were not flipped, and they become the object's `offset`.

        Returns:
            The same object.

        Raises:
            EngineError: `obj` is not a `GameObject`, it is in a world already, or its position, `size` or `layer`
                is not made of numbers, or `parent` is not another object of this world.
        """
        if not isinstance(obj, GameObject):
            hint = f" Add the brackets: {obj.__name__}()." if isinstance(obj, type) else ""
            raise EngineError(f"world.spawn takes a GameObject, not {brief(obj)}.{hint}")
        if obj.__engine__.owner is not None:
            raise EngineError(f"This {type(obj).__name__} is in a world already. Spawn a new one.")
        if parent is not None:
            self.__spawn_child(obj, x, y, parent)
            return obj
        if x is not None:  # Games spawn many objects, so a plain number is accepted without a call.
            obj.x = float(x) if type(x) in _PLAIN_NUMBERS and -1e30 < x < 1e30 else checks.number("x", x)
        if y is not None:
            obj.y = float(y) if type(y) in _PLAIN_NUMBERS and -1e30 < y < 1e30 else checks.number("y", y)
        self.__engine__.add(obj, self)
        return obj

    def __spawn_child(self, obj: GameObject, x: float | None, y: float | None, parent: GameObject) -> None:
        if not isinstance(parent, GameObject):
            raise EngineError(f"parent must be a GameObject, not {brief(parent)}.")
        parents_world = getattr(parent, "world", None)
        if parents_world is not None and parents_world is not self:
            raise EngineError(f"The parent {type(parent).__name__} is in another state's world. Spawn its child there.")
        own_x, own_y = checks.numbers(f"{type(obj).__name__}.offset", getattr(obj, "offset", (obj.x, obj.y)))
        offset = Vec2(own_x if x is None else checks.number("x", x), own_y if y is None else checks.number("y", y))
        record = self.__engine__
        record.families.adopt(obj, parent, offset)
        record.add(obj, self)
        record.families.settle(obj)  # Its `awake` may have given it a sprite, whose size decides where it flips to.
        if parents_world is self and not parent.alive:
            obj.destroy()

    def load_map(self, path: FileName, solid: str | Sequence[str] = (), spawn: Makers = ()) -> TileMap:
        """Load a Tiled map, which the world then draws. It replaces any earlier map and that map's objects.

        Args:
            path: The name of the map's file, in Tiled's XML or JSON format.
            solid: The name of a layer or group of layers that stops `move_and_slide`, or a list of such names.
                The layers can hold tiles or shapes. By default nothing in the map is solid.
            spawn: The classes to spawn for the map's objects whose class in Tiled has the same name, in any letter
                case. It can also be a dict from Tiled's class name to a function that makes an object.

        Returns:
            The map, which is also `world.map`.

        Raises:
            EngineError: The file cannot be found or read, `solid` names no layer, or `spawn` makes no `GameObject`.
        """
        record = self.__engine__
        level, makers = record.state.assets.__engine__.new_map(path), makers_by_class(spawn)
        if not isinstance(solid, str | list | tuple):
            raise EngineError(f"solid must be a layer's name or a list of them, not {brief(solid)}.")
        names = [solid] if isinstance(solid, str) else list(solid)
        wanted = [
            (placed, layer, make)
            for layer in level.layers
            for placed in in_drawing_order(layer)
            if (make := makers.get(placed.kind.casefold())) or (placed.tile and placed.visible)
        ]
        layers = [layer for name in names for layer in level.__engine__.layers_named(name, groups_too=True)]
        record.solids.use_layers(list(dict.fromkeys(layers)), [placed for placed, _, make in wanted if make])
        level.__engine__.taken_over = {placed.id for placed, _, make in wanted if make}
        for obj in record.from_map:
            obj.destroy()
        self.map, record.from_map, pictures = level, [], TilePictures(level)
        for placed, layer, make in wanted:
            obj = made_from(placed, pictures, layer, make)
            # The two boxes share the middle of their bottom edges. A point in Tiled gives the top-left corner.
            spare = Vec2(placed.width, placed.height) - obj.size if placed.width or placed.height else Vec2()
            record.from_map.append(self.spawn(obj, placed.x + spare.x / 2, placed.y + spare.y))
        return level

    def group(self, name: str) -> list[Any]:
        """Find the members of a group.

        Args:
            name: A name that some class or object has in its `groups`.

        Returns:
            A new list of the living members, in the order in which they joined.

        Raises:
            EngineError: No class or object has named this group.
        """
        return self.__engine__.groups.members(name)

    def on_overlap(self, first: str, second: str, enter: Callback | None = None, exit: Callback | None = None) -> None:
        """Have functions called when members of two groups begin or stop overlapping. It is checked once a tick.

        Args:
            first: The name of one group.
            second: The name of the other group. It can be the same group.
            enter: Called as `enter(a, b)` when a member `a` of `first` begins to overlap a member `b` of `second`.
            exit: Called as `exit(a, b)` when the two stop overlapping, or one of them is destroyed.

        Raises:
            EngineError: A group is unknown, or neither `enter` nor `exit` is a function.
        """
        self.__engine__.groups.watch(first, second, enter, exit)

    def draw(self, canvas: Canvas) -> None:
        """Draw the map and every object, the lowest layer first. A state's default `draw` calls this.

        Args:
            canvas: The canvas to draw on. Call this inside `canvas.through(camera)` to use a camera.

        Raises:
            EngineError: `canvas` is not a canvas, or an object's sprite or position cannot be drawn.
        """
        record = self.__engine__
        with record.posed(checked_canvas(canvas)) as poses:
            poses.round_to(canvas.__engine__.pixel_grid)
            record.styled.begin_frame()
            level = self.map.__engine__ if self.map else None
            draw_in_order(canvas, record.drawable(), level, self.y_sort, record.families, poses)
