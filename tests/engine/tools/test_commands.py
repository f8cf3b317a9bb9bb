import os
import subprocess
from importlib.util import find_spec

import pytest
from PIL import Image

from engine.devtools.cli import main
from engine.testing import Harness
from states.play import Play
from tests.helpers import linux_only

NAME = '내 "첫" game\'s $TITLE' if os.name != "nt" else "내 첫 game's $TITLE"


@pytest.fixture
def game(tmp_path):
    assert main(["new", str(tmp_path / NAME)]) == 0
    return tmp_path / NAME


def test_a_new_game_runs_from_anywhere_and_its_tests_pass(python, game, tmp_path):
    done = python(
        game / "main.py", "--headless", "--frames", 2, "--screenshot", tmp_path / "s.png", cwd=tmp_path.anchor
    )
    with Image.open(tmp_path / "s.png") as picture:
        assert (done.returncode, done.stderr, picture.size) == (0, "", (320, 180))
    assert NAME in python(game / "main.py", "--help").stdout
    assert "2 passed" in python("-m", "pytest", "-q", "-p", "no:hypothesispytest", cwd=game).stdout


def test_new_never_overwrites(tmp_path, capsys):
    (tmp_path / "test_game.py").write_text("mine")
    with pytest.raises(SystemExit):
        main(["new", str(tmp_path)])
    assert "already has test_game.py" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("test_game.py", "mine")]


@linux_only
@pytest.mark.skipif(not find_spec("PyInstaller"), reason="needs the bundle extra")
def test_a_bundle_runs_with_no_python_and_carries_the_licences(python, game, tmp_path):
    (game / "main.py").write_text(
        (game / "main.py")
        .read_text("utf-8")
        .replace("Engine(TITLE, size=(320, 180), options=options).run(Title())", PROBE),
        "utf-8",
    )
    assert python("-m", "engine", "bundle", game).returncode == 0
    (folder,) = (game / "dist").iterdir()
    moved = folder.rename(tmp_path / "친구 PC")
    for asset in (game / "assets").iterdir():
        asset.unlink()
    command = [moved / folder.name, "--headless", "--frames", "5"]
    done = subprocess.run(command, env={"HOME": str(tmp_path), "PATH": ""}, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr, done.stdout) == (0, "", "debug=False bundled=True\n")
    assert {path.name for path in (moved / "licenses").iterdir()} >= {
        "Galmuri11",
        "PySDL2",
        "pysdl2-dll",
        "numpy",
        "SDL",
    }
    assert list((moved / "licenses" / "pysdl2-dll").rglob("*opus*"))


PROBE = """import sys
    from states.play import Play
    game = Engine(TITLE, options=options)
    game.audio.play("spark.wav")
    print(f"debug={game.__engine__.config.debug} bundled={sys._MEIPASS in sys.modules['sdl2'].get_dll_file()}")
    game.run(Play())"""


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
