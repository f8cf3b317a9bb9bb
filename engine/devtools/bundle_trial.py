"""Starts a new bundle once, to find out whether it would start for a player."""

import json
import os
import subprocess
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO, NamedTuple

from engine.devtools.message_boxes import message_box_text
from engine.loop.config import TRIAL_VARIABLE

TRIAL_SECONDS = 120  # A virus scanner can make the first start of a new program very slow.
_SHOWN_LINES = 30
_RESULT_FILE = "result"
# With these variables, the program could use the developer's own Python, SDL or replay. A player has none of them.
_DEVELOPERS_VARIABLES = ("PYTHON", "PYSDL2_", "STEADYLOOP_", "CONDA", "VIRTUAL_ENV", "LD_LIBRARY_PATH", "DYLD_")
_USER_FOLDERS = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "XDG_DATA_HOME", "XDG_CONFIG_HOME")


class Identity(NamedTuple):
    """What a game gave to its `Engine`."""

    title: str
    icon: Path | None


def reported_identity(home: Path) -> Identity:
    """Read what the game reported in a trial start that had no problem."""
    report = json.loads((home / _RESULT_FILE).read_bytes())
    return Identity(report["title"], report["icon"] and Path(report["icon"]))


def starting_problem(program: Path, home: Path) -> str | None:
    """Run the game's first frames with no window. Return what went wrong, or None if nothing did.

    The program gets the empty folder `home` as the user's folder, so it cannot change the developer's own files.
    """
    result_file = home / _RESULT_FILE
    try:
        process = subprocess.Popen(
            [program],
            cwd=program.parent,
            env=_players_environment(home) | {TRIAL_VARIABLE: str(result_file)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
    except OSError as error:
        return f"The system would not run it: {error}."
    # A thread reads the output, because a process that the game starts could keep the pipe open for ever.
    output: deque[str] = deque(maxlen=_SHOWN_LINES)
    reader = Thread(target=_read_lines, args=(process.stdout, output), daemon=True)
    reader.start()
    try:
        problem = _wait_for(process)
    finally:
        process.kill()
        process.wait()
    reader.join(2)
    if problem is None and not result_file.is_file():
        problem = "It ended without running an Engine. Give the script that starts the game."
    printed = "".join(output.copy()).strip()
    return f"{problem}\nIt printed:\n{printed}" if problem and printed else problem


def _players_environment(home: Path) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_DEVELOPERS_VARIABLES)}
    # Windows looks for DLLs along PATH. With the developer's PATH, it could find a DLL that the bundle lacks.
    path = os.path.expandvars(r"%SystemRoot%\System32;%SystemRoot%") if os.name == "nt" else os.defpath
    return kept | dict.fromkeys(_USER_FOLDERS, str(home)) | {"PATH": path}


def _read_lines(pipe: IO[str], lines: deque[str]) -> None:
    with pipe:
        for line in pipe:
            lines.append(line)


def _wait_for(process: subprocess.Popen[str]) -> str | None:
    """Return None if the process ends with status 0. Otherwise return a sentence about what it did."""
    deadline = time.monotonic() + TRIAL_SECONDS
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            status = process.wait(0.05)
            return f"It ended with status {status}." if status else None
        # On Windows a program with no console reports its error in a box, and waits for a click.
        if text := message_box_text(process.pid):
            return f"It showed this message: {text}"
    return f"It had not run its first frames after {TRIAL_SECONDS} seconds. It must start without waiting for anyone."
