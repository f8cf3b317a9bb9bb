"""Where a peer is, and how people write that."""

import re
import unicodedata
from typing import NamedTuple

from engine.net.notice import Notice

DEFAULT_PORT = 47600
ANY_HOST = "0.0.0.0"
"""To listen here is to listen on every network that the machine has."""
_WRITTEN = re.compile(r"(?P<host>[\w.-]{1,253})?(?::(?P<port>[0-9]{1,5}))?")


class AddressError(Notice, Exception):
    """An address cannot be used. A player may have typed it, so this is shown on the screen and does not end a game."""


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def port_is_taken(port: int) -> AddressError:
    return AddressError("Port {port} is in use or not allowed. Choose another.", port=port)


def address_to_host(written: str | int) -> Address:
    """Read `PORT`, `ADDRESS:PORT` or `ADDRESS`."""
    text = str(written).strip()
    return _read(f":{text}" if text.isdecimal() else text, ANY_HOST, lowest_port=0)


def address_to_join(written: str) -> Address:
    """Read `ADDRESS:PORT` or `ADDRESS`."""
    return _read(written, None, lowest_port=1)


def _read(written: str, default_host: str | None, lowest_port: int) -> Address:
    # A Korean input method can type digits and colons in their wide forms.
    match = _WRITTEN.fullmatch(unicodedata.normalize("NFKC", written).strip())
    host = match and (match["host"] or default_host)
    port = int(match["port"] or DEFAULT_PORT) if match else -1
    if not host or host.isdecimal() or not lowest_port <= port <= 0xFFFF:
        raise AddressError("{address} is not an address such as 192.168.0.7:47600.", address=repr(written[:60]))
    return Address(host, port)
