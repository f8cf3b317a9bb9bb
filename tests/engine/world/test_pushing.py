"""Solids that push, pin, carry and stand on each other."""

import random

import pytest

from engine import GameObject
from engine.world.collision import pushing
from engine.world.collision.sweep import deepest_overlap
from tests.maps import tile_layer, write_map


class Mover(GameObject):
    size = (8, 8)

    def __init__(self, solid=False, speed=0, lift=None, gravity=0, top_down=False, size=(8, 8)):
        self.solid, self.size = solid, size
        self.speed, self.lift, self.gravity, self.top_down = speed, lift, gravity, top_down

    def update(self, dt):
        self.vx = self.speed
        self.vy = self.vy + self.gravity * dt if self.lift is None else -self.lift
        self.bumps = self.move_and_slide(dt, top_down=self.top_down)


class Block(GameObject):
    """A solid that moves by assignment."""

    solid = True

    def __init__(self, size, vx=0, vy=0):
        self.size, self.vx, self.vy = size, vx, vy

    def update(self, dt):
        self.x += self.vx * dt
        self.y += self.vy * dt


@pytest.fixture(params=[1, -1], ids=["in order", "reversed"])
def scene(request, play):
    """Spawns each (object, x, y). The order of their updates must not matter."""

    def start(*entries):
        harness = play(size=(8, 8), draw=False)
        for entry in entries[:: request.param]:
            harness.state.world.spawn(*entry)
        return harness

    return start


@pytest.mark.parametrize("start", [0, 12])
def test_a_solid_that_slides_stops_at_what_it_pins(scene, start):
    enemy, hero = Mover(solid=True, speed=60, top_down=True), Mover(top_down=True)
    scene((enemy, start + 12, 8), (hero, start + 20, 8), (Block((16, 100)), 40, 0)).run(ticks=60)
    assert (enemy.x, hero.x) == pytest.approx((24, 32))
    assert enemy.bumps == [((-1, 0), hero)]


def test_a_pin_in_the_very_first_tick_holds(scene):
    enemy, hero = Mover(solid=True, speed=1200), Mover()
    scene((enemy, 20, 8), (hero, 32, 8), (Block((1, 100)), 40, 0)).run(ticks=1)
    assert (enemy.position, hero.position) == ((24, 8), (32, 8))


def test_a_lift_stops_when_a_rider_meets_the_ceiling_and_shakes_no_other_rider(scene):
    lift, tall, short = Mover(solid=True, lift=70, size=(40, 4)), Mover(gravity=900, size=(8, 20)), Mover(gravity=900)
    harness = scene((lift, 0, 60), (tall, 2, 40), (short, 20, 52), (Block((40, 4)), 0, 0))
    harness.run(ticks=50)
    for _ in range(5):
        harness.run(ticks=1)
        assert (lift.y, tall.y, short.y) == pytest.approx((24, 4, 16))


def test_a_crate_rests_on_a_hero_and_falls_when_he_walks_away(scene):
    crate, hero = Mover(solid=True, gravity=900), Mover(gravity=900)
    harness = scene((crate, 0, 0), (hero, 0, 32), (Block((200, 4)), 0, 40))
    harness.run(ticks=40)
    assert (crate.y, hero.y, crate.on_floor) == (24, 32, True)
    hero.speed = 60
    harness.run(ticks=40)
    assert crate.position == (0, 32)


def test_a_moving_wall_pushes_a_row_of_crates_and_heroes(scene):
    wall, row = Block((8, 8), vx=120), [Mover(solid=index != 2) for index in range(6)]
    scene((wall, 0, 0), *((obj, 10 + 9 * index, 0) for index, obj in enumerate(row))).run(ticks=30)
    assert [obj.x for obj in row] == pytest.approx([68 + 8 * index for index in range(6)])


@pytest.mark.parametrize("by_tween", [False, True])
def test_a_rising_platform_lifts_a_stack(scene, by_tween):
    platform, stack = Block((20, 4)), [Mover(solid=index < 3, gravity=900) for index in range(4)]
    harness = scene((platform, 0, 100), *((obj, 4, 92 - 8 * index) for index, obj in enumerate(stack)))
    harness.run(ticks=2)
    if by_tween:
        platform.tween(platform, 1, y=-80)
    else:
        platform.vy = -180
    for _ in range(30):
        harness.run(ticks=1)
        assert [platform.y - obj.y for obj in stack] == pytest.approx([8, 16, 24, 32])
    assert platform.y == pytest.approx(10)


