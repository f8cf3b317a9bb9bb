"""Where a game may keep files for the current user."""

import os
import re
import sys
import unicodedata
import zlib
from pathlib import Path


def games_folder() -> Path:
    """Holds the user folder of every game. It may not exist yet."""
    if sys.platform == "win32":
        base = os.environ.get("APPDATA") or "~/AppData/Roaming"
    elif sys.platform == "darwin":
        base = "~/Library/Application Support"
    else:
        base = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(os.path.expanduser(base), "steadyloop")


def user_folder(game_id: str) -> Path:
    """The name ends in a checksum of the exact id, because "Pong!" and "Pong?" must not share a folder."""
    game_id = unicodedata.normalize("NFC", game_id)
    checksum = zlib.crc32(game_id.encode(errors="surrogatepass"))
    return games_folder() / f"{_readable(game_id) or 'game'}-{checksum:08x}"


def earlier_user_folders(game_id: str, title: str) -> list[Path]:
    """Where the game's files were before it had an id, and where steadyloop 0.1.0 kept them. Newest first."""
    return [user_folder(title), *(games_folder() / f"{_readable(name)}-game" for name in (title, game_id))]


def _readable(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:60]
