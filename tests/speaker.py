"""Listens to what SDL_mixer hands to the sound device."""

import ctypes
import queue
import wave
from contextlib import contextmanager

import numpy as np


def write_wav(path, samples, rate=48_000):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(np.asarray(samples, "<i2").tobytes())


class Speaker:
    def __init__(self, harness):
        self.harness, self.audio = harness, harness.game.audio
        self.buffers = queue.SimpleQueue()

    def samples(self):
        """Left and right, of what is mixed from now on."""
        self.buffers = queue.SimpleQueue()
        buffers = [self.buffers.get(timeout=20) for _ in range(9)][1:]  # The first may have been begun earlier.
        return np.frombuffer(b"".join(buffers), "<i2").reshape(-1, 2).astype(int)

    def level(self):
        return np.median(self.samples(), axis=0).tolist()


@contextmanager
def listening(harness):
    mix, speaker = harness.game._runtime.platform.mixer.open(), Speaker(harness)
    hear = mix.mix_func(lambda _, samples, size: speaker.buffers.put(ctypes.string_at(samples, size)))
    mix.Mix_SetPostMix(hear, None)
    try:
        yield speaker
    finally:
        mix.Mix_SetPostMix(mix.mix_func(), None)
