"""Starts the game's own command again, in a new process.

Recording needs this in order to choose Python's hash seed, which is fixed before any code runs. Live reload and rewind
need it too: they start the game again and replay its input up to a tick. For those two, the process that the user
started keeps running, and starts the game in one child process after another.
"""

from __future__ import annotations

import json
import os
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from engine.core.child_process import start_child, wait_for
from engine.replay.origin import MAX_HASH_SEED, Origin
from engine.replay.random_streams import PRELUDE_VARIABLE, Prelude, process_was_prepared
from engine.replay.recording import Recording

if TYPE_CHECKING:
    import subprocess

    from engine.game import Engine

_VARIABLE = "STEADYLOOP_HANDOVER"
_DEBUGGERS = ("pdb", "pydevd", "debugpy")
_FOLDER_AT_IMPORT = os.path.abspath(os.curdir) if os.path.exists(os.curdir) else None


def main_script() -> str | None:
    """Return the full path of the main script, or None.

    It stays correct when the game changes the working directory.
    """
    main = sys.modules["__main__"]
    path = None if getattr(main, "__spec__", None) else getattr(main, "__file__", None)
    return path if path and os.path.isfile(path) else None


def can_restart() -> bool:
    """Return whether this process's command is known.

    It is not known at a Python prompt, in a notebook, in IDLE, or when something has replaced `sys.argv`.
    """
    if getattr(sys, "frozen", False):
        return True
    arguments = sys.argv[1:]
    is_own = sys.orig_argv[len(sys.orig_argv) - len(arguments) :] == arguments
    if main_script():
        return is_own and sys.orig_argv[-len(sys.argv) :][0] == sys.argv[0]
    is_module = "-m" in sys.orig_argv and "ipykernel" not in sys.modules
    return is_own and (is_module or sys.argv[0] == "-c")


def repeatable_environment(replay: Recording | None, seed: int | None = None) -> dict[str, str]:
    """Return the environment for a process that plays `replay` as it was recorded, or that records if it is None."""
    chance = int.from_bytes(os.urandom(8)) if seed is None else seed
    if replay is None:
        hash_seed, prelude = Origin.here().hash_seed, Prelude(entropy=chance)
    else:
        hash_seed = replay.__engine__.header.origin.hash_seed
        prelude = replay.__engine__.header.random.prelude if replay.__engine__.header.random else Prelude()
    hash_seed = chance % (MAX_HASH_SEED + 1) if hash_seed is None else hash_seed
    return os.environ | {"PYTHONHASHSEED": str(hash_seed), PRELUDE_VARIABLE: json.dumps(asdict(prelude))}


def make_repeatable(replay: Recording | None, seed: int | None) -> None:
    """If it is needed, replace this process with one whose hash seed and early random numbers can be repeated."""
    if process_was_prepared() or _is_debugged() or not can_restart():
        return
    if replay:
        header = replay.__engine__.header
        has_prelude = header.random and header.random.prelude != Prelude()
        if not has_prelude and header.origin.hash_seed in (None, Origin.here().hash_seed):
            return
    _replace_process(repeatable_environment(replay, seed))


def make_same_as_peers(seed: int, variables: dict[str, str]) -> None:
    """Replace this process with one whose early random numbers follow from `seed`. Its hash seed is 0."""
    if not (process_was_prepared() or _is_debugged()):
        prelude = json.dumps(asdict(Prelude.seeded(seed)))
        _replace_process(os.environ | variables | {"PYTHONHASHSEED": "0", PRELUDE_VARIABLE: prelude})


def _is_debugged() -> bool:
    """A debugger would not follow the game into a new process."""
    return bool(sys.gettrace()) and any(name in sys.modules for name in _DEBUGGERS)


def _replace_process(environment: dict[str, str]) -> NoReturn:
    command, folder = _own_command()
    if sys.platform == "win32":  # On Windows, exec would return to the prompt while the game still runs.
        status = wait_for(start_child(command, environment, folder))
        # An exit status on Windows is unsigned, but `_exit` needs a signed number.
        os._exit(status - (status >> 31 << 32))
    if folder:
        os.chdir(folder)
    os.execve(sys.executable, command, environment)


def _own_command() -> tuple[list[str], str | None]:
    """Return the command that started this process, and the working directory that it had then."""
    if getattr(sys, "frozen", False):
        return [sys.executable, *sys.argv[1:]], _FOLDER_AT_IMPORT
    script, typed = main_script(), sys.argv[0]
    folder = _FOLDER_AT_IMPORT
    if script and not os.path.isabs(typed):  # Many games call os.chdir before they import the engine.
        folder = script.removesuffix(typed) if script.endswith(typed) else script.removesuffix(os.path.normpath(typed))
        if folder == script:  # Windows has removed a ".." from the path, so the full path is used instead.
            return [sys.executable, *sys.orig_argv[1 : -len(sys.argv)], script, *sys.argv[1:]], _FOLDER_AT_IMPORT
    return [sys.executable, *sys.orig_argv[1:]], folder


@dataclass
class Handover:
    """The information that one run of the game passes to the next run."""

    folder: str
    """The folder for files that are kept from one run to the next."""
    seek: int = 0
    replay: str | None = None
    record: str | None = None
    window: list[int] | None = None
    owns_saves: bool = True
    """It is false if the first run began with a replay, whose saves may be another player's."""

    @classmethod
    def received(cls) -> Handover | None:
        text = os.environ.pop(_VARIABLE, None)  # The game's own child processes must not take it.
        return cls(**json.loads(text)) if text else None

    def start_child(self, **variables: str) -> subprocess.Popen[bytes]:
        environment = repeatable_environment(Recording.load(self.replay) if self.replay else None)
        command, folder = _own_command()
        return start_child(command, environment | variables | {_VARIABLE: json.dumps(asdict(self))}, folder)

    @property
    def message_file(self) -> Path:
        """The file to which the watcher appends its messages, as lines of JSON.

        A pipe is not used. Reading a pipe needs a waiting thread, and on Windows that can hang while a DLL loads.
        """
        return Path(f"{self.record}.messages")

    def send(self, changed: list[str] | None) -> None:
        """Tell the game which files have changed. None asks the game to stop."""
        with self.message_file.open("ab") as message_file:
            message_file.write(json.dumps(changed).encode() + b"\n")

    def ask_for_restart(self) -> None:
        Path(self.folder, "restart.json").write_text(json.dumps(asdict(self)), "utf-8")

    def restart_asked_for(self) -> Handover | None:
        path = Path(self.folder, "restart.json")
        if not path.exists():
            return None
        following = Handover(**json.loads(path.read_bytes()))
        path.unlink()
        return following


def window_place(game: Engine) -> list[int] | None:
    return None if game.headless or game.fullscreen else list(game.__engine__.platform.window.place)


def put_window_back(game: Engine, place: list[int] | None) -> None:
    if place and not game.headless:
        game.__engine__.platform.window.move(*place)
