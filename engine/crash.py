"""Turns an uncaught exception into a replay, and the command that plays it."""

import argparse
import os
import shlex
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

from engine.core.errors import EngineError
from engine.core.folders import user_folder
from engine.input.replay import Recorder

KEPT_REPLAYS = 5
# These would cut the replay short, or overwrite what the first run wrote.
_NOT_REPEATED = ("--record", "--replay", "--frames", "--seconds", "--report", "--screenshot", "--seek", "--watch")


def leave_replay(error: BaseException, recorder: Recorder, title: str, has_options: bool) -> None:
    """Python prints the note that this adds straight after the traceback."""
    try:
        recorder.commit(None)
        folder = user_folder(title) / "crashes"
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.replay"
        recorder.recording().save(path)
        for old in sorted(set(folder.glob("*.replay")) - {path})[: 1 - KEPT_REPLAYS]:
            old.unlink(missing_ok=True)
    except (OSError, EngineError) as problem:
        error.add_note(f"\nNo replay of this crash could be saved: {problem}")
        return
    note = f"\nA replay of this crash is in {path}"
    if command := _command(path, has_options):
        note += f"\nTo see it again:\n    {command}"
    error.add_note(note)


def _command(replay: Path, has_options: bool) -> str | None:
    if getattr(sys, "frozen", False):
        program = []
    elif spec := getattr(sys.modules["__main__"], "__spec__", None):
        program = ["-m", spec.name.removesuffix(".__main__")]
    elif os.path.isfile(sys.argv[0]):
        program = [os.path.abspath(sys.argv[0])]
    else:
        return None  # typed at a prompt
    if has_options:
        dropped = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        for option in _NOT_REPEATED:
            dropped.add_argument(option, nargs="?")
        words = [*program, *dropped.parse_known_args(sys.argv[1:])[1], "--replay", str(replay)]
    elif program:
        words = ["-m", "engine", "replay", str(replay), *program, *sys.argv[1:]]
    else:
        return None
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([sys.executable, *words])
