"""`steadyloop bundle` makes a folder that runs the game on a machine with no Python."""

import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from engine.assets import BUNDLED_ASSETS
from engine.core.errors import EngineError
from engine.devtools.bundle_trial import Identity, reported_identity, starting_problem
from engine.devtools.bundle_warnings import import_warnings, log_warnings
from engine.devtools.hooks import hook_folders, is_gme
from engine.devtools.windows_icon import windows_icon
from engine.loop.icon import read_icon

_LICENCES = "licenses"
_NOT_SHIPPED = {"build", "dist", "tests", "__pycache__"}
_CODE = {".py", ".pyc", ".spec", ".replay"}
_ENDING = ".exe" if os.name == "nt" else ""
_MAX_NAME_LENGTH = 50  # The name is in the program's path twice, and Windows allows a path only 260 characters.
# Windows keeps these names for devices, even with an ending. The last two are the folders beside the program.
_RESERVED_NAME = re.compile(rf"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\..*)?|_internal|{_LICENCES}", re.IGNORECASE)


def bundle(game: Path) -> Path:
    """Bundle a game, and return the program that players start. `game` is the main script, or the folder of main.py.

    The result is named after the game's title, and started with no window. If it cannot start, an earlier bundle stays.
    """
    script = (game / "main.py" if game.is_dir() else game).resolve()
    if not script.is_file():
        raise EngineError(f"There is no {script}. Give the game's folder, or its main script.")
    if find_spec("PyInstaller") is None:
        raise EngineError(
            'bundle needs PyInstaller. Install the bundle extra: pip install ".[bundle]", or pip install pyinstaller.'
        )
    with TemporaryDirectory(prefix="steadyloop-", ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        built, warnings = _build(script, scratch, None)
        for warning in warnings:
            print(f"Warning: {warning}", file=sys.stderr)
        # Only the running game knows its title and icon, so the first build has neither.
        identity = _try_out(script, built, scratch)
        name = program_name(identity.title, script.parent.name)
        target = script.parent / "dist" / name
        if target.exists() and not (target / _LICENCES / "Galmuri11" / "OFL.txt").exists():
            raise EngineError(f"{target} exists and is not an earlier bundle. Move it away first.")
        if identity.icon and os.name == "nt":  # On other systems a program file has no icon.
            (icon := scratch / "game.ico").write_bytes(windows_icon(read_icon(identity.icon)))
            built, _ = _build(script, scratch, icon)
            _try_out(script, built, scratch)
        (built / f"game{_ENDING}").rename(built / f"{name}{_ENDING}")
        _replace(target, built)
    return target / f"{name}{_ENDING}"


def program_name(*candidates: str) -> str:
    """Return the first text that can be made into a file name for every system."""
    for text in candidates:
        without_apostrophes = re.sub("['’]", "", unicodedata.normalize("NFC", text))
        name = " ".join(re.sub(r"[^\w.-]", " ", without_apostrophes).split())[:_MAX_NAME_LENGTH].strip(" .-")
        if name:
            return f"game {name}" if _RESERVED_NAME.fullmatch(name) else name
    return "game"


def _build(script: Path, scratch: Path, icon: Path | None) -> tuple[Path, list[str]]:
    """Return the complete folder, in which the program is still called "game", and the warnings."""
    built, warnings = _freeze(script, scratch, icon)
    _remove_gme(built / "_internal")
    for path in _data_files(script.parent):
        _copy(path, built / "_internal" / path.relative_to(script.parent))
    for owner, path in _licences(built):
        _copy(path, built / _LICENCES / owner / path.name)
    return built, warnings


def _try_out(script: Path, built: Path, scratch: Path) -> Identity:
    """Start a copy, so that players do not get the files that the game writes beside itself."""
    trial = Path(mkdtemp(dir=scratch))
    copy = shutil.copytree(built, trial / "copy" / program_name(script.parent.name), symlinks=True)
    (home := trial / "home").mkdir()
    if problem := starting_problem(copy / f"game{_ENDING}", home):
        raise EngineError(
            f"The bundle of {script} cannot start, so {script.parent / 'dist'} was not changed. {problem}\n"
            "Check that the game runs with Python, and read any warnings above. With conda, activate it first."
        )
    return reported_identity(home)


def _freeze(script: Path, scratch: Path, icon: Path | None) -> tuple[Path, list[str]]:
    # PyInstaller cannot find the engine by itself after `pip install -e`.
    engines_parent = str(Path(__file__).resolve().parents[2])
    # PyInstaller writes the name into Python source without escaping it, so it always gets the safe name "game".
    command = [
        *(sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", "--name", "game"),
        *("--distpath", scratch / "dist", "--workpath", scratch / "work", "--specpath", scratch),
        *("--additional-hooks-dir", *hook_folders()),
        # PyInstaller searches site-packages anyway, and warns if it is told to.
        *([] if Path(engines_parent).name.endswith("-packages") else ["--paths", engines_parent]),
        *("--python-option", "hash_seed=0"),  # A set of strings then has the same order for every player and replay.
        *(["--windowed"] if os.name == "nt" else []),
        *(["--icon", icon] if icon else []),
        script,
    ]
    search_path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), engines_parent]))
    done = subprocess.run(
        list(map(str, command)),
        cwd=scratch,
        env=os.environ | {"PYTHONPATH": search_path, "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise EngineError(f"PyInstaller could not bundle {script}. It printed:\n{done.stdout.strip()}")
    not_imported = (scratch / "work" / "game" / "warn-game.txt").read_text("utf-8")
    return scratch / "dist" / "game", [*log_warnings(done.stdout), *import_warnings(not_imported, script)]


def _remove_gme(libraries: Path) -> None:
    """Remove the gme library, whose licence would apply to the game.

    On macOS, SDL_mixer lists gme as an optional library. So PyInstaller adds it, although the hook left it out.
    """
    links = [path for path in libraries.iterdir() if path.is_symlink() and is_gme(path.readlink())]
    for link in links:
        link.unlink()
    for framework in list(libraries.rglob("gme.framework")):
        shutil.rmtree(framework)


def _replace(target: Path, built: Path) -> None:
    """Replace an earlier bundle. It is deleted only after the new one has been copied completely."""
    earlier = target.with_name(f".{target.name}.earlier")
    shutil.rmtree(earlier, ignore_errors=True)
    try:
        with ExitStack() as undo:
            if target.exists():
                target.rename(earlier)  # Windows refuses this while the earlier bundle is running.
                undo.callback(earlier.rename, target)
            undo.callback(shutil.rmtree, target, ignore_errors=True)
            shutil.copytree(built, target, symlinks=True)
            undo.pop_all()
    except OSError as error:
        cause = str(error)[:300]  # The error from copytree lists every file that failed.
        raise EngineError(
            f"Cannot write {target}: {cause}. Close the game if it is running, and check that the disk has room."
        ) from None
    shutil.rmtree(earlier, ignore_errors=True)


def _data_files(folder: Path) -> Iterator[Path]:
    """Yield every file of the game except code, replays, tests, hidden files, builds and virtual environments."""
    for path in folder.iterdir():
        if path.name.startswith(".") or path.name in _NOT_SHIPPED or (path / "pyvenv.cfg").exists():
            continue
        if path.is_dir():
            yield from _data_files(path)
        elif path.suffix not in _CODE:
            yield path


def _licences(built: Path) -> Iterator[tuple[str, Path]]:
    """Yield the licence files of SDL, the font, Python and each bundled package, with the name of their owner."""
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
