"""Several players on one machine."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import EngineError, KeyDown, MouseWheel, SettingsState, State, Vec2
from engine.testing import Harness

FIRE = {"fire": ["left_shift", "right_shift", "pad:a"]}


def who(harness, question, name):
    return [n for n in range(1, 9) if getattr(harness.state.input.player(n), question)(name)]


@pytest.mark.parametrize(
    ("control", "name", "players"),
    [
        ("left_shift", "fire", [1]),
        ("right_shift", "fire", [2]),
        ("pad1:a", "fire", [1]),
        ("pad5:a", "fire", [5]),
        ("pad2:a", "pad:a", [2]),
        ("pad2:a", "pad2:a", [2]),
        ("space", "confirm", [1]),
        ("enter", "confirm", [2]),
        ("escape", "cancel", [1, 2]),
        ("w", "up", [1]),
        ("key:up", "up", [2]),
        ("space", "space", [1]),
        ("mouse:left", "mouse:left", [1]),
    ],
)
def test_each_control_has_its_owner(play, control, name, players):
    harness = play(actions=FIRE)
    harness.tap(control)
    assert who(harness, "pressed", name) == who(harness, "released", name) == players
    assert harness.state.input.pressed(name)


def test_one_players_held_key_does_not_hide_or_use_up_the_others_press(play):
    harness = play(actions=FIRE)
    harness.press("fire", player=1)
    harness.run(1)
    harness.press("fire", player=2)
    harness.run(1)
    assert (who(harness, "pressed", "fire"), who(harness, "held", "fire")) == ([2], [1, 2])
    assert (who(harness, "consume", "fire"), who(harness, "consume", "fire")) == ([1, 2], [])


def test_sticks_wheel_labels_and_any_pressed_are_each_players_own(play):
    harness = play(actions=FIRE)
    one, two = map(harness.state.input.player, (1, 2))
    harness.plug(2)
    harness.tilt(0.6, 0, player=2)
    harness.press("up", player=1)
    harness.game.post(MouseWheel(0, 2))
    harness.run(1)
    assert (one.vector(), tuple(two.vector())) == (Vec2(0, -1), pytest.approx((0.5, 0)))
    assert (one.wheel, two.wheel, one.players, two.players) == (Vec2(0, 2), Vec2(), [], [2])
    assert (one.label("up"), two.label("up"), two.bindings["fire"]) == ("W", "Up", ["right_shift", "pad:a"])
    harness.press("pad:x", player=2)
    harness.tap("q")
    assert (one.any_pressed(), two.any_pressed(), one.player(3).any_pressed()) == ("q", "pad:x", None)


def test_a_player_rebinds_alone_and_plain_input_follows(play):
    harness = play(actions=FIRE)
    keys = harness.state.input
    keys.player(2).bind({"fire": ["f"], "taunt": ["t"]})
    for control, name, players in [("f", "fire", [2]), ("right_shift", "fire", []), ("t", "taunt", [2])]:
        harness.tap(control)
        assert (who(harness, "pressed", name), keys.pressed(name)) == (players, bool(players))
    assert keys.player(1).bindings["fire"] == ["left_shift", "pad:a"]
    keys.bind({"fire": ["z", "m"]})
    assert (keys.player(2).bindings["fire"], keys.player(2).bindings["taunt"]) == (["m"], ["t"])
    keys.player(1).bind({"taunt": ["q"]})
    harness.press("t")
    harness.run(1)
    keys.player(2).reset_bindings()
    harness.run(1)
    assert (who(harness, "held", "taunt"), keys.player(1).bindings["taunt"]) == ([], ["q"])


def test_a_covered_state_gets_each_players_release(play):
    harness = play(actions=FIRE)
    harness.press("fire", player=2)
    harness.run(1)
    harness.game.push_state(State())
    harness.release("fire", player=2)
    harness.run(1)
    harness.game.pop_state()
    harness.run(1)
    assert who(harness, "released", "fire") == [2]


@given(st.lists(st.tuples(st.sampled_from(["press", "release", "tap"]), st.sampled_from(["enter", "pad2:a", "space"]))))
def test_the_answers_do_not_depend_on_when_player_was_first_called(steps):
    answers = []
    for asks_early in (True, False):
        with Harness(State(), draw=False) as harness:
            for act, name in steps:
                if asks_early:
                    who(harness, "held", "confirm")
                getattr(harness, act)(name)
                harness.run(1)
            answers.append([who(harness, ask, "confirm") for ask in ("held", "released", "repeated", "consume")])
    assert answers[0] == answers[1]


def test_bad_players_are_refused(play):
    harness = play(actions={"jump": ["space"]})
    for number in (0, 9, "1", None):
        with pytest.raises(EngineError, match="player"):
            harness.state.input.player(number)
    with pytest.raises(EngineError, match="no key or button bound to it for player 2"):
        harness.press("jump", player=2)
    with pytest.raises(EngineError, match="another player's"):
        harness.press("space", player=2)
    with pytest.raises(EngineError, match="jump"):
        harness.state.input.player(2).held("jumpp")


class Counter(State):
    shots = 0

    def update(self, dt):
        self.shots += self.input.player(2).pressed("fire")


def test_a_players_bindings_are_replayed(play):
    harness = play(Counter(), actions=FIRE)
    harness.state.input.player(2).bind({"fire": ["f"]})
    harness.tap("f")
    harness.state.input.reset_bindings()
    harness.tap("f")
    recording = harness.recording
    harness.close()
    again = play(replayed := Counter(), replay=recording)
    again.run_to_end()
    assert replayed.shots == 1


def test_the_settings_screen_rebinds_one_player_and_saves_it(play, tmp_path):
    harness = play(actions=FIRE, save_dir=tmp_path)
    harness.game.push_state(SettingsState({"fire": "Fire"}, player=2))
    for name in ["down"] * 4 + ["confirm", "f", "cancel"]:
        harness.tap(name)
    harness.close()
    later = play(actions=FIRE, save_dir=tmp_path)
    assert [later.state.input.player(n).bindings["fire"][0] for n in (1, 2)] == ["left_shift", "f"]
    later.game.post(KeyDown("f"))
    later.run(1)
    assert who(later, "pressed", "fire") == [2]


@pytest.mark.parametrize("own", [[], {"9": {}}, {"2": {"up": ["no such key"]}}])
def test_bad_saved_bindings_of_a_player_only_give_a_warning(play, own):
    with pytest.warns(UserWarning, match="were not used"):
        harness = play(saves={"engine-settings": {"player_bindings": own}})
    assert harness.state.input.player(2).bindings["up"][0] == "up"
