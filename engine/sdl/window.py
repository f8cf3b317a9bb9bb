"""The operating system's window."""

from ctypes import byref, c_int
from typing import NamedTuple

from engine.core.arrays import Pixels
from engine.sdl.library import check, handle, sdl2
from engine.sdl.surfaces import surface_of

_SHARE_OF_DESKTOP = 0.75


class WindowPlan(NamedTuple):
    """What a game asks of its window."""

    title: str
    canvas_size: tuple[int, int]
    headless: bool
    pixel_perfect: bool
    window_size: tuple[int, int] | None = None
    """In points. With None, the window fits the canvas and the desktop."""


def c_text(text: str) -> bytes:
    return text.encode(errors="replace")


def opening_size(canvas_size: tuple[int, int], pixels_per_point: float) -> tuple[int, int]:
    """The largest whole multiple of the canvas that fits well on the desktop, in pixels. A large canvas shrinks."""
    desktop = sdl2.SDL_Rect()
    if sdl2.SDL_GetDisplayUsableBounds(0, byref(desktop)) < 0:
        return canvas_size
    width, height = canvas_size
    room = min(desktop.w / width, desktop.h / height) * pixels_per_point
    scale = max(int(room * _SHARE_OF_DESKTOP), 1) if room >= 1 else room * 0.9
    return max(round(width * scale), 1), max(round(height * scale), 1)


class Window:
    """It starts hidden, because choosing a renderer can make SDL build the window again."""

    def __init__(self, plan: WindowPlan, opengl: bool = False) -> None:
        size = plan.window_size or (plan.canvas_size if plan.headless else opening_size(plan.canvas_size, 1))
        centered = sdl2.SDL_WINDOWPOS_CENTERED
        flags = sdl2.SDL_WINDOW_HIDDEN | sdl2.SDL_WINDOW_RESIZABLE | sdl2.SDL_WINDOW_ALLOW_HIGHDPI
        flags |= sdl2.SDL_WINDOW_OPENGL if opengl else 0
        created = sdl2.SDL_CreateWindow(c_text(plan.title), centered, centered, *size, flags)
        self.handle = handle(created, "open a window")
        self.id: int = sdl2.SDL_GetWindowID(self.handle)
        if not (plan.headless or plan.window_size):
            self.fit_to_pixels(plan.canvas_size)

    @property
    def size(self) -> tuple[int, int]:
        """The size in points, the unit of mouse events. A HiDPI screen has more pixels than points."""
        width, height = c_int(), c_int()
        sdl2.SDL_GetWindowSize(self.handle, byref(width), byref(height))
        return width.value, height.value

    @property
    def size_in_pixels(self) -> tuple[int, int]:
        width, height = c_int(), c_int()
        sdl2.SDL_GetWindowSizeInPixels(self.handle, byref(width), byref(height))
        return width.value, height.value

    def fit_to_pixels(self, canvas_size: tuple[int, int]) -> None:
        """Take the opening size in pixels. At 125%, a whole multiple in points would be a blurred one in pixels.

        Only a window that exists can tell how many pixels a point has.
        """
        density = max(self.size_in_pixels) / max(self.size)
        if density == 1:
            return
        width, height = opening_size(canvas_size, density)
        self.resize((max(round(width / density), 1), max(round(height / density), 1)))
        # Not every number of pixels is a whole number of points. A pixel too many is hidden, but one too few blurs.
        points, pixels = self.size, self.size_in_pixels
        centered = sdl2.SDL_WINDOWPOS_CENTERED
        self.move(centered, centered, points[0] + (pixels[0] < width), points[1] + (pixels[1] < height))

    @property
    def refresh_rate(self) -> int:
        """A rough figure, and 60 when the system gives none."""
        mode = sdl2.SDL_DisplayMode()
        display = max(sdl2.SDL_GetWindowDisplayIndex(self.handle), 0)
        known = sdl2.SDL_GetCurrentDisplayMode(display, byref(mode)) == 0 and mode.refresh_rate > 0
        return int(mode.refresh_rate) if known else 60

    @property
    def fullscreen(self) -> bool:
        return bool(sdl2.SDL_GetWindowFlags(self.handle) & sdl2.SDL_WINDOW_FULLSCREEN)

    def set_fullscreen(self, on: bool) -> None:
        flags = sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP if on else 0
        check(sdl2.SDL_SetWindowFullscreen(self.handle, flags), "switch fullscreen")

    def set_title(self, title: str) -> None:
        sdl2.SDL_SetWindowTitle(self.handle, c_text(title))

    def set_icon(self, pixels: Pixels) -> None:
        with surface_of(pixels) as surface:
            sdl2.SDL_SetWindowIcon(self.handle, surface)

    def resize(self, size: tuple[int, int]) -> None:
        sdl2.SDL_SetWindowSize(self.handle, *size)

    @property
    def place(self) -> tuple[int, int, int, int]:
        x, y = c_int(), c_int()
        sdl2.SDL_GetWindowPosition(self.handle, byref(x), byref(y))
        return x.value, y.value, *self.size

    def move(self, x: int, y: int, width: int, height: int) -> None:
        self.resize((width, height))
        sdl2.SDL_SetWindowPosition(self.handle, x, y)

    def show(self) -> None:
        sdl2.SDL_ShowWindow(self.handle)

    def close(self) -> None:
        if self.handle:
            sdl2.SDL_DestroyWindow(self.handle)
            self.handle = None
