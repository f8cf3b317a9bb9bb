"""Gives a match the same beginning on every machine, whatever each player did before it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.formats.save_store import Store
from engine.replay.format import MatchStart
from engine.saves import Saves

if TYPE_CHECKING:
    from engine.loop.parts import Parts


class Match:
    """A match's states lie on the stack over the player's own, such as a menu. It ends when the last one is popped."""

    def __init__(self, parts: Parts, start: MatchStart, saves: Store) -> None:
        self.start = start
        self.first_tick = parts.game_time.ticks
        self._parts = parts
        self.own_saves = Saves(parts.saves.__engine__.store, parts.replay.recorder)
        """This machine's own slots. Nothing that `update` can see may be loaded from them."""
        # The game may have changed the maps that `assets.tilemap` shares, so a match loads them again.
        assets = parts.assets.__engine__
        self._own_maps, assets.shared_maps = assets.shared_maps, {}
        # Sums of `dt` are rounded differently when they begin at different times.
        self._seconds_before, parts.game_time.seconds = parts.game_time.seconds, 0.0
        parts.reseed(start.seed)
        parts.saves.__engine__.use(saves)
        parts.sound.local_player = start.local_player
        parts.sound.voices.begin_match()
        parts.devices.begin_match(start.players, start.local_player)
        parts.events.release_everything()
        parts.replay.recorder.add_match(start)

    def end(self, replayed_saves: Store | None) -> None:
        parts = self._parts
        parts.game_time.seconds += self._seconds_before
        parts.saves.__engine__.use(replayed_saves or self.own_saves.__engine__.store)
        parts.assets.__engine__.shared_maps = self._own_maps
        parts.sound.local_player = None
        parts.sound.voices.end_match()
        parts.devices.end_match()
        parts.events.release_everything()
        parts.replay.recorder.add_match_end()
