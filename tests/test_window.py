"""Real windows and real input: on a virtual display with a window manager, or on the desktop of Windows."""

import json
import re
import signal
import sys

import pytest

from tests.desktop import eventually
from tests.helpers import linux_only, save_again

if sys.platform == "win32":
    from tests.desktop_windows import open_desktop
else:
    from tests.desktop_x11 import open_desktop

PROBE = """
import sys
from engine import Engine, State

class Probe(State):
    told = None

    def handle_events(self, events):
        for event in events:
            print(event, flush=True)

    def draw(self, canvas):
        canvas.clear("blue")
        canvas.rect(0, 0, *canvas.size, "red", outline=2)
        news = f"paused={self.game.paused} fullscreen={self.game.fullscreen} w={self.input.label('w')}"
        if news != self.told:
            self.told = news
            print(news, flush=True)

Engine("한글 probe", size=(200, 100), show_fps=True, renderer=sys.argv[1]).run(Probe())
"""


@pytest.fixture
def desktop():
    with open_desktop() as desktop:
        yield desktop


def test_the_demo_is_played_with_real_keys(desktop, tmp_path):
    desktop.open("main.py", "--fps", 30, "--report", tmp_path / "r.json")
    assert re.fullmatch(r"steadyloop \| FPS: \d+, dt: 0\.033333", desktop.title)
    desktop.tap("space", "p", "p", "Escape", "Escape", seconds_each=0.6)
    assert desktop.game.wait(20) == 0
    assert json.loads((tmp_path / "r.json").read_text())["states"] == ["Intro", "Play", "Pause", "Play", "Intro"]


@pytest.mark.parametrize("renderer", ["software", "opengl"])
def test_the_mouse_maps_to_the_canvas_in_a_resized_window_and_in_fullscreen(desktop, renderer):
    desktop.open("-c", PROBE, renderer)
    assert desktop.title.startswith("한글 probe")
    desktop.resize(500, 450)
    desktop.click(251, 126)
    desktop.expect("MouseDown(button='left', x=100, y=10)")
    desktop.tap("F11")
    desktop.expect("fullscreen=True")
    eventually(lambda: desktop.size() == desktop.screen_size)
    width, height = desktop.screen_size
    scale = min(width / 200, height / 100)
    desktop.click(int(width / 2 + 100 * scale) - 1, int(height / 2 + 50 * scale) - 1)  # the picture's last pixel
    desktop.expect("MouseDown(button='left', x=199, y=99)")
    desktop.tap("F11")
    eventually(lambda: desktop.size() == (500, 450))


def test_minimising_pauses_and_releases_the_keys(desktop):
    desktop.open("-c", PROBE, "auto")
    desktop.press("d")
    desktop.expect("KeyDown(key='d')")
    desktop.minimize()
    desktop.focus()
    desktop.expect("KeyUp(key='d')")


@linux_only
def test_on_azerty_bindings_stay_physical_and_labels_follow_the_layout(desktop):
    desktop.run("setxkbmap", "fr")
    desktop.open("-c", PROBE, "auto")
    desktop.expect("w=Z")


@linux_only
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)])
def test_ctrl_c_and_kill_end_the_demo_quietly(desktop, stop, status):
    # A suite that runs as a background job ignores Ctrl+C, and the demo would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    desktop.open("main.py")
    signal.signal(signal.SIGINT, before)
    desktop.game.send_signal(stop)
    assert desktop.game.wait(20) == status
    assert desktop.lines.empty()


WALKER = """
from engine import CommandLine, Engine, State

STEP = 1

class Walk(State):
    x, told = 0, None

    def update(self, dt):
        self.x += STEP * self.input.pressed("right")

    def draw(self, canvas):
        if (news := f"x={self.x} tick={self.game.ticks if REPLAYING else ''};") != self.told:
            self.told = news
            print(news, flush=True)

options = CommandLine().parse_args()
REPLAYING = not options.watch
Engine("walker", show_fps=True, options=options).run(Walk())
"""


def test_saving_code_keeps_the_window_and_f9_replays_the_input(desktop, tmp_path):
    script = tmp_path / "main.py"
    script.write_text(WALKER)
    desktop.open(script, "--watch")
    desktop.tap("Right", "Right", seconds_each=0.1)
    desktop.expect("x=2 ")
    first_window = str(desktop.window)  # On Windows it is a handle, and two equal handles do not compare as equal.
    for broken, shown in (("STEP = (", "SyntaxError"), ("STEP = None", "TypeError")):
        save_again(script, WALKER.replace("STEP = 1", broken))
        desktop.expect(shown, failing=True)
    save_again(script, WALKER.replace("STEP = 1", "STEP = 7"))
    desktop.expect("Swapped in main.py")
    desktop.focus()
    desktop.tap("Right")
    desktop.expect("x=9 ")
    assert str(desktop.window) == first_window
    desktop.tap("F9")
    desktop.expect("x=21 ")
    desktop.focus()
    desktop.close_window()
    assert desktop.game.wait(20) == 0


SAVER = """
from engine import CommandLine, Engine, State

class Count(State):
    def update(self, dt):
        if self.input.pressed("right"):
            self.game.saves.save("count", count := self.game.saves.load("count", 0) + 1)
            print(f"count={count};", flush=True)

Engine("walker", show_fps=True, save_dir="../saves", options=CommandLine().parse_args()).run(Count())
"""


def test_watching_an_old_replay_leaves_the_players_saves_alone(desktop, play, tmp_path):
    with play(record=tmp_path / "r.replay") as harness:
        harness.tap("right")
    saves = play(save_dir=tmp_path / "saves").game.saves
    saves.save("count", 50)
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "main.py").write_text(SAVER.replace('"../saves"', ascii(str(tmp_path / "saves"))))
    desktop.open(tmp_path / "game" / "main.py", "--watch", "--replay", tmp_path / "r.replay")
    desktop.expect("count=51;")
    desktop.focus()
    desktop.tap("Right")
    desktop.expect("count=52;")
    assert saves.load("count") == 50
