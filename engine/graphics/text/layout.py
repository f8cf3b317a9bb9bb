"""Lays text out. Lines and sizes are found for one text at a time, and glyphs for all texts at once."""

import unicodedata
from collections.abc import Sequence
from reprlib import repr as brief
from typing import NamedTuple

import numpy as np

from engine.core import checks
from engine.core.arrays import Array, distinct
from engine.core.errors import EngineError
from engine.graphics.text.glyphs import KERNED_BELOW, MAX_FONT_SIZE, Font, GlyphCache
from engine.graphics.text.line_breaks import wrapped
from engine.sdl.fonts import FaceKey

MAX_TEXT_LENGTH = 1_000_000
MAX_OUTLINE = 32
_GLYPH_BUDGET_BYTES = 48 << 20
_BLOCK_BUDGET_BYTES = 2 << 20
_MOST_REMEMBERED_CHARACTERS, _MOST_REMEMBERED_SETTINGS = 4000, 8
_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
_CODE_BITS = 21  # A Unicode character has this many bits.
_CODE_MASK = (1 << _CODE_BITS) - 1


class Block(NamedTuple):
    lines: list[tuple[str, int, int]]
    """Each line comes with its x and y from the block's top-left corner."""
    width: int
    height: int


class Pen(dict[str, int]):
    """One font at one size and outline. Maps a character, or a pair, to how far the last one moves the pen."""

    def __init__(self, number: int, glyphs: GlyphCache, face: FaceKey, outline: int) -> None:
        self.number = number
        self.line_height = glyphs.line_height(face)
        self._glyphs, self._face, self._outline = glyphs, face, outline

    def __missing__(self, pair: str) -> int:
        advance = self[pair] = self.step(pair)[2]
        return advance

    def step(self, pair: str) -> tuple[int, complex, int]:
        """The last character's atlas entry (0 if it is blank), its place from the pen, and its advance."""
        glyph = self._glyphs.glyph(self._face, pair[-1], self._outline)
        kerning = self._glyphs.kerning(self._face, pair) if len(pair) == 2 else 0
        self._glyphs.cost += 200
        return (
            glyph.image.__engine__.entry if glyph.image else 0,
            complex(glyph.left + kerning, glyph.top),
            glyph.advance + kerning,
        )

    def width(self, line: str) -> int:
        return sum(map(self.__getitem__, map(str.__add__, ["", *line], line)))


