"""Collects single draw calls as bytes, and turns them into columns for the vertex builder.

Packing a few numbers is the cheapest thing that a Python call can do. A style (scale, colour and so on)
is written only when it changes, and holds for the quads that follow.
"""

from struct import Struct

import numpy as np

from engine.graphics.atlas import SOLID
from engine.graphics.quads import ON_SCREEN, Quads, varies
from engine.graphics.scanlines import Contour, rows_inside

QUAD = Struct("=i3f")
"""Atlas entry, x, y, angle."""
STYLE = Struct("=q6fIi")
"""Length of the queue where it starts; then shift, scale and anchor as x and y; colour; flags."""
_QUAD_FIELDS = np.dtype([("entry", "i4"), ("position", "c8"), ("angle", "f4")])
_STYLE_FIELDS = np.dtype(
    [("start", "i8"), ("shift", "c8"), ("scale", "c8"), ("anchor", "c8"), ("color", "u4"), ("flags", "i4")]
)


class DrawQueue:
    def __init__(self) -> None:
        self.quads = bytearray()
        self.styles = bytearray()
        self._shapes: list[list[Contour]] = []
        self._shape_starts: list[int] = []

    def add_shape(self, contours: list[Contour], color: int, flags: int, entry: int = SOLID) -> None:
        """`contours` are in canvas pixels. One quad keeps the shape's place until its rows are known."""
        self._shapes.append(contours)
        self._shape_starts.append(len(self.quads) // QUAD.size)
        self.styles += STYLE.pack(len(self.quads), 0, 0, 1, 1, 0, 0, color, flags | ON_SCREEN)
        self.quads += QUAD.pack(entry, 0, 0, 0)

    def clear(self) -> None:
        self.quads.clear()
        self.styles.clear()
        self._shapes, self._shape_starts = [], []

    def take(self, canvas_size: tuple[int, int]) -> Quads:
        records = np.frombuffer(bytes(self.quads), _QUAD_FIELDS)
        styles = np.frombuffer(bytes(self.styles), _STYLE_FIELDS)
        shapes, shape_starts = self._shapes, self._shape_starts
        self.clear()

        entry, angle = records["entry"].astype(np.intp), records["angle"].copy()
        if len(styles) == 1:
            _, shift, scale, anchor, color, flags = styles[0].item()
        else:
            lengths = np.diff(styles["start"], append=records.nbytes) // QUAD.size
            shift, scale, anchor, color, flags = (
                np.repeat(column, lengths) if (column != column[0]).any() else column[0].item()
                for column in (styles[name] for name in ("shift", "scale", "anchor", "color", "flags"))
            )
        quads = Quads(
            records["position"] + shift,
            entry if (entry != entry[0]).any() else int(entry[0]),
            angle if angle.any() else 0.0,
            *(scale, anchor, color, flags),
        )
        return _with_rows(quads, shapes, shape_starts, canvas_size) if shapes else quads


def _with_rows(quads: Quads, shapes: list[list[Contour]], starts: list[int], canvas_size: tuple[int, int]) -> Quads:
    shape, left, width = rows_inside(shapes, canvas_size)
    copies, is_shape = np.ones(len(quads.position), np.intp), np.zeros(len(quads.position), bool)
    copies[starts], is_shape[starts] = np.bincount(shape, minlength=len(shapes)), True
    source = np.repeat(np.arange(len(copies)), copies)
    quads, is_row = quads.rows(source), is_shape[source]
    if not varies(quads.scale):
        quads.scale = np.full(len(source), quads.scale, np.complex64)
    quads.position[is_row], quads.scale[is_row] = left, width + 1j
    return quads
