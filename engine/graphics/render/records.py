"""Collects single draw calls as records of bytes, and turns them into columns.

Packing a few numbers is the cheapest thing that a Python call can do, and padding is free, so each kind of
call packs only the fields that it has. A line of text or a shape waits as one record, and becomes its glyphs
or its rows along with all the others.
"""

from io import BytesIO
from struct import Struct

import numpy as np

from engine.graphics.render.portable.scanlines import Contour
from engine.graphics.render.quads import WHITE, Quads, picked, shared, varies
from engine.graphics.text.layout import Typesetter

STYLED, LINE, SHAPE, SEGMENT = 32, 64, 128, 256
"""Flags of a record: it holds a style; it stands for the next of `lines`; or of `shapes`; it is a straight line."""

_FIELDS = np.dtype(
    [
        ("entry", "i4"),  # for a line of text, its pen's number
        ("position", "c8"),
        ("angle", "f4"),  # for a segment, its width
        ("scale", "c8"),  # for a segment, its other end
        ("anchor", "c8"),
        ("color", "u4"),
        ("flags", "i4"),
    ]
)
pack_plain = Struct("i3f24x").pack
"""Entry, x, y, angle."""
pack_styled = Struct("i3f24s").pack
"""The same, and what `pack_style` gave."""
pack_style = Struct("4fIi").pack
"""Scale and anchor as x and y, colour, flags."""
pack_shape = Struct("i5f8xIi").pack
"""Entry, x, y, angle, scale as x and y, colour, flags."""


class DrawQueue:
    def __init__(self, typesetter: Typesetter) -> None:
        self._records = BytesIO()
        self.write = self._records.write
        """Takes one record."""
        self.lines: list[str] = []
        self.shapes: list[list[Contour]] = []
        """In canvas pixels."""
        self._typesetter = typesetter

    @property
    def waiting(self) -> bool:
        return self._records.tell() > 0

    def clear(self) -> None:
        self._records.seek(0)  # its memory stays, for the next frame
        self.lines.clear()
        self.shapes.clear()

    def take(self) -> tuple[Quads, list[list[Contour]] | None]:
        """The quads, with text spelled out; and the shapes, or None if no quad is a shape or a segment."""
        try:
            quads, flags_met = self._columns()
            if self.lines:
                quads = self._with_glyphs(quads)
            return quads, self.shapes.copy() if flags_met & (SHAPE | SEGMENT) else None
        finally:
            self.clear()

    def _columns(self) -> tuple[Quads, int]:
        length = self._records.tell()
        self._records.seek(0)
        records = np.frombuffer(self._records.read(length), _FIELDS)
        entry, flags = shared(records["entry"]), shared(records["flags"])
        quads = Quads(records["position"], entry.astype(np.intp) if varies(entry) else entry, shared(records["angle"]))
        flags_met = int(np.bitwise_or.reduce(flags)) if varies(flags) else flags
        if flags_met:
            scale, color = records["scale"], records["color"]
            if varies(flags):
                is_plain = flags == 0
                scale, color = np.where(is_plain, np.complex64(1 + 1j), scale), np.where(is_plain, WHITE, color)
            quads.scale, quads.anchor, quads.color = shared(scale), shared(records["anchor"]), shared(color)
            quads.flags = shared(flags & ~STYLED)
        return quads, flags_met

    def _with_glyphs(self, quads: Quads) -> Quads:
        rows = quads.flagged(LINE)
        pens, anchor = picked(quads.entry, rows), picked(quads.anchor, rows)
        line, glyph, offset = self._typesetter.glyphs(self.lines, pens, anchor.real)
        quads.flags = shared(quads.flags & ~LINE)
        if varies(anchor) or anchor:
            quads.assign("anchor", rows, 0, np.complex64)
            quads.anchor = shared(quads.anchor)
        quads, copies = quads.unfolded(rows, line)
        quads.assign("entry", copies, glyph, np.intp)
        quads.position[copies] += offset
        return quads
