"""The life cycle of a world's objects. The world holds this record as `world.__engine__`, and each tick calls it."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Iterator
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING

from engine.core import checks
from engine.game_object import GameObject
from engine.timing.scheduler import Scheduler
from engine.world.collision.bodies import Bodies
from engine.world.collision.solids import Solids
from engine.world.families import Families
from engine.world.groups import Groups
from engine.world.look_attributes import StyledObjects
from engine.world.object_index import ObjectIndex
from engine.world.object_record import ObjectRecord, own_record
from engine.world.poses import Poses
from engine.world.shadow_casters import ShadowCasters

if TYPE_CHECKING:
    from engine.graphics.camera import Camera
    from engine.graphics.canvas import Canvas
    from engine.state import State
    from engine.world.world import World

_motion = attrgetter("x", "y", "vx", "vy")


class WorldRecord:
    """Keeps the objects in order, and tells the groups, solids and bodies when an object comes or goes."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.scheduler = Scheduler()
        self.groups = Groups(self._all)
        self.solids = Solids(self._all)
        self.bodies = Bodies(self.solids)
        self.styled = StyledObjects(self._all)
        self.families = Families()
        self.from_map: list[GameObject] = []
        """The objects that the last `load_map` spawned."""
        self.added_cameras: list[Camera] = []
        """The cameras that show this world besides the state's own."""
        self._poses = Poses(self.bodies.floor_of, self.families)
        self._started: list[GameObject] = []
        self._new: list[GameObject] = []  # These are awake, but their `start` has not been called.
        self._destroyed: deque[GameObject] = deque()  # These wait for their `on_destroy`.
        self._leaving: list[GameObject] = []  # These have had their `on_destroy`, and are about to be removed.
        self._everything: ObjectIndex | None = None  # The first search that names no group makes this index.

    def count(self) -> int:
        return len(self._started) + len(self._new) - len(self._destroyed) - len(self._leaving)

    def living(self) -> Iterator[GameObject]:
        return (obj for obj in self._all() if obj.__engine__.alive)

    def drawable(self) -> list[GameObject]:
        """An object with its own `start` may need that call in order to draw, so it is left out until then."""
        return self._started + [obj for obj in self._new if type(obj).start is GameObject.start]

    def cameras(self) -> list[Camera]:
        return [self.state.camera, *self.added_cameras]

    def posed(self, canvas: Canvas) -> Poses:
        """Use this in a `with` statement. Inside the block, objects have their positions for this frame."""
        return self._poses.for_frame(canvas, self._started, self.cameras())

    def shadow_casters(self, alpha: float) -> ShadowCasters:
        return ShadowCasters(self.solids, (obj for obj in self.drawable() if obj.__engine__.alive), alpha)

    def index(self, group: str | None) -> ObjectIndex:
        """The members of a group, or with None all objects, for a search by position."""
        if self.families.links:
            self.families.settle_unnoticed()
        if group is not None:
            return self.groups.index(group)
        if self._everything is None:
            self._everything = ObjectIndex()
            self._everything.replace(self._all())
        return self._everything

    def add(self, obj: GameObject, world: World) -> None:
        """Attach an object and call its `awake`. It joins its groups after that, since `awake` may choose them."""
        state, old = self.state, obj.__engine__
        obj.game, obj.state, obj.world = state.game, state, world
        obj.input, obj.assets, obj.audio = state.input, state.assets, state.audio
        obj.__engine__ = ObjectRecord(obj, True, old.teleports, old.has_own_groups)
        self._new.append(obj)
        if self._everything is not None:
            self._everything.add(obj)
        groups = self.groups
        if type(obj) not in self.styled.plain_kinds or old.looks:
            if type(obj) not in groups.classes.kinds:
                groups.classes.add(type(obj))
            self.styled.welcome(obj, old.looks is not None)
        if self.families.links:
            self.families.settle(obj)
        groups.waking.append(obj)
        try:
            obj.awake()
        finally:
            groups.waking.pop()
        if type(obj.size) is not tuple or len(obj.size) != 2 or type(obj.layer) is not int:
            checks.numbers(f"{type(obj).__name__}.size", obj.size)
            checks.number(f"{type(obj).__name__}.layer", obj.layer)
        if names := obj.groups:
            groups.join(obj, names)
        if obj.solid:
            self.solids.add(obj)

    def destroy(self, obj: GameObject) -> None:
        """The object stays in the lists until `remove_destroyed`, so that no loop over them is disturbed."""
        self._destroyed.append(obj)
        record = obj.__engine__
        if record.owner is not obj:  # Games destroy many objects, so the usual case needs no call.
            record = own_record(obj)
        record.alive = False
        if record.jobs:
            record.end()
        if self.families.links:
            for child in self.families.children(obj):
                child.destroy()

    def note_teleport(self, obj: GameObject) -> None:
        self.bodies.forget([obj])
        if obj.solid:
            self.solids.add(obj)
        if self.families.links:
            self.families.note_teleport(obj)

    def begin_tick(self, dt: float) -> None:
        self.scheduler.now += dt
        self.remember_positions()

    def remember_positions(self) -> None:
        """Note where each object and camera is. Frames are drawn between there and its place after the tick."""
        self.families.begin_tick()
        self.styled.begin_tick()
        self.groups.begin_tick()
        self.solids.begin_tick()
        self.bodies.begin_tick()
        if self._everything is not None:
            self._everything.begin_tick()
        for objects in (self._started, self._new):
            for obj in objects:
                obj.__engine__.previous = (obj.x, obj.y, obj.angle)
        for camera in self.cameras():
            camera.__engine__.remember_position()

    def start_new_objects(self) -> None:
        while self._new:  # A `start` may spawn more objects.
            starting, self._new = self._new, []
            self._started += starting
            waiting = iter(starting)
            try:
                for obj in waiting:
                    if obj.__engine__.alive:
                        obj.start()
                        self._poses.note_start(obj)
            finally:
                if rest := list(waiting):  # A `start` has raised an error. Under --watch, the game goes on later.
                    del self._started[-len(rest) :]
                    self._new[:0] = rest

    def update(self, dt: float) -> None:
        """Update the objects, run the tasks, let moved solids push, and then report overlaps."""
        if self.families.links:
            self.families.settle_unnoticed()
        for obj in self._started:
            if obj.__engine__.alive:
                obj.update(dt)
        self.scheduler.run()
        self.families.settle_all()
        self.bodies.end_tick()
        self.families.settle_unnoticed()
        self.groups.report_overlaps()
        self.styled.end_tick()

    def update_cameras(self, dt: float) -> None:
        self.families.settle_unnoticed()
        for camera in self.cameras():
            camera.__engine__.update(dt)

    def remove_destroyed(self) -> None:
        if not self._destroyed:
            return
        try:
            while self._destroyed:  # An `on_destroy` may destroy more objects.
                obj = self._destroyed.popleft()
                self._leaving.append(obj)
                obj.on_destroy()
        finally:
            for obj in self._leaving:
                obj.__engine__.owner = None
                if self._everything is not None:
                    self._everything.remove(obj)
            self.groups.leave(self._leaving)
            self.bodies.forget(self._leaving)
            self.styled.forget(self._leaving)
            self.families.forget(self._leaving)
            self._leaving.clear()
            self._started = [obj for obj in self._started if obj.__engine__.owner is obj]
            self._new = [obj for obj in self._new if obj.__engine__.owner is obj]

    def close(self) -> None:
        """Destroy every object, because the state is exiting."""
        for obj in self.living():
            obj.destroy()
        try:
            self.remove_destroyed()
        finally:
            for part in (self.groups, self.solids, self.bodies, self.families):
                part.close()
            if self._everything is not None:
                self._everything.drop_grid()

    def motion_bytes(self) -> bytes:
        """Every object's position and velocity, for a replay's checksum."""
        try:
            return array("d", chain.from_iterable(map(_motion, self.living()))).tobytes()
        except TypeError:
            for obj in self.living():
                checks.numbers(f"{type(obj).__name__}'s x, y, vx and vy", _motion(obj), 4)
            raise

    def _all(self) -> list[GameObject]:
        """All objects in the order of spawning, including those that were destroyed in this tick."""
        return self._started + self._new
