"""Loads SDL and turns its return values into errors."""

import ctypes
import os
from contextlib import nullcontext
from ctypes import CFUNCTYPE, c_void_p, cast
from typing import Any

import sdl2dll  # This comes before PySDL2, which otherwise warns about where its libraries came from.

from engine.core.errors import EngineError
from engine.core.process_tuning import no_library_search

with no_library_search() if os.environ.get("PYSDL2_DLL_PATH") == sdl2dll.get_dllpath() else nullcontext():
    import sdl2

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
    """Raise an `EngineError` if an SDL call returned a negative number."""
    if status < 0:
        raise EngineError(f"SDL could not {action}: {last_error()}.")
    return status


def handle(pointer: Any, action: str) -> Any:
    """Raise an `EngineError` if an SDL call returned NULL."""
    check(0 if pointer else -1, action)
    return pointer


def set_hint(name: str, value: str, *, force: bool = False) -> None:
    """Set one of SDL's hints. An environment variable of the same name is used instead, unless `force` is true."""
    priority = sdl2.SDL_HINT_OVERRIDE if force else sdl2.SDL_HINT_NORMAL
    sdl2.SDL_SetHintWithPriority(name.encode(), value.encode(), priority)


def direct(name: str, result: Any, *parameters: Any) -> Any:
    """Return an SDL function without PySDL2's wrapper. It is faster to call, and it can take plain addresses."""
    library = ctypes.CDLL(sdl2.get_dll_file())  # It is loaded already, so this only finds it again.
    return CFUNCTYPE(result, *parameters)(cast(getattr(library, name), c_void_p).value or 0)
