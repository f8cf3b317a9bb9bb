"""Where a game may keep files for the current user."""

import os
import re
import sys
import unicodedata
import zlib
from pathlib import Path


def games_folder() -> Path:
    """Return the folder that holds the user folder of every game. It may not exist yet."""
    if sys.platform == "win32":
        base = os.environ.get("APPDATA") or "~/AppData/Roaming"
    elif sys.platform == "darwin":
        base = "~/Library/Application Support"
    else:
        base = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(os.path.expanduser(base), "steadyloop")


def user_folder(game_id: str) -> Path:
    """Return a game's user folder. Its name ends in a checksum of the id, so "Pong!" and "Pong?" do not share one."""
    game_id = unicodedata.normalize("NFC", game_id)
    checksum = zlib.crc32(game_id.encode(errors="surrogatepass"))
    return games_folder() / f"{_readable(game_id) or 'game'}-{checksum:08x}"


def earlier_user_folders(game_id: str, title: str) -> list[Path]:
    """Return the folders in which the game may have kept its files before, the newest first.

    They are the folder from before the game had an id, and the folders that steadyloop 0.1.0 used.
    """
    return [user_folder(title), *(games_folder() / f"{_readable(name)}-game" for name in (title, game_id))]


def _readable(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:60]
