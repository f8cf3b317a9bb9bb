"""One compiled effect function: a game's own shader, or one pass of a ready-made effect."""

from typing import Any

import moderngl

from engine.formats.shader_file import SAMPLER, ShaderSource
from engine.graphics.render.gpu.compile_errors import compile_error
from engine.graphics.render.gpu.device import PAGE_UNIT, Device, GpuTarget
from engine.graphics.render.gpu.shader_files import effect_sources
from engine.graphics.render.gpu.trial_compile import failure_log

# The backend's other programs keep their textures on the units below this one, and moderngl uses the last unit.
_FIRST_IMAGE_UNIT = 6


class EffectProgram:
    def __init__(self, device: Device, source: ShaderSource) -> None:
        self._device = device
        device.context.activate()
        vertex, fragment = effect_sources(source.code)
        if (log := failure_log(device.context, fragment)) is not None:
            raise compile_error(source, log)
        try:
            # `Device.compile` would set uniforms such as `points`, and a game's shader may have those names.
            self._program = program = device.own(device.gl.program(vertex, fragment))
        except moderngl.Error as error:  # Some mistakes show only when the program is linked.
            raise compile_error(source, str(error)) from None
        quad = [(device.corners, "2f", "steadyloop_corner")]
        self._quad = device.own(device.gl.vertex_array(program, quad, mode=device.gl.TRIANGLE_STRIP))
        if picture := program.get("steadyloop_picture", None):
            picture.value = PAGE_UNIT

        # The compiler removes the uniforms that cannot change the result.
        used = [name for name in source.uniforms if program.get(name, None) is not None]
        self.samplers = [name for name in used if source.uniforms[name].scalar == SAMPLER]
        for unit, name in enumerate(self.samplers, _FIRST_IMAGE_UNIT):
            program[name].value = unit
        self._defaults: dict[str, bytes] = {name: program[name].read() for name in used if name not in self.samplers}
        self._values = self._defaults.copy()

    def draw(self, picture: GpuTarget, numbers: dict[str, bytes], textures: dict[str, Any]) -> None:
        """Cover the viewport of the device's target. `textures` must have all of `samplers`."""
        for name, default in self._defaults.items():
            given = numbers.get(name, default)
            value = given[: len(default)] + default[len(given) :]  # The compiler also removes an array's unused end.
            if value != self._values[name]:
                self._program[name].write(value)
                self._values[name] = value
        for unit, name in enumerate(self.samplers, _FIRST_IMAGE_UNIT):
            textures[name].use(unit)
        self._device.set_page(picture.texture)
        self._device.draw(self._quad)

    def free(self) -> None:
        self._device.free(self._quad)
        self._device.free(self._program)
