"""SDL_mixer. Sounds and music are known outside this file by number, never by handle."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from engine.core.errors import EngineError, warn
from engine.formats.files import read_bytes
from engine.sdl.library import check, last_error, sdl2, set_hint

CHANNELS = 32
MAX_SOUND_SECONDS = 300
_RATE, _BUFFER_SAMPLES, _FULL_VOLUME = 48_000, 512, 128
_FORMATS = "Use a WAV, Ogg or MP3 file."


class Mixer:
    """Opening the sound card takes time and can fail, so it waits until a sound is first needed."""

    def __init__(self, silent: bool) -> None:
        self._silent = silent
        self._mix: Any = None
        self._chunks: dict[int, Any] = {}
        self._numbers = count()
        self._music: Any = None
        self._music_data: bytes | None = None
        self.leaves_files_free = False
        """Whether music plays from a copy in memory. Windows lets no editor save over a file that SDL has open."""
        self._closed = False

    def load_sound(self, path: Path) -> tuple[int, float]:
        """Its number, and its length in seconds."""
        mix, probe = self._library(), self._open_music(path)
        seconds = mix.Mix_MusicDuration(probe)
        mix.Mix_FreeMusic(probe)
        if seconds > MAX_SOUND_SECONDS:  # an effect is unpacked whole
            raise EngineError(
                f"{path} lasts over {MAX_SOUND_SECONDS} seconds. Play it with audio.music, which streams."
            )
        chunk = mix.Mix_LoadWAV(_c_path(path))
        if not chunk:
            raise EngineError(f"Cannot read the sound {path}: {last_error()}. {_FORMATS}")
        number = next(self._numbers)
        self._chunks[number] = chunk
        return number, chunk.contents.alen / (4 * _RATE)

    def free_sound(self, number: int) -> None:
        if number in self._chunks:
            self._mix.Mix_FreeChunk(self._chunks.pop(number))  # this stops it, if it is playing

    def has_sound(self, number: int) -> bool:
        return number in self._chunks

    def play(self, channel: int, number: int, volume: float, pan: float, loop: bool) -> None:
        mix = self._library()
        mix.Mix_HaltChannel(channel)  # first, because a halt also clears the panning
        self.set_volume(channel, volume)
        mix.Mix_SetPanning(channel, round(255 * min(1 - pan, 1)), round(255 * min(1 + pan, 1)))
        mix.Mix_PlayChannel(channel, self._chunks[number], -1 if loop else 0)  # fails only for an empty sound

    def set_volume(self, channel: int, volume: float) -> None:
        if self._mix:
            self._mix.Mix_Volume(channel, round(_FULL_VOLUME * volume))

    def is_playing(self, channel: int) -> bool:
        return bool(self._mix and self._mix.Mix_Playing(channel))

    def halt(self, channel: int) -> None:
        if self._mix:
            self._mix.Mix_HaltChannel(channel)

    def check_music(self, path: Path) -> None:
        self._library().Mix_FreeMusic(self._open_music(path))

    def play_music(self, path: Path, loop: bool) -> None:
        data = read_bytes(path) if self.leaves_files_free else None
        music = self._open_music(path, data)
        self.stop_music()
        self._music, self._music_data = music, data
        check(self._mix.Mix_PlayMusic(music, -1 if loop else 1), f"play {path}")

    def is_music_playing(self) -> bool:
        return bool(self._music and self._mix.Mix_PlayingMusic())

    def set_music_volume(self, volume: float) -> None:
        # Fades are made of these steps. SDL_mixer's own fade-out blocks whoever next touches the music.
        self._library().Mix_VolumeMusic(round(_FULL_VOLUME * volume))

    def stop_music(self) -> None:
        if self._music:
            self._mix.Mix_FreeMusic(self._music)
            self._music = None

    def set_paused(self, paused: bool) -> None:
        if self._mix:
            (self._mix.Mix_Pause if paused else self._mix.Mix_Resume)(-1)
            (self._mix.Mix_PauseMusic if paused else self._mix.Mix_ResumeMusic)()

    def close(self) -> None:
        self._closed = True
        if self._mix:
            self.stop_music()
            for number in list(self._chunks):
                self.free_sound(number)
            self._mix.Mix_CloseAudio()
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)
            self._mix = None

    def _open_music(self, path: Path, data: bytes | None = None) -> Any:
        mix = self._library()
        music = (
            mix.Mix_LoadMUS(_c_path(path))
            if data is None
            else mix.Mix_LoadMUS_RW(sdl2.SDL_RWFromConstMem(data, len(data)), 1)
        )
        if not music:
            raise EngineError(f"Cannot read the sound {path}: {last_error()}. {_FORMATS}")
        return music

    def _library(self) -> Any:
        if self._closed:
            raise EngineError("The engine is closed. Use sound before close().")
        if self._mix is None:
            from sdl2 import sdlmixer  # on first use: loading an add-on takes time

            if self._silent:
                set_hint("SDL_AUDIODRIVER", "dummy")
            if problem := _open_device(sdlmixer):
                set_hint("SDL_AUDIODRIVER", "dummy", force=True)
                check(-bool(_open_device(sdlmixer)), "start its mixer")
            sdl2.SDL_ResetHint(b"SDL_AUDIODRIVER")
            sdlmixer.Mix_AllocateChannels(CHANNELS)
            self._mix = sdlmixer
            if problem:
                warn(f"There is no sound device ({problem}), so the game runs silently.")
        return self._mix


def _open_device(mix: Any) -> str | None:
    """Returns what went wrong."""
    with _without_driver_noise():
        if sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO) < 0:
            return last_error()
        if mix.Mix_OpenAudioDevice(_RATE, sdl2.AUDIO_S16SYS, 2, _BUFFER_SAMPLES, None, 0) == 0:
            return None
        problem = last_error()
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)
        return problem


@contextmanager
def _without_driver_noise() -> Iterator[None]:
    """With no sound card, ALSA writes a dozen lines straight to the terminal."""
    if sys.platform != "linux" or sys.__stderr__ is None:
        yield
        return
    kept = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def _c_path(path: Path) -> bytes:
    return os.fsencode(path)  # UTF-8 on Windows too, which is what SDL takes
