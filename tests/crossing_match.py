"""Plays Ice Ssireum to its end between two processes, on loopback. `.ci/windows` runs one on each system.

python -m tests.crossing_match host
python -m tests.crossing_match guest

Both print the same line, unless their games were different.
"""

import sys

from engine import Engine, KeyDown, KeyUp
from states.games.duel.title import Duel
from states.games.duel.victory import Victory
from tests.duel_player import duel_actions
from tests.players import Keys

ADDRESS, CODE = "127.0.0.1:47611", "crossing"
MOST_SECONDS = 900


def main(role):
    with Engine("steadyloop", headless=True, testing=True, seed=2027) as game:
        game.host(Duel, ADDRESS, CODE) if role == "host" else game.join(Duel, ADDRESS, CODE)
        game.__engine__.playback.speed, outcomes = 3, []  # It need not take as long as a real match.

        def note_outcome(state):
            outcomes.append(f"{game.ticks:,} ticks, players {state.input.players}, random {game.rng.random()}")
            game.quit()

        def post(action, down):
            key = game.state.input.bindings[action][0]
            game.post(KeyDown(key) if down else KeyUp(key))

        Victory.enter, Victory.exit, keys = note_outcome, lambda state: None, Keys(post)
        while game.running and game.stats.seconds < MOST_SECONDS:
            if game.local_player:
                keys.hold(duel_actions(game.state, game.local_player))
            game.handle_events()
            game.update()
            game.regulate_fps()
    print("The match ended after", *outcomes)
    return 0 if outcomes and "[1, 2]" in outcomes[0] else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
