"""Runs a game for a long time, and measures what grows. It needs Linux.

python -m tests.soak.growth RUN STEPS [RENDERER]
"""

import gc
import os
import sys
from contextlib import contextmanager
from functools import partial

from engine.testing import Harness, Network
from tests.arena import play_at_random
from tests.soak.churn import SIZE, WINDOW_SIZE, Churn, ShortMatch, Title

ALLOWED = {"megabytes": 5, "objects": 2000, "handles": 0, "textures": 4, "texture megabytes": 2, "buffers": 4}
_SAMPLES = 8


def usage(games):
    gc.collect()
    with open("/proc/self/statm") as memory:
        resident = int(memory.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    textures, buffers = [], 0
    for backend in (game.__engine__.graphics.backend for game in games):
        if backend.name == "gpu":
            owned = backend.device._owned.values()
            own_textures = [each for each in owned if type(each).__name__ == "Texture"]
            buffers += sum(type(each).__name__ != "Framebuffer" for each in owned) - len(own_textures)
            textures += own_textures
        else:
            textures += backend.renderer._textures
    return {
        "megabytes": resident,
        "objects": len(gc.get_objects()) + gc.get_freeze_count(),
        "handles": len(os.listdir("/proc/self/fd")) + len(os.listdir("/proc/self/task")),
        "textures": len(textures),
        "texture megabytes": sum(4 * texture.size[0] * texture.size[1] for texture in textures) / 2**20,
        "buffers": buffers,
    }


def growth(run, steps, renderer="software", leak=None):
    """Warms up for `steps`, and runs as many again. Returns by how much each measure has grown.

    A game holds more at one moment than at another. So the least that it holds in the last quarter of the run is
    compared with the most that it held in the second half of the warm-up. `leak` gets a game after every step.
    """
    with RUNS[run](size=SIZE, window_size=WINDOW_SIZE, renderer=renderer, headless=renderer == "software") as (
        games,
        step,
    ):
        samples = []
        for _ in range(2 * _SAMPLES):
            for _ in range(steps // _SAMPLES):
                step()
                if leak:
                    leak(games[0])
            samples.append(usage(games))
        assert all(game.running for game in games)
    early, late = samples[_SAMPLES // 2 : _SAMPLES], samples[-_SAMPLES // 2 :]
    return {name: round(min(each[name] for each in late) - max(each[name] for each in early), 1) for name in ALLOWED}


def too_much(grown):
    return {name: amount for name, amount in grown.items() if amount > ALLOWED[name]}


@contextmanager
def alone(**options):
    """A step is one frame."""
    with Harness(Churn(), **options) as harness:
        yield [harness.game], partial(harness.run, frames=1)


@contextmanager
def one_match(**options):
    """A step is a tenth of a second of random input on two machines."""
    with Network(latency=0.04, jitter=0.02, loss=0.05) as network:
        peers = Harness.match(Churn, network, **options)
        yield [peer.game for peer in peers], lambda: play_at_random(peers, 0.1, peers[0].game.ticks, pointer=True)
        assert all(len(peer.state.input.players) == 2 for peer in peers)


@contextmanager
def many_matches(**options):
    """A step is a whole match, which is hosted from a menu. The machines take turns as the host."""
    with Network(latency=0.02, jitter=0.01, loss=0.05) as network:
        peers = [Harness(Title(), network=network, **options) for _ in range(2)]
        titles = [peer.state for peer in peers]

        def play_a_match():
            played = titles[0].matches
            host, guest = peers if played % 2 else peers[::-1]
            port = 47600 + played % 2  # The machines of a simulated network share their ports.
            host.game.host(ShortMatch, port, code=f"match {played}")
            host.run(frames=1)
            guest.game.join(ShortMatch, f"host:{port}", f"match {played}")
            host.run_until(lambda: all(title.matches > played for title in titles), 600)

        yield [peer.game for peer in peers], play_a_match


RUNS = {run.__name__: run for run in (alone, one_match, many_matches)}

if __name__ == "__main__":
    grown = growth(sys.argv[1], int(sys.argv[2]), *sys.argv[3:])
    print(*sys.argv[1:], "grew by", grown)
    sys.exit(bool(too_much(grown)))
