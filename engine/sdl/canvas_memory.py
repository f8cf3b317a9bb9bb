"""The software renderer's canvas as an array, for what is drawn without that renderer."""

from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_uint32
from typing import Any

import numpy as np

from engine.core.arrays import Array, address
from engine.sdl.library import check, handle, sdl2
from engine.sdl.renderer import Renderer, Texture
from engine.sdl.renderer_screen import RendererScreen

_LAYOUT = sdl2.SDL_PIXELFORMAT_RGB888
_COPYING_NS = 0.2  # This is the time for one pixel, there and back.


class CanvasMemory:
    """Where the window is the canvas, this is the window's own memory. A texture's has to be copied."""

    def __init__(self, renderer: Renderer, screen: RendererScreen) -> None:
        self._window = screen.window
        self._renderer = renderer
        self._screen = screen
        self._copy: Array = np.zeros((0, 0), np.uint32)
        self._upload: Texture | None = None

    def borrowing_ns(self) -> float:
        """Roughly what borrowing all the rows costs."""
        width, height = self._screen.size
        return 0 if self._screen.in_place else _COPYING_NS * width * height

    @contextmanager
    def borrowed(self, top: int, bottom: int) -> Iterator[Array]:
        """Height x width XRGB numbers, of which only these rows may be used. The canvas must be the target."""
        self._renderer.flush()
        width, height = size = self._screen.size
        if self._screen.in_place:
            # The surface is asked for each time, because SDL frees it when the window is resized.
            surface = handle(sdl2.SDL_GetWindowSurface(self._window.handle), "reach the window's pixels").contents
            if (surface.w, surface.h, surface.pitch, surface.format.contents.format) == (*size, 4 * width, _LAYOUT):
                memory: Any = (c_uint32 * (width * height)).from_address(surface.pixels)
                yield np.frombuffer(memory, np.uint32).reshape(height, width)
                return
        if self._copy.shape != (height, width):
            self._copy = np.zeros((height, width), np.uint32)
        pixels = self._copy
        upload = self._upload = self._renderer.fitted(self._upload, size, opaque=True)
        area = (0, top, width, bottom - top)
        rows, memory_of_rows = sdl2.SDL_Rect(*area), (address(pixels[top:]), 4 * width)
        self._renderer.read_rows(rows, _LAYOUT, *memory_of_rows)
        yield pixels
        check(sdl2.SDL_UpdateTexture(upload.pointer, rows, *memory_of_rows), "fill a texture")
        self._renderer.copy(upload, area, area)
