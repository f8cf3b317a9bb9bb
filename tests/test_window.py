"""Real windows, real keys and a real window manager, on a virtual display."""

import json
import os
import queue
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress

import pytest

from tests.conftest import ROOT
from tests.display import virtual_display

NEEDED = ("Xvfb", "xdotool", "xprop", "openbox", "setxkbmap")
pytestmark = pytest.mark.skipif(not all(map(shutil.which, NEEDED)), reason=f"needs {', '.join(NEEDED)}")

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


def eventually(condition):
    deadline = time.monotonic() + 20
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def kill_group(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


class Desktop:
    def __init__(self, name, processes):
        self.name, self.processes = name, processes

    def run(self, *command):
        environment = os.environ | {"DISPLAY": self.name, "LC_ALL": "C.UTF-8"}
        return subprocess.run(
            list(map(str, command)), env=environment, capture_output=True, encoding="utf-8", timeout=20
        ).stdout.strip()

    def start(self, *command):
        environment = os.environ | {"DISPLAY": self.name, "PYTHONPATH": str(ROOT)}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8", "start_new_session": True}
        process = self.processes.enter_context(
            subprocess.Popen(list(map(str, command)), cwd=ROOT, env=environment, **pipes)
        )
        self.processes.callback(kill_group, process)
        return process

    def open(self, *arguments):
        """Starts a game, and waits until it has focus and has run for a second."""
        self.game, self.lines = self.start(sys.executable, *arguments), queue.Queue()
        reader = threading.Thread(target=lambda: [self.lines.put(line) for line in self.game.stdout], daemon=True)
        reader.start()
        self.processes.callback(lambda: (kill_group(self.game), reader.join()))
        self.focus()
        self.title = eventually(
            lambda: re.search('"(.*FPS.*)"', self.run("xprop", "-id", self.window, "_NET_WM_NAME"))
        )[1]

    def focus(self):
        """The game's is the only window that the window manager lists."""
        self.window = eventually(lambda: re.search("0x.*", self.run("xprop", "-root", "_NET_CLIENT_LIST")))[0]
        self.run("xdotool", "windowactivate", "--sync", self.window)

    def expect(self, text, failing=False):
        while text not in (line := self.lines.get(timeout=20)):
            print(line, end="")  # pytest shows these if the test fails
            assert failing or "Traceback" not in line

    def size(self):
        return tuple(
            map(int, re.search(r"(\d+)x(\d+)", self.run("xdotool", "getwindowgeometry", self.window)).groups())
        )


@pytest.fixture
def desktop():
    with virtual_display() as name, ExitStack() as processes:
        desktop = Desktop(name, processes)
        desktop.start("openbox")
        eventually(lambda: "window id" in desktop.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"))
        yield desktop


def test_the_demo_is_played_with_real_keys(desktop, tmp_path):
    desktop.open("main.py", "--fps", 30, "--report", tmp_path / "r.json")
    assert re.fullmatch(r"steadyloop \| FPS: \d+, dt: 0\.033333", desktop.title)
    desktop.run("xdotool", "key", "--delay", 600, "space", "p", "p", "Escape", "Escape")
    assert desktop.game.wait(20) == 0
    assert json.loads((tmp_path / "r.json").read_text())["states"] == ["Intro", "Play", "Pause", "Play", "Intro"]


@pytest.mark.parametrize("renderer", ["software", "opengl"])
def test_the_mouse_maps_to_the_canvas_in_a_resized_window_and_in_fullscreen(desktop, renderer):
    desktop.open("-c", PROBE, renderer)
    assert desktop.title.startswith("한글 probe")
    desktop.run("xdotool", "windowsize", "--sync", desktop.window, 500, 450)
    desktop.run("xdotool", "mousemove", "--window", desktop.window, 251, 126, "click", 1)
    desktop.expect("MouseDown(button='left', x=100, y=10)")
    desktop.run("xdotool", "key", "F11")
    desktop.expect("fullscreen=True")
    eventually(lambda: desktop.size() == (1280, 1024))
    desktop.run("xdotool", "mousemove", 1279, 831, "click", 1)
    desktop.expect("MouseDown(button='left', x=199, y=99)")
    desktop.run("xdotool", "key", "F11")
    eventually(lambda: desktop.size() == (500, 450))


def test_minimising_pauses_and_releases_the_keys(desktop):
    desktop.open("-c", PROBE, "auto")
    desktop.run("xdotool", "keydown", "d")
    desktop.expect("KeyDown(key='d')")
    desktop.run("xdotool", "windowminimize", "--sync", desktop.window)
    desktop.run("xdotool", "keyup", "d", "windowactivate", "--sync", desktop.window)
    desktop.expect("KeyUp(key='d')")


def test_on_azerty_bindings_stay_physical_and_labels_follow_the_layout(desktop):
    desktop.run("setxkbmap", "fr")
    desktop.open("-c", PROBE, "auto")
    desktop.expect("w=Z")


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


def test_saving_code_replays_the_input_and_an_error_does_not_end_the_watch(desktop, tmp_path):
    script = tmp_path / "main.py"
    script.write_text(WALKER)
    desktop.open(script, "--watch")
    desktop.run("xdotool", "key", "--delay", 100, "Right", "Right")
    desktop.expect("x=2 ")
    for broken, shown in (("STEP = (", "SyntaxError"), ("STEP = None", "TypeError")):
        script.write_text(WALKER.replace("STEP = 1", broken))
        desktop.expect(shown, failing=True)
        desktop.expect("Save a file")
    script.write_text(WALKER.replace("STEP = 1", "STEP = 7"))
    desktop.expect("x=14 ")
    desktop.focus()
    desktop.run("xdotool", "key", "Right")
    desktop.expect("x=21 ")
    desktop.run("xdotool", "key", "alt+F4")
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
    (tmp_path / "game" / "main.py").write_text(SAVER.replace('"../saves"', repr(str(tmp_path / "saves"))))
    desktop.open(tmp_path / "game" / "main.py", "--watch", "--replay", tmp_path / "r.replay")
    desktop.expect("count=51;")
    desktop.focus()
    desktop.run("xdotool", "key", "Right")
    desktop.expect("count=52;")
    assert saves.load("count") == 50


def test_a_replay_is_stepped_rewound_and_taken_over(desktop, play, tmp_path):
    with play(record=tmp_path / "r.replay") as harness:
        for _ in range(500):
            harness.tap("right")
    (tmp_path / "main.py").write_text(WALKER)
    desktop.open(tmp_path / "main.py", "--replay", tmp_path / "r.replay", "--seek", 100)
    desktop.expect("x=100 tick=100;")
    for key, tick in (("Right", 101), ("Next", 401), ("Prior", 101), ("Left", 100)):
        desktop.focus()
        desktop.run("xdotool", "key", key)
        desktop.expect(f"x={tick} tick={tick};")
    desktop.focus()
    desktop.run("xdotool", "key", "Return")
    desktop.expect("x=100 tick=110;")
