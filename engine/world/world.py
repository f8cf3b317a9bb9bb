"""The objects of one state."""

from __future__ import annotations

import math
from array import array
from collections import deque
from collections.abc import Iterator
from itertools import chain
from operator import attrgetter
from reprlib import repr as brief
from typing import TYPE_CHECKING, TypeVar

from engine.core import checks
from engine.core.errors import EngineError
from engine.world.game_object import GameObject

if TYPE_CHECKING:
    from engine.graphics.canvas import Canvas
    from engine.state import State

T = TypeVar("T", bound=GameObject)
_layer = attrgetter("layer")
_motion = attrgetter("x", "y", "vx", "vy")


class World:
    """Spawning and destroying are safe at any moment of a tick, also while looping over the world."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._objects: list[GameObject] = []
        self._new: list[GameObject] = []  # not yet started; they follow `_objects` in order
        self._doomed: deque[GameObject] = deque()
        self._leaving: list[GameObject] = []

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
        if x is not None:
            obj.x = checks.number("x", x)
        if y is not None:
            obj.y = checks.number("y", y)
        state = self._state
        obj.game, obj.state, obj.world, obj.input, obj.assets = (
            state.game,
            state,
            self,
            state.input,
            state.assets,
        )
        obj._alive = obj._in_world = True
        obj._previous = None
        self._new.append(obj)
        obj.awake()
        return obj

    def draw(self, canvas: Canvas) -> None:
        """Draw every object, lowest layer first."""
        # One that has its own `start` may need it in order to draw.
        ready = [obj for obj in self._new if type(obj).start is GameObject.start]
        lag, plain_draw = 1 - canvas.alpha, GameObject.draw
        for obj in sorted(self._objects + ready, key=_layer):
            if not obj._alive:
                continue
            x, y, angle = now = obj.x, obj.y, obj.angle
            if lag and obj._previous:
                old_x, old_y, old_angle = obj._previous
                x -= (x - old_x) * lag
                y -= (y - old_y) * lag
                if angle != old_angle:
                    angle -= math.remainder(angle - old_angle, 360) * lag
            if type(obj).draw is plain_draw:
                obj._draw_sprite(canvas, x, y, angle)
                continue
            obj.x, obj.y, obj.angle = x, y, angle
            try:
                obj.draw(canvas)
            finally:
                obj.x, obj.y, obj.angle = now

    def _remember(self) -> None:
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
            self._leaving.clear()
            self._objects = [obj for obj in self._objects if obj._in_world]
            self._new = [obj for obj in self._new if obj._in_world]

    def _close(self) -> None:
        for obj in self:
            obj.destroy()
        self._remove_destroyed()

    def _motion_bytes(self) -> bytes:
        """Every object's place and velocity, for a replay's checksum."""
        try:
            return array("d", chain.from_iterable(map(_motion, self))).tobytes()
        except TypeError:
            for obj in self:
                checks.numbers(f"{type(obj).__name__}'s x, y, vx and vy", _motion(obj), 4)
            raise
