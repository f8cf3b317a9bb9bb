"""`state.input`: the devices as one state sees them, tick by tick."""

from collections.abc import Sequence
from typing import Protocol

from engine.core import checks
from engine.core.geometry import Rect, Vec2
from engine.input.bindings import Actions
from engine.input.controls import MAX_PLAYERS, short_name
from engine.input.devices import Devices
from engine.input.tracker import InputTracker
from engine.timing.game_time import SLACK


class Hardware(Protocol):
    """The few things that input asks of the real devices."""

    def key_label(self, key: str) -> str: ...

    def rumble(self, player: int | None, strength: float, seconds: float) -> None: ...


class Input:
    """Answers questions about the current tick. A name is an action, or a key or button such as "space"."""

    def __init__(self, devices: Devices, hardware: Hardware) -> None:
        """The engine makes one for each state. Use `self.input`."""
        self.__engine__ = self._seen = InputTracker(devices)
        self._devices = devices
        self._hardware = hardware
        self._resolve = devices.bindings.resolve

    def held(self, name: str) -> bool:
        """Down at any moment of this tick, so even the quickest tap is held once."""
        name = self._resolve(name)
        return name in self._devices.down or name in self._seen.pressed

    def pressed(self, name: str) -> bool:
        """Went down in this tick."""
        return self._resolve(name) in self._seen.pressed

    def released(self, name: str) -> bool:
        """Came up in this tick, after a press that this state saw."""
        return self._resolve(name) in self._seen.released

    def any_pressed(self) -> str | None:
        """The first key or button that went down in this tick, by a name that `bind` takes."""
        for name in self._seen.pressed:
            device, _, part = name.partition(":")
            if part and not device[-1].isdigit():  # "pad:a" follows each "pad1:a"
                return short_name(name)
        return None

    def repeated(self, name: str, delay: float = 0.4, interval: float = 0.1) -> bool:
        """True on the press, again after `delay` seconds, and then every `interval`."""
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
        """True once, when both are down and were pressed at most `within` seconds apart."""
        return self._together(a, b, within) and (self.pressed(a) or self.pressed(b))

    def alone(self, name: str, partner: str, within: float = 0.1) -> bool:
        """True once, when a press of `name` has waited `within` seconds and made no chord with `partner`."""
        press = self._seen.latest.get(self._resolve(name))
        if self._together(name, partner, within) or press is None:
            return False
        return self._seen.previous_time <= press.time + within + SLACK < self._seen.time

    def consume(self, name: str, within: float = 0.1) -> bool:
        """Use up a press from the last `within` seconds, so that a jump pressed just before landing counts."""
        press, within = self._seen.latest.get(self._resolve(name)), checks.number("within", within, 0)
        if press is None or press.consumed or self._seen.time - press.time > within + SLACK:
            return False
        press.consumed = True
        return True

    def value(self, name: str) -> float:
        """From 0 to 1: how far a stick or trigger is pushed, or 1 for a held key."""
        name, devices = self._resolve(name), self._devices
        if not devices.analog:
            return 1.0 if name in devices.down or name in self._seen.pressed else 0.0
        controls = devices.bindings.controls.get(name, (name,))
        return max((devices.analog.get(c, float(self.held(c))) for c in controls), default=0.0)

    def axis(self, negative: str, positive: str) -> float:
        """From -1 to 1."""
        return self.value(positive) - self.value(negative)

    def vector(self, left: str = "left", right: str = "right", up: str = "up", down: str = "down") -> Vec2:
        """A direction no longer than 1, so that diagonals are not faster."""
        direction = Vec2(self.axis(left, right), self.axis(up, down))
        return direction.normalized() if direction.length > 1 else direction

    @property
    def mouse(self) -> Vec2:
        """The pointer in canvas pixels. Over the letterbox bars it lies outside the canvas."""
        return self._devices.mouse

    @property
    def wheel(self) -> Vec2:
        """How many notches the wheel turned in this tick. x is to the right, and y is away from the player."""
        return self._seen.wheel

    @property
    def text(self) -> str:
        """What was typed in this tick. It stays empty until you call `start_text`."""
        return self._seen.text

    @property
    def composition(self) -> str:
        """What the input method is still composing, such as half a Hangul syllable. Show it after the text."""
        return self._seen.composition

    @property
    def players(self) -> list[int]:
        """The numbers, from 1, of the players whose pads are plugged in."""
        return sorted(self._devices.players)

    def rumble(self, strength: float = 1.0, seconds: float = 0.2, player: int | None = None) -> None:
        """Shake one player's pad, or all. A missing pad, or one with no motor, does nothing."""
        self._hardware.rumble(
            None if player is None else checks.whole("player", player, 1, MAX_PLAYERS),
            checks.number("strength", strength, 0, 1),
            checks.number("seconds", seconds, 0, 60),
        )

    @property
    def bindings(self) -> dict[str, list[str]]:
        """A copy of all bindings as plain data, ready for JSON and for `bind`."""
        return self._devices.bindings.as_data()

    def bind(self, actions: Actions) -> None:
        """Add or replace actions, for every state: `bind({"jump": ["w", "pad:a"]})`."""
        self._devices.bindings.choose(actions)

    def reset_bindings(self) -> None:
        """Back to what the game gave in `actions`."""
        self._devices.bindings.choose({}, afresh=True)

    def label(self, name: str) -> str:
        """What to call an action's first control on screen. Physical "w" is "Z" on a French keyboard."""
        name = self._resolve(name)
        controls = self._devices.bindings.controls.get(name, (name,))
        if not controls:
            return ""
        device, _, part = controls[0].partition(":")
        if device == "key":
            return self._hardware.key_label(part)
        return f"{device} {part}".replace("_", " ").title()

    def start_text(self, area: Sequence[float] = (0, 0, 0, 0)) -> None:
        """Receive typed text. The input method shows its candidates beside `area` (x, y, width, height)."""
        self._seen.text_area = Rect(*checks.numbers("area", area, 4))

    def stop_text(self) -> None:
        self._seen.text_area, self._seen.composition = None, ""

    def _together(self, a: str, b: str, within: float) -> bool:
        within = checks.number("within", within, 0)
        first, second = self._seen.latest.get(self._resolve(a)), self._seen.latest.get(self._resolve(b))
        if first is None or second is None or abs(first.time - second.time) > within + SLACK:
            return False
        return max(first.time, second.time) <= min(first.released_time, second.released_time)
