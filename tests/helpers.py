"""States and pictures that several tests use."""

import os
import sys

import numpy as np
import pytest

from engine import State

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="relies on Linux's display or process behaviour")
# A name for a game's folder, with every awkward character that the system allows there.
AWKWARD_NAME = "내 첫 game's $TITLE" if sys.platform == "win32" else '내 "첫" game\'s $TITLE'


class Scripted(State):
    """`Scripted(update=lambda state, dt: ...)` overrides hooks without a class."""

    def __init__(self, **hooks):
        for name, hook in hooks.items():
            setattr(self, name, hook.__get__(self) if callable(hook) else hook)


class Counting(State):
    def enter(self):
        self.dts, self.calls = [], ""

    def update(self, dt):
        self.dts.append(dt)
        self.calls += "u"

    def draw(self, canvas):
        self.calls += "d"


def solid(width, height, color):
    return np.full((height, width, len(color)), color, np.uint8)


def noise(width, height, seed=0):
    return np.random.default_rng(seed).integers(1, 256, (height, width, 3), dtype=np.uint8)


def painted(harness, draw):
    """The RGB picture that `draw(canvas)` makes."""
    harness.state.draw = draw
    harness.run(frames=1)
    return harness.screenshot()[..., :3].astype(int)


def ink_box(picture):
    """x, y, width and height of what is not black."""
    rows, columns = (np.flatnonzero(picture.any(axis=2).any(axis=axis)) for axis in (1, 0))
    return (columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1) if len(rows) else None


def enlarge_window(harness, factor):
    """In a larger window the canvas is a texture, not the window's own pixels."""
    platform = harness.game.__engine__.platform
    platform.window.resize([side * factor for side in harness.game.size])
    harness.run(frames=1)
    assert platform.screen.in_place == (factor == 1)


def save_again(path, text):
    """Save over a watched file. Polling, as under Wine, notices only a change of the time by a whole second."""
    later = path.stat().st_mtime + 2
    (new := path.with_name(f"{path.name}~")).write_text(text)
    os.utime(new, (later, later))
    new.replace(path)
