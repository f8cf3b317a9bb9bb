"""Compares a screenshot with a stored picture."""

from pathlib import Path

import numpy as np

from engine.core.arrays import Pixels
from engine.formats.files import read_bytes
from engine.sdl.surfaces import decode_image, save_png


def picture_mismatch(actual: Pixels, path: Path, tolerance: int, max_pixels: int) -> str | None:
    """Return None if the pictures match, and otherwise a sentence about the difference.

    If they differ, `NAME.actual.png` and `NAME.diff.png` are written beside `path`.
    """
    actual_path, diff_path = path.with_suffix(".actual.png"), path.with_suffix(".diff.png")
    for leftover in (actual_path, diff_path):
        leftover.unlink(missing_ok=True)
    if not path.is_file():
        problem = f"There is no picture {path} yet. If {actual_path.name} looks right, rename it to {path.name}."
    elif (expected := decode_image(read_bytes(path), path)).shape != actual.shape:
        problem = f"{path} is {_size(expected)}, but the screenshot, {actual_path.name}, is {_size(actual)}."
    else:
        difference = np.abs(actual[..., :3].astype(np.int16) - expected[..., :3]).max(axis=2)
        wrong = difference > tolerance
        if np.count_nonzero(wrong) <= max_pixels:
            return None
        marked = actual.copy()
        marked[..., :3] //= 4
        marked[wrong] = (255, 0, 255, 255)
        save_png(marked, diff_path)
        y, x = np.argwhere(wrong)[0]
        problem = (
            f"{np.count_nonzero(wrong):,} pixels differ from {path}, by up to {difference.max()}; the first is at "
            f"({x}, {y}). See {diff_path.name} and {actual_path.name} beside it."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    save_png(actual, actual_path)
    return problem


def _size(pixels: Pixels) -> str:
    return f"{pixels.shape[1]} x {pixels.shape[0]}"
