"""Prevents a mistake in a file's name, such as `--record main.py`, from destroying that file."""

import os
import re
from typing import Any

from engine.core.errors import EngineError

# How each kind of file that the engine writes begins.
_BEGINNINGS = {
    "replay": rb"steadyloop-replay \d+ ticks=",
    "PNG picture": rb"\x89PNG\r\n",
    "GIF": rb"GIF8[79]a",
    "report": rb'\{\s*"frames": \d+,\s*"seconds":',
}


def check_output(path: Any, kind: str, error: type[EngineError] = EngineError) -> None:
    """Raise an error unless `path` is new, empty, or already a file of this kind.

    A path that cannot be written is not reported here, but by the code that writes the file.
    """
    if not isinstance(path, str | bytes | os.PathLike) or not os.path.isfile(path):
        return
    try:
        with open(path, "rb") as file:
            beginning = file.read(100)
    except OSError as problem:
        raise error(f"{path!s} exists and cannot be read ({problem.strerror}). Choose another name.") from None
    if beginning and not re.match(_BEGINNINGS[kind], beginning):
        raise error(f"{path!s} exists and is not a {kind}, so it was left as it is. Choose another name.")
