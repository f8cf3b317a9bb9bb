"""The GPU backend. Records and columns are uploaded as they are, and the shaders do the rest."""

from contextlib import ExitStack
from struct import Struct
from typing import Any

import numpy as np

from engine.core.arrays import Pixels
from engine.core.color import Color
from engine.core.errors import EngineError
from engine.core.geometry import Rect
from engine.graphics.render.alpha import unpremultiplied
from engine.graphics.render.backend import Destination, Target
from engine.graphics.render.flags import BLENDS, blend_of
from engine.graphics.render.gpu import finite, long_paths
from engine.graphics.render.gpu.atlas import GpuAtlas
from engine.graphics.render.gpu.columns import ColumnDrawer
from engine.graphics.render.gpu.device import Device, GpuTarget
from engine.graphics.render.gpu.effects import GpuEffects
from engine.graphics.render.gpu.lighting import Lighting
from engine.graphics.render.gpu.screen import GpuScreen
from engine.graphics.render.gpu.streams import BufferLayout, Streams
from engine.graphics.render.lights import Lights
from engine.graphics.render.quads import Quads, runs_of, varies
from engine.graphics.render.records import NUMBERS_IN_A_RECORD, Records, copied_rows
from engine.graphics.render.view import ROUNDING, SCREEN, View
from engine.sdl.gl_context import GlContext, core_profile, is_emulator
from engine.sdl.window import Window, WindowPlan

_RECORD = BufferLayout("i 4f 3f 4f1 i", ("entry", "first_four", "last_three", "color", "flags"), 40)
_FLAGS_BYTE = 36
# The blend mode of each first byte of flags. The add mode counts as normal, because the two share a draw call.
_BLEND_OF_BYTE = bytes(0 if blend_of(byte) == BLENDS.index("add") else blend_of(byte) for byte in range(256))
_SWEEP_FRAMES = 60
_pack_view = Struct("10f8x").pack


