"""Finds the code blocks of the README and the docs, and makes a folder in which they can run."""

import re
import shutil

from engine import BUNDLED_ASSETS
from engine.devtools.scaffold import new_game
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def make_game_folder(folder):
    """A new game, plus the map, the music and the shader that the examples name."""
    new_game(folder)
    shutil.copytree(BUNDLED_ASSETS / "platformer", folder / "assets", dirs_exist_ok=True)
    shutil.copy(BUNDLED_ASSETS / "sounds" / "lantern.ogg", folder / "assets" / "theme.ogg")
    (folder / "assets" / "waves.glsl").write_text(blocks(ROOT / "docs" / "effects.md", "glsl")[0], "utf-8")
