"""The answers of `state.input`, with their defaults and at their limits."""

import pytest

from engine import EngineError, KeyDown, MouseDown, MouseMove, MouseWheel, PadAxis, PadDown, TextTyped
from tests.helpers import Scripted


@pytest.fixture
def harness(play):
    return play(Scripted(handle_events=lambda state, events: setattr(state, "events", list(events))), size=(8, 8))


@pytest.fixture
def keys(harness):
    return harness.state.input


def ticks_when(harness, question, ticks):
    return [tick for tick in range(ticks) if harness.run(ticks=1) or question()]


def test_before_its_first_tick_a_state_has_no_input(keys):
    assert (keys.wheel, keys.text, keys.composition, keys.any_pressed()) == ((0, 0), "", "", None)


@pytest.mark.parametrize(
    ("control", "name"), [("space", "space"), ("mouse:right", "mouse:right"), ("pad2:x", "pad:x"), ("left", "left")]
)
def test_any_pressed_names_the_first_control_of_the_tick(harness, keys, control, name):
    harness.press(control)
    harness.tap("z")
    assert keys.any_pressed() == name
    harness.run(ticks=1)
    assert keys.any_pressed() is None


def test_by_default_a_key_repeats_after_four_tenths_of_a_second_and_then_every_tenth(harness, keys):
    harness.press("x")
    assert ticks_when(harness, lambda: keys.repeated("x"), 40) == [0, 24, 30, 36]
    harness.release("x")
    assert ticks_when(harness, lambda: keys.repeated("x"), 40) == []


@pytest.mark.parametrize(("gap", "in_time"), [(6, True), (7, False)])
def test_by_default_chords_and_buffered_presses_have_a_tenth_of_a_second(harness, keys, gap, in_time):
    harness.run(ticks=20)
    harness.press("x")
    harness.run(ticks=gap)
    assert not keys.chord("x", "z")
    harness.press("z")
    harness.run(ticks=1)
    answers = (keys.chord("x", "z"), keys.chord("z", "x"), keys.consume("x"), not keys.alone("x", "z"))
    assert answers == (in_time,) * 4


def test_two_taps_in_one_tick_are_a_chord(harness, keys):
    harness.press("x")
    harness.release("x")
    harness.tap("z")
    assert keys.chord("x", "z")


def test_by_default_a_press_is_alone_once_a_tenth_of_a_second_has_passed(harness, keys):
    harness.press("x")
    assert ticks_when(harness, lambda: keys.alone("x", "z"), 20) == [7]


def test_a_quick_tap_has_the_value_1_with_or_without_a_stick_in_use(harness, keys):
    for _ in range(2):
        harness.tap("d")
        assert (keys.value("right"), keys.value("left"), keys.axis("left", "right")) == (1, 0, 1)
        harness.tilt(1, 0, stick="right")


def test_an_action_with_no_controls_has_no_value_and_no_label(harness, keys):
    keys.bind({"jump": []})
    harness.tilt(1, 0)
    harness.run(ticks=1)
    assert (keys.value("jump"), keys.label("jump")) == (0, "")


def test_a_label_names_the_first_control(keys):
    keys.bind({"jump": ["space", "z"], "dash": ["pad:left_shoulder", "x"]})
    assert [keys.label(name) for name in ("jump", "dash", "mouse:left")] == ["Space", "Pad Left Shoulder", "Mouse Left"]


@pytest.mark.parametrize(
    ("turn", "directions"),
    [((1, 0), ["right"]), ((-1, 0), ["left"]), ((0, 1), ["up"]), ((0, -1), ["down"]), ((-2, 3), ["left", "up"])],
)
def test_the_wheel_taps_only_the_directions_in_which_it_turned(harness, keys, turn, directions):
    harness.game.post(MouseWheel(*turn))
    harness.run(ticks=1)
    for question in (keys.pressed, keys.released):
        assert [way for way in ("left", "right", "up", "down") if question(f"wheel:{way}")] == directions
    assert keys.wheel == turn


def test_mouse_moves_in_a_row_arrive_as_the_last_one_and_keep_their_place_among_clicks(harness):
    events = [MouseMove(1, 1), MouseMove(2, 2), MouseDown("left", 2, 2), MouseMove(3, 3), MouseMove(4, 4.5)]
    for event in events:
        harness.game.post(event)
    harness.run(ticks=1)
    assert harness.state.events == [MouseMove(2, 2), MouseDown("left", 2, 2), MouseMove(4, 4.5)]


def test_the_pointer_starts_in_the_corner_and_a_click_moves_it_too(harness, keys):
    assert keys.mouse == (0, 0)
    harness.game.post(MouseDown("left", 5, 6))
    harness.run(ticks=1)
    assert keys.mouse == (5, 6)


