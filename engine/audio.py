"""`state.audio`: effects and music."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from reprlib import repr as brief
from typing import Any

from engine.core import checks
from engine.core.errors import EngineError
from engine.formats.files import FileName
from engine.sdl.mixer import Mixer
from engine.voices import Voice, Voices

__all__ = ["Audio", "Sound", "Voice"]


@dataclass(eq=False)
class Sound:
    """From `assets.sound`."""

    name: str
    seconds: float
    _mixer: Mixer = field(repr=False)
    _number: int = field(repr=False)


@dataclass
class _Track:
    path: Path
    loop: bool
    fade: float


def _volume(name: str) -> Any:
    def change(audio: Audio, volume: float) -> None:
        audio._volumes[name] = checks.number(f"{name}_volume", volume, 0, 1)
        audio._apply_volumes()

    return property(lambda audio: audio._volumes[name], change, doc="From 0 to 1. It applies to what is playing too.")


class Audio:
    master_volume: float = _volume("master")
    music_volume: float = _volume("music")
    effects_volume: float = _volume("effects")

    def __init__(
        self,
        mixer: Mixer,
        find: Callable[[FileName], Path],
        load: Callable[[FileName], Sound],
        top: Callable[[], object],
    ) -> None:
        self._mixer, self._find, self._load, self._top_state = mixer, find, load, top
        self._volumes = {"master": 1.0, "music": 1.0, "effects": 1.0}
        self._voices = Voices(mixer)
        self._wanted: _Track | None = None
        self._playing: _Track | None = None
        self._level = self._fade_out = 0.0
        self._muted = self._paused = False

    def play(
        self, sound: Sound | FileName, volume: float = 1, pan: float = 0, priority: float = 0, loop: bool = False
    ) -> Voice:
        """`pan` goes from -1 (left) to 1 (right). A loop ends with `stop`, or when its state exits.

        When all 32 channels are busy it replaces the oldest of the least important, unless those outrank it.
        """
        volume, pan = checks.number("volume", volume, 0, 1), checks.number("pan", pan, -1, 1)
        priority = checks.number("priority", priority)
        sound = sound if isinstance(sound, Sound) else self._load(sound)
        if sound._mixer is not self._mixer or not self._mixer.has_sound(sound._number):
            raise EngineError(f"{brief(sound)} was released, or belongs to another engine. Load it again.")
        voice = self._voices.add(sound._number, math.inf if loop and sound.seconds else sound.seconds, priority)
        if loop:
            self._voices.tie(voice, self._top_state())
        if voice.playing and (loop or not self._muted):  # A muted loop starts too, since it may outlast the muting.
            self._voices.make_heard(voice, volume, pan, loop)
        return voice

    def music(self, path: FileName, *, loop: bool = True, fade: float = 0) -> None:
        """Stream a track. Any other first fades out, and then this one in, each over `fade` seconds.

        Asking for the track that is playing changes nothing.
        """
        track = _Track(self._find(path), bool(loop), checks.number("fade", fade, 0))
        if self._playing and (self._playing.path, self._playing.loop) == (track.path, track.loop):
            self._playing.fade, self._wanted = track.fade, self._playing
        elif track != self._wanted:
            self._mixer.check_music(track.path)  # fail here, not when the fade has ended
            self._wanted, self._fade_out = track, track.fade
        self._advance(0)

    def stop_music(self, fade: float = 0) -> None:
        self._wanted, self._fade_out = None, checks.number("fade", fade, 0)
        self._advance(0)

    def _advance(self, seconds: float) -> None:
        """Once a frame."""
        if self._muted or not (self._playing or self._wanted):
            return
        self._mixer.advance_music(seconds)
        if self._playing and not self._mixer.is_music_playing():  # it has played to its end
            self._wanted = None if self._wanted is self._playing else self._wanted
            self._playing = None
        if self._playing and self._playing is not self._wanted:
            self._level -= seconds / self._fade_out if self._fade_out else 1
            if self._level <= 0:
                self._mixer.stop_music()
                self._playing = None
        elif self._playing:
            self._level = min(self._level + seconds / self._playing.fade, 1) if self._playing.fade else 1
        starting = self._wanted if self._playing is None else None
        if starting:
            self._level = 0 if starting.fade else 1
        self._mixer.set_music_volume(max(self._level, 0) * self._gain("music"))
        if starting:
            self._wanted = None  # if it fails now, it must not fail again in every frame
            self._mixer.play_music(starting.path, starting.loop)
            self._playing = self._wanted = starting

    def _apply_volumes(self) -> None:
        self._voices.set_gain(self._gain("effects"))
        self._advance(0)

    def _gain(self, kind: str) -> float:
        return 0.0 if self._muted else self._volumes["master"] * self._volumes[kind]

    def _set_muted(self, muted: bool) -> None:
        if muted != self._muted:
            self._muted = muted
            self._apply_volumes()

    def _set_paused(self, paused: bool) -> None:
        if paused != self._paused:
            self._paused = paused
            self._mixer.set_paused(paused)

    def _end_loops_of(self, state: object) -> None:
        self._voices.stop_tied_to(state)

    def _close(self) -> None:
        self._playing = self._wanted = None
        self._voices.clear()
