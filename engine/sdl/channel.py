"""One of SDL_mixer's channels, and the effect that it plays, with its volume, pan and pitch."""

from typing import Any

from engine.sdl.mix_clock import MixClock
from engine.sdl.pitch_ring import RING_BUFFERS, RING_MILLISECONDS, PitchRing
from engine.sdl.sound_card import BUFFER_SAMPLES, FULL_VOLUME


class Channel:
    """SDL_mixer plays the effect's own chunk until the pitch is other than 1. From then on it plays a `PitchRing`."""

    def __init__(self, mix: Any, index: int) -> None:
        self._mix, self._index = mix, index
        self.chunk: Any = None
        """The effect's samples. It is None while the channel is free."""
        self.loop = False
        self.pitch = 1.0
        """A change is heard after the next `advance`."""
        self._volume, self._pan = 1.0, 0.0
        self._ring: PitchRing | None = None
        self._played = 0  # The buffers that have been mixed of the chunk, or of the ring if there is one.
        self._counted_at: int | None = None  # The clock when `_played` was brought up to date. None while paused.

    def play(self, clock: MixClock, chunk: Any, loop: bool, volume: float, pan: float, pitch: float) -> None:
        """Play an effect from its beginning, in place of any other."""
        self.stop()
        self.chunk, self.loop, self.pitch, self._volume, self._pan = chunk, loop, pitch, volume, pan
        if pitch != 1:
            self._ring = PitchRing(self._mix, chunk, loop, 0, pitch)
            self._ring.write_ahead(0, RING_BUFFERS)
        with clock as now:
            self._start(now)

    def restart(self, clock: MixClock) -> None:
        self.play(clock, self.chunk, self.loop, self._volume, self._pan, self.pitch)

    def set_levels(self, volume: float, pan: float) -> None:
        if self.chunk is None:
            return
        if volume != self._volume:
            self._volume = volume
            self._apply_volume()
        if pan != self._pan:
            self._pan = pan
            self._apply_pan()

    def note_pause(self, now: int, paused: bool) -> None:
        """Call this while the clock is stopped, together with pausing or resuming the channel."""
        self._count(now)
        self._counted_at = None if paused else now

    def advance(self, clock: MixClock) -> None:
        """Call this once a frame. It applies a new pitch, and keeps the ring filled."""
        if (self._ring is None and self.pitch == 1) or self._counted_at is None:
            return
        with clock as now:
            self._count(now)
            if not self._mix.Mix_Playing(self._index) or (self._ring and self._ring.has_ended(self._played)):
                self._free_ring()
                self._counted_at = None
            elif self._ring:
                if self.pitch != self._ring.pitch:
                    self._ring.change_pitch(self._played, self.pitch)
                self._ring.write_ahead(self._played)
                self._limit_ring()
            else:
                self._ring = PitchRing(self._mix, self.chunk, self.loop, self._played * BUFFER_SAMPLES, self.pitch)
                self._ring.write_ahead(0)
                self._start(now)

    def stop(self) -> None:
        if self.chunk is None:
            return
        self._mix.Mix_HaltChannel(self._index)
        if self._pan:  # Halting keeps a pan that was set after the effect had ended.
            self.set_levels(self._volume, 0.0)
        self._free_ring()
        self.chunk = self._counted_at = None

    def _start(self, now: int) -> None:
        chunk = self._ring.chunk if self._ring else self.chunk
        # This can fail only for an empty sound.
        self._mix.Mix_PlayChannel(self._index, chunk, -1 if self.loop or self._ring else 0)
        self._apply_volume()
        if self._pan:  # This comes second, because replacing a channel's sound clears the panning.
            self._apply_pan()
        self._limit_ring()
        self._played, self._counted_at = 0, now

    def _limit_ring(self) -> None:
        """If frames stop for longer than the ring lasts, an effect that is no loop must end and not repeat."""
        if self._ring and not self.loop:
            self._mix.Mix_ExpireChannel(self._index, RING_MILLISECONDS * 9 // 10)

    def _apply_volume(self) -> None:
        self._mix.Mix_Volume(self._index, round(FULL_VOLUME * self._volume))

    def _apply_pan(self) -> None:
        self._mix.Mix_SetPanning(self._index, round(255 * min(1 - self._pan, 1)), round(255 * min(1 + self._pan, 1)))

    def _count(self, now: int) -> None:
        if self._counted_at is not None:
            self._played += now - self._counted_at
            self._counted_at = now

    def _free_ring(self) -> None:
        if self._ring:
            self._ring.free()
            self._ring = None
