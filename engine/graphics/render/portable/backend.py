"""The portable backend: numpy builds the vertices, and SDL's renderer draws them."""

import math
from contextlib import ExitStack
from dataclasses import dataclass

from engine.core.arrays import Pixels
from engine.core.color import Color
from engine.graphics.render.backend import Destination, Target
from engine.graphics.render.lights import Lights
from engine.graphics.render.portable import placing
from engine.graphics.render.portable.atlas import PortableAtlas
from engine.graphics.render.portable.bands import Bands
from engine.graphics.render.portable.effects import PortableEffects
from engine.graphics.render.portable.imitated_blends import ImitatedBlends
from engine.graphics.render.portable.lighting import Lighting
from engine.graphics.render.portable.open_images import OpenImages
from engine.graphics.render.portable.shape_rows import OpaqueRows, drawable_parts
from engine.graphics.render.portable.shapes import ShapeConverter
from engine.graphics.render.portable.submitter import Submitter
from engine.graphics.render.portable.vertex_builder import VertexBuilder
from engine.graphics.render.quads import Quads
from engine.graphics.render.records import Records
from engine.graphics.render.view import View
from engine.sdl.canvas_memory import CanvasMemory
from engine.sdl.renderer import Renderer, Texture
from engine.sdl.renderer_screen import RendererScreen
from engine.sdl.window import Window, WindowPlan


@dataclass
class _WindowTarget:
    size: tuple[int, int]
    pixel_scale: float = 1.0
    is_sharp: bool = False


class PortableBackend:
    """See `render/backend.py` for what each method promises. The screen serves as the canvas's target."""

    description = "It is not used."
    tile_margin = 0  # Every quad costs this backend time, also one that is out of view.

    def __init__(self, plan: WindowPlan, driver: str | None) -> None:
        """`driver` is the name of one of SDL's renderers. With None, SDL chooses."""
        with ExitStack() as closers:
            window = Window(plan)
            closers.callback(window.close)
            self.renderer = renderer = Renderer(window, driver)
            closers.callback(renderer.close)
            self.name = renderer.name
            self.screen = self.canvas = RendererScreen(window, renderer, plan)
            self.atlas = PortableAtlas(renderer)
            self._memory = CanvasMemory(renderer, self.screen)
            self._shapes = ShapeConverter(self.atlas, renderer.software)
            self._builder = VertexBuilder(self.atlas, renderer.software)
            self._submitter = Submitter(renderer, self.atlas)
            self._bands = Bands(renderer, self._memory, self.atlas, self._submitter)
            closers.callback(self._bands.close)
            self._imitated = ImitatedBlends(renderer, self._submitter)
            self._open_images = OpenImages(renderer)
            self.effects = PortableEffects(renderer, self._open_images, self._aim)
            self._lighting = Lighting(renderer)
            self._closers = closers.pop_all()

    @property
    def draw_calls(self) -> int:
        return self.renderer.draw_calls

    def is_emulated(self) -> bool:
        return self.renderer.is_emulated()

    def over_window(self) -> Destination:
        (x, y, width, height), scale = self.screen.area_in_points, self.screen.pixels_per_point
        view = View(complex(scale), complex(x, y) * scale)
        return Destination(_WindowTarget((round(width), round(height))), view, None)

    def clear(self, where: Destination, color: Color) -> None:
        self._aim(where.target)
        if isinstance(where.target, Texture):
            self._open_images.note_clear(where.target, where.clip, color.a)
        if clip := where.clip:
            self.renderer.fill(clip.x, clip.y, clip.right, clip.bottom, int.from_bytes(color, "little"))
        elif self.screen.in_place and where.target is self.canvas:
            # SDL's own fill bypasses the processor's cache, and every blit after it then waits for the memory.
            with self._memory.borrowed(0, self.screen.size[1]) as pixels:
                pixels.fill(color.r << 16 | color.g << 8 | color.b)
        else:
            self.renderer.clear(color)

    def draw_records(self, where: Destination, records: Records) -> None:
        rows, outlines = self._shapes.convert(records, where.view)
        if outlines is None:
            self.draw_quads(where, Quads.from_records(rows))
            return
        can_borrow = self.renderer.software and self._is_whole_canvas(where)
        borrowing_ns = self._memory.borrowing_ns() if can_borrow else math.inf
        for part in drawable_parts(rows, outlines, where.view, self._pixel_size(where.target), borrowing_ns):
            if isinstance(part, OpaqueRows):
                self._draw_rows(part)
            else:
                self.draw_quads(where, part)

    def draw_quads(self, where: Destination, quads: Quads) -> None:
        self._aim(where.target)
        quads, size = quads.interpolated(), self._pixel_size(where.target)
        must_imitate = False
        if placing.has_rare_blends(quads):
            must_imitate = not self.renderer.has_custom_blends and placing.has_custom_blends(quads)
            quads = placing.premultiplied(quads, self.atlas, must_imitate)
        meshes = self._builder.meshes(quads, where.view, size)
        if not must_imitate and self._is_whole_canvas(where) and self._bands.may_share(quads, where.view):
            self._bands.draw(meshes, len(quads.position), size)
            return
        if where.clip:
            self.renderer.set_clip([int(side) for side in where.clip])
        try:
            for mesh in meshes:
                if must_imitate:
                    self._imitated.submit(mesh, size, where.clip)
                else:
                    self._submitter.submit(mesh, size)
        finally:
            if where.clip:
                self.renderer.set_clip(None)

    def draw_lights(self, where: Destination, lights: Lights) -> None:
        self._aim(where.target)
        memory = self._memory if self.renderer.software and where.target is self.canvas else None
        self._lighting.draw(lights, where.clip or (0, 0, *where.target.size), memory)

    def open_image(self, entry: int, size: tuple[int, int]) -> Target:
        return self._open_images.open(entry, self.read_image(entry))

    def keep_image(self, target: Target, entry: int) -> Pixels:
        assert isinstance(target, Texture)
        return self._open_images.keep(target, self.read_image(entry))

    def drop_image(self, target: Target) -> None:
        assert isinstance(target, Texture)
        self._open_images.drop(target)

    def copy_canvas(self, entry: int) -> Pixels:
        return self.screen.read_pixels()

    def read_image(self, entry: int) -> Pixels:
        return self.atlas.entries[entry].image_pixels

    def recover(self) -> None:
        self.atlas.clear_pages()
        self._open_images.drop_spare()
        self._imitated.drop_textures()
        self.effects.drop_textures()
        self._lighting.drop_texture()
        self.screen.recover()

    def close(self) -> None:
        self._closers.close()

    def _draw_rows(self, part: OpaqueRows) -> None:
        self.screen.aim()
        if part.are_long:
            part.fill(self.renderer)
        else:
            with self._memory.borrowed(part.rows.y.min(), part.rows.y.max() + 1) as pixels:
                part.write(pixels)

    def _aim(self, target: Target) -> None:
        if target is self.canvas:
            self.screen.aim()
        elif isinstance(target, Texture):
            self.renderer.set_target(target)
        else:
            self.screen.aim_at_window()

    def _pixel_size(self, target: Target) -> tuple[int, int]:
        return self.screen.output_size if isinstance(target, _WindowTarget) else target.size

    def _is_whole_canvas(self, where: Destination) -> bool:
        return where.target is self.canvas and not where.clip
