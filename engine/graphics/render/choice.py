"""Chooses a backend for `Engine(renderer=...)`, and opens the window with it."""

import os
import sys
from contextlib import ExitStack

from engine.core import checks
from engine.graphics.render.backend import Backend
from engine.graphics.render.portable.backend import PortableBackend
from engine.sdl.renderer import driver_names
from engine.sdl.video import video_subsystem
from engine.sdl.window import WindowPlan


def open_backend(renderer: str, plan: WindowPlan, closers: ExitStack) -> Backend:
    """Start SDL's video and a backend. `closers` is told how to close both."""
    checks.choice("renderer", renderer, ["auto", *driver_names()])
    if renderer == "auto" and (plan.headless or not _may_have_gpu()):
        renderer = "software"  # Tests then see the same pixels on every machine.
    closers.enter_context(video_subsystem(plan.headless, needs_opengl=renderer != "software"))
    backend = PortableBackend(plan, None if renderer == "auto" else renderer)
    if renderer == "auto" and backend.is_emulated():
        backend.close()
        backend = PortableBackend(plan, "software")  # It is several times faster than emulated OpenGL.
    closers.callback(backend.close)
    if not plan.headless:
        backend.screen.window.show()
        backend.screen.refit()
    return backend


def _may_have_gpu() -> bool:
    """Finding out from OpenGL takes a tenth of a second. On Linux, every GPU's driver has a device file."""
    return sys.platform != "linux" or any(map(os.path.exists, ("/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0")))
