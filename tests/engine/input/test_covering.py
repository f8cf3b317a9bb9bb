"""What a state's input keeps and forgets while another state covers it."""

from engine import KeyDown, KeyUp, MouseUp, PadUp, State
from tests.helpers import Scripted


def test_a_buffered_jump_does_not_fire_after_a_pause(play):
    harness = play(size=(8, 8))
    harness.tap("space")
    harness.game.push_state(State())
    harness.run(ticks=30)
    harness.game.pop_state()
    harness.run(ticks=1)
    assert not harness.state.input.consume("space", within=0.1)


def test_the_tick_before_a_pause_is_forgotten_in_resume(play):
    def resume(state, result):
        keys = state.input
        seen.append((keys.pressed("p"), keys.released("p"), keys.wheel, keys.text, keys.composition))

    seen, harness = [], play(Scripted(resume=resume), size=(8, 8))
    harness.state.input.start_text()
    harness.type("가")
    harness.compose("ㄴ")
    harness.press("wheel:up")
    harness.tap("p")
    harness.game.push_state(State())
    harness.game.pop_state()
    assert seen == [(False, False, (0, 0), "", "")]


def test_a_key_held_through_a_pause_is_still_held_and_does_not_repeat(play):
    harness = play(size=(8, 8))
    keys = harness.state.input
    harness.press("x")
    harness.run(ticks=1)
    harness.game.push_state(State())
    harness.game.pop_state()
    harness.run(ticks=1)
    assert (keys.held("x"), keys.released("x"), keys.repeated("x", delay=0, interval=0.01)) == (True, False, False)


def test_releases_during_a_pause_arrive_once_even_if_the_key_is_down_again(play):
    seen = []
    harness = play(Scripted(handle_events=lambda state, events: seen.append(list(events))), size=(8, 8))
    harness.move_mouse(3, 4)
    controls = ("x", "mouse:right", "pad2:b", "pad2:left_trigger", "pad2:right_stick_up")
    for control in controls:
        harness.press(control)
    harness.run(ticks=1)
    harness.game.push_state(State())
    for control in controls:
        harness.release(control)
    harness.press("x")
    harness.run(ticks=1)
    harness.game.pop_state()
    harness.press("y")
    harness.run(ticks=2)
    assert seen[1:] == [[KeyUp("x"), MouseUp("right", 3, 4), PadUp(2, "b"), KeyDown("y")], []]
