"""Counts the buffers that SDL_mixer has mixed. SDL_mixer does not say how far a sound has played, but this count does.

No Python runs in the audio thread. There it would wait for the game's thread, and it could crash at exit.
"""

from collections.abc import Callable
from ctypes import CDLL, c_uint32, c_void_p, cast
from functools import cache, partial
from typing import Any

from engine.sdl.library import handle, sdl2

_DEVICE_IDS = range(1, 17)  # SDL can have no more devices open than these.


class MixClock:
    """`with clock as now:` gives the number of buffers so far. Nothing is mixed inside the block, so keep it short.

    Make a new clock each time that the sound card has been opened.
    """

    def __init__(self, mix: Any) -> None:
        self._count = _start_counting(mix)
        # SDL_mixer does not say which device it has opened.
        self._devices = [each for each in _DEVICE_IDS if sdl2.SDL_GetAudioDeviceStatus(each) != sdl2.SDL_AUDIO_STOPPED]

    def __enter__(self) -> int:
        for device in self._devices:
            sdl2.SDL_LockAudioDevice(device)
        return self._count()

    def __exit__(self, *error: object) -> None:
        for device in self._devices:
            sdl2.SDL_UnlockAudioDevice(device)


@cache
def _start_counting(mix: Any) -> Callable[[], int]:
    """Have SDL_mixer call SDL's own `SDL_SemPost` after each buffer, and return a function that reads the semaphore.

    SDL_mixer has one such hook for the whole process, and keeps it while it is closed. So all engines share the
    semaphore, and it is never freed. The hook gets two more arguments than `SDL_SemPost` takes, which C ignores.
    """
    library = CDLL(sdl2.dll.get_dll_file())  # PySDL2 does not offer semaphores.
    library.SDL_CreateSemaphore.restype, library.SDL_SemValue.restype = c_void_p, c_uint32
    semaphore = c_void_p(handle(library.SDL_CreateSemaphore(0), "start its sound system"))
    mix.Mix_SetPostMix(cast(library.SDL_SemPost, mix.mix_func), semaphore)
    return partial(library.SDL_SemValue, semaphore)
