import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import EngineError, GameObject, State
from engine.testing import Harness
from engine.world.collision.strides import after_strides
from engine.world.collision.sweep import deepest_overlap
from engine.world.tilemap.layer_cells import LayerCells
from tests.maps import object_layer, tile_layer, write_map


class Walker(GameObject):
    size = (12, 14)
    speed, gravity = 0, 900

    def update(self, dt):
        self.vx = self.speed
        self.vy += self.gravity * dt
        self.move_and_slide(dt)


class Block(GameObject):
    size, solid = (40, 8), True

    def update(self, dt):
        self.position += (self.vx * dt, self.vy * dt)


@pytest.fixture
def level(play, tmp_path):
    def start(picture, x, y, speed=0):
        harness = play(size=(8, 8))
        harness.state.world.load_map(write_map(tmp_path, tile_layer(picture)), solid="ground")
        walker = harness.state.world.spawn(Walker(), x, y)
        walker.speed = speed
        return harness, walker

    return start


def path_of(harness, walker, ticks):
    return np.array([harness.run(ticks=1) or (walker.x, walker.y, walker.on_floor) for _ in range(ticks)])


def test_a_1000_pixel_step_stops_at_a_1_pixel_wall(play):
    world = play().state.world
    world.spawn(Block(), 700, -500).size = (1, 1000)
    bullet = world.spawn(Walker())
    bullet.vx = 1000
    bullet.move_and_slide(1)
    assert (bullet.x, bullet.vx, bullet.on_wall, bullet.on_floor) == (688, 0, True, False)


@pytest.mark.parametrize("speed", [110, -110, 60])
def test_full_speed_over_the_joins_between_tiles(level, speed):
    path = path_of(*level("." * 30 + " " + "#" * 30, 228, 2, speed), 100)
    assert np.diff(path[:, 0]) == pytest.approx(speed / 60)
    assert (path[:, 1:] == (2, True)).all()


def test_no_snag_when_falling_along_a_wall_and_stillness_in_the_corner(level):
    harness, walker = level(".# " * 12 + "##", 4, 0, speed=200)
    falling = path_of(harness, walker, 30)
    assert np.diff(falling[:, 1], 2) == pytest.approx(900 / 3600)
    harness.run(ticks=30)
    assert (path_of(harness, walker, 30) == (4, 178, True)).all()
    assert (walker.on_wall, walker.vy) == (True, 0)


def test_a_gap_of_exactly_its_height_lets_it_through(level):
    harness, walker = level(".### .... ####", 0, 16, speed=60)
    walker.size = (12, 16)
    assert path_of(harness, walker, 40)[-1].tolist() == pytest.approx([40, 16, 1])


def test_a_ceiling_stops_a_jump(level):
    harness, walker = level("# . . #", 2, 34)
    walker.vy = -400
    harness.run_until(lambda: walker.on_ceiling, max_ticks=9)
    assert (walker.y, walker.vy) == (16, 0)


def test_a_one_way_tile_is_passed_from_below_and_the_side_and_stood_on(level):
    harness, walker = level("... .-. ... ###", 0, 18, speed=120)
    walker.gravity = 0
    assert path_of(harness, walker, 9)[-1, 0] == pytest.approx(18)
    walker.speed, walker.gravity, walker.vy = 0, 900, -250
    harness.run(ticks=60)
    assert (walker.y, walker.on_floor) == (2, True)


