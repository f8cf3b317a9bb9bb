"""The engine's bookkeeping never gets in the way of a game's own classes."""

import copy
import pickle
import re
from dataclasses import dataclass

import pytest

from engine import BUNDLED_ASSETS, Camera, EngineError, GameObject, State
from tests.helpers import ink_box, solid


def test_public_objects_have_no_names_with_one_underscore(play):
    harness = play(assets=BUNDLED_ASSETS / "platformer")
    state = harness.state
    level = state.world.load_map("level1.tmj", solid="ground")
    thing = state.world.spawn(GameObject())
    thing.groups, thing.size = ("thing",), (4, 4)
    tasks = [owner.after(1, print) for owner in (state, thing) for _ in range(40)]
    thing.teleport(5, 5)
    thing.move_and_slide(0.1)
    state.camera.follow(thing)
    state.camera.shake()
    harness.run(ticks=3)
    for public in (thing, state, state.camera, state.world, state.assets, tasks[0], level, level.layers[0]):
        # Python renames `__name` to `_Class__name`, which cannot clash with the names in a subclass.
        assert [name for name in dir(public) if re.match("_[^_]", name) and not re.match(r"_[A-Z]\w*__", name)] == []


def test_a_games_own_underscore_names_change_nothing(play):
    names = ("_previous", "_alive", "_tasks", "_scheduler", "_in_world", "_teleports", "_moved", "_update", "_own")
    junk, log = dict.fromkeys(names, "mine"), []
    harness = play(type("Level", (State,), junk)(), size=(16, 16))
    state = harness.state
    state.camera = type("Lens", (Camera,), junk)(lambda: (16, 16))
    hero = state.world.spawn(type("Hero", (GameObject,), junk)())
    hero.sprite = harness.game.assets.image(solid(2, 2, (9, 9, 9)))
    for owner in (state, hero):
        owner.after(0, lambda: log.append("ran"))
    state.camera.follow(hero)
    hero.teleport(100, 100)
    harness.run(ticks=3)
    assert (log, ink_box(harness.screenshot()[..., :3])) == (["ran", "ran"], (8, 8, 2, 2))
    hero.destroy()
    assert len(state.world) == 0
    assert {getattr(owner, name) for owner in (state, hero, state.camera) for name in names} == {"mine"}


class Plain(GameObject):
    health = 3


class Slotted(GameObject):
    __slots__ = ("health",)


@dataclass(slots=True)
class Declared(GameObject):
    health: int = 3


def copy_by_hand(obj):
    clone = type(obj)()
    vars(clone).update(vars(obj))
    clone.health = obj.health
    return clone


@pytest.mark.parametrize("kind", [Plain, Slotted, Declared])
@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, copy_by_hand, lambda o: pickle.loads(pickle.dumps(o))])
def test_copies_of_an_object_live_their_own_lives(play, kind, clone):
    harness, model = play(), kind()
    world, model.health, model.groups = harness.state.world, 5, ("enemy",)
    first, second = world.spawn(clone(model)), world.spawn(clone(model))
    timers = [first.after(1, print), second.after(1, print)]
    first.groups = ("corpse",)
    first.destroy()
    harness.run(ticks=1)
    assert (first.alive, second.alive, model.alive, second.health) == (False, True, False, 5)
    assert [timer.done for timer in timers] == [True, False]
    assert [obj is second for obj in world.group("enemy")] == [True]


def test_destroying_a_copy_of_a_spawned_object_leaves_the_original(play):
    harness = play()
    world = harness.state.world
    original = world.spawn(Plain())
    ghost = copy.copy(original)
    with pytest.raises(EngineError, match="already"):
        world.spawn(ghost)
    ghost.destroy()
    harness.run(ticks=1)
    assert (ghost.alive, original.alive, list(world)) == (False, True, [original])


def test_a_copy_of_a_camera_moves_by_itself(play):
    camera = play(size=(100, 100)).state.camera
    other = copy.copy(camera)
    other.x, other.zoom = 0, 2
    assert (camera.view, other.view) == ((0, 0, 100, 100), (-25, 25, 50, 50))
