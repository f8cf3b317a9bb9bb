"""Holds the pictures of recent ticks, within a limit on memory."""

from typing import NamedTuple, Self

import numpy as np

from engine.core.arrays import Array, Pixels

MAX_BYTES = 384 << 20  # Five seconds of 640 x 480 fit, even if no picture can be made smaller.


class _Packed(NamedTuple):
    """A picture in run-length encoding. Unlike zlib, that is quick enough to do several times in a frame."""

    shape: tuple[int, ...]
    colors: Array
    starts: Array | None
    """One bit for each pixel, which is set where a run begins. It is None if `colors` has every pixel."""

    @classmethod
    def of(cls, pixels: Pixels) -> Self:
        colors = np.ascontiguousarray(pixels).view(np.uint32).ravel()
        starts = np.ones(len(colors), bool)
        np.not_equal(colors[1:], colors[:-1], out=starts[1:])
        if np.count_nonzero(starts) > 0.6 * len(colors):
            return cls(pixels.shape, colors, None)
        return cls(pixels.shape, colors.compress(starts), np.packbits(starts))

    @property
    def size_in_bytes(self) -> int:
        return int(self.colors.nbytes + (0 if self.starts is None else self.starts.nbytes))

    def pixels(self) -> Pixels:
        colors = self.colors
        if self.starts is not None:
            starts = np.flatnonzero(np.unpackbits(self.starts).view(bool))
            colors = colors.repeat(np.diff(starts, append=self.shape[0] * self.shape[1]))
        return colors.view(np.uint8).reshape(self.shape)


class PictureStore:
    """Pictures are added in the order of their ticks. The oldest ones make room for new ones."""

    def __init__(self, max_ticks: int, max_bytes: int = MAX_BYTES) -> None:
        self.size_in_bytes = 0
        self._max_ticks, self._max_bytes = max_ticks, max_bytes
        self._pictures: dict[int, _Packed] = {}

    def __contains__(self, tick: int) -> bool:
        return tick in self._pictures

    @property
    def ticks(self) -> list[int]:
        return list(self._pictures)

    def add(self, tick: int, pixels: Pixels) -> None:
        """The store keeps `pixels` itself, so do not change the array afterwards."""
        self._pictures[tick] = packed = _Packed.of(pixels)
        self.size_in_bytes += packed.size_in_bytes
        while self._pictures and (self.size_in_bytes > self._max_bytes or self._oldest < tick - self._max_ticks):
            self.size_in_bytes -= self._pictures.pop(self._oldest).size_in_bytes

    def pixels(self, tick: int) -> Pixels:
        return self._pictures[tick].pixels()

    def clear(self) -> None:
        self._pictures.clear()
        self.size_in_bytes = 0

    @property
    def _oldest(self) -> int:
        return next(iter(self._pictures))
