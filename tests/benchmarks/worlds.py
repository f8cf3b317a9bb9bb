"""Objects, collisions and maps."""

import tempfile

from .frames import frame_ms
from .measure import Outcome, figure, isolated, table, times
from .scenes import write_map

HEADER = ["Work", "steadyloop ms", "Fastest peer", "Ratio"]


def run():
    case = ("objects", 5000)
    frame = frame_ms([case])[case]
    rows = [
        ["5,000 objects with a Python update: whole frame", *frame.cells()],
        ["The same, against Arcade", *Outcome(frame.ours, {"Arcade": frame.peers["Arcade"]}).cells()],
    ]
    for name, counts in (
        ("All pairs among 5,000 boxes", [5000]),
        ("10,000 bullets against 100 targets", [10_000, 100]),
    ):
        ours, theirs = (isolated(f"with_{library}.pairs_ms", *counts) for library in ("steadyloop", "pygame"))
        rows.append([name, *Outcome(ours, {"pygame-ce collidelistall": theirs}).cells()])

    with tempfile.TemporaryDirectory() as folder:
        cases = [("tiles", write_map(folder, side), side) for side in (64, 1024)]
        small, large = frame_ms(cases, AVERAGE="mean").values()
        for name, scrolled in (("64 x 64", small), ("1024 x 1024", large)):
            for peer, label in (("pygame-ce Surface", "pyscroll"), ("Arcade", "Arcade")):
                outcome = Outcome(scrolled.ours, {label: scrolled.peers[peer]})
                rows.append([f"Scrolling a {name} map of 3 layers: mean frame", *outcome.cells()])
        ((_, floor),) = isolated("with_pygame.time_scenes", [["unchanged"]], SDL_FRAMEBUFFER_ACCELERATION="0")
        rows.append(["Showing a frame with nothing drawn", "", f"{figure(floor)} (pygame-ce Surface)", ""])
        rows.append(["The large map's cost over the small one's", "", "", times(large.ours / small.ours)])
        ours, *theirs = (
            isolated(f"with_{name}.load_map_ms", cases[1][1]) for name in ("steadyloop", "pygame", "arcade")
        )
        rows.append(
            ["Loading the large map", *Outcome(ours, dict(zip(("pyscroll", "Arcade"), theirs, strict=True))).cells()]
        )
    yield table("Objects, collisions and maps", HEADER, rows)
