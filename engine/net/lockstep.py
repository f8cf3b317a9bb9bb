"""The rule that keeps all peers' games the same: a tick runs only when every player's input for it is here.

If a key that is pressed now were meant for this tick, every tick would wait for a packet. So it is meant for a tick a
little later, and by then it has reached the other peers. That number of ticks is the input delay.
"""

import math
from collections import deque

from engine.input import events as ev

MAX_DELAY_TICKS = 120
MAX_TICKS_AHEAD = 5 * MAX_DELAY_TICKS
"""No honest peer sends input that is further ahead than this."""
_SPARE_SECONDS = 0.008  # This is about half a frame, for a frame that begins late.
_SPARE_TICKS_TO_LOWER = 0.4


class Lockstep:
    def __init__(self, players: int) -> None:
        self.ticks = 0
        """How many ticks have been given their input."""
        self.delay = 0
        self.inputs: dict[int, deque[list[ev.Event]]] = {player: deque() for player in range(1, players + 1)}
        """For each player who is still in the match, that player's events in each of the coming ticks."""

    def missing(self) -> list[int]:
        """Return the players whose input for the next tick has not arrived."""
        return [player for player, coming in self.inputs.items() if not coming]

    def add_leaving(self, player: int) -> None:
        """Leaving counts as a player's last input, so it happens in the same tick for every peer."""
        self.inputs[player].append([ev.PlayerLeft(player)])

    def leaves_next(self, player: int) -> bool:
        return next(iter(self.inputs.get(player, ())), None) == [ev.PlayerLeft(player)]

    def leave_alone(self, player: int) -> None:
        """Make everybody except this player leave in the next tick."""
        for other in self.inputs.keys() - {player}:
            self.inputs[other].clear()
            self.add_leaving(other)

    def take(self) -> list[ev.Event]:
        """Return the next tick's events, in the order of the players."""
        events: list[ev.Event] = []
        for player, coming in list(self.inputs.items()):
            if self.leaves_next(player):
                del self.inputs[player]
            events += (ev.FromPlayer(player, event) for event in coming.popleft())
        self.ticks += 1
        return events

    def follow_latency(self, seconds: float, ticks_per_second: float) -> None:
        """Choose the delay for input that takes this long to reach the other peers."""
        needed = (seconds + _SPARE_SECONDS) * ticks_per_second if len(self.inputs) > 1 else 0
        # The delay is raised at once, but lowered only when there is room to spare. Otherwise it would keep changing.
        if needed > self.delay or needed + _SPARE_TICKS_TO_LOWER < self.delay - 1 or not needed:
            self.delay = min(math.ceil(needed), MAX_DELAY_TICKS)
