"""Groups, and searches by place among many objects."""

import math
import random
from dataclasses import dataclass

import pytest

from engine import GameObject, State
from engine.testing import Harness


class Enemy(GameObject):
    size, groups = (8, 8), ("enemy",)


class Corpse(GameObject):
    size, groups = (8, 8), "corpse"


class Tagged:
    groups = ("enemy",)


class Mixed(Tagged, GameObject):
    pass


@dataclass(eq=False)
class Declared(GameObject):
    groups: tuple = ("enemy",)


@pytest.mark.parametrize("kind", [Enemy, Mixed, Declared])
def test_assigning_groups_takes_effect_at_once(play, kind):
    world = play().state.world
    first, second = world.spawn(kind()), world.spawn(kind())
    first.groups += ("boss",)
    assert (world.group("enemy"), world.group("boss")) == ([first, second], [first])
    first.groups = "corpse"
    assert (world.group("enemy"), world.group("boss"), world.group("corpse")) == ([second], [], [first])
    assert (kind.groups, first.groups, second.groups) == (("enemy",), "corpse", ("enemy",))


@pytest.mark.parametrize("spawned_first", [True, False])
@pytest.mark.parametrize("reassigned", ["own class", "base class", "class that inherited them"])
def test_assigning_groups_counts_after_the_class_was_given_new_ones(play, spawned_first, reassigned):
    class Base(GameObject):
        groups = ("old",)

    class Child(Base):
        pass

    world = play().state.world
    thing = Base() if reassigned == "own class" else Child()
    if spawned_first:
        world.spawn(thing)
    (Child if reassigned == "class that inherited them" else Base).groups = ("new",)
    if not spawned_first:
        world.spawn(thing)
    for thing.groups in (("first",), ("second",)):
        assert world.group(thing.groups[0]) == [thing]
    later = world.spawn(type(thing)())
    assert (thing.groups, world.group("first"), world.group("new")) == (("second",), [], [later])


def test_an_object_keeps_its_own_groups_when_its_class_is_given_new_ones(play):
    class Thing(GameObject):
        groups = ("old",)

    harness, met = play(), []
    world = harness.state.world
    early, waiting, target = world.spawn(Thing()), Thing(), world.spawn(Thing())
    early.groups, target.groups, early.size, target.size = ("own",), ("target",), (4, 4), (4, 4)
    Thing.groups = ("new",)
    waiting.groups = ("waiting",)
    world.on_overlap("new", "target", enter=lambda *pair: met.append(pair))
    Thing.groups = ("newer",)
    early.groups += ("new",)
    harness.run(ticks=1)
    assert (early.groups, met) == (("own", "new"), [(early, target)])
    assert [world.spawn(waiting)] == world.group("waiting")


def test_a_change_of_groups_ends_and_begins_overlaps_and_leaves_nothing_behind(play):
    harness, log = play(), []
    world = harness.state.world
    world.on_overlap("enemy", "corpse", enter=lambda *_: log.append("enter"), exit=lambda *_: log.append("exit"))
    _, other = world.spawn(Enemy()), world.spawn(Enemy())
    for other.groups in (("corpse",), ()):
        harness.run(ticks=1)
    assert log == ["enter", "exit"]
    other.groups = ("corpse",)
    other.destroy()
    harness.run(ticks=1)
    other.groups = ("enemy",)
    assert (len(world.group("enemy")), len(world.__engine__.groups.index("corpse"))) == (1, 0)


def test_groups_that_are_set_in_awake_count_when_it_returns(play):
    class Late(GameObject):
        def awake(self):
            self.groups = ["enemy"]
            self.groups.append("late")
            self.rank = len(self.world.group("enemy"))

    world = play().state.world
    late = world.spawn(Late())
    assert (late.rank, world.group("enemy"), world.group("late")) == (0, [late], [late])


