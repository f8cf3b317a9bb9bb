"""Starts and stops SDL's video subsystem, which must run before a window can open."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from engine.core.errors import EngineError, NoDisplayError
from engine.sdl.library import check, last_error, require_version, sdl2, set_hint

UNSEEN_DRIVERS = (b"offscreen", b"dummy", b"evdev")
_HINTS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",  # Otherwise `kill` is only an event, and a stuck game survives it.
    "SDL_WINDOWS_DPI_SCALING": "1",  # Otherwise Windows stretches and blurs the window.
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",  # Otherwise a button's release is lost while there is no focus.
    "SDL_IME_SHOW_UI": "1",  # The input method shows its own list of candidates.
}


@contextmanager
def video_subsystem(headless: bool, needs_opengl: bool) -> Iterator[None]:
    require_version()
    try:
        _start_video(headless, needs_opengl)
        try:
            if not headless:
                _require_display()
            yield
        finally:
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)
    finally:
        if not sdl2.SDL_WasInit(0):  # Another engine may still be using SDL.
            sdl2.SDL_Quit()


def _start_video(headless: bool, needs_opengl: bool) -> None:
    if not headless and threading.current_thread() is not threading.main_thread():
        raise EngineError("A window must be opened on the main thread. Create the Engine there.")
    for name, value in _HINTS.items():
        set_hint(name, value)
    if headless:
        set_hint("SDL_VIDEODRIVER", "offscreen" if needs_opengl else "dummy", force=True)
    elif sys.platform == "linux" and not os.environ.keys() & {"WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"}:
        set_hint("SDL_VIDEODRIVER", "x11,kmsdrm,offscreen")  # Merely trying Wayland would print an error.
    # SDL counts these calls, so several engines can share it.
    status = sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_VIDEO)
    sdl2.SDL_ResetHint(b"SDL_VIDEODRIVER")
    if headless:
        check(status, "start without a window")
    elif status < 0:
        raise NoDisplayError(f"There is no display to open a window on ({last_error()}). Use headless=True.")


def _require_display() -> None:
    # With no display SDL quietly picks a driver that shows nothing, and the game would run unseen.
    if sdl2.SDL_GetCurrentVideoDriver() in UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        if sdl2.SDL_GetCurrentVideoDriver() == b"dummy":
            raise NoDisplayError("A window cannot open while a headless engine is open. Close that one first.")
        raise NoDisplayError("There is no display to open a window on. Use a desktop, headless=True or --headless.")
