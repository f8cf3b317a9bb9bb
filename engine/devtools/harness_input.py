"""The methods of `Harness` that act as the player's devices. The game gets their input in the next tick."""

from __future__ import annotations

from abc import ABC, abstractmethod

from engine.core import checks
from engine.core.errors import EngineError
from engine.input import events as ev
from engine.input.controls import MAX_PLAYERS, PAD_BUTTONS, checked_event
from engine.input.owners import EVERYONE, on_pad, split_owner
from engine.loop.parts import Parts

_DIRECTIONS = {"left": ("x", -1), "right": ("x", 1), "up": ("y", -1), "down": ("y", 1)}


class HarnessInput(ABC):
    _parts: Parts
    _mouse: tuple[float, float] = (0, 0)

    @abstractmethod
    def run(self, ticks: int) -> None: ...

    def press(self, name: str, player: int | None = None) -> None:
        """Press a key or button, and keep it down until `release`. The game sees the press in the next tick.

        Args:
            name: A key such as "space", a button such as "mouse:left" or "pad2:a", or an action. For an action, its
                first key or button is pressed.
            player: The player who presses it, from 1 to 8. An action then means that player's first key or button, and
                "pad:a" is on that player's pad.

        Raises:
            EngineError: The name is unknown, the action has no key or button, or the key is another player's.
        """
        self._send(name, True, player)

    def release(self, name: str, player: int | None = None) -> None:
        """Release a key or button. The game sees the release in the next tick.

        Args:
            name: A key, a button or an action, as for `press`.
            player: The player who does it, from 1 to 8, as for `press`.
        """
        self._send(name, False, player)

    def tap(self, name: str, player: int | None = None) -> None:
        """Press a key or button, release it, and run one tick.

        Args:
            name: A key, a button or an action, as for `press`.
            player: The player who does it, from 1 to 8, as for `press`.
        """
        self.press(name, player)
        self.release(name, player)
        self.run(ticks=1)

    def move_mouse(self, x: float, y: float) -> None:
        """Move the mouse pointer. The game sees the move in the next tick.

        Args:
            x: The distance from the canvas's left edge, in pixels.
            y: The distance from the canvas's top edge, in pixels.
        """
        self._post(ev.MouseMove(x, y))
        self._mouse = (x, y)

    def click(self, x: float, y: float, button: str = "left") -> None:
        """Move the mouse pointer, press and release a mouse button, and run one tick.

        Args:
            x: The distance from the canvas's left edge, in pixels.
            y: The distance from the canvas's top edge, in pixels.
            button: "left", "middle", "right", "back" or "forward".
        """
        self.move_mouse(x, y)
        self.tap(f"mouse:{button}")

    def tilt(self, x: float, y: float, stick: str = "left", player: int = 1) -> None:
        """Push a pad's stick, and hold it there. `tilt(0, 0)` releases the stick.

        Args:
            x: From -1 (fully left) to 1 (fully right).
            y: From -1 (fully up) to 1 (fully down).
            stick: Which stick: "left" or "right".
            player: The number of the pad's player, from 1 to 8.
        """
        self._post(ev.PadAxis(player, f"{stick}_x", x))
        self._post(ev.PadAxis(player, f"{stick}_y", y))

    def plug(self, player: int = 1) -> None:
        """Plug in a pad.

        Args:
            player: The number of the pad's player, from 1 to 8.
        """
        self._post(ev.PadConnected(player))

    def unplug(self, player: int = 1) -> None:
        """Unplug a pad. Its buttons and sticks are released.

        Args:
            player: The number of the pad's player, from 1 to 8.
        """
        self._post(ev.PadDisconnected(player))

    def type(self, text: str) -> None:
        """Type text. A state gets the text only after it has called `input.start_text`.

        Args:
            text: The finished text, such as "안녕".
        """
        self._post(ev.TextTyped(text))

    def compose(self, text: str) -> None:
        """Act as an input method that has not finished its text yet. A state sees it as `input.composition`.

        Args:
            text: The unfinished text, such as "ㅎ" or "하".
        """
        self._post(ev.TextComposing(text))

    def focus(self, focused: bool) -> None:
        """Act as if the player had switched to another window, or had come back.

        Args:
            focused: False to leave the game's window, and True to come back.
        """
        self._post(ev.FocusGained() if focused else ev.FocusLost())

    def _send(self, name: str, down: bool, player: int | None) -> None:
        device, _, part = self._control(name, player).partition(":")
        pad = int(device[3:] or 1) if device.startswith("pad") else 0
        event: ev.Event
        if device == "key":
            event = ev.KeyDown(part) if down else ev.KeyUp(part)
        elif device == "mouse":
            x, y = self._mouse
            event = ev.MouseDown(part, x, y) if down else ev.MouseUp(part, x, y)
        elif device == "wheel":
            if not down:
                return
            axis, sign = _DIRECTIONS[part]
            event = ev.MouseWheel(sign, 0) if axis == "x" else ev.MouseWheel(0, -sign)
        elif part in PAD_BUTTONS:
            event = ev.PadDown(pad, part) if down else ev.PadUp(pad, part)
        elif part.endswith("trigger"):
            event = ev.PadAxis(pad, part, down * 1.0)
        else:
            stick, _, direction = part.split("_")
            axis, sign = _DIRECTIONS[direction]
            event = ev.PadAxis(pad, f"{stick}_{axis}", sign * down)
        self._post(event)

    def _post(self, event: ev.Event) -> None:
        """Send an event as the player. Unlike an event from `game.post`, it reaches the debug keys too."""
        self._parts.lifecycle.require_open("take events")
        self._parts.events.receive(checked_event(event))

    def _control(self, name: str, player: int | None) -> str:
        """Return the control of this machine that a name stands for."""
        bindings, match = self._parts.devices.bindings, self._parts.devices.match
        player = EVERYONE if player is None else checks.whole("player", player, 1, MAX_PLAYERS)
        if match:
            if player not in (EVERYONE, match.local_player):
                raise EngineError(f"Player {player} is on another machine. Use that player's Harness.")
            if ":" in (control := bindings.meaning(match.local_player or EVERYONE, name)):
                return control
            player = match.local_player or EVERYONE
        resolved = bindings.resolve_for(player, name) if player else bindings.resolve(name)
        if not resolved:
            raise EngineError(f"{name!r} is another player's, and not player {player}'s. Leave out player=.")
        is_control = ":" in split_owner(resolved)[1]
        sources = (resolved,) if is_control else bindings.wiring.actions.get(resolved)
        if not sources:
            whose = f" for player {player}" if player else ""
            raise EngineError(f"The action {name!r} has no key or button bound to it{whose}.")
        return on_pad(split_owner(sources[0])[1]) if match else sources[0]
