"""Holds the volumes, and mutes or pauses all sound when the loop asks for that."""

from engine.sdl.mixer import Mixer
from engine.sound.music import MusicPlayer
from engine.sound.voices import Voices


class SoundSystem:
    def __init__(self, mixer: Mixer) -> None:
        self.mixer = mixer
        self.voices = Voices(mixer)
        self.music = MusicPlayer(mixer)
        self.volumes = {"master": 1.0, "music": 1.0, "effects": 1.0}
        self.muted = False
        self.local_player: int | None = None
        """In an online match, the player who hears this machine."""
        self._muted_permanently = False
        self._paused = False

    def set_volume(self, kind: str, volume: float) -> None:
        self.volumes[kind] = volume
        self._apply_volumes()

    def set_muted(self, muted: bool) -> None:
        muted = muted or self._muted_permanently
        if muted != self.muted:
            self.muted = muted
            self._apply_volumes()

    def mute_permanently(self) -> None:
        self._muted_permanently = True
        self.set_muted(True)

    def set_paused(self, paused: bool) -> None:
        if paused != self._paused:
            self._paused = paused
            self.mixer.set_paused(paused)

    def advance(self, seconds: float) -> None:
        """Call this once a frame."""
        if not self.muted:
            self.voices.advance()
        self.advance_music(seconds)

    def advance_music(self, seconds: float) -> None:
        """Call this with 0 after a change to the music."""
        if not self.muted:
            self.music.advance(seconds, self._gain("music"))

    def close(self) -> None:
        self.music.forget()
        self.voices.clear()

    def _apply_volumes(self) -> None:
        self.voices.set_gain(self._gain("effects"))
        self.advance_music(0)

    def _gain(self, kind: str) -> float:
        return 0.0 if self.muted else self.volumes["master"] * self.volumes[kind]
