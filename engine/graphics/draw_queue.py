"""Collects single draw calls as bytes, and turns them into columns for the vertex builder.

Packing a few numbers is the cheapest thing that a Python call can do. A style (scale, colour and so on)
is written only when it changes, and holds for the quads that follow. A line of text or a shape waits
as one quad, and becomes its glyphs or its rows along with all the others.
"""

from struct import Struct
from typing import Any

import numpy as np

from engine.graphics.quads import Quads, varies
from engine.graphics.scanlines import Contour, rows_inside
from engine.graphics.text import Typesetter

QUAD = Struct("i3f")
"""Atlas entry (for a line of text, its pen's number), x, y, angle."""
STYLE = Struct("q4fIi")
"""Length of the queue where it starts; scale and anchor as x and y; colour; flags."""
LINE, SHAPE = 32, 64
"""Flags of a quad that stands for the next of `lines` or `shapes`."""
_QUAD_FIELDS = np.dtype([("entry", "i4"), ("position", "c8"), ("angle", "f4")])
_STYLE_FIELDS = np.dtype([("start", "i8"), ("scale", "c8"), ("anchor", "c8"), ("color", "u4"), ("flags", "i4")])


class DrawQueue:
    def __init__(self, typesetter: Typesetter) -> None:
        self.quads = bytearray()
        self.styles = bytearray()
        self.lines: list[str] = []
        self.shapes: list[list[Contour]] = []
        """In canvas pixels."""
        self._typesetter = typesetter

    def clear(self) -> None:
        self.quads.clear()
        self.styles.clear()
        self.lines.clear()
        self.shapes.clear()

    def take(self, canvas_size: tuple[int, int]) -> Quads:
        try:
            quads = self._columns()
            return self._expanded(quads, canvas_size) if self.lines or self.shapes else quads
        finally:
            self.clear()

    def _columns(self) -> Quads:
        records = np.frombuffer(bytes(self.quads), _QUAD_FIELDS)
        styles = np.frombuffer(bytes(self.styles), _STYLE_FIELDS)
        if len(styles) == 1:
            style = styles[0].item()[1:]
        else:
            lengths = -styles["start"]
            lengths[:-1] -= lengths[1:]
            lengths[-1] += records.nbytes
            lengths //= QUAD.size
            columns = (_shared(styles[name]) for name in ("scale", "anchor", "color", "flags"))
            style = [column.repeat(lengths) if varies(column) else column for column in columns]
        entry, angle = _shared(records["entry"].astype(np.intp)), _shared(records["angle"].copy())
        return Quads(records["position"].copy(), entry, angle, *style)

    def _expanded(self, quads: Quads, canvas_size: tuple[int, int]) -> Quads:
        count = len(quads.position)
        flags, copies = _each(quads.flags, count), _each(1, count)
        is_line, is_shape = flags & LINE != 0, flags & SHAPE != 0
        quads.entry = _each(quads.entry, count)
        if self.lines:
            anchor = quads.anchor[is_line] if varies(quads.anchor) else quads.anchor
            line, glyph, offset = self._typesetter.glyphs(self.lines, quads.entry[is_line], anchor.real)
            copies[is_line] = np.bincount(line, minlength=len(self.lines))
            if varies(anchor) or anchor:
                quads.anchor = _shared(np.where(is_line, np.complex64(0), quads.anchor))
        if self.shapes:
            shape, left, width = rows_inside(self.shapes, canvas_size)
            copies[is_shape] = np.bincount(shape, minlength=len(self.shapes))
        quads.flags = _shared(flags & ~(LINE | SHAPE))

        source = np.arange(count).repeat(copies)
        quads = quads.rows(source)
        if self.lines:
            rows = is_line.take(source).nonzero()[0] if len(source) > len(line) else np.s_[:]
            quads.entry[rows] = glyph
            quads.position[rows] += offset
        if self.shapes:
            rows = is_shape.take(source).nonzero()[0]
            quads.scale = np.full(len(source), quads.scale, np.complex64)
            quads.position[rows], quads.scale[rows] = left, width + 1j
        return quads


def _each(column: Any, count: int) -> Any:
    return column if varies(column) else np.array(column).repeat(count)


def _shared(column: Any) -> Any:
    """One value in place of a column that holds nothing else. The builder is quicker with that."""
    return column if np.count_nonzero(column != column[0]) else column[0].item()
