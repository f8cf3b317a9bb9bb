"""What the tests of real windows do on every system. `desktop_x11.py` and `desktop_windows.py` add the rest."""

import os
import queue
import subprocess
import sys
import threading
import time
from abc import ABC, abstractmethod

from tests.conftest import ROOT

PATIENCE_SECONDS = 60


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Desktop(ABC):
    """Runs one game and works its window. Keys have the names that X11 gives them."""

    screen_size: tuple[int, int]

    def __init__(self, closers):
        self.closers = closers

    def open(self, *arguments):
        """Starts a game, and waits until it has focus and has run for a second."""
        self.game, kill = self.start(
            [sys.executable, *map(str, arguments)],
            cwd=ROOT,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="backslashreplace",
        )
        self.closers.enter_context(self.game)
        self.lines = queue.Queue()
        reader = threading.Thread(target=lambda: [self.lines.put(line) for line in self.game.stdout], daemon=True)
        reader.start()
        self.closers.callback(reader.join)
        self.closers.callback(kill)
        self.focus()
        self.title = eventually(lambda: "FPS" in (title := self.read_title()) and title)

    def expect(self, text, failing=False):
        """Waits until the game prints a line with this text."""
        while text not in (line := self.lines.get(timeout=PATIENCE_SECONDS)):
            print(line, end="")  # pytest shows these if the test fails
            assert failing or "Traceback" not in line

    @abstractmethod
    def start(self, command, **options):
        """Returns the process, and a function that ends it together with all that it started."""

    @abstractmethod
    def focus(self):
        """Finds the game's window, which is new after each restart, and brings it to the front."""

    @abstractmethod
    def read_title(self): ...

    @abstractmethod
    def size(self): ...

    @abstractmethod
    def resize(self, width, height): ...

    @abstractmethod
    def minimize(self): ...

    @abstractmethod
    def close_window(self): ...

    @abstractmethod
    def press(self, key): ...

    @abstractmethod
    def tap(self, *keys, seconds_each=0.012): ...

    @abstractmethod
    def click(self, x, y):
        """`x` and `y` are measured from the top left corner of the window's contents."""
