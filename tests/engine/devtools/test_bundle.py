"""PyInstaller is slow, so it runs for two games only, and several tests look at each result."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

import numpy as np
import pytest

from engine import EngineError
from engine.devtools import bundle as bundling
from engine.devtools import bundle_trial
from engine.devtools.bundle_trial import starting_problem
from engine.devtools.bundle_warnings import log_warnings
from engine.devtools.cli import main
from engine.devtools.hooks import is_gme
from engine.sdl.surfaces import save_png
from tests.helpers import AWKWARD_NAME, linux_only

needs_pyinstaller = pytest.mark.skipif(not find_spec("PyInstaller"), reason="needs the bundle extra")

ICON = np.full((16, 16, 4), (201, 33, 77, 255), np.uint8)

# This game has no CommandLine. What it does depends on BEHAVIOUR, so that one bundle serves many tests.
GAME = """
import os, sys, time
from pathlib import Path
from engine import Engine
from states.play import Play

def never_called():
    import not_installed
    import broken_level
    from numpy import sin
    try:
        import can_do_without
    except ImportError:
        pass

class Probe(Play):
    def update(self, dt):
        super().update(dt)
        self.game.saves.save("best", 1)
        if behaviour == "crash":
            raise ValueError("점수 is wrong")
        if self.game.ticks == 20:
            self.game.quit()

behaviour = os.environ.get("BEHAVIOUR")
if behaviour == "no engine":
    sys.exit()
if behaviour == "hash":
    with Engine("Probe", headless=True) as game:
        print(hash("red"), game.__engine__.config.header.origin.hash_seed)
    sys.exit()
if behaviour == "gpu":
    with Engine("Probe", renderer="gpu") as game, game.canvas.effect("blur"):
        print(game.renderer)
    sys.exit()
if behaviour == "wait":
    time.sleep(600)
