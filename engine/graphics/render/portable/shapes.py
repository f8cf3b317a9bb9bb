"""Turns the records of shapes into pictures where it can, and into outlines to fill where it cannot."""

import cmath
import math
from typing import Any

import numpy as np

from engine.core.arrays import Array, Pixels, distinct
from engine.graphics.render.atlas import SOLID, Entry
from engine.graphics.render.flags import (
    ARC,
    BLEND_SHIFT,
    DISC,
    ON_SCREEN,
    PATH,
    ROUNDED,
    SEGMENT,
    SHAPES,
    STYLED,
    blend_of,
)
from engine.graphics.render.portable import contours
from engine.graphics.render.portable.atlas import PortableAtlas
from engine.graphics.render.portable.contours import Contour
from engine.graphics.render.portable.scanlines import require_finite
from engine.graphics.render.portable.submitter import FILL
from engine.graphics.render.records import (
    ARC_LAYOUT,
    DISC_LAYOUT,
    PATH_LAYOUT,
    ROUNDED_LAYOUT,
    SEGMENT_LAYOUT,
    Records,
    copied_rows,
)
from engine.graphics.render.view import View

_LARGEST_DISC, _MAX_DISCS = 96, 512
_WORTH_FILLING = 6000  # This many pixels make up for the draw call that a fill interrupts.

Outlines = dict[int, list[Contour]]
"""The contours of each PATH record, by the record's number. They are in the target's pixels."""


class ShapeConverter:
    def __init__(self, atlas: PortableAtlas, software: bool) -> None:
        self._atlas = atlas
        self._software = software
        self._white = atlas.add(_entry(np.full((1, 1, 4), 255, np.uint8), "a shape"))
        self._discs: Array = np.zeros((_LARGEST_DISC + 1) ** 2, np.int32)  # The entries, by diameter and hole.

    def convert(self, records: Records, view: View) -> tuple[Array, Outlines | None]:
        """Returns pictures, PATH and SEGMENT records, and the outlines. Those are None if there are only pictures."""
        rows = records.rows
        if np.count_nonzero(rows["entry"]) == len(rows):
            return rows, None
        rows = copied_rows(rows)
        flags_met = int(np.bitwise_or.reduce(rows["flags"]))
        if blend_of(flags_met):
            # The software renderer fills a SOLID rectangle in the normal mode, whatever mode is asked for.
            rows["entry"][(rows["entry"] == SOLID) & (blend_of(rows["flags"]) != 0)] = self._white
        if self._software and not view.turn.imag and view.turn.real > 0:
            _mark_fills(rows)
        outlines = _path_outlines(rows, records.points, view) if flags_met & PATH else {}
        if flags_met & ARC:
            outlines |= _arc_outlines(rows, view)
        if flags_met & ROUNDED:
            outlines |= _rounded_outlines(rows, view)
        if flags_met & DISC:
            self._convert_discs(rows, view, outlines)
        # The software renderer puts the corners of a triangle on whole pixels, which is too coarse for a line.
        if flags_met & SEGMENT and not self._software:
            _turn_segments(rows)
        return rows, outlines if outlines or (flags_met & SEGMENT and self._software) else None

    def _convert_discs(self, rows: Array, view: View, outlines: Outlines) -> None:
        """A small circle is one quad of a ready-made picture. A large one is filled row by row."""
        which = _flagged(rows, DISC)
        discs, zoom = copied_rows(rows, which).view(DISC_LAYOUT), abs(view.turn)
        require_finite(discs["center"])
        require_finite(discs["radius"])
        center, outer = discs["center"].astype(complex) * view.turn + view.shift, discs["radius"].astype(float) * zoom
        inner = np.maximum(outer - discs["outline"] * zoom, 0) * (discs["outline"] > 0)
        diameter = np.rint(2 * outer)
        if (is_large := diameter > _LARGEST_DISC).any():
            for row, *ring in zip(
                *(column[is_large].tolist() for column in (which, center, outer, inner)), strict=True
            ):
                outlines[row] = contours.ring(*ring)
            rows["flags"][which[is_large]] ^= DISC | PATH
            which, center, diameter, inner = (column[~is_large] for column in (which, center, diameter, inner))
        entry = self._disc_entries((diameter * (_LARGEST_DISC + 1) + np.rint(2 * inner)).astype(np.intp))
        _make_pictures(rows, which, center - diameter * (0.5 + 0.5j), 0, 1 + 1j, 0)
        rows["entry"][which] = entry
        rows["flags"][which] |= ON_SCREEN

    def _disc_entries(self, keys: Array) -> Array:
        entries: Array = self._discs.take(keys)
        if entries.all():
            return entries
        if np.count_nonzero(self._discs) >= _MAX_DISCS:
            for entry in self._discs[self._discs > 0].tolist():
                self._atlas.remove(entry)
            self._discs[:] = 0
        for key in distinct(keys[self._discs.take(keys) == 0]):
            self._discs[key] = self._atlas.add(_entry(_disc_pixels(*divmod(key, _LARGEST_DISC + 1)), "a circle"))
        return self._disc_entries(keys)


