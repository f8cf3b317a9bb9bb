import json

import pytest

from engine import EngineError, KeyDown, KeyUp, MouseUp, State
from tests.helpers import Scripted


def ticks_when(harness, question, ticks):
    """The ticks, from 0, in which `question(input)` is true."""
    found = []
    for tick in range(ticks):
        harness.run(ticks=1)
        if question(harness.state.input):
            found.append(tick)
    return found


def edges(harness, name):
    keys = harness.state.input
    return keys.pressed(name), keys.held(name), keys.released(name)


@pytest.mark.parametrize("control", ["space", "mouse:right", "pad:a", "pad2:left_trigger", "pad:right_stick_up"])
def test_any_control_can_drive_an_action(play, control):
    harness, seen = play(actions={"fire": ["f", control]}), []
    for step in (harness.press, None, harness.release, None):
        if step:
            step(control)
        harness.run(ticks=1)
        seen.append(edges(harness, "fire"))
    assert seen == [(True, True, False), (False, True, False), (False, False, True), (False, False, False)]


@pytest.mark.parametrize("fps", [20, 60, 240])
def test_a_quick_tap_is_seen_once_whether_the_frame_runs_0_1_or_3_ticks(play, fps):
    seen = []
    harness = play(Scripted(update=lambda state, dt: seen.append(edges(harness, "space"))), fps=fps)
    harness.run(frames=1)
    harness.press("space")
    harness.release("space")
    harness.run(frames=8)
    assert [answers for answers in seen if any(answers)] == [(True, True, True)]


def test_an_action_stays_down_until_its_last_control_is_up(play):
    harness = play()
    harness.press("a")
    harness.run(ticks=1)
    harness.tap("left")
    assert edges(harness, "left") == (False, True, False)
    assert edges(harness, "key:left") == (True, True, True)


def test_repeat_fires_on_the_press_then_after_the_delay_then_steadily(play):
    harness = play()
    harness.press("down")
    assert ticks_when(harness, lambda keys: keys.repeated("down", delay=0.4, interval=0.1), 40) == [0, 24, 30, 36]


@pytest.mark.parametrize(("gap", "chords", "alones"), [(0, [0], []), (6, [0], []), (7, [], [0])])
def test_a_chord_has_a_grace_window(play, gap, chords, alones):
    for question, expected in (("chord", chords), ("alone", alones)):
        harness = play()
        harness.press("z")
        harness.run(ticks=gap)
        harness.press("x")
        assert ticks_when(harness, lambda keys, q=question: getattr(keys, q)("z", "x", within=0.1), 20) == expected


def test_two_taps_that_do_not_overlap_are_no_chord(play):
    harness = play()
    harness.tap("z")
    harness.tap("x")
    assert not harness.state.input.chord("z", "x")


@pytest.mark.parametrize(("wait", "expected"), [(0, True), (6, True), (7, False)])
def test_a_buffered_press_is_consumed_once_within_its_time(play, wait, expected):
    harness = play()
    harness.tap("space")
    harness.run(ticks=wait)
    keys = harness.state.input
    assert [keys.consume("confirm", within=0.1), keys.consume("confirm", within=0.1)] == [expected, False]


def test_a_diagonal_is_no_faster(play):
    harness = play()
    harness.press("d")
    harness.press("w")
    harness.run(ticks=1)
    assert harness.state.input.axis("left", "right") == 1
    assert harness.state.input.vector() == pytest.approx((0.5**0.5, -(0.5**0.5)))


@pytest.mark.parametrize(
    ("tilt", "expected"),
    [((0.14, 0.14), (0, 0)), ((0.6, 0), (0.5, 0)), ((0.96, 0.1), (0.951, 0.099)), ((-1, 1), (-0.707, 0.707))],
)
def test_the_sticks_dead_zone_is_a_circle(play, tilt, expected):
    harness = play()
    harness.tilt(*tilt)
    harness.run(ticks=1)
    assert harness.state.input.vector() == pytest.approx(expected, abs=0.001)


def test_a_stick_trembling_at_the_threshold_presses_once(play):
    harness, presses = play(), 0
    for x in (0.59, 0.61, 0.59, 0.61, 0.58):
        harness.tilt(x, 0)
        harness.run(ticks=1)
        presses += harness.state.input.pressed("right")
    assert presses == 1


def test_players_have_their_own_pads(play):
    harness = play(actions={"one": ["pad1:a"], "two": ["pad2:a"]})
    harness.tap("pad2:a")
    assert [harness.state.input.pressed(name) for name in ("one", "two", "confirm")] == [False, True, True]


