"""The part of --watch that runs in the game: swaps, errors, notices and the recording."""

import importlib
import os
import sys

import numpy as np
import pytest

from engine import KeyDown, Recording, ReplayError, State
from engine.devtools.live import LiveReload
from engine.devtools.live_panel import draw_error
from engine.devtools.restart import Handover
from engine.sdl.surfaces import save_png
from tests.engine.devtools.test_own_files import watching

GAME = """
from engine import GameObject, State

STEP = 1

class Walker(GameObject):
    size = (4, 4)

    def update(self, dt):
        self.x += STEP

class Second(State):
    def enter(self):
        self.ready = "entered"

class Play(State):
    def enter(self):
        self.rings, self.leaves = 0, False
        self.walker = self.world.spawn(Walker())
        self.every(2 / 60, self.ring)

    def ring(self):
        self.rings += 1

    def update(self, dt):
        if self.leaves:
            self.game.change_state(Second())

    def draw(self, canvas):
        canvas.clear("blue")
"""


@pytest.fixture
def live(play, tmp_path, monkeypatch):
    """A harness with the plugin. `harness.save(old, new)` saves the game with that one edit, and runs a frame."""
    (path := tmp_path.resolve() / "watched_game.py").write_text(GAME)
    monkeypatch.syspath_prepend(path.parent)
    monkeypatch.chdir(path.parent)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("engine.devtools.live.watched_folders", lambda: {path.parent})
    harness = play(importlib.import_module("watched_game").Play(), size=(320, 180))
    harness.handover = Handover(str(tmp_path), record=str(tmp_path / "0.replay"))
    harness.handover.message_file.touch()
    LiveReload(harness.handover, str(tmp_path / "kept.replay")).attach(harness.game)

    def frames(count):
        for _ in range(count):
            for call in ("handle_events", "update", "draw", "regulate_fps", "update_screen"):
                getattr(harness.game, call)()

    def save(old="", new=""):
        path.write_text(GAME.replace(old, new))
        harness.handover.send([str(path)])
        frames(1)

    harness.save, harness.frames = save, frames
    frames(10)
    yield harness
    del sys.modules["watched_game"]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("STEP = 1", "STEP = (", 'watched_game.py", line 4'),
        ("+= STEP", "+= MISSING", "line 10, in update"),
        ("self.rings += 1", "self.rings += None", "line 23, in ring"),
        ('"blue"', "canvas.missing", "line 30, in draw"),
    ],
)
def test_an_error_pauses_the_game_until_the_next_save(live, capsys, old, new, told):
    live.save(old, new)
    live.frames(5)
    state, ticks = live.state, live.game.ticks
    x, rings = state.walker.x, state.rings
    live.frames(20)
    assert (live.game.running, live.game.ticks, state.walker.x) == (True, ticks, x)
    assert capsys.readouterr().err.count(told) == 1
    live.save()
    live.frames(20)
    assert (live.state is state, state.walker.x >= x + 19, state.rings >= rings + 9) == (True, True, True)
    assert live.recording.ticks == live.game.ticks


def test_a_state_whose_enter_failed_enters_after_the_next_save(live):
    live.save('"entered"', "missing")
    live.state.leaves = True
    live.frames(5)
    assert live.game.running
    live.save()
    assert [getattr(state, "ready", None) for state in live.game.states] == ["entered"]


def test_a_recording_says_where_its_code_changed(live, play, tmp_path):
    ticks = live.game.ticks
    live.save("STEP = 1", "STEP = 2")
    live.frames(40)
    live.game.close()
    replay = Recording.load(tmp_path / "kept.replay")
    with pytest.raises(ReplayError, match=rf"diverged.*watched_game\.py after tick {ticks}\)"):
        play(sys.modules["watched_game"].Play(), replay=replay).run(replay.ticks)


def test_a_saved_image_is_swapped_in_and_one_of_another_size_asks_for_a_restart(live, tmp_path, capsys):
    path = tmp_path.resolve() / "dot.png"
    save_png(np.full((2, 2, 4), 255, np.uint8), path)
    image = live.game.assets.image(path)
    for side, value in ((2, 100), (3, 50)):
        save_png(np.full((side, side, 4), (value, 0, 0, 255), np.uint8), path)
        live.handover.send([str(path)])
        live.frames(1)
        assert (image.__engine__.pixels[0, 0, 0], live.game.running) == (100, True)
    assert capsys.readouterr().err.count("cannot take this change of dot.png") == 1


@pytest.mark.parametrize("size", [(200, 150), (640, 360), (1920, 1080)])
def test_the_last_row_of_an_error_fits_the_window(play, size):
    class Shown(State):
        def draw(self, canvas):
            draw_error(canvas, "play.py, line 3, in update", "self.x += 속도", "NameError: " + "long " * 9, "Save it.")

    pixels = play(Shown(), size=size).screenshot()
    rows, _ = np.nonzero((pixels[..., :3] == (0xB9, 0xB3, 0xE6)).all(axis=2))
    assert rows.max() - rows.min() >= max(6, size[1] // 60)
    assert rows.max() < size[1] - 1


def test_f9_asks_for_a_restart_with_the_recording(live):
    live.game.__engine__.events.receive(KeyDown("f9"))
    live.frames(1)
    assert not live.game.running
    live.game.close()
    assert live.handover.restart_asked_for().replay == live.handover.record


MAIN = """
from engine import CommandLine, Engine, State

WORD = "old"
score = 0

class Play(State):
    def update(self, dt):
        global score
        score += 1
        if score % 10 == 0:
            print("word", WORD, score == self.game.ticks + 1, flush=True)

game = Engine("x", headless=True, options=CommandLine().parse_args())
status = game.run(Play())
"""


def test_the_main_script_is_swapped_when_an_editor_saves_by_renaming(tmp_path):
    (script := tmp_path / "main.py").write_text(MAIN)
    with watching(script) as line_with:
        line_with("word old")
        (tmp_path / "main.tmp").write_text(MAIN.replace("old", "new").replace("run(Play())", "run(state=Play())"))
        os.replace(tmp_path / "main.tmp", script)
        assert "Line 15 of main.py runs only at the start" in line_with("Line")
        assert line_with("word").split() == ["word", "new", "True"]
