"""Keeps track of the effects that are playing.

There are two records of them. `_entries` is what a game can see. It depends only on ticks and on the game's own calls,
so it is the same in a replay. `_heard` says which channel of the mixer each effect really uses. It never changes
`_entries`.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

from engine.sdl.mixer import CHANNELS, Mixer
from engine.sound.placement import Placement
from engine.timing.game_time import SLACK


@dataclass(eq=False)
class VoiceRecord:
    """A `Voice` holds this record as `voice.__engine__`."""

    voices: Voices
    number: int
    volume: float
    pan: float
    pitch: float


@dataclass
class _Entry:
    sound_number: int
    ends_at: float
    priority: float
    owner: object = None
    source: Any = None
    """The object whose end also ends this loop."""

    @property
    def strength(self) -> tuple[float, bool]:
        """Nothing would start a replaced loop again, so a loop outlasts other sounds of its priority."""
        return self.priority, self.ends_at == math.inf


@dataclass
class _Heard:
    channel: int
    placement: Placement | None


class Voices:
    """The effects of one engine."""

    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._numbers = count()
        self._now = 0.0  # The real time that all ticks so far stand for, in seconds.
        self._hit_stop = 0.0
        self._gain = 1.0
        # In both of these, the oldest voice comes first.
        self._entries: dict[VoiceRecord, _Entry] = {}
        self._heard: dict[VoiceRecord, _Heard] = {}
        self._before_match: dict[VoiceRecord, _Entry] = {}
        self._free_channels = list(range(CHANNELS))  # These are the channels that `_heard` does not use.

    def begin_tick(self, seconds: float) -> None:
        """Count a tick that stands for this much real time, and any hit stop before it."""
        self._now += seconds + self._hit_stop
        self._hit_stop = 0.0
        if self._entries:
            for voice, entry in list(self._entries.items()):
                if entry.source is not None and not entry.source.alive:
                    self.stop(voice)

    def begin_match(self) -> None:
        """Set aside the earlier voices, which differ between machines. They are heard while channels are free."""
        self._before_match, self._entries = self._entries, {}
        self._numbers, self._hit_stop = count(), 0.0

    def end_match(self) -> None:
        lasting = (item for item in (self._before_match | self._entries).items() if self._lasts(item[1]))
        self._entries, self._before_match = dict(islice(lasting, CHANNELS)), {}

    def count_hit_stop(self, seconds: float) -> None:
        """Count a hit stop, during which sounds keep playing. Of several before one tick, only the longest counts."""
        self._hit_stop = max(self._hit_stop, seconds)

    def add(
        self, sound_number: int, seconds: float, priority: float, volume: float, pan: float, pitch: float
    ) -> VoiceRecord:
        """Return a new voice. If all channels have voices of a higher priority, the new one is not playing."""
        voice = VoiceRecord(self, next(self._numbers), volume, pan, pitch)
        if not seconds:
            return voice
        if len(self._entries) == CHANNELS:
            self._entries = {other: entry for other, entry in self._entries.items() if self._lasts(entry)}
        if len(self._entries) == CHANNELS:
            weakest = min(self._entries, key=lambda other: self._entries[other].strength)
            if self._entries[weakest].priority > priority:
                return voice
            self.stop(weakest)
        self._entries[voice] = _Entry(sound_number, self._now + seconds / pitch, priority)
        return voice

    def tie(self, voice: VoiceRecord, owner: object, source: Any) -> None:
        """Make `stop_tied_to(owner)` stop this voice. It also stops once `source`, if any, is no longer alive."""
        if voice in self._entries:
            self._entries[voice].owner, self._entries[voice].source = owner, source

    def make_heard(self, voice: VoiceRecord, loop: bool, placement: Placement | None) -> None:
        """Start a voice on a channel of the mixer, if the voice is playing."""
        entry = self._entries.get(voice)
        if entry is None or not self._lasts(entry):
            return
        if placement:
            placement.update()
        channel, (volume, pan) = self._take_channel(), self._levels(voice, placement)
        self._heard[voice] = _Heard(channel, placement)
        self._mixer.play(channel, entry.sound_number, loop, volume, pan, voice.pitch)

    def is_playing(self, voice: VoiceRecord) -> bool:
        return voice in self._entries and self._lasts(self._entries[voice])

    def set_levels(self, voice: VoiceRecord, volume: float, pan: float) -> None:
        voice.volume, voice.pan = volume, pan
        if voice in self._heard:
            self._apply_levels(voice)

    def set_pitch(self, voice: VoiceRecord, pitch: float) -> None:
        """What is left of the sound then takes a longer or a shorter time."""
        if pitch != voice.pitch and self.is_playing(voice):
            entry = self._entries[voice]
            entry.ends_at = self._now + (entry.ends_at - self._now) * voice.pitch / pitch
        voice.pitch = pitch
        if voice in self._heard:
            self._mixer.set_pitch(self._heard[voice].channel, pitch)

    def stop(self, voice: VoiceRecord) -> None:
        """Stop a voice. This also silences one that has ended by the count of ticks but can still be heard."""
        self._entries.pop(voice, None)
        self._before_match.pop(voice, None)
        if voice in self._heard:
            self._silence(voice)

    def stop_tied_to(self, owner: object) -> None:
        """Call this when a state exits. Its loops stop, and its other sounds no longer follow its cameras."""
        for voice in [voice for voice, entry in self._entries.items() if entry.owner is owner]:
            self.stop(voice)
        for heard in self._heard.values():
            if heard.placement:
                heard.placement.note_exit(owner)

    def set_gain(self, gain: float) -> None:
        """Multiply every voice's own volume by this."""
        self._gain = gain
        for voice in self._heard:
            self._apply_levels(voice)

    def advance(self) -> None:
        """Call this once a frame. The sounds follow their objects and cameras, and new pitches are applied."""
        if not self._heard:
            return
        for voice, heard in list(self._heard.items()):
            if not self._mixer.is_playing(heard.channel):
                self._silence(voice)
            elif heard.placement:
                heard.placement.update()
                self._apply_levels(voice)
        self._mixer.advance_effects()

    def clear(self) -> None:
        self._entries.clear()
        self._heard.clear()
        self._free_channels = list(range(CHANNELS))

    def _levels(self, voice: VoiceRecord, placement: Placement | None) -> tuple[float, float]:
        """The volume and the pan with which the voice is heard."""
        if placement is None:
            return voice.volume * self._gain, voice.pan
        return voice.volume * placement.gain * self._gain, min(max(voice.pan + placement.pan, -1), 1)

    def _apply_levels(self, voice: VoiceRecord) -> None:
        heard = self._heard[voice]
        self._mixer.set_levels(heard.channel, *self._levels(voice, heard.placement))

    def _lasts(self, entry: _Entry) -> bool:
        return self._now + SLACK < entry.ends_at and self._mixer.has_sound(entry.sound_number)

    def _silence(self, voice: VoiceRecord) -> None:
        channel = self._heard.pop(voice).channel
        self._free_channels.insert(0, channel)
        self._mixer.halt(channel)

    def _take_channel(self) -> int:
        free = self._free_channels
        if not free:
            self._silence(self._least_missed())
        for channel in free:
            if not self._mixer.is_playing(channel):  # Another engine in this process may be using it.
                break
        free.remove(channel)
        return channel

    def _least_missed(self) -> VoiceRecord:
        """The voice that must give up its channel, because a new voice needs one and none is free."""
        for voice, heard in self._heard.items():
            if not self._mixer.is_playing(heard.channel):
                return voice
        # The ticks have run faster than the sound, so every channel is still busy. At least one of them holds a voice
        # that has ended by the count of ticks, because the new voice has no channel yet.
        return next(voice for voice in self._heard if not self.is_playing(voice))