def test_a_crate_and_a_hero_ride_side_by_side(scene):
    platform, crate, hero = Block((40, 4)), Mover(solid=True, gravity=900), Mover(gravity=900)
    harness = scene((platform, 0, 8), (crate, 4, 0), (hero, 12, 0))
    harness.run(ticks=2)
    platform.vx = 60
    harness.run(ticks=20)
    assert (crate.x, hero.x) == pytest.approx((24, 32))


def test_a_push_takes_a_hero_up_a_ramp(play, tmp_path):
    harness = play(size=(8, 8), draw=False)
    world = harness.state.world
    world.load_map(write_map(tmp_path, tile_layer("..... ../## #####")), solid="ground")
    world.spawn(Block((8, 32), vx=60), 0, 0)
    hero = world.spawn(Mover(gravity=900), 10, 24)
    harness.run(ticks=50)
    assert hero.position == pytest.approx((58, 8))


def test_a_solid_moved_by_assignment_crushes_but_never_through_the_floor(scene):
    press, hero, crushed = Block((60, 40), vy=60), Mover(gravity=900), []
    press.groups, hero.groups = ("press",), ("victim",)
    harness = scene((press, 0, -20), (hero, 26, 32), (Block((200, 1)), 0, 40))
    harness.state.world.on_overlap("press", "victim", enter=lambda *_: crushed.append(press.box.bottom))
    harness.run(ticks=18)
    assert (crushed, press.box.bottom, hero.position) == ([33], 38, (26, 32))
    press.vy, hero.speed = 0, 120
    harness.run(ticks=30)
    assert (hero.x > 60, hero.y) == (True, 32)


def test_a_rider_crushed_under_a_ceiling_stays_on_its_lift(scene):
    lift, hero = Block((60, 20), vy=-60), Mover(gravity=900)
    harness = scene((lift, 0, 20), (hero, 26, 12), (Block((60, 1)), 0, -1))
    harness.run(ticks=15)
    lift.vy = 0
    harness.run(ticks=30)
    assert (lift.y, *hero.position) == pytest.approx((5, 26, 0))
    lift.vy = 60
    harness.run(ticks=30)
    assert hero.box.bottom == pytest.approx(lift.y)


def test_an_object_that_has_stopped_sliding_is_no_longer_in_the_way(scene):
    enemy, ghost = Mover(solid=True, speed=60), Mover()
    harness = scene((enemy, 0, 0), (ghost, 20, 0))
    harness.run(ticks=2)
    ghost.update = lambda dt: None
    harness.run(ticks=38)
    assert (enemy.x, ghost.x) == (40, 20)


def test_a_jammed_wall_of_bricks_takes_little_work(scene, monkeypatch):
    bricks = [(Mover(solid=True), 8 * column, 8 * row + 4 * (column % 2)) for column in range(14) for row in range(4)]
    harness = scene((Block((8, 40), vx=30), -9, 0), (Block((8, 40)), 112, 0), *bricks)
    harness.run(ticks=2)
    moves, advance = [], pushing.Push.advance
    monkeypatch.setattr(pushing.Push, "advance", lambda *arguments: moves.append(1) or advance(*arguments))
    harness.run(ticks=1)
    assert len(moves) < 20 * len(bricks)
    assert [brick.x for brick, _, _ in bricks] == [x for _, x, _ in bricks]


def test_the_longest_chain_is_pushed_and_a_longer_one_is_like_a_wall(scene):
    for extra, moved in ((0, 1), (1, 0)):
        row = [(Mover(solid=True), 8 * index, 0) for index in range(pushing.LONGEST_CHAIN + extra)]
        wall = Block((8, 8))
        harness = scene((wall, -8, 0), *row)
        harness.run(ticks=1)
        wall.vx = 60
        harness.run(ticks=1)
        assert row[0][0].x == moved


ROOM = r"""
    ..........
    .########.
    .#......#.
    .#......#.
    .#..-.#.#.
    .#......#.
    .#\./#.!#.
    .########.
"""


