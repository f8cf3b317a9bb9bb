"""The OpenGL context, and all that lives in it: programs, textures and render targets."""

from __future__ import annotations

from dataclasses import dataclass
from struct import pack
from typing import Any

import moderngl
import numpy as np

from engine.core.arrays import Pixels
from engine.core.errors import EngineError
from engine.graphics.render.flags import BLENDS
from engine.graphics.render.gpu.shader_files import PROGRAMS, shader_source
from engine.graphics.render.records import POINT_BYTES
from engine.sdl.gl_context import GlContext

PAGE_UNIT, ENTRIES_UNIT, POINTS_UNIT = 0, 1, 2
"""The texture units that the shaders read."""
REPLACE = len(BLENDS)
"""A blend index of this backend alone, which overwrites the target."""

_SMALLEST_TEXTURE_LIMIT = 8192  # A canvas may be this large.
_POINTS_IN_A_ROW = 1024
_MOST_SPARE_TARGETS, _SPARE_FRAMES = 16, 120

_GL: Any = moderngl  # Its constants have no types.
_KEEP_ALPHA = (_GL.ZERO, _GL.ONE)
_OVER = (_GL.ONE, _GL.ONE_MINUS_SRC_ALPHA)
_BLEND_FUNCTIONS = {
    BLENDS.index("normal"): _OVER,
    BLENDS.index("add"): _OVER,  # The shader gives added light an alpha of 0, so it needs no draw call of its own.
    BLENDS.index("multiply"): (_GL.DST_COLOR, _GL.ONE_MINUS_SRC_ALPHA, *_KEEP_ALPHA),
    BLENDS.index("subtract"): (_GL.ONE, _GL.ONE, *_KEEP_ALPHA),
    BLENDS.index("screen"): (_GL.ONE, _GL.ONE_MINUS_SRC_COLOR, *_KEEP_ALPHA),
    REPLACE: (_GL.ONE, _GL.ZERO),
}
_SUBTRACT = BLENDS.index("subtract")


@dataclass(eq=False)
class GpuTarget:
    framebuffer: Any
    texture: Any
    """It is None for the window."""
    pixel_size: tuple[int, int]
    size: tuple[int, int]
    pixel_scale: float = 1.0
    is_sharp: bool = False
    scissor: tuple[int, int, int, int] | None = None
    spare_since: int = 0


