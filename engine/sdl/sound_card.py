"""Connects SDL_mixer to the default sound device, and connects it again whenever a device comes back."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_int, c_uint16
from typing import Any

from engine.core.errors import EngineError
from engine.sdl.library import check, last_error, sdl2, set_hint
from engine.sdl.mix_clock import MixClock

RATE, BUFFER_SAMPLES = 48_000, 512
FULL_VOLUME = 128
_SHORTEST_LIFE_SECONDS = 5


class SoundCard:
    """Opens SDL_mixer even if there is no device, because it cannot load a sound while it is closed.

    With no device, nothing plays. This class does not search for devices: the system's audio driver keeps running, and
    SDL reports each new device as an event.
    """

    def __init__(self, mix: Any, silent: bool) -> None:
        self._mix = mix
        self._may_have_a_device = False
        self._opened_at = 0.0
        self.problem: str | None = None
        """Why nothing can be heard, or None while a device is playing."""
        with _without_driver_noise():
            self._open(_start_driver(silent) or (None if self._users() else _why_opening_would_stall()))

    def notice(self, event: Any) -> None:
        """Take an SDL_AUDIODEVICEADDED or SDL_AUDIODEVICEREMOVED event."""
        if event.adevice.iscapture:
            return
        if event.type == sdl2.SDL_AUDIODEVICEADDED:
            self._may_have_a_device = (
                self.problem is not None
            )  # While a device works, SDL itself follows the default one.
        elif event.adevice.which and not self.problem:  # `which` is 0 for a device that was not in use.
            self.problem = "it was disconnected"
            # Another device may be there already. But one that fails as soon as it opens must not be tried for ever.
            self._may_have_a_device = time.monotonic() - self._opened_at > _SHORTEST_LIFE_SECONDS

    def is_worth_reopening(self) -> bool:
        """Return whether to try a new device.

        SDL_mixer cannot be reopened while another engine in the process uses it.
        """
        return self._may_have_a_device and self._users() == 1 and not _why_opening_would_stall()

    def reopen(self) -> None:
        """Open the new device. This stops every channel. Loaded effects stay valid, but loaded music does not.

        The effects stay valid because the format of the samples is always the same.
        """
        self._mix.Mix_CloseAudio()
        with _without_driver_noise():
            self._open(None)

    def close(self) -> None:
        self._mix.Mix_CloseAudio()
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)

    def _open(self, known_problem: str | None) -> None:
        self.problem = known_problem or self._open_mixer()
        self._may_have_a_device, self._opened_at = False, time.monotonic()
        self.clock = MixClock(self._mix)
        if not self.problem:
            return
        if sdl2.SDL_AudioInit(b"dummy") < 0 or self._open_mixer():
            raise EngineError(f"SDL could not start its mixer: {last_error()}.")
        # Going back to the system's driver closes the dummy device under SDL_mixer, as if it had been unplugged.
        # If no driver starts, there is none that could report a device either.
        sdl2.SDL_AudioInit(None)
        # The driver has just announced the devices that it has, and those have been tried unless they would stall.
        sdl2.SDL_FlushEvents(sdl2.SDL_AUDIODEVICEADDED, sdl2.SDL_AUDIODEVICEREMOVED)
        self._may_have_a_device = _why_opening_would_stall() is not None

    def _open_mixer(self) -> str | None:
        """Open SDL_mixer. Return what went wrong, or None."""
        failed = self._mix.Mix_OpenAudioDevice(RATE, sdl2.AUDIO_S16SYS, 2, BUFFER_SAMPLES, None, 0) < 0
        return last_error() if failed else None

    def _users(self) -> int:
        return int(self._mix.Mix_QuerySpec(byref(c_int()), byref(c_uint16()), byref(c_int())))


def _start_driver(silent: bool) -> str | None:
    """Start the audio driver. Return what went wrong, or None. In both cases, SDL's audio must be quit later."""
    is_running = sdl2.SDL_WasInit(sdl2.SDL_INIT_AUDIO)
    # The dummy driver comes first because it cannot fail. After a failure here, SDL would never close its event queue.
    set_hint("SDL_AUDIODRIVER", "dummy", force=True)
    status = sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO)
    sdl2.SDL_ResetHint(b"SDL_AUDIODRIVER")
    check(status, "start its sound system")
    if is_running or (silent and not os.environ.get("SDL_AUDIODRIVER")):
        return None
    return last_error() if sdl2.SDL_AudioInit(None) < 0 else None


def _why_opening_would_stall() -> str | None:
    """Return a reason not to open a device now, or None. With no default device on Windows, SDL waits eight seconds."""
    if sdl2.SDL_GetCurrentAudioDriver() != b"wasapi":
        return None
    if not sdl2.SDL_GetNumAudioDevices(0):  # This only looks at a list that SDL keeps.
        return "none is plugged in"
    return last_error() if sdl2.SDL_GetDefaultAudioInfo(None, byref(sdl2.SDL_AudioSpec(0, 0, 0, 0)), 0) else None


@contextmanager
def _without_driver_noise() -> Iterator[None]:
    """Hide error output inside the block. With no sound card, ALSA writes a dozen lines straight to the terminal."""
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
