"""Carries out --host and --join: the game waits for the other players before its first state is made."""

from __future__ import annotations

import os
import sys
import zlib
from typing import TYPE_CHECKING

from engine.core.errors import EngineError
from engine.devtools.restart import make_same_as_peers
from engine.loop.match_request import MatchRequest
from engine.loop.options import Options
from engine.loop.plugin import Plugin
from engine.net.address import AddressError, address_to_host, address_to_join
from engine.net.join_code import key_of, plain_code, random_code

if TYPE_CHECKING:
    from engine.game import Engine

_CODE_VARIABLE = "STEADYLOOP_CODE"  # This carries the host's random code into the restarted process.


def online_plugin(options: Options, restartable: bool) -> Plugin:
    """Check the options. This may start the program again."""
    is_host = options.host is not None
    if (is_host and options.join is not None) or options.replay or options.watch:
        raise EngineError("choose only one of --host, --join, --replay and --watch")
    if not is_host and (options.code is None or options.players):
        raise EngineError("--join needs --code with the words on the host's screen, and takes no --players")
    if options.code is not None and not plain_code(options.code):
        raise EngineError(f"--code needs letters or digits, not {options.code!r}")
    try:
        address = address_to_host(options.host) if is_host else address_to_join(options.join)
    except AddressError as error:
        raise EngineError(f"{'--host' if is_host else '--join'}: {error}") from None
    code = options.code or os.environ.pop(_CODE_VARIABLE, None) or random_code()
    if restartable:
        # The code is all that the peers share before they meet. The slow key keeps it from being read off a replay.
        make_same_as_peers(zlib.crc32(key_of(code, b"start")), {} if options.code else {_CODE_VARIABLE: code})
    return _WaitForPlayers(MatchRequest(str(address), code, (options.players or 2) if is_host else None, None, True))


class _WaitForPlayers(Plugin):
    def __init__(self, request: MatchRequest) -> None:
        self._request = request

    def before_first_state(self) -> None:
        game, online = self.game, self.parts.online
        online.ask(self._request)
        said, failure = "", ""
        while game.running and online.request:
            _run_frame(game)
            if online.lobby and online.lobby.failure:
                failure = " ".join(map(str, online.lobby.failure))
                if game.headless:  # Nobody can press a key.
                    break
            elif online.lobby and (text := "\n".join(map(str, online.lobby.lines()))) != said:
                print(said := text, file=sys.stderr, flush=True)
        if not online.match:
            raise SystemExit(failure or 0)


def _run_frame(game: Engine) -> None:
    game.handle_events()
    game.update()
    game.draw()
    game.regulate_fps()
    game.update_screen()
