"""Listens to what SDL_mixer hands to the sound device."""

import ctypes
import queue
import wave
from contextlib import contextmanager

import numpy as np


def write_wav(path, samples, rate=48_000, channels=1):
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes(np.asarray(samples, "<i2").tobytes())


class Speaker:
    def __init__(self, harness):
        self.harness, self.audio = harness, harness.game.audio
        self.buffers = queue.SimpleQueue()
        self.mix = harness.game.__engine__.platform.mixer.open()
        self.hear = self.mix.Mix_EffectFunc_t(lambda _, data, size, __: self.buffers.put(ctypes.string_at(data, size)))

    def begin(self):
        """Listen afresh. SDL_mixer forgets its listeners whenever it changes to another device."""
        self.end()
        self.buffers = queue.SimpleQueue()
        self.mix.Mix_RegisterEffect(self.mix.MIX_CHANNEL_POST, self.hear, self.mix.Mix_EffectDone_t(), None)

    def end(self):
        self.mix.Mix_UnregisterAllEffects(self.mix.MIX_CHANNEL_POST)

    def take(self, buffers):
        """Left and right, of the next buffers since `begin`."""
        data = b"".join([self.buffers.get(timeout=20) for _ in range(buffers)])
        return np.frombuffer(data, "<i2").reshape(-1, 2).astype(int)

    def samples(self):
        """Left and right, of what is mixed from now on."""
        self.begin()
        return self.take(8)

    def level(self):
        return np.median(self.samples(), axis=0).tolist()


@contextmanager
def listening(harness):
    speaker = Speaker(harness)
    try:
        yield speaker
    finally:
        speaker.end()


def play_and_replay(play, monkeypatch, folder, played, replayed, way, ticks, seek):
    """Play one state, and replay its recording in another. `way` is "watched", "seeking" or "no sound card"."""
    harness = play(played, assets=folder, size=(8, 8))
    harness.run(ticks=ticks)
    harness.close()
    if way == "no sound card":
        monkeypatch.setenv("SDL_AUDIODRIVER", "no such card")
    again = play(replayed, replay=harness.recording, assets=folder, fps=23)
    if way == "seeking":
        again.game.__engine__.playback.seek(seek)
    again.run_to_end()
