"""`steadyloop new` writes a small game that runs, with tests that pass."""

import os
from pathlib import Path
from string import Template

from engine.assets import BUNDLED_ASSETS
from engine.core.errors import EngineError

_TEMPLATE = Path(__file__).parent / "template"
_CODE = {
    "main.py": "main.txt",
    "states/__init__.py": "package.txt",
    "states/title.py": "title.txt",
    "states/play.py": "play.txt",
    "test_game.py": "test_game.txt",
}
_ASSETS = ("platformer/hero.json", "platformer/hero.png", "platformer/spark.png", "sounds/spark.wav")


def new_game(folder: Path) -> list[Path]:
    """Write a new game, and return its files. If any of those files already exists, nothing is written."""
    title = folder.resolve().name
    # Both are written as Python literals, so a quote in the folder's name cannot break the code.
    values = {"TITLE": repr(title), "ID": repr(f"{title}-{os.urandom(4).hex()}")}
    files = {
        name: Template((_TEMPLATE / source).read_text("utf-8")).substitute(values).encode()
        for name, source in _CODE.items()
    }
    files |= {f"assets/{Path(name).name}": (BUNDLED_ASSETS / name).read_bytes() for name in _ASSETS}
    if taken := [name for name in files if (folder / name).exists() or (folder / name).is_symlink()]:
        raise EngineError(f"{folder} already has {', '.join(taken)}, so nothing was written. Choose another folder.")
    try:
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            with (folder / name).open("xb") as file:
                file.write(content)
    except OSError as error:
        raise EngineError(f"Cannot write {error.filename}: {error.strerror}. Choose another folder.") from None
    return [folder / name for name in files]