def test_while_paused_only_the_last_position_of_each_axis_and_of_the_mouse_waits(harness):
    harness.focus(False)
    first = [PadAxis(1, "left_x", 0.1), MouseMove(1, 1), KeyDown("x")]
    last = [PadAxis(2, "left_x", 0.2), PadAxis(1, "left_y", 0.3), MouseMove(2, 2), PadAxis(1, "left_x", 0.4)]
    for event in first + last:
        harness.game.post(event)
    harness.focus(True)
    harness.run(ticks=1)
    assert harness.state.events[1:-1] == last


def test_a_pad_that_is_unplugged_lets_go_of_its_own_controls_only(harness, keys):
    for player in (2, 1):
        harness.plug(player)
        harness.press(f"pad{player}:a")
    harness.tilt(0.35, 0, stick="left", player=1)
    harness.tilt(0.35, 0, stick="right", player=2)
    harness.run(ticks=1)
    assert keys.players == [1, 2]
    harness.unplug(2)
    harness.run(ticks=1)
    assert (keys.players, keys.released("pad2:a"), keys.value("pad2:right_stick_right")) == ([1], True, 0)
    assert (keys.held("pad1:a"), keys.value("pad1:left_stick_right")) == (True, pytest.approx(0.15 / 0.8))


@pytest.mark.parametrize(
    ("axis", "control"), [("right_x", "pad:right_stick_right"), ("right_trigger", "pad8:right_trigger")]
)
def test_an_axis_counts_as_pressed_from_half_way_past_the_dead_zone(harness, keys, axis, control):
    for raw, value, held in [(0.1, 0, False), (0.56, 0.45, False), (0.64, 0.55, True), (1, 1, True), (0, 0, False)]:
        harness.game.post(PadAxis(8, axis, raw))
        harness.run(ticks=1)
        assert (keys.value(control), keys.held(control)) == (pytest.approx(value), held)


def test_any_pad_includes_the_last_player(harness, keys):
    harness.tap("pad8:a")
    assert keys.pressed("pad:a")


def test_a_stick_in_its_corner_has_a_length_of_1(harness, keys):
    harness.tilt(1, -1)
    harness.run(ticks=1)
    assert (keys.value("right"), keys.value("up")) == pytest.approx((0.5**0.5, 0.5**0.5))


def test_rebinding_releases_the_old_key_and_the_new_key_is_held_but_not_pressed(harness, keys):
    keys.bind({"jump": ["x"], "dash": ["c"]})
    harness.press("x")
    harness.run(ticks=1)
    keys.bind({"jump": ["c"], "dash": ["x"]})
    harness.run(ticks=1)
    assert (keys.released("jump"), keys.held("jump")) == (True, False)
    assert (keys.pressed("dash"), keys.held("dash")) == (False, True)


def test_reset_bindings_restores_the_games_own(harness, keys):
    before = keys.bindings
    keys.bind({"confirm": ["x"], "jump": ["z"]})
    keys.reset_bindings()
    harness.tap("x")
    harness.tap("z")
    assert keys.bindings == before


def test_a_new_action_takes_over_the_name_of_a_key_and_earlier_choices_stay(harness, keys):
    assert not keys.held("x")
    keys.bind({"jump": "space"})
    keys.bind({"x": ["z"]})
    harness.tap("z")
    assert (keys.pressed("x"), keys.bindings["jump"]) == (True, ["space"])


def test_stopping_text_input_drops_the_unfinished_syllable(harness, keys):
    keys.start_text()
    harness.compose("하")
    harness.run(ticks=1)
    keys.stop_text()
    assert keys.composition == ""


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda keys: keys.bind({"": ["x"]}), "needs a name"),
        (lambda keys: keys.bind({3: ["x"]}), "needs a name"),
        (lambda keys: keys.bind({"key:x": ["x"]}), "no colon"),
        (lambda keys: keys.bind({"jump": 3}), "needs a list"),
        (lambda keys: keys.bind(["jump"]), "must be a dict"),
        (lambda keys: keys.held(["x"]), "is not an action"),
        (lambda keys: keys.held("pad9:a"), "is not an action"),
        (lambda keys: keys.held("spcae"), "space"),
        (lambda keys: keys.rumble(1.5), "strength"),
        (lambda keys: keys.rumble(player=9), "player"),
    ],
)
def test_a_wrong_argument_is_named(keys, mistake, message):
    with pytest.raises(EngineError, match=message):
        mistake(keys)


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ("space", "not an event"),
        (KeyDown("mouse:left"), "not a key"),
        (PadDown(0, "a"), "player"),
        (PadDown(1, "middle"), "button"),
        (PadAxis(1, "left_x", 1.5), "axis value"),
        (PadAxis(1, "left_x", -1.5), "axis value"),
        (TextTyped(3), "text"),
    ],
)
def test_an_event_that_no_device_could_send_is_refused(harness, event, message):
    with pytest.raises(EngineError, match=message):
        harness.game.post(event)
