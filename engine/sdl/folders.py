"""Where a game may keep files for the current user."""

import os
import re
from ctypes import c_char_p, c_void_p, string_at
from pathlib import Path

from engine.sdl.library import direct, handle

_pref_path = direct("SDL_GetPrefPath", c_void_p, c_char_p, c_char_p)
_free = direct("SDL_free", None, c_void_p)


def user_folder(title: str) -> Path:
    """Made if it is missing. The suffix keeps a title such as "Con" from being a reserved name on Windows."""
    name = re.sub(r"\W+", "-", title).strip("-")[:60]
    address = handle(_pref_path(b"steadyloop", f"{name}-game".encode()), "make the game's folder for this user")
    try:
        return Path(os.fsdecode(string_at(address)))
    finally:
        _free(address)
