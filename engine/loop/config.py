"""What an engine starts with: its arguments, then the command line, and then the replay."""

import os
import sys
from dataclasses import fields
from pathlib import Path
from random import SystemRandom
from reprlib import repr as brief
from typing import Any, NamedTuple

from engine.core import checks
from engine.core.errors import EngineError, ReplayError
from engine.core.folders import earlier_user_folders, user_folder
from engine.core.words import Words
from engine.formats.files import FileName, as_path
from engine.formats.save_store import FolderStore, MemoryStore, Store
from engine.input.bindings import Bindings
from engine.loop.options import ENGINE_ARGUMENTS, Options
from engine.replay.format import MAX_SEED, Header, ReplayFile
from engine.replay.origin import Origin
from engine.replay.random_streams import RandomStart
from engine.replay.recording import Recording
from engine.sdl.screen import MAX_CANVAS_SIDE
from engine.timing.clock import Clock, FakeClock
from engine.timing.frame_timer import Rates

REPLAY_VARIABLE = "STEADYLOOP_REPLAY"
"""Names a replay for a game that has no command line. `python -m engine replay` sets it."""
TRIAL_VARIABLE = "STEADYLOOP_TRIAL"
"""Names the file in which a trial start reports. `steadyloop bundle` sets it."""


class Config(NamedTuple):
    """The fields without a docstring are the arguments of `Engine` with the same names."""

    title: str
    id: str
    icon: Path | None
    words: Words
    rates: Rates
    header: Header
    """What goes at the top of this game's recording: the seed, the canvas's size, the actions and more."""
    has_seed: bool
    """Whether the seed was given, by the game, the command line or a replay."""
    renderer: str
    fullscreen: bool
    pixel_perfect: bool
    window_size: tuple[int, int] | None
    headless: bool
    debug: bool
    testing: bool
    assets: FileName | None
    save_dir: FileName | Store | None
    record: FileName | None
    replay: ReplayFile | None
    options: Options | None
    clock: Clock | None
    trial: str | None

    def save_store(self, replayed: MemoryStore | None) -> Store:
        """What a replay leads to never happened to this player, so its saves stay in memory."""
        if not (self.options and self.options.watch):
            return replayed or self._players_store()
        if self.options.keeps_saves and not replayed:
            return self._players_store()
        store = replayed or MemoryStore()
        store.fallback = self._players_store()  # The edited code may load slots that the recording lacks.
        return store

    def _players_store(self) -> Store:
        if isinstance(self.save_dir, Store):
            return self.save_dir
        if self.save_dir is not None:
            return FolderStore(as_path(self.save_dir).resolve())
        if self.testing:
            return MemoryStore()
        earlier = [folder / "saves" for folder in earlier_user_folders(self.id, self.title)]
        return FolderStore(user_folder(self.id) / "saves", earlier)


def make_config(arguments: dict[str, Any]) -> Config:
    """`arguments` are those of `Engine`, by name."""
    given = arguments | _from_command_line(arguments["options"]) | _from_trial()
    given |= _from_replay(given)
    title = str(given["title"])
    rates = Rates(*(given[field.name] for field in fields(Rates)))
    testing = isinstance(given["clock"], FakeClock) if given["testing"] is None else bool(given["testing"])
    given |= {
        "title": title,
        "id": title if given["id"] is None else _checked_id(given["id"]),
        "icon": None if given["icon"] is None else as_path(given["icon"]),
        "words": Words(given["words"]),
        "rates": rates,
        "header": _header(given, rates),
        "has_seed": given["seed"] is not None,
        "window_size": _checked_window_size(given["window_size"]),
        "testing": testing,
        "debug": not (testing or getattr(sys, "frozen", False)) if given["debug"] is None else given["debug"],
    }
    return Config(*(given[name] for name in Config._fields))


def _from_command_line(options: Any) -> dict[str, Any]:
    if options is None:
        return {}
    if not isinstance(options, Options):
        raise EngineError(f"options must come from CommandLine().parse_args(), not be {brief(options)}.")
    return {name: getattr(options, name) for name in ENGINE_ARGUMENTS if getattr(options, name) is not None}


def _from_trial() -> dict[str, Any]:
    if trial := os.environ.get(TRIAL_VARIABLE):
        return {"trial": trial, "headless": True, "save_dir": MemoryStore(), "record": None}
    return {"trial": None}


def _from_replay(given: dict[str, Any]) -> dict[str, Any]:
    source, record = given["replay"], given["record"]
    if source is None:
        if not (source := os.environ.get(REPLAY_VARIABLE)):
            return {}
        record = None  # The game meant to record a player, and its last recording should stay.
    replay = (source if isinstance(source, Recording) else Recording.load(source)).__engine__
    if record and os.path.realpath(record) == os.path.realpath(replay.name):
        raise ReplayError(f"Recording to {replay.name} would overwrite the replay. Choose another file.")
    stored = replay.header
    changes = {"replay": replay, "record": record, "seed": stored.seed}
    if _is_watching(given):  # There, the edited code decides the rest.
        return changes
    return changes | {"tick_rate": stored.tick_rate, "size": stored.size, "actions": stored.bindings}


def _header(given: dict[str, Any], rates: Rates) -> Header:
    seed, options, replay = given["seed"], given["options"], given["replay"]
    return Header(
        seed=SystemRandom().getrandbits(48) if seed is None else checks.whole("seed", seed, 0, MAX_SEED),
        tick_rate=float(rates.tick_rate),
        size=checks.pixel_size("size", given["size"], MAX_CANVAS_SIDE),
        bindings=Bindings(given["actions"]).as_data(),
        options=options.recorded if options else {},
        random=(replay and replay.header.random) or RandomStart.now(has_seed=seed is not None),
        origin=Origin.here(),
        system_math=bool(replay and replay.header.system_math and not _is_watching(given)),
    )


def _is_watching(given: dict[str, Any]) -> bool:
    return bool(given["options"] and given["options"].watch)


def _checked_window_size(size: Any) -> tuple[int, int] | None:
    return None if size is None else checks.pixel_size("window_size", size, MAX_CANVAS_SIDE)


def _checked_id(game_id: Any) -> str:
    if not isinstance(game_id, str) or not game_id.strip():
        raise EngineError(f'id must be a text that only this game uses, such as "kim-pong-2027", not {brief(game_id)}.')
    return game_id
