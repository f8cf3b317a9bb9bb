"""Plays an effect at another pitch, which SDL_mixer cannot do by itself.

The channel loops over a ring buffer. Once a frame, the game's thread writes resampled sound into the part of the ring
that comes next. Time is counted in the mixer's buffers, and a place in the effect is counted in its samples.
"""

import math
from ctypes import POINTER, c_uint8, c_uint32, cast
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.sdl.library import handle, sdl2
from engine.sdl.sound_card import BUFFER_SAMPLES, RATE

RING_BUFFERS = 128
RING_MILLISECONDS = 1000 * RING_BUFFERS * BUFFER_SAMPLES // RATE
_BUFFERS_PER_FRAME = 24  # This is a quarter of a second. A frame must take longer than that to cause a click.
_SAMPLE_BYTES = 4

Samples = NDArray[np.uint32]
"""Each number holds a left and a right level of 16 bits."""


class PitchRing:
    """The memory belongs to SDL, so it outlasts Python if a program ends while the ring is playing."""

    def __init__(self, mix: Any, effect: Any, loop: bool, place: float, pitch: float) -> None:
        self._mix, self._source, self._loop = mix, _samples_of(effect), loop
        self._since, self._place, self.pitch = 0, place, pitch  # The buffer `_since` begins at `_place`.
        self._written = 0
        size = RING_BUFFERS * BUFFER_SAMPLES * _SAMPLE_BYTES
        memory = handle(sdl2.SDL_calloc(size, 1), "make room for a sound")
        self.chunk = handle(mix.Mix_QuickLoad_RAW(cast(memory, POINTER(c_uint8)), size), "make room for a sound")
        self.chunk.contents.allocated = 1  # Freeing the chunk then frees the memory too.
        self._buffers = _samples_of(self.chunk).reshape(RING_BUFFERS, BUFFER_SAMPLES)

    def change_pitch(self, played: int, pitch: float) -> None:
        """Use a new pitch from the next buffer on. The wave goes on from the same place, so there is no click."""
        self._since, self._place, self.pitch = played, self._place_at(played), pitch
        self._written = played

    def write_ahead(self, played: int, most: int = _BUFFERS_PER_FRAME) -> None:
        """Write at most this many more buffers, and none over those that have still to be played."""
        start = max(self._written, played)
        self._written = min(start + most, played + RING_BUFFERS)
        while start < self._written:
            row = start % RING_BUFFERS
            part = self._buffers[row : row + self._written - start]
            _resample(self._source, self._place_at(start), self.pitch, self._loop, part.reshape(-1))
            start += len(part)

    def has_ended(self, played: int) -> bool:
        return self._place_at(played) >= len(self._source)

    def free(self) -> None:
        """This also stops the channel."""
        self._mix.Mix_FreeChunk(self.chunk)

    def _place_at(self, buffer: int) -> float:
        place = self._place + (buffer - self._since) * BUFFER_SAMPLES * self.pitch
        return place % len(self._source) if self._loop else place


def _samples_of(chunk: Any) -> Samples:
    # One large array type serves for every length, because ctypes never forgets a type that it has made.
    memory: Any = cast(chunk.contents.abuf, POINTER(c_uint32 * 2**28)).contents
    return np.frombuffer(memory, np.uint32, chunk.contents.alen // _SAMPLE_BYTES)


def _resample(source: Samples, start: float, pitch: float, loop: bool, output: Samples) -> None:
    """Fill `output` by linear interpolation. After the end of an effect that does not loop, there is silence."""
    count = len(output) if loop else min(max(math.ceil((len(source) - start) / pitch), 0), len(output))
    output[count:] = 0
    if not count:
        return
    places = np.arange(count, dtype=np.float64) * pitch + start
    indexes = places.astype(np.intp)
    shares = (places - indexes).astype(np.float32)
    if loop and indexes[-1] >= len(source):
        indexes %= len(source)
    before, after = (
        source.take(each, mode="wrap" if loop else "clip").view(np.int16).astype(np.float32)
        for each in (indexes, indexes + 1)
    )
    after -= before
    after[0::2] *= shares
    after[1::2] *= shares
    after += before
    output[:count].view(np.int16)[:] = np.rint(after, out=after)
