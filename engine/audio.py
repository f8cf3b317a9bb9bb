"""Plays sound effects and music. A game uses this as `self.audio`."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from reprlib import repr as brief
from typing import Any, NamedTuple

from engine.core import checks
from engine.core.errors import EngineError
from engine.formats.files import FileName
from engine.sdl.mixer import Mixer
from engine.sound.music import Track
from engine.sound.placement import Placement
from engine.sound.system import SoundSystem
from engine.sound.voice import RANGES, Voice


class LoadedSound(NamedTuple):
    """Which mixer holds a sound's samples, and under which number."""

    mixer: Mixer
    number: int


@dataclass(eq=False)
class Sound:
    """A sound effect in memory. Get one from `assets.sound`, and give it to `audio.play`."""

    name: str
    """The name of its file."""
    seconds: float
    """Its length in seconds."""
    __engine__: LoadedSound = field(repr=False)


def _volume(kind: str, doc: str) -> Any:
    def change(audio: "Audio", volume: float) -> None:
        audio.__engine__.set_volume(kind, checks.number(f"{kind}_volume", volume, 0, 1))

    return property(lambda audio: audio.__engine__.volumes[kind], change, doc=doc)


class Audio:
    """Plays sound effects and music. Each state and object has it as `self.audio`.

    Example:
        self.audio.music("theme.ogg", fade=1)
        self.audio.play("spark.wav", volume=0.5)
    """

    master_volume: float = _volume("master", "The volume of everything, from 0 to 1. Setting it acts at once.")
    music_volume: float = _volume("music", "The volume of the music, from 0 to 1. Setting it acts at once.")
    effects_volume: float = _volume("effects", "The volume of all effects, from 0 to 1. Setting it acts at once.")

    def __init__(
        self,
        system: SoundSystem,
        find: Callable[[FileName], Path],
        load: Callable[[FileName], Sound],
        top_state: Callable[[], object],
    ) -> None:
        """The engine makes this. Use `self.audio`."""
        self.__engine__ = system
        self._find, self._load, self._top_state = find, load, top_state

    def play(
        self,
        sound: Sound | FileName,
        volume: float = 1,
        pan: float = 0,
        priority: float = 0,
        loop: bool = False,
        *,
        pitch: float = 1,
        at: Any = None,
        player: int | None = None,
    ) -> Voice:
        """Play a sound effect, and return its `Voice`.

        Args:
            sound: A sound from `assets.sound`, or the name of its file.
            volume: The loudness, from 0 (silent) to 1 (full).
            pan: The direction, from -1 (only the left speaker) to 1 (only the right speaker).
            priority: When 32 effects are playing, the new one replaces the oldest of those with the lowest priority. If
                all of them have a higher priority than the new one, the new one is not played. Among equals, a loop is
                replaced last.
            loop: Whether the sound repeats until you call the voice's `stop`, or the top state exits.
            pitch: The speed of playing, from 0.1 to 10. With 2, the sound is an octave higher and lasts half as long.
            at: Where in the world the sound is: an object with `x` and `y`, which the sound follows, or a point.
                The sound comes from the side on which the camera shows that place, and fades outside the view.
                A loop with a place is silent while its state is paused, and ends when its object is destroyed.
                With None, the sound has no place.
            player: In an online match, only this player's machine plays the sound. By default every machine does.

        Returns:
            The voice, with which you can change or stop the sound.

        Raises:
            EngineError: The file cannot be found or read, a number is out of its range, or `at` is not a place.
        """
        volume, pan = checks.number("volume", volume, *RANGES["volume"]), checks.number("pan", pan, *RANGES["pan"])
        priority, pitch = checks.number("priority", priority), checks.number("pitch", pitch, *RANGES["pitch"])
        is_for_here = player is None or self.__engine__.local_player in (None, checks.whole("player", player, 1))
        placement = None if at is None else Placement(at, self._top_state(), loop)
        sound = sound if isinstance(sound, Sound) else self._load(sound)
        system, (mixer, number) = self.__engine__, sound.__engine__
        if mixer is not system.mixer or not mixer.has_sound(number):
            raise EngineError(f"{brief(sound)} was released, or belongs to another engine. Load it again.")
        seconds = math.inf if loop and sound.seconds else sound.seconds
        voice = system.voices.add(number, seconds, priority, volume, pan, pitch)
        if loop:
            system.voices.tie(voice, self._top_state(), at if getattr(at, "alive", False) else None)
        # A loop starts even while the sound is muted, because it may still be playing when the muting ends.
        if is_for_here and system.voices.is_playing(voice) and (loop or not system.muted):
            system.voices.make_heard(voice, loop, placement)
        return Voice(voice)

    def music(self, path: FileName, *, loop: bool = True, fade: float = 0) -> None:
        """Play a track of music. Asking for the track that is already playing changes nothing.

        This also ends a pause: the paused track continues if it is the one that you ask for.

        Args:
            path: The name of a WAV, Ogg or MP3 file.
            loop: Whether the track starts again when it ends.
            fade: Any other track first fades out over this many seconds. Then the new one fades in over as many.

        Raises:
            EngineError: The file cannot be found or read.
        """
        self.__engine__.music.want(Track(self._find(path), bool(loop), checks.number("fade", fade, 0)))
        self.__engine__.advance_music(0)

    def pause_music(self) -> None:
        """Hold the music where it is, and any fade with it, until `resume_music` or `music`. Effects go on."""
        self.__engine__.music.set_paused(True)

    def resume_music(self) -> None:
        """Continue the music from where `pause_music` held it. This is harmless if the music is not paused."""
        self.__engine__.music.set_paused(False)
        self.__engine__.advance_music(0)

    def stop_music(self, fade: float = 0) -> None:
        """Stop the music.

        Args:
            fade: The seconds over which it fades out. The game goes on meanwhile. Paused music stops at once.
        """
        self.__engine__.music.stop(checks.number("fade", fade, 0))
        self.__engine__.advance_music(0)
