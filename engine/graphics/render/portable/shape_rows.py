"""Fills lines and outlines row by row: as a quad for each row, or by writing the pixels directly."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Array, counting
from engine.graphics.render.flags import ON_SCREEN, PATH, SEGMENT, SHAPES, blend_of
from engine.graphics.render.portable.scanlines import Rows, rows_along, rows_inside
from engine.graphics.render.portable.shapes import Outlines
from engine.graphics.render.quads import Quads
from engine.graphics.render.records import SEGMENT_LAYOUT, copied_rows
from engine.graphics.render.view import View
from engine.sdl.renderer import Renderer

_SHAPES_AT_ONCE = 1024  # The rows of this many shapes still fit in the processor's cache.
# Rough costs in nanoseconds: what a row and a pixel take as a quad, and what it takes to interrupt the quads.
_ROW_NS, _PIXEL_NS, _INTERRUPTION_NS = 50, 2, 40_000
_LONG_ROW = 40  # From this many pixels on, SDL fills a row sooner than numpy does.


class OpaqueRows(NamedTuple):
    """Without a GPU, writing these into the canvas is several times quicker than a quad for each row."""

    rows: Rows
    colors: Array
    """The colour of each `owner` of the rows."""

    @property
    def are_long(self) -> bool:
        return bool(self.rows.length.sum() >= _LONG_ROW * len(self.rows.length))

    def write(self, pixels: Array) -> None:
        """Draw short rows. `pixels` holds an XRGB number for each; later rows cover earlier ones."""
        owner, x, y, length = self.rows
        colors = (self.colors.byteswap() >> 8).take(owner)
        pixels.ravel()[counting(length, y * pixels.shape[1] + x)] = colors.repeat(length)

    def fill(self, renderer: Renderer) -> None:
        """Draw long rows."""
        owner, x, y, length = self.rows
        areas, colors = np.ones((len(owner), 4), np.int32), self.colors.take(owner)
        areas[:, 0], areas[:, 1], areas[:, 2] = x, y, length
        changes = ((colors[1:] != colors[:-1]).nonzero()[0] + 1).tolist()
        for start, end in pairwise([0, *changes, len(owner)]):
            renderer.fill_all(areas[start:end], colors.item(start))


def drawable_parts(
    records: Array, outlines: Outlines, view: View, size: tuple[int, int], borrowing_ns: float
) -> Iterator[Quads | OpaqueRows]:
    """Yields the parts in drawing order. `borrowing_ns` is what it costs to get at the canvas's pixels."""
    cuts = (records["flags"] & SHAPES).nonzero()[0][_SHAPES_AT_ONCE::_SHAPES_AT_ONCE].tolist()
    for start, end in pairwise([0, *cuts, len(records)]):
        some = records[start:end]
        yield from _parts(some, _rows_of(some, start, outlines, view, size), borrowing_ns)


def _rows_of(records: Array, first: int, outlines: Outlines, view: View, size: tuple[int, int]) -> Rows:
    """The `owner` of a row is its place in `records`, which begin at number `first` of the whole queue."""
    found = []
    if len(which := (records["flags"] & PATH).nonzero()[0]):
        found.append(rows_inside([outlines[number] for number in (which + first).tolist()], which, size))
    if len(which := (records["flags"] & SEGMENT).nonzero()[0]):
        lines = copied_rows(records, which).view(SEGMENT_LAYOUT)
        found.append(rows_along(np.array([lines["start"], lines["end"]], complex), lines["width"], view, which, size))
    if len(found) == 1:
        return found[0]
    both: Array = np.concatenate(found, axis=1)
    return Rows(*both[:, both[0].argsort(kind="stable")])


def _parts(records: Array, rows: Rows, borrowing_ns: float) -> Iterator[Quads | OpaqueRows]:
    done = 0
    for start, end in _worth_writing(records, rows, borrowing_ns):
        if done < start:
            yield from _as_quads(records, rows, done, start)
        if len((some := _owned(rows, start, end)).owner):
            yield OpaqueRows(some, records["color"].copy())
        done = end
    if done < len(records):
        yield from _as_quads(records, rows, done, len(records))


def _worth_writing(records: Array, rows: Rows, borrowing_ns: float) -> Any:
    """The runs of opaque shapes, as (start, end), that save more time than they cost."""
    if len(rows.owner) * _ROW_NS + rows.length.sum() * _PIXEL_NS <= borrowing_ns:
        return []
    flags = records["flags"]
    is_opaque = (flags & SHAPES != 0) & (blend_of(flags) == 0) & (records["color"] >> 24 == 255)
    if is_opaque.all():
        return [(0, len(records))]
    runs = np.diff(is_opaque, prepend=False, append=False).nonzero()[0].reshape(-1, 2)
    saved = np.append(0, (_ROW_NS + _PIXEL_NS * rows.length).cumsum()).take(rows.owner.searchsorted(runs))
    return runs[saved[:, 1] - saved[:, 0] > _INTERRUPTION_NS + borrowing_ns].tolist()


def _owned(rows: Rows, start: int, end: int) -> Rows:
    first, last = rows.owner.searchsorted((start, end)).tolist()
    return Rows(*(column[first:last] for column in rows))


def _as_quads(records: Array, rows: Rows, start: int, end: int) -> Iterator[Quads]:
    """The records from `start` to `end`, with each shape replaced by one rectangle for each of its rows."""
    records, (owner, x, y, length) = copied_rows(records[start:end]), _owned(rows, start, end)
    is_shape = records["flags"] & SHAPES != 0
    records["angle"][is_shape] = records["anchor"][is_shape] = 0
    records["flags"][is_shape] = records["flags"][is_shape] & ~SHAPES | ON_SCREEN
    source = np.arange(len(records)).repeat(np.bincount(owner - start, minlength=len(records)) + ~is_shape)
    if len(source):
        quads = Quads.from_records(records).rows(source)
        copies = slice(None) if is_shape.all() else is_shape.take(source).nonzero()[0]
        quads.position[copies] = x + 1j * y
        quads.assign("scale", copies, length + 1j, np.complex64)
        yield quads
