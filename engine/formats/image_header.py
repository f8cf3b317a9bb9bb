"""Reads an image's size from its first bytes, before decoding. A small file can claim to hold gigabytes of pixels."""

import re
import struct
from collections.abc import Iterator

from engine.core.errors import EngineError

MAX_IMAGE_SIDE = 32_768
MAX_IMAGE_PIXELS = 8192 * 8192
_JPEG_FRAME_MARKERS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_PIXELS_MARKER = 0xDA
# This matches a marker that is followed by a length.
# Decoders skip any other bytes before a marker, so this reader must skip them too.
_JPEG_SEGMENT = re.compile(rb"\xff([^\x00\x01\xd0-\xd9\xff])(..)", re.DOTALL)


def check_image_size(width: int, height: int, name: str) -> None:
    if not (0 < width <= MAX_IMAGE_SIDE and 0 < height <= MAX_IMAGE_SIDE) or width * height > MAX_IMAGE_PIXELS:
        raise EngineError(
            f"{name} is {width:,} x {height:,} pixels. An image may have 1 to {MAX_IMAGE_SIDE:,} on a side, "
            "and as many in all as 8,192 x 8,192. Resize it, or cut it into parts."
        )


def declared_size(data: bytes) -> tuple[int, ...] | None:
    """Return the width and height of a PNG, GIF, BMP, QOI or JPEG, or None for any other file."""
    try:
        if data.startswith(b"\x89PNG\r\n\x1a\n"):
            return struct.unpack_from(">II", data, 16)
        if data.startswith(b"GIF8"):
            return struct.unpack_from("<HH", data, 6)
        if data.startswith(b"qoif"):
            return struct.unpack_from(">II", data, 4)
        if data.startswith(b"BM") and data[14] >= 40:
            return tuple(map(abs, struct.unpack_from("<ii", data, 18)))
        if data.startswith(b"\xff\xd8"):
            for marker, content in jpeg_segments(data):
                if marker in _JPEG_FRAME_MARKERS:
                    return struct.unpack_from(">HH", content, 1)[::-1]
    except (struct.error, IndexError):
        pass  # The file is cut short. The decoder will report that.
    return None


def jpeg_segments(data: bytes) -> Iterator[tuple[int, bytes]]:
    """The marker and the content of each segment that comes before a JPEG's pixels."""
    offset = 2
    while (found := _JPEG_SEGMENT.search(data, offset)) and found[1][0] != _JPEG_PIXELS_MARKER:
        offset = found.end() + max(int.from_bytes(found[2], "big") - 2, 0)
        yield found[1][0], data[found.end() : offset]
