"""What a crash leaves behind, and what its replay says."""

import os
import shlex
import subprocess
import sys
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from engine import Engine, Recording, ReplayError, State
from engine.core.folders import user_folder
from engine.crash import how_to_run
from engine.replay import recorder
from engine.replay.origin import Origin
from engine.testing import Harness
from tests.conftest import ROOT
from tests.helpers import Scripted, linux_only

HOOKS = ("enter", "update", "draw", "exit")
QUICKLY = {"headless": True, "pacing": "off", "timestep": "lockstep", "size": (8, 8)}


def failing_in(hook, error=ValueError, tick=5):
    def fail(state, *arguments):
        if hook in ("enter", "exit") or state.game.ticks == tick:
            raise error(f"bad {object()}")

    return Scripted(**{hook: fail})


def crash_recording(hook, path):
    with pytest.raises(ValueError, match="bad"), Harness(failing_in(hook), record=path) as harness:
        harness.run(ticks=10)
    return path


def replay(state, path):
    with Harness(state, replay=path) as harness:
        harness.run_to_end()


@pytest.mark.parametrize("hook", HOOKS)
def test_a_replay_raises_the_recorded_error_with_nothing_added(hook, tmp_path):
    with pytest.raises(ValueError, match="bad") as caught:
        replay(failing_in(hook), crash_recording(hook, tmp_path / "r"))
    assert not hasattr(caught.value, "__notes__")


@pytest.mark.parametrize("hook", HOOKS)
def test_a_replay_that_gets_through_the_crash_says_so(hook, tmp_path):
    with pytest.raises(ReplayError, match=r"ended in a crash in \w+ at tick \d+ \(ValueError: bad.*did not.*mended"):
        replay(State(), crash_recording(hook, tmp_path / "r"))


@pytest.mark.parametrize(("error", "tick"), [(KeyError, 5), (ValueError, 2)])
def test_another_error_is_told_apart_from_the_recorded_one(error, tick, tmp_path):
    with pytest.raises(error) as caught:
        replay(failing_in("update", error, tick), crash_recording("update", tmp_path / "r"))
    assert "is not the recorded one" in caught.value.__notes__[0]
    assert "at tick 6 with ValueError: bad" in caught.value.__notes__[0]


@pytest.mark.parametrize(("tick", "told"), [(2, "the recording goes on"), (5, "ended in a crash")])
def test_sys_exit_cannot_pass_for_a_replay_that_went_well(tick, told, tmp_path):
    with pytest.raises(ReplayError, match=told):
        replay(failing_in("update", SystemExit, tick), crash_recording("update", tmp_path / "r"))


def test_an_error_in_the_games_own_loop_is_recorded_too(tmp_path):
    with pytest.raises(ZeroDivisionError), Engine("x", record=tmp_path / "r", **QUICKLY) as game:
        game.push_state(State())
        game.step()
        raise ZeroDivisionError
    with pytest.raises(ReplayError, match=r"ZeroDivisionError.*did not come from a state"):
        replay(State(), tmp_path / "r")


def test_a_divergence_names_a_different_system_and_version(play, monkeypatch):
    here = Origin.here()
    elsewhere = replace(here, versions=here.versions | {"system": "Plan 9", "numpy": "2.0.0"})
    with monkeypatch.context() as patch:
        patch.setattr(Origin, "here", lambda: elsewhere)
        abroad = play()
    at_home = play()
    messages = []
    for first in (abroad, at_home):
        first.run(ticks=1)
        with pytest.raises(ReplayError) as caught:
            replay(Scripted(fingerprint=lambda state: 1), first.recording)
        messages.append(str(caught.value))
    assert f"recorded with Plan 9 and numpy 2.0.0, but this is {here.versions['system']} and numpy" in messages[0]
    assert "recorded with" not in messages[1]


CRASHING = """
import random
from engine import CommandLine, Engine, State

LUCK = random.random()

class Crashing(State):
    def {hook}(self, _):
        if self.game.ticks == 45:
            raise ValueError(f"unlucky {{self.game.seed}} {{LUCK}}")

Engine("내 게임: 2/3", headless=True, pacing="off", timestep="lockstep", options={options}).run(Crashing())
"""


