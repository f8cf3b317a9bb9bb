"""Ten minutes of a match over simulated networks. The time is that of the fake clock, so the figures always repeat."""

from engine.testing import Harness, Network
from tests.arena import Arena, play_at_random, same_so_far

from .measure import table

SECONDS = 600
FAR = {"latency": 0.04, "jitter": 0.02, "loss": 0.05}
CASES = [
    ("Quiet LAN", {"latency": 0.0005}, 2, {}),
    ("80 ms round trip, ±20 ms each way, 5% lost", FAR, 2, {}),
    ("The same; mice move in every frame", FAR, 2, {"pointer": True}),
    ("The same; sticks move in every frame", FAR, 2, {"stick": True}),
    ("The same; 30 frames and 60 ticks a second", FAR, 2, {"fps": 30}),
    ("The same; four players", FAR, 4, {}),
]


def measure(link, players, options, seconds=SECONDS):
    options = dict(options)
    with Network(**link) as network:
        peers = Harness.match(Arena, network, players, draw=False, fps=options.pop("fps", 60))
        sent_before, delays = network.bytes_sent, []
        onlines = [peer.game.__engine__.online for peer in peers]
        for second in range(seconds):
            play_at_random(peers, 1, second, **options)
            delays += [online.peer.lockstep.delay for online in onlines]
        ticks = same_so_far([peer.state for peer in peers])
        waited = max(online.waited_frames / peer.game.frames for online, peer in zip(onlines, peers, strict=True))
        rate = (network.bytes_sent - sent_before) / seconds / (players - 1)
    return f"{ticks:,}", f"{waited:.2%}", f"{sum(delays) / len(delays):.1f}; {max(delays)}", f"{rate / 1000:.1f}"


def run():
    rows = [[name, *measure(*case)] for name, *case in CASES]
    heads = ["Network", "Equal ticks", "Frames that wait", "Delay in ticks: mean; most", "kB/s for each guest"]
    yield table("Ten minutes of a match", heads, rows)
