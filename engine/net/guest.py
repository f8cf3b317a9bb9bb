"""A guest joins the host, sends its own player's input there, and gets everybody else's from there."""

import math
from collections.abc import Callable, Iterable
from functools import partial

from engine.net import packets
from engine.net.address import Address
from engine.net.agreement import GameDescription, Start
from engine.net.connection import FROM_HOST, SILENT_SECONDS, Connection
from engine.net.handshake import GuestHandshake
from engine.net.input_bytes import events_in
from engine.net.lockstep import MAX_TICKS_AHEAD, Lockstep
from engine.net.messages import BadMessage, Kind
from engine.net.notice import Notice
from engine.net.packets import Reason
from engine.net.peer import Peer
from engine.net.sockets import Socket

_ASK_EVERY_SECONDS = 0.2
_PATIENCE_SECONDS = 3
_CHECKSUM_BYTES_AT_ONCE = 20
_REFUSALS: dict[int, str] = {
    Reason.OTHER_PROTOCOL: "The host has another version of steadyloop.",
    Reason.WRONG_CODE: "The code is wrong.",
    Reason.TOO_MANY_GUESSES: "Too many wrong codes were tried. Wait a minute.",
    Reason.FULL: "The match is full, or has begun.",
}

# A guest follows the host's clock. If it ran ahead it would keep waiting, and if it fell behind the host would.
_SMOOTHING = 0.05
_CLOSE_ENOUGH_TICKS = 0.35
_SECONDS_TO_CATCH_UP = 0.7
_MOST_SPEED_CHANGE = 0.25


