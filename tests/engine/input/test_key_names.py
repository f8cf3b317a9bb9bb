"""The name that a state gets for each of SDL's keys."""

import pytest
import sdl2

from engine import KeyDown
from tests.helpers import Scripted
from tests.sdl_events import push

# These are the first and the last key of each run of neighbouring scancodes.
NAMES = {
    sdl2.SDL_SCANCODE_A: "a",
    sdl2.SDL_SCANCODE_SPACE: "space",
    sdl2.SDL_SCANCODE_MINUS: "minus",
    sdl2.SDL_SCANCODE_BACKSLASH: "backslash",
    sdl2.SDL_SCANCODE_SEMICOLON: "semicolon",
    sdl2.SDL_SCANCODE_CAPSLOCK: "caps_lock",
    sdl2.SDL_SCANCODE_F1: "f1",
    sdl2.SDL_SCANCODE_PAUSE: "pause",
    sdl2.SDL_SCANCODE_INSERT: "insert",
    sdl2.SDL_SCANCODE_NUMLOCKCLEAR: "num_lock",
    sdl2.SDL_SCANCODE_KP_DIVIDE: "keypad_divide",
    sdl2.SDL_SCANCODE_KP_ENTER: "keypad_enter",
    sdl2.SDL_SCANCODE_KP_1: "keypad_1",
    sdl2.SDL_SCANCODE_KP_PERIOD: "keypad_period",
    sdl2.SDL_SCANCODE_APPLICATION: "menu",
    sdl2.SDL_SCANCODE_LANG1: "hangul",
    sdl2.SDL_SCANCODE_LANG2: "hanja",
    sdl2.SDL_SCANCODE_LCTRL: "left_ctrl",
    sdl2.SDL_SCANCODE_RGUI: "right_super",
}


def test_each_scancode_has_the_name_of_its_key(play):
    seen = []
    harness = play(Scripted(handle_events=lambda state, events: seen.extend(events)), size=(8, 8))
    for code in NAMES:
        push(sdl2.SDL_KEYDOWN, "key", keysym=sdl2.SDL_Keysym(scancode=code))
    harness.run(ticks=1)
    assert seen == [KeyDown(name) for name in NAMES.values()]


@pytest.mark.parametrize(
    ("spelling", "name"), [("-", "minus"), ("\\", "backslash"), (";", "semicolon"), ("/", "slash"), ("Esc", "escape")]
)
def test_some_keys_have_a_second_spelling(play, spelling, name):
    harness = play(size=(8, 8))
    harness.tap(spelling)
    assert harness.state.input.any_pressed() == name
