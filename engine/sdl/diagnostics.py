"""What SDL was built with, and what it has found."""

from engine.sdl.library import sdl2
from engine.sdl.renderer import driver_names


def build() -> dict[str, str]:
    video = (sdl2.SDL_GetVideoDriver(index) for index in range(sdl2.SDL_GetNumVideoDrivers()))
    audio = (sdl2.SDL_GetAudioDriver(index) for index in range(sdl2.SDL_GetNumAudioDrivers()))
    return {
        "SDL": f"{'.'.join(map(str, sdl2.dll.version_tuple))} at {sdl2.get_dll_file()}",
        "Video drivers": b", ".join(video).decode(),
        "Render drivers": ", ".join(driver_names()),
        "Audio drivers": b", ".join(audio).decode(),
    }


def video_driver() -> str:
    return _text(sdl2.SDL_GetCurrentVideoDriver())


def audio_driver() -> str:
    devices = (_text(sdl2.SDL_GetAudioDeviceName(index, 0)) for index in range(sdl2.SDL_GetNumAudioDevices(0)))
    return f"{_text(sdl2.SDL_GetCurrentAudioDriver())}: {', '.join(devices)}"


def pad_names() -> list[str]:
    return [
        _text(sdl2.SDL_JoystickNameForIndex(index))
        + ("" if sdl2.SDL_IsGameController(index) else " (layout unknown, not used)")
        for index in range(sdl2.SDL_NumJoysticks())
    ]


def _text(name: bytes | None) -> str:
    return (name or b"none").decode(errors="replace")
