import locale
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from engine import State
from engine.testing import Harness
from tests.display import virtual_display

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test may see or change the real user's files, display or sound card."""
    home = tmp_path_factory.mktemp("home")
    for name in ("HOME", "XDG_DATA_HOME", "APPDATA", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "STEADYLOOP_REPLAY", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    # With a new home for each test, Mesa would compile the same shaders again and again.
    monkeypatch.setenv("MESA_SHADER_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "shaders"))
    return home


@pytest.fixture
def play():
    """`play(state, **options)` gives a Harness that is closed after the test."""
    with ExitStack() as stack:
        yield lambda state=None, **options: stack.enter_context(Harness(state or State(), **options))


@pytest.fixture
def python(tmp_path):
    """Runs Python with these arguments, or this source as a script, with the checkout on its path."""

    def run(*arguments, source=None, cwd=ROOT, **environment):
        if source:
            script = tmp_path / "script.py"
            script.write_text(source, encoding="utf-8")
            arguments = (script, *arguments)
        # The child keeps the system's code page, as a student's game does. Only where that code page has no
        # Hangul, as on English Windows, is the child told to print UTF-8.
        encoding = environment.get("PYTHONIOENCODING") or locale.getpreferredencoding(False)
        if not "한".encode(encoding, "ignore"):
            encoding = environment.setdefault("PYTHONIOENCODING", "utf-8")
        environment = os.environ | {"PYTHONPATH": str(ROOT)} | environment
        command = [sys.executable, *map(str, arguments)]
        output = {"capture_output": True, "encoding": encoding, "errors": "backslashreplace"}
        return subprocess.run(command, cwd=cwd, env=environment, timeout=120, **output)

    return run


@pytest.fixture(scope="session")
def display():
    """The value for DISPLAY with which a real window opens. Windows needs none, and shows it on the desktop."""
    if sys.platform == "win32":
        yield ""
        return
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb for a real window")
    with virtual_display() as name:
        yield name


@pytest.fixture
def gpu(play, monkeypatch, display):
    """Like `play`, on the GPU backend in a real window. OpenGL may be emulated."""
    pytest.importorskip("moderngl")
    monkeypatch.setenv("DISPLAY", display)

    def start(state=None, **options):
        harness = play(state, **{"renderer": "gpu", "size": (64, 64), "headless": False} | options)
        assert harness.game.renderer == "gpu"
        return harness

    return start


@pytest.fixture(params=["software", "opengl", "gpu"])
def studio(request, play, monkeypatch):
    """Like `play`: on the software renderer, on SDL's OpenGL, and on the GPU backend with its hard pixels."""
    if request.param == "gpu":
        return partial(request.getfixturevalue("gpu"), pixel_perfect=True)
    options = {"renderer": request.param, "size": (64, 64)}
    if request.param == "opengl":
        monkeypatch.setenv("DISPLAY", request.getfixturevalue("display"))
        options["headless"] = False
    return partial(play, **options)
