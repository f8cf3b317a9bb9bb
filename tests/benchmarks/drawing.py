"""Sprites and text with no GPU."""

from .frames import frame_ms
from .measure import isolated, table

VERSUS = ["Fastest peer", "Ratio"]


def sprites_name(case):
    _, count, side, images, turn, *tint = case
    kinds = [f"{images} images"] * (images > 1) + ["turned"] * turn + ["tinted"] * any(tint)
    return ", ".join([f"{count:,} of {side} px", *kinds])


def run():
    batches = [("batch", count, 8, *kind) for count in (100, 20_000) for kind in ((1, False), (64, True))]
    batches += [("batch", 5000, 32, 1, turn) for turn in (False, True)]
    rows = [[f"A batch of {sprites_name(case)}", *got.cells()] for case, got in frame_ms(batches).items()]
    labels = [("labels", 200, size, "체력") for size in (12, 24)]
    rows += [[f"200 labels of {case[2]} px that change", *got.cells()] for case, got in frame_ms(labels).items()]
    yield table("Sprites and text", ["Work", "Whole frame ms", *VERSUS], rows)

    peak = isolated("with_steadyloop.batch_bytes_per_sprite", 100_000)
    yield table("Batch memory", ["Sprites", "Peak bytes for each, every column in use"], [[100_000, peak]])
