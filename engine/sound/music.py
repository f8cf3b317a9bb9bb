"""Plays one track at a time, pauses it, and fades from one track to the next."""

from dataclasses import dataclass
from pathlib import Path

from engine.sdl.mixer import Mixer


@dataclass
class Track:
    path: Path
    loop: bool
    fade: float
    """The seconds over which the track fades in."""


class MusicPlayer:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._playing: Track | None = None
        self._wanted: Track | None = None  # While this is not the playing track, the playing track fades out.
        self._level = 0.0
        self._fade_out = 0.0
        self._paused = False

    def want(self, track: Track) -> None:
        if self._playing and (self._playing.path, self._playing.loop) == (track.path, track.loop):
            self._playing.fade, self._wanted = track.fade, self._playing
        elif track != self._wanted:
            self._mixer.check_music(track.path)  # A bad file should fail now, and not when the fade has ended.
            self._wanted, self._fade_out = track, track.fade
        self._end_pause()

    def stop(self, fade: float) -> None:
        self._wanted, self._fade_out = None, fade
        self._end_pause()

    def set_paused(self, paused: bool) -> None:
        """A pause also holds a fade, and the start of the next track."""
        self._paused = paused
        self._mixer.set_music_paused(paused)

    def reload(self, path: Path) -> bool:
        """If the playing track is this file, start it again and return True."""
        if self._playing is None or self._playing.path != path:
            return False
        self._mixer.play_music(path, self._playing.loop)
        return True

    def advance(self, seconds: float, gain: float) -> None:
        """Advance the fades by this much real time. Start the wanted track once the old one has faded out."""
        if not (self._playing or self._wanted):
            return
        if self._paused:
            if self._playing:
                self._mixer.set_music_volume(self._level * gain)
            return
        self._mixer.advance_music(seconds)
        if self._playing:
            self._follow(self._playing, seconds)
        starting = self._wanted if self._playing is None else None
        if starting:
            self._level = 0 if starting.fade else 1
        self._mixer.set_music_volume(max(self._level, 0) * gain)
        if starting:
            self._wanted = None  # If playing fails now, it must not fail again in every frame.
            self._mixer.play_music(starting.path, starting.loop)
            self._playing = self._wanted = starting

    def forget(self) -> None:
        self._playing = self._wanted = None

    def _end_pause(self) -> None:
        """A paused track that is no longer wanted is dropped at once. It must not come back only to fade out."""
        if self._paused:
            if self._playing is not self._wanted:
                self._mixer.stop_music()
                self._playing = None
            self.set_paused(False)

    def _follow(self, playing: Track, seconds: float) -> None:
        if not self._mixer.is_music_playing():  # It has played to its end.
            self._wanted = None if self._wanted is playing else self._wanted
            self._playing = None
        elif playing is self._wanted:
            self._level = min(self._level + seconds / playing.fade, 1) if playing.fade else 1
        else:
            self._level -= seconds / self._fade_out if self._fade_out else 1
            if self._level <= 0:
                self._mixer.stop_music()
                self._playing = None
