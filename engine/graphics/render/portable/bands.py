"""Without a GPU, a heavy draw is shared between two threads: one takes the top of the canvas, one the bottom."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from engine.graphics.render.atlas import SOLID
from engine.graphics.render.portable.atlas import TURNED, PortableAtlas
from engine.graphics.render.portable.submitter import Submitter
from engine.graphics.render.portable.vertex_builder import Mesh
from engine.graphics.render.quads import WHITE, Quads, differs, varies
from engine.graphics.render.view import View
from engine.sdl.canvas_memory import CanvasMemory
from engine.sdl.renderer import Renderer
from engine.sdl.second_renderer import SecondRenderer

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

# Rough costs in SDL's software renderer, in nanoseconds. They only decide whether sharing is worth its overhead.
_QUAD_NS, _PIXEL_NS, _TINTED_PIXEL_NS, _TURNED_PIXEL_NS = 70, 0.5, 2.5, 12
_WORTH_SHARING_NS = 600_000  # Half of this would still end sooner, but a light game would use a fifth more CPU.
_FEWEST_QUADS, _SAMPLES = 64, 64


class Bands:
    def __init__(self, renderer: Renderer, memory: CanvasMemory, atlas: PortableAtlas, submitter: Submitter) -> None:
        self._renderer = renderer
        self._memory = memory
        self._atlas = atlas
        self._submitter = submitter
        self._second: tuple[SecondRenderer, Submitter] | None = None
        self._thread: ThreadPoolExecutor | None = None
        self._usable = renderer.software and (os.cpu_count() or 1) > 1

    def may_share(self, quads: Quads, view: View) -> bool:
        if not self._usable or len(quads.position) < _FEWEST_QUADS or view.turn != 1:
            return False
        if not differs(quads.scale, 1 + 1j):
            return True
        # SDL rounds a scaled image differently when it is clipped, and the pixels must not change.
        unscaled = 1 if varies(quads.scale) and quads.scale.dtype.kind == "f" else 1 + 1j
        is_image = quads.frames is not None or quads.entry != SOLID
        return not np.count_nonzero((quads.scale != unscaled) & is_image)

    def draw(self, meshes: Iterator[Mesh], count: int, size: tuple[int, int]) -> None:
        """`count` is about how many quads the meshes hold."""
        for first in meshes:
            if split := self._split_if_worth_it(first, count, size):
                self._share(chain([first], meshes), split, size)
            else:
                self._submitter.submit(first, size)

    def close(self) -> None:
        if self._thread:
            self._thread.shutdown()
        if self._second:
            self._second[0].close()
            self._second = None

    def _split_if_worth_it(self, mesh: Mesh, count: int, size: tuple[int, int]) -> int:
        """The row that halves the work, judging by a sample of the quads. It is 0 if sharing would not pay."""
        step = len(mesh.corners) // _SAMPLES + 1
        corners = mesh.corners[::step]
        diagonal = corners[:, 2] - corners[:, 0]
        # Each quad counts by its own style, or one tinted label would make a whole background look slow.
        variant, color = (column[::step] if varies(column) else column for column in (mesh.variant, mesh.color))
        pixel_ns = _PIXEL_NS + (color != WHITE) * _TINTED_PIXEL_NS
        if mesh.may_turn:
            areas, pixel_ns = np.abs(diagonal) ** 2 / 2, pixel_ns + (variant & TURNED != 0) * _TURNED_PIXEL_NS
        else:
            areas = diagonal.real * diagonal.imag
        costs = np.minimum(areas, size[0] * size[1]) * pixel_ns + _QUAD_NS
        if costs.sum() * count / len(costs) < _WORTH_SHARING_NS + 3 * self._memory.borrowing_ns():
            return 0
        middles = corners[:, 0].imag + diagonal.imag / 2
        order = middles.argsort()
        done = costs[order].cumsum()
        split = int(middles[order[done.searchsorted(done[-1] / 2)]])
        return split if 0 < split < size[1] else 0

    def _share(self, meshes: Iterator[Mesh], split: int, size: tuple[int, int]) -> None:
        from concurrent.futures import ThreadPoolExecutor, wait  # A game that draws little starts faster without it.

        self._thread = self._thread or ThreadPoolExecutor(1, "steadyloop-band")
        second, submitter = self._second_for(size)
        self._atlas.page_for_solids()
        second.copy_textures(list(self._atlas.pages.values()))
        jobs = []
        with self._memory.borrowed(split, size[1]) as pixels:
            second.aim(pixels, split)
            self._renderer.set_clip((0, 0, size[0], split))
            try:
                for mesh in meshes:
                    top, bottom = mesh.extent(np.imag)
                    if len(lower := (bottom >= split).nonzero()[0]):
                        jobs.append(self._thread.submit(submitter.submit, mesh.rows(lower), size))
                    if len(upper := (top <= split).nonzero()[0]):
                        self._submitter.submit(mesh.rows(upper), size)
                self._renderer.flush()
            finally:
                self._renderer.set_clip(None)
                wait(jobs)  # The other thread must be done before the pixels are given back.
        for job in jobs:
            job.result()

    def _second_for(self, size: tuple[int, int]) -> tuple[SecondRenderer, Submitter]:
        if self._second is None or self._second[0].size != size:
            if self._second:
                self._second[0].close()
            renderer = SecondRenderer(size)
            self._second = (renderer, Submitter(renderer, self._atlas))
        return self._second
