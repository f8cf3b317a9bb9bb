"""Describes this game, so that peers can find out before a match whether they have the same one."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.version import VERSION
from engine.net.agreement import GameDescription
from engine.net.messages import to_json

if TYPE_CHECKING:
    from engine.loop.match_request import MatchRequest
    from engine.loop.parts import Parts

_MOST_FILES = 400  # With more, the description would not fit into a message.


def describe_game(parts: Parts, request: MatchRequest) -> GameDescription:
    header, (width, height) = parts.config.header, parts.platform.screen.size
    settings = {
        "id": parts.config.id,
        "steadyloop": VERSION,
        "size": f"{width} x {height}",
        "ticks/s": f"{1 / parts.online.dt:.9g}",
        "actions": _digest(to_json(header.bindings)),
        "start": "command line" if request.is_whole_game else getattr(request.first_state, "__name__", "menu"),
        **header.options,
    }
    details = dict(sorted(_source_files(parts.assets.__engine__.folders.game_folders))[:_MOST_FILES])
    if getattr(sys, "frozen", False):  # A bundle has no source files. Its program holds all of its code.
        details[f"program ({sys.platform})"] = _digest(Path(sys.executable).read_bytes())
    if request.players or parts.config.has_seed:  # A guest that was given no seed takes the host's.
        details["seed"] = str(header.seed)
    return GameDescription(settings, details)


def _source_files(folders: list[Path]) -> Iterator[tuple[str, str]]:
    """Yield the name and digest of each of the game's own modules. Line ends and a BOM make no difference."""
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if not (isinstance(file, str) and file.endswith(".py")) or name.partition(".")[0] == "engine":
            continue
        with suppress(OSError, IndexError):
            path = Path(file)
            folder = path.parents[name.count(".") + (path.stem == "__init__")]
            if folder in folders or (name == "__main__" and folder.resolve() in folders):
                lines = path.read_bytes().removeprefix(b"\xef\xbb\xbf").rstrip().splitlines()
                yield path.relative_to(folder).as_posix(), _digest(b"\n".join(lines))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]
