"""Many pictures as columns. Batches and the tiles of a map are drawn in this form.

Points are complex numbers, x + yj. One numpy call then moves both coordinates, and a rotation is a
multiplication.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from engine.core.arrays import Array
from engine.core.interpolation import interpolated_angle
from engine.graphics.render.flags import STYLED

if TYPE_CHECKING:
    from engine.graphics.render.atlas import Atlas

WHITE = 0xFFFFFFFF


class Frames(NamedTuple):
    """Pictures that are given as frames of one sheet. A backend can then look at the sheet, and not at every row."""

    numbers: Array
    """Each quad's frame."""
    entries: Array
    """Each frame's atlas entry."""


class PreviousTick(NamedTuple):
    """Where the quads were one tick ago."""

    position: Array
    angle: Array | None
    lag: float
    """The share of the way back to these values at which the quads are drawn."""


@dataclass(slots=True)
class Quads:
    """The fields from `entry` to `flags` are each an array with a row for each quad, or one value for all quads."""

    position: Array
    entry: Any
    """The atlas entry. It is not used if there are `frames`."""
    angle: Any = 0.0
    scale: Any = 1 + 1j
    """The factors for x and y as a complex number. A column of real numbers scales both alike."""
    anchor: Any = 0j
    color: Any = WHITE
    flags: Any = 0
    frames: Frames | None = None
    """With these, `flags` is one value for all quads."""
    previous: PreviousTick | None = None

    @classmethod
    def from_records(cls, rows: Array) -> Quads:
        entry, flags = shared(rows["entry"]), shared(rows["flags"])
        quads = cls(rows["position"], entry.astype(np.intp) if varies(entry) else entry, shared(rows["angle"]))
        if differs(flags, 0):
            scale, color = rows["scale"], rows["color"]
            if varies(flags):
                is_plain = flags == 0
                scale, color = np.where(is_plain, np.complex64(1 + 1j), scale), np.where(is_plain, WHITE, color)
            quads.scale, quads.anchor, quads.color = shared(scale), shared(rows["anchor"]), shared(color)
            quads.flags = shared(flags & ~STYLED)
        return quads

    @property
    def entries_used(self) -> Any:
        """Every entry that a quad may show."""
        return self.entry if self.frames is None else self.frames.entries

    def interpolated(self) -> Quads:
        """The quads at their places between the two ticks, with no `previous`."""
        if self.previous is None:
            return self
        position, angle, lag = self.previous
        with np.errstate(all="ignore"):  # NaN is reported later, with the picture's name.
            change = (self.position - position).view(np.float32) * np.float32(lag)
            angle = self.angle if angle is None else interpolated_angle(angle, self.angle, lag)
            return replace(self, position=self.position - change.view(np.complex64), angle=angle, previous=None)

    def rows(self, index: Any) -> Quads:
        """Some of the quads. Call `interpolated` first if there is a `previous`."""
        columns = (self.position, self.entry, self.angle, self.scale, self.anchor, self.color, self.flags)
        chosen: list[Any] = [column[index] if type(column) is np.ndarray else column for column in columns]
        some = Quads(*chosen)
        some.frames = self.frames and Frames(self.frames.numbers[index], self.frames.entries)
        return some

    def with_entry_column(self) -> Quads:
        """A copy that has no `frames`, and an `entry` column that may be changed."""
        entry = self.entry if self.frames is None else self.frames.entries.take(self.frames.numbers)
        return replace(self, entry=np.full(len(self.position), entry, np.intp), frames=None)

    def placed_in(self, atlas: Atlas) -> Quads:
        """Put the pictures on atlas pages. The quad of a very large picture becomes one quad for each piece."""
        quads = self
        while atlas.place(quads.entries_used):
            quads = quads.interpolated().with_entry_column()
            source, pieces = atlas.in_pieces(quads.entry)
            quads = quads.rows(source)
            quads.entry = pieces
        return quads

    def flagged(self, flag: int) -> Array:
        """The numbers of the rows that have this flag."""
        flags = self.flags & flag
        return (flags != 0).nonzero()[0] if varies(flags) else np.arange(len(self.position) if flags else 0)

    def assign(self, name: str, rows: Any, values: Any, kind: type) -> None:
        """Change some rows of a column, which may have been one value for all quads."""
        column: Array = np.empty(len(self.position), kind)
        column[:], column[rows] = getattr(self, name), values
        setattr(self, name, column)


def varies(column: Any) -> bool:
    """Whether this is an array, and not one value for all quads."""
    return type(column) is np.ndarray


def differs(column: Any, default: complex) -> bool:
    """Whether any quad may have another value than `default`."""
    return type(column) is np.ndarray or bool(column != default)


def picked(column: Any, rows: Array) -> Any:
    return column.take(rows, axis=0) if type(column) is np.ndarray else column


def shared(column: Any) -> Any:
    """One value in place of a column that holds nothing else. Drawing is quicker with one value."""
    if type(column) is not np.ndarray or not len(column):
        return column
    first = column.item(0)
    if first != column.item(-1):
        return column
    bits = column.view(np.int64) if column.itemsize == 8 else column  # Complex numbers compare slowly.
    return column if np.count_nonzero(bits != bits[0]) else first


def runs_of(count: int, page: Any, blend: Any) -> list[tuple[int, ...]]:
    """The stretches of `count` rows that share a page and a blend mode, as (start, end, page, blend)."""
    if not varies(page) and not varies(blend):
        return [(0, count, page, blend)] if count else []
    key: Array = np.multiply(page, 8, dtype=np.intp) + blend
    firsts = [0, *((key[1:] != key[:-1]).nonzero()[0] + 1).tolist()]
    return [(first, end, *divmod(key.item(first), 8)) for first, end in pairwise([*firsts, count])]


def looked_up(table: Array, rows: Any) -> Any:
    """`table[rows]`. For an array of rows, `take` is quicker."""
    return table.take(rows) if type(rows) is np.ndarray else table[rows]
