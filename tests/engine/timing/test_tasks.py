import math

import pytest

from engine import Color, EngineError, GameObject, State, Vec2
from engine.core.easing import EASINGS
from tests.helpers import Counting, painted


@pytest.fixture
def harness(play):
    return play(size=(8, 8))


def test_timers_count_whole_ticks_and_do_not_drift(harness):
    state, fired = harness.state, []
    state.after(0.1, lambda: fired.append(("after", harness.game.ticks + 1)))
    state.every(0.025, lambda: fired.append(("every", harness.game.ticks + 1)))
    harness.run(ticks=6000)
    assert fired[:5] == [("every", 2), ("every", 3), ("every", 5), ("after", 6), ("every", 6)]
    assert len(fired) == 1 + 4000


def test_a_timer_made_in_a_tick_counts_from_that_tick(harness):
    fired = []

    def again():
        fired.append(harness.game.ticks)
        harness.state.after(0, again)

    harness.state.update = lambda dt: harness.game.ticks or again()
    harness.run(ticks=3)
    assert fired == [0, 1, 2]


def test_tasks_pause_under_another_state(harness):
    fired = []
    harness.state.after(0.1, lambda: fired.append(1))
    harness.game.push_state(State())
    harness.run(ticks=30)
    harness.game.pop_state()
    assert harness.run_until(lambda: fired) == 6


def test_tasks_end_with_their_owner_and_a_tween_with_its_target(harness):
    log, thing = [], harness.state.world.spawn(GameObject())

    def script():
        try:
            yield 1
        finally:
            log.append("closed")

    tasks = [thing.every(0.01, lambda: log.append("timer")), thing.script(script()), harness.state.tween(thing, 1, x=9)]
    thing.destroy()
    tasks.append(thing.after(0, lambda: log.append("too late")))
    harness.run(ticks=3)
    assert (log, thing.x) == (["closed"], 0)
    tasks.append(harness.state.after(9, print))
    harness.game.change_state(State())
    assert all(task.done for task in tasks)


def test_a_tween_moves_numbers_vectors_and_colours_and_ends_exactly(harness):
    state = harness.state
    state.size, state.place, state.tint = 0, Vec2(0, 10), "black"
    task = state.tween(state, 0.1, ease="in_quad", size=0.7, place=(8, 2), tint="#ff0000")
    harness.run(ticks=3)
    assert (state.size, *state.place, *state.tint) == pytest.approx((0.175, 2, 8, 64, 0, 0, 255))
    harness.run(ticks=3)
    assert (state.size, state.place, state.tint, task.done) == (0.7, (8, 2), (255, 0, 0, 255), True)
    assert (type(state.place), type(state.tint)) == (Vec2, Color)


@pytest.mark.parametrize(
    ("ease", "halfway", "end"),
    [(lambda t: math.sin(math.pi * t), 30, 10), (lambda t: t / 2, 15, 20), (lambda t: 1 - t, 20, 10)],
)
def test_a_tween_ends_where_its_ease_does(harness, ease, halfway, end):
    state = harness.state
    state.size, state.place, state.tint = 10, Vec2(10, 0), Color(10, 0, 0)
    state.tween(state, 0.1, ease=ease, size=30, place=(30, 0), tint=(30, 0, 0))
    harness.run(ticks=3)
    assert (state.size, state.place.x, state.tint.r) == pytest.approx((halfway,) * 3)
    harness.run(ticks=3)
    assert (state.size, state.place, state.tint) == (end, (end, 0), (end, 0, 0, 255))


@pytest.mark.parametrize("name", EASINGS)
def test_every_named_ease_ends_exactly_at_the_goal(harness, name):
    harness.state.size = 0.1
    harness.state.tween(harness.state, 0.02, ease=name, size=0.7)
    harness.run(ticks=2)
    assert harness.state.size == 0.7


@pytest.mark.parametrize("result", [None, math.nan])
def test_an_ease_that_returns_no_number_is_named(harness, result):
    harness.state.tween(harness.state.camera, 1, ease=lambda t: result, x=5)
    with pytest.raises(EngineError, match="ease function"):
        harness.run(ticks=1)


