"""A small game for several players, and a player who presses keys at random. Tests of online play share them."""

import random

from engine import GameObject, PlayerLeft, State


class Runner(GameObject):
    size = (8, 8)

    def __init__(self, player):
        self.player = player

    def update(self, dt):
        keys = self.input.player(self.player)
        self.position += keys.vector() * 100 * dt
        if keys.pressed("confirm"):
            self.position += (random.random(), self.game.rng.random())


class Arena(State):
    def enter(self):
        self.runners = {n: self.world.spawn(Runner(n), 50 * n, random.random()) for n in range(1, 5)}
        self.history, self.left = [], []

    def handle_events(self, events):
        self.left += [(event.player, self.game.ticks) for event in events if isinstance(event, PlayerLeft)]

    def update(self, dt):
        pointers = [self.input.player(n).mouse for n in self.runners]
        self.history.append(hash((self.game.ticks, *(runner.position for runner in self.runners.values()), *pointers)))
        if self.input.pressed("q"):
            self.game.pop_state("over")


def play_at_random(peers, seconds, seed=0, pointer=False, stick=False):
    """Each peer presses or releases about six keys a second. It can also move its mouse or stick in every frame."""
    chance = random.Random(seed)
    for _ in range(round(seconds * peers[0].game.fps)):
        for peer in peers:
            if chance.random() < 6 / peers[0].game.fps:
                chance.choice([peer.press, peer.release])(chance.choice(["a", "d", "up", "down", "space"]))
            if pointer:
                peer.move_mouse(chance.randrange(640), chance.randrange(480))
            if stick:
                peer.tilt(chance.uniform(-1, 1), chance.uniform(-1, 1))
        peers[0].run(frames=1)


def same_so_far(states):
    """Return how many ticks all of these games have run. Fail unless they were the same in each."""
    ticks = min(len(state.history) for state in states)
    assert all(state.history[:ticks] == states[0].history[:ticks] for state in states)
    return ticks
