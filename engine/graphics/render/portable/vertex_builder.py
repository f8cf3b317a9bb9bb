"""Finds where the corners of quads lie on the target, in the order top-left, top-right, bottom-right, bottom-left."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from engine.core.arrays import Array
from engine.core.errors import EngineError
from engine.graphics.render.flags import FLIPS, ON_SCREEN, blend_of
from engine.graphics.render.portable import software
from engine.graphics.render.portable.atlas import VARIANTS, PortableAtlas
from engine.graphics.render.quads import Quads, differs, looked_up, picked, shared, varies
from engine.graphics.render.view import ROUNDING, SCREEN, View


def mesh_capacity(software: bool) -> int:
    """The quads of a mesh fit in the processor's cache. In software they are fewer, as a second thread waits."""
    return 8192 if software else 32768


@dataclass(slots=True)
class Mesh:
    """Quads in canvas pixels. As in `Quads`, a column other than the first may be one value for all."""

    corners: Array
    variant: Any
    """The row of the atlas's tables."""
    color: Any
    blend: Any
    may_turn: bool
    """It is False if every quad is certain to be upright and unmirrored."""
    may_be_huge: bool

    def rows(self, rows: Array) -> Mesh:
        corners, variant, color, blend = [picked(c, rows) for c in (self.corners, self.variant, self.color, self.blend)]
        return Mesh(corners, variant, color, blend, self.may_turn, self.may_be_huge)

    def extent(self, part: Any) -> tuple[Array, Array]:
        """The lowest and the highest `np.real` or `np.imag` of each quad's corners."""
        sides = part(self.corners).T
        return (reduce(np.minimum, sides), reduce(np.maximum, sides)) if self.may_turn else (sides[0], sides[2])


