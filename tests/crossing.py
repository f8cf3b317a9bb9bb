"""Checks that a game recorded on one system replays on another. `.ci/windows` runs it in both directions.

python -m tests.crossing record FOLDER    plays the demo games to their ends, and records them
python -m tests.crossing replay FOLDER    replays those recordings, and fails unless they end in the same way
"""

import argparse
import json
import sys
from pathlib import Path

from engine import ReplayError
from engine.testing import Harness
from states.games.adventure import endings
from states.games.adventure.title import Adventure
from states.games.platformer.ending import Ending
from states.games.platformer.title import Platformer
from states.games.swarm.scores import Scores
from states.games.swarm.title import Swarm
from tests.players import adventure_keys, platformer_keys, play_until, swarm_keys

# For each game: its first state, its player, and the state in which it ends.
GAMES = {
    "platformer": (Platformer, platformer_keys, Ending),
    "swarm": (Swarm, swarm_keys, Scores),
    "adventure": (Adventure, adventure_keys, endings.Ending),
}


def outcome(harness):
    """The checksums in a replay cover the world. This adds where the game ended, and its next random number."""
    return {"ticks": harness.game.ticks, "state": type(harness.state).__name__, "random": harness.game.rng.random()}


def record(name, folder):
    first_state, player, last_state = GAMES[name]
    with Harness(first_state(), draw=False) as harness:
        play_until(harness, player, lambda: isinstance(harness.state, last_state))
        harness.recording.save(folder / f"{name}.replay")  # it ends with the checksum of the last tick
        expected = outcome(harness)
    (folder / f"{name}.json").write_text(json.dumps({"system": sys.platform, "outcome": expected}), "utf-8")
    print(f"{name}: recorded {expected['ticks']:,} ticks on {sys.platform}")


def replay(name, folder):
    """Returns whether the replay matched the recording."""
    recorded = json.loads((folder / f"{name}.json").read_text("utf-8"))
    expected, problem = recorded["outcome"], None
    with Harness(GAMES[name][0](), replay=folder / f"{name}.replay", draw=False) as harness:
        try:
            harness.run(ticks=expected["ticks"])
            if (found := outcome(harness)) != expected:
                problem = f"it ended with {found}, not with {expected}"
        except ReplayError as error:
            problem = str(error)
    verdict = f"FAILED: {problem}" if problem else f"all {expected['ticks']:,} ticks match"
    print(f"{name}, from {recorded['system']} to {sys.platform}: {verdict}")
    return problem is None


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["record", "replay"])
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    if arguments.action == "record":
        arguments.folder.mkdir(parents=True, exist_ok=True)
        for name in GAMES:
            record(name, arguments.folder)
        return 0
    matches = [replay(name, arguments.folder) for name in GAMES]
    return 0 if all(matches) else 1


if __name__ == "__main__":
    sys.exit(main())
