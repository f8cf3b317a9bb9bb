"""Copies pixels from SDL's surfaces, and reads and writes image files."""

from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_uint8
from pathlib import Path
from typing import Any

import numpy as np

from engine.core.arrays import Pixels
from engine.core.errors import EngineError
from engine.formats.exif import orientation_of, upright
from engine.formats.image_header import check_image_size, declared_size
from engine.sdl.library import handle, last_error, sdl2


def take_pixels(surface: Any) -> Pixels:
    """Copy a surface out as RGBA, and free it."""
    try:
        rgba = handle(sdl2.SDL_ConvertSurfaceFormat(surface, sdl2.SDL_PIXELFORMAT_RGBA32, 0), "convert an image")
    finally:
        sdl2.SDL_FreeSurface(surface)
    try:
        width, height, pitch = rgba.contents.w, rgba.contents.h, rgba.contents.pitch
        if not width or not height:
            return np.zeros((height, width, 4), np.uint8)
        rows = np.frombuffer((c_uint8 * (height * pitch)).from_address(rgba.contents.pixels), np.uint8)
        return rows.reshape(height, pitch)[:, : width * 4].reshape(height, width, 4).copy()
    finally:
        sdl2.SDL_FreeSurface(rgba)


@contextmanager
def surface_of(pixels: Pixels) -> Iterator[Any]:
    """Lend RGBA pixels to SDL as a surface, for the length of the block."""
    pixels = np.ascontiguousarray(pixels)
    height, width = pixels.shape[:2]
    created = sdl2.SDL_CreateRGBSurfaceWithFormatFrom(
        pixels.ctypes.data, width, height, 32, width * 4, sdl2.SDL_PIXELFORMAT_RGBA32
    )
    surface = handle(created, "wrap a picture")
    try:
        yield surface
    finally:
        sdl2.SDL_FreeSurface(surface)


def decode_image(data: bytes, path: Path) -> Pixels:
    """Return the RGBA pixels of an image file, turned the way that an image viewer shows them."""
    from sdl2 import sdlimage  # This is imported on first use, because loading it takes time.

    if size := declared_size(data):
        check_image_size(size[0], size[1], str(path))
    # TGA has no signature, so SDL_image needs to be told.
    stream = sdl2.SDL_RWFromConstMem(data, len(data)) if data else None
    surface = stream and sdlimage.IMG_LoadTyped_RW(stream, 1, b"TGA" if path.suffix.lower() == ".tga" else None)
    if not surface:
        cause = last_error() if data else "the file is empty"
        raise EngineError(f"Cannot read the image {path}: {cause}. Save it again as a PNG.")
    try:
        check_image_size(surface.contents.w, surface.contents.h, str(path))
    except EngineError:
        sdl2.SDL_FreeSurface(surface)
        raise
    return upright(take_pixels(surface), orientation_of(data))


def save_png(pixels: Pixels, path: Any) -> None:
    from sdl2 import sdlimage

    # The PNG is made in memory first, because Python reports a full disk or a bad path better than SDL does.
    encoded = np.empty(pixels.nbytes + pixels.nbytes // 8 + len(pixels) + 4096, np.uint8)
    stream = handle(sdl2.SDL_RWFromMem(encoded.ctypes.data, encoded.size), "open a buffer")
    try:
        with surface_of(pixels) as surface:
            handle(sdlimage.IMG_SavePNG_RW(surface, stream, 0) == 0, "encode a PNG")
        Path(path).write_bytes(encoded[: sdl2.SDL_RWtell(stream)].tobytes())
    except (OSError, TypeError, ValueError) as error:
        raise EngineError(f"Cannot write the picture {path}: {error}. Check that its folder exists.") from None
    finally:
        sdl2.SDL_RWclose(stream)
