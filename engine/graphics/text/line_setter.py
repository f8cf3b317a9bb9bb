"""Places the glyphs of one line."""

from __future__ import annotations

from collections.abc import Iterator

from engine.graphics.render.flags import STYLED
from engine.graphics.render.records import pack_style, pack_styled
from engine.graphics.text.glyphs import GlyphCache, Raster, is_kerned
from engine.graphics.text.layout import Pen
from engine.graphics.text.sizes import Rendering

_MOST_STEPS = 20_000
_BYTES_PER_STEP = 400


def snapped(length: float, density: float) -> float:
    """The nearest length that is a whole number of real pixels.

    All glyphs of a text lie such lengths from its x and y, so a backend rounds them all the same way. At a density
    of 1 they lie whole units from each other anyway, and a camera's zoom may still need the length's fraction.
    """
    return length if density == 1 else (length * density + 0.5) // 1 / density


def picture_style(across: float, down: float) -> bytes:
    """The style of a record that has this scale, and no colour yet."""
    return pack_style(across, down, 0, 0, 0, STYLED)


class _Place:
    """Where the pen stands in a line, and the character before it if that can change the next one's place."""

    __slots__ = ("previous", "steps", "x")

    def __init__(self, x: int, previous: str) -> None:
        self.x, self.previous = x, previous
        self.steps: dict[str, tuple[bytes, _Place]] = {}
        """For each character that has been written here: its record, and the place after it."""


class LineSetter:
    """Writes with the advances of one pen and the glyphs of one rendered size.

    A text that changes, such as a score, mostly has the same few characters at the same few places.
    So the setter remembers each step, and a character usually costs one look-up.
    """

    def __init__(self, glyphs: GlyphCache, pen: Pen, rendering: Rendering, outline: int) -> None:
        self._glyphs, self._pen = glyphs, pen
        self._scale = 1 / rendering.density
        self._style = picture_style(self._scale, self._scale)
        self._grid = rendering.density if rendering.is_exact else 1.0  # Stretched glyphs fit no grid of pixels.
        self._baseline = snapped(pen.ascent, self._grid)
        # The advances are those of the pen's own size. Letters that were hinted at another size would run together.
        face = pen.face._replace(size=rendering.size, is_hinted=rendering.density == 1)
        self._raster = Raster(face, rendering.outline(outline), not rendering.is_exact)
        self._start = _Place(0, "")
        self._places: dict[tuple[int, str], _Place] = {}
        self._step_count = 0
        glyphs.budget.spent += 1000

    def write(self, line: str) -> tuple[bytes, int]:
        """The records of the line's glyphs, measured from its top-left corner, and the line's width."""
        place, records = self._start, []
        for character in line:
            try:
                record, place = place.steps[character]
            except KeyError:
                record, place = self._learn(place, character)
            records.append(record)
        return b"".join(records), place.x

    def each(self, line: str) -> Iterator[bytes]:
        """The record of each character. It is empty for a character that has no ink."""
        place = self._start
        for character in line:
            record, place = place.steps.get(character) or self._learn(place, character)
            yield record

    def _learn(self, place: _Place, character: str) -> tuple[bytes, _Place]:
        if self._step_count == _MOST_STEPS:
            self._forget()
        pen, record = self._pen, b""
        end = place.x + pen[place.previous + character]
        if glyph := self._glyphs.glyph(self._raster, character):
            x, corner = snapped(end - pen[character], self._grid), glyph.corner * self._scale
            record = pack_styled(glyph.entry, x + corner.real, self._baseline + corner.imag, 0.0, self._style)
        key = (end, character if is_kerned(character) else "")
        after = self._places.get(key) or self._places.setdefault(key, _Place(*key))
        step = place.steps[character] = record, after
        self._step_count += 1
        self._glyphs.budget.spent += _BYTES_PER_STEP
        return step

    def _forget(self) -> None:
        for place in (self._start, *self._places.values()):
            place.steps.clear()
        self._places.clear()
        self._glyphs.budget.spent -= self._step_count * _BYTES_PER_STEP
        self._step_count = 0
