"""A network inside one process, for tests. It opens no socket, and its time is that of the games' fake clocks."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import count
from random import Random
from typing import Self

from engine.core import checks
from engine.net.address import DEFAULT_PORT, Address, port_is_taken
from engine.timing.clock import SECOND_NS, FakeClock

_HEADER_BYTES = 28  # IP and UDP add this much to each datagram.


class Network:
    """A simulated network, over which several `Harness` objects play a match. It can be slow and lose packets.

    Its games share one time: when you run one of them, the others run too. The end of a `with` block closes them all.

    Example:
        with Network(latency=0.04, jitter=0.02, loss=0.05) as network:
            host, guest = Harness.match(State, network)
            guest.press("left")
            host.run(seconds=1)
            assert host.state.input.player(2).held("left")
    """

    def __init__(self, latency: float = 0.0, jitter: float = 0.0, loss: float = 0.0, seed: int = 0) -> None:
        """Make a network with no game on it.

        Args:
            latency: The seconds that a packet takes in one direction, on average.
            jitter: Each packet is up to this many seconds faster or slower. So packets can overtake each other.
            loss: The share of packets that are lost, from 0 to 1.
            seed: A whole number that decides which packets are slow or lost.

        Raises:
            EngineError: An argument is negative, or `loss` is over 1.
        """
        self.latency = checks.number("latency", latency, 0)
        """The seconds that a packet takes, on average. It can be set during a test."""
        self.jitter = checks.number("jitter", jitter, 0)
        """The most seconds by which a packet is faster or slower. It can be set."""
        self.loss = checks.number("loss", loss, 0, 1)
        """The share of packets that are lost. Set it to 1 to act as if the cable had been pulled out."""
        self.bytes_sent = 0
        """How many bytes all games have sent, with the headers of IP and UDP."""
        self.__engine__ = NetworkRecord(self, Random(checks.whole("seed", seed)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.__engine__.closers.close()


class NetworkRecord:
    def __init__(self, network: Network, chance: Random) -> None:
        self.machines: list[Machine] = []
        self.sockets: dict[int, SimulatedSocket] = {}
        """The open sockets by their ports. Any address reaches the socket that has its port."""
        self.closers = ExitStack()
        self._network = network
        self._chance = chance
        self._numbers = count(1)
        self._is_catching_up = False

    def add_machine(self, clock: FakeClock, run_frame: Callable[[], None]) -> Machine:
        """`run_frame` must move the clock forward."""
        if self.machines:  # Real machines do not begin their frames at the same moment.
            now_ns = max(machine.clock.now_ns() for machine in self.machines) + self._chance.randrange(SECOND_NS // 60)
            clock.sleep_ns(max(now_ns - clock.now_ns(), 0))
        self.machines.append(Machine(self, f"10.0.0.{len(self.machines) + 1}", clock, run_frame))
        return self.machines[-1]

    def catch_up(self, leader: Machine) -> None:
        """Run the other machines' frames, in the order of their times, until none is behind `leader`."""
        if self._is_catching_up:
            return
        self._is_catching_up = True
        try:
            while (last := min(self.machines, key=Machine.now)).now() < leader.now():
                last.run_frame()
        finally:
            self._is_catching_up = False

    def carry(self, datagram: bytes, sender: Address, port: int, now: float) -> None:
        network = self._network
        network.bytes_sent += len(datagram) + _HEADER_BYTES
        if self._chance.random() >= network.loss and port in self.sockets:
            seconds = max(network.latency + self._chance.uniform(-network.jitter, network.jitter), 0)
            heapq.heappush(self.sockets[port].arriving, (now + seconds, next(self._numbers), datagram, sender))

    def free_port(self) -> int:
        return next(port for port in count(DEFAULT_PORT + 1000) if port not in self.sockets)


class Machine:
    """One game's view of the network. It has the methods of `Sockets`."""

    needs_thread = False

    def __init__(self, network: NetworkRecord, host: str, clock: FakeClock, run_frame: Callable[[], None]) -> None:
        self.network, self.host, self.clock, self.run_frame = network, host, clock, run_frame

    def now(self) -> float:
        return self.clock.now_ns() / SECOND_NS

    def listen(self, address: Address) -> SimulatedSocket:
        if address.port in self.network.sockets:
            raise port_is_taken(address.port)
        return SimulatedSocket(self, address.port or self.network.free_port())

    def connect(self, address: Address) -> tuple[SimulatedSocket, Address]:
        return SimulatedSocket(self, self.network.free_port()), address

    def wait(self, seconds: float) -> None:
        self.clock.sleep_ns(round(seconds * SECOND_NS))
        self.network.catch_up(self)


class SimulatedSocket:
    def __init__(self, machine: Machine, port: int) -> None:
        self.address = Address(machine.host, port)
        self.arriving: list[tuple[float, int, bytes, Address]] = []
        """A heap of the datagrams that are on their way, by the time at which they arrive."""
        self._machine = machine
        machine.network.sockets[port] = self

    def send(self, datagram: bytes, to: Address) -> None:
        self._machine.network.carry(datagram, self.address, to.port, self._machine.now())

    def receive(self) -> Iterator[tuple[bytes, Address]]:
        while self.arriving and self.arriving[0][0] <= self._machine.now():
            yield heapq.heappop(self.arriving)[2:]

    def close(self) -> None:
        del self._machine.network.sockets[self.address.port]