class Guest(Peer):
    def __init__(
        self, socket: Socket, description: GameDescription, now: Callable[[], float], code: str, host: Address
    ) -> None:
        super().__init__(socket, description, now)
        self._code, self._host = code, host
        self._handshake = GuestHandshake(code)
        self._connection: Connection | None = None
        self._began_at, self._asked_at = now(), -math.inf
        self._seats: Notice | None = None
        self._onward_latency = 0.0
        self._checksums = b""
        self._ticks_behind = 0.0

    def status(self) -> list[Notice]:
        if self._seats:
            return [self._seats]
        lines = [Notice("Joining {address}", address=self._host)]
        if self._now() - self._began_at > _PATIENCE_SECONDS:
            lines.append(Notice("No answer yet. Check the address, and that the host's firewall allows the game."))
        return lines

    def speed(self, ticks_per_second: float) -> float:
        connection = self._connection
        if connection is None or connection.is_ended:
            return 1
        age = connection.latency.usual + self._now() - connection.heard_at
        behind = connection.ticks_ahead_of(self.position) + min(age, 1) * ticks_per_second
        self._ticks_behind += (behind - self._ticks_behind) * _SMOOTHING
        excess = math.copysign(max(abs(self._ticks_behind) - _CLOSE_ENOUGH_TICKS, 0), self._ticks_behind)
        change = excess / ticks_per_second / _SECONDS_TO_CATCH_UP
        return 1 + min(max(change, -_MOST_SPEED_CHANGE), _MOST_SPEED_CHANGE)

    def _connections(self) -> Iterable[Connection]:
        return [self._connection] if self._connection else []

    def _receive(self, datagram: bytes, sender: Address, now: float) -> None:
        # The sender is not checked. A host with two networks may answer from its other address.
        if self._connection:
            try:
                for kind, body in self._connection.receive(datagram, now):
                    self._take(kind, body)
            except BadMessage:
                self._connection.is_ended = True
            if self._connection.has_heard:
                return
        packet = packets.parse(datagram)
        if packet is None or packet.nonce != self._handshake.next_packet.nonce or self._left_at is not None:
            return
        if isinstance(packet, packets.Refusal) and packet.reason in _REFUSALS:
            self.refusal, self._connection = [Notice(_REFUSALS[packet.reason])], None
        elif isinstance(packet, packets.Challenge) and not (self._connection or self.refusal):
            self._connect(packet, now)

    def _connect(self, challenge: packets.Challenge, now: float) -> None:
        keys = self._handshake.take(challenge)
        send = partial(self._socket.send, to=self._host)
        self._connection, self._asked_at = Connection(send, (keys.of_guest, keys.of_host), FROM_HOST, now), -math.inf
        self._connection.send(Kind.MY_GAME, self._description.to_bytes())

    def _take(self, kind: int, body: bytes) -> None:
        if kind == Kind.ONWARD_LATENCY and len(body) == 2:
            self._onward_latency = int.from_bytes(body) / 1000
        elif self.start is None:
            self._take_before_start(kind, body)
        elif kind == Kind.DIVERGED and len(body) == 4:
            self.diverged_at = int.from_bytes(body)
        elif self._left_at is None:
            self._take_input(kind, body, self.start.local_player)

    def _take_before_start(self, kind: int, body: bytes) -> None:
        if kind == Kind.SEATS and len(body) == 2:
            self._seats = Notice("Waiting for players: {here} of {wanted}", here=body[0], wanted=body[1])
        elif kind == Kind.DIFFERENT_GAME:
            differences = self._description.differences(GameDescription.from_bytes(body))
            self.refusal = [Notice("The host's game is different."), *differences]
        elif kind == Kind.FULL:
            self.refusal = [Notice(_REFUSALS[Reason.FULL])]
        elif kind == Kind.START:
            start = Start.from_bytes(body)
            self.lockstep, self.start = Lockstep(start.players), start
        else:
            raise BadMessage(f"a message of kind {kind}")

    def _take_input(self, kind: int, body: bytes, local_player: int) -> None:
        is_leaving = kind == Kind.LEFT and len(body) == 1
        player = body[0] if is_leaving else kind - Kind.INPUT_OF_PLAYER
        if 1 not in self.lockstep.inputs:  # The host has left, and what it still passes on comes too late.
            return
        coming = self.lockstep.inputs.get(player)
        if coming is None or player == local_player or len(coming) > MAX_TICKS_AHEAD:
            raise BadMessage(f"input for player {player}")
        if is_leaving:
            self.lockstep.add_leaving(player)
        else:
            coming.append(events_in(body))

    def _tend(self, now: float) -> None:
        connection = self._connection
        if self.start or self.refusal or self._left_at is not None:
            return
        if connection and connection.has_heard:
            if connection.is_ended:
                self.refusal = [Notice("The host has left.")]
            return
        if connection and now - connection.heard_at > SILENT_SECONDS / 2:  # The host may have been started again.
            self._handshake, self._connection = GuestHandshake(self._code), None
        if now - self._asked_at > _ASK_EVERY_SECONDS:
            self._asked_at = now
            self._socket.send(packets.pack(self._handshake.next_packet), self._host)

    def _latency(self) -> float:
        assert self._connection
        return self._connection.latency.slow + self._onward_latency

    def _send_input(self, body: bytes) -> None:
        assert self._connection
        self._connection.send(Kind.MY_INPUT, body)

    def _before_tick(self) -> None:
        """Guests reach each other only through the host. So when the host is gone, all the others are gone too."""
        assert self._connection and self.start
        if self.lockstep.leaves_next(1) or (self._connection.is_ended and self.lockstep.missing()):
            self.lockstep.leave_alone(self.start.local_player)

    def _add_checksum(self, checksum: bytes) -> None:
        self._checksums += checksum
        if len(self._checksums) >= _CHECKSUM_BYTES_AT_ONCE:
            self._send_checksums()

    def _send_checksums(self) -> None:
        if self._connection and self._checksums:
            self._connection.send(Kind.CHECKSUMS, self._checksums)
            self._checksums = b""

    def _leave(self) -> None:
        self._send_checksums()
        for connection in self._connections():
            connection.say_bye()
