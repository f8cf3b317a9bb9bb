"""Turns the queue's lines and outlines into what can be drawn: quads, or rows of pixels to write directly."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Array, counting
from engine.graphics.render.portable.scanlines import Contour, Rows, rows_along, rows_inside
from engine.graphics.render.quads import ON_SCREEN, Quads, View, blend_of, picked, shared, varies
from engine.graphics.render.records import SEGMENT, SHAPE
from engine.sdl.renderer import Renderer

_SHAPES_AT_ONCE = 1024  # so that their rows stay in the cache
# Rough costs in nanoseconds: what a row and a pixel take as a quad, and what it takes to interrupt the quads.
_ROW_NS, _PIXEL_NS, _INTERRUPTION_NS = 50, 2, 40_000
_LONG_ROW = 40  # pixels; from here on SDL fills a row sooner than numpy does


class OpaqueRows(NamedTuple):
    """Without a GPU, writing these into the canvas is several times quicker than a quad for each row."""

    rows: Rows
    colors: Array
    """By the rows' `owner`."""

    @property
    def are_long(self) -> bool:
        return bool(self.rows.length.sum() >= _LONG_ROW * len(self.rows.length))

    def write(self, pixels: Array) -> None:
        """For short rows. `pixels` holds an XRGB number for each; later rows cover earlier ones."""
        owner, x, y, length = self.rows
        colors = (self.colors.byteswap() >> 8).take(owner)
        pixels.ravel()[counting(length, y * pixels.shape[1] + x)] = colors.repeat(length)

    def fill(self, renderer: Renderer) -> None:
        """For long rows."""
        owner, x, y, length = self.rows
        areas, colors = np.ones((len(owner), 4), np.int32), self.colors.take(owner)
        areas[:, 0], areas[:, 1], areas[:, 2] = x, y, length
        changes = ((colors[1:] != colors[:-1]).nonzero()[0] + 1).tolist()
        for start, end in pairwise([0, *changes, len(owner)]):
            renderer.fill_all(areas[start:end], colors.item(start))


def with_turned_segments(quads: Quads) -> Quads:
    """A GPU draws a segment as a turned rectangle."""
    rows = quads.flagged(SEGMENT)
    if len(rows):
        width = picked(quads.angle, rows)
        with np.errstate(all="ignore"):  # the vertex builder names what is not finite
            along = picked(quads.scale, rows) - quads.position.take(rows)
            quads.assign("scale", rows, np.abs(along) + 1j * width, np.complex64)
        quads.assign("angle", rows, np.angle(along, deg=True), np.float32)
        quads.assign("anchor", rows, 0.5j, np.complex64)
        quads.flags = shared(quads.flags & ~SEGMENT)
    return quads


def drawable_parts(
    quads: Quads, shapes: list[list[Contour]], view: View, size: tuple[int, int], borrowing_ns: float
) -> Iterator[Quads | OpaqueRows]:
    """In drawing order. `borrowing_ns` is what it costs to get at the canvas's pixels."""
    cuts, waiting = quads.flagged(SHAPE | SEGMENT)[_SHAPES_AT_ONCE::_SHAPES_AT_ONCE].tolist(), iter(shapes)
    for start, end in pairwise([0, *cuts, len(quads.position)]):
        some = quads.rows(slice(start, end)) if cuts else quads
        yield from _parts(some, _rows_of(some, waiting, view, size), borrowing_ns)


def _rows_of(quads: Quads, shapes: Iterator[list[Contour]], view: View, size: tuple[int, int]) -> Rows:
    """Their `owner` is the number of the quad."""
    found = []
    if len(which := quads.flagged(SHAPE)):
        found.append(rows_inside(list(islice(shapes, len(which))), which, size))
    if len(which := quads.flagged(SEGMENT)):
        ends = np.empty((2, len(which)), np.complex128)
        ends[0], ends[1] = quads.position.take(which), picked(quads.scale, which)
        found.append(rows_along(ends, picked(quads.angle, which), view, which, size))
    if len(found) == 1:
        return found[0]
    both = np.concatenate(found, axis=1) if found else np.zeros((4, 0), np.intp)
    return Rows(*both[:, both[0].argsort(kind="stable")])


def _parts(quads: Quads, rows: Rows, borrowing_ns: float) -> Iterator[Quads | OpaqueRows]:
    count, done = len(quads.position), 0
    for start, end in _worth_writing(quads, rows, borrowing_ns):
        if done < start:
            yield _as_quads(quads, rows, done, start)
        if len((some := _owned(rows, start, end)).owner):
            yield OpaqueRows(some, np.full(count, quads.color, np.uint32))
        done = end
    if done < count:
        yield _as_quads(quads, rows, done, count)


def _worth_writing(quads: Quads, rows: Rows, borrowing_ns: float) -> Any:
    """The runs of opaque shapes, as (start, end), that save more time than they cost."""
    if len(rows.owner) * _ROW_NS + rows.length.sum() * _PIXEL_NS <= borrowing_ns:
        return []
    is_opaque = (quads.flags & (SHAPE | SEGMENT) != 0) & (blend_of(quads.flags) == 0) & (quads.color >> 24 == 255)
    if not varies(is_opaque) or is_opaque.all():
        return [(0, len(quads.position))] if np.all(is_opaque) else []
    runs = np.diff(is_opaque, prepend=False, append=False).nonzero()[0].reshape(-1, 2)
    saved = np.append(0, (_ROW_NS + _PIXEL_NS * rows.length).cumsum()).take(rows.owner.searchsorted(runs))
    return runs[saved[:, 1] - saved[:, 0] > _INTERRUPTION_NS + borrowing_ns].tolist()


def _owned(rows: Rows, start: int, end: int) -> Rows:
    first, last = rows.owner.searchsorted((start, end)).tolist()
    return Rows(*(column[first:last] for column in rows))


def _as_quads(quads: Quads, rows: Rows, start: int, end: int) -> Quads:
    quads, (owner, x, y, length) = quads.rows(slice(start, end)), _owned(rows, start, end)
    which = quads.flagged(SHAPE | SEGMENT)
    if not len(which):
        return quads
    quads.assign("angle", which, 0, np.float32)
    quads.assign("flags", which, picked(quads.flags, which) & ~(SHAPE | SEGMENT) | ON_SCREEN, np.intp)
    quads.angle, quads.flags = shared(quads.angle), shared(quads.flags)
    quads, copies = quads.unfolded(which, which.searchsorted(owner - start))
    quads.position[copies] = x + 1j * y
    quads.assign("scale", copies, length + 1j, np.complex64)
    return quads
