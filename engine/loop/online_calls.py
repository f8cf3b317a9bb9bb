"""The members of `Engine` for online play. With --host and --join, a game needs none of them."""

from collections.abc import Callable

from engine.core.errors import EngineError
from engine.loop.match_request import MatchRequest
from engine.loop.parts import Parts
from engine.state import State


class OnlineCalls:
    __engine__: Parts

    def host(
        self, first_state: Callable[[], State], address: str | int = 47600, code: str | None = None, players: int = 2
    ) -> None:
        """Show the waiting screen until the other players have joined, and then begin a match as player 1.

        The match's states are pushed over the present ones. It ends when the last of them is popped.
        If --host or --join has made the whole game a match, this and `join` just push the first state.

        Args:
            first_state: The class of the match's first state, such as `Duel`, with no brackets.
            address: The port to listen on. To listen on one network only, give "ADDRESS:PORT".
            code: The words that a guest must know. By default they are random.
            players: The number of players, from 2 to 4.

        Raises:
            EngineError: An argument has the wrong type, or `host` or `join` has begun a match already.
        """
        self.__engine__.online.ask(MatchRequest.checked(first_state, address, code, players))

    def join(self, first_state: Callable[[], State], address: str, code: str) -> None:
        """Join the match of a game that has called `host`. If that fails, the waiting screen tells the player why.

        Args:
            first_state: The same class that the host gave.
            address: The address on the host's screen, such as "192.168.0.7:47600". The port can be left out.
            code: The code on the host's screen. Letter case, spaces and dashes do not matter.

        Raises:
            EngineError: An argument has the wrong type, or `host` or `join` has begun a match already.
        """
        self.__engine__.online.ask(MatchRequest.checked(first_state, address, code, None))

    @property
    def local_player(self) -> int | None:
        """In a match, the number of the player at this machine. Otherwise it is None. Only `draw` may read it."""
        parts = self.__engine__
        if parts.lifecycle.place in ("update", "exit"):
            raise EngineError(
                "game.local_player is different on each machine, so only draw may read it. Otherwise the players' "
                "games would become different. For a sound that one player hears, use audio.play(sound, player=n)."
            )
        return parts.online.match.start.local_player if parts.online.match else None