def _entry(pixels: Pixels, name: str) -> Entry:
    return Entry(pixels, False, name, 0j, complex(len(pixels), len(pixels)))


def _disc_pixels(diameter: int, hole_diameter: int) -> Pixels:
    if not diameter:
        return np.zeros((1, 1, 4), np.uint8)
    offsets = np.arange(diameter) - (diameter - 1) / 2
    distance = 2 * np.hypot(offsets[:, None], offsets)
    pixels = np.full((diameter, diameter, 4), 255, np.uint8)
    pixels[..., 3] *= (distance <= diameter) & (distance >= hole_diameter)
    return pixels


def _flagged(rows: Array, flag: int) -> Array:
    return np.flatnonzero(rows["flags"] & flag)


def _mark_fills(rows: Array) -> None:
    """The software renderer fills a large, upright, opaque rectangle far faster than it blends one."""
    size = rows["scale"]
    with np.errstate(all="ignore"):
        large = (size.real * size.imag > _WORTH_FILLING).nonzero()[0]
    if len(large):
        some = copied_rows(rows, large)
        is_plain = (some["entry"] == SOLID) & (some["flags"] == STYLED) & (some["color"] >> 24 == 255)
        rows["flags"][large[is_plain]] |= FILL << BLEND_SHIFT


def _path_outlines(rows: Array, points: bytes, view: View) -> Outlines:
    corners = np.frombuffer(points, np.complex64).astype(complex)
    require_finite(corners)
    on_target = (corners * view.turn + view.shift).tolist()
    which, outlines = _flagged(rows, PATH), {}
    paths = copied_rows(rows, which).view(PATH_LAYOUT).tolist()
    for row, (_, first, count, width, is_closed, _, _) in zip(which.tolist(), paths, strict=True):
        contour = on_target[int(first) : int(first + count)]
        outlines[row] = contours.stroke(contour, width * abs(view.turn), bool(is_closed)) if width else [contour]
    return outlines


def _arc_outlines(rows: Array, view: View) -> Outlines:
    which, arcs = _taken_as_paths(rows, ARC, ARC_LAYOUT)
    require_finite(arcs["center"])
    zoom, turned = cmath.polar(view.turn)
    outlines = {}
    for row, (_, center, radius, outline, start, sweep, _, _) in zip(which, arcs.tolist(), strict=True):
        inner = max(radius - outline, 0) if outline else 0
        angles = math.radians(start) + turned, math.radians(sweep)
        outlines[row] = contours.arc(center * view.turn + view.shift, radius * zoom, inner * zoom, *angles)
    return outlines


def _rounded_outlines(rows: Array, view: View) -> Outlines:
    which, boxes = _taken_as_paths(rows, ROUNDED, ROUNDED_LAYOUT)
    require_finite(boxes["corner"])
    require_finite(boxes["size"])
    return {
        row: contours.rounded_rectangle(corner, size, radius, outline, view)
        for row, (_, corner, size, radius, outline, _, _) in zip(which, boxes.tolist(), strict=True)
    }


def _taken_as_paths(rows: Array, kind: int, layout: np.dtype[Any]) -> tuple[list[int], Array]:
    """Mark the records of one kind as PATH. Returns their numbers, and the records in their own layout."""
    which = _flagged(rows, kind)
    rows["flags"][which] ^= kind | PATH
    return which.tolist(), copied_rows(rows, which).view(layout)


def _turn_segments(rows: Array) -> None:
    """Make each segment a turned rectangle."""
    which = _flagged(rows, SEGMENT)
    lines = copied_rows(rows, which).view(SEGMENT_LAYOUT)
    with np.errstate(all="ignore"):  # The vertex builder reports what is not finite.
        along = lines["end"] - lines["start"]
        _make_pictures(
            rows, which, lines["start"], np.angle(along, deg=True), np.abs(along) + 1j * lines["width"], 0.5j
        )


def _make_pictures(rows: Array, which: Array, position: Any, angle: Any, scale: Any, anchor: Any) -> None:
    for name, value in (("position", position), ("angle", angle), ("scale", scale), ("anchor", anchor)):
        rows[name][which] = value
    rows["flags"][which] &= ~SHAPES
