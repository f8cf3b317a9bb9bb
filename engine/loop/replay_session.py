"""Records each tick of a game, and checks that the game follows the replay that it was given."""

import json
import zlib
from array import array
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from engine.core.errors import EngineError, ReplayError, warn
from engine.input.events import Event
from engine.loop.lifecycle import Lifecycle
from engine.loop.stack import StateStack
from engine.replay.format import CRASH_PLACES, VERSION, Crash
from engine.replay.random_streams import Stream
from engine.replay.reader import ReplayReader
from engine.replay.recorder import CHECK_EVERY_TICKS, Recorder
from engine.timing.game_time import GameTime

_ENDED_EARLY = "the game ended, but the recording goes on"


@dataclass
class ReplaySession:
    recorder: Recorder
    reader: ReplayReader | None
    """The replay that the game follows, or None while it follows the player."""
    is_recording_wanted: bool
    """False if the recording is only kept in case of a crash."""
    lifecycle: Lifecycle
    stack: StateStack
    game_time: GameTime
    rng: Random
    stream: Stream
    ended_by_game: bool = False
    """Whether the game quit in its last tick."""
    _has_warned: bool = False

    @property
    def is_finished(self) -> bool:
        return self.reader is not None and self.reader.finished

    def stop_following(self) -> None:
        self.reader = None

    def input_for_tick(self, events: list[Event], dt: float) -> tuple[list[Event], float]:
        """Record and return the tick's events and `dt`. While a replay plays, they come from the replay."""
        if self.reader:
            events, dt = self.reader.next_tick()
        self.recorder.add_tick(events, dt)
        return events, dt

    def end_tick(self) -> None:
        reader = self.reader if self.reader and self.reader.checked else None
        if reader and reader.expected_checksum is not None:
            reader.verify(self.checksum(reader.file.version))
        if self.game_time.ticks % CHECK_EVERY_TICKS == 0:
            self._commit_with_checksum()
        self.ended_by_game = not self.lifecycle.running
        if reader and self.ended_by_game and not reader.finished:
            raise reader.diverged(_ENDED_EARLY)

    def commit(self) -> None:
        """Make the recording playable up to this moment."""
        # A tick that was cut short, by an error or by Ctrl+C, has no checksum that a replay could match.
        if self.game_time.ticks and not self.lifecycle.crashed:
            self._commit_with_checksum()
        else:
            self.recorder.commit(None)

    def note_error(self, error: BaseException, place: str) -> None:
        """Put an error into the recording, and compare it with the one that the replay expects."""
        reader = self.reader if self.reader and self.reader.checked else None
        if isinstance(error, SystemExit) and place == "update" and reader:
            if not reader.finished:
                raise reader.diverged(_ENDED_EARLY) from None
            if reader.expected_crash:
                raise reader.missed_crash(reader.expected_crash) from None
        if isinstance(error, Exception) and place != "match":  # Each peer's own game is sound, and replays.
            with suppress(ReplayError):  # A full disk must not hide the game's own error.
                self.recorder.add_crash(Crash.of(error, place))
                self.recorder.commit(None)
            if reader and not self.lifecycle.crashed:
                reader.explain(error)

    def require_recorded_crash(self, places: tuple[str, ...] = CRASH_PLACES) -> None:
        """A replay that gets past the error which ended its recording has not followed that recording."""
        expected = self.reader and self.reader.expected_crash
        if self.reader and expected and expected.place in places and not self.lifecycle.crashed:
            error = self.reader.missed_crash(expected)
            self.lifecycle.note_error(error, "outside")
            raise error

    def _commit_with_checksum(self) -> None:
        checksum = None
        try:
            checksum = self.checksum()
        except Exception as error:
            if self.is_recording_wanted:
                raise
            if not self._has_warned:  # The recording that is kept in case of a crash must not cause one.
                self._has_warned = True
                warn(f"A replay of this game could not be checked: {error!r}")
        self.recorder.commit(checksum)

    def checksum(self, format_version: int = VERSION) -> int:
        crc = zlib.crc32(array("I", self.rng.getstate()[1]))
        for state in self.stack.in_play:
            crc = zlib.crc32(state.world.__engine__.motion_bytes() + _encoded(state.fingerprint()), crc)
        return self.stream.checksum(crc) if format_version > 1 else crc


def _encoded(fingerprint: Any) -> bytes:
    try:
        return json.dumps(fingerprint, default=lambda array: zlib.crc32(array.tobytes())).encode()
    except (TypeError, ValueError, AttributeError) as error:
        raise EngineError(
            f"fingerprint() must return numbers, strings, numpy arrays, or lists and dicts of them ({error})."
        ) from None
