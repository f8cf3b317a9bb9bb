"""Draws the lights of one block with OpenGL. `render/lights.py` says how lighting works."""

from struct import Struct

from engine.graphics.render.flags import BLENDS
from engine.graphics.render.gpu.device import REPLACE, Device, GpuTarget
from engine.graphics.render.gpu.streams import BufferLayout, Streams
from engine.graphics.render.lights import LIGHT, Lights

_LAYOUT = BufferLayout("3f 4f1 4f 4f 3f", ("circle", "color", "cone", "clip", "shadow"), LIGHT.size)
_ADD, _MULTIPLY = BLENDS.index("add"), BLENDS.index("multiply")
_SHRINK = 4
_BORDER = 1  # The small map reaches one pixel beyond the target, so that stretching it is right at the edges too.
_FEW_PIXELS = 2_000_000  # A second map costs a pass over the target and more calls, so it must save more than this.
_radii = Struct(f"8xf{LIGHT.size - 12}x").iter_unpack
_pack = Struct("4f").pack
_WHOLE_MAP = _pack(0, 0, 1, 1)


class Lighting:
    """Wide lights cover the most pixels. They go on a map with a sixteenth of the pixels, which spares a weak GPU."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self.streams = Streams(device, device.programs["lights"], [_LAYOUT])
        self._cover = device.vertex_array(device.programs["light_map"])
        self._set_light_map = device.programs["lights"]["light_map"].write
        self._set_part = device.programs["light_map"]["part"].write

    def draw(self, target: GpuTarget, lights: Lights) -> None:
        """The target must be the one that the device aims at. Only the area of its scissor changes."""
        device, (width, height), scissor = self._device, target.pixel_size, target.scissor
        wide, detailed, small, full = lights.wide, lights.detailed, None, None
        if wide and detailed and _covered_area(wide) * target.pixel_scale**2 < width * height + _FEW_PIXELS:
            wide, detailed = b"", wide + detailed
        try:
            if wide or not detailed:
                across, down = width // _SHRINK + 1 + 2 * _BORDER, height // _SHRINK + 1 + 2 * _BORDER
                light_map = small = device.take_target((across, down))
                part = _pack(_BORDER / across, _BORDER / down, width / _SHRINK / across, height / _SHRINK / down)
                device.aim(small)
                small.framebuffer.clear(*lights.ambient)
                if wide:
                    self._add(wide, small, target.pixel_scale / _SHRINK, _BORDER)
            if detailed:
                light_map = full = device.take_target(target.pixel_size)
                device.aim(full, scissor)
                if small:
                    self._stretch(small, part, REPLACE)
                else:
                    full.framebuffer.clear(*lights.ambient)
                if lights.shadow_maps:
                    device.set_points(lights.shadow_maps)
                self._add(detailed, full, target.pixel_scale, 0)
                part = _WHOLE_MAP
            device.aim(target, scissor)
            self._stretch(light_map, part, _MULTIPLY)
        finally:
            if small:
                device.give_back(small)
            if full:
                device.give_back(full)

    def _add(self, records: bytes, light_map: GpuTarget, scale: float, border: int) -> None:
        self._set_light_map(_pack(*light_map.pixel_size, scale, border))
        self._device.set_blend(_ADD)
        self.streams.draw(1, [records], len(records) // LIGHT.size)

    def _stretch(self, light_map: GpuTarget, part: bytes, blend: int) -> None:
        self._set_part(part)
        self._device.set_page(light_map.texture)
        self._device.set_blend(blend)
        self._device.draw(self._cover)


def _covered_area(records: bytes) -> float:
    return 4 * float(sum([radius * radius for (radius,) in _radii(records)]))
