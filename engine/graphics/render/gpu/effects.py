"""Layers, and a game's own shaders, on the GPU. `ready_made.py` has the engine's effects."""

from collections.abc import Callable
from contextlib import ExitStack
from struct import pack
from typing import Any

from engine.formats.shader_file import CANVAS_SIZE, ShaderSource
from engine.graphics.render.backend import Backend, Destination, Target
from engine.graphics.render.effects import SampledImage
from engine.graphics.render.flags import BLENDS
from engine.graphics.render.gpu.device import Device, GpuTarget
from engine.graphics.render.gpu.effect_program import EffectProgram
from engine.graphics.render.gpu.ready_made import ReadyMade

_NORMAL = BLENDS.index("normal")


class GpuEffects:
    """See `render/effects.py` for what each method promises."""

    def __init__(self, backend: Backend, device: Device, aim: Callable[[Destination], GpuTarget]) -> None:
        """`aim` sends drawing to a destination, and returns the render target behind it."""
        self._backend, self._device, self._aim = backend, device, aim
        self._ready_made = ReadyMade(device)
        self._closed = False

    def compile(self, source: ShaderSource) -> "_GameProgram":
        return _GameProgram(self, EffectProgram(self._device, source))

    def can_run(self, name: str) -> bool:
        return self._ready_made.can_run(name)

    def open_layer(self, where: Destination) -> GpuTarget:
        target = self._aim(where)
        layer = self._clear_target(target.pixel_size, target.size)
        layer.is_sharp = target.is_sharp
        return layer

    def apply(self, layer: Target, where: Destination, name: str, settings: dict[str, Any]) -> None:
        assert isinstance(layer, GpuTarget)
        target, whole = self._aim(where), (0, 0, *layer.pixel_size)
        area = target.scissor or whole
        with self._ready_made.last_pass(layer, area, name, settings) as draw:
            self._aim(where)
            self._device.set_blend(_NORMAL)
            target.framebuffer.viewport = area
            try:
                draw()
            finally:
                target.framebuffer.viewport = whole

    def apply_program(
        self,
        program: EffectProgram,
        layer: Target,
        where: Destination,
        numbers: dict[str, bytes],
        images: dict[str, SampledImage],
    ) -> None:
        assert isinstance(layer, GpuTarget)
        with ExitStack() as borrowed:
            textures = {name: self._texture_of(images.get(name), borrowed) for name in program.samplers}
            self._aim(where)
            self._device.set_blend(_NORMAL)
            program.draw(layer, numbers | {CANVAS_SIZE: pack("2f", *layer.size)}, textures)

    def drop_layer(self, layer: Target) -> None:
        assert isinstance(layer, GpuTarget)
        if not self._closed:
            self._device.give_back(layer)

    def close(self) -> None:
        self._closed = True

    def _clear_target(self, pixel_size: tuple[int, int], size: tuple[int, int]) -> GpuTarget:
        target = self._device.take_target(pixel_size, size)
        self._device.aim(target)
        target.framebuffer.clear()
        return target

    def _texture_of(self, image: SampledImage | None, borrowed: ExitStack) -> Any:
        """An image shares its atlas page with others, so the shader gets a copy. With no image, it gets a clear one."""
        if image is None:
            borrowed.callback(self._device.give_back, clear := self._clear_target((1, 1), (1, 1)))
            return clear.texture
        copy = self._backend.open_image(image.entry, image.size)
        assert isinstance(copy, GpuTarget)
        borrowed.callback(self._backend.drop_image, copy)
        if not image.smooth:
            borrowed.callback(setattr, copy.texture, "filter", copy.texture.filter)
            copy.texture.filter = (self._device.gl.NEAREST, self._device.gl.NEAREST)
        return copy.texture


class _GameProgram:
    def __init__(self, effects: GpuEffects, program: EffectProgram) -> None:
        self._effects, self._program = effects, program

    def apply(
        self, layer: Target, where: Destination, numbers: dict[str, bytes], images: dict[str, SampledImage]
    ) -> None:
        self._effects.apply_program(self._program, layer, where, numbers, images)

    def free(self) -> None:
        self._program.free()
