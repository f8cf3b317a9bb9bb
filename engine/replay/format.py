"""The replay file: one line of text, then a zlib stream of JSON lines. docs/replay-format.md has the details."""

from __future__ import annotations

import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import IO, Any, NamedTuple

from engine.core import checks
from engine.core.errors import EngineError, ReplayError
from engine.input import events as ev
from engine.input.bindings import Bindings
from engine.replay.origin import FIRST_RELEASE, Origin, printable
from engine.replay.random_streams import RandomStart
from engine.timing.frame_timer import FASTEST_RATE, SLOWEST_RATE

VERSION = 2
MAX_FILE_BYTES = 256 << 20
MAX_LINE_BYTES = 1 << 20
MAX_RECORDS_PER_TICK = 200_000
MAX_SEED = 2**63 - 1
MIN_PEERS, MAX_PEERS = 2, 4
CRASH_PLACES = ("update", "draw", "exit", "outside")
_CRASH_MESSAGE_LETTERS = 500
_NAMED_CODE_CHANGES = 3

# These names are stored in the file. They are part of the format, so renaming a class must not change them.
EVENT_TYPES: dict[str, type[ev.Event]] = {
    "key_down": ev.KeyDown,
    "key_up": ev.KeyUp,
    "mouse_move": ev.MouseMove,
    "mouse_down": ev.MouseDown,
    "mouse_up": ev.MouseUp,
    "mouse_wheel": ev.MouseWheel,
    "pad_down": ev.PadDown,
    "pad_up": ev.PadUp,
    "pad_axis": ev.PadAxis,
    "pad_connected": ev.PadConnected,
    "pad_disconnected": ev.PadDisconnected,
    "text_typed": ev.TextTyped,
    "text_composing": ev.TextComposing,
    "focus_lost": ev.FocusLost,
    "focus_gained": ev.FocusGained,
    "player_left": ev.PlayerLeft,
    "rebound": ev.Rebound,
}

_SIGNATURE = re.compile(rb"steadyloop-replay (\d{1,9}) ")
_FIRST_LINE = re.compile(rb"steadyloop-replay ([12]) ticks=(\d{12}) bytes=(\d{12}) crc=([0-9a-f]{8})\n")


def _first_line(ticks: int, size: int, crc: int) -> bytes:
    return b"steadyloop-replay %d ticks=%012d bytes=%012d crc=%08x\n" % (VERSION, ticks, size, crc)


def _with_ticks(crc: int, ticks: int) -> int:
    return zlib.crc32(b"%012d" % ticks, crc)


@dataclass(frozen=True)
class Header:
    """What a game needs in order to start as it did when it was recorded."""

    seed: int
    tick_rate: float
    size: tuple[int, int]
    bindings: dict[str, list[str]]
    options: dict[str, str]
    random: RandomStart | None
    """The state of the random generators at the start. It is None in format 1, which did not store it."""
    origin: Origin
    system_math: bool
    """Whether the engine took its sines from the system's C library, as it did in format 1."""


class MatchStart(NamedTuple):
    """How an online match began."""

    players: int
    local_player: int
    seed: int
    is_whole_game: bool
    """Whether the game began with the match. Otherwise its own code called `host` or `join`."""

    @classmethod
    def from_data(cls, values: list[Any]) -> MatchStart:
        players, local_player, seed, is_whole_game = values
        players = checks.whole("players", players, MIN_PEERS, MAX_PEERS)
        local_player, seed = checks.whole("player", local_player, 1, players), checks.whole("seed", seed, 0, MAX_SEED)
        return cls(players, local_player, seed, is_whole_game is True)


class Crash(NamedTuple):
    """An error that ended a game."""

    place: str
    """Where the error came from. It is one of `CRASH_PLACES`."""
    kind: str
    """The name of the error's class."""
    message: str

    @classmethod
    def of(cls, error: BaseException, place: str) -> Crash:
        try:
            message = str(error)
        except Exception:  # A game's own error class can have a broken __str__.
            message = ""
        return cls(place, type(error).__name__, printable(message, _CRASH_MESSAGE_LETTERS))

    @classmethod
    def from_data(cls, values: list[Any]) -> Crash:
        place, kind, message = values
        place = checks.choice("The place of a crash", place, CRASH_PLACES)
        return cls(place, printable(kind, 100), printable(message, _CRASH_MESSAGE_LETTERS))

    def resembles(self, other: Crash) -> bool:
        """Return whether two crashes are the same.

        Memory addresses in the messages are ignored, as they always differ.
        """
        return len({re.sub(r"0x[0-9a-fA-F]+", "", str(crash)) for crash in (self, other)}) == 1

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}" if self.message else self.kind


class ReplayWriter:
    """Appends records to a file. After each `commit`, the file can be played."""

    def __init__(self, file: IO[bytes], header: Header) -> None:
        self.file = file
        self._compressor = zlib.compressobj()
        self._records: list[Any] = [asdict(header)]
        self._encode = json.JSONEncoder(separators=(",", ":")).encode
        self.size = self._crc = 0
        file.write(_first_line(0, 0, 0))
        self.commit(0)

    def add(self, record: list[Any]) -> None:
        self._records.append(record)

    def commit(self, ticks: int) -> None:
        text = "".join(self._encode(record) + "\n" for record in self._records)
        self._records.clear()
        data = self._compressor.compress(text.encode()) + self._compressor.flush(zlib.Z_SYNC_FLUSH)
        self.size += len(data)
        self._crc = zlib.crc32(data, self._crc)
        # The first line is written last, so the size in it is never more than the file holds.
        # So a reader can tell a killed game's file, which has all of that size, from a file that was cut short.
        self.file.seek(0, os.SEEK_END)
        self.file.write(data)
        self.file.seek(0)
        self.file.write(_first_line(ticks, self.size, _with_ticks(self._crc, ticks)))
        self.file.flush()


