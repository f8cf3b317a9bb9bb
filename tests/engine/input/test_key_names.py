"""The name that a state gets for each of SDL's keys."""

import pytest
import sdl2

from engine import KeyDown
from tests.helpers import Scripted
from tests.sdl_events import push

# These are the first and the last key of each run of neighbouring scancodes.
NAMES = {
    **{"A": "a", "SPACE": "space", "MINUS": "minus", "BACKSLASH": "backslash", "SEMICOLON": "semicolon"},
    **{"CAPSLOCK": "caps_lock", "F1": "f1", "PAUSE": "pause", "INSERT": "insert", "NUMLOCKCLEAR": "num_lock"},
    **{"KP_DIVIDE": "keypad_divide", "KP_ENTER": "keypad_enter", "KP_1": "keypad_1", "KP_PERIOD": "keypad_period"},
    **{"APPLICATION": "menu", "LANG1": "hangul", "LANG2": "hanja", "LCTRL": "left_ctrl", "RGUI": "right_super"},
}


def test_each_scancode_has_the_name_of_its_key(play):
    seen = []
    harness = play(Scripted(handle_events=lambda state, events: seen.extend(events)), size=(8, 8))
    for code in NAMES:
        push(sdl2.SDL_KEYDOWN, "key", keysym=sdl2.SDL_Keysym(getattr(sdl2, f"SDL_SCANCODE_{code}")))
    harness.run(ticks=1)
    assert seen == [KeyDown(name) for name in NAMES.values()]


@pytest.mark.parametrize(
    ("spelling", "name"), [("-", "minus"), ("\\", "backslash"), (";", "semicolon"), ("/", "slash"), ("Esc", "escape")]
)
def test_some_keys_have_a_second_spelling(play, spelling, name):
    harness = play(size=(8, 8))
    harness.tap(spelling)
    assert harness.state.input.any_pressed() == name
