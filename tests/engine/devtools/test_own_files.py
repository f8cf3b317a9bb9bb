"""No tool replaces a file of another kind, or a save by one from a history that did not happen."""

import os
import queue
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from engine import CommandLine, EngineError
from engine.devtools.scaffold import new_game
from tests.conftest import ROOT
from tests.helpers import save_again


@pytest.mark.parametrize("option", ["--record", "--screenshot", "--report", "--gif"])
@pytest.mark.parametrize("content", ["from engine import *", '{"steadyloop_save": 1}'])
def test_an_option_refuses_a_file_of_another_kind(option, content, tmp_path, capsys):
    (tmp_path / "mine").write_text(content)
    with pytest.raises(SystemExit, match="2"):
        CommandLine().parse_args([option, str(tmp_path / "mine")])
    assert "mine exists and is not a" in capsys.readouterr().err
    assert (tmp_path / "mine").read_text() == content


def test_calls_refuse_a_file_of_another_kind(play, tmp_path):
    (path := tmp_path / "main.py").write_text("mine")
    for call in (lambda: play(record=path), lambda: play().recording.save(path), lambda: play().screenshot(path)):
        with pytest.raises(EngineError, match=r"main\.py exists and is not a"):
            call()
    assert path.read_text() == "mine"


def test_each_option_replaces_its_own_kind_and_two_cannot_share_a_file(play, tmp_path):
    arguments = [f"--{option}={tmp_path / option}" for option in ("record", "screenshot", "report")]
    for ticks in (1, 2):
        with play(options=CommandLine().parse_args(arguments)) as harness:
            harness.run(ticks)
    assert '"ticks": 2' in (tmp_path / "report").read_text()
    with pytest.raises(SystemExit):
        CommandLine().parse_args([f"--record={tmp_path / 'x'}", f"--report={tmp_path / 'x'}"])


SCORER = """
from engine import CommandLine, Engine, State

class Play(State):
    def enter(self):
        self.best = self.game.saves.load("best", 0)

    def update(self, dt):
        self.best = max(self.best, {score})
        if self.game.ticks == 0 or self.game.ticks % 10 == 9:
            self.game.saves.save("best", self.best)
            print("best", self.best, "".join(set("abcdefghijklmnop")), flush=True)

Engine("x", headless=True, save_dir="../saves", options=CommandLine().parse_args()).run(Play())
"""


@contextmanager
def watching(script):
    """Yields a function that waits for a line. Then it kills the watcher, and waits for the game to end too."""
    lines, command = queue.Queue(), [sys.executable, script, "--watch"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "errors": "replace"}
    with subprocess.Popen(command, cwd=script.parent, env=os.environ | {"PYTHONPATH": str(ROOT)}, **pipes) as watcher:
        reader = threading.Thread(target=lambda: [lines.put(line) for line in watcher.stdout], daemon=True)
        reader.start()
        try:
            yield lambda text: next(line for line in iter(lambda: lines.get(timeout=60), None) if text in line)
        finally:
            watcher.kill()
            reader.join(60)
            assert not reader.is_alive(), "the game outlived its watcher"


def test_a_stuck_game_restarts_and_keeps_the_real_best_score_and_the_order_of_sets(play, tmp_path):
    (tmp_path / "game").mkdir()
    (script := tmp_path / "game" / "main.py").write_text(SCORER.format(score=1000))
    with watching(script) as line_with:
        order = line_with("best 1000").split()[2]
        for _ in range(4):  # The recording is written out every 30 ticks.
            line_with("best 1000")
        save_again(script, SCORER.format(score="next(n for n in iter(int, 1) if n)"))  # This never ends.
        line_with("Swapped in")
        save_again(script, SCORER.format(score=20))
        line_with("does not answer")
        assert "saves only last until you quit" in line_with("Back at tick")
        assert line_with("best").split() == ["best", "20", order]
    assert play(save_dir=tmp_path / "saves").game.saves.load("best") == 1000


@pytest.mark.parametrize(
    ("source", "told"),
    [("raise ImportError('DLL load failed')", "cannot load (DLL load failed)"), (None, "pip install")],
)
def test_watch_says_why_watchfiles_did_not_import(python, tmp_path, source, told):
    (tmp_path / "watchfiles.py").write_text(source or "raise ModuleNotFoundError(name='watchfiles')")
    done = python("--watch", source=SCORER.format(score=0))
    assert (done.returncode, told in done.stderr) == (2, True)


def test_two_new_games_of_one_name_get_different_ids(tmp_path):
    mains = [new_game(tmp_path / owner / "my_game")[0].read_text("utf-8") for owner in ("kim", "lee")]
    assert "id=ID" in mains[0]
    assert mains[0] != mains[1]


def test_a_new_game_survives_a_folder_that_it_cannot_write_and_tells_the_player(python, tmp_path):
    new_game(tmp_path)
    (tmp_path / "locked").write_text("a file, so no folder can be made here")
    source = """
from engine.testing import Harness
from states.title import Title

with Harness(title := Title(), size=(320, 180), save_dir="locked/saves") as harness:
    harness.tap("enter")
    harness.press("right")
    harness.run_until(lambda: harness.state is title)
    print(title.best > 0, title.notice)
"""
    assert python(source=source, cwd=tmp_path).stdout.endswith("True The best score could not be saved.\n")
