"""Fonts, and their glyphs as images in the atlas."""

import unicodedata
from dataclasses import dataclass, field

import numpy as np

from engine.core.arrays import Array
from engine.core.errors import warn
from engine.graphics.image import Image, ImageRegistry
from engine.sdl.fonts import FaceKey, Fonts

MAX_FONT_SIZE = 1024
DEFAULT_FONT_SIZE = 24
KERNED_BELOW = 0x1100
"""Hangul and ideographs, from here on, sit in fixed boxes, and there are far too many pairs of them to measure."""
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


@dataclass(slots=True)
class Glyph:
    image: Image | None
    left: int = 0
    top: int = 0
    advance: int = 0


class GlyphCache:
    """Renders each glyph once. `cost` says roughly how many bytes the cache has come to hold."""

    def __init__(self, fonts: Fonts, registry: ImageRegistry, fallback: Font) -> None:
        self.cost = 0
        self._fonts = fonts
        self._registry = registry
        self._fallback = fallback
        self._glyphs: dict[tuple[FaceKey, str, int], Glyph] = {}
        self._warned: set[str] = set()

    def line_height(self, face: FaceKey) -> int:
        return self._fonts.line_metrics(face)[1]

    def kerning(self, face: FaceKey, pair: str) -> int:
        if all(32 < ord(character) < KERNED_BELOW and self._fonts.has(face, character) for character in pair):
            return self._fonts.kerning(face, pair)
        return 0

    def glyph(self, face: FaceKey, character: str, outline: int) -> Glyph:
        glyph = self._glyphs.get((face, character, outline))
        if glyph is None:
            glyph = self._glyphs[face, character, outline] = self._render(face, character, outline)
            self.cost += 1500 + (8 * glyph.image.width * glyph.image.height if glyph.image else 0)
        return glyph

    def clear(self) -> None:
        self._glyphs.clear()
        self.cost = 0

    def _render(self, face: FaceKey, character: str, outline: int) -> Glyph:
        if character == "\t":
            return Glyph(None, advance=_TAB_SPACES * self.glyph(face, " ", 0).advance)
        if unicodedata.category(character) in ("Cc", "Cf") or "\ufe00" <= character <= "\ufe0f":
            return Glyph(None)
        source = self._face_with(face, character)
        bitmap = self._fonts.bitmap(source, character)
        if bitmap is None:
            return Glyph(None)
        rows, columns = (np.flatnonzero(bitmap.coverage.any(axis=axis)) for axis in (1, 0))
        if not len(rows):
            return Glyph(None, advance=bitmap.advance)
        coverage = _thickened(bitmap.coverage[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], outline)
        pixels = np.full((*coverage.shape, 4), 255, np.uint8)
        pixels[..., 3] = coverage
        to_baseline = self._fonts.line_metrics(face)[0] - self._fonts.line_metrics(source)[0]
        return Glyph(
            Image(self._registry, pixels, False, "text"),
            bitmap.left + int(columns[0]) - outline,
            bitmap.top + int(rows[0]) + to_baseline - outline,
            bitmap.advance,
        )

    def _face_with(self, face: FaceKey, character: str) -> FaceKey:
        fallback = FaceKey(self._fallback.name, self._fallback.data, face.size)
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
        bitmap = self._fonts.bitmap(face, character) if "가" <= character <= "힣" else None
        return bitmap is None or bool(bitmap.coverage.any())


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
