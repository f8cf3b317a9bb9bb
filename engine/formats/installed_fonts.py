"""Finds an installed font by its family name. One library asks the system for the files, and another reads them."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from engine.core.errors import EngineError, missing_extra, suggestion
from engine.formats.files import read_bytes

_FILE_NAME = re.compile(r"[/\\\0]|\.[a-z][a-z0-9]{1,4}$", re.IGNORECASE)
# These are numbers in a font's table of names: the family, the full name, and the family that has all weights.
_NAME_IDS = (1, 4, 16)
_REGULAR_WEIGHT, _NORMAL_WIDTH, _ITALIC_BIT = 400, 5, 1
_OFFSETS_START = 12  # In a collection, a list with the 4-byte offset of each face starts here.


class Face(NamedTuple):
    """One font in a file. A collection (.ttc) holds several, such as Gulim and Dotum."""

    path: Path
    number: int

    def read(self) -> bytes:
        """Return the file with this face listed first, because the first face is the one that gets opened."""
        data = read_bytes(self.path)
        if not self.number:
            return data
        place = _OFFSETS_START + 4 * self.number
        return data[:_OFFSETS_START] + data[place : place + 4] + data[_OFFSETS_START + 4 :]


class InstalledFonts:
    """The fonts of this computer. They are listed when the first one is asked for."""

    def find(self, family: str) -> Face:
        if found := self._by_name.get(_folded(family)):
            return found[1]
        names = (name for name, _ in self._by_name.values())
        hint = suggestion(family, names) or " Install it, or put its file in the game's folder."
        raise EngineError(f"No font called {family!r} is installed on this computer.{hint}")

    @cached_property
    def _by_name(self) -> dict[str, tuple[str, Face]]:
        """The plainest face that has each name comes last, so that it replaces the bold and italic ones."""
        return {_folded(name): (name, face) for _, face, name in sorted(_named_faces(), reverse=True)}


def is_family_name(name: Any) -> bool:
    """Whether `name` is a text with no folder and no ending such as ".ttf"."""
    return isinstance(name, str) and bool(name) and not _FILE_NAME.search(name)


def _named_faces() -> list[tuple[tuple[int, ...], Face, str]]:
    import logging  # It is slow to import, and most games use no installed font.

    feature = "Finding an installed font by its family name"
    try:
        import find_system_fonts_filename as system
    except ImportError as error:
        raise missing_extra(feature, "fonts", "FindSystemFontsFilename", "find_system_fonts_filename", error) from None
    try:
        import fontTools  # noqa: F401
    except ImportError as error:
        raise missing_extra(feature, "fonts", "fonttools", "fontTools", error) from None
    try:
        files = system.get_system_fonts_filename()
    except (system.FindSystemFontsFilenameException, OSError) as error:
        raise EngineError(f"The installed fonts cannot be listed: {error}. Use a font file instead.") from None

    found: list[tuple[tuple[int, ...], Face, str]] = []
    log = logging.getLogger("fontTools")
    level = log.level
    log.setLevel(logging.CRITICAL)  # The small faults of other fonts are no concern of the game's.
    try:
        for file in files:
            with suppress(Exception):  # A damaged font can fail in any way, and the others should still be found.
                found += _faces_in(Path(file))
    finally:
        log.setLevel(level)
    return found


def _faces_in(path: Path) -> Iterator[tuple[tuple[int, ...], Face, str]]:
    """Yield each name of each face, after numbers that say how far the face is from the regular style."""
    from fontTools.ttLib import TTFont

    with path.open("rb") as file:
        for number in count():
            font = TTFont(file, fontNumber=number, lazy=True)
            distance: tuple[int, ...] = (0, 0, 0)
            if style := font.get("OS/2"):
                width, weight = abs(style.usWidthClass - _NORMAL_WIDTH), abs(style.usWeightClass - _REGULAR_WEIGHT)
                distance = (style.fsSelection & _ITALIC_BIT, width, weight)
            for record in font["name"].names:
                if record.nameID in _NAME_IDS:
                    yield distance, Face(path, number), record.toUnicode(errors="replace")
            if number + 1 >= getattr(font.reader, "numFonts", 1):
                return


def _folded(name: str) -> str:
    return "".join(unicodedata.normalize("NFC", name).casefold().split())
