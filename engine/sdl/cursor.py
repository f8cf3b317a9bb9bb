"""The system's mouse cursor. The system draws it, so it follows the mouse at once at any frame rate."""

from typing import Any

from engine.core.arrays import Pixels
from engine.core.errors import warn
from engine.sdl.library import last_error, sdl2
from engine.sdl.screen import Screen
from engine.sdl.surfaces import surface_of


class SystemCursor:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._handle: Any = None
        self._is_hidden = self._has_warned = False

    @property
    def scale(self) -> float:
        """How many pixels of a cursor's picture cover one pixel of the canvas."""
        # Windows shows a cursor's picture in real pixels. The other systems show it in points.
        unit = self._screen.pixels_per_point if sdl2.SDL_GetCurrentVideoDriver() == b"windows" else 1
        return self._screen.area_in_points.width * unit / self._screen.size[0]

    def show_picture(self, pixels: Pixels, hot_x: int, hot_y: int) -> None:
        with surface_of(pixels) as surface:
            created = sdl2.SDL_CreateColorCursor(surface, hot_x, hot_y)
        if created:
            sdl2.SDL_SetCursor(created)
        elif not self._has_warned:
            self._has_warned = True
            warn(f"This system cannot show the game's cursor, so the arrow is shown: {last_error()}")
        self._change(created, is_hidden=False)

    def show_arrow(self) -> None:
        self._change(None, is_hidden=False)

    def hide(self) -> None:
        self._change(None, is_hidden=True)

    def close(self) -> None:
        self.show_arrow()  # SDL has one cursor for the whole process, and another engine may go on.

    def _change(self, handle: Any, is_hidden: bool) -> None:
        if is_hidden != self._is_hidden:
            sdl2.SDL_ShowCursor(sdl2.SDL_DISABLE if is_hidden else sdl2.SDL_ENABLE)
        if self._handle:
            sdl2.SDL_FreeCursor(self._handle)  # If it is still in use, SDL goes back to the arrow.
        self._handle, self._is_hidden = handle, is_hidden
