"""Keeps track of the effects that are playing.

There are two records of them. `_entries` is what a game can see. It depends only on ticks and on the game's own calls,
so it is the same in a replay. `_heard` says which channel of the mixer each effect really uses. It never changes
`_entries`.
"""

from __future__ import annotations

from dataclasses import dataclass

from engine.core.numbering import Numbered
from engine.sdl.mixer import CHANNELS, Mixer
from engine.timing.game_time import SLACK


class Voice(Numbered):
    """A sound effect that has been started. `audio.play` returns one each time that it is called.

    Example:
        hum = self.audio.play("spark.wav", loop=True)
        self.after(2, hum.stop)
    """

    def __init__(self, voices: Voices) -> None:
        """The engine makes this. Use `audio.play`."""
        self._voices = voices

    @property
    def playing(self) -> bool:
        """Whether the sound has neither reached its end nor been stopped or replaced.

        Its length is counted in ticks, so the answer is the same in a replay, and with no sound card.
        """
        return self._voices.is_playing(self)

    def stop(self) -> None:
        """Silence the sound. It is harmless to stop one that has ended."""
        self._voices.stop(self)


@dataclass
class _Entry:
    sound_number: int
    ends_at: float
    priority: float
    owner: object = None


class Voices:
    """The effects of one engine."""

    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._now = 0.0  # The real time that all ticks so far stand for, in seconds.
        self._hit_stop = 0.0
        self._gain = 1.0
        self._entries: dict[Voice, _Entry] = {}  # The oldest comes first.
        self._heard: dict[int, tuple[Voice, float]] = {}  # Each channel's voice and volume, the oldest first.

    def begin_tick(self, seconds: float) -> None:
        """Count a tick that stands for this much real time, and any hit stop before it."""
        self._now += seconds + self._hit_stop
        self._hit_stop = 0.0

    def count_hit_stop(self, seconds: float) -> None:
        """Count a hit stop, during which sounds keep playing. Of several before one tick, only the longest counts."""
        self._hit_stop = max(self._hit_stop, seconds)

    def add(self, sound_number: int, seconds: float, priority: float) -> Voice:
        """Return a new voice. If all channels have voices of a higher priority, the new one is not playing."""
        voice = Voice(self)
        if not seconds:
            return voice
        if len(self._entries) == CHANNELS:
            self._entries = {other: entry for other, entry in self._entries.items() if self._lasts(entry)}
        if len(self._entries) == CHANNELS:
            weakest = min(self._entries, key=lambda other: self._entries[other].priority)
            if self._entries[weakest].priority > priority:
                return voice
            self.stop(weakest)
        self._entries[voice] = _Entry(sound_number, self._now + seconds, priority)
        return voice

    def tie(self, voice: Voice, owner: object) -> None:
        """Make `stop_tied_to(owner)` stop this voice."""
        if voice in self._entries:
            self._entries[voice].owner = owner

    def make_heard(self, voice: Voice, volume: float, pan: float, loop: bool) -> None:
        """Start a playing voice on a channel of the mixer."""
        channel = self._spare_channel()
        self._heard.pop(channel, None)
        self._heard[channel] = (voice, volume)
        self._mixer.play(channel, self._entries[voice].sound_number, volume * self._gain, pan, loop)

    def is_playing(self, voice: Voice) -> bool:
        return voice in self._entries and self._lasts(self._entries[voice])

    def stop(self, voice: Voice) -> None:
        """Stop a voice. This also silences one that has ended by the count of ticks but can still be heard."""
        self._entries.pop(voice, None)
        for channel, (other, _) in self._heard.items():
            if other is voice:
                self._mixer.halt(channel)
                del self._heard[channel]
                return

    def stop_tied_to(self, owner: object) -> None:
        for voice in [voice for voice, entry in self._entries.items() if entry.owner is owner]:
            self.stop(voice)

    def set_gain(self, gain: float) -> None:
        """Multiply every voice's own volume by this."""
        self._gain = gain
        for channel, (_, volume) in self._heard.items():
            self._mixer.set_volume(channel, volume * gain)

    def clear(self) -> None:
        self._entries.clear()
        self._heard.clear()

    def _lasts(self, entry: _Entry) -> bool:
        return self._now + SLACK < entry.ends_at and self._mixer.has_sound(entry.sound_number)

    def _spare_channel(self) -> int:
        for channel in range(CHANNELS):
            if not self._mixer.is_playing(channel):
                return channel
        # The ticks have run faster than the sound, so every channel is still busy. At least one of them holds a voice
        # that has ended by the count of ticks, because the new voice has no channel yet.
        playing = {channel for channel, (voice, _) in self._heard.items() if self.is_playing(voice)}
        return next(channel for channel in (*self._heard, *range(CHANNELS)) if channel not in playing)
