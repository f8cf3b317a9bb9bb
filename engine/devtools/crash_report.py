"""After an uncaught exception, saves a replay of the game and prints the command that plays it."""

import argparse
import re
import shlex
import sys
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from engine.core.errors import EngineError
from engine.core.folders import user_folder
from engine.core.words import ENGLISH, Words
from engine.devtools.restart import main_script
from engine.formats.save_store import open_private
from engine.loop.plugin import Plugin
from engine.replay.recorder import Recorder

KEPT_REPLAYS = 5
# These options would stop the replay early, or overwrite what the first run wrote.
_NOT_REPEATED = (
    *("--record", "--replay", "--frames", "--seconds", "--report", "--screenshot", "--seek", "--watch"),
    *("--host", "--join", "--code", "--players"),
)


class CrashReport(Plugin):
    def on_crash(self, error: Exception, place: str) -> None:
        config, session = self.parts.config, self.parts.replay
        if session.reader is None and place != "outside":
            folder = user_folder(config.id) / "crashes"
            _leave_replay(error, session.recorder, folder, config.options is not None, self.parts.window.words)


def _leave_replay(error: Exception, recorder: Recorder, folder: Path, has_options: bool, words: Words) -> None:
    """Save the replay, and add a note about it to the error. Python prints the note after the traceback."""
    try:
        path = _write(recorder.data(), folder)
    except (OSError, EngineError) as problem:
        error.add_note("\n" + words["No replay of this crash could be saved: {problem}"].format(problem=problem))
        return
    slots = ", ".join(recorder.loaded_slots)
    saves = words["the saves that it loaded ({slots})"].format(slots=slots) if slots else words["no saves"]
    place = words["A replay of this crash is in {path}"].format(path=path)
    contents = words[
        "It holds the error, every key, click and text typed into the game (also what was erased), and {saves}."
    ]
    advice = words["The file is private to your account; think of that before you share it."]
    note = f"\n{place}\n{contents.format(saves=saves)} {advice}"
    if command := _command(path, has_options):
        note += f"\n{how_to_run(command, sys.platform == 'win32', words)}"
    error.add_note(note)


def how_to_run(command: list[str], on_windows: bool, words: Words = ENGLISH) -> str:
    """Return the command as it must be typed. Windows has two shells, and they use quotes in different ways."""
    if not on_windows:
        return f"{words['To see it again:']}\n    {shlex.join(command)}"
    plain = re.compile(r"[\w\\/:.-]+").fullmatch
    if all(map(plain, command)):
        return f"{words['To see it again:']}\n    {' '.join(command)}"
    prompt = " ".join(word if plain(word) else _quoted_for_command_prompt(word) for word in command)
    powershell = " ".join("'" + re.sub("(['‘’])", r"\1\1", word) + "'" for word in command)
    first, second = words["To see it again, in PowerShell:"], words["Or in Command Prompt:"]
    return f"{first}\n    & {powershell}\n{second}\n    {prompt}"


def _quoted_for_command_prompt(word: str) -> str:
    # Backslashes before a quote are doubled, and % would name a variable even inside quotes.
    parts = (re.sub(r'(\\+)(?="|$)', r"\1\1", part).replace('"', '""') for part in word.split("%"))
    return "^%".join(f'"{part}"' for part in parts)


def _write(data: bytes, folder: Path) -> Path:
    folder.mkdir(0o700, parents=True, exist_ok=True)
    path = folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.replay"
    try:
        with open(open_private(path), "wb") as file:
            file.write(data)
    except OSError:
        path.unlink(missing_ok=True)
        raise
    # A replay that somebody has renamed is one that they want to keep.
    older = {old for old in folder.glob("*.replay") if re.fullmatch(r"[\d-]+", old.stem)} - {path}
    for old in sorted(older)[: 1 - KEPT_REPLAYS]:
        with suppress(OSError):
            old.unlink()
    return path


def _command(replay: Path, has_options: bool) -> list[str] | None:
    if getattr(sys, "frozen", False):
        program = []
    elif spec := getattr(sys.modules["__main__"], "__spec__", None):
        program = ["-m", spec.name.removesuffix(".__main__")]
    elif script := main_script():
        program = [script]
    else:
        return None  # The game was typed at a prompt.
    if has_options:
        dropped = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        for option in _NOT_REPEATED:
            dropped.add_argument(option, nargs="?")
        return [sys.executable, *program, *dropped.parse_known_args(sys.argv[1:])[1], "--replay", str(replay)]
    return [sys.executable, "-m", "engine", "replay", str(replay), *program, *sys.argv[1:]] if program else None
