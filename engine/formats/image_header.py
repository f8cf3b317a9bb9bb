"""An image's size from its first bytes. A small file can claim gigabytes, so this comes before decoding."""

import struct

from engine.core.errors import EngineError

MAX_IMAGE_SIDE = 32_768
MAX_IMAGE_PIXELS = 8192 * 8192
_JPEG_FRAME_MARKERS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def check_image_size(width: int, height: int, name: str) -> None:
    if not (0 < width <= MAX_IMAGE_SIDE and 0 < height <= MAX_IMAGE_SIDE) or width * height > MAX_IMAGE_PIXELS:
        raise EngineError(
            f"{name} is {width:,} x {height:,} pixels. An image may have 1 to {MAX_IMAGE_SIDE:,} on a side, "
            "and as many in all as 8,192 x 8,192. Resize it, or cut it into parts."
        )


def declared_size(data: bytes) -> tuple[int, ...] | None:
    """Width and height of a PNG, GIF, BMP, QOI or JPEG. None for anything else."""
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
            offset = 2
            while data[offset] == 0xFF:
                if data[offset + 1] in _JPEG_FRAME_MARKERS:
                    return struct.unpack_from(">HH", data, offset + 5)[::-1]
                offset += 2 + struct.unpack_from(">H", data, offset + 2)[0]
    except (struct.error, IndexError):
        pass  # truncated: the decoder will say so
    return None
