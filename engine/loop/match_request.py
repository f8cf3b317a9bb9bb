"""A wish to host or to join a match."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from reprlib import repr as brief
from typing import Any

from engine.core import checks
from engine.core.errors import EngineError
from engine.replay.format import MAX_PEERS, MIN_PEERS
from engine.state import State


@dataclass(frozen=True)
class MatchRequest:
    """What the game or the command line has asked for."""

    address: str | int
    code: str | None
    players: int | None
    """The number of players to wait for. It is None for a guest."""
    first_state: Callable[[], State] | None = None
    is_whole_game: bool = False
    """Whether the game begins with the match, as with --host and --join. Otherwise the game's own code asked."""

    @classmethod
    def checked(
        cls, first_state: Any, address: Any, code: Any, players: Any, *, is_whole_game: bool = False
    ) -> MatchRequest:
        """Check what the game's code gave. What a player may have typed wrongly is shown on the waiting screen."""
        if not callable(first_state):
            hint = f" Leave out the brackets: {type(first_state).__name__}." if isinstance(first_state, State) else ""
            raise EngineError(f"A match needs the class of its first state, not {brief(first_state)}.{hint}")
        if not isinstance(address, str | int):
            raise EngineError(f'address must be a text such as "192.168.0.7:47600", not {brief(address)}.')
        if not isinstance(code, str) and (code is not None or players is None):
            raise EngineError(f'code must be a text such as "red-fox-jam-star", not {brief(code)}.')
        if players is not None:
            players = checks.whole("players", players, MIN_PEERS, MAX_PEERS)
            if code and not any(map(str.isalnum, code)):
                raise EngineError(f"code needs letters or digits, but it is {brief(code)}. Leave it out to get one.")
        return cls(address, code, players, first_state, is_whole_game)
