"""What an engine starts with: its arguments, then the command line, then the replay."""

import os
import sys
from dataclasses import dataclass, fields
from random import SystemRandom
from reprlib import repr as brief
from typing import Any

from engine.core import checks
from engine.core.errors import EngineError, ReplayError
from engine.formats.files import FileName
from engine.formats.save_store import MemoryStore, Store
from engine.input.bindings import Bindings
from engine.options import ENGINE_SETTINGS, Options
from engine.replay.format import MAX_SEED, Header, Recording
from engine.replay.origin import Origin
from engine.replay.random_streams import RandomStart
from engine.sdl.screen import MAX_CANVAS_SIDE
from engine.timing.clock import Clock
from engine.timing.tempo import Rates

REPLAY_VARIABLE = "STEADYLOOP_REPLAY"
"""Names a replay for a game that has no command line. `python -m engine replay` sets it."""
TRIAL_VARIABLE = "STEADYLOOP_TRIAL"
"""Names the file in which a trial start reports. `steadyloop bundle` sets it."""


@dataclass(frozen=True)
class Settings:
    title: str
    id: str
    rates: Rates
    header: Header
    has_seed: bool
    """Whether the seed was given, by the game, the command line or a replay."""
    renderer: str
    fullscreen: bool
    pixel_perfect: bool
    headless: bool
    debug: bool
    assets: FileName | None
    save_dir: FileName | Store | None
    record: FileName | None
    replay: Recording | None
    options: Options | None
    clock: Clock | None
    trial: str | None

    @property
    def under_test(self) -> bool:
        """A game on a clock of its own is being tested, and keeps out of the player's folder."""
        return self.clock is not None

    @property
    def silent(self) -> bool:
        return bool(self.options and self.options.gif)


def settle(arguments: dict[str, Any]) -> Settings:
    """`arguments` are those of `Engine`, by name."""
    given, options = dict(arguments), arguments["options"]
    if options is not None:
        if not isinstance(options, Options):
            raise EngineError(f"options must come from CommandLine().parse_args(), not be {brief(options)}.")
        given |= {name: getattr(options, name) for name in ENGINE_SETTINGS if getattr(options, name) is not None}

    given["trial"] = os.environ.get(TRIAL_VARIABLE)
    if given["trial"]:
        given |= {"headless": True, "save_dir": MemoryStore(), "record": None}

    if replay := _replay(given):
        stored = replay.header
        given["seed"] = stored.seed
        if not (options and options.watch):  # there, the edited code has the last word
            given |= {"tick_rate": stored.tick_rate, "size": stored.size, "actions": stored.bindings}

    rates = Rates(*(given[field.name] for field in fields(Rates)))
    seed = given["seed"]
    header = Header(
        seed=SystemRandom().getrandbits(48) if seed is None else checks.whole("seed", seed, 0, MAX_SEED),
        tick_rate=float(rates.tick_rate),
        size=checks.pixel_size("size", given["size"], MAX_CANVAS_SIDE),
        bindings=Bindings(given["actions"]).as_data(),
        options=options.recorded if options else {},
        random=(replay and replay.header.random) or RandomStart.now(has_seed=seed is not None),
        origin=Origin.here(),
        system_math=bool(replay and replay.header.system_math and not (options and options.watch)),
    )
    if given["debug"] is None:
        given["debug"] = given["clock"] is None and not getattr(sys, "frozen", False)
    title = str(given["title"])
    given |= {"title": title, "id": title if given["id"] is None else _checked_id(given["id"])}
    given |= {"rates": rates, "header": header, "has_seed": seed is not None, "replay": replay}
    return Settings(*(given[field.name] for field in fields(Settings)))


def _checked_id(game_id: Any) -> str:
    if not isinstance(game_id, str) or not game_id.strip():
        raise EngineError(f'id must be a text that only this game uses, such as "kim-pong-2027", not {brief(game_id)}.')
    return game_id


def _replay(given: dict[str, Any]) -> Recording | None:
    source = given["replay"]
    if source is None:
        if not (source := os.environ.get(REPLAY_VARIABLE)):
            return None
        given["record"] = None  # The game meant to record a player, and its last recording should stay.
    replay = source if isinstance(source, Recording) else Recording.load(source)
    if given["record"] and os.path.realpath(given["record"]) == os.path.realpath(replay.name):
        raise ReplayError(f"Recording to {replay.name} would overwrite the replay. Choose another file.")
    return replay