def fill_room(world, rng, with_blocks):
    """Up to twelve objects in free places of the room."""
    objects, top_down = [], rng.random() < 0.3
    for _ in range(12):
        size = (rng.choice([4, 8, 12, 20.5]), rng.choice([2, 8, 13.25]))
        if with_blocks and rng.random() < 0.25:
            obj = Block(size)
        else:
            obj = Mover(rng.random() < 0.6, gravity=900, top_down=top_down, size=size)
        obj.one_way = rng.random() < 0.1
        obj.position = (rng.randrange(32, 108), rng.randrange(32, 98))
        if not world.within(obj.box) and not deepest_overlap(*obj.box, world.__engine__.solids.near(0, 0, 160, 128)):
            objects.append(world.spawn(obj))
    return objects


def steer(obj, rng):
    speed = rng.choice([0, 40, 200, 900])
    if isinstance(obj, Mover):
        speed = rng.choice([speed, speed, 30_000])
        obj.speed, obj.lift = rng.uniform(-speed, speed), rng.choice([None, None, 0, rng.uniform(-speed, speed)])
    elif rng.random() < 0.5:
        obj.tween(obj, rng.uniform(0.2, 1), x=rng.uniform(20, 120), y=rng.uniform(20, 110))
    else:
        obj.velocity = (rng.uniform(-speed, speed) / 4, rng.uniform(-speed, speed) / 4)


def check_room(play, folder, seed, with_blocks):
    harness, rng = play(size=(8, 8), draw=False), random.Random(seed)
    world = harness.state.world
    world.load_map(write_map(folder, tile_layer(ROOM)), solid="ground")
    objects = fill_room(world, rng, with_blocks)
    harness.run(ticks=1)
    for tick in range(90):
        for obj in objects:
            if rng.random() < 0.08:
                steer(obj, rng)
        before = {obj: obj.box for obj in objects}
        harness.run(ticks=1)
        for obj in objects:
            if isinstance(obj, Mover):
                check_mover(world, obj, before, (seed, tick, objects.index(obj)))


def check_mover(world, obj, before, where):
    left, top, right, bottom = obj.x, obj.y, obj.box.right, obj.box.bottom
    assert min(left, top) > 31.99 and right < 128.01 and bottom < 112.01, where
    for solid in world.__engine__.solids.near(left, top, right, bottom, obj):
        overlap = deepest_overlap(*obj.box, [solid])
        if overlap and overlap.time > 1e-4:
            # Only a solid that is moved by assignment can crush, and the body must know of it to get out.
            assert isinstance(solid.owner, Block), where
            assert solid.owner.box != before[solid.owner] or solid.owner.box.overlaps(before[obj]), where
            assert world.__engine__.bodies.of(obj).is_crushed_by(solid.owner), where


@pytest.mark.parametrize("with_blocks", [False, True])
@pytest.mark.parametrize("seed", [*range(12), 38, 67, 74, 424, 544, 962, 1357, 1442])  # The last ones reach rare cases.
def test_whatever_pushes_pins_or_carries_nothing_ends_up_in_a_solid(play, tmp_path, seed, with_blocks):
    check_room(play, tmp_path, seed, with_blocks)


@pytest.mark.parametrize("seed", range(12))
def test_in_a_corridor_nothing_gets_past_a_solid(play, seed):
    harness, rng = play(size=(8, 8), draw=False), random.Random(seed)
    world = harness.state.world
    # Thin solids alternate with heroes, so any change of order means that one went through another.
    row = [Mover(solid=index % 2 == 0, size=(rng.choice([1, 6]), 8)) for index in range(9)]
    row = [Block((1, 8)), *row, Block((1, 8))]
    for index in rng.sample(range(len(row)), len(row)):
        world.spawn(row[index], 12 * index, 0)
    harness.run(ticks=1)
    for _ in range(60):
        for obj in row[1:-1]:
            obj.speed = rng.uniform(-1, 1) * rng.choice([0, 1e-5, 60, 3000, 40_000])
        harness.run(ticks=1)
        assert all(a.box.right <= b.x + 1e-5 for a, b in zip(row, row[1:], strict=False))  # noqa: RUF007
