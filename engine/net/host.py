"""The host is player 1. It lets guests in, passes each player's input to the others, and compares the games."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial

from engine.input.events import Rebound
from engine.net import packets
from engine.net.address import Address
from engine.net.agreement import GameDescription, Start
from engine.net.connection import FROM_GUEST, Connection
from engine.net.handshake import HostHandshake, Keys
from engine.net.input_bytes import events_in
from engine.net.lockstep import MAX_TICKS_AHEAD, Lockstep
from engine.net.messages import BadMessage, Kind
from engine.net.notice import Notice
from engine.net.peer import Peer
from engine.net.sockets import Socket

_MAX_CONNECTIONS = 8  # Besides the players, a few guests may be connecting, or hearing why they cannot play.
_LATENCY_STEP_MS = 4


@dataclass(eq=False)
class _Guest:
    connection: Connection
    has_introduced_itself: bool = False
    player: int = 0
    """It is 0 until the match starts."""
    inputs: int = 0
    """For how many ticks this guest has sent input."""
    compared: int = 0
    """For how many ticks the checksums have been compared. The two arrays hold those of the later ticks."""
    own_checksums: bytearray = field(default_factory=bytearray)
    hosts_checksums: bytearray = field(default_factory=bytearray)
    onward_ms: int = 0


class Host(Peer):
    def __init__(
        self, socket: Socket, description: GameDescription, now: Callable[[], float], code: str, start: Start
    ) -> None:
        super().__init__(socket, description, now)
        self._code = code
        self._planned = start
        self._handshake = HostHandshake(code, now())
        self._guests: dict[Address, _Guest] = {}
        self._seated: list[_Guest] = []  # These guests have the right game. They are in the order of joining.
        self._last_refusal: list[Notice] = []
        self._inputs_sent = 0

    def status(self) -> list[Notice]:
        return [
            Notice("Waiting for players: {here} of {wanted}", here=1 + len(self._seated), wanted=self._planned.players),
            Notice("Address: {address}", address=self._socket.address),
            Notice("Code: {code}", code=self._code),
            *self._last_refusal,
        ]

    def _connections(self) -> Iterable[Connection]:
        return [guest.connection for guest in self._guests.values()]

    def _receive(self, datagram: bytes, sender: Address, now: float) -> None:
        if guest := self._guests.get(sender):
            try:
                for kind, body in guest.connection.receive(datagram, now):
                    self._take(guest, kind, body)
            except BadMessage:
                guest.connection.is_ended = True
        elif answer := self._answer_stranger(packets.parse(datagram), sender, now):
            self._socket.send(packets.pack(answer), sender)

    def _answer_stranger(self, packet: object, sender: Address, now: float) -> packets.Handshake | None:
        if isinstance(packet, packets.Hello):
            return self._handshake.answer_hello(packet, sender)
        if not isinstance(packet, packets.Join):
            return None
        has_room = self._has_free_seat() and len(self._guests) < _MAX_CONNECTIONS
        answer = self._handshake.answer_join(packet, sender, has_room, now)
        if not isinstance(answer, Keys):
            return answer
        send = partial(self._socket.send, to=sender)
        keys = answer.of_host, answer.of_guest
        self._guests[sender] = _Guest(Connection(send, keys, FROM_GUEST, now, self._planned.players - 1))
        return None

    def _has_free_seat(self) -> bool:
        return not self.start and self._left_at is None and 1 + len(self._seated) < self._planned.players

    def _take(self, guest: _Guest, kind: int, body: bytes) -> None:
        if kind == Kind.MY_GAME and not guest.has_introduced_itself:
            self._seat(guest, GameDescription.from_bytes(body))
        elif kind == Kind.MY_INPUT and guest.player and guest.inputs < self.lockstep.ticks + MAX_TICKS_AHEAD:
            events = events_in(body)
            if guest.inputs and any(isinstance(event, Rebound) for event in events):
                raise BadMessage("bindings after the first tick")  # Otherwise they could pile up without end.
            self.lockstep.inputs[guest.player].append(events)
            guest.inputs += 1
            self._tell_players(Kind.INPUT_OF_PLAYER + guest.player, body, but=guest)
        elif kind == Kind.CHECKSUMS and guest.player:
            guest.own_checksums += body
            self._compare(guest)
        else:
            raise BadMessage(f"a message of kind {kind}")

    def _seat(self, guest: _Guest, description: GameDescription) -> None:
        guest.has_introduced_itself = True
        if differences := self._description.differences(description):
            self._last_refusal = [Notice("A different game tried to join."), *differences]
            guest.connection.send(Kind.DIFFERENT_GAME, self._description.to_bytes())
        elif not self._has_free_seat():  # Another guest has taken the last seat since the handshake.
            guest.connection.send(Kind.FULL)
        else:
            self._seated.append(guest)
            self._tell_seats()
            return
        guest.connection.say_bye()

    def _tend(self, now: float) -> None:
        for address, guest in list(self._guests.items()):
            if guest.connection.is_finished:
                del self._guests[address]
                self._unseat(guest)
        if self._left_at is not None:
            # The guests need each other's input up to the tick in which the host leaves.
            if self.diverged_at is not None or all(guest.inputs >= self._inputs_sent for guest in self._seated):
                for connection in self._connections():
                    connection.say_bye()
        elif self.start:
            self._tell_onward_latencies()
        elif not self._has_free_seat() and all(guest.connection.latency.is_known for guest in self._seated):
            self._begin()

    def _unseat(self, guest: _Guest) -> None:
        if guest in self._seated:
            self._seated.remove(guest)
            if guest.player:
                self.lockstep.add_leaving(guest.player)
                self._tell_players(Kind.LEFT, bytes([guest.player]))
            else:
                self._tell_seats()

    def _begin(self) -> None:
        self.lockstep, self.start = Lockstep(self._planned.players), self._planned
        self._tell_onward_latencies()
        for player, guest in enumerate(self._seated, 2):
            guest.player = player
            guest.connection.send(Kind.START, replace(self._planned, local_player=player).to_bytes())

    def _tell_seats(self) -> None:
        self._tell_players(Kind.SEATS, bytes([1 + len(self._seated), self._planned.players]))

    def _tell_onward_latencies(self) -> None:
        """A guest's input goes on from the host to the other guests, so its delay must cover that way too."""
        for guest in self._seated:
            onward_ms = round(self._latency(but=guest) * 1000)
            if abs(onward_ms - guest.onward_ms) > _LATENCY_STEP_MS:
                guest.onward_ms = onward_ms
                guest.connection.send(Kind.ONWARD_LATENCY, onward_ms.to_bytes(2))

    def _tell_players(self, kind: int, body: bytes, but: _Guest | None = None) -> None:
        for guest in self._seated:
            if guest is not but:
                guest.connection.send(kind, body)

    def _latency(self, but: _Guest | None = None) -> float:
        return max((guest.connection.latency.slow for guest in self._seated if guest is not but), default=0.0)

    def _send_input(self, body: bytes) -> None:
        self._inputs_sent += 1
        self._tell_players(Kind.INPUT_OF_PLAYER + 1, body)

    def _add_checksum(self, checksum: bytes) -> None:
        for guest in self._seated:
            guest.hosts_checksums += checksum
            try:
                self._compare(guest)
            except BadMessage:
                guest.connection.is_ended = True

    def _compare(self, guest: _Guest) -> None:
        own, hosts = guest.own_checksums, guest.hosts_checksums
        while len(own) >= 2 and len(hosts) >= 2:
            guest.compared += 1
            if own[:2] != hosts[:2] and self.diverged_at is None:
                self.diverged_at = guest.compared
                self._tell_players(Kind.DIVERGED, guest.compared.to_bytes(4))
            del own[:2], hosts[:2]
        if max(len(own), len(hosts)) > 2 * MAX_TICKS_AHEAD:
            raise BadMessage("checksums that do not keep up with the input")

    def _leave(self) -> None:
        if self.start:
            self._tell_players(Kind.LEFT, bytes([1]))
