"""Whole frames with no GPU, at a small, a usual and a ten-times-usual size, worst first."""

import tempfile

from .features import measured, sized_table, sizes
from .frames import frame_ms
from .measure import isolated
from .scenes import write_map

FRAMES = {
    **dict.fromkeys(["rectangles", "circles", "lines", "images", "tinted_sprites", "rotated_sprites"], 1000),
    "polygons": 200,
    "static_text": 100,
    "interleaved": 200,
    "wrapped_text": 300,
    "particles": 2000,
    "menu": 20,
    "objects_with_looks": 500,
    "colored_text": 20,
    "revealed_text": 100,
}
# Every peer has these scenes. Each entry is the usual size, the scene, and the scene's other arguments.
SCENES = {
    "batch of 8 px": (2000, "batch", 8, 1, False),
    "batch of 8 px, 64 images, turned": (2000, "batch", 8, 64, True),
    "batch of 32 px": (500, "batch", 32, 1, False),
    "batch of 32 px, turned": (500, "batch", 32, 1, True),
    "changing labels of 12 px": (50, "labels", 12, "체력"),
    "changing labels of 24 px": (50, "labels", 24, "체력"),
    "objects with a Python update": (500, "objects"),
}
MAP_SIDES = (64, 256, 1024)


def run():
    rows = measured("time_frames", FRAMES)
    cases = {name: [(scene, n, *rest) for n in sizes(usual)] for name, (usual, scene, *rest) in SCENES.items()}
    outcomes = frame_ms([case for three in cases.values() for case in three])
    rows += [(name, SCENES[name][0], [outcomes[case] for case in three]) for name, three in cases.items()]
    with tempfile.TemporaryDirectory() as folder:
        scrolled = frame_ms([("tiles", write_map(folder, side), side) for side in MAP_SIDES], AVERAGE="mean")
    rows.append(("scrolling a map of 3 layers", MAP_SIDES[1], list(scrolled.values())))
    yield sized_table("Whole frames", rows)

    peak = isolated("with_steadyloop.batch_bytes_per_sprite", 100_000)
    yield f"A batch of 100,000 sprites with every column in use takes at most {peak:.0f} bytes for each sprite.\n"
