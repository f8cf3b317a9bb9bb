"""What a single call of the canvas becomes: a record of 40 bytes.

Packing a few numbers is the cheapest thing that a Python call can do. Every record begins with an atlas entry and
ends with a colour and flags. The flags say which kind of record it is, and so how to read the bytes between.
Points are complex numbers, x + yj.
"""

from struct import Struct
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Array


def layout(**fields: str) -> np.dtype[Any]:
    """How to read a record that has these fields between its entry and its colour."""
    middle = np.dtype(list(fields.items()))
    offsets = [4 + middle.fields[name][1] for name in fields] if middle.fields else []
    names, formats = ["entry", *fields, "color", "flags"], ["i4", *fields.values(), "u4", "i4"]
    return np.dtype({"names": names, "formats": formats, "offsets": [0, *offsets, 32, 36]})


PICTURE_LAYOUT = layout(position="c8", angle="f4", scale="c8", anchor="c8")
"""An image or a glyph. A rectangle is the one-pixel picture SOLID, scaled to its size."""
pack_plain = Struct("i3f24x").pack
"""Takes the entry, x, y and the angle."""
pack_styled = Struct("i3f24s").pack
"""Takes the entry, x, y, the angle, and what `pack_style` returned."""
pack_style = Struct("4fIi").pack
"""Takes the scale's x and y, the anchor's x and y, the colour and the flags."""

pack_paint = Struct("IB").pack
"""Takes a colour and the low byte of the flags. The functions for shapes take the result as their `paint`."""
pack_rectangle = Struct("4x2f4x2f8x5s3x").pack
"""Takes x, y, the width, the height and the paint."""

# The last argument of the functions below is the second byte of the flags, which holds the kind of shape.
# An `outline` of 0 means that the shape is filled.
SEGMENT_LAYOUT = layout(start="c8", end="c8", width="f4")
pack_segment = Struct("4x5f8x5sB2x").pack
DISC_LAYOUT = layout(center="c8", radius="f4", outline="f4")
pack_disc = Struct("4x4f12x5sB2x").pack
ARC_LAYOUT = layout(center="c8", radius="f4", outline="f4", start="f4", sweep="f4")
"""The part of a disc from the angle `start`, clockwise through `sweep` degrees. That is more than 0 and under 360."""
pack_arc = Struct("4x6f4x5sB2x").pack
ROUNDED_LAYOUT = layout(corner="c8", size="c8", radius="f4", outline="f4")
"""A rectangle with round corners. The radius is at most half of the shorter side."""
pack_rounded = Struct("4x6f4x5sB2x").pack
PATH_LAYOUT = layout(first_point="f4", point_count="f4", outline="f4", is_closed="f4")
"""A polygon or a polyline. Its corners are a stretch of `Records.points`. An outline has round joints and ends."""
pack_path = Struct("4x4f12x5sB2x").pack
pack_point = Struct("2f").pack
POINT_BYTES = 8
NUMBERS_IN_A_RECORD = PICTURE_LAYOUT.itemsize // 4

_RAW = np.dtype((np.void, PICTURE_LAYOUT.itemsize))


class Records(NamedTuple):
    rows: Array
    """The records in drawing order, read as PICTURE_LAYOUT. The array may be read-only."""
    points: bytes
    """The corners of all paths, as float32 pairs."""

    @property
    def data(self) -> bytes:
        """The bytes of `rows`. The queue makes the array from bytes, so this usually needs no copy."""
        base: object = self.rows.base
        return base if type(base) is bytes and len(base) == self.rows.nbytes else self.rows.tobytes()


def copied_rows(rows: Array, numbers: Array | None = None) -> Array:
    """A writable copy of these rows, or of all. numpy copies plain bytes much faster than it copies fields."""
    raw = rows.view(_RAW)
    return (raw.copy() if numbers is None else raw.take(numbers)).view(rows.dtype)