@pytest.mark.parametrize("speed", [45, 110, 300])
@pytest.mark.parametrize("direction", [1, -1])
def test_over_a_hill_at_full_speed_without_leaving_the_ground(level, speed, direction):
    hill = r"........... ..../#\.... .../###\... ###########"
    path = path_of(*level(hill, 82 - 80 * direction, 34, speed * direction), 60 * 160 // speed)
    assert np.diff(path[:, 0]) == pytest.approx(speed * direction / 60)
    assert path[:, 2].all()
    assert (path[:, 1].min(), path[-1, 1]) == pytest.approx((2, 34))


def test_it_stands_still_on_a_ramp(level):
    harness, walker = level("... ./# ###", 12, -10)
    harness.run(ticks=30)
    assert np.abs(path_of(harness, walker, 60) - (12, 10, True)).max() < 1e-9


def test_a_steep_slope_cannot_be_walked_up(level):
    harness, walker = level("... .!# ###", 0, 18, speed=200)
    assert path_of(harness, walker, 60)[-20:].tolist() == [pytest.approx([12, 18, 1])] * 20
    assert walker.on_wall


@pytest.mark.parametrize("platform_first", [True, False])
@pytest.mark.parametrize("one_way", [True, False])
def test_a_riders_offset_stays_constant(play, platform_first, one_way):
    harness, platform, rider = play(size=(8, 8)), Block(), Walker()
    for obj, x, y in [(platform, 0, 20), (rider, 10, 0)][:: 1 if platform_first else -1]:
        harness.state.world.spawn(obj, x, y)
    platform.one_way, platform.vy = one_way, -200
    harness.run_until(lambda: rider.on_floor, max_ticks=5)
    for tick in range(200):
        platform.vx, platform.vy = 90 * math.cos(tick / 9), 400 * math.sin(tick / 5)
        harness.run(ticks=1)
        assert rider.position - platform.position == pytest.approx((10, -14))
        assert rider.on_floor


def test_a_platform_does_not_carry_its_rider_through_a_wall(level):
    harness, rider = level("..# ...", 0, 2)
    harness.state.world.spawn(Block(), 0, 16).vx = 30
    harness.run(ticks=50)
    assert rider.position == (20, 2)


def test_a_moving_solid_pushes(level):
    harness, walker = level(".... ####", 20, 2)
    block = harness.state.world.spawn(Block(), -20, 0)
    block.size, block.vx = (40, 16), 30
    harness.run(ticks=20)
    assert walker.x == pytest.approx(30, abs=0.51)


def test_placed_a_little_inside_the_floor_it_comes_up(level):
    harness, walker = level("... ###", 15.9, 5)
    assert path_of(harness, walker, 2)[-1].tolist() == [15.9, 2, True]


def test_top_down_slides_along_a_slanted_wall_of_a_shape_layer(play, tmp_path):
    world = play().state.world
    wall = {"x": 0, "y": 100, "polyline": [{"x": 0, "y": 0}, {"x": 100, "y": -100}]}
    world.load_map(write_map(tmp_path, object_layer(wall)), solid="things")
    walker = world.spawn(Walker(), 38, 26)
    walker.vy = 30
    walker.move_and_slide(1, top_down=True)
    assert (*walker.position, walker.on_wall, walker.on_floor) == pytest.approx((28, 46, True, False))


def test_a_ray_along_the_join_between_tiles_is_stopped(level):
    harness, _ = level("..# ..#", 0, 0)
    assert harness.state.world.raycast((0, 16), (900, 16)) == ((32, 16), (-1, 0), 32, None)


def test_many_solid_objects_are_all_found(play):
    harness = play(size=(8, 8))
    for index in range(50):
        harness.state.world.spawn(Block(), 40 * index, 20)
    walker = harness.state.world.spawn(Walker(), 0, 6)
    walker.speed = 1200
    assert (path_of(harness, walker, 90)[:, 1:] == (6, True)).all()


def test_nan_is_refused(level):
    harness, _ = level(".", 0, 0, speed=math.nan)
    with pytest.raises(EngineError, match=r"Walker.*NaN"):
        harness.run(ticks=1)


@given(
    st.lists(st.text("....#/\\!-", min_size=6, max_size=6), min_size=5, max_size=5),
    st.lists(st.tuples(st.floats(-3000, 3000), st.floats(-3000, 3000)), min_size=1, max_size=30),
    st.booleans(),
)
def test_whatever_it_does_it_never_enters_a_solid(tmp_path_factory, rows, velocities, top_down):
    picture = " ".join(["#" * 8, "#......#", *(f"#{row}#" for row in rows), "#" * 8])
    with Harness(State(), size=(8, 8)) as harness:
        world = harness.state.world
        world.load_map(write_map(tmp_path_factory.mktemp("map"), tile_layer(picture)), solid="ground")
        walker = world.spawn(Walker(), 50, 17)
        for walker.vx, walker.vy in velocities:
            walker.move_and_slide(1 / 60, top_down=top_down)
            overlap = deepest_overlap(*walker.box, world.__engine__.solids.near(0, 0, 128, 128))
            assert overlap is None or overlap.time < 1e-4
            assert 15 < walker.x < 101
            assert 15 < walker.y < 99


def test_a_ray_from_the_feet_finds_the_floor_but_not_along_it(level):
    harness, _ = level("..... ..... #####", 0, 0)
    assert harness.state.world.raycast((25, 32), (25, 40))[:3] == ((25, 32), (0, -1), 0)
    assert harness.state.world.raycast((25, 32), (70, 32)) is None


@pytest.mark.parametrize(("step", "width"), [(8, 4), (20, 16), (60, 1)])
@pytest.mark.parametrize("start", [0, 82])
def test_a_thin_quick_solid_pushes_and_does_not_pass(play, step, width, start):
    harness = play()
    wall, walker = harness.state.world.spawn(Block(), start, 0), harness.state.world.spawn(Walker(), 100, 20)
    wall.size, wall.vx, walker.gravity = (width, 64), 60 * step, 0
    harness.run(ticks=20)
    assert walker.position == pytest.approx((wall.box.right, 20), abs=0.01)


def test_it_stands_when_wedged_between_steep_slopes(play, tmp_path):
    sides = [{"polygon": [{"x": x, "y": 0}, {"x": 30, "y": 100}, {"x": x, "y": 100}]} for x in (0, 60)]
    harness = play()
    harness.state.world.load_map(write_map(tmp_path, object_layer(*sides)), solid="things")
    walker = harness.state.world.spawn(Walker(), 25, 0)
    harness.run(seconds=2)
    assert (walker.on_floor, walker.vy, round(walker.box.bottom)) == (True, 0, 80)


def test_a_teleported_platform_leaves_its_rider(play):
    harness = play()
    block, walker = harness.state.world.spawn(Block(), 0, 50), harness.state.world.spawn(Walker(), 10, 30)
    harness.run(seconds=1)
    block.teleport(500, 50)
    harness.run(ticks=1)
    assert (walker.x, walker.on_floor) == (10, False)


def test_a_move_returns_what_it_met(play):
    world = play().state.world
    block, ball = world.spawn(Block(), 0, 50), world.spawn(Walker())
    ball.velocity = (0, 10)
    assert ball.move_and_slide(1) == []
    assert ball.move_and_slide(10) == [((0, -1), block)]


def test_a_move_with_no_number_for_dt_is_named(play):
    with pytest.raises(EngineError, match="vx, vy and dt"):
        play().state.world.spawn(Walker()).move_and_slide(None)


@pytest.mark.parametrize("speed", [45, 110])
def test_walking_down_a_ramp_builds_up_no_falling_speed(level, speed):
    harness, walker = level(r".... #\.. ##\. ####", 0, 2, speed)
    harness.run(ticks=1)
    walker.gravity = 30  # So little that the ramp drops away faster than it falls.
    while walker.x < 50:
        harness.run(ticks=1)
        assert (walker.on_floor, walker.vy) == (True, 0)
    assert walker.y == 34


@pytest.mark.parametrize("ground", ["##### #####", "#####", "-----"])
@pytest.mark.parametrize("size", [(12, 15), (12, 28), (30, 64)])
def test_growing_keeps_the_feet_on_the_floor(level, ground, size):
    harness, walker = level("..... " + ground, 20, 2)
    harness.run(ticks=2)
    walker.size, walker.speed = size, 60
    harness.run(ticks=5)
    assert (walker.x, walker.box.bottom, walker.on_floor) == (25, 16, True)


def test_growing_in_a_corner_stays_on_this_side_of_a_thin_wall_and_floor(play):
    harness = play(size=(8, 8))
    world = harness.state.world
    world.spawn(Block(), -60, 14).size = (100, 1)
    world.spawn(Block(), 12, -100).size = (1, 114)
    walker = world.spawn(Walker())
    harness.run(ticks=2)
    walker.size = (40, 60)
    harness.run(ticks=1)
    assert walker.position == (-28, -46)


def test_a_game_that_lifts_what_it_grows_gets_no_second_lift(level):
    harness, walker = level("... ###", 20, 2)
    harness.run(ticks=2)
    walker.size, walker.y = (12, 28), -12
    assert path_of(harness, walker, 1).tolist() == [[20, -12, True]]


def test_with_no_room_to_stand_up_it_walks_on_and_stands_up_later(level):
    harness, walker = level("###... ...... ######", 2, 18)
    harness.run(ticks=2)
    walker.size, walker.speed = (12, 28), 60
    assert path_of(harness, walker, 30)[-1].tolist() == [32, 16, True]
    assert path_of(harness, walker, 30)[-1, 1:].tolist() == [4, True]


@pytest.mark.parametrize("size", [(10, 14), (12, 28), (40, 40)])
@pytest.mark.parametrize(("rows", "y"), [(1, 16), (1, 12), (12, 16), (12, 12), (12, 70)])
def test_spawned_in_the_ground_it_is_lifted_out(level, size, rows, y):
    harness, walker = level("." * 20 + (" " + "#" * 20) * rows, 150, y)
    walker.size = size
    harness.run(ticks=1)
    assert (walker.x, walker.box.bottom, walker.on_floor) == (150, 16, True)


@pytest.mark.parametrize(("start", "end"), [((6, 18), (4, 18)), ((2, 14), (2, 16))])
def test_placed_a_little_inside_a_wall_or_ceiling_it_takes_the_short_way_out(level, start, end):
    harness, walker = level("## .# ##", *start)
    walker.gravity = 0
    harness.run(ticks=1)
    assert walker.position == end


def test_a_solid_that_appears_on_it_does_not_put_it_through_a_wall(level):
    harness, walker = level("..#. ..#. ####", 20, 18)
    harness.run(ticks=2)
    harness.state.world.spawn(Block(), 5, -30).size = (17, 62)
    harness.run(ticks=1)
    assert walker.position == (-7, 18)


@given(
    st.floats(-1e7, 1e7), st.floats(-128, 128) | st.sampled_from([0.1, 2.0**-40, 1 + 2.0**-44]), st.integers(0, 8000)
)
def test_many_strides_at_once_round_like_one_at_a_time(start, stride, count):
    value = start
    for _ in range(count):
        value += stride
    assert after_strides(start, stride, count) == value


@pytest.mark.parametrize(
    ("start", "velocity", "end"),
    [
        ((0, 100), (0, 900_000), (0, 900_100)),  # It has fallen off the map.
        ((-1e9, 1e9), (400_000, 400_000), (-1e9 + 400_000, 1e9 + 400_000)),
        ((2, -800_000), (0, 900_000), (2, 18)),
        ((2, 18), (900_000, 0), (36, 18)),
        ((2, 0), (20, 900_000), (22, 18)),
        ((36, 0), (900_000, 10), (36, 10)),
    ],
)
def test_a_very_fast_move_takes_few_steps(level, monkeypatch, start, velocity, end):
    _, walker = level("...# ...# ####", *start)
    looks, block = [], LayerCells.block
    monkeypatch.setattr(LayerCells, "block", lambda *arguments: looks.append(1) or block(*arguments))
    walker.velocity = velocity
    walker.move_and_slide(1)
    assert walker.position == pytest.approx(end, abs=0.01)
    assert len(looks) < 300


@pytest.mark.parametrize("speed", [0, 900])
def test_a_trapped_object_never_leaves_through_a_wall(play, speed):
    world = play().state.world

    def spawn(x, y, width, height, solid=True):
        obj = GameObject()
        obj.size, obj.solid = (width, height), solid
        return world.spawn(obj, x, y)

    for wall in [(-10, -10, 30, 10), (-10, 10, 30, 10), (-10, 0, 10, 10), (10, 0, 10, 10)]:
        spawn(*wall)
    prisoner = spawn(0, 0, 10, 10, solid=False)
    prisoner.move_and_slide(1)
    spawn(0, 0, 10, 10)
    for _ in range(3):
        prisoner.velocity = (speed, speed)
        prisoner.move_and_slide(1)
        assert prisoner.position == (0, 0)
