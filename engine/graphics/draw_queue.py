"""Collects the records of single draw calls until they are handed to the backend together."""

from io import BytesIO

import numpy as np

from engine.graphics.render.flags import TEXT
from engine.graphics.render.records import PICTURE_LAYOUT, Records, copied_rows
from engine.graphics.text.layout import Typesetter


class DrawQueue:
    """A line of text waits as one record. All lines become glyphs at once, which numpy does much faster."""

    def __init__(self, typesetter: Typesetter) -> None:
        self._records = BytesIO()
        self.write = self._records.write
        """Adds one record."""
        self.lines: list[tuple[str, int, float]] = []
        """For each TEXT record: the line, its pen's number, and the share of its width that lies left of x."""
        self.points = bytearray()
        """The corners of the PATH records."""
        self._typesetter = typesetter

    @property
    def waiting(self) -> bool:
        return self._records.tell() > 0

    def clear(self) -> None:
        self._records.seek(0)  # The buffer keeps its memory for the next frame.
        self.lines.clear()
        self.points.clear()

    def take(self) -> Records:
        """Empty the queue. In the result, each line of text has been replaced by its glyphs."""
        try:
            length = self._records.tell()
            self._records.seek(0)
            rows = np.frombuffer(self._records.read(length), PICTURE_LAYOUT)
            return Records(self._with_glyphs(rows) if self.lines else rows, bytes(self.points))
        finally:
            self.clear()

    def _with_glyphs(self, rows: np.ndarray) -> np.ndarray:
        line, entry, offset = self._typesetter.glyphs(self.lines)
        glyphs: slice | np.ndarray = slice(None)
        if len(rows) == len(self.lines):
            rows = copied_rows(rows, line)
        else:
            is_text = rows["flags"] & TEXT != 0
            copies = np.ones(len(rows), np.intp)
            copies[is_text] = np.bincount(line, minlength=len(self.lines))
            source = np.arange(len(rows)).repeat(copies)
            rows, glyphs = copied_rows(rows, source), is_text.take(source).nonzero()[0]
        rows["entry"][glyphs] = entry
        rows["position"][glyphs] += offset
        return rows
