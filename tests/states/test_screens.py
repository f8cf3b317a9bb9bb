import numpy as np
import pytest

from engine import PACINGS
from states.bunnymark import Bunnymark
from states.catalog import catalog
from states.compare import Compare
from states.intro import Intro
from states.lessons.boxes import BoxesLesson
from states.lessons.inputs import InputsLesson
from states.lessons.jump import JumpLesson, height
from states.lessons.race import RaceLesson
from states.lessons.ship import ShipLesson
from states.play import Play


@pytest.fixture
def demo(play):
    return lambda state, **options: play(state, **{"fps": 30, "timestep": "lockstep", "naive_work": 1, **options})


def stack(harness):
    return [type(state).__name__ for state in harness.game.states]


@pytest.mark.parametrize("key", ["space", "enter"])
def test_from_intro_to_play_to_pause_and_out(demo, key):
    harness, seen = demo(Intro()), []
    for pressed in (key, "p", "p", "escape", "escape"):
        harness.tap(pressed)
        seen.append(stack(harness))
    assert seen == [["Intro", "Play"], ["Intro", "Play", "Pause"], ["Intro", "Play"], ["Intro"], []]
    assert not harness.game.running


@pytest.mark.parametrize("row", range(len(catalog())), ids=[entry.name for entry in catalog()])
def test_every_entry_of_the_menu_opens_draws_and_gives_the_settings_back(demo, row):
    harness = demo(Intro())
    for _ in range(row):
        harness.tap("down")
    harness.tap("enter")
    assert type(harness.state) is type(catalog()[row].make())
    harness.run(ticks=20)
    assert len(np.unique(harness.screenshot().view(np.uint32))) > 3
    harness.tap("escape")
    game = harness.game
    assert (stack(harness), game.fps, game.pacing, game.timestep, game.size) == (
        ["Intro"],
        30,
        "delay",
        "lockstep",
        (640, 480),
    )


def test_the_runner_has_8_images_and_shows_the_next_every_third_frame(demo):
    harness = demo(Play())
    sprite = harness.state.runner.run_cycle
    assert len({image.pixels.tobytes() for image in sprite.sheet}) == 8
    assert [harness.run(frames=1) or sprite.frame for _ in range(7)] == [0, 0, 1, 1, 1, 2, 2]
    harness.tap("q")
    assert sprite.every == 2


@pytest.mark.parametrize(("key", "distance"), [("left", -160), ("a", -160), ("right", 160), ("d", 160)])
def test_the_runner_is_steered(demo, key, distance):
    harness = demo(Play())
    harness.press(key)
    harness.run(seconds=1)
    assert harness.state.runner.x == pytest.approx(272 + distance)


def test_keys_switch_the_timing_live_and_play_ignores_focus(demo):
    harness = demo(Play())
    harness.focus(False)
    assert [harness.tap(key) or harness.game.pacing for key in "123456"] == list(PACINGS)
    assert [harness.tap("t") or harness.game.timestep for _ in range(3)] == ["variable", "fixed", "lockstep"]
    assert [harness.tap(key) or harness.game.fps for key in ("up", "up", "down")] == [59.94, 60, 59.94]


def test_pause_freezes_the_scene_and_still_shows_it(demo):
    harness = demo(Play())
    harness.tap("p")
    before = harness.screenshot()[:288]
    harness.run(frames=10)
    assert (harness.screenshot()[:288] == before).all()
    assert len(np.unique(before[200:].view(np.uint32))) > 8


def test_compare_measures_each_pacing(demo):
    lines = []
    harness = demo(Compare(seconds=0.3, tell=lines.append, quit_when_done=True), fps=60)
    harness.run_to_end()
    naive, busy, lecture, delay = harness.state.results
    assert (busy.fps, lecture.fps, delay.fps) == pytest.approx((60, 62.5, 60))
    assert min(naive.cpu_percent, busy.cpu_percent) > 99 > 2 > delay.cpu_percent
    assert "+4.167%" in lines[-1]


@pytest.mark.parametrize("fps", [30, 144])
def test_the_ship_turns_150_degrees_a_second_and_waits_for_a_click(demo, fps):
    harness = demo(ShipLesson(), fps=fps)
    harness.press("right")
    harness.run(seconds=1)
    harness.focus(False)
    harness.run(seconds=0.2)
    harness.click(9, 9)
    assert harness.state.ship.angle == pytest.approx(150)


def test_a_box_is_replaced_when_its_life_ends(demo):
    harness = demo(BoxesLesson())
    harness.run_until(lambda: harness.state.log[-1][2] == "on_destroy")
    number = harness.state.log[-1][1]
    assert [hook for _, box, hook in harness.state.log if box == number] == ["awake", "start", "on_destroy"]
    assert len(harness.state.world) == 5


@pytest.mark.parametrize("fps", [30, 60, 120])
def test_only_the_box_that_uses_dt_keeps_its_speed(demo, fps):
    harness = demo(RaceLesson(), fps=fps)
    harness.run(seconds=1)
    assert (harness.state.by_time.x, harness.state.by_frame.x) == pytest.approx((200, 200 * fps / 60), abs=0.1)


def test_the_ways_to_read_a_key_answer_differently(demo):
    harness = demo(InputsLesson())
    harness.press("z")
    harness.run(ticks=20)
    assert harness.state.counts == {"held": 20, "pressed": 1, "repeated": 3, "chord": 0, "alone": 1}


def test_only_the_fixed_jump_repeats(demo):
    harness = demo(JumpLesson())
    harness.run_until(lambda: len(harness.state.fixed.past) == 3)
    assert len({height(path) for path in harness.state.fixed.past}) == 1
    assert len({height(path) for path in harness.state.variable.past}) == 3


def test_bunnies_are_added_and_stay_near_the_screen(demo):
    harness = demo(Bunnymark())
    harness.tap("space")
    harness.run(seconds=2)
    assert len(harness.state.bunnies) == 2000
    assert np.abs(harness.state.bunnies.position - (320, 240)).max() < 330
