import json

import pytest

from engine.testing import Harness
from states import launch
from states.intro import Intro
from tests.helpers import linux_only


@pytest.fixture
def refused(monkeypatch, capsys):
    def run(*options):
        monkeypatch.setattr("sys.argv", ["main.py", "--headless", *options])
        with pytest.raises(SystemExit) as stopped, launch.launch(fps=30):
            pass
        (line,) = capsys.readouterr().err.splitlines()
        assert stopped.value.code == 2
        return line

    return run


@pytest.mark.parametrize("option", ["--fps", "--tick-rate", "--sprite-every", "--naive-work", "--frames", "--seconds"])
@pytest.mark.parametrize("value", ["0", "-1", "nan", "inf", "fast"])
def test_a_bad_number_exits_2_with_one_clear_line(refused, option, value):
    line = refused(option, value)
    assert option in line
    assert repr(value) in line


@pytest.mark.parametrize(
    "options",
    [
        ("--state", "nope"),
        ("--state", "nope:X"),
        ("--state", "json:loads"),
        ("--state", "a/b.py:X"),
        ("--pacing", "x"),
        ("--renderer", "x"),
        ("--report", "no/r.json"),
        ("--replay", "none"),
    ],
)
def test_a_bad_name_exits_2_with_one_clear_line(refused, options):
    assert options[0].strip("-") in refused(*options)


def test_a_headless_run_writes_its_report_and_screenshot(python, tmp_path):
    done = python(
        "main.py",
        "--fps",
        200,
        "--headless",
        "--frames",
        5,
        "--report",
        tmp_path / "r.json",
        "--screenshot",
        tmp_path / "s.png",
    )
    report = json.loads((tmp_path / "r.json").read_text())
    assert (done.returncode, done.stderr, report["frames"], report["states"]) == (0, "", 5, ["Intro"])
    assert report.keys() >= {"seconds", "fps", "cpu_percent", "frame_ms", "late_frames"}
    assert (tmp_path / "s.png").stat().st_size > 5000


def test_compare_prints_progress_and_a_table(python):
    lines = python(
        "main.py", "--compare", "--headless", "--frames", 3, "--fps", 200, "--naive-work", 10
    ).stdout.splitlines()
    assert lines[0].startswith("[1/4] naive")
    assert [line.split()[0] for line in lines[-5:]] == ["pacing", "naive", "busy", "lecture", "delay"]


@linux_only
def test_with_no_display_it_says_so_and_plays_a_tour(python, tmp_path):
    done = python("main.py", "--fps", 30, "--report", tmp_path / "r.json")
    notice, summary = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (0, "")
    assert "No display" in notice
    assert "fps" in summary
    assert json.loads((tmp_path / "r.json").read_text())["states"] == ["Intro", "Play", "Pause", "Play"]


def test_a_users_own_state_runs_but_a_replay_cannot_name_it(python, tmp_path):
    (tmp_path / "mine.py").write_text("from engine import State\nclass Mine(State):\n def enter(self): print('mine')")
    main, replay = launch.__file__.replace("launch.py", "../main.py"), tmp_path / "r.replay"
    assert python(
        main, "--headless", "--frames", 1, "--state", "mine:Mine", "--record", replay, cwd=tmp_path
    ).stdout.startswith("mine")
    blind = python(main, "--headless", "--replay", replay, cwd=tmp_path)
    assert (blind.returncode, blind.stdout) == (2, "")
    assert python(main, "--headless", "--replay", replay, "--state", "mine:Mine", cwd=tmp_path).returncode == 0


def test_main_replays_a_recording_headless(python, tmp_path):
    with Harness(Intro(), fps=30, timestep="lockstep", record=tmp_path / "r.replay") as harness:
        for key in ("space", "right", "p", "p", "escape"):
            harness.tap(key)
            harness.run(ticks=10)
    assert (
        python("main.py", "--headless", "--replay", tmp_path / "r.replay", "--report", tmp_path / "r.json").returncode
        == 0
    )
    report = json.loads((tmp_path / "r.json").read_text())
    assert (report["ticks"], report["states"]) == (55, ["Intro", "Play", "Pause", "Play", "Intro"])
