"""Measures text for game logic that must get the same answer on every system.

A `Pen` cannot promise that. Its widths depend on the version of FreeType, and an installed font differs between
systems. A ruler uses only the bundled font's widths at 12 pixels, which are whole numbers in the font's file.
"""

from engine.graphics.text.layout import Typesetter

_EXACT_SIZE, _EXACT_LINE_HEIGHT = 12, 16


class Ruler(dict[str, int]):
    """Maps a character, or a pair, to the width of the last one. It rounds up, and it does not kern."""

    def __init__(self, typesetter: Typesetter, size: int) -> None:
        self.line_height = -(-_EXACT_LINE_HEIGHT * size // _EXACT_SIZE)
        self._size, self._glyphs = size, typesetter.glyphs
        self._face = typesetter.pen(None, _EXACT_SIZE).face._replace(is_hinted=False)

    def __missing__(self, pair: str) -> int:
        character = pair[-1]
        if len(pair) > 1:
            return self[character]
        exact = self._glyphs.advance(self._face, character) if self._glyphs.has(self._face, character) else _EXACT_SIZE
        width = self[character] = -(-exact * self._size // _EXACT_SIZE)
        return width
