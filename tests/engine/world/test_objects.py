import pytest

from engine import EngineError, GameObject, Sprite, State, Vec2
from tests.helpers import Scripted, ink_box, solid


class Logged(GameObject):
    def __init__(self, log):
        for hook in ("awake", "start", "update", "on_destroy"):
            setattr(self, hook, lambda *_, hook=hook: log.append(hook))


def test_the_life_cycle_runs_in_order(play):
    log = []
    harness = play(Scripted(update=lambda state, dt: log.append("state")))
    thing = harness.state.world.spawn(Logged(log), 3, 4)
    assert (log, thing.position) == (["awake"], Vec2(3, 4))
    harness.run(ticks=2)
    thing.destroy()
    thing.destroy()
    harness.run(ticks=2)
    assert log == ["awake", "start", "state", "update", "state", "update", "state", "on_destroy", "state"]


def test_destroying_and_spawning_during_an_update_skips_nobody(play):
    updated = []

    class Splitter(GameObject):
        def update(self, dt):
            updated.append(self.x)
            self.destroy()
            self.world.spawn(Splitter(), self.x + 100)

    harness = play()
    for x in range(10):
        harness.state.world.spawn(Splitter(), x)
    harness.run(ticks=2)
    assert updated == [*range(10), *range(100, 110)]
    assert len(harness.state.world) == 10


def test_removing_many_objects_takes_linear_work(play):
    reads = 0

    class Counted(GameObject):
        def __getattribute__(self, name):
            nonlocal reads
            reads += 1
            return super().__getattribute__(name)

        def on_destroy(self):
            if self.follower:  # a chain reaction is the worst case
                self.follower.destroy()

    harness, last = play(), None
    for _ in range(1000):
        thing = harness.state.world.spawn(Counted())
        thing.follower, last = last, thing
    last.destroy()
    harness.run(ticks=1)
    assert len(harness.state.world) == 0
    assert reads < 50 * 1000


def test_objects_are_destroyed_when_their_state_exits(play):
    log, harness = [], play()
    harness.state.world.spawn(Logged(log))
    harness.game.change_state(State())
    assert log == ["awake", "on_destroy"]


def test_class_attributes_and_init_both_set_starting_values(play):
    class Bullet(GameObject):
        vx = 5

        def __init__(self):
            self.y = 9

    bullet = play().state.world.spawn(Bullet())
    assert (bullet.x, bullet.y, bullet.vx, bullet.vy) == (0, 9, 5, 0)


def test_spawning_a_class_or_twice_is_refused(play):
    world = play().state.world
    with pytest.raises(EngineError, match="brackets"):
        world.spawn(GameObject)
    with pytest.raises(EngineError, match="already"):
        world.spawn(world.spawn(GameObject()))


def test_layers_set_the_drawing_order(play):
    harness = play(size=(4, 4))
    for layer, color in ((1, (255, 0, 0)), (0, (0, 0, 255))):
        thing = harness.state.world.spawn(GameObject())
        thing.layer, thing.sprite = layer, harness.game.assets.image(solid(4, 4, color))
    assert (harness.screenshot()[..., :3] == (255, 0, 0)).all()


def test_a_sprite_stands_on_the_middle_of_its_box(play):
    harness = play(size=(64, 64))
    hero = harness.state.world.spawn(GameObject(), 20, 20)
    hero.size, hero.sprite = (12, 10), Sprite([harness.game.assets.image(solid(16, 16, (9, 9, 9)))])
    assert ink_box(harness.screenshot()[..., :3]) == (18, 14, 16, 16)


@pytest.mark.parametrize(
    ("move", "drawn_at"), [(lambda o: setattr(o, "x", 100), 50), (lambda o: o.teleport(100, 0), 100)]
)
def test_moving_glides_between_ticks_and_teleporting_does_not(play, move, drawn_at):
    harness = play(size=(128, 8), fps=120)
    thing = harness.state.world.spawn(GameObject())
    thing.sprite = harness.game.assets.image(solid(2, 2, (9, 9, 9)))
    harness.state.update = lambda dt: move(thing)
    harness.run(frames=1)
    assert ink_box(harness.screenshot()[..., :3])[0] == drawn_at
    assert thing.x == 100


def test_drawing_a_world_on_something_else_is_named(play):
    state = play().state
    with pytest.raises(EngineError, match="needs the canvas"):
        state.world.draw(state.camera)
