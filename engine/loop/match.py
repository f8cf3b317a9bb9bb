"""Gives a match the same beginning on every machine, whatever each player did before it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.formats.save_store import Store
from engine.replay.format import MatchStart

if TYPE_CHECKING:
    from engine.loop.parts import Parts


class Match:
    """A match's states lie on the stack over the player's own, such as a menu. It ends when the last one is popped."""

    def __init__(self, parts: Parts, start: MatchStart, saves: Store) -> None:
        self.start = start
        self.first_tick = parts.game_time.ticks
        self._parts = parts
        self._own_saves = parts.saves.__engine__.store
        # Sums of `dt` are rounded differently when they begin at different times.
        self._seconds_before, parts.game_time.seconds = parts.game_time.seconds, 0.0
        parts.reseed(start.seed)
        parts.saves.__engine__.use(saves)
        parts.sound.local_player = start.local_player
        parts.devices.begin_match(start.players, start.local_player)
        parts.events.release_everything()
        parts.replay.recorder.add_match(start)

    def end(self, replayed_saves: Store | None) -> None:
        parts = self._parts
        parts.game_time.seconds += self._seconds_before
        parts.saves.__engine__.use(replayed_saves or self._own_saves)
        parts.sound.local_player = None
        parts.devices.end_match()
        parts.events.release_everything()
        parts.replay.recorder.add_match_end()
