"""The GPU backend: the CPU's time for update and draw."""

import tempfile

from .frames import cpu_ms
from .measure import table, times
from .scenes import write_map

USUAL = {
    "circles": ("Circles", 1000),
    "lines": ("Lines", 1000),
    "polygons": ("Polygons", 200),
    "rectangles": ("Rectangles", 1000),
    "particles": ("Particles", 2000),
    "static_text": ("Labels that do not change", 100),
    "lights": ("Lights", 50),
    "objects": ("Objects with a Python update", 5000),
}
VERSUS = ["Fastest peer", "Ratio"]


def sprites_name(case):
    _, count, side, images, turn, *tint = case
    kinds = [f"{images} images"] * (images > 1) + ["turned"] * turn + ["tinted"] * any(tint)
    return ", ".join([f"{count:,} of {side} px", *kinds])


def run():
    kinds = [(8, 1, False, False), (8, 64, True, True), (64, 1, False, False), (64, 64, True, True)]
    batches = [("batch", count, *kind) for count in (20_000, 100_000) for kind in kinds]
    batches += [("batch", 1000, 16, 1, turn, not turn) for turn in (False, True)]
    rows = [[sprites_name(case), *got.cells()] for case, got in cpu_ms(batches).items()]
    million = [("batch", 1_000_000, *kind) for kind in kinds[:2]]
    rows += [[sprites_name(case), *got.cells()] for case, got in cpu_ms(million, ["pygame-ce _sdl2"]).items()]
    yield table("Moving sprites in a SpriteBatch", ["Sprites", "CPU ms", *VERSUS], rows)

    work = {(scene, count): f"{name}: {count:,}" for scene, (name, count) in USUAL.items()}
    work |= {("labels", 200, 12, word): f'Labels that change, "{word} 123456": 200' for word in ("HP", "체력")}
    rows = [[work[case], *got.cells()] for case, got in cpu_ms(list(work)).items()]
    with tempfile.TemporaryDirectory() as folder:
        maps = [("tiles", write_map(folder, side), side) for side in (64, 256)]
        for (_, _, side), got in cpu_ms(maps, AVERAGE="mean").items():
            rows.append([f"Scrolling a {side} x {side} map of 3 layers", *got.cells()])
    yield table("Shapes, text, lights, objects and maps", ["Work", "CPU ms", *VERSUS], rows)

    calls = [("calls", count, 8, *kind) for count in (100, 20_000) for kind in ((1, False), (64, True))]
    by_point = [("calls_by_point", *case[1:]) for case in calls]
    got = cpu_ms(calls + by_point, ["pygame-ce _sdl2"])
    rows = [
        [sprites_name(case), *got[case].cells(), *got[other].peers.values(), times(got[other].ratio)]
        for case, other in zip(calls, by_point, strict=True)
    ]
    header = ["Sprites", "CPU ms", "`Texture.draw` given (x, y, w, h)", "Ratio", "Given (x, y)", "Ratio"]
    yield table("One canvas.image call for each sprite", header, rows)

    tens = {(scene, 10): name for scene, (name, _) in USUAL.items()}
    tens |= {("calls", 10, 8, 1, False): "Images", ("batch", 10, 8, 1, False): "Sprites in a batch"}
    tens |= {("labels", 10, 12, "HP"): "Labels that change"}
    empty, *others = (got.ours for got in cpu_ms([("empty",), *tens], peers=[]).values())
    rows = [[name, 1000 * (spent - empty)] for name, spent in zip(tens.values(), others, strict=True)]
    yield table(f"What ten of a kind add to an empty frame of {1000 * empty:.0f} µs", ["Ten", "µs"], rows)
