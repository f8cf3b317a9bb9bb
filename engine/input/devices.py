"""Knows what is held down now. It uses only the events, so a replay gets the same answers."""

import math
from collections.abc import Callable
from typing import NamedTuple

from engine.core import checks
from engine.core.geometry import Vec2
from engine.input import events as ev
from engine.input.bindings import Bindings
from engine.input.controls import MAX_PLAYERS, short_name
from engine.input.match import Match, Peer
from engine.input.owners import EVERYONE, PLAYERS, own_name, split_owner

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
    """The keyboards, mice and pads of all players, shared by all states."""

    def __init__(self, bindings: Bindings, restart_states: Callable[[], None] = lambda: None) -> None:
        """`restart_states` is called when a match has begun or ended, and must restart the tracker of each state."""
        self.bindings = bindings
        self.down: dict[str, int] = {}
        """Each action and control that is held, with a number that is different for each press."""
        self.analog: dict[str, float] = {}
        self.mouse = Vec2()
        """The position of the pointer that moved last."""
        self.pads: set[int] = set()
        """The numbers of the pads that are plugged in."""
        self.match: Match | None = None
        self._restart_states = restart_states
        self._before_match = self.mouse, self.pads
        self._axes: dict[tuple[int, str], float] = {}
        self._presses = 0
        self._changes: list[Edge | ev.Event] = []
        self._bindings_version = bindings.version

    def apply(self, events: list[ev.Event]) -> list[Edge | ev.Event]:
        """Apply one tick's events. Return the edges that they cause and all other events, in order.

        In a match only `FromPlayer` and `PlayerLeft` count, because the other machines know of no other event.
        """
        self._changes = []
        if self._bindings_version != self.bindings.version:
            self._follow_rebinding()
        for event in events:
            if self.match:
                self._apply_in_match(event, self.match.peers)
            else:
                self._apply(event)
        return self._changes

    def begin_match(self, count: int, local_player: int | None = None) -> None:
        """Give each of `count` players a set of devices, with nothing held and no bindings chosen."""
        count = checks.whole("The number of players", count, 1, MAX_PLAYERS)
        local_player = None if local_player is None else checks.whole("The local player", local_player, 1, count)
        self.end_match()
        self.match = Match(count, local_player)
        self._before_match, self.mouse, self.pads = (self.mouse, self.pads), Vec2(), set()
        self.bindings.begin_match()
        self._restart()

    def end_match(self) -> None:
        """Go back to this machine's own devices and bindings, with nothing held. Outside a match, do nothing."""
        if self.match:
            self.match, (self.mouse, self.pads) = None, self._before_match
            self.bindings.end_match()
            self._restart()

    def mouse_of(self, player: int) -> Vec2:
        if self.match is None or player == EVERYONE:
            return self.mouse
        return self.match.peers[player].mouse if player in self.match.peers else Vec2()

    def release_event(self, name: str) -> ev.Event | None:
        """Return the event for the release of a control, or None if that control has no such event."""
        owner, control = split_owner(name)
        device, _, part = control.partition(":")
        if part and device[3:].isdigit() and "_stick_" not in part and not part.endswith("trigger"):
            return ev.PadUp(int(device[3:]), part)
        if not part or bool(owner) != bool(self.match):  # In a match, "2:key:a" has the event and "key:a" has none.
            return None
        if device == "key":
            return ev.KeyUp(short_name(control))
        return ev.MouseUp(part, *self.mouse_of(owner)) if device == "mouse" else None

    def _restart(self) -> None:
        self.down, self.analog, self._axes = {}, {}, {}
        self._restart_states()

    def _apply_in_match(self, event: ev.Event, peers: dict[int, Peer]) -> None:
        if not isinstance(event, ev.FromPlayer | ev.PlayerLeft) or event.player not in peers:
            return
        player = event.player
        match event.event if isinstance(event, ev.FromPlayer) else event:
            case ev.PlayerLeft(leaver) as left if leaver == player:
                self._release_keyboard_and_mouse(player)
                self._unplug(player)
                del peers[player]
                self._changes.append(left)
            case ev.PlayerLeft() | ev.FromPlayer() | ev.WindowEvent():
                pass  # No player may speak for another one, or for this machine's window.
            case ev.Rebound(actions):
                self.bindings.choose(actions, player)
                self._follow_rebinding()
            case sent:
                for translated in peers[player].translate(sent):
                    self._apply(translated, player)

    def _apply(self, event: ev.Event, owner: int = EVERYONE) -> None:
        """`owner` is the player whose keyboard and mouse these are. On one machine, all players share them."""
        match event:
            case ev.KeyDown(key) | ev.KeyUp(key):
                self._set(own_name(owner, f"key:{key}"), isinstance(event, ev.KeyDown), event)
                return
            case ev.MouseDown(button, x, y) | ev.MouseUp(button, x, y):
                self._move_mouse(owner, x, y)
                self._set(own_name(owner, f"mouse:{button}"), isinstance(event, ev.MouseDown), event)
                return
            case ev.PadDown(player, button) | ev.PadUp(player, button):
                self._set(f"pad{player}:{button}", isinstance(event, ev.PadDown), event)
                return
            case ev.MouseMove(x, y):
                self._move_mouse(owner, x, y)
            case ev.MouseWheel(x, y):
                for direction, turned in (("left", x < 0), ("right", x > 0), ("up", y > 0), ("down", y < 0)):
                    if turned:
                        self._set(own_name(owner, f"wheel:{direction}"), True)
                        self._set(own_name(owner, f"wheel:{direction}"), False)
            case ev.PadAxis(player, axis, value):
                self._move_axis(player, axis, value)
            case ev.PadConnected(player):
                self.pads.add(player)
            case ev.PadDisconnected(player):
                self._unplug(player)
            case ev.FocusLost():
                self._release_keyboard_and_mouse(owner)
        self._changes.append(ev.FromPlayer(owner, event) if owner else event)

    def _move_mouse(self, owner: int, x: float, y: float) -> None:
        self.mouse = Vec2(x, y)
        if self.match:
            self.match.peers[owner].mouse = self.mouse

    def _release_keyboard_and_mouse(self, owner: int) -> None:
        self._release_all(own_name(owner, "key:"), own_name(owner, "mouse:"))

    def _unplug(self, pad: int) -> None:
        self.pads.discard(pad)
        for other, axis in list(self._axes):
            if other == pad:
                self._move_axis(pad, axis, 0.0)
        self._release_all(f"pad{pad}:")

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
        elif self.match and device.isdecimal() and ":" in part:  # "key:a" is down while any player's is.
            self._set(part, any(own_name(player, part) in self.down for player in PLAYERS))
        for action in self.bindings.wiring.triggers.get(name, ()):
            self._set(action, self._any_control_down(action))

    def _any_control_down(self, action: str) -> bool:
        return any(control in self.down for control in self.bindings.wiring.actions[action])

    def _release_all(self, *prefixes: str) -> None:
        for control in [name for name in self.down if name.startswith(prefixes)]:
            self._set(control, False, self.release_event(control))

    def _follow_rebinding(self) -> None:
        self._bindings_version = self.bindings.version
        if not self.down:
            return
        actions = self.bindings.wiring.actions
        for name in list(self.down):
            owner, rest = split_owner(name)
            if owner and ":" not in rest and name not in actions:  # The player no longer has this action.
                self._set(name, False)
        for action in actions:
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
    return [f"pad{player}:{part}" for player in PLAYERS]


def _past_dead_zone(amount: float) -> float:
    return min(max(0.0, (amount - DEAD_ZONE) / (1 - DEAD_ZONE)), 1.0)
