"""The `steadyloop` command, also `python -m engine`."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence

from engine.core.errors import EngineError
from engine.input.replay_format import Recording
from engine.settings import REPLAY_VARIABLE


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="steadyloop")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    replay = commands.add_parser("replay", help="play a recording in a game that has no --replay option")
    replay.add_argument("file", help="the recording")
    replay.add_argument("game", nargs=argparse.REMAINDER, help="the game's script and its arguments")
    replay.set_defaults(run=_replay)
    args = parser.parse_args(argv)
    try:
        status: int = args.run(args)
    except EngineError as error:
        parser.exit(1, f"steadyloop: {error}\n")
    return status


def _replay(args: argparse.Namespace) -> int:
    if not args.game:
        raise EngineError("Name the game's script too: steadyloop replay FILE main.py")
    Recording.load(args.file)
    return subprocess.call([sys.executable, *args.game], env=os.environ | {REPLAY_VARIABLE: os.path.abspath(args.file)})
