import pytest
from PIL import Image

from engine.devtools.cli import main
from engine.testing import Harness
from states.play import Play
from tests.helpers import AWKWARD_NAME


@pytest.fixture
def game(tmp_path):
    assert main(["new", str(tmp_path / AWKWARD_NAME)]) == 0
    return tmp_path / AWKWARD_NAME


def test_a_new_game_runs_from_anywhere_and_its_tests_pass(python, game, tmp_path):
    done = python(
        game / "main.py", "--headless", "--frames", 2, "--screenshot", tmp_path / "s.png", cwd=tmp_path.anchor
    )
    with Image.open(tmp_path / "s.png") as picture:
        assert (done.returncode, done.stderr, picture.size) == (0, "", (320, 180))
    assert AWKWARD_NAME in python(game / "main.py", "--help").stdout
    assert "2 passed" in python("-m", "pytest", "-q", "-p", "no:hypothesispytest", cwd=game).stdout


def test_new_never_overwrites(tmp_path, capsys):
    (tmp_path / "test_game.py").write_text("mine")
    with pytest.raises(SystemExit):
        main(["new", str(tmp_path)])
    assert "already has test_game.py" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("test_game.py", "mine")]


def test_doctor_reports_on_the_machine(python):
    done = python("-m", "engine", "doctor")
    subjects = {line[:16].strip() for line in done.stdout.splitlines()}
    assert done.returncode == 0
    assert subjects >= {"Python", "SDL", "Video drivers", "Renderer", "Audio", "Pads", "SDL_Delay(1)", "60 fps"}


def test_a_part_of_a_replay_becomes_a_gif(python, tmp_path):
    with Harness(Play(), draw=False, record=tmp_path / "r.replay") as harness:
        harness.run(seconds=3)
    options = ("--replay", tmp_path / "r.replay", "--gif", tmp_path / "r.gif", "--seek", 156)
    assert python("main.py", "--state", "play", *options).returncode == 0
    with Image.open(tmp_path / "r.gif") as gif:
        assert (gif.size, gif.info["duration"]) == ((640, 480), 40)
        assert gif.n_frames in (10, 11)
