"""Gives a recording's input back to a game, and checks that the game does the same as before."""

from collections import deque
from typing import Any

from engine.core import checks
from engine.core.errors import EngineError, ReplayError
from engine.formats.save_file import MAX_SAVE_BYTES, slot_name
from engine.formats.save_store import MemoryStore
from engine.input import events as ev
from engine.input.bindings import Bindings, checked_actions, choices_from_data
from engine.input.controls import checked_event
from engine.input.wiring import Choices
from engine.replay.format import EVENT_TYPES, MAX_PEERS, Crash, MatchStart, ReplayFile
from engine.replay.origin import printable

_USUAL_CAUSES = (
    "The usual causes are other code, options or a first state than when it was recorded; the wall clock or "
    "game.stats (count dt instead); changing the game in draw; and looping over a set of objects that are "
    "not GameObjects."
)
_CRASH_CAUSES = {
    "update": "Either the code has been mended since, or the error depends on something that a replay does not hold, "
    "such as the wall clock or a file.",
    "draw": "Either the code has been mended since, or the error depends on when draw runs: on the frame rate, "
    "canvas.alpha or draw's own random numbers. Try the frame rate of the recorded game.",
    "outside": "The error did not come from a state or an object, and a replay only repeats those.",
}


class ReplayReader:
    """Gives out a recording's input, one tick at a time, and checks that the game follows the recording."""

    def __init__(self, file: ReplayFile, bindings: Bindings) -> None:
        self.file = file
        self.dt = 1 / file.header.tick_rate
        """The length of the next tick, in seconds."""
        self.checked = True
        """Whether it is an error when the game differs from the recording."""
        self.expected_checksum: int | None = None
        """The checksum that the game should have now, or None if the recording has none for this tick."""
        self._saves = MemoryStore()
        self.save_stores = deque([self._saves])
        """The slots that the recorded game loaded. Each is added just before the tick that reads it.

        The game takes the first store when it starts, and the next one whenever a match begins or ends.
        """
        self.waits: deque[MatchStart | None] = deque()
        """How the waits for other players ended, before the next tick. None means that no match began."""
        self._player = 0
        self._bindings = bindings
        self._crash_now: Crash | None = None
        self._records = file.records()
        self._next = next(self._records, None)
        self._ticks = self._matched_tick = 0
        self._mouse: tuple[float, float] = (0, 0)
        self._events: list[ev.Event] = []
        self._rebinding: Choices | None = None
        self._read_ahead()

    @property
    def finished(self) -> bool:
        return self._ticks >= self.file.ticks

    def next_tick(self) -> tuple[list[ev.Event], float]:
        events, dt = self._events, self.dt
        if self._rebinding is not None:
            self._bindings.restore(self._rebinding)
        self._ticks += 1
        self._read_ahead()
        return events, dt

    def verify(self, checksum: int) -> None:
        if checksum != self.expected_checksum:
            raise self.diverged("the world or its random numbers are not as recorded")
        self._matched_tick = self._ticks

    def diverged(self, sign: str) -> ReplayError:
        matched = f" It still matched at tick {self._matched_tick}." if self._matched_tick else ""
        return ReplayError(
            f"The replay diverged from {self.file.name} at tick {self._ticks}: {sign}.{matched}"
            f"{self._differences()} {_USUAL_CAUSES}"
        )

    @property
    def expected_crash(self) -> Crash | None:
        """The error that should come now, because the recorded game ended with it at this tick."""
        return self._crash_now if self.checked and self.finished else None

    def missed_crash(self, crash: Crash) -> ReplayError:
        place = "" if crash.place == "outside" else f" in {crash.place}"
        return ReplayError(
            f"{self.file.name} ended in a crash{place} at tick {self._ticks} ({crash}), "
            f"but the replay did not raise that error. {_CRASH_CAUSES.get(crash.place, _CRASH_CAUSES['update'])}"
            f"{self._differences()}"
        )

    def explain(self, error: Exception) -> None:
        """Add a note to an error that is not the one with which the recorded game ended."""
        if not self.checked or isinstance(error, ReplayError):
            return
        try:
            recorded = self.file.crash
        except (EngineError, ValueError):  # The file is damaged further on, which must not hide this error.
            return
        if recorded and not (self.finished and Crash.of(error, recorded.place).resembles(recorded)):
            error.add_note(
                f"\nThis error, at tick {self._ticks}, is not the recorded one. {self.file.name} ended at tick "
                f"{self.file.ticks} with {recorded}. The code may have changed since."
                f"{self._differences()}"
            )

    def _differences(self) -> str:
        return self.file.code_changes() + self.file.header.origin.differences()

    def _read_ahead(self) -> None:
        self._events, self._rebinding, self.expected_checksum = [], None, None
        self._crash_now = None
        self._saves.failures.clear()
        while self._next is not None and self._next[0] == self._ticks:
            _, kind, values = self._next
            try:
                self._take(kind, values)
            except (EngineError, KeyError, TypeError, ValueError) as error:
                cause = f"a {kind[:40]!r} record after tick {self._ticks} is wrong ({error!r})"
                raise self.file.damaged(cause) from None
            self._next = next(self._records, None)

    def _take(self, kind: str, values: list[Any]) -> None:
        match kind, values:
            case "check", [checksum]:
                self.expected_checksum = checks.whole("checksum", checksum)
            case "dt", [dt]:
                self.dt = checks.number("dt", dt, 1e-6, 60)
            case "bindings", [shared]:
                self._rebinding = choices_from_data(shared, {})
            case "bindings", [shared, own]:
                self._rebinding = choices_from_data(shared, own)
            case "save", [str(slot), str(part)]:
                content = (self._saves.slots.get(slot) or b"") + part.encode("latin-1")
                checks.whole("The size of a save", len(content), 0, MAX_SAVE_BYTES + 1)
                self._saves.write(slot, content)
            case "no_save", [str(slot)]:
                self._saves.write(slot, None)
            case "slots", [list(slots)]:
                self._saves.listed = (self._saves.listed or set()) | set(map(slot_name, slots))
            case "save_error", [str(action), str(slot), str(message)]:
                self._saves.failures.setdefault((action, slot), []).append(printable(message, 1000))
            case "crash", _:
                self._crash_now = self._crash_now or Crash.from_data(values)
            case "code", [list()]:
                pass  # Only an error message uses these records.
            case "match", _:
                self.waits.append(MatchStart.from_data(values))
                self._begin_other_saves()
            case "no_match", []:
                self.waits.append(None)
            case "match_end", []:
                self._begin_other_saves()
            case "player", [player]:
                self._player = checks.whole("player", player, 0, MAX_PEERS)
            case "player_left", [player]:
                self._add(ev.PlayerLeft(checks.whole("player", player, 1, MAX_PEERS)))
            case "rebound", [actions]:
                checked_actions(actions)
                self._add(ev.Rebound(actions))
            case "mouse_step", [dx, dy]:
                self._take("mouse_move", [self._mouse[0] + dx, self._mouse[1] + dy])
            case _:
                event = checked_event(EVENT_TYPES[kind](*values))
                if isinstance(event, ev.MouseMove):
                    self._mouse = (event.x, event.y)
                self._add(event)

    def _add(self, event: ev.Event) -> None:
        self._events.append(ev.FromPlayer(self._player, event) if self._player else event)

    def _begin_other_saves(self) -> None:
        self._saves = MemoryStore()
        self.save_stores.append(self._saves)
