"""An OpenGL 3.3 context on one of SDL's windows."""

from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import CFUNCTYPE, c_int, c_void_p, cast

from engine.sdl.library import check, direct, handle, sdl2
from engine.sdl.window import Window

_EMULATORS = ("llvmpipe", "softpipe", "swiftshader", "software", "gdi generic", "basic render")
_ATTRIBUTES = {
    sdl2.SDL_GL_CONTEXT_MAJOR_VERSION: 3,
    sdl2.SDL_GL_CONTEXT_MINOR_VERSION: 3,
    sdl2.SDL_GL_CONTEXT_PROFILE_MASK: sdl2.SDL_GL_CONTEXT_PROFILE_CORE,
    sdl2.SDL_GL_CONTEXT_FLAGS: sdl2.SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG,  # macOS gives no 3.3 without this.
    sdl2.SDL_GL_RED_SIZE: 8,
    sdl2.SDL_GL_GREEN_SIZE: 8,
    sdl2.SDL_GL_BLUE_SIZE: 8,
    sdl2.SDL_GL_DEPTH_SIZE: 0,
}

_current_context = direct("SDL_GL_GetCurrentContext", c_void_p)
_make_current = direct("SDL_GL_MakeCurrent", c_int, c_void_p, c_void_p)
_swap = direct("SDL_GL_SwapWindow", None, c_void_p)


def is_emulator(device_name: str) -> bool:
    """Whether OpenGL's name for its device means that there is no GPU behind it."""
    return any(emulator in device_name.lower() for emulator in _EMULATORS)


@contextmanager
def core_profile() -> Iterator[None]:
    """Make the window and its context inside this block. SDL keeps these settings for the whole process."""
    try:
        for attribute, value in _ATTRIBUTES.items():
            check(sdl2.SDL_GL_SetAttribute(attribute, value), "ask for OpenGL 3.3")
        yield
    finally:
        sdl2.SDL_GL_ResetAttributes()


class GlContext:
    def __init__(self, window: Window) -> None:
        self._window = cast(window.handle, c_void_p).value
        self._context = handle(sdl2.SDL_GL_CreateContext(window.handle), "start OpenGL 3.3")
        self.flush = CFUNCTYPE(None)(self.load_opengl_function("glFlush"))
        """Makes the GPU begin on what it has been sent."""
        self.set_vsync(False)

    def load_opengl_function(self, name: str) -> int:
        """moderngl finds OpenGL's functions through this method."""
        return int(sdl2.SDL_GL_GetProcAddress(name.encode()) or 0)

    def activate(self) -> None:
        """OpenGL's calls go to the current context, and another engine in this process may have changed that."""
        if _current_context() != self._context:
            check(_make_current(self._window, self._context), "switch to its OpenGL context")

    def set_vsync(self, on: bool) -> bool:
        self.activate()
        return bool(sdl2.SDL_GL_SetSwapInterval(int(on)) == 0)

    def swap(self) -> None:
        _swap(self._window)

    def release(self) -> None:
        """moderngl calls this too, when its own context is released."""
        if self._context:
            sdl2.SDL_GL_DeleteContext(self._context)
            self._context = None
