"""Collects the records of single draw calls until they are handed to the backend together."""

from io import BytesIO

import numpy as np

from engine.graphics.render.records import PICTURE_LAYOUT, Records
from engine.graphics.text.form import Label
from engine.graphics.text.labels import LabelBuilder
from engine.graphics.text.layout import Typesetter


class DrawQueue:
    """Text waits beside the records, because its glyphs depend on the size that it will be shown at."""

    def __init__(self, typesetter: Typesetter) -> None:
        self._records = BytesIO()
        self.write = self._records.write
        """Adds one record."""
        self.tell = self._records.tell
        """Returns how many bytes of records are queued."""
        self.lines: list[Label] = []
        """The calls of `canvas.text`."""
        self.points = bytearray()
        """The corners of the PATH records."""
        self.label_builder = LabelBuilder(typesetter)

    @property
    def waiting(self) -> bool:
        return self._records.tell() > 0 or len(self.lines) > 0

    def clear(self) -> None:
        self._records.seek(0)  # The buffer keeps its memory for the next frame.
        self.lines.clear()
        self.points.clear()

    def take(self, density: float) -> Records:
        """Empty the queue. In the result, the glyphs of each text stand at its place among the other records.

        `density` is how many real pixels lie along one unit of the records.
        """
        try:
            length = self._records.tell()
            self._records.seek(0)
            data = self._with_glyphs(length, density) if self.lines else self._records.read(length)
            return Records(np.frombuffer(data, PICTURE_LAYOUT), bytes(self.points))
        finally:
            self.clear()

    def _with_glyphs(self, length: int, density: float) -> bytes:
        parts: list[bytes | memoryview] = []
        read, start = self._records.read, 0
        for before, glyphs in self.label_builder.build(self.lines, density):
            parts += read(before - start), glyphs
            start = before
        parts.append(read(length - start))
        return b"".join(parts)
