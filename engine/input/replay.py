"""Recording a game tick by tick, and feeding a recording back."""

import os
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from engine.core import checks
from engine.core.errors import EngineError, ReplayError
from engine.formats.save_file import MAX_SAVE_BYTES
from engine.formats.save_store import Store
from engine.input import events as ev
from engine.input.bindings import Bindings
from engine.input.controls import checked_event
from engine.input.replay_format import EVENT_TYPES, Header, Recording, ReplayWriter

CHECK_EVERY_TICKS = 30
_MEMORY_BYTES = 1 << 20  # a longer recording moves to a temporary file
_SAVE_PART_BYTES = 100_000
_KINDS = {event_type: kind for kind, event_type in EVENT_TYPES.items()}


class Recorder:
    """Writes each tick's input to `path` or, with no path, keeps it in case of a crash."""

    def __init__(self, header: Header, bindings: Bindings, path: str | os.PathLike[str] | None) -> None:
        self._path = path
        self._bindings = bindings
        self._chosen = bindings.chosen
        self._dt = 1 / header.tick_rate
        self._mouse: tuple[float, float] = (0, 0)
        self._ticks = self._last_record_tick = 0
        self._final: bytes | None = None
        try:
            file: IO[bytes] = SpooledTemporaryFile(_MEMORY_BYTES) if path is None else Path(path).open("w+b")  # noqa: SIM115
            self._writer = ReplayWriter(file, header)
        except (OSError, TypeError, ValueError) as error:
            raise self._cannot_write(error) from None

    def add_tick(self, events: list[ev.Event], dt: float) -> None:
        if dt != self._dt:
            self._dt = dt
            self._add("dt", dt)
        if self._bindings.chosen is not self._chosen:
            self._chosen = self._bindings.chosen
            self._add("bindings", self._bindings.as_data(self._chosen))
        for event in events:
            if isinstance(event, ev.MouseMove):
                self._add_mouse_move(event.x, event.y)
            else:
                self._add(_KINDS[type(event)], *astuple(event))
        self._ticks += 1

    def add_save(self, slot: str, content: bytes | None) -> None:
        if content is None:
            self._add("no_save", slot)
            return
        for start in range(0, len(content) + 1, _SAVE_PART_BYTES):
            self._add("save", slot, content[start : start + _SAVE_PART_BYTES].decode("latin-1"))

    def commit(self, checksum: int | None) -> None:
        """Make the ticks so far playable. `checksum` is the game's, after the last of them."""
        if self._final is not None:
            return
        if checksum is not None:
            self._add("check", checksum)
        try:
            self._writer.commit(self._ticks)
        except OSError as error:
            raise self._cannot_write(error) from None

    def recording(self) -> Recording:
        """What has been committed."""
        return Recording(self._final or self._read())

    def close(self) -> None:
        if self._final is None:
            self._final = b""
            with suppress(OSError), self._writer.file:  # a failed write was reported by commit
                self._final = self._read()

    def _read(self) -> bytes:
        self._writer.file.seek(0)
        return self._writer.file.read()

    def _add_mouse_move(self, x: float, y: float) -> None:
        (last_x, last_y), self._mouse = self._mouse, (x, y)
        # Small steps compress far better than positions, and whole numbers add up exactly.
        if all(type(value) is int for value in (x, y, last_x, last_y)):
            self._add("mouse_step", x - last_x, y - last_y)
        else:
            self._add("mouse_move", x, y)

    def _add(self, kind: str, *values: Any) -> None:
        self._writer.add([self._ticks - self._last_record_tick, kind, *values])
        self._last_record_tick = self._ticks

    def _cannot_write(self, error: Exception) -> ReplayError:
        place = "a temporary file" if self._path is None else self._path
        return ReplayError(f"Cannot record to {place}: {error}. Check that the folder exists and has room.")


class Playback:
    """Hands out a recording's input, one tick at a time, and checks that the game follows it."""

    def __init__(self, recording: Recording, bindings: Bindings) -> None:
        self.recording = recording
        self.dt = 1 / recording.header.tick_rate
        """The length of the next tick."""
        self.checked = True
        """Whether a game that strays from the recording is an error."""
        self.expected_checksum: int | None = None
        """What the game's checksum should be now, if the recording says."""
        self.saves = Store()
        """Fills up with the slots that the recorded game found, each before the tick that reads it."""
        self._bindings = bindings
        self._records = recording._records()
        self._next = next(self._records, None)
        self._ticks = self._matched_tick = 0
        self._mouse: tuple[float, float] = (0, 0)
        self._events: list[ev.Event] = []
        self._rebinding: dict[str, list[str]] | None = None
        self._read_ahead()

    @property
    def finished(self) -> bool:
        return self._ticks >= self.recording.ticks

    def next_tick(self) -> tuple[list[ev.Event], float]:
        events, dt = self._events, self.dt
        if self._rebinding is not None:
            self._bindings.choose(self._rebinding, afresh=True)
        self._ticks += 1
        self._read_ahead()
        return events, dt

    def verify(self, checksum: int) -> None:
        if checksum != self.expected_checksum:
            raise self.diverged("the world or game.rng is not as recorded")
        self._matched_tick = self._ticks

    def diverged(self, sign: str) -> ReplayError:
        matched = f" It still matched at tick {self._matched_tick}." if self._matched_tick else ""
        return ReplayError(
            f"The replay diverged from {self.recording.name} at tick {self._ticks}: {sign}.{matched} "
            "The usual causes: the `random` module (use game.rng), the wall clock or game.stats (count dt), "
            "game state changed in draw, or other code, options or a first state than when it was recorded."
        )

    def _read_ahead(self) -> None:
        self._events, self._rebinding, self.expected_checksum = [], None, None
        while self._next is not None and self._next[0] == self._ticks:
            _, kind, values = self._next
            try:
                self._take(kind, values)
            except (EngineError, KeyError, TypeError, ValueError) as error:
                cause = f"a {kind[:40]!r} record after tick {self._ticks} is wrong ({error!r})"
                raise self.recording._damaged(cause) from None
            self._next = next(self._records, None)

    def _take(self, kind: str, values: list[Any]) -> None:
        match kind, values:
            case "check", [checksum]:
                self.expected_checksum = checks.whole("checksum", checksum)
            case "dt", [dt]:
                self.dt = checks.number("dt", dt, 1e-6, 60)
            case "bindings", [actions]:
                Bindings().choose(actions)
                self._rebinding = actions
            case "save", [str(slot), str(part)]:
                content = (self.saves.slots.get(slot) or b"") + part.encode("latin-1")
                checks.whole("The size of a save", len(content), 0, MAX_SAVE_BYTES + 1)
                self.saves.write(slot, content)
            case "no_save", [str(slot)]:
                self.saves.write(slot, None)
            case "mouse_step", [dx, dy]:
                self._take("mouse_move", [self._mouse[0] + dx, self._mouse[1] + dy])
            case _:
                event = checked_event(EVENT_TYPES[kind](*values))
                if isinstance(event, ev.MouseMove):
                    self._mouse = (event.x, event.y)
                self._events.append(event)
