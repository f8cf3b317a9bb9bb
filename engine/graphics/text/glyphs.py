"""Fonts, and their glyphs as pictures in the atlas."""

import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Pixels
from engine.core.errors import warn
from engine.graphics.image import ImageRegistry
from engine.graphics.render.atlas import Atlas, Entry
from engine.graphics.text.budget import Budget
from engine.sdl.fonts import FaceKey, Fonts

MAX_FONT_SIZE = 1024
DEFAULT_FONT_SIZE = 24
_BUDGET_BYTES = 48 << 20
_MAX_WARNED = 1024
_TAB_SPACES = 4


@dataclass(frozen=True)
class Font:
    """A typeface and the size it is drawn at by default. Get one from `assets.font`."""

    name: str
    """The name of the font's file."""
    size: int
    """The size in pixels that `canvas.text` uses when it is given none."""
    data: bytes = field(repr=False)
    """The contents of the font's file."""


class Raster(NamedTuple):
    """How the glyphs of a font are rendered."""

    face: FaceKey
    outline: int
    """How many pixels the ink grows by on all sides."""
    smooth: bool


class Glyph(NamedTuple):
    entry: int
    corner: complex
    """Where the picture's top-left corner lies, from the pen on the baseline, in the picture's pixels."""


class GlyphCache:
    """Measures glyphs, and renders each one once."""

    def __init__(self, fonts: Fonts, registry: ImageRegistry, fallback: Font) -> None:
        self.budget = Budget(_BUDGET_BYTES)
        """Pens and setters count against this too, since they are dropped together with the glyphs."""
        self.atlas = registry.atlas
        self._fonts = fonts
        self._fallback = fallback
        self._glyphs: dict[tuple[Raster, str], Glyph | None] = {}
        self._warned: set[str] = set()

    def line_metrics(self, face: FaceKey) -> tuple[int, int]:
        """The ascent, and the height of a line."""
        return self._fonts.line_metrics(face)

    def advance(self, face: FaceKey, character: str) -> int:
        if character == "\t":
            return _TAB_SPACES * self.advance(face, " ")
        if _is_invisible(character):
            return 0
        return self._fonts.metrics(self._face_with(face, character), character).advance

    def has(self, face: FaceKey, character: str) -> bool:
        """Whether `advance` can answer from this face alone."""
        return _is_invisible(character) or self._can_draw(face, character)

    def kerning(self, face: FaceKey, pair: str) -> int:
        if all(is_kerned(character) and self._fonts.has(face, character) for character in pair):
            return self._fonts.kerning(face, pair)
        return 0

    def glyph(self, raster: Raster, character: str) -> Glyph | None:
        """None for a character that has no ink."""
        try:
            return self._glyphs[raster, character]
        except KeyError:
            glyph = self._glyphs[raster, character] = self._render(raster, character)
            self.budget.spent += 1500
            return glyph

    def clear(self) -> None:
        """Call this only while nothing is queued for drawing."""
        for glyph in filter(None, self._glyphs.values()):
            self.atlas.remove(glyph.entry)
        self._glyphs.clear()

    def _render(self, raster: Raster, character: str) -> Glyph | None:
        if _is_invisible(character):
            return None
        bitmap = self._fonts.bitmap(self._face_with(raster.face, character), character)
        if bitmap is None or not bitmap.coverage.any():
            return None
        rows, columns = (np.flatnonzero(bitmap.coverage.any(axis=axis)) for axis in (1, 0))
        coverage = _thickened(bitmap.coverage[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], raster.outline)
        if raster.smooth:
            coverage = np.pad(coverage, 1)  # The outermost ink needs clear pixels to blend into.
        pixels = np.full((*coverage.shape, 4), 255, np.uint8)
        pixels[..., 3] = coverage
        corner = complex(bitmap.left + columns[0], bitmap.top + rows[0]) - (raster.outline + raster.smooth) * (1 + 1j)
        return Glyph(add_picture(self.atlas, self.budget, pixels, raster.smooth), corner)

    def _face_with(self, face: FaceKey, character: str) -> FaceKey:
        fallback = face._replace(name=self._fallback.name, data=self._fallback.data)
        for candidate in (face, fallback):
            if self._can_draw(candidate, character):
                return candidate
        if character not in self._warned and len(self._warned) < _MAX_WARNED:
            self._warned.add(character)
            warn(
                f"No font has {character!r} (U+{ord(character):04X}), so it shows as a box. "
                "Pass font= with a font that has it."
            )
        return fallback

    def _can_draw(self, face: FaceKey, character: str) -> bool:
        if not self._fonts.has(face, character):
            return False
        # Some Korean fonts list all 11,172 syllables but leave the rarer ones blank.
        return not "가" <= character <= "힣" or self._fonts.metrics(face, character).has_ink


def is_kerned(character: str) -> bool:
    """Hangul and ideographs sit in fixed boxes, and there are far too many pairs of them to measure."""
    return " " < character < "\u1100"


def add_picture(atlas: Atlas, budget: Budget, pixels: Pixels, smooth: bool) -> int:
    """Returns the new entry. The budget pays for the pixels twice, as they are kept in memory and on a texture."""
    budget.spent += 2 * pixels.nbytes
    return atlas.add(Entry(pixels, smooth, "text", 0j, complex(pixels.shape[1], pixels.shape[0])))


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf") or "\ufe00" <= character <= "\ufe0f"


def _thickened(coverage: Array, radius: int) -> Array:
    """Grow the ink by `radius` on all sides. Growing by a square and by a cross in turn comes out nearly round."""
    grown = np.pad(coverage, radius) if radius else coverage
    for step in range(radius):
        before = grown.copy()
        grown[1:] = np.maximum(grown[1:], before[:-1])
        grown[:-1] = np.maximum(grown[:-1], before[1:])
        before = before if step % 2 else grown.copy()
        grown[:, 1:] = np.maximum(grown[:, 1:], before[:, :-1])
        grown[:, :-1] = np.maximum(grown[:, :-1], before[:, 1:])
    return grown
