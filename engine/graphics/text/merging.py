"""Merges the shadow, the outline and the letters of a text into one picture.

If each layer faded by itself, the outline would show through the letters, and be darker where two glyphs overlap.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Pixels
from engine.graphics.render.atlas import Atlas
from engine.graphics.render.records import PICTURE_LAYOUT

LARGEST_AREA = 1 << 22
"""The most pixels that a merged picture may have. That is twice a screen of 1920 x 1080."""
_MOST_GLYPHS = 20_000


class _Mark(NamedTuple):
    left: int
    top: int
    coverage: Array
    color: int


def merged(atlas: Atlas, runs: Iterable[tuple[bytes, complex, int]], density: float) -> tuple[Pixels, complex] | None:
    """The picture, and its top-left corner in its own pixels. It is None if it would be empty or too large.

    Each of `runs` is the records of some glyphs, how far they are moved, and their colour.
    """
    marks = _marks(atlas, runs, density)
    return _merged(marks) if marks else None


def merged_by_character(
    atlas: Atlas, runs: Iterable[tuple[bytes, complex, int]], density: float, owners: Sequence[int], letters_from: int
) -> Iterator[tuple[int, Pixels, complex]]:
    """The picture of `merged`, cut into a piece for each character, so that a typewriter needs no new pictures.

    `owners` has the index of the character of each glyph. The glyphs before `letters_from` are shadows and outlines.
    Each piece comes with its character's index and its top-left corner.
    """
    marks = _marks(atlas, runs, density)
    if not marks or (picture := _merged(marks)) is None:
        return
    pixels, corner = picture
    areas = []
    for x, y, coverage, _ in marks:
        left, top = x - int(corner.real), y - int(corner.imag)
        areas.append((left, top, left + coverage.shape[1], top + coverage.shape[0]))
    # A pixel belongs to the first letter that covers it, and otherwise to the first outline or shadow that does.
    owner_of = np.full(pixels.shape[:2], -1, np.int32)
    bounds: dict[int, tuple[int, int, int, int]] = {}
    for number in sorted(range(len(marks)), key=lambda number: (number >= letters_from, -owners[number])):
        owner, (left, top, right, bottom) = owners[number], areas[number]
        owner_of[top:bottom, left:right][marks[number].coverage > 0] = owner
        known = bounds.get(owner, areas[number])
        bounds[owner] = min(left, known[0]), min(top, known[1]), max(right, known[2]), max(bottom, known[3])
    for owner, (left, top, right, bottom) in sorted(bounds.items()):
        piece = pixels[top:bottom, left:right].copy()
        piece[..., 3] *= owner_of[top:bottom, left:right] == owner
        yield owner, piece, corner + complex(left, top)


def _marks(atlas: Atlas, runs: Iterable[tuple[bytes, complex, int]], density: float) -> list[_Mark]:
    """The list is empty if there are too many glyphs."""
    marks: list[_Mark] = []
    for records, shift, color in runs:
        rows = np.frombuffer(records, PICTURE_LAYOUT)
        if len(marks) + len(rows) > _MOST_GLYPHS:
            return []
        for entry, position in zip(rows["entry"].tolist(), rows["position"].tolist(), strict=True):
            corner = (position + shift) * density + (0.5 + 0.5j)
            marks.append(
                _Mark(int(corner.real // 1), int(corner.imag // 1), atlas.entries[entry].pixels[..., 3], color)
            )
    return marks


def _merged(marks: list[_Mark]) -> tuple[Pixels, complex] | None:
    left, top = min(mark.left for mark in marks), min(mark.top for mark in marks)
    width = max(mark.left + mark.coverage.shape[1] for mark in marks) - left
    height = max(mark.top + mark.coverage.shape[0] for mark in marks) - top
    if width * height > LARGEST_AREA:
        return None

    # The planes hold premultiplied colours. They start with a trace of the lowest layer, which gives clear pixels
    # a colour. Otherwise smooth filtering would draw dark fringes.
    planes = np.empty((4, height, width), np.float32)
    planes[:] = _opaque(marks[0].color) * 1e-6
    for color, layer in groupby(marks, lambda mark: mark.color):
        uncovered, opacity = np.ones((height, width), np.float32), np.float32((color >> 24) / 255 / 255)
        for x, y, coverage, _ in layer:
            rows_below, columns_right = coverage.shape
            uncovered[y - top :, x - left :][:rows_below, :columns_right] *= 1 - coverage * opacity
        planes *= uncovered
        planes += _opaque(color) * (1 - uncovered)
    planes[:3] *= 255 / planes[3]
    planes += 0.5
    return planes.transpose(1, 2, 0).astype(np.uint8, order="C"), complex(left, top)


def _opaque(color: int) -> Array:
    return np.array([*color.to_bytes(4, "little")[:3], 255], np.float32).reshape(4, 1, 1)
