import math
import random
from itertools import pairwise

import pytest

from engine import EngineError, GameObject, State, Vec2
from tests.maps import LEGEND, object_layer, tile_layer, write_map

DT = 1 / 60
CROSS = "....... ....... ###.### ....... ......."


class Hero(GameObject):
    size = (16, 16)


@pytest.fixture
def spawn(play, tmp_path):
    def spawn(cells, x, y):
        state = State()
        play(state)
        state.world.load_map(write_map(tmp_path, tile_layer(cells)), solid="ground")
        return state.world.spawn(Hero(), x, y)

    return spawn


def walk(hero, velocity, ticks, slip):
    places = [hero.position]
    for _ in range(ticks):
        hero.velocity = velocity
        hero.move_and_slide(DT, top_down=True, slip=slip)
        places.append(hero.position)
    assert max(math.dist(*step) for step in pairwise(places)) <= Vec2(*velocity).length * DT + 1e-9
    return places


@pytest.mark.parametrize("miss", [-4, -2.5, -0.01, 0.3, 4])
@pytest.mark.parametrize("speed", [25, 100, -100, 700])
@pytest.mark.parametrize("sideways", [False, True])
def test_a_hero_gets_through_a_door_that_it_misses(spawn, miss, speed, sideways):
    order = -1 if sideways else 1
    cells = " ".join(map("".join, zip(*CROSS.split(), strict=True))) if sideways else CROSS
    hero = spawn(cells, *(48 + miss, 10 if speed > 0 else 54)[::order])
    places = [place[::order] for place in walk(hero, (0, speed)[::order], 120, slip=4)]
    assert places[-1][0] == pytest.approx(48)
    assert abs(places[-1][1] - places[0][1]) == pytest.approx(abs(speed) * 2 - abs(miss))
    assert all((after[0] - before[0]) * miss <= 1e-9 for before, after in pairwise(places))


@pytest.mark.parametrize(("x", "slip"), [(52.5, 4), (49, 0), (10, 4)])
def test_a_hero_that_misses_by_more_stands_still(spawn, x, slip):
    hero = spawn(CROSS, x, 10)
    assert set(walk(hero, (0, 100), 30, slip)[10:]) == {(x, 16)}
    assert hero.vy == 0


@pytest.mark.parametrize("speed", [40, 71, 400])
def test_a_diagonal_move_along_a_wall_turns_into_the_door(spawn, speed):
    hero = spawn(CROSS, 20.3, 16)
    places = walk(hero, (speed, speed), 120, slip=2)
    assert hero.y > 48
    assert all(after.x >= before.x - 1e-9 and after.y >= before.y - 1e-9 for before, after in pairwise(places))


def test_a_move_that_only_brushes_the_wall_passes_the_door(spawn):
    hero = spawn(CROSS, 20.3, 16)
    walk(hero, (100, 10), 30, slip=4)
    assert hero.position == pytest.approx((70.3, 16))


def test_the_speed_is_kept_while_slipping(spawn):
    hero = spawn(CROSS, 52, 16)
    hero.vy = 60
    assert [bump.normal for bump in hero.move_and_slide(DT, top_down=True, slip=4)] == [(0, -1)]
    assert (hero.position, hero.velocity) == ((51, 16), (0, 60))


def test_a_hero_does_not_slip_towards_a_door_that_is_too_narrow(spawn):
    hero = spawn(CROSS, 46, 16)
    hero.size = (17, 16)
    assert set(walk(hero, (0, 100), 10, slip=8)) == {(46, 16)}


@pytest.mark.parametrize("seed", range(10))
def test_slipping_never_enters_a_solid_or_goes_back_and_forth(spawn, seed):
    chance = random.Random(seed)
    cells = [[LEGEND[chance.choice("###/\\!")] * (chance.random() < 0.3) for _ in range(20)] for _ in range(20)]
    hero = spawn(cells, 0, 0)
    for _ in range(30):
        hero.teleport(chance.uniform(0, 300), chance.uniform(0, 300))
        if not hero.world.solid_at(hero.box):
            velocity = Vec2(90, 0).rotated(chance.choice([45 * chance.randrange(8), chance.uniform(0, 360)]))
            places = walk(hero, velocity, 60, slip=5)
            assert not any(hero.world.solid_at((*place, 16, 16)) for place in places)
            last = places[-12:]
            assert sum(math.dist(*step) for step in pairwise(last)) <= 3 * math.dist(last[0], last[-1]) + 1e-3


@pytest.mark.parametrize("options", [{"slip": 4}, {"slip": -1, "top_down": True}, {"slip": "4", "top_down": True}])
def test_a_bad_slip_is_named(spawn, options):
    with pytest.raises(EngineError, match="slip"):
        spawn(CROSS, 0, 0).move_and_slide(DT, **options)


@pytest.mark.parametrize("slip", [0, 5])
@pytest.mark.parametrize("velocity", [(200, 0), (200, 30), (200, -50)])
def test_an_object_comes_to_rest_between_two_slanted_walls(play, tmp_path, velocity, slip):
    corner = [{"x": 100, "y": -100}, {"x": 200, "y": 70}, {"x": 100, "y": 170}]
    state = State()
    play(state)
    walls = object_layer({"id": 1, "x": 0, "y": 0, "polyline": corner})
    state.world.load_map(write_map(tmp_path, walls), solid=walls["name"])
    places = walk(state.world.spawn(Hero(), 20, 60), velocity, 120, slip)
    assert places[-1].x > 150
    assert max(place.distance_to(places[-1]) for place in places[-20:]) < 1e-6