@pytest.mark.parametrize("start", [(255, 0, 100), [255, 0, 100], (255, 0, 100, 255), "#ff0064", Color(255, 0, 100)])
@pytest.mark.parametrize("goal", [(0, 255, 120), [0, 255, 120, 255], "#00ff78"])
def test_any_colour_can_overshoot_and_be_drawn_and_be_tweened_again(harness, start, goal):
    state = harness.state
    state.tint = start
    state.tween(state, 1, ease=lambda t: 1.5, tint=goal)
    harness.run(ticks=1)
    assert painted(harness, lambda canvas: canvas.rect(0, 0, 8, 8, state.tint))[4, 4].tolist() == [0, 255, 130]
    state.tween(state, 0.1, tint=(1, 2, 3))
    for _ in range(6):
        harness.run(ticks=1)
        Color.of(state.tint)
    assert Color.of(state.tint) == (1, 2, 3, 255)


@pytest.mark.parametrize("kind", [tuple, list])
def test_numbers_that_only_look_like_a_colour_overshoot_freely(harness, kind):
    state = harness.state
    state.place = start = kind((0, 10, 200))
    state.tween(state, 1, ease=lambda t: 1.5, place=(1, 0, 250))
    harness.run(ticks=1)
    assert (state.place, start) == (kind((1.5, -5, 275)), kind((0, 10, 200)))
    with pytest.raises(EngineError, match="0 to 255"):
        Color.of((1.5, -5, 275))


def test_a_new_tween_takes_an_attribute_over_from_an_old_one(harness):
    thing = harness.state.world.spawn(GameObject())
    thing.tween(thing, 1, x=100, y=100)
    thing.tween(thing, 0.1, x=-5)
    harness.run(ticks=60)
    assert thing.position == (-5, 100)


@pytest.mark.parametrize("name", EASINGS)
def test_every_easing_runs_from_0_to_1_without_a_jump(name):
    values = [EASINGS[name](step / 1000) for step in range(1001)]
    assert (values[0], values[-1]) == pytest.approx((0, 1), abs=1e-9)
    assert max(abs(b - a) for a, b in zip(values, values[1:], strict=False)) < 0.03  # noqa: RUF007


def test_a_script_waits_for_seconds_tweens_conditions_and_single_ticks(harness):
    state, ticks = harness.state, []
    state.level = 0

    def script():
        for wait in (
            lambda: 0.1,
            lambda: state.tween(state, 0.05, level=1),
            lambda: None,
            lambda: lambda: state.level == 2,
        ):
            yield wait()
            ticks.append(harness.game.ticks + 1)

    task = state.script(script())
    harness.run(ticks=20)
    state.level = 2
    harness.run(ticks=1)
    assert (ticks, task.done) == ([6, 9, 10, 21], True)


def test_a_script_may_destroy_its_own_owner(harness):
    thing, log = harness.state.world.spawn(GameObject()), []

    def script():
        yield
        thing.destroy()
        yield
        log.append("went on")

    thing.script(script())
    harness.run(ticks=4)
    assert (log, len(harness.state.world)) == ([], 0)


def test_cancelled_timers_do_not_pile_up(harness):
    for _ in range(5000):
        harness.state.after(1000, print).cancel()
    assert len(harness.state.world.__engine__.scheduler.sleeping) + len(harness.state.__engine__.jobs) < 200


def test_a_platform_moved_by_a_tween_carries_its_rider_in_the_same_tick(harness):
    world = harness.state.world
    platform, rider = world.spawn(GameObject(), 0, 4), world.spawn(GameObject())
    platform.size, platform.solid, rider.size, rider.vy = (40, 4), True, (4, 4), 1
    rider.move_and_slide(1)
    platform.tween(platform, 1, x=60)
    harness.run(ticks=10)
    assert rider.x == pytest.approx(platform.x) == 10


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda state: state.after(1, None), "brackets"),
        (lambda state: state.every(0, print), "seconds"),
        (lambda state: state.tween(state.camera, 1, zom=2), "Did you mean 'zoom'"),
        (lambda state: state.tween(state.camera, 1, ease="out_qaud", x=2), "Did you mean 'out_quad'"),
        (lambda state: state.script(print), "yield"),
        (lambda state: state.script(wait for wait in ["1"]), "can yield"),
    ],
)
def test_misuse_is_explained(harness, misuse, cause):
    with pytest.raises(EngineError, match=cause):
        misuse(harness.state)


@pytest.mark.parametrize("timestep", ["fixed", "lockstep"])
def test_slow_motion_and_hit_stop_change_the_number_of_ticks_and_never_dt(play, timestep):
    harness = play(Counting(), timestep=timestep, size=(8, 8))
    harness.state.time_scale = 0.25
    harness.run(frames=40)
    assert harness.game.ticks == 10
    harness.state.time_scale = 1
    harness.state.hit_stop(0.1)
    harness.run(frames=10)
    assert harness.state.dts == [1 / 60] * 14