class Typesetter:
    # One row for each (pen, character before, character) met so far, sorted by key.
    _keys: Array
    _entries: Array
    _offsets: Array
    _advances: Array
    _block_bytes: int

    def __init__(self, glyphs: GlyphCache, default_font: Font) -> None:
        self._glyphs = glyphs
        self._default_font = default_font
        self._start_afresh()

    def trim(self) -> bool:
        """Forget everything, pens too, if the glyphs have outgrown their budget. Those still in use soon come back."""
        is_over_budget = self._glyphs.cost > _GLYPH_BUDGET_BYTES
        if is_over_budget:
            self._start_afresh()
        return is_over_budget

    def pen(self, font: Font | None, size: float | None, outline: int) -> Pen:
        try:
            return self._pens[font, size, outline]
        except (KeyError, TypeError):
            pass
        chosen = self._default_font if font is None else font
        if not isinstance(chosen, Font):
            raise EngineError(f"font must come from assets.font(path, size), not be {brief(font)}.")
        pixels = chosen.size if size is None else round(checks.number("size", size, 1, MAX_FONT_SIZE))
        thickness = checks.whole("outline", outline, 0, MAX_OUTLINE)
        pen = Pen(len(self._numbered), self._glyphs, FaceKey(chosen.name, chosen.data, pixels), thickness)
        self._pens[font, size, outline] = pen
        self._numbered.append(pen)
        self._glyphs.cost += 1000
        return pen

    def block(self, text: str, pen: Pen, wrap: float | None, align: str) -> Block:
        key = (text, pen.number, wrap, align)
        try:
            return self._blocks[key]
        except (KeyError, TypeError):
            pass
        if len(text) > MAX_TEXT_LENGTH:
            raise EngineError(f"The text has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}. Draw a part.")
        lines = unicodedata.normalize("NFC", text).splitlines() or [""]  # macOS spells Hangul letter by letter.
        if wrap is not None:
            room = checks.number("wrap", wrap, 1)
            lines = [line for paragraph in lines for line in wrapped(paragraph, room, pen.__getitem__)]
        widths, share = [pen.width(line) for line in lines], _ALIGNMENTS[checks.choice("align", align, _ALIGNMENTS)]
        widest, height = max(widths), pen.line_height
        placed = [(line, int((widest - widths[row]) * share), row * height) for row, line in enumerate(lines) if line]

        self._block_bytes += 4 * len(text) + 200 * len(lines) + 300
        if self._block_bytes > _BLOCK_BUDGET_BYTES:
            self._blocks.clear()
            self._block_bytes = 0
        block = self._blocks[key] = Block(placed, widest, len(lines) * height)
        return block

    def glyphs(self, lines: list[tuple[str, int, float]]) -> tuple[Array, Array, Array]:
        """For each glyph that has ink: the number of its line, its atlas entry, and its place in the line.

        Each of `lines` is a text that is not empty, a pen's number, and the share of its width to shift it left by.
        """
        # A HUD or a menu says the same for many frames.
        key = tuple(lines)
        if (found := self._recent.get(key)) is None:
            texts, pens, anchors = zip(*lines, strict=True)
            found = self._set(texts, np.array(pens, np.int64), np.array(anchors))
            if len(found[0]) <= _MOST_REMEMBERED_CHARACTERS:
                if len(self._recent) >= _MOST_REMEMBERED_SETTINGS:
                    del self._recent[next(iter(self._recent))]
                self._recent[key] = found
        return found

    def _set(self, lines: Sequence[str], pens: Array, anchors: Array) -> tuple[Array, Array, Array]:
        lengths = np.fromiter(map(len, lines), np.intp, len(lines))
        ends = lengths.cumsum()
        starts, line = ends - lengths, np.arange(len(lines)).repeat(lengths)
        codes = np.frombuffer("".join(lines).encode("utf-32-le", "replace"), np.uint32).astype(np.int64)
        before, kerned = np.empty_like(codes), codes < KERNED_BELOW
        before[1:] = codes[:-1] * (kerned[1:] & kerned[:-1])
        before[starts] = 0
        row = self._rows((pens.take(line) << _CODE_BITS | before) << _CODE_BITS | codes)

        entry, advance = self._entries.take(row), self._advances.take(row)
        right = advance.cumsum()
        left = right - advance
        origin = left.take(starts)
        origin += (right.take(ends - 1) - origin) * anchors
        inked = entry.nonzero()[0]
        return line.take(inked), entry.take(inked), (self._offsets.take(row) + (left - origin.take(line))).take(inked)

    def _rows(self, keys: Array) -> Array:
        """Where each (pen, character before, character) is in the tables, which learn the new ones."""
        row: Array = self._keys.searchsorted(keys)
        unknown = self._keys.take(row) != keys
        if not unknown.any():
            return row
        new = distinct(keys[unknown])
        entries, offsets, advances = zip(*map(self._step, new), strict=True)
        at = self._keys.searchsorted(new)
        self._keys, self._entries = np.insert(self._keys, at, new), np.insert(self._entries, at, entries)
        self._offsets, self._advances = np.insert(self._offsets, at, offsets), np.insert(self._advances, at, advances)
        return self._rows(keys)

    def _step(self, key: int) -> tuple[int, complex, int]:
        before, character = chr(key >> _CODE_BITS & _CODE_MASK).strip("\0"), chr(key & _CODE_MASK)
        return self._numbered[key >> 2 * _CODE_BITS].step(before + character)

    def _start_afresh(self) -> None:
        self._glyphs.clear()
        self._pens: dict[tuple[Font | None, float | None, int], Pen] = {}
        self._numbered: list[Pen] = []
        self._blocks: dict[tuple[object, ...], Block] = {}
        self._block_bytes = 0
        self._recent: dict[tuple[object, ...], tuple[Array, Array, Array]] = {}
        self._keys = np.array([np.iinfo(np.int64).max])  # No search can pass this last key.
        self._entries = np.zeros(1, np.intp)
        self._offsets = np.zeros(1, np.complex128)
        self._advances = np.zeros(1)
