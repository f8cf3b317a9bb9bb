"""The ways in which ticks stop or slow down while frames go on."""

import pytest

from engine import EngineError, Fade, KeyDown, State, Transition
from tests.helpers import Scripted


def ticks_in(harness, frames):
    before = harness.game.ticks
    harness.run(frames=frames)
    return harness.game.ticks - before


def test_f5_pauses_and_f6_runs_one_tick(play):
    alphas = []
    harness = play(Scripted(draw=lambda state, canvas: alphas.append(canvas.alpha)), size=(8, 8), debug=True, fps=120)
    harness.run(frames=3)
    harness.press("f5")
    alphas.clear()
    assert ticks_in(harness, 10) == 0
    harness.press("f6")
    assert ticks_in(harness, 10) == 1
    assert set(alphas) == {1}
    harness.press("f5")
    assert ticks_in(harness, 10) == 5


@pytest.mark.parametrize(("debug", "posted"), [(None, False), (False, False), (True, True)])
def test_f5_is_the_games_key_without_debug_or_when_the_game_posts_it(play, debug, posted):
    harness = play(size=(8, 8), debug=debug)
    if posted:
        harness.game.post(KeyDown("f5"))
    else:
        harness.press("f5")
    assert ticks_in(harness, 1) == 1
    assert harness.state.input.pressed("f5")


def test_f6_runs_no_tick_while_the_game_waits_for_focus(play):
    harness = play(size=(8, 8), debug=True)
    harness.press("f5")
    harness.focus(False)
    harness.press("f6")
    assert ticks_in(harness, 3) == 0


def test_a_replay_goes_on_without_focus(play):
    recorded = play(size=(8, 8))
    recorded.run(ticks=10)
    harness = play(replay=recorded.recording)
    harness.focus(False)
    assert ticks_in(harness, 3) == 3


def test_f11_never_reaches_the_game(play):
    harness = play(size=(8, 8))
    harness.tap("f11")
    assert (harness.state.input.pressed("f11"), harness.game.fullscreen) == (False, False)


def test_a_hit_stop_also_drops_the_other_ticks_of_its_frame(play):
    harness = play(Scripted(update=lambda state, dt: state.game.ticks == 1 and state.hit_stop(1)), size=(8, 8), fps=10)
    harness.run(frames=8)
    assert harness.game.ticks == 2


def test_losing_focus_in_the_middle_of_a_frames_ticks_stops_the_rest(play):
    harness = play(size=(8, 8), fps=10)
    harness.run(ticks=2)
    harness.focus(False)
    assert ticks_in(harness, 3) == 0


@pytest.mark.parametrize(("time_scale", "ticks"), [(0.5, 5), (2, 20)])
def test_only_the_top_states_time_scale_counts(play, time_scale, ticks):
    harness = play(Scripted(time_scale=0.1), size=(8, 8))
    harness.game.push_state(Scripted(time_scale=time_scale))
    harness.run(frames=1)
    assert ticks_in(harness, 10) == ticks


@pytest.mark.parametrize("time_scale", [0, 101])
def test_a_time_scale_out_of_range_is_refused(play, time_scale):
    with pytest.raises(EngineError, match="time_scale"):
        play(Scripted(time_scale=time_scale), size=(8, 8)).run(frames=1)


def test_only_the_top_state_decides_whether_losing_focus_pauses(play):
    harness = play(size=(8, 8))
    harness.game.push_state(Scripted(pause_on_focus_loss=False))
    harness.focus(False)
    assert not harness.game.paused
    harness.game.pop_state()
    assert harness.game.paused


def test_the_time_spent_in_enter_is_not_caught_up(play):
    harness = play(size=(8, 8))
    harness.run(frames=2)
    harness.game.push_state(Scripted(enter=lambda state: harness.stall(1)))
    assert ticks_in(harness, 3) == 3


def test_a_transition_is_drawn_for_its_seconds_with_an_even_progress(play):
    class Watched(Transition):
        def draw(self, canvas, old, progress):
            seen.append(progress)

    seen, harness = [], play(size=(8, 8), fps=10)
    harness.run(frames=2)
    for _ in range(2):
        harness.game.change_state(State(), transition=Watched(0.5))
        harness.run(frames=9)
    assert seen == pytest.approx([0.2, 0.4, 0.6, 0.8] * 2)


def test_a_transition_to_another_canvas_size_leaves_out_the_old_picture_and_does_not_wait(play):
    harness = play(size=(8, 8))
    harness.run(frames=2)
    resizing = Scripted(enter=lambda state: setattr(state.game, "size", (16, 16)))
    harness.game.change_state(resizing, transition=Fade(1))
    assert ticks_in(harness, 3) == 3
