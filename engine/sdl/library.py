"""Loads SDL and turns its return values into errors."""

import ctypes.util
import os
from ctypes import CFUNCTYPE, c_void_p, cast
from typing import Any

import sdl2dll  # before PySDL2, which otherwise warns about where its libraries came from

from engine.core.errors import EngineError

# PySDL2 searches the system for each library even when it has been given one, and on Linux that starts
# dozens of processes. It takes its own reference to this function as it is imported, for its add-ons too.
_find_library = ctypes.util.find_library
if os.environ.get("PYSDL2_DLL_PATH") == sdl2dll.get_dllpath():
    ctypes.util.find_library = lambda name: None
try:
    import sdl2
finally:
    ctypes.util.find_library = _find_library

__all__ = ["check", "direct", "handle", "last_error", "require_version", "sdl2", "set_hint"]

_OLDEST = (2, 28, 0)


def require_version() -> None:
    found = tuple(sdl2.dll.version_tuple)
    if found < _OLDEST:
        raise EngineError(
            f"SDL {'.'.join(map(str, found))} is too old; steadyloop needs 2.28 or later. "
            "Unset PYSDL2_DLL_PATH so that the copy from pysdl2-dll is used."
        )


def last_error() -> str:
    return str(sdl2.SDL_GetError().decode(errors="replace"))


def check(status: int, action: str) -> int:
    """For calls that fail with a negative number."""
    if status < 0:
        raise EngineError(f"SDL could not {action}: {last_error()}.")
    return status


def handle(pointer: Any, action: str) -> Any:
    """For calls that fail with NULL."""
    check(0 if pointer else -1, action)
    return pointer


def set_hint(name: str, value: str, *, force: bool = False) -> None:
    """Unless forced, an environment variable of the same name wins."""
    priority = sdl2.SDL_HINT_OVERRIDE if force else sdl2.SDL_HINT_NORMAL
    sdl2.SDL_SetHintWithPriority(name.encode(), value.encode(), priority)


def direct(name: str, result: Any, *parameters: Any) -> Any:
    """An SDL function without PySDL2's wrapper, for calls in every frame and for passing addresses."""
    return CFUNCTYPE(result, *parameters)(cast(getattr(sdl2.dll.dll._dll, name), c_void_p).value or 0)
