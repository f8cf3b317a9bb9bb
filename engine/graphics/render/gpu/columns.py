"""Draws quads whose columns are uploaded as they are. `columns.vert` places, turns and interpolates them."""

from struct import Struct
from typing import Any

import numpy as np

from engine.core.arrays import Array
from engine.graphics.render.gpu.device import Device
from engine.graphics.render.gpu.streams import BufferLayout, Streams
from engine.graphics.render.quads import Quads

# `has_column` in columns.vert counts them in this order.
_LAYOUTS = [
    BufferLayout("2f", ("position",), 8),
    BufferLayout("i", ("entry",), 4),
    BufferLayout("f", ("angle",), 4),
    BufferLayout("f", ("scale",), 4),
    BufferLayout("2f", ("stretch",), 8),
    BufferLayout("4f1", ("color",), 4),
    BufferLayout("i", ("flags",), 4),
    BufferLayout("2f", ("previous_position",), 8),
    BufferLayout("f", ("previous_angle",), 4),
]
_POSITION, _ENTRY, _ANGLE, _SCALE, _STRETCH, _COLOR, _FLAGS, _PREVIOUS_POSITION, _PREVIOUS_ANGLE = (
    1 << bit for bit in range(len(_LAYOUTS))
)
_pack_common = Struct("7f4x6f8x").pack


class ColumnDrawer:
    def __init__(self, device: Device) -> None:
        program = device.programs["columns"]
        self.streams = Streams(device, program, _LAYOUTS)
        self._common_values = program["common_values"]
        self._last_values: tuple[float, ...] = ()

    def draw(self, quads: Quads) -> None:
        """The target, the page and the blend mode must be set."""
        entry, angle, scale, color, flags, lag = quads.entry, quads.angle, quads.scale, quads.color, quads.flags, 0.0
        columns: dict[int, Array] = {_POSITION: np.ascontiguousarray(quads.position, np.complex64)}
        if quads.frames:
            numbers, entries = quads.frames
            # A sheet's frames usually have entries in a row. The frame numbers then need only be added to the first.
            entry, known = entries.item(0), entries.tolist()
            if known == list(range(entry, entry + len(known))):
                columns[_ENTRY] = numbers
            else:
                columns[_ENTRY], entry = entries.astype(np.int32).take(numbers), 0
        elif type(entry) is np.ndarray:
            columns[_ENTRY], entry = entry.astype(np.int32), 0
        if type(angle) is np.ndarray:
            columns[_ANGLE], angle = np.ascontiguousarray(angle, np.float32), 0.0
        if type(scale) is np.ndarray:
            bit, kind = (_SCALE, np.float32) if scale.dtype.kind == "f" else (_STRETCH, np.complex64)
            columns[bit], scale = np.ascontiguousarray(scale, kind), 0j
        if type(color) is np.ndarray:
            columns[_COLOR], color = np.ascontiguousarray(color, np.uint32), 0
        if type(flags) is np.ndarray:
            columns[_FLAGS], flags = flags.astype(np.int32), 0
        if quads.previous:
            columns[_PREVIOUS_POSITION], previous_angle, lag = quads.previous
            if previous_angle is not None:
                columns[_PREVIOUS_ANGLE] = previous_angle

        present = sum(columns)
        self._set_common((entry, angle, scale, quads.anchor, flags, color, present, lag))
        self.streams.draw(present, list(columns.values()), len(quads.position))

    def _set_common(self, values: tuple[Any, ...]) -> None:
        if values != self._last_values:
            entry, angle, scale, anchor, flags, color, present, lag = self._last_values = values
            channels = [channel / 255 for channel in int(color).to_bytes(4, "little")]
            shape = (entry, angle, scale.real, scale.imag, anchor.real, anchor.imag, flags)
            self._common_values.write(_pack_common(*shape, *channels, present, lag))
