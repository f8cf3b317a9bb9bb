"""A scripted player of Ice Ssireum. It looks at the game, as a person would, and touches nothing but the keys."""

from states.games.duel.bout import CENTER, Bout
from states.games.duel.title import Duel
from states.games.duel.victory import Victory
from tests.players import Keys

LOOK_AHEAD_SECONDS = 0.35
CHARGES = (1.0, 0.3, 0.8, 0.5, 1.0)  # Each player goes through these at its own pace, so that they do not play alike.


def duel_actions(state, player):
    """Return the actions that `player` holds now. Player 1 starts the game, and nobody asks for a rematch."""
    if isinstance(state, Duel):
        return {"confirm"} if player == 1 and state.game.ticks % 30 >= 20 else set()
    if not isinstance(state, Bout):
        return set()
    me = state.wrestlers[player - 1]
    if not me.in_control:
        return set()
    ahead = me.position + me.velocity * LOOK_AHEAD_SECONDS
    if all(plate.cracked for plate in state.floe.plates_under(ahead)):
        safe = [plate.center for plate in state.floe.plates if not plate.cracked]
        goal = min(safe, key=lambda point: point.distance_to(me.position) + point.distance_to(CENTER), default=CENTER)
        return towards(goal - ahead) | ({"dash"} if me.charge else set())
    to_rival = me.rival.position - me.position
    charge = CHARGES[state.game.ticks // (30 + 17 * player) % len(CHARGES)]
    is_ready = me.charge >= charge and me.facing.dot(to_rival.normalized()) > 0.9
    return towards(to_rival) | ({"dash"} if to_rival.length < 110 and not is_ready else set())


def towards(way):
    x, y = way.normalized()
    return {name for name, amount in (("right", x), ("left", -x), ("down", y), ("up", -y)) if amount > 0.38}


def play_duel(harnesses, is_over=lambda state: isinstance(state, Victory)):
    """Play until `is_over` is true for every player's state. `harnesses` has a harness for each player's number."""

    def keys_of(player, harness):
        return Keys(lambda action, down: (harness.press if down else harness.release)(action, player=player))

    keys = {player: keys_of(player, harness) for player, harness in harnesses.items()}

    def step():
        for player, harness in harnesses.items():
            keys[player].hold(duel_actions(harness.state, player))
        return all(is_over(harness.state) for harness in harnesses.values())

    harnesses[1].run_until(step, max_ticks=20_000)
