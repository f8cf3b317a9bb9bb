"""The buffers that carry each draw call's instances to the GPU.

A GPU runs a frame or two behind. Writing into a buffer that it is still reading would make the game wait, so each
draw call takes a buffer that has not been used for some frames.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.graphics.render.gpu.device import Device

_FRAMES_IN_FLIGHT, _IDLE_FRAMES = 3, 300
_FEWEST_ROWS = 256
_MOST_STREAMS, _MOST_ROWS = 192, 1 << 22  # These limit one ring.


class BufferLayout(NamedTuple):
    format: str
    """In moderngl's notation."""
    attributes: tuple[str, ...]
    row_bytes: int


@dataclass(slots=True)
class _Stream:
    buffers: list[Any]
    vertex_array: Any
    used_in: int


class Streams:
    def __init__(self, device: Device, program: Any, layouts: Sequence[BufferLayout]) -> None:
        self._device = device
        self._program = program
        self._layouts = layouts
        self._rings: dict[tuple[int, int], deque[_Stream]] = {}  # In each, the longest unused comes first.

    def draw(self, present: int, columns: Sequence[Any], count: int) -> None:
        """Upload and draw `count` instances. `present` has a bit for each layout that one of `columns` is for."""
        capacity = _FEWEST_ROWS if count <= _FEWEST_ROWS else 1 << (count - 1).bit_length()
        ring, frame = self._rings.get((present, capacity)), self._device.frame
        if ring is None:
            ring = self._rings[present, capacity] = deque()
        if ring and frame - ring[0].used_in >= _FRAMES_IN_FLIGHT:
            stream = ring.popleft()
        elif len(ring) >= max(min(_MOST_STREAMS, _MOST_ROWS // capacity), _FRAMES_IN_FLIGHT):
            stream = ring.popleft()
            for buffer in stream.buffers:
                buffer.orphan()  # The driver then finds other memory for it, and does not wait.
        else:
            stream = self._new_stream(present, capacity)
        stream.used_in = frame
        ring.append(stream)
        for buffer, column in zip(stream.buffers, columns, strict=True):
            buffer.write(column)
        self._device.draw(stream.vertex_array, count)

    def free_idle(self) -> None:
        for ring in self._rings.values():
            while ring and self._device.frame - ring[0].used_in > _IDLE_FRAMES:
                stream = ring.popleft()
                for resource in (stream.vertex_array, *stream.buffers):
                    self._device.free(resource)

    def _new_stream(self, present: int, capacity: int) -> _Stream:
        device, layouts = self._device, [layout for bit, layout in enumerate(self._layouts) if present >> bit & 1]
        buffers = [device.own(device.gl.buffer(reserve=capacity * each.row_bytes, dynamic=True)) for each in layouts]
        content = [
            (buffer, f"{each.format}/i", *each.attributes) for buffer, each in zip(buffers, layouts, strict=True)
        ]
        return _Stream(buffers, device.vertex_array(self._program, *content), device.frame)
