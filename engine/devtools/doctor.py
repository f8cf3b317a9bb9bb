"""`steadyloop doctor`: what this machine offers a game, for a PC that misbehaves."""

import importlib.metadata
import os
import platform
import statistics
import sys
import warnings
from collections.abc import Callable, Iterator

from engine.core.errors import EngineError, NoDisplayError
from engine.core.folders import games_folder
from engine.game import Engine
from engine.sdl import diagnostics
from engine.sdl.clock import SystemClock
from engine.state import State

_PACKAGES = (
    "steadyloop",
    "PySDL2",
    "pysdl2-dll",
    "numpy",
    "moderngl",
    "watchfiles",
    "pillow",
    "pyinstaller",
    "zstandard",
)


def examine() -> Iterator[tuple[str, str]]:
    """Each finding as it is made, so that a hang shows where it happens."""
    yield "System", f"{platform.platform()}, {os.cpu_count()} cores"
    yield "Python", f"{platform.python_version()} at {sys.executable}"
    yield "Packages", ", ".join(map(_version, _PACKAGES))
    yield from diagnostics.build().items()
    yield (
        "Variables",
        ", ".join(f"{k}={v}" for k, v in os.environ.items() if k.startswith(("SDL_", "PYSDL2_"))) or "none",
    )
    yield "User folder", str(games_folder())

    clock = SystemClock()
    yield "SDL_Delay(1)", _lateness(clock, lambda: clock.delay_ms(1), 1000)
    yield "Sleep of 0.2 ms", _lateness(clock, lambda: clock.sleep_ns(200_000), 200)
    try:
        game = Engine("steadyloop doctor", size=(320, 180))
    except NoDisplayError as error:
        yield "Window", str(error)
        game = Engine("steadyloop doctor", size=(320, 180), headless=True)
    with game:
        parts = game.__engine__
        yield "Renderer", f"{game.renderer} on {diagnostics.video_driver()}, {parts.platform.window.refresh_rate} Hz"
        yield "GPU backend", parts.graphics.backend.description
        yield "Pads", ", ".join(diagnostics.pad_names()) or "none"
        yield "Audio", _audio(game)
        game.push_state(_Second())
        game.run()
        yield (
            "60 fps",
            "reached {fps:.3f} with {late_frames} late frames and {cpu_percent:.1f}% CPU".format(
                **game.stats.summary()
            ),
        )


class _Second(State):
    pause_on_focus_loss = False

    def enter(self) -> None:
        self.after(1, self.game.quit)


def _version(package: str) -> str:
    try:
        return f"{package} {importlib.metadata.version(package)}"
    except importlib.metadata.PackageNotFoundError:
        return f"{package} (not installed)"


def _lateness(clock: SystemClock, sleep: Callable[[], None], asked_us: int) -> str:
    late_us = []
    for _ in range(100):
        start_ns = clock.now_ns()
        sleep()
        late_us.append((clock.now_ns() - start_ns) / 1000 - asked_us)
    return f"ends {statistics.median(late_us):.0f} us late as a rule, {max(late_us):.0f} us at worst"


def _audio(game: Engine) -> str:
    mixer = game.__engine__.platform.mixer
    with warnings.catch_warnings(action="ignore"):
        try:
            mixer.open()
        except EngineError as error:
            return str(error)
    return f"There is no sound device ({mixer.problem})." if mixer.problem else diagnostics.audio_driver()
