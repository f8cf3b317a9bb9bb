"""What the host and a guest both do: collect input for the lockstep, and keep their connections going."""

import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable

from engine.input import events as ev
from engine.net.address import Address
from engine.net.agreement import GameDescription, Start
from engine.net.connection import Connection
from engine.net.input_bytes import events_in, take_bytes
from engine.net.lockstep import Lockstep
from engine.net.notice import Notice
from engine.net.sockets import Socket

_LEAVING_SECONDS = 2
_QUIET_SECONDS = 0.1
STUCK_SECONDS = 120
"""A game that has run no frame for this long no longer tells the others that it is alive."""


class Peer(ABC):
    """The loop calls `exchange` before and after the ticks of each frame.

    For each tick it calls `has_input`, `take_input` and `add_checksum`.
    """

    def __init__(self, socket: Socket, description: GameDescription, now: Callable[[], float]) -> None:
        self.start: Start | None = None
        """It is None until all players are there."""
        self.lockstep = Lockstep(0)
        self.refusal: list[Notice] = []
        """Why there will be no match, if that is known."""
        self.diverged_at: int | None = None
        """The first tick after which the peers' games were different."""
        self.position = 0.0
        """How many ticks the game has run, with the fraction that the picture shows."""
        self.is_closed = False
        self._socket = socket
        self._description = description
        self._now = now
        self._unsent: deque[ev.Event] = deque()
        self._exchanged_at = now()
        self._left_at: float | None = None
        self._lock = threading.RLock()  # `keep_alive` is called from another thread.

    def has_input(self, events: list[ev.Event], ticks_per_second: float) -> bool:
        """Send the local player's new events. Return whether every player's input for the next tick is here."""
        assert self.start
        with self._lock:
            self._unsent += events
            self.lockstep.follow_latency(self._latency(), ticks_per_second)
            own = self.lockstep.inputs[self.start.local_player]
            while len(own) <= self.lockstep.delay:
                body = take_bytes(self._unsent)
                own.append(events_in(body))  # This peer must use exactly what the others will read.
                self._send_input(body)
            self._before_tick()
            return not self.lockstep.missing()

    def send_first(self, event: ev.Event) -> None:
        """Send this event before any that the player's devices give."""
        self._unsent.appendleft(event)

    def take_input(self) -> list[ev.Event]:
        with self._lock:
            return self.lockstep.take()

    def add_checksum(self, checksum: int) -> None:
        """Give the game's checksum after a tick. Two bytes of it are enough, as the next tick is compared too."""
        with self._lock:
            self._add_checksum((checksum & 0xFFFF).to_bytes(2))

    def exchange(self, *, send: bool) -> None:
        """Read what has arrived. With `send`, also send what is due."""
        with self._lock:
            self._exchanged_at = self._now()
            self._exchange(send)

    def keep_alive(self) -> None:
        """Exchange packets while the loop cannot. Windows stops the loop while the player drags the window."""
        with self._lock:
            if _QUIET_SECONDS < self._now() - self._exchanged_at < STUCK_SECONDS:
                self._exchange(send=True)

    def leave(self) -> None:
        """Leave the match. Go on calling `exchange` until `is_closed`, so that the others get the last input."""
        with self._lock:
            if self._left_at is None:
                self._left_at = self._exchanged_at = self._now()
                self._leave()
                self._exchange(send=True)

    def speed(self, ticks_per_second: float) -> float:
        """Return how fast to run in this frame, where 1 is the usual speed. Call it while the game is advancing."""
        return 1

    @abstractmethod
    def status(self) -> list[Notice]:
        """Return what the waiting screen should say."""

    def _exchange(self, send: bool) -> None:
        if self.is_closed:
            return
        now = self._now()
        for datagram, sender in self._socket.receive():
            self._receive(datagram, sender, now)
        self._tend(now)
        for connection in self._connections() if send else ():
            connection.transmit(self.position, now)
        if self._left_at is not None and (
            now - self._left_at > _LEAVING_SECONDS or all(c.is_finished for c in self._connections())
        ):
            self._socket.close()
            self.is_closed = True

    @abstractmethod
    def _connections(self) -> Iterable[Connection]: ...

    @abstractmethod
    def _receive(self, datagram: bytes, sender: Address, now: float) -> None: ...

    @abstractmethod
    def _tend(self, now: float) -> None:
        """Do what follows from the packets that came, and from those that did not."""

    @abstractmethod
    def _latency(self) -> float:
        """Return the seconds within which this peer's input nearly always reaches all others."""

    @abstractmethod
    def _send_input(self, body: bytes) -> None: ...

    def _before_tick(self) -> None:  # noqa: B027
        """Called when a tick is due."""

    @abstractmethod
    def _add_checksum(self, checksum: bytes) -> None: ...

    @abstractmethod
    def _leave(self) -> None: ...
