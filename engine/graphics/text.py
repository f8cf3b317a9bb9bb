"""Lays text out as glyph quads."""

import unicodedata
from functools import partial
from reprlib import repr as brief
from typing import NamedTuple

from engine.core import checks
from engine.core.errors import EngineError
from engine.graphics.draw_queue import QUAD
from engine.graphics.glyphs import MAX_FONT_SIZE, Font, GlyphCache
from engine.graphics.line_breaks import wrapped
from engine.sdl.fonts import FaceKey

MAX_TEXT_LENGTH = 1_000_000
MAX_OUTLINE = 32
_GLYPH_BUDGET_BYTES = 48 << 20
_LAYOUT_BUDGET_BYTES = 2 << 20
_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}


class Layout(NamedTuple):
    quads: bytes
    """Ready for the draw queue, from the text's top-left corner."""
    width: int
    height: int


class _Steps(dict[str, tuple[int, int, int, int]]):
    """For a character after another: its atlas entry (0 if blank), its x and y from the pen, and its advance."""

    def __init__(self, glyphs: GlyphCache, face: FaceKey, outline: int) -> None:
        self.line_height = glyphs.line_height(face)
        self._glyphs = glyphs
        self._kerning = partial(glyphs.kerning, face)
        self._glyph = partial(glyphs.glyph, face, outline=outline)

    def __missing__(self, pair: str) -> tuple[int, int, int, int]:
        glyph, kerning = self._glyph(pair[-1]), self._kerning(pair) if len(pair) == 2 else 0
        self._glyphs.cost += 250
        step = self[pair] = (
            glyph.image._id if glyph.image else 0,
            glyph.left + kerning,
            glyph.top,
            glyph.advance + kerning,
        )
        return step


class Typesetter:
    def __init__(self, glyphs: GlyphCache, default_font: Font) -> None:
        self._glyphs = glyphs
        self._default_font = default_font
        self._steps: dict[tuple[Font | None, float | None, int], _Steps] = {}
        self._layouts: dict[tuple[object, ...], Layout] = {}
        self._layout_bytes = 0

    def layout(
        self, text: str, size: float | None, font: Font | None, wrap: float | None, align: str, outline: int
    ) -> Layout:
        """With `outline`, the same places hold thickened glyphs."""
        key = (text, size, font, wrap, align, outline)
        try:
            layout = self._layouts.get(key)
        except TypeError:
            raise EngineError(f"size, font, wrap or align is wrong in {brief(key[1:5])}.") from None
        if layout is None:
            layout = self._set(text, self._steps_for(font, size, outline), wrap, align)
            self._layout_bytes += len(layout.quads) + len(text) + 300
            if self._layout_bytes > _LAYOUT_BUDGET_BYTES:
                self._layouts.clear()
                self._layout_bytes = 0
            self._layouts[key] = layout
        return layout

    def trim(self) -> None:
        """Start afresh if the glyphs have outgrown their budget. Those still in use soon come back."""
        if self._glyphs.cost > _GLYPH_BUDGET_BYTES:
            self._layouts.clear()
            self._steps.clear()
            self._glyphs.clear()

    def _steps_for(self, font: Font | None, size: float | None, outline: int) -> _Steps:
        steps = self._steps.get((font, size, outline))
        if steps is None:
            chosen = self._default_font if font is None else font
            if not isinstance(chosen, Font):
                raise EngineError(f"font must come from assets.font(path, size), not be {brief(font)}.")
            pixels = chosen.size if size is None else round(checks.number("size", size, 1, MAX_FONT_SIZE))
            face = FaceKey(chosen.name, chosen._data, pixels)
            steps = _Steps(self._glyphs, face, checks.whole("outline", outline, 0, MAX_OUTLINE))
            self._steps[font, size, outline] = steps
            self._glyphs.cost += 1000
        return steps

    def _set(self, text: str, steps: _Steps, wrap: float | None, align: str) -> Layout:
        if len(text) > MAX_TEXT_LENGTH:
            raise EngineError(f"The text has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}. Draw a part.")
        lines = unicodedata.normalize("NFC", text).splitlines()  # macOS spells Hangul letter by letter
        if wrap is not None:
            room = checks.number("wrap", wrap, 1)
            lines = [line for whole in lines for line in wrapped(whole, room, lambda pair: steps[pair][3])]
        indents = [0] * len(lines)
        if align != "left":
            widths = [_set_line(line, steps, 0, 0, []) for line in lines]
            share, widest = _ALIGNMENTS[checks.choice("align", align, _ALIGNMENTS)], max(widths, default=0)
            indents = [int((widest - width) * share) for width in widths]
        quads: list[bytes] = []
        width = y = 0
        for line, indent in zip(lines, indents, strict=True):
            width = max(width, _set_line(line, steps, indent, y, quads))
            y += steps.line_height
        return Layout(b"".join(quads), width, y or steps.line_height)


def _set_line(line: str, steps: _Steps, x: int, y: int, quads: list[bytes]) -> int:
    """Returns where the pen ends."""
    pack, previous = QUAD.pack, ""
    for character in line:
        entry, left, top, advance = steps[previous + character]
        if entry:
            quads.append(pack(entry, x + left, y + top, 0.0))
        x += advance
        previous = character
    return x
