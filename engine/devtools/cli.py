"""The `steadyloop` command, also `python -m engine`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from engine.core.child_process import start_child, wait_for
from engine.core.errors import EngineError
from engine.devtools.bundle import bundle
from engine.devtools.doctor import examine
from engine.devtools.restart import repeatable_environment
from engine.devtools.scaffold import new_game
from engine.loop.config import REPLAY_VARIABLE
from engine.replay.recording import Recording


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="steadyloop")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    new = commands.add_parser("new", help="write a small working game into a folder")
    new.add_argument("folder", type=Path)
    new.set_defaults(run=_new)
    bundled = commands.add_parser("bundle", help="make a folder that players can run without Python")
    bundled.add_argument("game", type=Path, nargs="?", default=Path(), help="the game's folder or main script")
    bundled.set_defaults(run=_bundle)
    commands.add_parser("doctor", help="show what this machine offers a game").set_defaults(run=_doctor)
    replay = commands.add_parser("replay", help="play a recording in a game that has no --replay option")
    replay.add_argument("file", help="the recording")
    replay.add_argument("game", nargs=argparse.REMAINDER, help="the game's script and its arguments")
    replay.set_defaults(run=_replay)
    args = parser.parse_args(argv)
    # Printing a Hangul path must not fail on a console that cannot show Hangul.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int = args.run(args)
    except EngineError as error:
        parser.exit(1, f"steadyloop: {error}\n")
    return status


def _new(args: argparse.Namespace) -> int:
    files = new_game(args.folder)
    print(*files, "", f"Now, in {args.folder}: python main.py", sep="\n")
    return 0


def _bundle(args: argparse.Namespace) -> int:
    program = bundle(args.game)
    print(f"Give players the whole folder {program.parent}. They start {program.name}.")
    return 0


def _doctor(args: argparse.Namespace) -> int:
    for subject, finding in examine():
        print(f"{subject:<16}{finding}", flush=True)
    return 0


def _replay(args: argparse.Namespace) -> int:
    if not args.game:
        raise EngineError("Name the game's script too: steadyloop replay FILE main.py")
    environment = repeatable_environment(Recording.load(args.file)) | {REPLAY_VARIABLE: os.path.abspath(args.file)}
    return wait_for(start_child([sys.executable, *args.game], environment, None))
