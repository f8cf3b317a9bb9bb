"""Sprites and text."""

from .frames import frame_ms, submit_ms
from .measure import isolated, table, times

COUNTS = (100, 5000, 20_000, 100_000)
KINDS = [(1, False), (64, False), (1, True), (64, True)]
VERSUS = ["Fastest peer", "Ratio"]


def _name(case):
    _, count, side, images, turn = case
    return f"{count:,} of {side} px" + (f", {images} images" if images > 1 else "") + (", rotated" if turn else "")


def run():
    batches = [("batch", n, 8, images, turn) for n in COUNTS for images, turn in KINDS]
    batches += [("batch", 5000, 32, 1, turn) for turn in (False, True)]
    batches += [("batch", 20_000, side, 1, False) for side in (16, 32)]
    submit, frame = submit_ms(batches), frame_ms(batches)
    rows = [[_name(case), *submit[case].cells(), *frame[case].cells()] for case in batches]
    yield table("Moving sprites in a SpriteBatch", ["Sprites", "Submit ms", *VERSUS, "Whole frame ms", *VERSUS], rows)

    calls = [("calls", n, 8, images, turn) for n in COUNTS for images, turn in (KINDS[0], KINDS[-1])]
    by_point = [("calls_by_point", *case[1:]) for case in calls]
    submit = submit_ms(calls + by_point)
    rows = [
        [_name(case), *submit[case].cells(), *submit[other].peers.values(), times(submit[other].ratio)]
        for case, other in zip(calls, by_point, strict=True)
    ]
    header = ["Sprites", "Submit ms", "`Texture.draw` given (x, y, w, h)", "Ratio", "Given (x, y)", "Ratio"]
    yield table("One canvas.image call for each sprite", header, rows)

    labels = [("labels", 200, size, word) for word in ("HP", "체력") for size in (12, 24)]
    rows = [[f'"{word} 123456", {size} px', *got.cells()] for (_, _, size, word), got in frame_ms(labels).items()]
    yield table("200 labels that change every frame", ["Labels", "Whole frame ms", *VERSUS], rows)

    peak = isolated("with_steadyloop.batch_bytes_per_sprite", 100_000)
    yield table("Batch memory", ["Sprites", "Peak bytes for each, every column in use"], [[100_000, peak]])
