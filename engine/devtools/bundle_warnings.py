"""Picks the warnings that a game's developer can act on out of all that PyInstaller reports."""

import re
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

_LOG_PREFIX = re.compile(r"^\d+ (?:WARNING|DEPRECATION): ", re.MULTILINE)
# SDL's add-ons ask for SDL by a name that its file does not have. They find it, because it is loaded before them.
_HARMLESS = re.compile(r"could not resolve 'libSDL2-[^']*', dependency of .*sdl2dll")
_NOT_IMPORTED = re.compile(r"^(missing|invalid) module named '?([\w.]+)'? - imported by (.*)$", re.MULTILINE)
_IMPORTER = re.compile(r"(.+?) \(((?:top-level|delayed|conditional|optional|, )+)\)(?:, |$)")


def log_warnings(log: str) -> list[str]:
    """Return the warnings in PyInstaller's output, each of them once."""
    warnings = dict.fromkeys(message.strip() for message in _LOG_PREFIX.split(log)[1:])
    return [warning for warning in warnings if not _HARMLESS.search(warning)]


def import_warnings(report: str, script: Path) -> Iterator[str]:
    """Yield a warning for each module that the game's own code imports and the bundle lacks.

    `report` is PyInstaller's list of all missing modules. It is long, because libraries try many optional imports.
    """
    own = {path.stem for path in script.parent.iterdir() if path.suffix == ".py" or path.is_dir()}
    for status, module, importers in _NOT_IMPORTED.findall(report):
        needed_by = [
            script.name if importer == str(script) else importer
            for importer, how in _IMPORTER.findall(importers)
            if how in ("top-level", "delayed") and (importer == str(script) or importer.partition(".")[0] in own)
        ]
        if not needed_by:
            continue
        package = module.partition(".")[0]
        if status == "invalid":
            yield f"{needed_by[0]} imports {module}, which has a syntax error and was left out."
        # If the package exists, the missing name may be a function and not a module.
        elif package not in own and not find_spec(package):
            yield f"{needed_by[0]} imports {package}, which is not installed and was left out."
