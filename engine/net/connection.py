"""Carries signed messages between the host and one guest, and measures the way between them."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.net.allowance import Allowance
from engine.net.latency import Latency
from engine.net.messages import BadMessage, Kind, MessageReader, framed
from engine.net.packets import Data, pack_signed, parse_signed, wrapped, wrapped_difference
from engine.net.stream import IncomingStream, OutgoingStream

SILENT_SECONDS = 10
"""A peer that has not been heard for this long has left."""
_SHORTEST_GAP = 0.006  # These are the seconds between two packets when there is something new, and when there is not.
_LONGEST_GAP = 0.02
_MAX_UNCONFIRMED_BYTES = 8 << 20
_POSITION_STEPS = 16


class Limits(NamedTuple):
    """What a connection accepts from the other side."""

    message_bytes: int
    bytes_per_second: int


FROM_GUEST = Limits(message_bytes=64_000, bytes_per_second=64_000)
FROM_HOST = Limits(message_bytes=4 << 20, bytes_per_second=8 << 20)


class Connection:
    def __init__(self, send: Callable[[bytes], None], own_key: bytes, other_key: bytes, limits: Limits, now: float):
        self.latency = Latency()
        self.heard_at = now
        self.has_heard = False
        """Whether any signed packet has come from the other side."""
        self.is_ended = False
        """Whether the other side has said goodbye, has gone silent, or has broken the rules."""
        self._send = send
        self._own_key, self._other_key = own_key, other_key
        self._outgoing, self._incoming = OutgoingStream(), IncomingStream()
        self._reader = MessageReader(limits.message_bytes)
        self._allowance = Allowance(limits.bytes_per_second, limits.bytes_per_second, now)
        self._newest = Data(0, 0, 0, 0, 0, False, 0, b"")
        self._packets_sent = 0
        self._sent_at = -math.inf
        self._said_bye = False

    @property
    def is_finished(self) -> bool:
        """Whether neither side needs anything more from the other."""
        return self.is_ended or (self._said_bye and not self._outgoing.unconfirmed)

    def send(self, kind: int, body: bytes = b"") -> None:
        if not (self.is_ended or self._said_bye):
            self._outgoing.unconfirmed += framed(kind, body)

    def say_bye(self) -> None:
        """Send no more messages. Those that were sent before are still delivered."""
        self.send(Kind.BYE)
        self._said_bye = True

    def receive(self, datagram: bytes, now: float) -> Iterator[tuple[int, bytes]]:
        """Yield the messages that a datagram completes. A datagram that the other side did not sign does nothing."""
        packet = parse_signed(datagram, self._other_key)
        if packet is None or self.is_ended:
            return
        if packet.number > self._newest.number:  # A repeated packet must not make a silent peer seem alive.
            self._take_news(packet, now)
        if self._allowance.has(len(packet.piece), now):  # Bytes that are dropped here are sent again later.
            self._incoming.add(packet.offset, packet.piece)
            ready = self._incoming.take()
            self._allowance.use(len(ready))
            for kind, body in self._reader.read(ready):
                if kind == Kind.BYE:
                    self._confirm_bye(now)
                    return
                yield kind, body
        if len(self._outgoing.unconfirmed) > _MAX_UNCONFIRMED_BYTES:
            raise BadMessage("it does not take what it is sent")

    def transmit(self, position: float, now: float) -> None:
        """Send packets if it is time to. `position` is how many ticks this peer's game has run."""
        if now - self.heard_at > SILENT_SECONDS:
            self.is_ended = True
        if not self.is_ended and now - self._sent_at >= (_SHORTEST_GAP if self._outgoing.has_news else _LONGEST_GAP):
            self._send_packets(position, now)

    def ticks_ahead_of(self, position: float) -> float:
        """Return how far the other side's game was ahead of `position`, when it sent its newest packet."""
        return wrapped_difference(self._newest.position, position * _POSITION_STEPS) / _POSITION_STEPS

    def _take_news(self, packet: Data, now: float) -> None:
        self._newest, self.heard_at, self.has_heard = packet, now, True
        self._outgoing.confirm(int(wrapped_difference(packet.received, self._outgoing.confirmed)))
        if self._outgoing.confirmed:  # Until the other side has received something, it has nothing to echo.
            self.latency.add(max(wrapped_difference(now * 1000, packet.echo_ms), 0) / 1000)

    def _send_packets(self, position: float, now: float) -> None:
        self._sent_at = now
        echo_ms = self._newest.sent_ms + (now - self.heard_at) * 1000
        numbers = map(wrapped, (now * 1000, echo_ms, position * _POSITION_STEPS, self._incoming.received))
        common = (*numbers, self._incoming.has_gap)
        for piece in self._outgoing.pieces(repeat_all=self._newest.has_gap):
            self._packets_sent += 1
            self._send(pack_signed(Data._make((self._packets_sent, *common, *piece)), self._own_key))

    def _confirm_bye(self, now: float) -> None:
        """Nothing is sent after this, so the confirmation goes out more than once."""
        for _ in range(3):
            self._send_packets(0, now)
        self.is_ended = True