class ReplayFile:
    """Checks the bytes of a replay, and unpacks its records."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.version, self.ticks, self._body = self._checked_file(data)
        self.data = data
        try:
            stored = next(self._lines())
            self.header = Header(
                checks.whole("seed", stored["seed"], 0, MAX_SEED),
                checks.number("tick_rate", stored["tick_rate"], SLOWEST_RATE, FASTEST_RATE),
                checks.pixel_size("size", stored["size"], 1 << 16),
                Bindings(stored["bindings"]).as_data(),
                {str(option): str(value) for option, value in stored["options"].items()},
                RandomStart.from_data(stored["random"]) if self.version > 1 else None,
                Origin.from_data(stored["origin"]) if self.version > 1 else FIRST_RELEASE,
                stored["system_math"] is True if self.version > 1 else True,
            )
        except ReplayError:
            raise
        except (EngineError, StopIteration, LookupError, TypeError, ValueError, AttributeError) as error:
            raise self.damaged(f"its header is wrong ({error!r})") from None

    @cached_property
    def crash(self) -> Crash | None:
        """The error with which the recorded game ended, if it did."""
        at_the_end = (values for tick, kind, values in self.records() if (tick, kind) == (self.ticks, "crash"))
        return next((Crash.from_data(values) for values in at_the_end), None)

    def code_changes(self) -> str:
        """Return a sentence about the code that was edited while the game was recorded, or "" if none was."""
        changes = []
        with suppress(ReplayError):  # Damage further on must not hide the error that this sentence belongs to.
            for tick, kind, values in self.records():
                if kind == "code" and values and isinstance(values[0], list):
                    changes.append(f"{printable(', '.join(map(str, values[0])), 100)} after tick {tick}")
        if not changes:
            return ""
        more = f"; and {len(changes) - _NAMED_CODE_CHANGES} more" if changes[_NAMED_CODE_CHANGES:] else ""
        return (
            f" Its code was edited while it was recorded ({'; '.join(changes[:_NAMED_CODE_CHANGES])}{more}), "
            "so no single version of the code may be able to repeat it."
        )

    def records(self) -> Iterator[tuple[int, str, list[Any]]]:
        """Yield each record as (ticks completed before it, kind, values).

        A record is unpacked only when it is needed.
        """
        lines = self._lines()
        next(lines)
        tick = in_this_tick = 0
        for line in lines:
            match line:
                case [int(gap), str(kind), *values] if gap >= 0:
                    tick += gap
                    in_this_tick = 1 if gap else in_this_tick + 1
                    if in_this_tick > MAX_RECORDS_PER_TICK:
                        raise self.damaged(f"tick {tick + 1} has over {MAX_RECORDS_PER_TICK:,} records")
                    yield tick, kind, values
                case _:
                    raise self.damaged(f"a line after tick {tick} is not a record")

    def damaged(self, cause: str) -> ReplayError:
        return ReplayError(f"{self.name} is damaged: {cause}. Get a new copy, or record it again.")

    def _checked_file(self, data: bytes) -> tuple[int, int, bytes]:
        signature = _SIGNATURE.match(data)
        if signature and int(signature[1]) > VERSION:
            raise ReplayError(
                f"{self.name} is a version {int(signature[1])} replay, from a newer steadyloop; "
                f"this one reads up to version {VERSION}. Upgrade steadyloop to play it."
            )
        first_line = _FIRST_LINE.match(data)
        if first_line is None:
            if b"steadyloop-replay" in data[:200].replace(b"\0", b"") and len(data) >= len(_first_line(0, 0, 0)):
                raise self.damaged("it was changed as text (line ends or encoding), but a replay is binary")
            if signature or b"steadyloop-replay ".startswith(data):
                raise self.damaged("it is truncated within its first line")
            raise ReplayError(f"{self.name} is not a steadyloop replay. Make one with --record FILE.")
        version, ticks, size = map(int, first_line.groups()[:3])
        body = data[first_line.end() : first_line.end() + size]
        if len(body) < size:
            raise self.damaged(f"it is truncated, with {len(body):,} of its {size:,} bytes")
        if _with_ticks(zlib.crc32(body), ticks) != int(first_line[4], 16):
            raise self.damaged("its bytes do not match its checksum")
        return version, ticks, body

    def _lines(self) -> Iterator[Any]:
        decompressor, partial = zlib.decompressobj(), b""
        try:
            # 1 kB unpacks to at most 1 MB, so no file can fill the memory.
            for start in range(0, len(self._body), 1024):
                unpacked = partial + decompressor.decompress(self._body[start : start + 1024])
                *lines, partial = unpacked.split(b"\n")
                if len(partial) > MAX_LINE_BYTES:
                    raise self.damaged(f"a line is over {MAX_LINE_BYTES >> 20} MB long")
                yield from map(json.loads, lines)
        except (zlib.error, ValueError, RecursionError) as error:
            raise self.damaged(f"its contents cannot be unpacked ({error})") from None
