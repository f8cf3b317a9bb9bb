"""Sends and receives datagrams over UDP. This is the only file that touches the network."""

import errno
import socket
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Protocol

from engine.net.address import ANY_HOST, Address, AddressError, port_is_taken
from engine.net.packets import MAX_PACKET_BYTES

MAX_PACKETS_AT_ONCE = 256
"""No more datagrams than this are read in a frame, so that a flood cannot stop the loop."""
_ADDRESS_FOR_EXAMPLES = ("192.0.2.1", 9)  # This address is reserved, and belongs to no machine.


class Socket(Protocol):
    address: Address
    """The address that others can send to."""

    def send(self, datagram: bytes, to: Address) -> None:
        """A datagram that cannot be sent is lost, like any other."""

    def receive(self) -> Iterator[tuple[bytes, Address]]:
        """Yield the datagrams that have arrived, each with its sender. This never waits."""

    def close(self) -> None: ...


class Sockets(Protocol):
    """The real network, or a test's."""

    needs_thread: bool
    """Whether a thread should keep the connections alive. A test does that itself, on its fake clock."""

    def listen(self, address: Address) -> Socket:
        """Open the host's socket."""

    def connect(self, address: Address) -> tuple[Socket, Address]:
        """Open a guest's socket. Also return the host's address in numbers."""

    def wait(self, seconds: float) -> None: ...


class UdpNetwork:
    needs_thread = True

    def listen(self, address: Address) -> Socket:
        opened = _UdpSocket(_resolved(address))
        if address.host == ANY_HOST:
            opened.address = Address(_own_host_towards(_ADDRESS_FOR_EXAMPLES), opened.address.port)
        return opened

    def connect(self, address: Address) -> tuple[Socket, Address]:
        address = _resolved(address)
        return _UdpSocket(Address("127.0.0.1" if address.host.startswith("127.") else ANY_HOST, 0)), address

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)


class _UdpSocket:
    def __init__(self, address: Address) -> None:
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self._socket.bind(address)
        except OSError as error:
            self._socket.close()
            if error.errno == errno.EADDRNOTAVAIL:
                raise AddressError("{address} is not an address of this machine.", address=address.host) from None
            raise port_is_taken(address.port) from None
        self._socket.setblocking(False)
        self.address = Address(*self._socket.getsockname())

    def send(self, datagram: bytes, to: Address) -> None:
        with suppress(OSError):
            self._socket.sendto(datagram, to)

    def receive(self) -> Iterator[tuple[bytes, Address]]:
        for _ in range(MAX_PACKETS_AT_ONCE):
            try:
                datagram, sender = self._socket.recvfrom(MAX_PACKET_BYTES + 1)
            except BlockingIOError:
                return
            except OSError:  # Windows reports a datagram that is too long, or an earlier one that found no receiver.
                continue
            yield datagram, Address(*sender)

    def close(self) -> None:
        self._socket.close()


def _resolved(address: Address) -> Address:
    try:
        return Address(socket.gethostbyname(address.host), address.port)
    except (OSError, UnicodeError):
        raise AddressError("No machine is called {address}.", address=address.host) from None


def _own_host_towards(destination: tuple[str, int]) -> str:
    """Return this machine's address on its main network. Connecting a UDP socket chooses that, and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(destination)
        except OSError:  # A lab that has no way to the internet still knows its machines by name.
            return socket.gethostname()
        return str(probe.getsockname()[0])
