"""Without a GPU, a heavy draw is shared between two threads: one takes the top of the canvas, one the bottom."""

import os
from typing import Any

import numpy as np

from engine.graphics.atlas import SOLID, VARIANTS, Atlas
from engine.graphics.quads import ON_SCREEN, SCREEN, WHITE, QuadBuilder, Quads, View, varies
from engine.sdl.renderer import Renderer
from engine.sdl.second_renderer import SecondRenderer

# Rough costs in SDL's software renderer, in nanoseconds. They only decide whether sharing is worth its overhead.
_QUAD_NS, _PIXEL_NS, _TINTED_PIXEL_NS, _TURNED_PIXEL_NS = 120, 0.5, 2.5, 12
_WORTH_SHARING_NS = 700_000
_FEWEST_QUADS = 64


class Bands:
    def __init__(self, renderer: Renderer, atlas: Atlas, builder: QuadBuilder) -> None:
        self._renderer = renderer
        self._atlas = atlas
        self._builder = builder
        self._second: tuple[SecondRenderer, QuadBuilder] | None = None
        self._thread: Any = None
        self._usable = renderer.software and (os.cpu_count() or 1) > 1

    def draw(self, quads: Quads, view: View, size: tuple[int, int]) -> bool:
        """`quads` are prepared. Returns False, having drawn nothing, if one thread should do it."""
        if not self._usable or len(quads.position) < _FEWEST_QUADS or view.turn != 1:
            return False
        reach = self._reach_if_worth_it(quads, view)
        if reach is None:
            return False
        y = quads.position.imag + np.float32(view.shift.imag)
        sample = np.sort(y[:: len(y) // 128 + 1])
        sample = sample[(sample > -reach) & (sample < size[1] + reach)]
        if len(sample) < 16 or not 0 < (split := int(sample[len(sample) // 2])) < size[1]:
            return False

        second, builder = self._second_for(size)
        self._atlas.page_for_solids()
        second.copy_textures(list(self._atlas.pages.values()))
        second.borrow(split)

        def draw_lower() -> None:
            builder.draw(quads.rows((y > split - reach).nonzero()[0]), view, size)
            second.flush()

        lower = self._thread.submit(draw_lower)
        try:
            self._renderer.set_clip((0, 0, size[0], split))
            self._builder.draw(quads.rows((~(y > split + reach)).nonzero()[0]), view, size)  # NaN too, to be named
            self._renderer.flush()
        finally:
            self._renderer.set_clip(None)
            failure = lower.exception()
        if failure:
            raise failure
        second.give_back()
        return True

    def drop_renderer(self) -> None:
        if self._second:
            self._second[0].close()
            self._second = None

    def close(self) -> None:
        if self._thread:
            self._thread.shutdown()
        self.drop_renderer()

    def _reach_if_worth_it(self, quads: Quads, view: View) -> float | None:
        """How far any quad can lie above or below its position."""
        if view != SCREEN and np.any(quads.flags & ON_SCREEN):
            return None
        frames = self._atlas.frame[::VARIANTS].take(quads.entry)
        if varies(quads.scale) or quads.scale != 1 + 1j:
            scale = quads.scale * (1 + 1j) if varies(quads.scale) and quads.scale.dtype.kind == "f" else quads.scale
            # SDL rounds a scaled image differently when it is clipped, and the pixels must not change.
            if np.any((scale != 1 + 1j) & (quads.entry != SOLID)):
                return None
            frames = np.where(quads.entry == SOLID, scale, frames)
        if not _estimated_ns(quads, frames) > _WORTH_SHARING_NS:
            return None
        is_turned = varies(quads.angle) or quads.angle
        longest = np.abs(frames if is_turned else frames.imag).max()
        reach = float(longest * (1 + np.abs(quads.anchor).max())) + 2
        return reach if reach < 1e6 else None

    def _second_for(self, size: tuple[int, int]) -> tuple[SecondRenderer, QuadBuilder]:
        if self._thread is None:
            from concurrent.futures import ThreadPoolExecutor  # here, so that light games do not pay for it

            self._thread = ThreadPoolExecutor(1, "steadyloop-band")
        if self._second is None or self._second[0].size != size:
            self.drop_renderer()
            renderer = SecondRenderer(self._renderer, size)
            self._second = (renderer, QuadBuilder(renderer, self._atlas))
        return self._second


def _estimated_ns(quads: Quads, frames: Any) -> float:
    """From a sample. Each quad counts by its own style, or one tinted label would make a whole backdrop look slow."""
    step = len(quads.position) // 256 + 1
    size, angle, color = (c[::step] if varies(c) and c.ndim else c for c in (frames, quads.angle, quads.color))
    pixel_ns = np.where(angle != 0, _TURNED_PIXEL_NS, np.where(color != WHITE, _TINTED_PIXEL_NS, _PIXEL_NS))
    return len(quads.position) * (_QUAD_NS + float((pixel_ns * size.real * size.imag).mean()))
