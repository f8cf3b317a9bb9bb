"""Turns a photo upright. A phone stores the pixels as its sensor saw them, and notes the rotation in EXIF data."""

import struct

import numpy as np

from engine.core.arrays import Pixels
from engine.formats.image_header import jpeg_segments

_EXIF_PREFIX = b"Exif\0\0"
_JPEG_EXIF_MARKER = 0xE1
_ORIENTATION_TAG = 274
_BYTE_ORDERS = {b"II*\0": "<", b"MM\0*": ">"}
_NUMBER_TYPES = {3: "H", 4: "I"}  # The standard asks for 16 bits, but some programs write 32.
_UNTURNED = 1


def orientation_of(data: bytes) -> int:
    """The EXIF orientation of a JPEG, PNG or WebP file, from 1 to 8. Missing or damaged EXIF data gives 1."""
    try:
        exif = _exif_in(data).removeprefix(_EXIF_PREFIX)
        order = _BYTE_ORDERS[exif[:4]]
        (directory,) = struct.unpack_from(f"{order}I", exif, 4)
        (count,) = struct.unpack_from(f"{order}H", exif, directory)
        for entry in range(directory + 2, directory + 2 + 12 * count, 12):
            tag, number_type = struct.unpack_from(f"{order}HH", exif, entry)
            if tag == _ORIENTATION_TAG:
                value: int = struct.unpack_from(order + _NUMBER_TYPES[number_type], exif, entry + 8)[0]
                return value if 1 <= value <= 8 else _UNTURNED
    except (struct.error, KeyError):
        pass  # The pixels are still good, and image viewers show them as they are stored.
    return _UNTURNED


def upright(pixels: Pixels, orientation: int) -> Pixels:
    """The stored pixels, turned and mirrored as an EXIF orientation says."""
    if orientation >= 5:
        pixels = pixels.swapaxes(0, 1)
    if orientation in (2, 3, 6, 7):
        pixels = pixels[:, ::-1]
    if orientation in (3, 4, 7, 8):
        pixels = pixels[::-1]
    return np.ascontiguousarray(pixels)


def _exif_in(data: bytes) -> bytes:
    if data.startswith(b"\xff\xd8"):
        for marker, content in jpeg_segments(data):
            if marker == _JPEG_EXIF_MARKER and content.startswith(_EXIF_PREFIX):
                return content
    elif data.startswith(b"\x89PNG"):
        offset = 8
        while offset < len(data):
            length, name = struct.unpack_from(">I4s", data, offset)
            if name == b"eXIf":
                return data[offset + 8 : offset + 8 + length]
            offset += 12 + length
    elif data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        offset = 12
        while offset < len(data):
            name, length = struct.unpack_from("<4sI", data, offset)
            if name == b"EXIF":
                return data[offset + 8 : offset + 8 + length]
            offset += 8 + length + length % 2
    return b""
