"""Hands meshes to one SDL renderer, with as few calls as their pages and blend modes allow."""

from itertools import pairwise
from typing import Any

import numpy as np

from engine.core.arrays import address
from engine.graphics.render.portable import oversized, software
from engine.graphics.render.portable.atlas import VARIANTS, PortableAtlas
from engine.graphics.render.portable.patch import Scratch, draw_patch
from engine.graphics.render.portable.vertex_builder import Mesh, mesh_capacity
from engine.graphics.render.quads import picked, runs_of, varies
from engine.sdl.renderer import OVERWRITE, Renderer

FILL = 7
"""A blend index of this backend alone. It marks a large, upright and opaque rectangle of one colour."""
_CROWD = 1000


class _Uv:
    """Texture coordinates. They are used again as long as the quads keep their pictures."""

    def __init__(self, capacity: int) -> None:
        self.points = np.zeros(4 * capacity, np.complex64)
        self.address = address(self.points)
        self.layout: tuple[int, ...] = ()
        self._variant: Any = None

    def fill(self, atlas: PortableAtlas, variant: Any, count: int) -> None:
        layout = (count, atlas.version)
        if layout != self.layout or np.count_nonzero(variant != self._variant):
            rows = self.points[: 4 * count].reshape(count, 4)
            atlas.uv.take(variant if varies(variant) else np.full(count, variant), 0, rows, "clip")
            self.layout, self._variant = layout, variant


class Submitter:
    def __init__(self, renderer: Renderer, atlas: PortableAtlas) -> None:
        self._renderer = renderer
        self._atlas = atlas
        capacity = mesh_capacity(renderer.software)
        self._uv_of_few, self._uv_of_crowd = _Uv(_CROWD), _Uv(capacity)
        self._colors = np.zeros(4 * capacity, np.uint32)
        # This diagonal lets the software renderer see a rectangle, and blit it.
        self._indices = np.arange(4 * capacity, dtype=np.uint32).reshape(-1, 4).take((0, 1, 2, 0, 2, 3), axis=1)
        self._addresses = address(self._colors), address(self._indices)
        self._strip = Scratch(renderer)

    def submit(self, mesh: Mesh, canvas_size: tuple[int, int]) -> None:
        too_large = oversized.oversized_rows(mesh, self._atlas) if mesh.may_turn and self._renderer.software else []
        if not too_large:
            self._submit_to_sdl(mesh, canvas_size)
            return
        for before, row in pairwise([-1, *too_large, len(mesh.corners)]):
            if before + 1 < row:
                self._submit_to_sdl(mesh.rows(np.arange(before + 1, row)), canvas_size)
            if row < len(mesh.corners):
                variant, blend, color = (int(picked(c, np.array(row))) for c in (mesh.variant, mesh.blend, mesh.color))
                for pixels, corner in oversized.upright_strips(mesh.corners[row], variant, self._atlas, canvas_size):
                    draw_patch(self._renderer, self._strip, pixels, corner, blend, color)

    def _submit_to_sdl(self, mesh: Mesh, canvas_size: tuple[int, int]) -> None:
        renderer, count, color = self._renderer, len(mesh.corners), mesh.color
        uv = self._uv_of_few if count <= _CROWD else self._uv_of_crowd
        uv.fill(self._atlas, mesh.variant, count)
        if mesh.may_be_huge and renderer.software:
            uv.layout = ()
            software.crop_huge(mesh.corners, uv.points.reshape(-1, 4), self._atlas.size[mesh.variant], canvas_size)
        if varies(color):
            for corner in range(4):
                self._colors[corner : 4 * count : 4] = color
        else:
            self._colors[0] = color

        xy, (colors, indices), color_stride = address(mesh.corners), self._addresses, 4 * varies(color)
        for start, end, page, blend in self._runs(mesh):
            if blend == FILL:
                for row in range(start, end):
                    near, far = mesh.corners[row, ::2].tolist()
                    renderer.fill(near.real, near.imag, far.real, far.imag, color.item(row) if color_stride else color)
                continue
            texture, first = renderer.own(self._atlas.pages[page]), 4 * start
            if texture.opaque and not blend and (color[start:end].min() if color_stride else color) >> 24 == 255:
                blend = OVERWRITE
            arrays = (xy + 8 * first, 8, colors + color_stride * first, color_stride, uv.address + 8 * first, 8)
            renderer.draw_triangles(texture, blend, arrays, 4 * (end - start), indices, 6 * (end - start))

    def _runs(self, mesh: Mesh) -> Any:
        """The stretches of quads that share a page and a blend mode, as (start, end, page, blend)."""
        atlas, count = self._atlas, len(mesh.corners)
        page = atlas.page_for_solids()  # This may add a page, so it comes before the pages are counted.
        if len(atlas.pages) > 1:
            page = atlas.pages_of(mesh.variant // VARIANTS)
        return runs_of(count, page, mesh.blend)
