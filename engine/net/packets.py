"""The datagrams that peers send. docs/online.md states their limits.

Anybody on the network can send a datagram to a peer. So `parse` takes any bytes, and returns None for what is not ours.
"""

import hmac
import struct
from enum import IntEnum
from typing import NamedTuple

PROTOCOL = 1
MAX_PACKET_BYTES = 1200
"""A larger datagram might be cut into pieces on its way, and is then lost more often."""
TOKEN_BYTES = 16
_SIGNATURE_BYTES = 8


class Hello(NamedTuple):
    """A guest asks for a challenge."""

    nonce: bytes
    """Random bytes that stand for this one attempt to join. The host's answers repeat them."""
    protocol: int = PROTOCOL


class Challenge(NamedTuple):
    """The host's answer to `Hello`."""

    nonce: bytes
    salt: bytes
    cookie: bytes
    """Only the guest at the address of the `Hello` gets this, so repeating it shows that the address is real."""


class Join(NamedTuple):
    """The guest shows that it knows the join code, without sending the code."""

    nonce: bytes
    cookie: bytes
    proof: bytes


class Reason(IntEnum):
    OTHER_PROTOCOL = 1
    WRONG_CODE = 2
    TOO_MANY_GUESSES = 3
    FULL = 4


class Refusal(NamedTuple):
    nonce: bytes
    reason: int


class Data(NamedTuple):
    """A packet between peers that have shaken hands. It carries a piece of the sender's stream of bytes."""

    number: int
    """It grows with each packet, so a repeated or overtaken packet can be recognised."""
    sent_ms: int
    echo_ms: int
    """The `sent_ms` of the last packet received, plus the time since it came. This measures the round trip."""
    position: int
    """How far the sender's game has run, in sixteenths of a tick."""
    received: int
    """How many bytes of the other stream have arrived. Like the three fields above, it is sent modulo 65,536."""
    has_gap: bool
    """Whether later bytes of the other stream have arrived, so that those after `received` were probably lost."""
    offset: int
    """Where in the sender's stream `piece` begins."""
    piece: bytes


Handshake = Hello | Challenge | Join | Refusal

# `Hello` is padded to be longer than its answer. Otherwise a forged sender could use a host to multiply its traffic.
_HANDSHAKES: dict[type[Handshake], tuple[bytes, struct.Struct]] = {
    Hello: (b"steadyloop?", struct.Struct("<16sB36x")),
    Challenge: (b"steadyloop!", struct.Struct("<16s16s16s")),
    Join: (b"steadyloop+", struct.Struct("<16s16s16s")),
    Refusal: (b"steadyloop-", struct.Struct("<16sB")),
}
_DATA = struct.Struct("<IHHHH?I")
MAX_PIECE_BYTES = MAX_PACKET_BYTES - _DATA.size - _SIGNATURE_BYTES


def pack(packet: Handshake) -> bytes:
    prefix, layout = _HANDSHAKES[type(packet)]
    return prefix + layout.pack(*packet)


def parse(datagram: bytes) -> Handshake | None:
    for kind, (prefix, layout) in _HANDSHAKES.items():
        if len(datagram) == len(prefix) + layout.size and datagram.startswith(prefix):
            return kind(*layout.unpack_from(datagram, len(prefix)))
    return None


def pack_signed(packet: Data, key: bytes) -> bytes:
    body = _DATA.pack(*packet[:-1]) + packet.piece
    return body + _signature(body, key)


def parse_signed(datagram: bytes, key: bytes) -> Data | None:
    """Return None unless the datagram was signed with this key, and has not been changed since."""
    if not _DATA.size + _SIGNATURE_BYTES <= len(datagram) <= MAX_PACKET_BYTES:
        return None
    body, signature = datagram[:-_SIGNATURE_BYTES], datagram[-_SIGNATURE_BYTES:]
    if not hmac.compare_digest(signature, _signature(body, key)):
        return None
    return Data._make((*_DATA.unpack_from(body), body[_DATA.size :]))


def wrapped(number: float) -> int:
    """Return a number as a packet holds it."""
    return round(number) & 0xFFFF


def wrapped_difference(a: float, b: float) -> float:
    """Return a - b for two numbers that are near each other, and of which one or both are modulo 65,536."""
    return (a - b + 0x8000) % 0x10000 - 0x8000


def _signature(body: bytes, key: bytes) -> bytes:
    return hmac.digest(key, body, "sha256")[:_SIGNATURE_BYTES]
