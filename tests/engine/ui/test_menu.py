import pytest

from engine import Button, Choice, EngineError, KeyBinding, Menu, SettingsState, Slider, State, TextField, Toggle
from tests.helpers import Scripted


@pytest.fixture
def menu_of(play):
    """A menu 400 wide at the corner, with rows 36 high."""

    def make(*widgets, **options):
        harness = play(actions={"jump": ["space", "w", "pad:a"]})
        harness.menu = harness.state.world.spawn(Menu(widgets, 400, **options))
        harness.taps = lambda keys: [harness.tap(key) for key in keys.split()]
        return harness

    return make


@pytest.mark.parametrize(
    "use",
    [
        lambda harness: harness.taps("enter down space down right right down left"),
        lambda harness: harness.taps("pad:a pad:down pad:a pad:left_stick_down pad:right pad:right pad:down pad:left"),
        lambda harness: [harness.click(x, 18 + 36 * row) for row, x in enumerate((50, 50, 333, 210))],
    ],
    ids=["keyboard", "pad", "mouse"],
)
def test_every_device_works_every_widget(menu_of, use):
    log = []
    use(
        menu_of(
            Button("Go", lambda: log.append("go")),
            Toggle("Blood", False, log.append),
            Slider("Volume", 0.5, log.append),
            Choice("Level", ["easy", "normal", "hard"], on_change=log.append),
        )
    )
    assert [entry for entry in log if entry != 0.6] == ["go", True, 0.7, "hard"]


def test_a_slider_is_dragged_beyond_its_row_and_stays_in_range(menu_of):
    slider = Slider("Lives", 3, low=1, high=9, step=2)
    harness = menu_of(slider, Toggle("Other"))
    harness.move_mouse(300, 10)
    harness.press("mouse:left")
    harness.run(ticks=1)
    harness.move_mouse(900, 50)
    harness.run(ticks=1)
    assert (repr(slider.value), harness.menu.focus) == ("9", 0)


def test_focus_wraps_scrolls_and_ignores_a_resting_mouse(menu_of):
    pressed = []
    harness = menu_of(
        *(Button(str(n), lambda n=n: pressed.append(n)) for n in range(9)),
        rows=3,
        on_cancel=lambda: pressed.append("back"),
    )
    harness.move_mouse(9, 9)
    harness.run(ticks=1)
    harness.taps("up enter mouse:left escape")
    assert pressed == [8, 6, "back"]


def test_a_text_field_shows_the_composition_inline_and_leaves_its_keys_alone(menu_of):
    submitted = []
    field = TextField("Name", "a", max_length=4, on_submit=submitted.append)
    harness = menu_of(field, Toggle("Other"))
    harness.tap("enter")
    plain = harness.screenshot()
    harness.compose("한")
    harness.tap("backspace")
    assert field.value == "a"
    assert (harness.screenshot() != plain).any()
    harness.type("한")
    harness.taps("s home right")  # with the focus in a field, S is a letter and not "down"
    harness.type("글자들")
    harness.taps("end backspace enter")
    assert (submitted, harness.menu.focus, harness.state.input.__engine__.text_area) == (["a글자"], 0, None)


def test_a_text_field_works_by_pad_and_cancel_restores_it(menu_of):
    field = TextField("Name")
    harness = menu_of(field)
    harness.taps("pad:a pad:up pad:up pad:right pad:right pad:left pad:down pad:down pad:a")
    assert field.value == "B9"
    harness.taps("pad:a pad:left pad:b")
    assert field.value == "B9"


def test_rebinding_replaces_the_first_control_of_the_device_used(menu_of):
    harness = menu_of(KeyBinding("Jump", "jump"))
    harness.taps("enter escape enter j pad:a pad:y")
    assert harness.state.input.bindings["jump"] == ["j", "w", "pad:y"]


def test_settings_persist_and_win_over_a_states_default_actions(play, tmp_path):
    def start():
        return play(Scripted(actions={"jump": ["space"], "duck": ["c"]}), save_dir=tmp_path)

    harness = start()
    harness.game.push_state(SettingsState({"jump": "Jump"}))
    for key in ["left", "down", "left", "left", "down", "down", "down", "enter", "j", "escape"]:
        harness.tap(key)
    again = start()
    audio, keys = again.game.audio, again.state.input
    assert (audio.master_volume, audio.music_volume, keys.bindings["jump"], keys.bindings["duck"]) == (
        0.9,
        0.8,
        ["j"],
        ["c"],
    )
    keys.reset_bindings()
    assert keys.bindings["jump"] == ["space"]


def test_bad_saved_settings_do_not_keep_a_game_from_starting(play, tmp_path):
    play(save_dir=tmp_path).game.saves.save("engine-settings", {"bindings": {"up": ["no such key"]}})
    with pytest.warns(UserWarning, match="not used"):
        assert play(State(), save_dir=tmp_path).game.running


@pytest.mark.parametrize(
    "make",
    [
        lambda: Menu([]),
        lambda: Menu(["Play"]),
        lambda: Button("Play", 5),
        lambda: Choice("x", []),
        lambda: Slider("x", 2),
    ],
)
def test_a_wrong_widget_is_refused(make):
    with pytest.raises(EngineError):
        make()


def test_settings_can_rebind_an_action_of_a_state_not_yet_entered(play):
    grappling = {"grapple": ["g"]}

    class Later(State):
        actions = grappling

    harness = play(SettingsState({"grapple": "Grapple"}))
    harness.run(ticks=1)
    assert harness.state.input.bindings["grapple"] == Later.actions["grapple"]


def test_typing_and_erasing_in_one_tick_keep_their_order(menu_of):
    harness = menu_of(field := TextField("Name", "a"))
    harness.taps("enter")
    harness.press("backspace")
    harness.type("b")
    harness.run(ticks=1)
    assert field.value == "b"


def test_escape_belongs_to_the_input_method_while_it_composes(menu_of):
    harness = menu_of(field := TextField("Name"))
    harness.taps("enter")
    harness.compose("に")
    harness.run(ticks=1)
    harness.taps("escape")
    assert field.busy
