import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import EngineError, GameObject, SpriteBatch, circle_overlaps, overlaps
from engine.world.collision import overlap
from tests.helpers import solid

places = st.integers(-6, 6) | st.floats(-1000, 1000)
sides = st.integers(0, 4) | st.floats(0, 3000)
boxes = st.lists(st.tuples(places, places, sides, sides), min_size=16, max_size=50)


def by_brute_force(first, second, touch):
    pairs = [[i, j] for i, a in enumerate(first) for j, b in enumerate(second or first) if touch(a, b)]
    return pairs if second else [[i, j] for i, j in pairs if i < j]


def boxes_touch(a, b):
    return all(a[i] < b[i] + b[i + 2] and b[i] < a[i] + a[i + 2] for i in (0, 1))


def circles_touch(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 < (a[2] + b[2]) ** 2


@settings(max_examples=100)
@given(boxes, st.none() | boxes, st.sampled_from([0, 10**9]))
def test_overlaps_agrees_with_brute_force(first, second, threshold):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(overlap, "_TRY_ALL_PAIRS", threshold)
        assert overlaps(first, second).tolist() == by_brute_force(first, second, boxes_touch)
        first, second = (
            [tuple(round(n) for n in box[:3]) for box in some] if some else None for some in (first, second)
        )
        assert circle_overlaps(first, second).tolist() == by_brute_force(first, second, circles_touch)


def layouts(count):
    random, line = np.random.default_rng(0), np.arange(count) * 2.0
    ones, spread = np.ones(count), random.random((2, count)) * count**0.5 * 4
    giants = np.where(np.arange(count) < 3, 1e6, 1)
    return {
        "row": (line, ones, ones, ones),
        "column": (ones, line, ones, ones),
        "cross": (line * (line % 4 == 0), line * (line % 4 != 0), ones, ones),
        "long bars": (ones, line, ones * 1e6, ones),
        "far clusters": (*(spread + random.integers(2, size=count) * 1e9), ones, ones),
        "giants": (*spread, giants, giants),
    }


@pytest.mark.parametrize("layout", layouts(1))
def test_the_work_stays_near_linear_in_awkward_layouts(layout, monkeypatch):
    sizes, real = [], overlap.counting
    monkeypatch.setattr(overlap, "counting", lambda *given: sizes.append(given[0].sum()) or real(*given))
    overlaps(np.column_stack(layouts(20_000)[layout]))
    assert 20_000 <= sum(sizes) < 200 * 20_000  # trying every pair would be 10,000 for each box


def test_batches_objects_and_nothing_at_all(play):
    harness = play()
    bullets = SpriteBatch(harness.game.assets.image(solid(4, 4, (1, 1, 1))), anchor="center")
    bullets.add(position=[(0, 0), (9, 9), (21, 15)])
    target = harness.state.world.spawn(GameObject(), 10, 10)
    target.size = (10, 10)
    assert overlaps(bullets, harness.state.world).tolist() == [[1, 0], [2, 0]]
    assert circle_overlaps(bullets, [target]).tolist() == [[2, 0]]
    assert overlaps([]).shape == overlaps(bullets, []).shape == (0, 2)


@pytest.mark.parametrize("wrong", [[[0, 0, 1, float("nan")]], [[0, 0, -1, 1]], [0, 0, 1, 1], [[1, 2]], None, "boxes"])
def test_bad_boxes_are_refused(wrong):
    with pytest.raises(EngineError, match="boxes"):
        overlaps(wrong)


def test_too_many_pairs_are_refused_before_they_fill_the_memory():
    with pytest.raises(EngineError, match="pairs"):
        overlaps(np.ones((200_000, 4)))


class Hero(GameObject):
    size, groups = (10, 10), ("hero",)


class Gem(GameObject):
    size, groups = (10, 10), "gem"


@pytest.mark.parametrize("bystanders", [0, 300])
def test_groups_call_enter_and_exit_once_each(play, bystanders):
    harness, log = play(), []
    world = harness.state.world
    world.on_overlap(
        "hero", "gem", enter=lambda a, b: log.append(("enter", a, b)), exit=lambda a, b: log.append(("exit", a, b))
    )
    hero, gem = world.spawn(Hero()), world.spawn(Gem(), 10, 0)
    for index in range(bystanders):
        world.spawn(Gem(), 100 + index, 0)
    for step in (lambda: None, lambda: hero.teleport(1, 0), lambda: hero.teleport(2, 0), gem.destroy):
        step()
        harness.run(ticks=1)
        log.append(len(world.group("gem")) - bystanders)
    assert log == [1, ("enter", hero, gem), 1, 1, ("exit", hero, gem), 0]


def test_what_a_callback_destroys_hits_nothing_more(play):
    harness = play()
    world = harness.state.world
    world.on_overlap("hero", "gem", enter=lambda hero, gem: (hero.destroy(), gem.destroy()))
    for kind in (Hero, Gem, Gem):
        world.spawn(kind())
    harness.run(ticks=1)
    assert len(world) == 1


def test_a_misspelt_group_raises(play):
    with pytest.raises(EngineError, match="Did you mean 'gem'"):
        play().state.world.on_overlap("hero", "gme", enter=print)


def test_point_area_and_ray_queries(play):
    world = play().state.world
    hero, near, far = world.spawn(Hero()), world.spawn(Gem(), 200, 0), world.spawn(Gem(), 300, 0)
    assert (world.at(0, 0), world.at(10, 0), world.at(0, 0, "gem")) == ([hero], [], [])
    assert world.within((5, 5, 200, 1)) == [hero, near]
    assert world.raycast((5, 5), (400, 5), "gem") == ((200, 5), (-1, 0), 195, near)
    assert world.raycast((205, 5), (400, 5), "gem").object is far
    assert world.raycast((5, 5), (400, 5)) is None


def test_overlaps_within_one_set_do_not_count_against_the_limit():
    heap, row = np.full((10_000, 4), 8), [(100 + 20 * i, 100, 10, 10) for i in range(200)]
    assert len(overlaps(heap, row)) == 0
