"""The names of keys, buttons and stick directions. A control is one of them, written `device:name`."""

from dataclasses import fields
from reprlib import repr as brief
from string import ascii_lowercase
from typing import Any

from engine.core import checks
from engine.core.errors import EngineError, suggestion
from engine.input import events as ev

MAX_PLAYERS = 8


def _numbered(first: int, names: str) -> dict[int, str]:
    return dict(enumerate(names.split(), first))


# The keys by their USB usage number, which SDL calls a scancode. They are named as on a US keyboard.
KEYS = {code: f"scancode{code}" for code in range(1, 512)} | {
    **_numbered(4, " ".join(ascii_lowercase) + " 1 2 3 4 5 6 7 8 9 0 enter escape backspace tab space"),
    **_numbered(45, "minus equals left_bracket right_bracket backslash"),
    **_numbered(51, "semicolon apostrophe grave comma period slash caps_lock"),
    **_numbered(58, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 print_screen scroll_lock pause"),
    **_numbered(73, "insert home page_up delete end page_down right left down up num_lock"),
    **_numbered(84, "keypad_divide keypad_multiply keypad_minus keypad_plus keypad_enter"),
    **_numbered(89, " ".join(f"keypad_{digit}" for digit in "1234567890") + " keypad_period"),
    **_numbered(101, "menu"),
    **_numbered(144, "hangul hanja"),
    **_numbered(224, "left_ctrl left_shift left_alt left_super right_ctrl right_shift right_alt right_super"),
}
_KEY_SPELLINGS = {
    "return": "enter",
    "esc": "escape",
    **dict(zip("-=[]\\", (KEYS[code] for code in range(45, 50)), strict=True)),
    **dict(zip(";'`,./", (KEYS[code] for code in range(51, 57)), strict=True)),
}

# The next three tuples are in the order in which SDL numbers the buttons and axes.
MOUSE_BUTTONS = ("left", "middle", "right", "back", "forward")
PAD_BUTTONS = (
    *("a", "b", "x", "y", "back", "guide", "start", "left_stick", "right_stick"),
    *("left_shoulder", "right_shoulder", "up", "down", "left", "right"),
)
PAD_AXES = ("left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger")

DIRECTIONS = ("left", "right", "up", "down")
_PAD_CONTROLS = (
    *PAD_BUTTONS,
    *(f"{side}_stick_{direction}" for side in ("left", "right") for direction in DIRECTIONS),
    "left_trigger",
    "right_trigger",
)
_CONTROLS = frozenset(
    [f"key:{key}" for key in KEYS.values()]
    + [f"mouse:{button}" for button in MOUSE_BUTTONS]
    + [f"wheel:{direction}" for direction in DIRECTIONS]
    + [f"pad{player}:{name}" for player in ("", *range(1, MAX_PLAYERS + 1)) for name in _PAD_CONTROLS]
)


def control_named(name: Any, actions: tuple[str, ...] = ()) -> str:
    """Return the control that a name stands for: "Space" gives "key:space". `actions` is only for the error message."""
    if isinstance(name, str):
        device, _, part = name.lower().replace(" ", "_").rpartition(":")
        control = f"{device or 'key'}:{_KEY_SPELLINGS.get(part, part)}"
        if control in _CONTROLS:
            return control
    known = sorted(short_name(control) for control in _CONTROLS if "scancode" not in control)
    hint = suggestion(name, [*known, *actions]) or ' Names look like "space", "mouse:left" or "pad:a".'
    kind = f"an action ({', '.join(actions)}), a key or a button" if actions else "a key or a button"
    raise EngineError(f"{brief(name)} is not {kind}.{hint}")


def short_name(control: str) -> str:
    return control.removeprefix("key:")


def checked_event(event: Any) -> ev.Event:
    """Check an event that comes from a test or a file, and return it in the form that a device would send."""
    if not isinstance(event, ev.Event) or type(event).__module__ != ev.__name__:
        raise EngineError(f'{brief(event)} is not an event. Use one such as KeyDown("space").')
    if isinstance(event, ev.PlayerLeft | ev.FromPlayer | ev.Rebound):
        raise EngineError(f"Only an online match can send {type(event).__name__}. Use an event of a device.")
    return type(event)(*(_checked_field(event, field.name) for field in fields(event)))


def _checked_field(event: ev.Event, name: str) -> Any:
    value = getattr(event, name)
    match name:
        case "key":
            control = control_named(value)
            if not control.startswith("key:"):
                raise EngineError(f"{value!r} is not a key. Use the mouse or pad event for it.")
            return short_name(control)
        case "button":
            on_mouse = isinstance(event, ev.MouseDown | ev.MouseUp)
            return checks.choice("button", value, MOUSE_BUTTONS if on_mouse else PAD_BUTTONS)
        case "axis":
            return checks.choice("axis", value, PAD_AXES)
        case "player":
            return checks.whole("player", value, 1, MAX_PLAYERS)
        case "value":
            return checks.number("An axis value", value, -1, 1)
        case "text":
            if not isinstance(value, str):
                raise EngineError(f"text must be a string, not {brief(value)}.")
            return value
    position = checks.number(name, value)
    return int(position) if position.is_integer() else position
