"""Chooses a backend for `Engine(renderer=...)`, and opens the window with it."""

import os
import sys
from contextlib import ExitStack

from engine.core import checks
from engine.core.errors import warn
from engine.graphics.render.backend import Backend
from engine.sdl.renderer import driver_names
from engine.sdl.video import video_subsystem
from engine.sdl.window import WindowPlan


def open_backend(renderer: str, plan: WindowPlan, closers: ExitStack) -> Backend:
    """Start SDL's video and a backend. `closers` is told how to close both."""
    checks.choice("renderer", renderer, ["auto", "gpu", *driver_names()])
    reason = f"The renderer {renderer!r} was asked for."
    if renderer == "auto" and plan.headless:
        renderer, reason = "software", "Without a window, tests should see the same pixels on every machine."
    elif renderer == "auto" and not _may_have_gpu():
        renderer, reason = "software", "This machine has no GPU driver."
    closers.enter_context(video_subsystem(plan.headless, needs_opengl=renderer != "software"))

    backend: Backend | None = None
    if renderer in ("auto", "gpu"):
        try:
            backend = _open_gpu(plan, accept_emulator=renderer == "gpu")
        except Exception as error:  # A driver can fail in any way, and the game should still start.
            reason = f"{type(error).__name__}: {error}"
            if renderer == "gpu":
                warn(f"The GPU backend cannot start, so the portable one is used. {reason}")
    if backend is None:
        backend = _open_portable(plan, None if renderer in ("auto", "gpu") else renderer)
        backend.description = f"It is not used. {reason}"
    closers.callback(backend.close)
    if not plan.headless:
        backend.screen.window.show()
        backend.screen.refit()
    return backend


def _open_gpu(plan: WindowPlan, accept_emulator: bool) -> Backend:
    # These are imported only now, because moderngl may be missing.
    from engine.graphics.render.gpu import self_test
    from engine.graphics.render.gpu.backend import GpuBackend

    backend = GpuBackend(plan, accept_emulator)
    try:
        self_test.check_driver(backend)
    except BaseException:
        backend.close()
        raise
    return backend


def _open_portable(plan: WindowPlan, driver: str | None) -> Backend:
    # This is imported only now, so that a game on the GPU backend starts faster.
    from engine.graphics.render.portable.backend import PortableBackend

    backend = PortableBackend(plan, driver)
    if driver is None and backend.is_emulated():
        backend.close()
        return PortableBackend(plan, "software")  # It is several times faster than emulated OpenGL.
    return backend


def _may_have_gpu() -> bool:
    """Finding out from OpenGL takes a tenth of a second. On Linux, every GPU's driver has a device file."""
    return sys.platform != "linux" or any(map(os.path.exists, ("/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0")))
