"""A desktop on a virtual X display, with openbox as its window manager and xdotool as its user."""

import os
import re
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import pytest

from tests.desktop import PATIENCE_SECONDS, Desktop, eventually
from tests.display import virtual_display

NEEDED = ("Xvfb", "xdotool", "xprop", "openbox", "setxkbmap")


@contextmanager
def open_desktop():
    if not all(map(shutil.which, NEEDED)):
        pytest.skip(f"needs {', '.join(NEEDED)}")
    with virtual_display("{}x{}".format(*X11Desktop.screen_size)) as display, ExitStack() as closers:
        desktop = X11Desktop(closers, display)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        manager, kill = desktop.start(["openbox"], env=dict(os.environ), **quiet)
        closers.enter_context(manager)
        closers.callback(kill)
        eventually(lambda: "window id" in desktop.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"))
        yield desktop


class X11Desktop(Desktop):
    screen_size = (1280, 1024)

    def __init__(self, closers, display):
        super().__init__(closers)
        self.display = display

    def run(self, *command):
        """What an X11 tool prints."""
        environment = os.environ | {"DISPLAY": self.display, "LC_ALL": "C.UTF-8"}
        return subprocess.run(
            list(map(str, command)), env=environment, capture_output=True, encoding="utf-8", timeout=PATIENCE_SECONDS
        ).stdout.strip()

    def start(self, command, env, **options):
        process = subprocess.Popen(command, env=env | {"DISPLAY": self.display}, start_new_session=True, **options)

        def kill():
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

        return process, kill

    def focus(self):
        # The game's is the only window that the window manager lists.
        self.window = eventually(lambda: re.search("0x.*", self.run("xprop", "-root", "_NET_CLIENT_LIST")))[0]
        self.run("xdotool", "windowactivate", "--sync", self.window)

    def read_title(self):
        return self.run("xprop", "-id", self.window, "_NET_WM_NAME").partition('"')[2].removesuffix('"')

    def size(self):
        geometry = self.run("xdotool", "getwindowgeometry", self.window)
        return tuple(map(int, re.search(r"(\d+)x(\d+)", geometry).groups()))

    def resize(self, width, height):
        self.run("xdotool", "windowsize", "--sync", self.window, width, height)

    def minimize(self):
        self.run("xdotool", "windowminimize", "--sync", self.window)

    def close_window(self):
        self.tap("alt+F4")

    def press(self, key):
        self.run("xdotool", "keydown", key)

    def tap(self, *keys, seconds_each=0.012):
        self.run("xdotool", "key", "--delay", round(1000 * seconds_each), *keys)

    def click(self, x, y):
        self.run("xdotool", "mousemove", "--window", self.window, x, y, "click", 1)
