"""Follows the presses and releases that one state has seen. `Input` answers its questions from this."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.geometry import Rect, Vec2
from engine.input import events as ev
from engine.input.devices import Devices, Edge

_NO_WHEEL = Vec2()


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
        self.wheel = _NO_WHEEL
        self.text = self.composition = ""
        self.text_area: Rect | None = None
        """Text input is on while this is set."""
        self._missed: list[Edge] = []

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
        self.composition = ""

    def uncover(self) -> None:
        """The state is on top again. Its next tick gets the releases that happened while it was covered."""
        self._missed = [
            Edge(name, False, self.devices.release_event(name))
            for name, press_number in self.unreleased.items()
            if self.devices.down.get(name) != press_number
        ]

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
            case ev.TextTyped() | ev.TextComposing() if self.text_area is None:
                return None
            case ev.TextTyped(text):
                self.text += text
                self.composition = ""
            case ev.TextComposing(text):
                self.composition = text
            case ev.MouseWheel(x, y):
                self.wheel += (x, y)
        return None if isinstance(change, Edge) else change

    def _forget_last_tick(self) -> None:
        self.pressed.clear()
        self.released.clear()
        self.wheel, self.text = _NO_WHEEL, ""
