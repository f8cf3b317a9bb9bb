"""Opens everything that an engine needs from SDL, and closes it in the reverse order."""

import os
import sys
import threading
from contextlib import ExitStack

from engine.core import checks
from engine.core.errors import EngineError, NoDisplayError
from engine.sdl.canvas_memory import CanvasMemory
from engine.sdl.event_pump import EventPump
from engine.sdl.fonts import Fonts
from engine.sdl.library import check, last_error, require_version, sdl2, set_hint
from engine.sdl.mixer import Mixer
from engine.sdl.pads import Pads
from engine.sdl.renderer import Renderer, driver_names
from engine.sdl.screen import Screen
from engine.sdl.window import Window, opening_size

_UNSEEN_DRIVERS = (b"offscreen", b"dummy", b"evdev")
_HINTS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",  # else `kill` is only an event, and a stuck game survives it
    "SDL_WINDOWS_DPI_SCALING": "1",  # else Windows stretches and blurs the window
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",  # else a release without focus is lost
    "SDL_IME_SHOW_UI": "1",  # the system's own list of candidates
}


class Platform:
    def __init__(
        self, title: str, size: tuple[int, int], renderer: str, *, headless: bool, pixel_perfect: bool
    ) -> None:
        require_version()
        checks.choice("renderer", renderer, ["auto", *driver_names()])
        if renderer == "auto" and (headless or not _may_have_gpu()):
            renderer = "software"  # headless, so that tests see the same pixels on every machine
        with ExitStack() as closers:
            closers.callback(_quit_if_unused)
            _start_video(headless, renderer)
            closers.callback(sdl2.SDL_QuitSubSystem, sdl2.SDL_INIT_VIDEO)
            if not headless:
                _require_display()
            if sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER) == 0:  # a game can do without pads
                closers.callback(sdl2.SDL_QuitSubSystem, sdl2.SDL_INIT_GAMECONTROLLER)

            self.window, self.renderer = _open(title, size, renderer, headless)
            closers.callback(self.window.close)
            closers.callback(self.renderer.close)
            if not headless:
                self.window.show()
            self.screen = Screen(self.window, self.renderer, size, pixel_perfect)
            self.canvas_memory = CanvasMemory(self.window, self.renderer, self.screen)
            self.fonts = Fonts()
            closers.callback(self.fonts.close)
            self.mixer = Mixer(silent=headless)
            closers.callback(self.mixer.close)
            self.pads = pads = Pads()
            closers.callback(pads.close)
            self.events = EventPump(self.window, self.screen, pads, self.mixer)
            closers.callback(self.events.close)
            self._closers = closers.pop_all()

    def close(self) -> None:
        self._closers.close()


def _may_have_gpu() -> bool:
    """Finding out from OpenGL takes a tenth of a second. On Linux, every GPU's driver has a device file."""
    return sys.platform != "linux" or any(map(os.path.exists, ("/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0")))


def _start_video(headless: bool, renderer: str) -> None:
    if not headless and threading.current_thread() is not threading.main_thread():
        raise EngineError("A window must be opened on the main thread. Create the Engine there.")
    for name, value in _HINTS.items():
        set_hint(name, value)
    if headless:
        set_hint("SDL_VIDEODRIVER", "dummy" if renderer == "software" else "offscreen", force=True)
    elif sys.platform == "linux" and not os.environ.keys() & {"WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"}:
        set_hint("SDL_VIDEODRIVER", "x11,kmsdrm,offscreen")  # merely trying Wayland would print an error
    # SDL counts these calls, so several engines can share it.
    status = sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_VIDEO)
    sdl2.SDL_ResetHint(b"SDL_VIDEODRIVER")
    if headless:
        check(status, "start without a window")
    elif status < 0:
        raise NoDisplayError(f"There is no display to open a window on ({last_error()}). Use headless=True.")


def _require_display() -> None:
    # With no display SDL quietly picks a driver that shows nothing, and the game would run unseen.
    if sdl2.SDL_GetCurrentVideoDriver() in _UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        if sdl2.SDL_GetCurrentVideoDriver() == b"dummy":
            raise NoDisplayError("A window cannot open while a headless engine is open. Close that one first.")
        raise NoDisplayError("There is no display to open a window on. Use a desktop, headless=True or --headless.")


def _open(title: str, size: tuple[int, int], driver: str, headless: bool) -> tuple[Window, Renderer]:
    # On X11 the software renderer would otherwise show its picture through OpenGL, emulated or not.
    if driver == "software" and sdl2.SDL_GetCurrentVideoDriver() in (b"x11", *_UNSEEN_DRIVERS):
        set_hint("SDL_FRAMEBUFFER_ACCELERATION", "0")
    with ExitStack() as closers:
        window = Window(title, size if headless else opening_size(size, 1))
        closers.callback(window.close)
        if not headless:
            window.fit_to_pixels(size)
        renderer = Renderer(window, None if driver == "auto" else driver)
        closers.callback(renderer.close)
        if driver != "auto" or not renderer.is_emulated():
            closers.pop_all()
            return window, renderer
    return _open(title, size, "software", headless)  # several times faster than emulated OpenGL


def _quit_if_unused() -> None:
    if not sdl2.SDL_WasInit(0):
        sdl2.SDL_Quit()
