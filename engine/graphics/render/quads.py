"""What is to be drawn, as columns. Images, batches, glyphs, tiles and shapes all take this form.

Points are complex numbers, x + yj. One numpy call then moves both coordinates, and a rotation is a
multiplication.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Array
from engine.core.geometry import Rect

WHITE = 0xFFFFFFFF
FLIPS, BLEND_SHIFT, ON_SCREEN = 3, 2, 16
"""`Quads.flags` holds FLIP_X and FLIP_Y, the blend mode's index, and whether the view is ignored."""
FILL = 3
"""A blend index for large, upright, opaque solids: the software renderer fills far faster than it blends."""


class View(NamedTuple):
    """From the world to the canvas: point * turn + shift."""

    turn: complex = 1 + 0j
    shift: complex = 0j

    def area_shown(self, area: Rect) -> Rect:
        """The smallest upright area of the world that holds this area of the canvas."""
        half = complex(area.width, area.height) / 2
        center = (complex(area.x, area.y) + half - self.shift) / self.turn
        a, b = half / self.turn, half.conjugate() / self.turn
        across, down = max(abs(a.real), abs(b.real)), max(abs(a.imag), abs(b.imag))
        return Rect(center.real - across, center.imag - down, 2 * across, 2 * down)


SCREEN = View()


@dataclass(slots=True)
class Quads:
    """Each field but `position` is an array with a row for each quad, or one value for all of them."""

    position: Array
    entry: Any
    angle: Any = 0.0
    scale: Any = 1 + 1j
    anchor: Any = 0j
    color: Any = WHITE
    flags: Any = 0
    among: Array | None = None
    """If given, the few entries that a long `entry` column holds the places of. It spares looking at every row.

    `flags` is then one value for all.
    """

    def rows(self, index: Any) -> Quads:
        columns = (self.position, self.entry, self.angle, self.scale, self.anchor, self.color, self.flags)
        some = Quads(*[column[index] if type(column) is np.ndarray else column for column in columns])
        some.among = self.among
        return some

    def spelled_out(self) -> Quads:
        """A copy whose `entry` column is its own, and has each row's very entry."""
        quads, entry = self.rows(slice(None)), self.entry if self.among is None else self.among.take(self.entry)
        quads.entry, quads.among = np.full(len(self.position), entry, np.intp), None
        return quads

    def unfolded(self, rows: Array, owner: Array) -> tuple[Quads, Any]:
        """With each of `rows` as many times as the sorted `owner` holds its number; and where those copies lie."""
        count = len(self.position)
        if len(rows) == count:
            return self.rows(owner), slice(None)
        copies, is_copy = np.ones(count, np.intp), np.zeros(count, bool)
        copies[rows], is_copy[rows] = np.bincount(owner, minlength=len(rows)), True
        source = np.arange(count).repeat(copies)
        return self.rows(source), is_copy.take(source).nonzero()[0]

    def flagged(self, flag: int) -> Array:
        """The numbers of the rows that have it."""
        flags = self.flags & flag
        return (flags != 0).nonzero()[0] if varies(flags) else np.arange(len(self.position) if flags else 0)

    def assign(self, name: str, rows: Any, values: Any, kind: type) -> None:
        """Change some rows of a column, which may have been one value for all."""
        column: Array = np.empty(len(self.position), kind)
        column[:], column[rows] = getattr(self, name), values
        setattr(self, name, column)


def varies(column: Any) -> bool:
    return type(column) is np.ndarray


def differs(column: Any, default: complex) -> bool:
    return type(column) is np.ndarray or bool(column != default)


def picked(column: Any, rows: Array) -> Any:
    return column.take(rows, axis=0) if type(column) is np.ndarray else column


def shared(column: Any) -> Any:
    """One value in place of a column that holds nothing else. The vertex builder is quicker with that."""
    if type(column) is not np.ndarray or not len(column):
        return column
    first = column.item(0)
    if first != column.item(-1):
        return column
    bits = column.view(np.int64) if column.itemsize == 8 else column  # complex numbers compare slowly
    return column if np.count_nonzero(bits != bits[0]) else first


def blend_of(flags: Any) -> Any:
    return flags >> BLEND_SHIFT & 3


def looked_up(table: Array, rows: Any) -> Any:
    """Each way is the quicker one for its case."""
    return table.take(rows) if type(rows) is np.ndarray else table[rows]