def test_searches_stay_exact_however_the_boxes_change(play):
    class Thing(GameObject):
        size, groups = (10, 10), ("thing",)

    class Child(Thing):
        pass

    class Computed(Thing):
        width = 5
        size = property(lambda self: (self.width, 5), lambda self, size: setattr(self, "width", size[0]))

    class Guarded(Thing):
        def __setattr__(self, name, value):
            vars(self)[name] = value

    harness, rng = play(size=(8, 8), draw=False), random.Random(1)
    world = harness.state.world

    def spawn():
        world.spawn(rng.choice([Thing, Thing, Child, Computed, Guarded])(), rng.uniform(-300, 300), rng.uniform(0, 300))

    def resize_list(obj):
        obj.size = size = [1, 1]
        world.at(0, 0), world.at(0, 0, "thing")
        size[0] = 300

    changes = [
        lambda obj: setattr(obj, "x", rng.choice([rng.uniform(-300, 300), 32, 64, -32])),
        lambda obj: setattr(obj, "position", (rng.uniform(-300, 300), rng.uniform(0, 300))),
        lambda obj: setattr(obj, "y", rng.choice([obj.y + 40, 1e20, math.nan])),
        lambda obj: setattr(obj, "size", (rng.choice([0, 31, 32, 500]), rng.choice([1, 128]))),
        lambda obj: setattr(obj, "width", rng.uniform(0, 200)),
        lambda obj: setattr(Child, "size", (rng.uniform(1, 99), 20)),
        lambda obj: obj.destroy() or spawn(),
        resize_list,
    ]
    for _ in range(150):
        spawn()
    found = 0
    for step in range(1500):
        rng.choice(changes)(rng.choice(list(world)))
        area, group = (rng.uniform(-300, 300), rng.uniform(0, 300), 60, 60), rng.choice([None, "thing"])
        assert world.within(area, group) == [obj for obj in world if obj.box.overlaps(area)]
        assert world.at(*area[:2], group) == [obj for obj in world if obj.box.contains(area[:2])]
        found += len(world.within(area))
        if step % 100 == 99:
            harness.run(ticks=1)
    assert found > 3000


def test_rays_and_moves_find_a_solid_that_was_assigned_a_far_place_in_this_tick(play):
    class Wall(GameObject):
        size, solid, groups = (10, 10), True, ("wall",)

    class Target(GameObject):
        size, groups = (10, 10), ("target",)

    world = play().state.world
    for kind, group in ((Wall, None), (Target, "target")):
        things = [world.spawn(kind(), 20 * index, 0) for index in range(100)]
        for index, thing in enumerate(things):
            thing.position = (9000, 1000 + 20 * index)
            assert world.raycast((8990, thing.y + 5), (9020, thing.y + 5), group).object is thing


def test_classes_are_plain_again_when_the_searches_stop_or_the_state_ends():
    class Thing(GameObject):
        pass

    with Harness(State(), size=(8, 8), draw=False) as harness:
        world = harness.state.world
        for index in range(100):
            world.spawn(Thing(), index).x += 1
        assert "__setattr__" not in vars(Thing)
        for end in (lambda: harness.run(ticks=125), lambda: harness.game.change_state(State())):
            for index in range(100):
                world.at(index, 0)
            assert "__setattr__" in vars(Thing)
            end()
            assert "__setattr__" not in vars(Thing)


ACTIONS = {
    "at": lambda obj: obj.world.at(obj.x, obj.y),
    "within": lambda obj: obj.world.within(obj.box, "busy"),
    "raycast": lambda obj: obj.world.raycast(obj.position, (obj.x + 100, obj.y), "busy"),
    "slide": lambda obj: obj.move_and_slide(1 / 60),
    "teleport": lambda obj: obj.teleport(obj.x, 5) or obj.move_and_slide(1 / 60),
}


@pytest.mark.parametrize("action", ACTIONS)
def test_four_times_the_objects_take_about_four_times_the_work(play, action):
    class Counted(float):
        def __lt__(self, other):
            nonlocal comparisons
            comparisons += 1
            return float(self) < other

        def __le__(self, other):
            nonlocal comparisons
            comparisons += 1
            return float(self) <= other

    class Busy(GameObject):
        size, solid, groups = (16, 16), True, ("busy",)

        def awake(self):
            self.x = Counted(self.x)

        def update(self, dt):
            ACTIONS[action](self)
            self.x = Counted(self.x + 1)

    work = []
    for count in (100, 400):
        harness, comparisons = play(size=(8, 8), draw=False), 0
        harness.state.world.on_overlap("busy", "busy", enter=print)
        for index in range(count):
            harness.state.world.raycast((40 * index, -50), (40 * index, 0))
            harness.state.world.spawn(Busy(), 40 * index, 0)
        harness.run(ticks=3)
        work.append(comparisons)
    assert 0 < work[1] < 5.5 * work[0]
