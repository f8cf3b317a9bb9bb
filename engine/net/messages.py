"""The messages in a connection's stream. Each is its kind, the length of its body, and the body."""

import json
from collections.abc import Iterator
from enum import IntEnum
from typing import Any


class BadMessage(Exception):
    """A peer that knows the code has sent something that no copy of this engine sends. That peer is dropped."""


class Kind(IntEnum):
    # Both sides send these.
    BYE = 1
    # A guest sends these. None of them names a player, so a guest cannot speak for another.
    MY_GAME = 10
    MY_INPUT = 11
    CHECKSUMS = 12
    # The host sends these.
    DIFFERENT_GAME = 20
    SEATS = 21
    START = 22
    ONWARD_LATENCY = 23
    LEFT = 24
    DIVERGED = 25
    FULL = 26
    INPUT_OF_PLAYER = 30
    """The player's number is added to this."""


_LONG = 255  # In place of a length, this says that four bytes with the length follow.


def framed(kind: int, body: bytes) -> bytes:
    length = bytes([len(body)]) if len(body) < _LONG else bytes([_LONG]) + len(body).to_bytes(4)
    return bytes([kind]) + length + body


class MessageReader:
    def __init__(self, max_body_bytes: int) -> None:
        self._max_body_bytes = max_body_bytes
        self._buffer = bytearray()

    def read(self, data: bytes) -> Iterator[tuple[int, bytes]]:
        """Take more of the stream, and yield (kind, body) for each message that is now complete."""
        buffer = self._buffer
        buffer += data
        while len(buffer) >= 2:
            start = 2 if buffer[1] < _LONG else 6
            if len(buffer) < start:
                return
            length = buffer[1] if start == 2 else int.from_bytes(buffer[2:6])
            if length > self._max_body_bytes:
                raise BadMessage(f"a message of {length:,} bytes")
            if len(buffer) < start + length:
                return
            message = buffer[0], bytes(buffer[start : start + length])
            del buffer[: start + length]
            yield message


def to_json(data: Any) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def from_json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise BadMessage("a message that is not JSON") from None
