"""The keyboard, mouse and pads as one state sees them. A game uses this as `self.input`."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from engine.core import checks
from engine.core.geometry import Rect, Vec2
from engine.input.bindings import Actions
from engine.input.controls import MAX_PLAYERS, short_name
from engine.input.owners import EVERYONE
from engine.input.tracker import NO_WHEEL, InputTracker
from engine.timing.game_time import SLACK


class Hardware(Protocol):
    """The few things that input asks of the real devices."""

    def key_label(self, key: str) -> str: ...

    def rumble(self, player: int | None, strength: float, seconds: float) -> None: ...


class Input:
    """Answers questions about the keyboard, mouse and pads in the current tick.

    Each state and object has it as `self.input`. Most methods take a name. A name is an action such as "jump", a key
    such as "space", or a button such as "mouse:left" or "pad:a". An unknown name raises `EngineError`. The actions
    "left", "right", "up", "down", "confirm" and "cancel" are built in.

    It answers for all players together. `player(n)` gives an `Input` that answers for one of them.

    Example:
        class Hero(GameObject):
            def update(self, dt):
                self.position += self.input.vector() * 200 * dt
                if self.input.pressed("space"):
                    self.audio.play("spark.wav")
    """

    def __init__(self, tracker: InputTracker, hardware: Hardware, player: int = EVERYONE) -> None:
        """The engine makes one for each state. Use `self.input`."""
        self.__engine__ = self._seen = tracker
        self._devices = tracker.devices
        self._hardware = hardware
        self._player = player
        self._of_players: dict[int, Input] = {}
        bindings = tracker.devices.bindings
        self._resolve = partial(bindings.resolve_for, player) if player else bindings.resolve

    def player(self, number: int) -> "Input":
        """Return an `Input` that answers for one player, as in `self.input.player(2).pressed("jump")`.

        On one machine, player 1 has the left side of the keyboard and the mouse, and player 2 has the right side. Each
        player also has the pad with that player's number. In an online match, each player has a whole machine.

        Args:
            number: The player's number, from 1 to 8. A player who is not there presses nothing.

        Raises:
            EngineError: The number is out of its range.
        """
        number = checks.whole("player", number, 1, MAX_PLAYERS)
        if number not in self._of_players:
            self._of_players[number] = Input(self._seen, self._hardware, number)
        return self._of_players[number]

    def held(self, name: str) -> bool:
        """Return whether a key, button or action was down at any moment of this tick.

        So even a very quick tap is held for one tick.

        Args:
            name: An action, a key or a button.
        """
        name = self._resolve(name)
        return name in self._devices.down or name in self._seen.pressed

    def pressed(self, name: str) -> bool:
        """Return whether a key, button or action went down in this tick.

        Args:
            name: An action, a key or a button.
        """
        return self._resolve(name) in self._seen.pressed

    def released(self, name: str) -> bool:
        """Return whether a key, button or action came up in this tick. Only a press that this state saw counts.

        Args:
            name: An action, a key or a button.
        """
        return self._resolve(name) in self._seen.released

    def any_pressed(self) -> str | None:
        """Return the name of the first key or button that went down in this tick, or None. `bind` takes that name."""
        for name in self._seen.pressed:
            if self._player:
                name = self._devices.bindings.wiring.own_control(self._player, name)
            device, _, part = name.partition(":")
            if part and not device[-1].isdigit():  # Each "pad1:a" is followed by "pad:a", which is the name to return.
                return short_name(name)
        return None

    def repeated(self, name: str, delay: float = 0.4, interval: float = 0.1) -> bool:
        """Return True when a key is pressed, and then again and again while it is held, as in a text editor.

        Args:
            name: An action, a key or a button.
            delay: The seconds from the press to the first repeat.
            interval: The seconds between the later repeats.
        """
        name = self._resolve(name)
        delay, interval = checks.number("delay", delay, 0), checks.number("interval", interval, 0.001)
        if name in self._seen.pressed:
            return True
        if name not in self._seen.unreleased or name not in self._seen.latest:
            return False
        first = self._seen.latest[name].time + delay - SLACK
        repeats_before = max((self._seen.previous_time - first) // interval, -1)
        return (self._seen.time - first) // interval > repeats_before

    def chord(self, a: str, b: str, within: float = 0.1) -> bool:
        """Return True once when two keys or buttons are pressed together.

        Args:
            a: An action, a key or a button.
            b: The other action, key or button. The order of the two presses does not matter.
            within: The most seconds that may pass between the two presses.
        """
        return self._together(a, b, within) and (self.pressed(a) or self.pressed(b))

    def alone(self, name: str, partner: str, within: float = 0.1) -> bool:
        """Return True once for a press that did not become a `chord`.

        The answer comes `within` seconds after the press.

        Args:
            name: An action, a key or a button.
            partner: The action, key or button with which `name` could have made a chord.
            within: The seconds to wait for the partner. Give the same value to `chord`.
        """
        press = self._seen.latest.get(self._resolve(name))
        if self._together(name, partner, within) or press is None:
            return False
        return self._seen.previous_time <= press.time + within + SLACK < self._seen.time

    def consume(self, name: str, within: float = 0.1) -> bool:
        """Return True if there was a recent press that has not been used yet, and mark that press as used.

        With `self.on_floor and self.input.consume("jump")`, a jump that is pressed just before landing still happens.

        Args:
            name: An action, a key or a button.
            within: How old the press may be, in seconds.
        """
        press, within = self._seen.latest.get(self._resolve(name)), checks.number("within", within, 0)
        if press is None or press.consumed or self._seen.time - press.time > within + SLACK:
            return False
        press.consumed = True
        return True

    def value(self, name: str) -> float:
        """Return how far a stick or trigger is pushed, from 0 to 1. A key or button gives 1 while it is held.

        Args:
            name: An action, a key, a button, or a stick's direction such as "pad:left_stick_up".
        """
        name, devices = self._resolve(name), self._devices
        if not devices.analog:
            return 1.0 if name in devices.down or name in self._seen.pressed else 0.0
        sources, pressed = devices.bindings.wiring.actions.get(name, (name,)), self._seen.pressed
        return max((devices.analog.get(s, float(s in devices.down or s in pressed)) for s in sources), default=0.0)

    def axis(self, negative: str, positive: str) -> float:
        """Return a number from -1 to 1 for two opposite directions, as in `axis("left", "right")`.

        Args:
            negative: The action, key or button that gives -1.
            positive: The action, key or button that gives 1.
        """
        return self.value(positive) - self.value(negative)

    def vector(self, left: str = "left", right: str = "right", up: str = "up", down: str = "down") -> Vec2:
        """Return the direction in which the player is steering. Its length is at most 1, so diagonals are not faster.

        Args:
            left: The action, key or button for negative x.
            right: The action, key or button for positive x.
            up: The action, key or button for negative y.
            down: The action, key or button for positive y.
        """
        direction = Vec2(self.axis(left, right), self.axis(up, down))
        return direction.normalized() if direction.length > 1 else direction

    @property
    def mouse(self) -> Vec2:
        """The mouse pointer's position in canvas pixels. Over the bars around the picture, it is outside the canvas."""
        return self._devices.mouse_of(self._player) if self._player else self._devices.mouse

    @property
    def wheel(self) -> Vec2:
        """How many steps the mouse wheel turned in this tick. x is to the right, and y is away from the player."""
        return self._seen.wheels.get(self._player, NO_WHEEL)

    @property
    def text(self) -> str:
        """What was typed in this tick. It stays empty until you call `start_text`."""
        return self._seen.texts.get(self._player, "")

    @property
    def composition(self) -> str:
        """What the input method is still composing, such as half a Hangul syllable. Show it after the text."""
        return self._seen.compositions.get(self._player, "")

    @property
    def players(self) -> list[int]:
        """The numbers, from 1, of the players whose pads are plugged in.

        In an online match, they are the numbers of the players who are still in the match.
        """
        present = self._devices.match.peers if self._devices.match else self._devices.pads
        return sorted(player for player in present if self._player in (EVERYONE, player))

    def rumble(self, strength: float = 1.0, seconds: float = 0.2, player: int | None = None) -> None:
        """Make a pad vibrate. Nothing happens if the pad is not plugged in, or has no motor.

        Args:
            strength: How strong the vibration is, from 0 to 1.
            seconds: How long it lasts, from 0 to 60.
            player: The number of the pad's player, from 1 to 8. By default all pads vibrate, or after `player(n)`
                only that player's pad.
        """
        pad = (self._player or None) if player is None else checks.whole("player", player, 1, MAX_PLAYERS)
        strength, seconds = checks.number("strength", strength, 0, 1), checks.number("seconds", seconds, 0, 60)
        match = self._devices.match
        if match is None:
            self._hardware.rumble(pad, strength, seconds)
        elif match.local_player in match.peers and pad in (None, match.local_player):
            self._hardware.rumble(None, strength, seconds)  # Every pad of this machine is the local player's.

    @property
    def bindings(self) -> dict[str, list[str]]:
        """A copy of the keys and buttons of every action. It is plain data, so you can save it or give it to `bind`."""
        return self._devices.bindings.as_data(self._player)

    def bind(self, actions: Actions) -> None:
        """Add actions, or replace their keys and buttons. The change applies to every state.

        After `player(n)`, the change is for that player alone, who may then use keys on either side of the keyboard.

        Args:
            actions: The keys and buttons of each action, such as `{"jump": ["w", "pad:a"]}`.

        Raises:
            EngineError: A name is unknown. No action is changed in that case.
        """
        self._devices.bindings.choose(actions, self._player)

    def reset_bindings(self) -> None:
        """Undo every `bind`. Each action gets back the keys and buttons that the game gave it in `actions`.

        After `player(n)`, only that player's own bindings are undone.
        """
        self._devices.bindings.choose({}, self._player, afresh=True)

    def label(self, name: str) -> str:
        """Return the text to show the player for a key or button. The key "w" gives "Z" on a French keyboard.

        Args:
            name: An action, a key or a button. For an action, its first key or button is used.
        """
        bindings = self._devices.bindings
        name = bindings.meaning(self._player, name)
        controls = (name,) if ":" in name else bindings.controls_of(self._player).get(name)
        if not controls:
            return ""
        device, _, part = controls[0].partition(":")
        if device == "key":
            return self._hardware.key_label(part)
        return f"{device} {part}".replace("_", " ").title()

    def start_text(self, area: Sequence[float] = (0, 0, 0, 0)) -> None:
        """Turn text input on, so that `text` and `composition` get what the player types.

        Args:
            area: The text box's x, y, width and height in canvas pixels. The input method shows its candidates beside
                it.
        """
        self._seen.text_areas[self._player] = Rect(*checks.numbers("area", area, 4))

    def stop_text(self) -> None:
        """Turn text input off. While it is on, an input method in Hangul mode takes keys such as WASD for itself."""
        self._seen.stop_text(self._player)

    def _together(self, a: str, b: str, within: float) -> bool:
        within = checks.number("within", within, 0)
        first, second = self._seen.latest.get(self._resolve(a)), self._seen.latest.get(self._resolve(b))
        if first is None or second is None or abs(first.time - second.time) > within + SLACK:
            return False
        return max(first.time, second.time) <= min(first.released_time, second.released_time)
