"""The one vertex builder. Images, batches, glyphs, tiles and shapes all reach SDL through it.

Points are complex numbers, x + yj. One numpy call then moves both coordinates, and a rotation is a
multiplication. Corners go top-left, top-right, bottom-right, bottom-left.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from engine.core.arrays import Array, counting
from engine.core.errors import EngineError
from engine.core.geometry import Rect
from engine.graphics import software
from engine.graphics.atlas import ANY_PAGE, IN_PIECES, UNPLACED, VARIANTS, Atlas, premultiply
from engine.sdl.renderer import BLENDS, OVERWRITE, Renderer

WHITE = 0xFFFFFFFF
FLIPS, BLEND_SHIFT, ON_SCREEN = 3, 2, 16
"""`Quads.flags` holds FLIP_X and FLIP_Y, the blend mode's index, and whether the view is ignored."""
FILL = 3
"""A blend index for large, upright, opaque solids: the software renderer fills far faster than it blends."""
_MULTIPLY = BLENDS.index("multiply")
_CHUNK = 8192  # quads; few enough for the vertices to stay in the cache


class View(NamedTuple):
    """From the world to the canvas: point * turn + shift."""

    turn: complex = 1 + 0j
    shift: complex = 0j

    def area_shown(self, canvas_size: tuple[int, int]) -> Rect:
        """The smallest upright area of the world that holds all of the canvas."""
        half = complex(*canvas_size) / 2
        center, a, b = (half - self.shift) / self.turn, half / self.turn, half.conjugate() / self.turn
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

    def rows(self, index: Any) -> Quads:
        values = (getattr(self, name) for name in self.__slots__)
        return Quads(*[value[index] if type(value) is np.ndarray else value for value in values])


def varies(column: Any) -> bool:
    return type(column) is np.ndarray


