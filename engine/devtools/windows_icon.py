"""Writes the .ico format, in which Windows wants the icon of a program."""

import struct

import numpy as np

from engine.core.arrays import Pixels
from engine.core.resampling import resized

_SIDES = (16, 24, 32, 48, 64, 256)
_HEADER, _ENTRY, _BITMAP_HEADER = struct.Struct("<HHH"), struct.Struct("<BBxxHHII"), struct.Struct("<IiiHH24x")
_ICON_TYPE, _PLANES, _BITS = 1, 1, 32


def windows_icon(square: Pixels) -> bytes:
    """Return a file that has the picture in each size that Windows shows."""
    bitmaps = [_bitmap(resized(square, side, side)) for side in _SIDES]
    entries, offset = [], _HEADER.size + len(_SIDES) * _ENTRY.size
    for side, bitmap in zip(_SIDES, bitmaps, strict=True):
        entries.append(_ENTRY.pack(side % 256, side % 256, _PLANES, _BITS, len(bitmap), offset))  # 0 stands for 256.
        offset += len(bitmap)
    return b"".join([_HEADER.pack(0, _ICON_TYPE, len(_SIDES)), *entries, *bitmaps])


def _bitmap(pixels: Pixels) -> bytes:
    """The rows go from the bottom up. A mask with one bit for each pixel follows, and it counts in the height."""
    side, rows = len(pixels), pixels[::-1]
    mask = np.packbits(np.pad(rows[..., 3] == 0, ((0, 0), (0, -side % 32))), axis=1)
    header = _BITMAP_HEADER.pack(_BITMAP_HEADER.size, side, 2 * side, _PLANES, _BITS)
    return header + rows[..., [2, 1, 0, 3]].tobytes() + mask.tobytes()
