"""`Voice`: what a game holds of a sound effect that it has started."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn

from engine.core import checks
from engine.core.errors import EngineError, suggestion

if TYPE_CHECKING:
    from engine.sound.voices import VoiceRecord

RANGES = {"volume": (0, 1), "pan": (-1, 1), "pitch": (0.1, 10)}
"""The lowest and highest value of each setting of a voice."""
_NAMES = (*RANGES, "playing", "stop")


class _VoiceAttributeError(EngineError, AttributeError):
    """This is an `AttributeError` too, so that `hasattr` works on a voice."""


class Voice:
    """A sound effect that has been started. `audio.play` returns one each time that it is called.

    You can set or tween `volume`, `pan` and `pitch`, also after the sound has ended. A number outside the range becomes
    the nearest end of the range, so a tween may overshoot.

    Example:
        hum = self.audio.play("spark.wav", loop=True)
        self.tween(hum, 2, pitch=1.5, volume=0)
        self.after(2, hum.stop)
    """

    __engine__: VoiceRecord

    def __init__(self, record: VoiceRecord) -> None:
        """The engine makes this. Use `audio.play`."""
        vars(self)["__engine__"] = record  # This goes past `__setattr__`, which checks the names that a game sets.

    def __hash__(self) -> int:
        """Voices have their own numbers. A set of them has the same order in every run, and objects keep theirs."""
        return self.__engine__.number

    if not TYPE_CHECKING:  # A type checker that saw these methods would accept any attribute.

        def __getattr__(self, name: str) -> NoReturn:
            raise _no_attribute(name)

        def __setattr__(self, name: str, value: Any) -> None:
            if name in RANGES:
                super().__setattr__(name, value)
            elif name in _NAMES:
                raise _VoiceAttributeError(f"voice.{name} cannot be set. To end the sound, call voice.stop().")
            else:
                raise _no_attribute(name)

    @property
    def volume(self) -> float:
        """The loudness, from 0 (silent) to 1 (full). The fall-off that comes from `at` is not part of this number."""
        return self.__engine__.volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self.__engine__.voices.set_levels(self.__engine__, _within_range("volume", volume), self.pan)

    @property
    def pan(self) -> float:
        """The direction, from -1 (left) to 1 (right). The direction that comes from `at` is not part of this number."""
        return self.__engine__.pan

    @pan.setter
    def pan(self, pan: float) -> None:
        self.__engine__.voices.set_levels(self.__engine__, self.volume, _within_range("pan", pan))

    @property
    def pitch(self) -> float:
        """The speed of playing, from 0.1 to 10. With 2, the sound is an octave higher and lasts half as long."""
        return self.__engine__.pitch

    @pitch.setter
    def pitch(self, pitch: float) -> None:
        self.__engine__.voices.set_pitch(self.__engine__, _within_range("pitch", pitch))

    @property
    def playing(self) -> bool:
        """Whether the sound has neither reached its end nor been stopped or replaced.

        Its length is counted in ticks, so the answer is the same in a replay, and with no sound card.
        """
        return self.__engine__.voices.is_playing(self.__engine__)

    def stop(self) -> None:
        """Silence the sound. It is harmless to stop one that has ended."""
        self.__engine__.voices.stop(self.__engine__)


def _within_range(name: str, value: Any) -> float:
    low, high = RANGES[name]
    return float(min(max(checks.number(f"voice.{name}", value), low), high))


def _no_attribute(name: str) -> _VoiceAttributeError:
    hint = suggestion(name, _NAMES) or f" It has {', '.join(_NAMES)}."
    return _VoiceAttributeError(f"A voice has no attribute {name!r}.{hint}")
