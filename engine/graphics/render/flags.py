"""The bits in the `flags` of a record or a quad."""

from typing import Any

FLIP_X, FLIP_Y = 1, 2
FLIPS = FLIP_X | FLIP_Y

BLENDS = ("normal", "add", "multiply", "subtract", "screen")
BLEND_SHIFT = 2
"""The three bits from here on hold the blend mode's index in `BLENDS`."""

STYLED = 32
"""The record has a scale and a colour. Without this bit they are zero bytes, which stand for 1 and white."""
ON_SCREEN = 64
"""The position is on the target already, so the view does not apply."""

# A record with one of these bits is not a picture. `records.py` has the layout of each kind.
SEGMENT, DISC, ARC, PATH, ROUNDED = 256, 512, 1024, 2048, 4096
SHAPES = SEGMENT | DISC | ARC | PATH | ROUNDED


def blend_of(flags: Any) -> Any:
    """The blend mode's index, for one value or for a column."""
    return flags >> BLEND_SHIFT & 7
