"""Knows what is held down now. It uses only the events, so a replay gets the same answers."""

import math
from typing import NamedTuple

from engine.core.geometry import Vec2
from engine.input import events as ev
from engine.input.bindings import Bindings
from engine.input.controls import MAX_PLAYERS, short_name

DEAD_ZONE = 0.2
# A stick is pressed at one value and released at a lower one.
# With a single value, a stick that rests near that value would be pressed and released again and again.
_PRESS_AT, _RELEASE_AT = 0.5, 0.35


class Edge(NamedTuple):
    """An action or a control went down or up. `event` is the matching event, such as a `KeyDown`, if there is one."""

    name: str
    down: bool
    event: ev.Event | None = None


class Devices:
    """The keyboard, mouse and pads, shared by all states."""

    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings
        self.down: dict[str, int] = {}
        """Each action and control that is held, with a number that is different for each press."""
        self.analog: dict[str, float] = {}
        self.mouse = Vec2()
        self.players: set[int] = set()
        self._axes: dict[tuple[int, str], float] = {}
        self._presses = 0
        self._changes: list[Edge | ev.Event] = []
        self._bindings_version = bindings.version

    def apply(self, events: list[ev.Event]) -> list[Edge | ev.Event]:
        """Apply one tick's events. Return the edges that they cause and all other events, in order."""
        self._changes = []
        if self._bindings_version != self.bindings.version:
            self._follow_rebinding()
        for event in events:
            self._apply(event)
        return self._changes

    def release_event(self, control: str) -> ev.Event | None:
        """Return the event for the release of a control, or None if that control has no such event."""
        device, _, name = control.partition(":")
        if device == "key" and name:
            return ev.KeyUp(short_name(control))
        if device == "mouse" and name:
            return ev.MouseUp(name, *self.mouse)
        if name and device[3:].isdigit() and "_stick_" not in name and not name.endswith("trigger"):
            return ev.PadUp(int(device[3:]), name)
        return None

    def _apply(self, event: ev.Event) -> None:
        match event:
            case ev.KeyDown(key) | ev.KeyUp(key):
                self._set(f"key:{key}", isinstance(event, ev.KeyDown), event)
                return
            case ev.MouseDown(button, x, y) | ev.MouseUp(button, x, y):
                self.mouse = Vec2(x, y)
                self._set(f"mouse:{button}", isinstance(event, ev.MouseDown), event)
                return
            case ev.PadDown(player, button) | ev.PadUp(player, button):
                self._set(f"pad{player}:{button}", isinstance(event, ev.PadDown), event)
                return
            case ev.MouseMove(x, y):
                self.mouse = Vec2(x, y)
            case ev.MouseWheel(x, y):
                for direction, turned in (("left", x < 0), ("right", x > 0), ("up", y > 0), ("down", y < 0)):
                    if turned:
                        self._set(f"wheel:{direction}", True)
                        self._set(f"wheel:{direction}", False)
            case ev.PadAxis(player, axis, value):
                self._move_axis(player, axis, value)
            case ev.PadConnected(player):
                self.players.add(player)
            case ev.PadDisconnected(player):
                self.players.discard(player)
                for owner, axis in list(self._axes):
                    if owner == player:
                        self._move_axis(player, axis, 0.0)
                self._release_all(f"pad{player}:")
            case ev.FocusLost():
                self._release_all("key:", "mouse:")
        self._changes.append(event)

    def _set(self, name: str, down: bool, event: ev.Event | None = None) -> None:
        if down == (name in self.down):
            return
        if down:
            self._presses += 1
            self.down[name] = self._presses
        else:
            del self.down[name]
        self._changes.append(Edge(name, down, event))
        device, _, part = name.partition(":")
        if part and device.startswith("pad") and device != "pad":
            self._set(f"pad:{part}", any(control in self.down for control in on_every_pad(part)))
        for action in self.bindings.triggers.get(name, ()):
            self._set(action, self._any_control_down(action))

    def _any_control_down(self, action: str) -> bool:
        return any(control in self.down for control in self.bindings.controls[action])

    def _release_all(self, *prefixes: str) -> None:
        for control in [name for name in self.down if name.startswith(prefixes)]:
            self._set(control, False, self.release_event(control))

    def _follow_rebinding(self) -> None:
        self._bindings_version = self.bindings.version
        for action in self.bindings.controls:
            if not self._any_control_down(action):
                self._set(action, False)
            elif action not in self.down:
                # The action is held, but it was not pressed. Choosing a new jump key should not cause a jump.
                self.down[action] = 0

    def _move_axis(self, player: int, axis: str, value: float) -> None:
        self._axes[player, axis] = value
        if axis.endswith("trigger"):
            self._set_analog(player, axis, _past_dead_zone(value))
            return
        side = axis[:-2]
        x, y = (self._axes.get((player, f"{side}_{letter}"), 0.0) for letter in "xy")
        # The dead zone is a circle. A separate dead zone for each axis would bend diagonals towards the axes.
        tilt = math.sqrt(x * x + y * y)
        gain = _past_dead_zone(tilt) / tilt if tilt else 0.0
        for direction, amount in (("left", -x), ("right", x), ("up", -y), ("down", y)):
            self._set_analog(player, f"{side}_stick_{direction}", max(0.0, amount * gain))

    def _set_analog(self, player: int, part: str, amount: float) -> None:
        control = f"pad{player}:{part}"
        if amount == self.analog.get(control, 0.0):
            return
        self.analog[control] = amount
        self.analog[f"pad:{part}"] = max(self.analog.get(other, 0.0) for other in on_every_pad(part))
        self._set(control, amount >= (_RELEASE_AT if control in self.down else _PRESS_AT))


def on_every_pad(part: str) -> list[str]:
    return [f"pad{player}:{part}" for player in range(1, MAX_PLAYERS + 1)]


def _past_dead_zone(amount: float) -> float:
    return min(max(0.0, (amount - DEAD_ZONE) / (1 - DEAD_ZONE)), 1.0)
