"""Turns the labels that `canvas.text` has queued into the records of their glyphs."""

from itertools import accumulate, chain, compress, repeat
from operator import itemgetter, ne
from struct import Struct
from typing import NamedTuple

import numpy as np

from engine.graphics.render.records import PICTURE_LAYOUT
from engine.graphics.text.form import Label
from engine.graphics.text.layout import Typesetter, is_one_line
from engine.graphics.text.line_setter import snapped
from engine.graphics.text.rich_runs import RichRunMaker
from engine.graphics.text.runs import Run, RunMaker, faded

_RECORD_BYTES = PICTURE_LAYOUT.itemsize
_ORIGIN_LAYOUT = np.dtype([("position", "c8"), ("color", "u4")])
_pack_origin = Struct("2fI").pack
_unpack_point = Struct("2f").unpack
_first, _second, _bytes_before = itemgetter(0), itemgetter(1), itemgetter(3)

Insertions = list[tuple[int, memoryview]]
"""Stretches of glyph records. Each comes with the number of bytes of other records that are drawn before it."""


class _Group(NamedTuple):
    """The labels that were queued together, and what became of them."""

    labels: list[Label]
    density: float
    pieces: list[tuple[bytes, bytes]]
    """For each label: the records of its glyphs, and the origin and colour that each of those records is given."""
    insertions: Insertions


_NO_GROUP = _Group([], 0.0, [], [])


class LabelBuilder:
    """A frame hands over its labels in several groups if the view, the clip or the target changes.

    Each group is compared with the one that had the same turn in the frame before. Only what differs is built again.
    """

    def __init__(self, typesetter: Typesetter) -> None:
        self.typesetter = typesetter
        self._maker = RunMaker(typesetter)
        self._rich_maker = RichRunMaker(self._maker, typesetter.glyphs.atlas)
        self._groups: dict[int, _Group] = {}
        self._turn = 0

    def end_frame(self, were_glyphs_dropped: bool) -> None:
        are_entries_gone = self._maker.end_frame(were_glyphs_dropped) | self._rich_maker.end_frame(were_glyphs_dropped)
        if are_entries_gone or len(self._groups) > self._turn:
            self._groups.clear()
        self._turn = 0

    def build(self, labels: list[Label], density: float) -> Insertions:
        """`density` is how many real pixels lie along one of the labels' units."""
        self._turn += 1
        density = round(density, 9)  # A camera that turns changes the last digits, although it does not zoom.
        last = self._groups.get(self._turn, _NO_GROUP)
        if last.density != density:
            last = _NO_GROUP
        elif last.labels == labels:
            return last.insertions
        pieces, is_final = self._pieces(labels, density, last)
        insertions = _assembled(labels, pieces)
        if is_final:
            self._groups[self._turn] = _Group(labels.copy(), density, pieces, insertions)
        return insertions

    def _pieces(self, labels: list[Label], density: float, last: _Group) -> tuple[list[tuple[bytes, bytes]], bool]:
        """Also returns whether the pieces may be used again in later frames."""
        pieces = last.pieces[: len(labels)] + [(b"", b"")] * (len(labels) - len(last.pieces))
        changed = compress(range(len(labels)), chain(map(ne, labels, last.labels), repeat(True)))
        current, is_final = None, True
        for index in changed:
            text, (form, tint), point, _ = labels[index]
            if form is not current:
                current, (rendering, setters) = form, self._maker.tools(form, density)
                is_final = is_final and rendering.is_final
                is_plain = len(setters) == 1 and form.wrap is None
                write, across = setters[0].write, form.anchor.real
                down = snapped(-form.anchor.imag * form.pen.line_height, density)
            x, y = _unpack_point(point)
            if not isinstance(text, str):
                pieces[index] = _piece(self._rich_maker.runs(text, form, density), x, y, tint, False)
            # Scores and names change often. One plain line needs no layout, since the setter finds its width.
            elif is_plain and ((text.isascii() and text.isprintable()) or is_one_line(text)):
                records, width = write(text)
                if across:
                    x += snapped(-across * width, density)
                pieces[index] = records, _pack_origin(x, y + down, tint) * (len(records) // _RECORD_BYTES)
            else:
                pieces[index] = _piece(self._maker.runs(text, form, density), x, y, tint, form.is_merged)
        return pieces, is_final


def _piece(runs: list[Run], x: float, y: float, tint: int, is_faded: bool) -> tuple[bytes, bytes]:
    glyphs, origins = [], []
    for records, right, down, color in runs:
        if color is None:
            color = tint
        elif is_faded:  # The text is too large to merge, so each layer fades by itself.
            color = faded(color, tint >> 24)
        glyphs.append(records)
        origins.append(_pack_origin(x + right, y + down, color) * (len(records) // _RECORD_BYTES))
    return b"".join(glyphs), b"".join(origins)


def _assembled(labels: list[Label], pieces: list[tuple[bytes, bytes]]) -> Insertions:
    """Move and colour all glyphs at once, and cut them apart where other records lie between two labels."""
    records = list(map(_first, pieces))
    glyphs = memoryview(bytearray().join(records))
    rows, origins = np.frombuffer(glyphs, PICTURE_LAYOUT), np.frombuffer(b"".join(map(_second, pieces)), _ORIGIN_LAYOUT)
    position = rows["position"]
    position += origins["position"]
    rows["color"] = origins["color"]
    if _bytes_before(labels[0]) == _bytes_before(labels[-1]):
        return [(_bytes_before(labels[0]), glyphs)]
    insertions, start = [], 0
    for before, end in dict(zip(map(_bytes_before, labels), accumulate(map(len, records)), strict=True)).items():
        insertions.append((before, glyphs[start:end]))
        start = end
    return insertions
