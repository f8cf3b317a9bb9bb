"""Plays sound with SDL_mixer. Outside this package, an effect is known by its number and music by its path."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from engine.core.errors import EngineError, warn
from engine.sdl.channel import Channel
from engine.sdl.library import check
from engine.sdl.mix_clock import MixClock
from engine.sdl.sound_card import FULL_VOLUME, SoundCard
from engine.sdl.sound_files import MusicFile, read_effect, read_music

CHANNELS = 32


@dataclass
class _Music:
    file: MusicFile
    handle: Any
    loop: bool
    unheard_seconds: float = 0.0

    def position(self, mix: Any) -> float | None:
        """Return the position in seconds, or None if the music has ended. Time with no sound device counts too."""
        if not mix.Mix_PlayingMusic():
            return None
        length: float = mix.Mix_MusicDuration(self.handle)
        if length <= 0:  # Some formats do not give their length.
            return 0.0
        seconds: float = max(mix.Mix_GetMusicPosition(self.handle), 0) + self.unheard_seconds
        return seconds % length if self.loop or seconds < length else None


class Mixer:
    """The channels and the music. The sound card is opened on first use, because opening is slow and can fail."""

    def __init__(self, silent: bool) -> None:
        self._silent = silent
        self._mix: Any = None
        self._card: SoundCard | None = None
        self._chunks: dict[int, Any] = {}
        self._numbers = count()
        self._channels: dict[int, Channel] = {}  # A channel is made when it is first used, and is then kept.
        self._music: _Music | None = None
        self._checked_music: MusicFile | None = None
        self._music_volume = 1.0
        self._paused = self._music_paused = self._closed = False

    def load_sound(self, path: Path) -> tuple[int, float]:
        """Load an effect. Return its number, and its length in seconds."""
        chunk, seconds = read_effect(self.open(), path)
        number = next(self._numbers)
        self._chunks[number] = chunk
        return number, seconds

    def free_sound(self, number: int) -> None:
        if number in self._chunks:
            chunk = self._chunks.pop(number)
            for channel in self._channels.values():
                if channel.chunk is chunk:
                    channel.stop()
            self._mix.Mix_FreeChunk(chunk)

    def has_sound(self, number: int) -> bool:
        return number in self._chunks

    def play(self, channel: int, number: int, loop: bool, volume: float, pan: float, pitch: float) -> None:
        if channel not in self._channels:
            self._channels[channel] = Channel(self.open(), channel)
        self._channels[channel].play(self._clock, self._chunks[number], loop, volume, pan, pitch)

    def set_levels(self, channel: int, volume: float, pan: float) -> None:
        self._channels[channel].set_levels(volume, pan)

    def set_pitch(self, channel: int, pitch: float) -> None:
        """The change is heard after the next `advance_effects`."""
        self._channels[channel].pitch = pitch

    def advance_effects(self) -> None:
        """Call this once a frame."""
        for channel in self._channels.values():
            if channel.chunk is not None:
                channel.advance(self._clock)

    def is_playing(self, channel: int) -> bool:
        return bool(self._mix and self._mix.Mix_Playing(channel))

    def halt(self, channel: int) -> None:
        self._channels[channel].stop()

    def check_music(self, path: Path) -> None:
        """Raise an error if the file cannot be played. The next `play_music` then need not read the file again."""
        self._checked_music = read_music(self.open(), path)

    def play_music(self, path: Path, loop: bool) -> None:
        checked, self._checked_music = self._checked_music, None
        self._start_music(checked if checked and checked.path == path else read_music(self.open(), path), loop)

    def is_music_playing(self) -> bool:
        if self._music and self._music.unheard_seconds:
            return self._music.position(self._mix) is not None
        return bool(self._music and self._mix.Mix_PlayingMusic())

    def advance_music(self, seconds: float) -> None:
        """Call this once a frame.

        With no device the music does not move, so this counts the time that it has missed.
        """
        if self._music and self.problem:
            self._music.unheard_seconds += seconds

    def set_music_volume(self, volume: float) -> None:
        # A fade is many calls of this. SDL_mixer's own fade-out would block the next call about the music.
        self._music_volume = volume
        self.open().Mix_VolumeMusic(round(FULL_VOLUME * volume))

    def stop_music(self) -> None:
        if self._music:
            self._mix.Mix_FreeMusic(self._music.handle)
            self._music = None

    def set_music_paused(self, paused: bool) -> None:
        """The music plays only while neither this nor `set_paused` has paused it."""
        self._music_paused = paused
        if self._mix:
            (self._mix.Mix_PauseMusic if paused or self._paused else self._mix.Mix_ResumeMusic)()

    def set_paused(self, paused: bool) -> None:
        """Pause or resume all sound."""
        self._paused = paused
        if self._mix:
            with self._clock as now:
                (self._mix.Mix_Pause if paused else self._mix.Mix_Resume)(-1)
                for channel in self._channels.values():
                    channel.note_pause(now, paused)
            self.set_music_paused(self._music_paused)

    @property
    def problem(self) -> str | None:
        """Why nothing can be heard, if the mixer is open and has no device."""
        return self._card.problem if self._card else None

    def notice_device(self, event: Any) -> None:
        """Take SDL's event about a sound device that was connected or disconnected."""
        if self._card:
            self._card.notice(event)

    def reconnect_if_possible(self) -> None:
        """If a device was connected, continue the music and the loops on it. Other effects are dropped."""
        if not (self._card and self._card.is_worth_reopening()):
            return
        music = self._music
        position = music.position(self._mix) if music else None
        self.stop_music()
        self._card.reopen()
        self._mix.Mix_AllocateChannels(CHANNELS)
        if music and position is not None:
            self._mix.Mix_VolumeMusic(0)  # The music's beginning must not be heard before the jump.
            self._start_music(music.file, music.loop)
            self._mix.Mix_SetMusicPosition(position)  # A format that cannot jump plays from its beginning.
        self.set_music_volume(self._music_volume)
        for channel in self._channels.values():
            if channel.chunk is not None and channel.loop:
                channel.restart(self._clock)
            else:
                channel.stop()
        self.set_paused(self._paused)

    def open(self) -> Any:
        """Open the sound card if it is not open yet. Return the SDL_mixer module."""
        if self._closed:
            raise EngineError("The engine is closed. Use sound before close().")
        if self._mix is None:
            from sdl2 import sdlmixer  # This is imported on first use, because loading it takes time.

            self._card = SoundCard(sdlmixer, self._silent)
            sdlmixer.Mix_AllocateChannels(CHANNELS)
            self._mix = sdlmixer
            if self.problem:
                warn(f"There is no sound device ({self.problem}), so the game runs silently until one is connected.")
        return self._mix

    def close(self) -> None:
        self._closed = True
        if self._card:
            self.stop_music()
            for number in list(self._chunks):
                self.free_sound(number)
            self._card.close()
            self._mix = self._card = self._checked_music = None

    @property
    def _clock(self) -> MixClock:
        assert self._card
        return self._card.clock

    def _start_music(self, file: MusicFile, loop: bool) -> None:
        handle = file.open(self._mix)
        self.stop_music()
        self._music = _Music(file, handle, loop)
        with self._clock:
            check(self._mix.Mix_PlayMusic(handle, -1 if loop else 1), f"play {file.path}")
            if self._music_paused:  # Starting a track ends SDL_mixer's pause.
                self._mix.Mix_PauseMusic()