def test_the_mouse_and_its_wheel(play):
    harness = play(actions={"zoom": ["wheel:up"]})
    harness.press("wheel:up")
    harness.press("wheel:up")
    harness.click(12, 34)
    keys = harness.state.input
    assert (keys.mouse, keys.wheel, keys.pressed("zoom"), keys.pressed("mouse:left")) == ((12, 34), (0, 2), True, True)
    harness.run(ticks=1)
    assert (keys.wheel, keys.held("zoom")) == ((0, 0), False)


def test_losing_focus_gives_one_release_for_each_held_key_and_mouse_button(play):
    seen = []
    harness = play(Scripted(handle_events=lambda state, events: seen.extend(events)))
    for name in ("w", "d", "mouse:left"):
        harness.press(name)
    harness.run(ticks=1)
    harness.release("w")  # SDL sends some releases itself
    harness.focus(False)
    harness.focus(True)
    harness.release("d")
    harness.run(ticks=1)
    assert [e for e in seen if isinstance(e, KeyUp | MouseUp)] == [KeyUp("w"), KeyUp("d"), MouseUp("left", 0, 0)]
    assert harness.state.input.vector() == (0, 0)


def test_a_key_released_during_a_pause_is_released_on_resume(play):
    seen, menu_saw = [], []
    harness = play(Scripted(handle_events=lambda state, events: seen.extend(events)))
    harness.press("d")
    harness.run(ticks=1)
    harness.game.push_state(Scripted(handle_events=lambda state, events: menu_saw.extend(events)))
    harness.run(ticks=1)
    assert edges(harness, "right") == (False, True, False)
    harness.release("d")
    harness.run(ticks=1)
    harness.game.pop_state()
    harness.run(ticks=1)
    assert edges(harness, "right") == (False, False, True)
    assert (seen, menu_saw) == ([KeyDown("d"), KeyUp("d")], [])


def test_bindings_are_plain_data_and_can_change_in_mid_game(play):
    harness = play(actions={"jump": ["Space", "pad:a"]})
    keys = harness.state.input
    saved = json.loads(json.dumps(keys.bindings))
    assert saved["jump"] == ["space", "pad:a"]
    harness.press("space")
    harness.press("j")
    harness.run(ticks=1)
    keys.bind({"jump": ["k"], "dash": ["j"]})
    harness.run(ticks=1)
    assert (edges(harness, "jump"), edges(harness, "dash")) == ((False, False, True), (False, True, False))
    keys.bind(saved)
    assert [keys.label(name) for name in ("jump", "dash", "pad:left_trigger")] == ["Space", "J", "Pad Left Trigger"]


def test_a_wrong_binding_changes_nothing(play):
    keys = play().state.input
    before = keys.bindings
    with pytest.raises(EngineError, match=r"In action 'dash'.*Did you mean 'space'"):
        keys.bind({"jump": ["j"], "dash": ["spcae"]})
    assert keys.bindings == before


@pytest.mark.parametrize(("wrong", "meant"), [("jmup", "jump"), ("escpe", "escape"), ("mouse:lft", "mouse:left")])
def test_a_misspelt_name_suggests_the_nearest(play, wrong, meant):
    with pytest.raises(EngineError, match=f"Did you mean '{meant}'"):
        play(actions={"jump": ["space"]}).state.input.held(wrong)


def test_text_arrives_only_while_asked_for(play):
    harness = play()
    keys, seen = harness.state.input, []
    harness.type("x")
    harness.run(ticks=1)
    assert keys.text == ""
    keys.start_text()
    for send, text in ((harness.compose, "ㅎ"), (harness.compose, "한"), (harness.type, "한"), (harness.compose, "그")):
        send(text)
        harness.run(ticks=1)
        seen.append((keys.text, keys.composition))
    assert seen == [("", "ㅎ"), ("", "한"), ("한", ""), ("", "그")]
    harness.game.push_state(State())
    assert keys.composition == ""


def test_a_states_actions_hold_while_it_is_on_the_stack_and_the_players_win(play):
    driving = {"up": ["i"], "fire": ["k"]}

    class Driving(State):
        actions = driving

    harness = play(actions={"fire": ["f"]})
    before = harness.state.input.bindings
    harness.game.push_state(Driving())
    harness.run(ticks=1)
    assert harness.state.input.bindings == before | driving
    harness.state.input.bind({"fire": ["x"]})
    harness.game.pop_state()
    harness.run(ticks=1)
    assert harness.state.input.bindings == before | {"fire": ["x"]}
