"""Turns a tile layer's data, in any of Tiled's encodings, into an array of tile numbers."""

from __future__ import annotations

import base64
import zlib
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.core.arrays import Array

if TYPE_CHECKING:
    from engine.formats.document import Node

# These flags are the top bits of a cell.
# In a hexagonal map, DIAGONAL means a rotation of 60 degrees, and HEX_120 means a rotation of 120 degrees.
FLIPPED_X, FLIPPED_Y, DIAGONAL, HEX_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
TILE_BITS = HEX_120 - 1


def decode_cells(layer: Node, holder: Node, width: int, height: int) -> Array:
    """Return the cells as rows of uint32. `holder` is the layer itself, or one of its chunks."""
    count, data = width * height, holder.fields.get("data")
    if layer.choice("encoding", ("csv", "base64", ""), "") == "base64" and isinstance(data, str):
        packed = _unpacked(layer, data, 4 * count)
        cells = np.frombuffer(packed, "<u4", len(packed) // 4)
        found = len(packed) / 4
    else:
        cells = _numbers(holder, data)
        found = len(cells)
    if found != count:
        amount = f"only {int(found):,}" if found < count else f"more than {count:,}"
        raise holder.error(f"its data holds {amount} cells, but its size is {width} x {height}")
    return cells.astype(np.uint32).reshape(height, width)


def _numbers(holder: Node, data: Any) -> Array:
    try:
        if isinstance(data, str):
            line = "".join(data.split()).removesuffix(",")
            cells = np.loadtxt([line], np.int64, comments=None, delimiter=",", ndmin=1) if line else np.zeros(0, int)
        else:
            cells = np.array(data)
        if cells.ndim == 1 and (
            not len(cells) or (cells.dtype.kind == "i" and 0 <= cells.min() <= cells.max() < 2**32)
        ):
            return cells
    except (ValueError, OverflowError):
        pass
    raise holder.error("its data is not a list of tile numbers")


def _unpacked(layer: Node, text: str, size: int) -> bytes:
    """Decompress the data. At most `size` + 1 bytes are unpacked, so a small file cannot fill the memory."""
    compression = layer.choice("compression", ("zlib", "gzip", "zstd", ""), "")
    failures: tuple[type[Exception], ...] = (ValueError, zlib.error)
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
        if compression == "zstd":
            import zstandard

            failures += (zstandard.ZstdError,)
            return zstandard.ZstdDecompressor().stream_reader(packed).read(size + 1)
        either_header = zlib.MAX_WBITS | 32
        return zlib.decompressobj(either_header).decompress(packed, size + 1) if compression else packed
    except ImportError as error:
        fix = 'Install the zstd extra (pip install ".[zstd]", or pip install zstandard), or save the map with zlib.'
        raise layer.error(f"it is compressed with zstd, and zstandard did not import ({error})", fix) from None
    except failures as error:
        raise layer.error(f"its data cannot be unpacked ({error})") from None


def hex_angle(cells: Any) -> Any:
    """Return the rotation of a hexagonal cell in degrees. It takes one cell, or an array of cells."""
    return 60.0 * (cells & DIAGONAL != 0) + 120.0 * (cells & HEX_120 != 0)
