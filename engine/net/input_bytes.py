"""Turns one tick's events into a few bytes, and back. A tick with no event takes no bytes at all."""

import struct
from collections import deque
from collections.abc import Callable
from dataclasses import astuple
from typing import Any, NamedTuple

from engine.core.errors import EngineError
from engine.input import events as ev
from engine.input.bindings import checked_actions
from engine.input.controls import KEYS, MAX_PLAYERS, MOUSE_BUTTONS, PAD_AXES, PAD_BUTTONS, checked_event
from engine.net.messages import BadMessage, from_json, to_json

MAX_EVENTS_IN_A_TICK = 64
"""Further events wait for the next tick."""
MAX_TEXT_LETTERS = 100
_AXIS_STEPS = 127


class _Field(NamedTuple):
    layout: struct.Struct
    to_number: Callable[[Any], int]
    from_number: Callable[[int], Any]


def _one_of(names: dict[int, str], layout: str = "B") -> _Field:
    numbers = {name: number for number, name in names.items()}
    return _Field(struct.Struct(f"<{layout}"), numbers.__getitem__, names.__getitem__)


_KEY = _one_of(KEYS, "H")
_MOUSE_BUTTON, _PAD_BUTTON, _AXIS = (_one_of(dict(enumerate(n))) for n in (MOUSE_BUTTONS, PAD_BUTTONS, PAD_AXES))
_WHOLE = _Field(struct.Struct("<h"), lambda value: min(max(round(value), -0x8000), 0x7FFF), int)
_TILT = _Field(struct.Struct("b"), lambda value: round(value * _AXIS_STEPS), lambda steps: steps / _AXIS_STEPS)

# An event is sent as its place in `_KINDS`, and then its other fields. None stands for one field of any length.
_LAYOUTS: dict[type[ev.Event], tuple[_Field, ...] | None] = {
    ev.KeyDown: (_KEY,),
    ev.KeyUp: (_KEY,),
    ev.MouseMove: (_WHOLE, _WHOLE),
    ev.MouseDown: (_MOUSE_BUTTON, _WHOLE, _WHOLE),
    ev.MouseUp: (_MOUSE_BUTTON, _WHOLE, _WHOLE),
    ev.MouseWheel: (_WHOLE, _WHOLE),
    ev.PadDown: (_PAD_BUTTON,),
    ev.PadUp: (_PAD_BUTTON,),
    ev.PadAxis: (_AXIS, _TILT),
    ev.PadConnected: (),
    ev.PadDisconnected: (),
    ev.FocusLost: (),
    ev.FocusGained: (),
    ev.TextTyped: None,
    ev.TextComposing: None,
    ev.Rebound: None,
}
_PAD_EVENTS = (ev.PadDown, ev.PadUp, ev.PadAxis, ev.PadConnected, ev.PadDisconnected)
# A stick can report in every tick. Its pad's number is part of the kind, which saves a byte each time.
_KINDS = [
    (kind, first_fields)
    for kind in _LAYOUTS
    for first_fields in ([(pad,) for pad in range(1, MAX_PLAYERS + 1)] if kind in _PAD_EVENTS else [()])
]
_LENGTH = struct.Struct("<H")


def take_bytes(waiting: deque[ev.Event]) -> bytes:
    """Take one tick's events from the front of `waiting`, and return their bytes."""
    events: dict[object, ev.Event] = {}
    while waiting and len(events) < MAX_EVENTS_IN_A_TICK:
        event = waiting.popleft()
        # A stick reports many times in a tick, but only its last position matters.
        events[(event.player, event.axis) if isinstance(event, ev.PadAxis) else len(events)] = event
        if isinstance(event, ev.TextTyped) and len(event.text) > MAX_TEXT_LETTERS:
            waiting.appendleft(ev.TextTyped(event.text[MAX_TEXT_LETTERS:]))
    return b"".join(map(_packed, events.values()))


def events_in(body: bytes) -> list[ev.Event]:
    """Return the events in these bytes. Only events that a player's own devices can cause come out."""
    events: list[ev.Event] = []
    at = 0
    try:
        while at < len(body):
            if len(events) == MAX_EVENTS_IN_A_TICK:
                raise BadMessage(f"over {MAX_EVENTS_IN_A_TICK} events in a tick")
            event, at = _unpacked(body, at)
            events.append(event)
    except (LookupError, struct.error, UnicodeError, EngineError) as error:
        raise BadMessage(f"input that is not valid ({error!r})") from None
    return events


def _packed(event: ev.Event) -> bytes:
    values, split = astuple(event), isinstance(event, _PAD_EVENTS)
    kind, layout = bytes([_KINDS.index((type(event), values[:split]))]), _LAYOUTS[type(event)]
    if layout is not None:
        pairs = zip(layout, values[split:], strict=True)
        return kind + b"".join(field.layout.pack(field.to_number(value)) for field, value in pairs)
    (value,) = values
    data = to_json(value) if isinstance(event, ev.Rebound) else value[:MAX_TEXT_LETTERS].encode(errors="replace")
    return kind + _LENGTH.pack(len(data)) + data


def _unpacked(body: bytes, at: int) -> tuple[ev.Event, int]:
    """Return the event that begins at `at`, and where the next one begins."""
    (kind, first_fields), at = _KINDS[body[at]], at + 1
    if (layout := _LAYOUTS[kind]) is not None:
        values = list(first_fields)
        for field in layout:
            values.append(field.from_number(*field.layout.unpack_from(body, at)))
            at += field.layout.size
        return checked_event(kind(*values)), at
    (length,), at = _LENGTH.unpack_from(body, at), at + _LENGTH.size
    if len(data := body[at : at + length]) < length:
        raise BadMessage("input that is cut short")
    if kind is ev.Rebound:
        checked_actions(actions := from_json(data))
        return ev.Rebound(actions), at + length
    return kind(data.decode()[:MAX_TEXT_LETTERS]), at + length  # type: ignore[call-arg]
