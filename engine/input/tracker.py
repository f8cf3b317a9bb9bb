"""Follows the presses and releases that one state has seen. `Input` answers its questions from this."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.geometry import Rect, Vec2
from engine.input import events as ev
from engine.input.devices import Devices, Edge
from engine.input.owners import EVERYONE, PLAYERS

NO_WHEEL = Vec2()


@dataclass(slots=True)
class Press:
    """One press of an action or a control. The times are in seconds of the state's own game time."""

    time: float
    released_time: float = math.inf
    consumed: bool = False


class InputTracker:
    def __init__(self, devices: Devices) -> None:
        self.devices = devices
        self.time = self.previous_time = 0.0
        """The state's own game time in seconds, at the end of this tick and of the one before."""
        self.events: list[ev.Event] = []
        """The events of this tick that the state may see."""
        self.pressed: dict[str, None] = {}
        """The names that went down in this tick. A dict keeps their order, and a set would not."""
        self.released: set[str] = set()
        self.latest: dict[str, Press] = {}
        """The most recent press of each name."""
        self.unreleased: dict[str, int] = {}
        """The names that the state has seen go down but not come up, each with the number of its press in `devices`."""
        self.wheels: dict[int, Vec2] = {}
        """How far the wheel turned in this tick. This and the next three are kept for each player and `EVERYONE`."""
        self.texts: dict[int, str] = {}
        self.compositions: dict[int, str] = {}
        self.text_areas: dict[int, Rect] = {}
        """Text input is on for the players who are in here."""
        self._missed: list[Edge] = []

    @property
    def text_area(self) -> Rect | None:
        """The text box for this machine's input method, or None if text input should be off here."""
        if not self.text_areas:
            return None
        match = self.devices.match
        typists = (match.local_player, EVERYONE) if match else (*PLAYERS, EVERYONE)
        return next((self.text_areas[player] for player in typists if player in self.text_areas), None)

    def begin_tick(self, changes: Sequence[Edge | ev.Event], dt: float) -> list[ev.Event]:
        """Take the changes of a new tick, and return the events that the state may see."""
        self.previous_time = self.time
        self.time += dt
        self._forget_last_tick()
        if self._missed:
            changes, self._missed = [*self._missed, *changes], []
        self.events = [event for change in changes if (event := self._take(change))] if changes else []
        return self.events

    def cover(self) -> None:
        """Call this when another state is pushed over this one."""
        self._forget_last_tick()
        self.latest.clear()  # A jump that was pressed just before a pause should not happen after it.
        self.compositions.clear()

    def uncover(self) -> None:
        """The state is on top again. Its next tick gets the releases that happened while it was covered."""
        self._missed = [
            Edge(name, False, self.devices.release_event(name))
            for name, press_number in self.unreleased.items()
            if self.devices.down.get(name) != press_number
        ]

    def restart(self) -> None:
        """Call this when a match has begun or ended, and so nothing is held any more."""
        self.cover()
        if self.devices.match:  # What the state saw before the match is different on each machine.
            self.unreleased.clear()
            self.time = self.previous_time = 0.0
        self.uncover()

    def stop_text(self, player: int) -> None:
        for by_player in (self.text_areas, self.compositions):
            if player == EVERYONE:
                by_player.clear()
            by_player.pop(player, None)
        if not self.text_areas:
            self.compositions.clear()

    def _take(self, change: Edge | ev.Event) -> ev.Event | None:
        match change:
            case Edge(name, True, event):
                self.pressed[name] = None
                self.latest[name] = Press(self.time)
                self.unreleased[name] = self.devices.down.get(name, -1)
                return event
            case Edge(name, False, event) if name in self.unreleased:
                del self.unreleased[name]
                self.released.add(name)
                if name in self.latest:
                    self.latest[name].released_time = self.time
                return event
            case Edge():
                return None
            case ev.FromPlayer(player, event):
                return self._take_event(event, player)
        return self._take_event(change, EVERYONE)

    def _take_event(self, event: ev.Event, sender: int) -> ev.Event | None:
        match event:
            case ev.TextTyped(text) | ev.TextComposing(text):
                senders = (sender,) if sender else PLAYERS  # Nobody can tell who typed on a shared keyboard.
                typists = [player for player in senders if player in self.text_areas or EVERYONE in self.text_areas]
                if not typists:
                    return None
                for player in (EVERYONE, *typists):
                    if isinstance(event, ev.TextTyped):
                        self.texts[player] = self.texts.get(player, "") + text
                    self.compositions[player] = "" if isinstance(event, ev.TextTyped) else text
            case ev.MouseWheel(x, y):
                for player in (EVERYONE, sender or 1):  # On one machine, the mouse is player 1's.
                    self.wheels[player] = self.wheels.get(player, NO_WHEEL) + Vec2(x, y)
            case ev.PlayerLeft(player):
                if self.compositions.pop(player, None) == self.compositions.get(EVERYONE):
                    self.compositions.pop(EVERYONE, None)
        return event

    def _forget_last_tick(self) -> None:
        self.pressed.clear()
        self.released.clear()
        if self.wheels or self.texts:
            self.wheels, self.texts = {}, {}
