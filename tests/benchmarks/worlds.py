"""Collisions and maps."""

import tempfile

from .measure import Outcome, isolated, table
from .scenes import write_map

HEADER = ["Work", "steadyloop ms", "Fastest peer", "Ratio"]


def run():
    rows = []
    for name, counts in (
        ("All pairs among 5,000 boxes", [5000]),
        ("10,000 bullets against 100 targets", [10_000, 100]),
    ):
        ours, theirs = (isolated(f"with_{library}.pairs_ms", *counts) for library in ("steadyloop", "pygame"))
        rows.append([name, *Outcome(ours, {"pygame-ce collidelistall": theirs}).cells()])

    with tempfile.TemporaryDirectory() as folder:
        write_map(folder, 64)  # The peers load this one first, so that their importing is not timed.
        path = write_map(folder, 1024)
        ours, *theirs = (isolated(f"with_{name}.load_map_ms", path) for name in ("steadyloop", "pygame", "arcade"))
        peers = dict(zip(("pyscroll", "Arcade"), theirs, strict=True))
        rows.append(["Loading a 1024 x 1024 map of 3 layers", *Outcome(ours, peers).cells()])
    yield table("Collisions and maps", HEADER, rows)