class Device:
    """Setting OpenGL's state takes time, so this class remembers the state and sets only what has changed."""

    def __init__(self, context: GlContext) -> None:
        self.context = context
        _GL.init_context(context)
        self.gl: Any = moderngl.get_context()
        self.name: str = self.gl.info["GL_RENDERER"]
        self.frame = 0
        """How many frames have been presented."""
        self.draw_calls = 0
        self.window = GpuTarget(self.gl.screen, None, (1, 1), (1, 1), is_sharp=True)
        self.programs: dict[str, Any] = {}
        self._owned: dict[int, Any] = {}
        self._spare_targets: list[GpuTarget] = []
        self._target: GpuTarget | None = None
        self._page: Any = None
        self._points: Any = None
        self._blend: int | None = None

    def start(self) -> None:
        """Compile the shaders. It raises if this driver cannot run them."""
        self.largest_side: int = self.gl.info["GL_MAX_TEXTURE_SIZE"]
        if self.gl.version_code < 330 or self.largest_side < _SMALLEST_TEXTURE_LIMIT:
            raise EngineError(f"{self.name} is too old. OpenGL 3.3 and textures of 8,192 pixels are needed.")
        self.corners = self.own(self.gl.buffer(pack("8f", 0, 0, 1, 0, 0, 1, 1, 1)))
        for name, files in PROGRAMS.items():
            self.programs[name] = self.compile(*map(shader_source, files))
        self._copy_array = self.vertex_array(self.programs["copy"])
        self.set_points(bytes(POINT_BYTES))
        self.gl.enable_only(_GL.BLEND)

    def own(self, resource: Any) -> Any:
        """Note one of moderngl's objects, so that `close` frees it unless `free` has."""
        self._owned[id(resource)] = resource
        return resource

    def free(self, resource: Any) -> None:
        if self._owned.pop(id(resource), None) is not None:
            self.context.activate()
            resource.release()

    def compile(self, vertex_source: str, fragment_source: str) -> Any:
        program = self.own(self.gl.program(vertex_source, fragment_source))
        for name, unit in (("page", PAGE_UNIT), ("entries", ENTRIES_UNIT), ("points", POINTS_UNIT)):
            if program.get(name, None) is not None:
                program[name].value = unit
        return program

    def vertex_array(self, program: Any, *instance_buffers: tuple[Any, ...]) -> Any:
        """A quad, which is drawn once for each row of the buffers."""
        content = [(self.corners, "2f", "corner"), *instance_buffers]
        return self.own(self.gl.vertex_array(program, content, mode=_GL.TRIANGLE_STRIP))

    def texture(self, size: tuple[int, int], components: int = 4, dtype: str = "f1") -> Any:
        """What it holds at first is undefined."""
        self.context.activate()
        self.gl.clear_errors()
        texture = self.own(self.gl.texture(size, components, dtype=dtype))
        if (error := self.gl.error) != "GL_NO_ERROR":
            self.free(texture)
            raise EngineError(f"The GPU cannot make a texture of {size[0]} x {size[1]} ({error}). Use fewer images.")
        texture.repeat_x = texture.repeat_y = False
        if dtype != "f1":
            texture.filter = (_GL.NEAREST, _GL.NEAREST)
        return texture

    def take_target(self, pixel_size: tuple[int, int], size: tuple[int, int] | None = None) -> GpuTarget:
        """A render target whose contents are undefined. `size` is in a game's units, if those are not pixels."""
        target = next((spare for spare in reversed(self._spare_targets) if spare.pixel_size == pixel_size), None)
        if target:
            self._spare_targets.remove(target)
        else:
            texture = self.texture(pixel_size)
            target = GpuTarget(self.own(self.gl.framebuffer(texture)), texture, pixel_size, pixel_size)
        target.size, target.is_sharp = size or pixel_size, False
        # The two ratios differ by a rounding. The larger one leaves no row of pixels out.
        target.pixel_scale = max(pixel_size[0] / target.size[0], pixel_size[1] / target.size[1])
        return target

    def give_back(self, target: GpuTarget) -> None:
        """The target is kept for a while, because a game often needs one of the same size in every frame."""
        target.spare_since = self.frame
        self._spare_targets.append(target)
        if len(self._spare_targets) > _MOST_SPARE_TARGETS:
            self.destroy(self._spare_targets.pop(0))

    def destroy(self, target: GpuTarget) -> None:
        self.aim(self.window)  # moderngl goes back to the last framebuffer after some calls, so that must exist.
        self.free(target.framebuffer)
        self.free(target.texture)

    def end_frame(self) -> None:
        self.frame += 1
        while self._spare_targets and self.frame - self._spare_targets[0].spare_since > _SPARE_FRAMES:
            self.destroy(self._spare_targets.pop(0))

    def aim(self, target: GpuTarget, scissor: tuple[int, int, int, int] | None = None) -> None:
        """Send drawing to a target, or only to the area `scissor` of it."""
        self.context.activate()
        if target is not self._target:
            target.framebuffer.use()
            self._target = target
        if scissor != target.scissor:
            target.framebuffer.scissor = target.scissor = scissor

    def set_page(self, texture: Any) -> None:
        if texture is not self._page:
            texture.use(PAGE_UNIT)
            self._page = texture

    def set_blend(self, blend: int) -> None:
        if blend != self._blend:
            self.gl.blend_func = _BLEND_FUNCTIONS[blend]
            self.gl.blend_equation = (_GL.FUNC_REVERSE_SUBTRACT if blend == _SUBTRACT else _GL.FUNC_ADD, _GL.FUNC_ADD)
            self._blend = blend

    def set_points(self, points: bytes) -> None:
        """Upload the float32 pairs that `points.glsl` reads."""
        count = len(points) // POINT_BYTES
        width, rows = min(count, _POINTS_IN_A_ROW), -(-count // _POINTS_IN_A_ROW)
        if self._points is None or self._points.height < rows:
            self.free(self._points)
            self._points = self.texture((_POINTS_IN_A_ROW, min(2 * rows, self.largest_side)), 2, "f4")
            self._points.use(POINTS_UNIT)
        self._points.write(points.ljust(width * rows * POINT_BYTES, b"\0"), (0, 0, width, rows))

    def draw(self, vertex_array: Any, instances: int = 1) -> None:
        self.draw_calls += 1
        vertex_array.render(vertices=4, instances=instances)

    def copy(self, source: GpuTarget, target: GpuTarget, area: tuple[int, int, int, int] | None = None) -> None:
        """Replace the target's pixels with the source's, stretched to fit. `area` is counted as OpenGL does."""
        self.aim(target)
        self.set_page(source.texture)
        self.set_blend(REPLACE)
        whole = (0, 0, *target.pixel_size)
        self.programs["copy"]["copy"].write(pack("3f", *(area or whole)[2:], target is self.window))
        target.framebuffer.viewport = area or whole
        self._copy_array.render(vertices=4)
        target.framebuffer.viewport = whole

    def read(self, source: GpuTarget) -> Pixels:
        """The target's picture, with one pixel for each of its units."""
        if source.pixel_size != source.size:
            reduced = self.take_target(source.size)
            self.copy(source, reduced)
            self.give_back(source := reduced)
        self.aim(source)
        pixels = np.zeros((*source.size[::-1], 4), np.uint8)
        source.framebuffer.read_into(pixels, (0, 0, *source.size), components=4)
        return pixels

    def close(self) -> None:
        self.context.activate()
        for resource in reversed(self._owned.values()):
            resource.release()
        self._owned.clear()
        self.gl.release()
