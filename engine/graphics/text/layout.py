"""Measures and wraps text, in the canvas's units. Nothing here depends on the window, so game logic may rely on it."""

import unicodedata
from reprlib import repr as brief
from typing import NamedTuple

from engine.core import checks
from engine.core.errors import EngineError
from engine.graphics.text.budget import Budget
from engine.graphics.text.glyphs import MAX_FONT_SIZE, Font, GlyphCache, is_kerned
from engine.graphics.text.line_breaks import wrapped
from engine.sdl.fonts import FaceKey

MAX_TEXT_LENGTH = 1_000_000
_BLOCK_BUDGET_BYTES = 2 << 20


class Block(NamedTuple):
    lines: list[str]
    widths: list[int]
    width: int
    height: int


class Pen(dict[str, int]):
    """One font at one whole size. Maps a character, or a pair, to how far the last one moves the pen."""

    def __init__(self, glyphs: GlyphCache, face: FaceKey) -> None:
        self.face = face
        self.ascent, self.line_height = glyphs.line_metrics(face)
        self._glyphs = glyphs

    def __missing__(self, pair: str) -> int:
        if len(pair) == 1:
            advance = self._glyphs.advance(self.face, pair)
        elif is_kerned(pair[0]) and is_kerned(pair[1]):
            advance = self[pair[1]] + self._glyphs.kerning(self.face, pair)
        else:
            advance = self[pair[1]]
        self[pair] = advance
        self._glyphs.budget.spent += 200
        return advance

    def width(self, line: str) -> int:
        return sum(map(self.__getitem__, map(str.__add__, ["", *line], line)))


class Typesetter:
    def __init__(self, glyphs: GlyphCache, default_font: Font) -> None:
        self.glyphs = glyphs
        self._default_font = default_font
        self._pens: dict[FaceKey, Pen] = {}
        self._blocks: dict[tuple[str, FaceKey, float | None], Block] = {}
        self._block_budget = Budget(_BLOCK_BUDGET_BYTES)

    def end_frame(self) -> bool:
        """Returns whether the glyphs and pens had outgrown their budget and were dropped."""
        if self._block_budget.end_frame():
            self._blocks.clear()
        is_over_budget = self.glyphs.budget.end_frame()
        if is_over_budget:
            self.glyphs.clear()
            self._pens.clear()
        return is_over_budget

    def pen(self, font: Font | None, size: float | None) -> Pen:
        """The pen for a game's arguments."""
        chosen = self._default_font if font is None else font
        if not isinstance(chosen, Font):
            raise EngineError(f"font must come from assets.font(path, size), not be {brief(font)}.")
        pixels = chosen.size if size is None else round(checks.number("size", size, 1, MAX_FONT_SIZE))
        return self.pen_for(FaceKey(chosen.name, chosen.data, pixels))

    def pen_for(self, face: FaceKey) -> Pen:
        pen = self._pens.get(face)
        if pen is None:
            pen = self._pens[face] = Pen(self.glyphs, face)
            self.glyphs.budget.spent += 1000
        return pen

    def block(self, text: str, pen: Pen, wrap: float | None) -> Block:
        key = (text, pen.face, wrap)
        if block := self._blocks.get(key):
            return block
        if len(text) > MAX_TEXT_LENGTH:
            raise too_long(text)
        lines = unicodedata.normalize("NFC", text).splitlines() or [""]  # macOS spells Hangul letter by letter.
        if wrap is not None:
            lines = [line for paragraph in lines for line in wrapped(paragraph, wrap, pen.__getitem__)]
        widths = [pen.width(line) for line in lines]
        # A game can measure any number of texts without ever ending a frame.
        if self._block_budget.spent > 8 * _BLOCK_BUDGET_BYTES:
            self._blocks.clear()
            self._block_budget.spent = 0
        self._block_budget.spent += 4 * len(text) + 100 * len(lines) + 400
        block = self._blocks[key] = Block(lines, widths, max(widths), len(lines) * pen.line_height)
        return block


def is_one_line(text: str) -> bool:
    """Whether a block with no `wrap` would hold just this text, unchanged."""
    return text.isprintable() and (text.isascii() or unicodedata.is_normalized("NFC", text))


def checked_wrap(wrap: float | None) -> float | None:
    return None if wrap is None else checks.number("wrap", wrap, 1)


def too_long(text: str) -> EngineError:
    return EngineError(f"The text has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}. Draw a part.")
