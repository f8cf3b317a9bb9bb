"""The time between asking for a match and its first tick."""

from __future__ import annotations

import threading
import time
from typing import TYPE_CHECKING

from engine.formats.save_store import MemoryStore, MirroredStore, Store
from engine.input import events as ev
from engine.loop.game_description import describe_game
from engine.net.address import AddressError, address_to_host, address_to_join
from engine.net.agreement import Start, can_be_sent
from engine.net.guest import Guest
from engine.net.host import Host
from engine.net.join_code import random_code
from engine.net.notice import Notice
from engine.net.peer import Peer
from engine.net.sockets import UdpNetwork
from engine.replay.format import MAX_SEED, MatchStart
from engine.saves import contents_of_slots

if TYPE_CHECKING:
    from engine.loop.match_request import MatchRequest
    from engine.loop.parts import Parts

_KEEP_ALIVE_SECONDS = 0.02


class Lobby:
    def __init__(self, parts: Parts, request: MatchRequest) -> None:
        self.peer: Peer | None = None
        self.failure: list[Notice] = []
        """Why there will be no match. The player reads this, and then presses a key."""
        self.is_dismissed = False
        self._parts, self._request = parts, request
        self._sockets = parts.online.sockets = parts.online.sockets or UdpNetwork()
        try:
            self.peer = self._open_as_host(request.players) if request.players else self._open_as_guest()
        except AddressError as error:
            self.failure = [error]
        if self.peer and self._sockets.needs_thread:
            threading.Thread(target=_keep_alive, args=[self.peer], name="steadyloop network", daemon=True).start()

    def lines(self) -> list[Notice]:
        return self.failure or (self.peer.status() if self.peer else [])

    def update(self, events: list[ev.Event]) -> None:
        for event in events:
            is_cancel = event == ev.KeyDown("escape") or (isinstance(event, ev.PadDown) and event.button == "b")
            if is_cancel or (self.failure and isinstance(event, ev.KeyDown | ev.MouseDown | ev.PadDown)):
                self.is_dismissed = True
        if self.peer:
            self.peer.exchange(send=True)
            self.failure = self.peer.refusal

    def outcome(self) -> tuple[MatchStart, Store]:
        """Return how the match starts, and its saves. This player's own bindings become its first input."""
        assert self.peer and self.peer.start
        start, parts = self.peer.start, self._parts
        self.peer.send_first(ev.Rebound(parts.devices.bindings.chosen_here()))
        saves = MirroredStore(parts.saves.__engine__.store) if self._request.players else MemoryStore()
        saves.slots |= start.saves
        return MatchStart(start.players, start.local_player, start.seed, self._request.is_whole_game), saves

    def _open_as_host(self, players: int) -> Host | None:
        parts, request = self._parts, self._request
        saves = contents_of_slots(parts.saves)
        if not can_be_sent(saves):
            self.failure = [Notice("The saves are too large to send to the other players.")]
            return None
        # A later match of the same run gets another seed.
        start = Start(players, 1, (parts.config.header.seed + parts.game_time.ticks) % (MAX_SEED + 1), saves)
        description, socket = describe_game(parts, request), self._sockets.listen(address_to_host(request.address))
        return Host(socket, description, parts.online.now, request.code or random_code(), start)

    def _open_as_guest(self) -> Guest:
        parts, request = self._parts, self._request
        description = describe_game(parts, request)
        socket, host = self._sockets.connect(address_to_join(str(request.address)))
        return Guest(socket, description, parts.online.now, request.code or "", host)


def _keep_alive(peer: Peer) -> None:
    while not peer.is_closed:
        time.sleep(_KEEP_ALIVE_SECONDS)
        peer.keep_alive()