class GpuBackend:
    """See `render/backend.py` for what each method promises."""

    name = "gpu"
    tile_margin = 12  # The GPU drops what is out of view at almost no cost.

    def __init__(self, plan: WindowPlan, accept_emulator: bool) -> None:
        with ExitStack() as closers:
            with core_profile():
                window = Window(plan, opengl=True)
                closers.callback(window.close)
                context = GlContext(window)
                closers.callback(context.release)
            self.device = device = Device(context)
            closers.callback(device.close)
            if is_emulator(device.name) and not accept_emulator:
                raise EngineError(f"OpenGL is only emulated here, by {device.name}.")
            device.start()
            self.description = f"{device.name}, with OpenGL {device.gl.info['GL_VERSION']}"
            self.screen = self.canvas = GpuScreen(window, device, plan)
            self.atlas = GpuAtlas(device)
            self._records = Streams(device, device.programs["records"], [_RECORD])
            self._columns = ColumnDrawer(device)
            self.effects = GpuEffects(self, device, self._aim)
            closers.callback(self.effects.close)
            self._lighting = Lighting(device)
            self._views: dict[str, tuple[Any, ...]] = {}  # What each program's `view` was last set from.
            self._open_images: dict[GpuTarget, int] = {}  # The entry that each open `into` block draws on.
            self._next_sweep = _SWEEP_FRAMES
            self._closers = closers.pop_all()

    @property
    def draw_calls(self) -> int:
        return self.device.draw_calls

    def over_window(self) -> Destination:
        self.screen.compose()
        (x, y, width, height), window = self.screen.area_in_points, self.device.window
        window.size, window.pixel_scale = (round(width), round(height)), self.screen.pixels_per_point
        return Destination(window, View(shift=complex(x, y)), None)

    def clear(self, where: Destination, color: Color) -> None:
        self._aim(where).framebuffer.clear(color.r / 255, color.g / 255, color.b / 255, color.a / 255)
        if self.device.frame >= self._next_sweep:
            self._next_sweep = self.device.frame + _SWEEP_FRAMES
            self._records.free_idle()
            self._columns.streams.free_idle()
            self._lighting.streams.free_idle()

    def draw_records(self, where: Destination, records: Records) -> None:
        atlas, device, data = self.atlas, self.device, records.data
        finite.check_records(data, records, atlas)
        target = self._aim(where)
        self._set_view("records", target, where.view)
        if records.points:
            if long_paths.may_be_long(records):
                records = long_paths.with_cells(records, where.view.scaled(target.pixel_scale), target.pixel_size)
                data = records.data
            device.set_points(records.points)
        page = atlas.page_of_few(memoryview(data).cast("i")[::NUMBERS_IN_A_RECORD])
        if page is None:
            data, page = self._placed(records)
        atlas.upload_table()
        blends = data[_FLAGS_BYTE :: _RECORD.row_bytes].translate(_BLEND_OF_BYTE)
        blend = np.frombuffer(blends, np.uint8) if blends.count(0) < len(blends) else 0
        for start, end, number, mode in runs_of(len(blends), page, blend):
            device.set_page(atlas.pages[number])
            device.set_blend(mode)
            self._records.draw(1, [data[start * _RECORD.row_bytes : end * _RECORD.row_bytes]], end - start)

    def draw_quads(self, where: Destination, quads: Quads) -> None:
        atlas, device = self.atlas, self.device
        finite.check_quads(quads, atlas)
        self._set_view("columns", self._aim(where), where.view)
        entries = quads.entries_used
        page: Any = atlas.page_of_few(entries.data if varies(entries) else [entries])
        if page is None:
            quads = quads.placed_in(atlas)
            page = atlas.pages_of(quads.entries_used)
        atlas.upload_table()
        device.set_blend(blend_of(quads.flags.item(0) if varies(quads.flags) else quads.flags))
        if not varies(page):
            device.set_page(atlas.pages[page])
            self._columns.draw(quads)
            return
        quads = quads.interpolated()
        for start, end, number, _ in runs_of(
            len(quads.position), page.take(quads.frames[0]) if quads.frames else page, 0
        ):
            device.set_page(atlas.pages[number])
            self._columns.draw(quads.rows(slice(start, end)))

    def draw_lights(self, where: Destination, lights: Lights) -> None:
        self._lighting.draw(self._aim(where), lights)

    def open_image(self, entry: int, size: tuple[int, int]) -> Target:
        # Its edges stay hard, so that a game that looks at the pixels finds nearly the same on every backend.
        target = self.device.take_target(size)
        if outer := self._open_target(entry):
            self.device.copy(outer, target)
        else:
            where = Destination(target, SCREEN, None)
            self.clear(where, Color(0, 0, 0, 0))
            self.draw_quads(where, Quads(np.zeros(1, np.complex64), entry))
        self._open_images[target] = entry
        return target

    def keep_image(self, target: Target, entry: int) -> None:
        del self._open_images[drawn := self._resolved(target)]
        if outer := self._open_target(entry):  # The image changes only when the outermost block on it ends.
            self.device.copy(drawn, outer)
            self.device.give_back(drawn)
        else:
            self.atlas.adopt(entry, drawn)

    def drop_image(self, target: Target) -> None:
        del self._open_images[drawn := self._resolved(target)]
        self.device.give_back(drawn)

    def copy_canvas(self, entry: int) -> None:
        picture = self.screen.picture
        copy = self.device.take_target(picture.pixel_size, picture.size)
        self.device.copy(picture, copy)
        # The canvas may have been cleared to a clear colour, but the window shows it opaque.
        copy.framebuffer.color_mask = (False, False, False, True)
        copy.framebuffer.clear(alpha=1.0)
        copy.framebuffer.color_mask = (True, True, True, True)
        self.atlas.adopt(entry, copy)

    def read_image(self, entry: int) -> Pixels:
        before, target = self.atlas.entries[entry].image_pixels, self.atlas.targets.get(entry)
        return unpremultiplied(self.device.read(target), before) if target else before

    def recover(self) -> None:
        """OpenGL keeps its textures through a change of display, so there is nothing to make again."""
        self.screen.device_was_reset = False

    def close(self) -> None:
        self._closers.close()

    def _placed(self, records: Records) -> tuple[bytes, Any]:
        """Put the pictures on pages. Returns the records, with large pictures in pieces, and their page or pages."""
        while self.atlas.place(entries := records.rows["entry"].astype(np.intp)):
            source, pieces = self.atlas.in_pieces(entries)
            records = records._replace(rows=copied_rows(records.rows, source))
            records.rows["entry"] = pieces
        return records.data, self.atlas.pages_of(entries)

    def _open_target(self, entry: int) -> GpuTarget | None:
        return next((target for target, opened in reversed(self._open_images.items()) if opened == entry), None)

    def _resolved(self, target: Target) -> GpuTarget:
        return target if isinstance(target, GpuTarget) else self.screen.picture_to_draw_on()

    def _aim(self, where: Destination) -> GpuTarget:
        target = self._resolved(where.target)
        self.device.aim(target, where.clip and _scissor(where.clip, target, where.view))
        return target

    def _set_view(self, program: str, target: GpuTarget, view: View) -> None:
        values = (view, target.pixel_scale, target.pixel_size, target.is_sharp, target.texture is None)
        if values != self._views.get(program):
            self._views[program] = values
            turn, shift = view.scaled(target.pixel_scale)
            if not abs(turn) + abs(shift) < 1e30:
                raise EngineError("Cannot draw through a camera that is at NaN or infinity.")
            whole = complex(round(shift.real), round(shift.imag))
            fraction = complex(round(shift.real - whole.real, 6), round(shift.imag - whole.imag, 6))
            numbers = (turn.real, turn.imag, fraction.real, fraction.imag, whole.real, whole.imag, *target.pixel_size)
            self.device.programs[program]["view"].write(_pack_view(*numbers, *values[3:]))


def _scissor(clip: Rect, target: GpuTarget, view: View) -> tuple[int, int, int, int]:
    """The clip in the target's pixels. It is rounded as the corners of a rectangle are."""
    origin = view.shift if target.texture is None else 0j  # In the window, the canvas begins after the bars.
    edges = (clip.x + origin.real, clip.y + origin.imag, clip.right + origin.real, clip.bottom + origin.imag)
    left, top, right, bottom = (int(edge * target.pixel_scale + ROUNDING) for edge in edges)
    return left, target.pixel_size[1] - bottom if target.texture is None else top, right - left, bottom - top