Path("written.txt").write_text("a player must not get this file")
game = Engine("용사의 Probe: 2?", icon="icon.png", headless=behaviour == "headless", save_dir=os.environ.get("SAVES"))
game.title = "Level 1"
game.audio.play("spark.wav")
print(f"debug={game.__engine__.config.debug} bundled={sys._MEIPASS in sys.modules['sdl2'].get_dll_file()}")
game.run(Probe())
"""


class Made:
    """A new game, bundled over an earlier bundle by a maker whose own folder is `home`."""

    def __init__(self, scratch):
        self.game, self.home = scratch / AWKWARD_NAME, scratch / "home"
        self.home.mkdir()
        assert main(["new", str(self.game)]) == 0
        (self.game / "main.py").write_text(GAME, "utf-8")
        save_png(ICON, self.game / "assets" / "icon.png")
        (self.game / "broken_level.py").write_text("def (")
        self.folder = earlier_bundle(self.game / "dist" / "용사의 Probe 2")
        self.program = self.folder / (self.folder.name + (".exe" if os.name == "nt" else ""))
        variables = dict.fromkeys(("HOME", "XDG_DATA_HOME", "APPDATA", "USERPROFILE", "SAVES"), str(self.home))
        self.done = subprocess.run(
            [sys.executable, "-m", "engine", "bundle", self.game],
            env=os.environ | variables | {"PYINSTALLER_CONFIG_DIR": str(scratch / "cache")},
            cwd=Path(bundling.__file__).parents[2],
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert self.done.returncode == 0, self.done.stderr


def earlier_bundle(folder):
    (folder / "licenses" / "Galmuri11").mkdir(parents=True)
    (folder / "licenses" / "Galmuri11" / "OFL.txt").write_text("earlier")
    (folder / "earlier.txt").write_text("earlier")
    return folder


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    if not find_spec("PyInstaller"):
        pytest.skip("needs the bundle extra")
    return Made(tmp_path_factory.mktemp("bundle"))


@pytest.fixture
def program(made, tmp_path):
    """The program in a copy of the bundle, as a player would get it."""
    return shutil.copytree(made.folder, tmp_path / "친구 PC", symlinks=True) / made.program.name


def test_a_bundle_runs_with_no_python_and_none_of_the_makers_files(made, program, tmp_path):
    environment = {"HOME": str(tmp_path), "APPDATA": str(tmp_path), "PATH": "", "BEHAVIOUR": "headless"}
    environment["SystemRoot"] = os.environ.get("SYSTEMROOT", "")
    hidden = made.game.rename(made.game.with_name("hidden"))
    try:
        done = subprocess.run([program], env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    finally:
        hidden.rename(made.game)
    assert (done.returncode, done.stderr, done.stdout) == (0, "", "debug=False bundled=True\n")


def test_a_bundle_orders_sets_as_the_hash_seed_0_does(made, python):
    done = subprocess.run([made.program], env=os.environ | {"BEHAVIOUR": "hash"}, capture_output=True, text=True)
    assert done.stdout == python(source="print(hash('red'), 0)", PYTHONHASHSEED="0").stdout


@pytest.mark.skipif(os.name != "nt", reason="only on Windows does a program file have an icon")
def test_the_program_has_the_games_icon(made):
    assert ICON[..., [2, 1, 0, 3]].tobytes() in made.program.read_bytes()


def test_a_bundle_has_the_gpu_backend(made, program, display):
    pytest.importorskip("moderngl")
    environment = os.environ | {"BEHAVIOUR": "gpu", "DISPLAY": display}
    done = subprocess.run([program], env=environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, "gpu\n"), done.stderr
    assert (made.folder / "licenses" / "moderngl").is_dir()


def test_a_bundle_carries_the_licences_and_leaves_gme_out(made):
    licences = made.folder / "licenses"
    assert {path.name for path in licences.iterdir()} >= {"Galmuri11", "PySDL2", "pysdl2-dll", "numpy", "SDL"}
    assert list((licences / "pysdl2-dll").rglob("*opus*"))
    libraries = files_in(made.folder / "_internal" / "sdl2dll")
    assert [name for name in libraries if "opus" in name]
    assert [name for name in libraries if "gme" in name] == []


def test_the_trial_leaves_nothing_behind_and_the_earlier_bundle_is_replaced(made):
    assert files_in(made.home) == set()
    assert list(made.folder.parent.iterdir()) == [made.folder]
    assert {path.name for path in made.folder.iterdir()} == {made.program.name, "_internal", "licenses"}


def test_only_the_imports_that_the_game_needs_are_warned_about(made):
    assert sorted(line for line in made.done.stderr.splitlines() if "imports" in line or "SDL2" in line) == [
        "Warning: main.py imports broken_level, which has a syntax error and was left out.",
        "Warning: main.py imports not_installed, which is not installed and was left out.",
    ]


def test_a_crash_is_reported_with_its_error_and_leaves_no_replay(program, tmp_path, private_home, monkeypatch):
    monkeypatch.setenv("BEHAVIOUR", "crash")
    problem = starting_problem(program, tmp_path)
    assert "ValueError" in problem
    assert "is wrong" in problem
    assert list(tmp_path.rglob("*.replay")) == []
    assert files_in(private_home) == set()


def test_a_program_that_runs_no_engine_is_not_a_success(program, tmp_path, monkeypatch):
    monkeypatch.setenv("BEHAVIOUR", "no engine")
    assert "without running an Engine" in starting_problem(program, tmp_path)


def test_a_program_that_waits_is_ended(program, tmp_path, monkeypatch):
    monkeypatch.setenv("BEHAVIOUR", "wait")
    monkeypatch.setattr(bundle_trial, "TRIAL_SECONDS", 0.2)
    assert "without waiting" in starting_problem(program, tmp_path)


def test_a_missing_python_library_is_named(program, tmp_path):
    """On Windows this is told only in a message box, before any Python code runs."""
    libraries = [path for path in (program.parent / "_internal").glob("*[Pp]ython*") if path.is_file()]
    for library in libraries:
        library.unlink()
    assert "Failed to load Python" in starting_problem(program, tmp_path)


def test_the_makers_sdl_cannot_stand_in_for_one_that_the_bundle_lacks(program, tmp_path):
    assert os.environ["PYSDL2_DLL_PATH"]
    for library in (program.parent / "_internal").rglob("*SDL2_mixer*"):
        shutil.rmtree(library) if library.is_dir() else library.unlink()
    assert "SDL2_mixer" in starting_problem(program, tmp_path)


@needs_pyinstaller
def test_a_game_that_cannot_start_is_refused_and_the_earlier_bundle_stays(tmp_path):
    (tmp_path / "main.py").write_text("import importlib\nimportlib.import_module('level' + '1')")
    (tmp_path / "level1.py").write_text("")
    folder = earlier_bundle(tmp_path / "dist" / tmp_path.name)
    with pytest.raises(EngineError, match=r"(?s)cannot start.*No module named 'level1'"):
        bundling.bundle(tmp_path)
    assert files_in(folder) == {"earlier.txt", "licenses/Galmuri11/OFL.txt"}


def test_the_earlier_bundle_comes_back_if_the_new_one_cannot_be_written(tmp_path, monkeypatch):
    def fill_the_disk(source, target, **options):
        target.mkdir()
        (target / "half.txt").write_text("")
        raise OSError("No space left")

    folder = earlier_bundle(tmp_path / "dist" / "game")
    monkeypatch.setattr(shutil, "copytree", fill_the_disk)
    with pytest.raises(EngineError, match="No space left"):
        bundling._replace(folder, tmp_path / "built")
    assert files_in(tmp_path / "dist") == {"game/earlier.txt", "game/licenses/Galmuri11/OFL.txt"}


def test_a_library_that_pyinstaller_could_not_find_is_warned_about_once():
    missing = "Library not found: could not resolve 'ffi-8.dll', dependency of 'C:\\\\conda\\\\DLLs\\\\_ctypes.pyd'."
    assert log_warnings(f"10 WARNING: {missing}\n12 WARNING: {missing}\n") == [missing]


MAC_CODECS = "sdl2dll/dll/SDL2_mixer.framework/Versions/A/Frameworks"


def test_gme_is_recognised_on_every_system_and_similar_names_are_not():
    names = ["dll/libgme.so.0", "dll/libgme.dll", f"{MAC_CODECS}/gme.framework/Versions/A/Resources/Info.plist"]
    assert all(is_gme(PurePosixPath(name)) for name in names)
    assert not any(is_gme(PurePosixPath(name)) for name in ["pygments/lexer.py", "gme/libopus.so.0"])


@linux_only
def test_gme_is_taken_out_of_the_folders_that_pyinstaller_makes_on_macos(tmp_path):
    for codec in ("gme", "opus"):
        library = Path(f"{MAC_CODECS}/{codec}.framework/Versions/A/{codec}")
        (tmp_path / library).parent.mkdir(parents=True)
        (tmp_path / library).write_text("")
        (tmp_path / codec).symlink_to(library)
    bundling._remove_gme(tmp_path)
    assert files_in(tmp_path) == {"opus", f"{MAC_CODECS}/opus.framework/Versions/A/opus"}
