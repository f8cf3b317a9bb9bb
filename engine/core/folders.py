"""Where a game may keep files for the current user."""

import os
import re
import sys
from pathlib import Path


def user_folder(title: str) -> Path:
    """It may not exist yet. The suffix keeps a title such as "Con" from being a reserved name on Windows."""
    if sys.platform == "win32":
        base = os.environ.get("APPDATA") or "~/AppData/Roaming"
    elif sys.platform == "darwin":
        base = "~/Library/Application Support"
    else:
        base = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    name = re.sub(r"\W+", "-", title).strip("-")[:60]
    return Path(os.path.expanduser(base), "steadyloop", f"{name}-game")
