"""A game imports only the parts that it uses, and a late import changes nothing in the game."""

import ast
from pathlib import Path

import pytest

import engine

PLAIN_GAME = """
import sys
from engine import BUNDLED_ASSETS, Engine, GameObject, State

class First(State):
    def enter(self):
        self.world.spawn(GameObject(), 0, 0).sprite = self.assets.image("art/bunny.png")
    def draw(self, canvas):
        self.world.draw(canvas)
        canvas.text("Hello", 0, 20)

_, saves, renderer = sys.argv
with Engine("plain", headless=renderer == "software", assets=BUNDLED_ASSETS, save_dir=saves, renderer=renderer) as game:
    game.push_state(First())
    game.step()
print(*sys.modules)
"""
UNUSED = {
    *("engine.ui.widgets", "engine.net", "engine.world.navigation", "engine.devtools.command_line"),
    *("engine.devtools.rewind", "engine.devtools.live", "engine.formats.document", "engine.formats.tiled.reader"),
    *("sdl2.sdlmixer", "numpy.random", "numpy.ma", "asyncio", "concurrent", "ctypes.util", "decimal", "difflib"),
    *("logging", "shutil", "subprocess", "tempfile", "xml"),
}
GAME_THAT_IMPORTS = """
import importlib, random, sys
from engine import GameObject, State
from engine.testing import Harness

class Importing(State):
    def update(self, dt):
        if self.game.ticks == 1:
            for name in sys.argv[1:]:
                assert name not in sys.modules, name
                importlib.import_module(name)
        print(random.random(), random.Random().random(), self.game.rng.random(), hash(GameObject()))

with Harness(Importing(), seed=1) as game:
    game.run(3)
"""


def modules_of_a_plain_game(python, tmp_path, renderer):
    result = python(tmp_path / "saves", renderer, source=PLAIN_GAME)
    assert result.returncode == 0, result.stderr
    return set(result.stdout.split())


def test_a_plain_game_does_not_import_what_it_does_not_use(python, tmp_path):
    modules = modules_of_a_plain_game(python, tmp_path, "software")
    assert "engine.graphics.render.portable.backend" in modules
    assert not modules & {*UNUSED, "moderngl", "engine.graphics.render.gpu"}


def test_a_game_on_the_gpu_backend_does_not_import_the_portable_one(python, tmp_path, gpu):
    modules = modules_of_a_plain_game(python, tmp_path, "gpu")
    assert "engine.graphics.render.gpu.backend" in modules
    assert "engine.graphics.render.portable" not in modules


def test_importing_in_a_tick_changes_no_random_number_and_no_object_number(python):
    late = ["engine.formats.tiled.reader", "engine.formats.sheets.reader", "engine.devtools.rewind"]
    late += ["engine.ui.menu", "engine.ui.dialogue", "engine.ui.settings_state", "engine.ui.text_field"]
    late += ["engine.devtools.command_line", "concurrent.futures.thread", "difflib", "subprocess"]
    without, with_imports = python(source=GAME_THAT_IMPORTS), python(*late, source=GAME_THAT_IMPORTS)
    assert with_imports.returncode == 0, with_imports.stderr
    assert len(without.stdout.splitlines()) == 3
    assert with_imports.stdout == without.stdout


def test_editors_and_python_find_the_late_names_in_the_same_modules():
    tree = ast.parse(Path(engine.__file__).read_text("utf-8"))
    (block,) = (node for node in tree.body if isinstance(node, ast.If))
    assert {name.name: line.module for line in block.body for name in line.names} == engine._IMPORTED_LATER


def test_late_names_behave_like_the_others(python):
    source = "import engine; assert 'Menu' in dir(engine); from engine import *; print(Menu is engine.Menu)"
    assert python("-c", source).stdout.strip() == "True"
    with pytest.raises(ImportError, match="Meun"):
        from engine import Meun  # noqa: F401


@pytest.mark.parametrize("before", ["pass", "import ctypes.util; gc.disable(); os.environ[VARIABLE] = '9'"])
def test_importing_the_engine_leaves_the_process_as_it_was(python, before):
    source = f"""
import gc, os, sys
VARIABLE = "OPENBLAS_THREAD_TIMEOUT"
{before}
def settings():
    return gc.isenabled(), os.environ.get(VARIABLE), sys.modules.get("ctypes.util")
expected = settings()
import engine
assert settings() == expected, settings()
"""
    result = python(source=source)
    assert result.returncode == 0, result.stderr