@pytest.mark.parametrize(("hook", "options"), [("update", "CommandLine().parse_args()"), ("draw", "None")])
def test_a_crash_prints_a_command_that_reproduces_it(python, hook, options):
    environment = {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"}
    first = python("--frames", "50", source=CRASHING.format(hook=hook, options=options), **environment)
    traceback, note = first.stderr.split("\nA replay of this crash is in ")
    assert traceback.startswith("Traceback")
    assert Path(note.splitlines()[0]).is_file()
    command = note.splitlines()[-1].strip()
    again = subprocess.run(
        command if os.name == "nt" else shlex.split(command),
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert again.stderr.splitlines()[-1] == traceback.splitlines()[-1]
    assert (again.returncode, again.stdout, "unlucky" in traceback.splitlines()[-1]) == (1, "", True)


def test_a_mended_game_does_not_report_that_it_followed_its_crash_replay(python, tmp_path):
    source = CRASHING.format(hook="update", options="CommandLine().parse_args()")
    python("--record", tmp_path / "r", source=source)
    again = python("--replay", tmp_path / "r", source=source.replace("== 45", "< 0"))
    assert (again.returncode, again.stdout) == (1, "")
    assert "ended in a crash in update at tick 46" in again.stderr


def test_the_command_suits_both_shells_of_windows():
    assert how_to_run([r"C:\py\python.exe", "-m", "engine"], True).endswith("again:\n    C:\\py\\python.exe -m engine")
    lines = how_to_run([r"C:\Program Files\python.exe", "kim's $5 & 10%.py", "--replay"], True).splitlines()
    assert lines[1].strip() == r"& 'C:\Program Files\python.exe' 'kim''s $5 & 10%.py' '--replay'"
    assert lines[3].strip() == r""""C:\Program Files\python.exe" "kim's $5 & 10"^%".py" --replay"""


def crash_for_real(state):
    with pytest.raises(ValueError, match="bad") as caught:
        Engine("x", **QUICKLY).run(state)
    return caught.value.__notes__[0]


def test_only_the_last_few_crash_replays_are_kept_and_all_that_were_renamed():
    folder = user_folder("x") / "crashes"
    folder.mkdir(parents=True)
    for name in ("0 keep me", *range(20000101, 20000109)):
        (folder / f"{name}.replay").touch()
    crash_for_real(failing_in("update"))
    assert sorted(path.stem for path in folder.iterdir())[:-1] == ["0 keep me", *map(str, range(20000105, 20000109))]


def test_a_crash_replay_holds_only_the_slots_that_were_loaded_and_says_so():
    with Engine("x", **QUICKLY) as game:
        for slot in ("loaded", "listed", "replaced", "deleted"):
            game.saves.save(slot, f"secret {slot}")

    def enter(state):
        saves = state.game.saves
        saves.slots(), saves.load("loaded"), saves.save("replaced", 0), saves.delete("deleted"), saves.load("replaced")
        raise ValueError("bad")

    note = crash_for_real(Scripted(enter=enter))
    (path,) = (user_folder("x") / "crashes").iterdir()
    body = zlib.decompressobj().decompress(path.read_bytes().partition(b"\n")[2])
    assert (body.count(b"secret"), b"secret loaded" in body) == (1, True)
    assert "text typed" in note
    assert "the saves that it loaded (loaded)" in note
    assert sys.platform == "win32" or (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (
        0o600,
        0o700,
    )


def test_the_recording_in_memory_stops_at_its_limit_and_the_game_goes_on(monkeypatch):
    monkeypatch.setattr(recorder, "MAX_MEMORY_BYTES", 100)
    assert "No replay of this crash could be saved" in crash_for_real(failing_in("update", tick=100))


@pytest.mark.parametrize("fingerprint", [lambda state: {1, 2}, lambda state: 1 / 0])
def test_a_bad_fingerprint_does_not_end_a_game_that_nobody_records(fingerprint, tmp_path):
    def game():
        return Scripted(fingerprint=fingerprint, update=lambda state, dt: state.game.ticks == 70 and state.game.quit())

    with pytest.warns(UserWarning, match="could not be checked") as warned:
        (engine := Engine("x", **QUICKLY)).run(game())
    assert (engine.ticks, len(warned)) == (71, 1)
    with pytest.raises(Exception, match=r"fingerprint|division"):
        Engine("x", record=tmp_path / "r", **QUICKLY).run(game())
    assert Recording.load(tmp_path / "r").ticks == 30


@linux_only
def test_a_full_disk_does_not_end_a_game_that_nobody_records(python):
    with Engine("x", **QUICKLY) as game:
        game.saves.save("large", os.urandom(1_500_000).hex())
    source = f"""
import resource
from engine import Engine, State

class Play(State):
    def enter(self):
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        self.game.saves.load("large")
        self.after(2, self.game.quit)

Engine("x", **{QUICKLY}).run(Play())
"""
    done = python(source=source)
    assert (done.returncode, done.stderr) == (0, "")
