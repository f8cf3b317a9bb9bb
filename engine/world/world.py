"""The objects of one state."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any, TypeVar

from engine.core import checks
from engine.core.errors import EngineError
from engine.core.geometry import Vec2
from engine.game_object import GameObject
from engine.timing.scheduler import Scheduler
from engine.world.collision.bodies import Bodies
from engine.world.collision.rays import RayHit, cast_ray
from engine.world.collision.solids import Solids
from engine.world.drawing import draw_in_order
from engine.world.groups import Callback, Groups, in_area
from engine.world.object_index import ObjectIndex
from engine.world.tilemap.map_objects import Makers, TilePictures, in_drawing_order, made_from, makers_by_class
from engine.world.tilemap.tilemap import TileMap

if TYPE_CHECKING:
    from engine.formats.files import FileName
    from engine.graphics.canvas import Canvas
    from engine.state import State

T = TypeVar("T", bound=GameObject)
_motion = attrgetter("x", "y", "vx", "vy")
_PLAIN_NUMBERS = (float, int)


class World:
    """Spawning and destroying are safe at any moment of a tick, also while looping over the world."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._objects: list[GameObject] = []
        self._new: list[GameObject] = []  # not yet started; they follow `_objects` in order
        self._doomed: deque[GameObject] = deque()
        self._leaving: list[GameObject] = []
        self._scheduler = Scheduler()
        self._closed = False
        self._groups = Groups()
        self._solids = Solids(lambda: self._objects + self._new)
        self._bodies = Bodies(self._solids)
        self._everything: ObjectIndex | None = None  # It is made by the first search that names no group.
        self._from_map: list[GameObject] = []
        self.map: TileMap | None = None

    def __len__(self) -> int:
        return len(self._objects) + len(self._new) - len(self._doomed) - len(self._leaving)

    def __iter__(self) -> Iterator[GameObject]:
        return (obj for obj in self._objects + self._new if obj._alive)

    def spawn(self, obj: T, x: float | None = None, y: float | None = None) -> T:
        """Add `obj` at x, y (by default where it is: 0, 0) and call its `awake`. It starts in the next tick."""
        if not isinstance(obj, GameObject):
            hint = f" Add the brackets: {obj.__name__}()." if isinstance(obj, type) else ""
            raise EngineError(f"world.spawn takes a GameObject, not {brief(obj)}.{hint}")
        if obj._in_world:
            raise EngineError(f"This {type(obj).__name__} is in a world already. Spawn a new one.")
        if x is not None:  # Games spawn a great deal, so a plain number is accepted without a call.
            obj.x = float(x) if type(x) in _PLAIN_NUMBERS and -1e30 < x < 1e30 else checks.number("x", x)
        if y is not None:
            obj.y = float(y) if type(y) in _PLAIN_NUMBERS and -1e30 < y < 1e30 else checks.number("y", y)
        state = self._state
        obj.game, obj.state, obj.world, obj.input, obj.assets = (
            state.game,
            state,
            self,
            state.input,
            state.assets,
        )
        obj.audio = state.audio
        obj._alive = obj._in_world = True
        obj._previous = None
        self._new.append(obj)
        if self._everything is not None:
            self._everything.add(obj)
        waking = self._groups.waking
        waking.append(obj)
        try:
            obj.awake()
        finally:
            waking.pop()
        if type(obj.size) is not tuple or len(obj.size) != 2 or type(obj.layer) is not int:
            checks.numbers(f"{type(obj).__name__}.size", obj.size)
            checks.number(f"{type(obj).__name__}.layer", obj.layer)
        if groups := obj.groups:
            self._groups.join(obj, groups)
        if obj.solid:
            self._solids.add(obj)
        return obj

    def load_map(self, path: FileName, solid: str | Sequence[str] = (), spawn: Makers = ()) -> TileMap:
        """Load a Tiled map in place of any earlier one and its objects. The world draws it.

        `solid` names the layers, of tiles or of shapes, that stop `move_and_slide`. `spawn` lists the
        classes to make for objects whose class in Tiled has the same name.
        """
        level, makers = self._state.assets._fresh_map(path), makers_by_class(spawn)
        if not isinstance(solid, str | list | tuple):
            raise EngineError(f"solid must be a layer's name or a list of them, not {brief(solid)}.")
        names = [solid] if isinstance(solid, str) else list(solid)
        wanted = [
            (placed, layer, make)
            for layer in level.layers
            for placed in in_drawing_order(layer)
            if (make := makers.get(placed.kind.casefold())) or (placed.tile and placed.visible)
        ]
        layers = dict.fromkeys(layer for name in names for layer in level._layers_named(name, groups_too=True))
        self._solids.use_layers(list(layers), [placed for placed, _, make in wanted if make])
        for obj in self._from_map:
            obj.destroy()
        self.map, self._from_map, pictures = level, [], TilePictures(level)
        for placed, layer, make in wanted:
            obj = made_from(placed, pictures, layer, make)
            # A box of another size than Tiled's stands on the middle of its floor; at a point, it starts there.
            spare = Vec2(placed.width, placed.height) - obj.size if placed.width or placed.height else Vec2()
            self._from_map.append(self.spawn(obj, placed.x + spare.x / 2, placed.y + spare.y))
        return level

    def group(self, name: str) -> list[Any]:
        """The objects whose `groups` hold `name`."""
        return self._groups.members(name)

    def on_overlap(self, first: str, second: str, enter: Callback | None = None, exit: Callback | None = None) -> None:
        """Call `enter(a, b)` when members of two groups begin to overlap, and `exit(a, b)` when that ends."""
        self._groups.watch(first, second, enter, exit)

    def at(self, x: float, y: float, group: str | None = None) -> list[Any]:
        """The objects whose box holds this point."""
        x, y = checks.numbers("The point", (x, y))
        near = self._index(group).near(x, y, x, y)
        return [o for o in near if o.x <= x < o.x + o.size[0] and o.y <= y < o.y + o.size[1] and o._alive]

    def within(self, area: Sequence[float], group: str | None = None) -> list[Any]:
        """The objects whose box overlaps `area` (x, y, width, height)."""
        x, y, width, height = checks.numbers("area", area, 4)
        near = self._index(group).near(x, y, x + width, y + height)
        return [obj for obj in in_area(near, x, y, width, height) if obj._alive]

    def raycast(self, start: Sequence[float], end: Sequence[float], group: str | None = None) -> RayHit | None:
        """The first solid, or member of `group`, on the way from `start` to `end`. What it starts inside is ignored."""
        targets = None if group is None else self._groups.index(group)
        return cast_ray(Vec2(*checks.numbers("start", start)), Vec2(*checks.numbers("end", end)), self._solids, targets)

    def draw(self, canvas: Canvas) -> None:
        """Draw every object, lowest layer first."""
        # One that has its own `start` may need it in order to draw.
        ready = [obj for obj in self._new if type(obj).start is GameObject.start]
        draw_in_order(canvas, self._objects + ready, self.map._views if self.map else [])

    def _index(self, group: str | None) -> ObjectIndex:
        if group is not None:
            return self._groups.index(group)
        if self._everything is None:
            self._everything = ObjectIndex()
            self._everything.replace(self._objects + self._new)
        return self._everything

    def _moved_away(self, obj: GameObject) -> None:
        self._bodies.forget([obj])
        if obj.solid:
            self._solids.add(obj)

    def _remember(self) -> None:
        for part in (self._groups, self._solids, self._bodies, self._everything):
            if part is not None:
                part.begin_tick()
        for obj in chain(self._objects, self._new):
            obj._previous = (obj.x, obj.y, obj.angle)

    def _start_new(self) -> None:
        while self._new:
            starting, self._new = self._new, []
            self._objects += starting
            for obj in starting:
                if obj._alive:
                    obj.start()

    def _update(self, dt: float) -> None:
        for obj in self._objects:
            if obj._alive:
                obj.update(dt)
        self._scheduler.run()
        self._bodies.end_tick()
        self._groups.notify()

    def _remove_destroyed(self) -> None:
        if not self._doomed:
            return
        try:
            while self._doomed:  # an `on_destroy` may destroy others
                obj = self._doomed.popleft()
                self._leaving.append(obj)
                obj.on_destroy()
        finally:
            for obj in self._leaving:
                obj._in_world = False
                if self._everything is not None:
                    self._everything.remove(obj)
            self._groups.leave(self._leaving)
            self._bodies.forget(self._leaving)
            self._leaving.clear()
            self._objects = [obj for obj in self._objects if obj._in_world]
            self._new = [obj for obj in self._new if obj._in_world]

    def _close(self) -> None:
        self._closed = True
        self._state._end_tasks()
        for obj in self:
            obj.destroy()
        try:
            self._remove_destroyed()
        finally:
            for part in (self._groups, self._solids, self._bodies):
                part.close()
            if self._everything is not None:
                self._everything.drop_grid()

    def _motion_bytes(self) -> bytes:
        """Every object's place and velocity, for a replay's checksum."""
        try:
            return array("d", chain.from_iterable(map(_motion, self))).tobytes()
        except TypeError:
            for obj in self:
                checks.numbers(f"{type(obj).__name__}'s x, y, vx and vy", _motion(obj), 4)
            raise
