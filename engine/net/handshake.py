"""How a guest proves that it knows the join code, and how both sides get the keys that sign all later packets.

The guest sends `Hello`, the host answers with `Challenge`, and the guest sends `Join`. The host's first signed packet
then proves to the guest that the host knows the code too. The code itself is never sent.
"""

import hmac
import secrets
from typing import NamedTuple

from engine.net import packets
from engine.net.address import Address
from engine.net.allowance import Allowance
from engine.net.join_code import key_of
from engine.net.packets import TOKEN_BYTES, Challenge, Hello, Join, Reason, Refusal

GUESSES_AT_ONCE, SECONDS_FOR_A_GUESS = 5, 10
"""The limit on wrong codes from one machine."""
_MACHINES_AT_FULL_RATE = 10  # All machines together may guess as fast as this many single ones.
_REMEMBERED = 1000


class Keys(NamedTuple):
    """Each direction has its own key, so a packet cannot be sent back to its sender."""

    of_host: bytes
    of_guest: bytes


def _derived(key: bytes, purpose: bytes, nonce: bytes, cookie: bytes) -> bytes:
    return hmac.digest(key, purpose + nonce + cookie, "sha256")[:TOKEN_BYTES]


def _keys(key: bytes, join: Join) -> Keys:
    return Keys(*(_derived(key, purpose, join.nonce, join.cookie) for purpose in (b"host", b"guest")))


class HostHandshake:
    """The host's side. It keeps nothing about a guest until that guest has made a guess."""

    def __init__(self, code: str, now: float) -> None:
        self._salt, self._secret = secrets.token_bytes(TOKEN_BYTES), secrets.token_bytes(TOKEN_BYTES)
        self._key = key_of(code, self._salt)
        self._guesses: dict[str, Allowance] = {}
        self._all_guesses = _guess_allowance(_MACHINES_AT_FULL_RATE, now)
        self._wrong: dict[Join, None] = {}
        self._admitted: set[bytes] = set()

    def answer_hello(self, hello: Hello, sender: Address) -> Challenge | Refusal:
        if hello.protocol != packets.PROTOCOL:
            return Refusal(hello.nonce, Reason.OTHER_PROTOCOL)
        return Challenge(hello.nonce, self._salt, self._cookie(hello.nonce, sender))

    def answer_join(self, join: Join, sender: Address, has_room: bool, now: float) -> Keys | Refusal | None:
        """Return the keys of a new connection, or a refusal. None means that the packet deserves no answer."""
        if join.nonce in self._admitted or not hmac.compare_digest(join.cookie, self._cookie(join.nonce, sender)):
            return None
        if not has_room:
            return Refusal(join.nonce, Reason.FULL)
        if join in self._wrong:  # A guest repeats its packet until it gets an answer, and that is not a new guess.
            return Refusal(join.nonce, Reason.WRONG_CODE)
        allowances = (self._guesses.get(sender.host) or _guess_allowance(1, now), self._all_guesses)
        if not all(allowance.has(1, now) for allowance in allowances):
            return Refusal(join.nonce, Reason.TOO_MANY_GUESSES)
        if hmac.compare_digest(join.proof, _derived(self._key, b"proof", join.nonce, join.cookie)):
            self._admitted.add(join.nonce)
            return _keys(self._key, join)
        for allowance in allowances:
            allowance.use(1)
        self._guesses[sender.host], self._wrong[join] = allowances[0], None
        for table in (self._guesses, self._wrong):
            if len(table) > _REMEMBERED:
                del table[next(iter(table))]  # type: ignore[arg-type]
        return Refusal(join.nonce, Reason.WRONG_CODE)

    def _cookie(self, nonce: bytes, sender: Address) -> bytes:
        return _derived(self._secret, b"cookie", nonce, str(sender).encode())


def _guess_allowance(machines: int, now: float) -> Allowance:
    return Allowance(machines * GUESSES_AT_ONCE, machines / SECONDS_FOR_A_GUESS, now)


class GuestHandshake:
    """The guest's side."""

    def __init__(self, code: str) -> None:
        self.next_packet: Hello | Join = Hello(secrets.token_bytes(TOKEN_BYTES))
        """What the guest sends again and again, until the host answers."""
        self._code = code

    def take(self, answer: Challenge) -> Keys:
        key = key_of(self._code, answer.salt)
        self.next_packet = Join(answer.nonce, answer.cookie, _derived(key, b"proof", answer.nonce, answer.cookie))
        return _keys(key, self.next_packet)
