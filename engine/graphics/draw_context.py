"""Where queued drawing goes: the target, the clip and the view."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from engine.core.arrays import Pixels
from engine.core.color import Color
from engine.core.errors import EngineError
from engine.core.geometry import Rect
from engine.core.process_tuning import keep_scratch_memory
from engine.graphics.image import ImageRegistry
from engine.graphics.render.atlas import SOLID
from engine.graphics.render.portable.bands import Bands
from engine.graphics.render.portable.scanlines import Contour
from engine.graphics.render.portable.shape_rows import OpaqueRows, drawable_parts, with_turned_segments
from engine.graphics.render.portable.submitter import Submitter
from engine.graphics.render.portable.vertex_builder import VertexBuilder
from engine.graphics.render.quads import BLEND_SHIFT, FILL, ON_SCREEN, SCREEN, Quads, View
from engine.graphics.render.records import STYLED, DrawQueue, pack_shape
from engine.sdl.platform import Platform
from engine.sdl.renderer import Texture


class DrawContext:
    """Every change of target, clip or view first sends on what was queued under the old one."""

    def __init__(self, platform: Platform, registry: ImageRegistry, queue: DrawQueue) -> None:
        keep_scratch_memory()
        renderer = platform.renderer
        self.registry = registry
        self.queue = queue
        self.software = renderer.software
        self.view = SCREEN
        self.has_camera = False
        self.clip: Rect | None = None
        self._closed = False
        self._renderer = renderer
        self._screen = platform.screen
        self._memory = platform.canvas_memory
        self._builder = VertexBuilder(registry.atlas, renderer.software)
        self._submitter = Submitter(renderer, registry.atlas)
        self._bands = Bands(renderer, self._memory, registry.atlas, self._submitter)
        self._offscreen: Texture | None = None
        self._spare: Texture | None = None
        self._window_size: tuple[int, int] | None = None
        self._clear_color: Color | None = None

    @property
    def size(self) -> tuple[int, int]:
        return self._offscreen.size if self._offscreen else self._window_size or self._screen.size

    @property
    def camera_center(self) -> complex | None:
        """The point of the world in the middle of the canvas, while drawing through a camera."""
        turn, shift = self.view
        return (complex(*self.size) / 2 - shift) / turn if self.has_camera else None

    @property
    def visible_area(self) -> Rect:
        """Of the world."""
        return self.view.area_shown(self.clip or Rect(0, 0, *self.size))

    def clear(self, color: Color) -> None:
        """Fill the target, or the clip. The former is put off, so that clearing twice costs no more than once."""
        if self.clip:
            flags = FILL << BLEND_SHIFT | ON_SCREEN | STYLED
            self.queue.write(pack_shape(SOLID, 0, 0, 0, *self.size, int.from_bytes(color, "little"), flags))
        else:
            self.queue.clear()
            self._clear_color = color

    def draw(self, quads: Quads, shift: complex = 0j) -> None:
        self.flush()
        self._draw(quads, shift)

    def flush(self) -> None:
        if self._clear_color:
            self._aim()
            color, self._clear_color = self._clear_color, None
            if self._screen.in_place and self._on_whole_canvas:
                # SDL's own fill bypasses the cache, which makes every blit after it wait for the memory.
                with self._memory.borrowed(0, self.size[1]) as pixels:
                    pixels.fill(color.r << 16 | color.g << 8 | color.b)
            else:
                self._renderer.clear(color)
        if self.queue.waiting:
            quads, shapes = self.queue.take()
            if shapes is None:
                self._draw(quads)
            else:
                self._draw_with_shapes(quads, shapes)

    @contextmanager
    def viewing(self, view: View, has_camera: bool) -> Iterator[None]:
        outer, had_camera = self.view, self.has_camera
        if view != outer and self.queue.waiting:
            self.flush()
        self.view, self.has_camera = view, has_camera
        try:
            yield
            if view != outer and self.queue.waiting:
                self.flush()
        finally:
            self.view, self.has_camera = outer, had_camera

    @contextmanager
    def clipping(self, area: Rect) -> Iterator[None]:
        self.flush()
        outer, self.clip = self.clip, area.intersection(self.clip or Rect(0, 0, *self.size))
        try:
            yield
            self.flush()
        finally:
            self.clip = outer

    @contextmanager
    def offscreen(self, size: tuple[int, int]) -> Iterator[None]:
        """Draw on a clear picture of this size. Call `read_offscreen` before the block ends."""
        self.flush()
        spare, self._spare = self._spare, None
        texture = self._renderer.fitted(spare, size, target=True)
        try:
            with self.onto(texture, SCREEN, None):
                self.clear(Color(0, 0, 0, 0))
                yield
        finally:
            self.drop_spare()
            self._spare = texture

    @contextmanager
    def onto(self, texture: Texture, view: View, clip: Rect | None) -> Iterator[None]:
        """Nothing may be queued before the block, and what is left queued at its end is dropped."""
        outer = self._offscreen, self.clip, self.view, self.has_camera, self._clear_color
        self._offscreen, self.clip, self.view, self.has_camera, self._clear_color = texture, clip, view, False, None
        try:
            yield
        finally:
            self.queue.clear()
            self._offscreen, self.clip, self.view, self.has_camera, self._clear_color = outer

    @contextmanager
    def on_window(self) -> Iterator[None]:
        """Draw over the picture as the window shows it, in points. For rectangles and text only."""
        self.flush()
        (x, y, width, height), scale = self._screen.area_in_points, self._screen.pixels_per_point
        self._window_size, self.view = (round(width), round(height)), View(complex(scale), complex(x, y) * scale)
        try:
            yield
            self.flush()
        finally:
            self._window_size, self.view = None, SCREEN

    def read_offscreen(self) -> Pixels:
        self.flush()
        self._aim()
        pixels = self._renderer.read_pixels(self.size)
        # Blending onto a clear picture leaves colours scaled by their alpha. Images hold them unscaled.
        partial = (pixels[..., 3] > 0) & (pixels[..., 3] < 255)
        blended = pixels[partial].astype(np.uint32)
        blended[:, :3] = np.minimum((blended[:, :3] * 255 + blended[:, 3:] // 2) // blended[:, 3:], 255)
        pixels[partial] = blended
        return pixels

    def close(self) -> None:
        self._closed = True
        self._bands.close()

    def drop_spare(self) -> None:
        if self._spare:
            self._renderer.destroy_texture(self._spare)
            self._spare = None

    @property
    def _on_whole_canvas(self) -> bool:
        return not (self.clip or self._offscreen or self._window_size)

    def _draw_with_shapes(self, quads: Quads, shapes: list[list[Contour]]) -> None:
        if not self.software:  # whose triangles have whole-pixel corners, too coarse for a line
            quads = with_turned_segments(quads)
            if not shapes:
                self._draw(quads)
                return
        borrowing_ns = self._memory.borrowing_ns() if self.software and self._on_whole_canvas else math.inf
        for part in drawable_parts(quads, shapes, self.view, self.size, borrowing_ns):
            if not isinstance(part, OpaqueRows):
                self._draw(part)
                continue
            self._aim()
            if part.are_long:
                part.fill(self._renderer)
            else:
                with self._memory.borrowed(part.rows.y.min(), part.rows.y.max() + 1) as pixels:
                    part.write(pixels)

    def _draw(self, quads: Quads, shift: complex = 0j) -> None:
        if not len(quads.position) or (self.clip and not (self.clip.width and self.clip.height)):
            return  # to SDL, an empty clip can mean no clip
        self._aim()
        view = View(self.view.turn, self.view.shift + shift * self.view.turn) if shift else self.view
        size = self._renderer.output_size if self._window_size else self.size
        meshes = self._builder.meshes(quads, view, size)
        if self._on_whole_canvas and self._bands.may_share(quads, view):
            self._bands.draw(meshes, len(quads.position), size)
            return
        if self.clip:
            self._renderer.set_clip([int(side) for side in self.clip])
        try:
            for mesh in meshes:
                self._submitter.submit(mesh, size)
        finally:
            if self.clip:
                self._renderer.set_clip(None)

    def _aim(self) -> None:
        if self._closed:
            raise EngineError("The engine is closed. Draw before close().")
        if self._offscreen:
            self._renderer.set_target(self._offscreen)
        elif self._window_size:
            self._screen.aim_at_window()
        else:
            self._screen.aim()
