"""`steadyloop bundle`: a folder that runs the game on a machine with no Python."""

import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.assets import BUNDLED_ASSETS
from engine.core.errors import EngineError
from engine.devtools.hooks import hook_folders

_LICENCES = "licenses"
_NOT_SHIPPED = {"build", "dist", "tests", "__pycache__"}
_CODE = {".py", ".pyc", ".spec", ".replay"}


def bundle(game: Path) -> Path:
    """`game` is its main script, or the folder that holds main.py. Returns the program for players."""
    script = (game / "main.py" if game.is_dir() else game).resolve()
    if not script.is_file():
        raise EngineError(f"There is no {script}. Give the game's folder, or its main script.")
    if find_spec("PyInstaller") is None:
        raise EngineError(
            'bundle needs PyInstaller. Install the bundle extra: pip install ".[bundle]", or pip install pyinstaller.'
        )
    name = re.sub(r"[^\w .-]+", "", script.parent.name).strip(" .-") or "game"
    target = script.parent / "dist" / name
    if target.exists() and not (target / _LICENCES / "Galmuri11" / "OFL.txt").exists():
        raise EngineError(f"{target} exists and is not an earlier bundle. Move it away first.")

    with TemporaryDirectory(prefix="steadyloop-") as scratch:
        built = _freeze(script, Path(scratch), name)
        for path in _data_files(script.parent):
            _copy(path, built / "_internal" / path.relative_to(script.parent))
        for owner, path in _licences(built):
            _copy(path, built / _LICENCES / owner / path.name)
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(built, target, symlinks=True, dirs_exist_ok=True)
    return target / (name + (".exe" if os.name == "nt" else ""))


def _freeze(script: Path, scratch: Path, name: str) -> Path:
    engines_parent = str(Path(__file__).resolve().parents[2])  # PyInstaller cannot follow an editable install
    # PyInstaller writes its arguments into Python source unescaped, so it gets only a name of our choosing.
    command = [
        *(sys.executable, "-m", "PyInstaller", "--log-level", "ERROR", "--name", "game"),
        *("--distpath", scratch / "dist", "--workpath", scratch / "work", "--specpath", scratch),
        *("--additional-hooks-dir", *hook_folders(), "--paths", engines_parent),
        *(["--windowed"] if os.name == "nt" else []),
        script,
    ]
    search_path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), engines_parent]))
    if subprocess.call(list(map(str, command)), cwd=scratch, env=os.environ | {"PYTHONPATH": search_path}):
        raise EngineError("PyInstaller failed; its message is above.")
    built = scratch / "dist" / "game"
    program = built / ("game.exe" if os.name == "nt" else "game")
    program.rename(built / (name + program.suffix))
    return built


def _data_files(folder: Path) -> Iterator[Path]:
    """All but code, tests, hidden files, builds and virtual environments."""
    for path in folder.iterdir():
        if path.name.startswith(".") or path.name in _NOT_SHIPPED or (path / "pyvenv.cfg").exists():
            continue
        if path.is_dir():
            yield from _data_files(path)
        elif path.suffix not in _CODE:
            yield path


def _licences(built: Path) -> Iterator[tuple[str, Path]]:
    """Of SDL, the font, Python, and every installed package that went into the bundle."""
    yield "SDL", Path(*hook_folders(), "SDL-NOTICE.txt")
    yield "Galmuri11", BUNDLED_ASSETS / "fonts" / "OFL.txt"
    for folder in (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)):
        yield from (("Python", path) for path in folder.glob("LICENSE*"))
    listed = "".join(path.read_text("utf-8") for path in built.parents[1].glob("work/game/*.toc"))
    modules = set(re.findall(r"\('(\w+)',", listed))
    owners = {
        owner
        for module, some in importlib.metadata.packages_distributions().items()
        if module in modules
        for owner in some
    }
    for owner in sorted(owners | {"PySDL2", "pysdl2-dll", "numpy"}):
        for file in importlib.metadata.files(owner) or ():
            if re.match(r"licen[cs]e|copying", file.name, re.IGNORECASE) and file.suffix not in _CODE:
                yield str(Path(owner, *file.parts[1:-1])), Path(str(file.locate()))


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
