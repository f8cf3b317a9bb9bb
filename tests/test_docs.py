import inspect
import re
import shlex

import pytest

import engine
from engine import testing
from tests.conftest import ROOT
from tests.manual import PAGES, blocks, make_game_folder

TUTORIAL = ROOT / "docs" / "tutorial.md"
BEFORE = """
import engine, engine.testing

_open = engine.Engine.__init__

class _Brief(engine.loop.plugin.Plugin):
    def after_frame(self):
        if self.game.frames >= 200:
            self.game.quit()

def _open_briefly(self, title, **options):
    _open(self, title, **{"headless": True, "clock": engine.testing.FakeClock(), **options})
    _Brief().attach(self)

engine.Engine.__init__ = _open_briefly
"""
AFTER = """
for _name, _value in list(globals().items()):
    if _name.startswith("test_"):
        _value()
    elif isinstance(_value, type) and issubclass(_value, engine.State) and _value.__module__ == "__main__":
        with engine.testing.Harness(_value(), actions={"jump": ["space"]}) as _harness:
            for _control in ("mouse:left", "confirm", "right", "confirm"):
                _harness.press(_control)
                _harness.run(ticks=30)
                _harness.release(_control)
"""


def run_command(python, line, folder):
    program, *arguments = shlex.split(line)
    arguments = ["-m", "engine", *arguments] if program == "steadyloop" else arguments
    briefly = ["--headless", "--frames", "3"] if arguments[0] == "main.py" else []
    done = python(*arguments, *briefly, cwd=folder)
    assert done.returncode == 0, (line, done.stdout, done.stderr)
    return done.stdout


@pytest.mark.parametrize(
    "page", [p for p in PAGES if p != TUTORIAL and blocks(p, "(?:python|sh)")], ids=lambda p: p.name
)
def test_every_code_block_runs(python, tmp_path, page):
    """The README's shell commands are the exception: .ci/run is made of them."""
    make_game_folder(tmp_path)
    done = python(source="\n".join([BEFORE, *blocks(page, "python"), AFTER]), cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    for line in "".join(blocks(page, "sh") if page.name != "README.md" else []).splitlines():
        run_command(python, line, tmp_path)


def test_the_tutorial_can_be_followed(python, tmp_path):
    folder = tmp_path
    for block in blocks(TUTORIAL, "(?:python|sh)"):
        if block.startswith("# "):
            (folder / block[2:].partition("\n")[0]).write_text(block, "utf-8")
            continue
        for line in block.splitlines():
            if line.startswith("cd "):
                folder /= shlex.split(line)[1]
            else:
                output = run_command(python, line, folder)
    assert "3 passed" in output


def test_the_cheat_sheet_has_every_public_name():
    words = set(re.findall(r"\w+", (ROOT / "docs" / "cheat-sheet.md").read_text("utf-8")))
    public = {*engine.__all__, *testing.__all__, *inspect.signature(engine.Engine).parameters}
    for kind in [getattr(engine, name) for name in engine.__all__] + [testing.Harness]:
        if isinstance(kind, type) and kind not in (engine.Theme, engine.Tile):
            ours = [base for base in kind.__mro__ if base.__module__.startswith("engine.")]
            public |= {name for base in ours for name in vars(base) if not name.startswith("_")}
    assert public - words == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_ci_runs_the_readmes_test_command():
    command = next(block.strip() for block in blocks(ROOT / "README.md", "sh") if "pytest" in block)
    assert command in (ROOT / ".ci" / "run").read_text()
