"""Input in an online match. The tests feed the events that the network would bring."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import EngineError, SettingsState, State, Vec2
from engine.input import events as ev
from engine.input.events import FromPlayer, PlayerLeft, Rebound
from engine.testing import Harness


class Listener(State):
    actions = {"fire": ["left_shift", "pad:a"], "second": ["pad2:b"]}  # noqa: RUF012

    def handle_events(self, events):
        self.events = events


class Machine:
    def __init__(self, harness, local_player=1, count=3):
        self.harness, self.parts, self.keys = harness, harness.game.__engine__, harness.state.input
        self.parts.devices.begin_match(count, local_player)

    def tick(self, *events):
        replay = self.parts.replay
        replay.input_for_tick = lambda _, dt: (list(events), dt)
        self.harness.run(1)
        del replay.input_for_tick
        return getattr(self.harness.state, "events", None)

    def send(self, player, *events):
        return self.tick(*(FromPlayer(player, event) for event in events))

    def tap(self, player, *keys):
        for key in keys:
            self.send(player, ev.KeyDown(key), ev.KeyUp(key))

    def who(self, name, question="held"):
        return [n for n in range(1, 9) if getattr(self.keys.player(n), question)(name)]


@pytest.fixture
def machine(play):
    return Machine(play(Listener()))


def test_each_player_has_a_whole_keyboard_and_mouse(machine):
    machine.send(1, ev.KeyDown("w"), ev.MouseMove(1, 2))
    assert machine.send(2, ev.KeyDown("w"), ev.MouseDown("left", 5, 6), ev.MouseWheel(0, 1))[0] == ev.KeyDown("w")
    one, two, absent = map(machine.keys.player, (1, 2, 4))
    assert (machine.who("up"), machine.who("w", "pressed"), machine.who("mouse:left")) == ([1, 2], [2], [2])
    assert (one.mouse, two.mouse, absent.mouse, machine.keys.mouse) == (Vec2(1, 2), Vec2(5, 6), Vec2(), Vec2(5, 6))
    assert (one.wheel.y, two.wheel.y, machine.keys.wheel.y) == (0, 1, 1)
    assert (one.any_pressed(), two.any_pressed(), machine.keys.any_pressed()) == (None, "w", "mouse:left")
    assert machine.send(1, ev.FocusLost()) == [ev.KeyUp("w"), ev.FocusLost()]
    assert (machine.who("up"), machine.keys.held("up"), machine.keys.held("w")) == ([2], True, True)


def test_all_of_a_players_pads_are_one_pad_with_that_players_number(machine):
    events = machine.send(3, ev.PadConnected(1), ev.PadConnected(2), ev.PadDown(2, "b"), ev.PadDown(1, "b"))
    assert events == [ev.PadConnected(3), ev.PadDown(3, "b")]
    assert (machine.who("pad:b"), machine.keys.held("pad2:b"), machine.keys.held("second")) == ([3], False, False)
    machine.send(3, ev.PadAxis(1, "left_x", 1), ev.PadAxis(2, "left_x", 0.01), ev.PadUp(2, "b"))
    assert (machine.keys.player(3).vector(), machine.keys.vector(), machine.who("pad:b")) == (Vec2(1, 0),) * 2 + ([3],)
    assert ev.PadUp(3, "b") in machine.send(3, ev.PadDisconnected(1))
    assert machine.keys.vector() == Vec2()
    machine.send(2, ev.PadDown(1, "b"))
    assert machine.who("second") == [2]


NAMES = ["fire", "second", "confirm", "space", "pad:a", "pad1:a", "pad2:b", "mouse:left"]
PADS, BUTTONS = st.integers(1, 3), st.sampled_from("ab")
SENT = st.one_of(
    st.builds(ev.KeyDown, st.just("space")),
    st.builds(ev.PadDown, PADS, BUTTONS),
    st.builds(ev.PadUp, PADS, BUTTONS),
    st.builds(ev.PadDisconnected, PADS),
    st.builds(ev.PadAxis, PADS, st.just("left_x"), st.floats(-1, 1)),
    st.builds(PlayerLeft, PADS),
    st.builds(FromPlayer, PADS, st.just(ev.KeyUp("space"))),
    st.builds(
        Rebound, st.dictionaries(st.sampled_from(["fire", "space", "left"]), st.lists(st.sampled_from(NAMES[3:])))
    ),
    st.sampled_from([ev.FocusLost(), ev.MouseDown("left", 3, 3), ev.TextTyped("가"), ev.MouseWheel(1, 1), ev.Quit()]),
)


@given(st.lists(SENT))
def test_nothing_that_a_player_sends_changes_another_players_answers(events):
    def answers():
        held = [(two.held(name), two.value(name), two.released(name)) for name in NAMES]
        return held, two.vector(), two.mouse, two.wheel, two.text, two.bindings, two.players, two.any_pressed()

    with Harness(Listener(), draw=False) as harness:
        machine = Machine(harness)
        two = machine.keys.player(2)
        machine.keys.start_text()
        machine.send(2, ev.KeyDown("space"), ev.PadDown(1, "b"))
        machine.tick()
        before = answers()
        for event in events:
            assert all(getattr(seen, "player", 1) == 1 for seen in machine.send(1, event))
            assert answers() == before


@pytest.mark.parametrize("leaving", [PlayerLeft(2), FromPlayer(2, PlayerLeft(2))])
def test_a_player_who_leaves_is_released_and_reported_once(machine, leaving):
    machine.send(2, ev.KeyDown("a"), ev.PadDown(1, "a"))
    assert machine.tick(leaving) == [ev.KeyUp("a"), ev.PadUp(2, "a"), PlayerLeft(2)]
    assert (machine.keys.players, machine.who("fire", "released")) == ([1, 3], [2])
    assert machine.tick(leaving, FromPlayer(2, ev.KeyDown("a")), ev.KeyDown("a")) == []
    assert not machine.keys.held("left")


def test_text_is_each_players_own_and_only_the_typists_input_method_is_on(machine):
    machine.keys.player(2).start_text((1, 2, 3, 4))
    machine.tick(
        FromPlayer(1, ev.TextTyped("x")), FromPlayer(2, ev.TextTyped("가")), FromPlayer(2, ev.TextComposing("ㄴ"))
    )
    one, two = map(machine.keys.player, (1, 2))
    assert (one.text, two.text, machine.keys.text, one.composition, two.composition) == ("", "가", "가", "", "ㄴ")
    assert machine.keys.__engine__.text_area is None
    one.start_text((5, 6, 7, 8))
    assert tuple(machine.keys.__engine__.text_area) == (5, 6, 7, 8)


def test_only_the_local_players_rumble_reaches_the_pads(machine, monkeypatch):
    calls = []
    monkeypatch.setattr(machine.parts.platform.events, "rumble", lambda *values: calls.append(values))
    machine.keys.player(2).rumble(0.1)
    machine.keys.rumble(0.2, player=2)
    machine.keys.player(1).rumble(0.3)
    machine.keys.rumble(0.4)
    machine.parts.devices.end_match()
    machine.keys.player(2).rumble(0.5)
    assert calls == [(None, 0.3, 0.2), (None, 0.4, 0.2), (2, 0.5, 0.2)]


def test_local_choices_count_only_once_they_are_sent_and_come_back_afterwards(play):
    harness = play(Listener())
    harness.game.push_state(type("Earlier", (State,), {"actions": {"old": ["o"]}})())
    harness.game.pop_state()
    keys, bindings = harness.state.input, harness.game.__engine__.devices.bindings
    keys.bind({"confirm": ["c"]})
    keys.player(2).bind({"fire": ["k", "pad2:x"]})
    before = keys.bindings, keys.player(2).bindings
    chosen = bindings.chosen_here()
    assert chosen == {"confirm": ["c"], "fire": ["left_shift", "pad:a", "k", "pad:x"]}
    machine = Machine(harness)
    assert "old" not in keys.bindings
    machine.tick(FromPlayer(3, Rebound(chosen)), *(FromPlayer(n, ev.KeyDown("k")) for n in (1, 2, 3)))
    assert (machine.who("fire", "pressed"), keys.pressed("fire")) == ([3], True)
    keys.bind({"fire": ["z"]})
    assert [keys.player(n).bindings["fire"] for n in (1, 3)] == [["z"], ["z"]]
    machine.parts.devices.end_match()
    assert (keys.bindings, keys.player(2).bindings) == before


def test_nothing_is_held_after_a_match_begins_or_ends(play):
    harness = play(Listener())
    harness.press("fire")
    harness.tilt(1, 0)
    harness.run(1)
    machine = Machine(harness)
    assert (machine.keys.held("fire"), machine.keys.consume("fire"), machine.keys.vector()) == (False, False, Vec2())
    assert machine.tick() == []
    machine.send(2, ev.KeyDown("left_shift"))
    machine.parts.devices.end_match()
    assert (machine.keys.held("fire"), machine.who("fire")) == (False, [])
    harness.run(1)
    assert harness.state.events == [ev.KeyUp("left_shift")]


def test_the_events_of_a_match_cannot_be_posted(machine):
    for event in (PlayerLeft(1), Rebound({}), FromPlayer(1, ev.KeyDown("a"))):
        with pytest.raises(EngineError, match="online match"):
            machine.harness.game.post(event)


def test_the_harness_presses_the_local_players_own_keys(play):
    machine = Machine(play(Listener()), local_player=2)
    machine.send(2, Rebound({"fire": ["pad:x"]}))
    machine.harness.press("fire")
    machine.harness.press("up", player=2)
    assert machine.parts.events.take() == [ev.PadDown(1, "x"), ev.KeyDown("up")]
    with pytest.raises(EngineError, match="another machine"):
        machine.harness.press("fire", player=1)


def test_the_settings_screen_is_the_same_everywhere_but_changes_only_the_players_own_machine(play):
    seen, volumes = [], []
    for local_player, volume in ((1, 0.3), (2, 0.8)):
        stored = {"master_volume": volume, "bindings": {"fire": [str(local_player)]}}
        machine = Machine(play(Listener(), saves={"engine-settings": stored}), local_player)
        game = machine.harness.game
        game.push_state(screen := SettingsState({"fire": "Fire"}))
        machine.tap(2, "left", "down", "down", "down", "down", "enter")
        machine.tap(1, "x")
        machine.tap(2, "j", "escape")
        keys = [machine.keys.player(n).bindings["fire"] for n in (1, 2)]
        seen.append(([row.value for row in screen.menu.widgets], keys))
        volumes.append(game.audio.master_volume)
        assert (len(game.states), game.saves.load("engine-settings")) == (1, stored)
        machine.harness.close()
    assert seen[0] == seen[1]
    assert seen[0][1] == [["left_shift", "pad:a"], ["j", "pad:a"]]
    assert volumes == [0.3, 0.7]