class VertexBuilder:
    def __init__(self, atlas: PortableAtlas, software: bool) -> None:
        self._atlas = atlas
        self._software = software
        self._corners = np.zeros((mesh_capacity(software), 4), np.complex64)

    def meshes(self, quads: Quads, view: View, canvas_size: tuple[int, int]) -> Iterator[Mesh]:
        """Each mesh reuses the memory of the one before, so draw it before you ask for the next."""
        quads = quads.placed_in(self._atlas)
        count, corners, common = len(quads.position), self._corners, self._common_shape(quads)
        for start in range(0, count, len(corners)):
            chunk = quads if count <= len(corners) else quads.rows(slice(start, start + len(corners)))
            mesh = self._mesh(chunk, common, corners[: len(chunk.position)], view, canvas_size)
            if len(mesh.corners):
                yield mesh

    def _common_shape(self, quads: Quads) -> int | None:
        """A variant that has the shape of every quad's picture, if there is one. A sheet's frames mostly do."""
        if quads.frames is None:
            return None
        atlas, variants = self._atlas, _variants(quads.frames.entries, quads.flags)
        is_mixed = any(varies(shared(table.take(variants))) for table in (atlas.size, atlas.offset, atlas.frame))
        return None if is_mixed else int(variants[0])

    @np.errstate(all="ignore")  # NaN and overflow are reported once the corners are known.
    def _mesh(self, quads: Quads, common: int | None, corners: Array, view: View, canvas_size: tuple[int, int]) -> Mesh:
        variant = _variants(quads.entries_used, quads.flags)
        if quads.frames:
            variant = variant.take(quads.frames.numbers)
        self._find_corners(quads, variant if common is None else common, view, corners)
        coordinates = corners.view(np.float32).ravel()
        lowest, highest = coordinates.item(coordinates.argmin()), coordinates.item(coordinates.argmax())
        if not -1e30 < lowest <= highest < 1e30:
            raise self._not_finite(quads, corners)

        reach = max(canvas_size)
        reshaped = view.turn != 1 or differs(quads.scale, 1 + 1j) or differs(quads.angle, 0)
        far_outside = lowest < -reach or highest > 2 * reach
        may_turn = reshaped and _may_turn(quads, view)
        mesh = Mesh(corners, variant, quads.color, blend_of(quads.flags), may_turn, reshaped and far_outside)
        self._snap(corners, quads.angle, view)
        if far_outside:
            (left, right), (top, bottom) = mesh.extent(np.real), mesh.extent(np.imag)
            seen = (right > 0) & (left < canvas_size[0]) & (bottom > 0) & (top < canvas_size[1])
            mesh = mesh.rows(seen.nonzero()[0])
        if self._software and may_turn:
            mesh.variant = software.mark_turned(mesh.corners, mesh.variant)
        return mesh

    def _find_corners(self, quads: Quads, variant: Any, view: View, corners: Array) -> None:
        atlas = self._atlas
        size, top_left = looked_up(atlas.size, variant), looked_up(atlas.offset, variant)
        if differs(quads.anchor, 0):
            top_left = top_left - _stretched(looked_up(atlas.frame, variant), quads.anchor)
        if differs(quads.scale, 1 + 1j):
            size, top_left = _stretched(size, quads.scale), _stretched(top_left, quads.scale)
        across = size.real
        bottom_right = top_left + size
        offsets = [top_left, top_left + across, bottom_right, bottom_right - across]

        turn = None
        if differs(quads.angle, 0):
            radians = np.asarray(quads.angle, np.float32) * np.float32(np.pi / 180)
            turn = np.empty(radians.shape, np.complex64)
            turn.real, turn.imag = np.cos(radians), np.sin(radians)
        for corner, offset in enumerate(offsets):
            np.add(quads.position, offset if turn is None else offset * turn, corners[:, corner])

        # Neighbours share a corner in the world, so after the same arithmetic they share it on screen.
        on_screen = quads.flags & ON_SCREEN
        if view != SCREEN and (varies(on_screen) or not on_screen):
            rows = quads.flagged(ON_SCREEN)
            unmoved = corners.take(rows, axis=0)
            if view.turn != 1:
                corners *= np.complex64(view.turn)
            corners += np.complex64(view.shift)
            corners[rows] = unmoved

    def _snap(self, corners: Array, angle: Any, view: View) -> None:
        """Round upright quads to whole pixels. Left to themselves, the renderers round differently."""
        coordinates = corners.view(np.float32)
        if self._software or not (view.turn.imag or differs(angle, 0)):
            coordinates += ROUNDING
            np.floor(coordinates, coordinates)
        elif varies(angle):
            upright = (np.abs(coordinates[:, 1] - coordinates[:, 3]) < 1e-3).nonzero()[0]
            if len(upright):
                coordinates[upright] = np.floor(coordinates.take(upright, axis=0) + ROUNDING)

    def _not_finite(self, quads: Quads, corners: Array) -> EngineError:
        quad = quads.with_entry_column().rows(int(np.argmin((np.abs(corners) < 1e30).all(axis=1))))
        return self._atlas.not_finite(quad.entry, complex(quad.position), quad.angle, quad.scale)


def _variants(entry: Any, flags: Any) -> Any:
    flips = flags & FLIPS
    return entry * VARIANTS + flips if differs(flips, 0) else entry * VARIANTS


def _may_turn(quads: Quads, view: View) -> bool:
    if view.turn.imag or view.turn.real < 0 or differs(quads.angle, 0):
        return True
    scale = quads.scale
    return bool(min(scale.real.min(), scale.imag.min()) < 0 if varies(scale) else min(scale.real, scale.imag) < 0)


def _stretched(point: Any, factor: Any) -> Any:
    """x times x and y times y. A real `factor` stretches both alike."""
    if not varies(point) and not varies(factor):
        return np.complex64(complex(point.real * factor.real, point.imag * factor.imag))
    if varies(factor) and factor.dtype.kind == "f":
        return point * factor
    result = np.empty(len(point if varies(point) else factor), np.complex64)
    np.multiply(point.real, factor.real, result.real)
    np.multiply(point.imag, factor.imag, result.imag)
    return result
