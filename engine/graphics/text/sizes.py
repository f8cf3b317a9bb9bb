"""Chooses the size that a text's glyphs are rendered at.

Text of a steady size is rendered at exactly the size that it is shown at. Text that pulses, or a camera that zooms,
would need new glyphs in every frame. Such text borrows the glyphs of the next larger size on a short ladder.
"""

import math
from collections import deque
from typing import NamedTuple

from engine.sdl.fonts import FaceKey

LARGEST_SIZE = 512
"""A window or a zoom raises the rendered size up to this. Beyond it, the glyphs are stretched."""
STEADY_FRAMES = 20
"""After this many frames in a row, a size counts as steady."""
_THICKEST_OUTLINE = 64
_SMALLEST_SIZE = 6
_RUNGS_PER_DOUBLING = 2
# A size is changing if this many of the latest frames have each brought a new size that is close to it.
_CHANGES, _LATEST_FRAMES, _CLOSE_RATIO = 4, 90, 1.5
_MOST_REMEMBERED = 1024


class Rendering(NamedTuple):
    size: int
    """The size of the glyphs' pictures, in pixels."""
    density: float
    """How many pixels of those pictures lie along one of the canvas's units."""
    is_exact: bool
    """Whether each pixel of a picture covers one real pixel."""
    is_final: bool = True
    """It is False if a later frame may get a better answer."""

    def outline(self, thickness: int) -> int:
        return thickness and max(round(thickness * self.density), 1)


class SizeChooser:
    def __init__(self) -> None:
        self._frame = 0
        self._steady: set[tuple[FaceKey, float]] = set()
        # The sizes that are not steady yet, each with the frame since which it has been in use.
        self._waiting: dict[tuple[FaceKey, float], int] = {}
        self._were_waiting: dict[tuple[FaceKey, float], int] = {}
        self._arrivals: deque[tuple[int, str, float]] = deque(maxlen=_MOST_REMEMBERED)

    def end_frame(self) -> None:
        self._frame += 1
        self._were_waiting, self._waiting = self._waiting, {}

    def choose(self, face: FaceKey, outline: int, density: float) -> Rendering:
        highest = max(min(LARGEST_SIZE / face.size, _THICKEST_OUTLINE / max(outline, 1)), 1)
        shown = face.size * min(density, highest)
        cannot_be_exact = density > highest or (density < 1 and shown < _SMALLEST_SIZE)
        if not cannot_be_exact and self._is_steady(face, density):
            return Rendering(round(shown), density, True)
        steps = math.ceil(math.log2(max(shown, min(face.size, _SMALLEST_SIZE))) * _RUNGS_PER_DOUBLING - 1e-9)
        rung = round(2 ** (steps / _RUNGS_PER_DOUBLING))
        return Rendering(rung, rung / face.size, False, cannot_be_exact)

    def _is_steady(self, face: FaceKey, density: float) -> bool:
        key = (face, density)
        if key in self._steady:
            return True
        since = self._waiting.get(key, self._were_waiting.get(key))
        if since is None:
            is_changing = self._is_changing(face.name, face.size * density)
            self._arrivals.append((self._frame, face.name, face.size * density))
            since = self._frame if is_changing else self._frame - STEADY_FRAMES
        if self._frame - since < STEADY_FRAMES:
            self._waiting[key] = since
            return False
        if len(self._steady) >= _MOST_REMEMBERED:
            self._steady.clear()
        self._steady.add(key)
        return True

    def _is_changing(self, font: str, shown: float) -> bool:
        frames: set[int] = set()
        for frame, other_font, other in reversed(self._arrivals):
            if frame < self._frame - _LATEST_FRAMES or len(frames) == _CHANGES:
                break
            if frame < self._frame and other_font == font and 1 / _CLOSE_RATIO < other / shown < _CLOSE_RATIO:
                frames.add(frame)
        return len(frames) == _CHANGES
