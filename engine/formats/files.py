"""Finds and reads a game's files. A path that works on Windows works on every system."""

import os
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from reprlib import repr as brief
from typing import Any

from engine.core.errors import EngineError, suggestion

FileName = str | os.PathLike[str]
MAX_FILE_BYTES = 256 << 20


def as_path(name: Any) -> Path:
    """Return `name` as a path. A backslash separates folders on every system."""
    text = os.fspath(name) if isinstance(name, str | os.PathLike) else None
    if not isinstance(text, str) or not text or "\0" in text:
        raise EngineError(f'{brief(name)} is not a file name. Use one such as "hero.png".')
    return Path(text.replace("\\", "/"))


def find_file(name: Any, folders: Sequence[Path]) -> Path:
    """Return the file called `name` from the first of `folders` that has it."""
    relative = as_path(name)
    places = list(dict.fromkeys(folder / relative for folder in folders))
    for place in places:
        if found := existing_file(place):
            return found
    neighbours = (entry for place in places for entry in _entries(place.parent))
    hint = suggestion(relative.name, neighbours) or " Check the name and the folder."
    raise EngineError(f"Cannot find {str(name)!r}. Looked for {' and '.join(map(str, places))}.{hint}")


def existing_file(path: Path) -> Path | None:
    """Return `path`, or the one file whose name differs only in letter case or in how its Hangul is encoded."""
    found = _existing(path)
    return found if found and os.path.isfile(found) else None


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise EngineError(f"{path} is over {limit >> 20} MB, the limit for such a file. Make it smaller.")
        return path.read_bytes()
    except OSError as error:
        raise EngineError(f"Cannot read {path}: {error.strerror}. Check the file and its permissions.") from None


def _existing(path: Path) -> Path | None:
    if os.path.exists(path):
        return path
    found = Path(path.anchor)
    for part in path.parts[1 if path.anchor else 0 :]:
        if not os.path.exists(found / part):
            matches = [entry for entry in _entries(found) if _folded(entry) == _folded(part)]
            if len(matches) > 1:
                raise EngineError(f"{part!r} could be any of {sorted(matches)} in {found}. Spell it exactly.")
            if not matches:
                return None
            part = matches[0]
        found /= part
    return found


def _entries(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)
    except (OSError, UnicodeError):
        return []


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
