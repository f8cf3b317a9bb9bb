"""Records a game, tick by tick."""

import io
import os
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import IO, Any

from engine.core.errors import ReplayError
from engine.formats.output import check_output
from engine.input import events as ev
from engine.input.bindings import Bindings, choices_as_data
from engine.replay.format import EVENT_TYPES, Crash, Header, MatchStart, ReplayWriter
from engine.replay.recording import Recording

CHECK_EVERY_TICKS = 30
MAX_MEMORY_BYTES = 64 << 20
_SAVE_PART_BYTES = 100_000
_KINDS = {event_type: kind for kind, event_type in EVENT_TYPES.items()}


class Recorder:
    """Writes each tick's input to `path`. With no path it records into memory, so that a crash can be replayed.

    The game did not ask for a recording in memory, so such a recording must never end the game. It does not use the
    disk, and it just stops when it grows too long.
    """

    def __init__(self, header: Header, bindings: Bindings, path: str | os.PathLike[str] | None) -> None:
        self.loaded_slots: list[str] = []
        """The save slots whose contents are in the recording."""
        self._path = path
        self._bindings = bindings
        self._chosen = bindings.local
        self._dt = 1 / header.tick_rate
        self._mouse: tuple[float, float] = (0, 0)
        self._player = 0
        self._ticks = self._last_record_tick = 0
        self._final: bytes | None = None
        self._is_full = False
        try:
            if path is not None:
                check_output(path, "replay", ReplayError)
            file: IO[bytes] = io.BytesIO() if path is None else Path(path).open("w+b")  # noqa: SIM115
            self._writer = ReplayWriter(file, header)
        except (OSError, TypeError, ValueError) as error:
            raise self._cannot_write(error) from None

    @property
    def ticks(self) -> int:
        """How many ticks have begun."""
        return self._ticks

    def add_tick(self, events: list[ev.Event], dt: float) -> None:
        if dt != self._dt:
            self._dt = dt
            self._add("dt", dt)
        if self._bindings.local is not self._chosen:
            self._chosen = self._bindings.local
            shared, own = choices_as_data(self._chosen)
            self._add("bindings", shared, *([own] if own else []))
        for given in events:
            player, event = (given.player, given.event) if isinstance(given, ev.FromPlayer) else (0, given)
            if player != self._player:
                self._player = player
                self._add("player", player)
            if isinstance(event, ev.MouseMove):
                self._add_mouse_move(event.x, event.y)
            else:
                self._add(_KINDS[type(event)], *astuple(event))
        self._ticks += 1

    def add_save(self, slot: str, content: bytes | None) -> None:
        if content is None:
            self._add("no_save", slot)
            return
        self.loaded_slots.append(slot)
        for start in range(0, len(content) + 1, _SAVE_PART_BYTES):
            self._add("save", slot, content[start : start + _SAVE_PART_BYTES].decode("latin-1"))

    def add_slot_names(self, slots: list[str]) -> None:
        self._add("slots", slots)

    def add_save_error(self, action: str, slot: str, message: str) -> None:
        self._add("save_error", action, slot, message)

    def add_match(self, start: MatchStart | None) -> None:
        """Note how a wait for other players ended. None means that no match began."""
        self._add("match" if start else "no_match", *start or ())

    def add_match_end(self) -> None:
        self._add("match_end")

    def add_code_change(self, files: list[str]) -> None:
        """Note that live reload has swapped in the code of these files."""
        self._add("code", files)

    def add_crash(self, crash: Crash) -> None:
        self._add("crash", *crash)

    def commit(self, checksum: int | None) -> None:
        """Write out the ticks so far, so that they can be played.

        `checksum` is the game's checksum after the last tick.
        """
        if self._final is not None:
            return
        if checksum is not None:
            self._add("check", checksum)
        try:
            self._writer.commit(self._ticks)
        except OSError as error:
            raise self._cannot_write(error) from None
        if self._path is None and self._writer.size > MAX_MEMORY_BYTES:
            self._is_full, self._final = True, b""
            self._writer.file.close()

    def recording(self) -> Recording:
        """Return all that has been committed, as a `Recording`."""
        return Recording(self.data())

    def data(self) -> bytes:
        if self._is_full:
            raise ReplayError(
                f"The recording grew over {MAX_MEMORY_BYTES >> 20} MB, the limit for one in memory. "
                "Record into a file with --record or record=."
            )
        return self._read() if self._final is None else self._final

    def close(self) -> None:
        if self._final is None:
            self._final = b""
            with suppress(OSError), self._writer.file:  # `commit` has already reported any failed write.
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
        if self._final is None:
            self._writer.add([self._ticks - self._last_record_tick, kind, *values])
            self._last_record_tick = self._ticks

    def _cannot_write(self, error: Exception) -> ReplayError:
        return ReplayError(f"Cannot record to {self._path}: {error}. Check that the folder exists and has room.")