class QuadBuilder:
    def __init__(self, renderer: Renderer, atlas: Atlas) -> None:
        self._renderer = renderer
        self._atlas = atlas
        self._corners = np.zeros((_CHUNK, 4), np.complex64)
        self._uv = np.zeros((_CHUNK, 4), np.complex64)
        self._colors = np.zeros((_CHUNK, 4), np.uint32)
        # This diagonal lets the software renderer see a rectangle, and blit it.
        self._indices = (np.arange(_CHUNK)[:, None] * 4 + (0, 1, 2, 0, 2, 3)).astype(np.uint32)
        self._addresses = [array.ctypes.data for array in (self._corners, self._uv, self._colors, self._indices)]
        self._uv_holds: tuple[int, int, int] | None = None  # a variant, the atlas's version, and for how many

    def prepared(self, quads: Quads) -> Quads:
        """With every picture on a page. After this, drawing only reads the atlas."""
        if np.count_nonzero(_blend_of(quads.flags) == _MULTIPLY):
            quads = self._premultiplied(quads)
        return self._placed(quads)

    def draw(self, quads: Quads, view: View, canvas_size: tuple[int, int]) -> None:
        count = len(quads.position)
        with np.errstate(all="ignore"):  # NaN and overflow are found, and named, once the corners are known
            for start in range(0, count, _CHUNK):
                chunk = quads if count <= _CHUNK else quads.rows(slice(start, start + _CHUNK))
                self._draw_chunk(chunk, view, canvas_size)

    def _premultiplied(self, quads: Quads) -> Quads:
        multiplied = np.broadcast_to(_blend_of(quads.flags) == _MULTIPLY, len(quads.position))
        quads = quads.rows(slice(None))  # the caller may draw its own again
        quads.entry = np.full(len(multiplied), quads.entry, np.intp)
        entries, which = np.unique(quads.entry[multiplied], return_inverse=True)
        quads.entry[multiplied] = np.array([self._atlas.premultiplied(entry) for entry in entries.tolist()])[which]
        quads.color = np.full(len(multiplied), quads.color, np.uint32)
        colors = quads.color.view(np.uint8).reshape(-1, 4)
        colors[multiplied] = premultiply(colors[multiplied])
        return quads

    def _placed(self, quads: Quads) -> Quads:
        """Put every picture on a page. The quad of an oversized one becomes a quad for each piece."""
        atlas = self._atlas
        while True:
            pages = atlas.page[::VARIANTS].take(quads.entry)
            worst = pages.min() if varies(pages) else pages
            if worst >= ANY_PAGE:
                return quads
            entries = np.full(len(quads.position), quads.entry, np.intp)
            if worst == UNPLACED:
                atlas.place(np.unique(entries[np.broadcast_to(pages == UNPLACED, len(entries))]))
            elif worst == IN_PIECES:
                distinct, which = np.unique(entries, return_inverse=True)
                pieces = [(entry and atlas.entries[entry].pieces) or [entry] for entry in distinct.tolist()]
                lengths = np.array([len(some) for some in pieces])
                quads = quads.rows(np.repeat(np.arange(len(entries)), lengths[which]))
                firsts = np.repeat((np.cumsum(lengths) - lengths)[which], lengths[which])
                quads.entry = np.concatenate(pieces)[firsts + counting(lengths[which])]

    def _draw_chunk(self, quads: Quads, view: View, canvas_size: tuple[int, int]) -> None:
        variant = quads.entry * VARIANTS + (quads.flags & FLIPS)
        corners = self._corners[: len(quads.position)]
        self._find_corners(quads, variant, view, corners)
        coordinates = corners.view(np.float32)
        lowest, highest = float(coordinates.min()), float(coordinates.max())
        if not -1e30 < lowest <= highest < 1e30:
            raise self._not_finite(quads, corners)

        reach = max(canvas_size)
        reshaped = view.turn != 1 or _differs(quads.scale, 1 + 1j) or _differs(quads.angle, 0)
        may_turn = reshaped and _may_turn(quads, view)
        far_outside = lowest < -reach or highest > 2 * reach
        if far_outside:
            quads, variant, corners = self._visible(quads, variant, corners, canvas_size)
            if not len(corners):
                return

        self._snap(corners, quads.angle, view)
        if self._renderer.software and may_turn:
            variant = software.mark_turned(corners, variant)
        self._fill_uv(variant, len(corners))
        if self._renderer.software and reshaped and far_outside:
            self._uv_holds = None
            software.crop_huge(corners, self._uv, self._atlas.size.take(variant), canvas_size)
        self._submit(quads, variant)

    def _find_corners(self, quads: Quads, variant: Any, view: View, corners: Array) -> None:
        atlas = self._atlas
        size, top_left = atlas.size.take(variant), atlas.offset.take(variant)
        if _differs(quads.anchor, 0):
            top_left = top_left - _stretched(atlas.frame.take(variant), quads.anchor)
        if _differs(quads.scale, 1 + 1j):
            size, top_left = _stretched(size, quads.scale), _stretched(top_left, quads.scale)
        across = size.real
        bottom_right = top_left + size
        offsets = (top_left, top_left + across, bottom_right, bottom_right - across)

        turn = None
        if _differs(quads.angle, 0):
            radians = np.asarray(quads.angle, np.float32) * np.float32(np.pi / 180)
            turn = np.empty(radians.shape, np.complex64)
            turn.real, turn.imag = np.cos(radians), np.sin(radians)
        for corner, offset in enumerate(offsets):
            np.add(quads.position, offset if turn is None else offset * turn, out=corners[:, corner])

        # Neighbours share a corner in the world, so after the same arithmetic they share it on screen.
        on_screen = quads.flags & ON_SCREEN
        if view != SCREEN and (varies(on_screen) or not on_screen):
            rows = np.flatnonzero(on_screen) if varies(on_screen) else np.s_[:0]
            unmoved = corners[rows].copy()
            if view.turn != 1:
                corners *= np.complex64(view.turn)
            corners += np.complex64(view.shift)
            corners[rows] = unmoved

    def _visible(
        self, quads: Quads, variant: Any, corners: Array, canvas_size: tuple[int, int]
    ) -> tuple[Quads, Any, Array]:
        seen = np.ones(len(corners), bool)
        for (a, b, c, d), limit in zip((corners.real.T, corners.imag.T), canvas_size, strict=True):
            seen &= np.maximum(np.maximum(a, b), np.maximum(c, d)) > 0
            seen &= np.minimum(np.minimum(a, b), np.minimum(c, d)) < limit
        rows = np.flatnonzero(seen)
        corners[: len(rows)] = corners.take(rows, axis=0)
        return quads.rows(rows), variant[rows] if varies(variant) else variant, corners[: len(rows)]

    def _snap(self, corners: Array, angle: Any, view: View) -> None:
        """Round upright quads to whole pixels. Left to themselves, the renderers round differently."""
        coordinates = corners.view(np.float32)
        if self._renderer.software or not (view.turn.imag or _differs(angle, 0)):
            coordinates += 0.5
            np.floor(coordinates, out=coordinates)
        elif varies(angle):
            upright = np.flatnonzero(np.abs(corners[:, 0].imag - corners[:, 1].imag) < 1e-3)
            coordinates[upright] = np.floor(coordinates[upright] + 0.5)

    def _fill_uv(self, variant: Any, count: int) -> None:
        if varies(variant):
            self._atlas.uv.take(variant, axis=0, out=self._uv[:count], mode="clip")
            self._uv_holds = None
        elif not (
            self._uv_holds and self._uv_holds[:2] == (variant, self._atlas.version) and count <= self._uv_holds[2]
        ):
            self._uv[:count] = self._atlas.uv[variant]
            self._uv_holds = (variant, self._atlas.version, count)

    def _submit(self, quads: Quads, variant: Any) -> None:
        count = len(quads.position)
        if varies(quads.color):
            for corner in range(4):
                self._colors[:count, corner] = quads.color
        else:
            self._colors[0, 0] = quads.color
        color_stride = 4 if varies(quads.color) else 0
        xy, uv, colors, indices = self._addresses
        for start, end, page, blend in self._runs(variant, _blend_of(quads.flags), count):
            if blend == FILL:
                for row in range(start, end):
                    near, far = self._corners[row, ::2].tolist()
                    self._renderer.fill(
                        near.real, near.imag, far.real, far.imag, int(self._colors[row * varies(quads.color), 0])
                    )
                continue
            texture = self._renderer.own(self._atlas.pages[page])
            if (
                texture.opaque
                and not blend
                and (quads.color[start:end].min() if color_stride else quads.color) >> 24 == 255
            ):
                blend = OVERWRITE
            first_color = colors + 4 * color_stride * start
            self._renderer.draw_quads(
                texture,
                blend,
                end - start,
                xy + 32 * start,
                first_color,
                color_stride,
                uv + 32 * start,
                indices,
            )

    def _runs(self, variant: Any, blend: Any, count: int) -> Any:
        """The stretches of quads that share a page and a blend mode, as (start, end, page, blend)."""
        atlas = self._atlas
        page: Any = atlas.page_for_solids()
        fallback = page
        if len(atlas.pages) > 1:
            page = atlas.page.take(variant)
            if varies(page):  # a solid joins the run before it
                page = page[np.maximum.accumulate(np.where(page == ANY_PAGE, 0, np.arange(count)))]
            page = np.where(page == ANY_PAGE, fallback, page) if varies(page) else fallback if page < 0 else int(page)
        key = page * 4 + blend
        if not varies(key):
            return [(0, count, page, blend)]
        firsts = [0, *((key[1:] != key[:-1]).nonzero()[0] + 1).tolist()]
        return [(first, end, *divmod(int(key[first]), 4)) for first, end in pairwise([*firsts, count])]

    def _not_finite(self, quads: Quads, corners: Array) -> EngineError:
        quad = quads.rows(int(np.argmin((np.abs(corners) < 1e30).all(axis=1))))
        name = self._atlas.entries[quad.entry].name if quad.entry else "a shape"
        position = complex(quad.position)
        return EngineError(
            f"Cannot draw {name} at ({position.real:g}, {position.imag:g}) with angle {quad.angle:g} and scale "
            f"{quad.scale.real:g}: one of them is NaN or infinite. Look for a division by zero."
        )


def _blend_of(flags: Any) -> Any:
    return flags >> BLEND_SHIFT & 3


def _may_turn(quads: Quads, view: View) -> bool:
    """False if every quad is certain to be upright and unmirrored."""
    if view.turn.imag or view.turn.real < 0 or _differs(quads.angle, 0):
        return True
    return bool(
        (quads.scale.view(np.float32).min() if varies(quads.scale) else min(quads.scale.real, quads.scale.imag)) < 0
    )


def _differs(column: Any, default: complex) -> bool:
    return varies(column) or bool(column != default)


def _stretched(point: Any, factor: Any) -> Any:
    """x times x and y times y. A real `factor` stretches both alike."""
    if not varies(point) and not varies(factor):
        return np.complex64(complex(point.real * factor.real, point.imag * factor.imag))
    if varies(factor) and factor.dtype.kind == "f":
        return point * factor
    result = np.empty(len(point if varies(point) else factor), np.complex64)
    np.multiply(point.real, factor.real, out=result.real)
    np.multiply(point.imag, factor.imag, out=result.imag)
    return result
