"""Joins online play to the loop: the wait for the other players, the match, and leaving it.

`engine.net` is imported only when a game hosts or joins, so that other games start faster.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.errors import EngineError, MatchError
from engine.formats.save_store import Store
from engine.input import events as ev
from engine.loop.match import Match
from engine.loop.match_request import MatchRequest
from engine.loop.playback import state_speed
from engine.replay.format import MatchStart
from engine.timing.clock import SECOND_NS

if TYPE_CHECKING:
    from engine.loop.lobby import Lobby
    from engine.loop.parts import Parts
    from engine.net.peer import Peer
    from engine.net.sockets import Sockets

_LEAVING_STEP_SECONDS = 0.01
_CAUSES = (
    "The usual causes are different maps or other files; reading the wall clock, game.stats or a setting in update; "
    "changing the game in draw; a variable that was set before the match; and a loop over a set of strings."
)


class Online:
    def __init__(self, parts: Parts) -> None:
        self.request: MatchRequest | None = None
        """While this is set, the waiting screen is shown and no tick runs."""
        self.lobby: Lobby | None = None
        self.match: Match | None = None
        self.peer: Peer | None = None
        """This machine's side of the match. A match that is replayed has none."""
        self.sockets: Sockets | None = None
        """A test puts its simulated network here. None means the real one."""
        self.speed = 1.0
        self.waiting_since: float | None = None
        """Since when the next tick has waited for another player's input."""
        self.waited_frames = 0
        self.news: list[tuple[float, str, int]] = []
        """What to tell the player about the match. Each entry is a time, one of the engine's texts, and a player."""
        self._parts = parts
        self._leaving: list[Peer] = []

    def now(self) -> float:
        return self._parts.clock.now_ns() / SECOND_NS

    def is_active(self) -> bool:
        return bool(self.match or self.request)

    @property
    def dt(self) -> float:
        """The length of a tick in a match. It must not depend on how fast a machine is."""
        rates = self._parts.timer.rates
        return 1 / (rates.fps if rates.timestep == "lockstep" else rates.tick_rate)

    def posts_elsewhere(self) -> bool:
        """A tick runs on every machine, but an event that it posts must come once. So only one machine sends it."""
        devices = self._parts.devices.match
        return bool(devices and self._parts.lifecycle.place == "update" and devices.local_player != min(devices.peers))

    def ask(self, request: MatchRequest) -> None:
        self._parts.lifecycle.require_not_drawing("host or join")
        if self.match and self.match.start.is_whole_game and request.first_state:
            # --host and --join have brought the players together already, and they all see the game's own menu.
            self._parts.state_changes.push(request.first_state(), None)
            return
        if self.is_active():
            raise EngineError("The game is in a match, or waiting for one. It ends when its last state is popped.")
        self.request = request

    def begin_recorded_match(self) -> None:
        """If the replay is of a game that began with a match, begin that match now."""
        reader = self._parts.replay.reader
        if reader and reader.waits and (start := reader.waits[0]) and start.is_whole_game:
            self._repeat_recorded_wait(MatchRequest("", None, None, is_whole_game=True))

    # These are called in each frame.

    def before_ticks(self) -> None:
        if self.request:
            self._wait(self.request)
        if self.peer:
            self.peer.exchange(send=False)
            if self.peer.diverged_at is not None:
                raise self._stop_at_divergence(self.peer.diverged_at)

    def after_ticks(self) -> None:
        if peer := self.peer:
            position = peer.lockstep.ticks - 1 + self._parts.playback.alpha
            has_advanced, peer.position = position > peer.position, position
            self.speed = peer.speed(self._ticks_per_second()) if has_advanced else self.speed
            peer.exchange(send=True)
        if self._leaving:
            self._go_on_leaving()

    def keep_alive(self) -> None:
        """Do what the thread of a real network does while the loop stands still."""
        for peer in (self.peer, self.lobby and self.lobby.peer, *self._leaving):
            if peer:
                peer.keep_alive()

    # These are called in each tick.

    def has_input(self) -> bool:
        """Return whether the next tick can run."""
        if not self.peer:
            return not self.request
        if self.peer.has_input(self._parts.events.take(), self._ticks_per_second()):
            self.waiting_since = None
            return True
        self.waited_frames += 1
        self.waiting_since = self.now() if self.waiting_since is None else self.waiting_since
        return False

    def input_for_tick(self) -> tuple[list[ev.Event], float]:
        """Return the events and `dt` of a tick in a match."""
        devices = self._parts.devices.match
        assert self.match and devices
        if self.peer:
            events = self.peer.take_input()
            for player in devices.peers.keys() - self.peer.lockstep.inputs.keys():
                self.news.append((self.now(), "Player {number} has left", player))
            return events, self.dt
        # The player has taken over a replay of a match, so nobody else is there.
        local = self.match.start.local_player
        events = [ev.FromPlayer(other, ev.PlayerLeft(other)) for other in devices.peers if other != local]
        return events + [ev.FromPlayer(local, event) for event in self._parts.events.take()], self.dt

    def end_tick(self) -> None:
        if self.peer:
            self.peer.add_checksum(self._parts.replay.checksum())
        elif self.request and self._parts.replay.reader:
            self._repeat_recorded_wait(self.request)

    # The beginning and the end.

    def close(self) -> None:
        """Leave, and wait a moment until the others know."""
        self._leave()
        self._finish_leaving()

    def _wait(self, request: MatchRequest) -> None:
        from engine.loop.lobby import Lobby

        parts = self._parts
        if parts.replay.reader:
            self._repeat_recorded_wait(request)
            return
        if self.lobby is None:
            self._finish_leaving()  # The last match may still have the port.
            self.lobby = Lobby(parts, request)
        lobby = self.lobby
        lobby.update(parts.events.take())
        if lobby.peer and lobby.peer.start:
            self.peer, self.lobby = lobby.peer, None
            self._begin(request, *lobby.outcome())
        elif lobby.is_dismissed:
            self._give_up()

    def _repeat_recorded_wait(self, request: MatchRequest) -> None:
        reader = self._parts.replay.reader
        assert reader
        if not reader.waits:
            if not reader.finished:
                raise reader.diverged("the game hosts or joins a match, which the recorded game did not")
        elif start := reader.waits.popleft():
            self._begin(request, start, reader.save_stores.popleft())
        else:
            self._give_up()

    def _begin(self, request: MatchRequest, start: MatchStart, saves: Store) -> None:
        parts = self._parts
        self.request, self.waited_frames = None, 0
        self.news = [(self.now(), "You are player {number}", start.local_player)] if self.peer else []
        with parts.lifecycle.game_code("update"):
            parts.stack.set_aside_until_popped(self._end)
            self.match = Match(parts, start, saves)
            if request.first_state:
                parts.state_changes.push(request.first_state(), None)
                parts.state_changes.apply()
        parts.replay.commit()

    def _give_up(self) -> None:
        self.request = None
        self._leave()
        self._parts.events.release_everything()
        self._parts.replay.recorder.add_match(None)

    def _end(self) -> None:
        assert self.match
        match, self.match, reader = self.match, None, self._parts.replay.reader
        self._leave()
        match.end(reader.save_stores.popleft() if reader and reader.save_stores else None)

    def _stop_at_divergence(self, tick: int) -> MatchError:
        parts = self._parts
        error = MatchError(f"The players' games became different in tick {tick} of the match. {_CAUSES}")
        self._leave()
        parts.replay.commit()
        parts.lifecycle.quit()
        parts.lifecycle.note_error(error, "match")
        return error

    def _leave(self) -> None:
        for peer in (self.peer, self.lobby and self.lobby.peer):
            if peer:
                peer.leave()
                self._leaving.append(peer)
        self.peer = self.lobby = self.waiting_since = None
        self.speed = 1.0

    def _go_on_leaving(self) -> None:
        for peer in self._leaving:
            peer.exchange(send=True)
        self._leaving = [peer for peer in self._leaving if not peer.is_closed]

    def _finish_leaving(self) -> None:
        while self._leaving and self.sockets:
            self.sockets.wait(_LEAVING_STEP_SECONDS)
            self._go_on_leaving()

    def _ticks_per_second(self) -> float:
        top = self._parts.stack.top
        return (state_speed(top) if top else 1) / self.dt
