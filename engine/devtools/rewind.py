"""The controls of a replay in a window: pause, step, speed, jump to any tick, and take over."""

from __future__ import annotations

import math
import os
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from engine.core.child_process import wait_for
from engine.core.geometry import Rect
from engine.devtools.restart import Handover, can_restart, put_window_back, window_place
from engine.graphics.canvas import Canvas
from engine.input import events as ev
from engine.loop.config import REPLAY_VARIABLE
from engine.loop.plugin import Plugin

if TYPE_CHECKING:
    from engine.game import Engine

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_RESTART_DELAY_SECONDS = 0.35  # Going back restarts the game, so presses within this time are combined into one jump.
_HELP = "Space pause  ← → tick  PgUp PgDn 5 s  ↑ ↓ speed  Enter take over"


class Rewinder(Plugin):
    """Lets the player control a replay with keys. With no window, it runs the replay at full speed instead."""

    def __init__(self, seek: int | None) -> None:
        self._handover = handover = Handover.received()
        self._parent = os.getppid() if handover else None
        self._seek = handover.seek if handover else seek
        self._target: int | None = None
        self._asked_at = 0.0
        self._restarting = False
        self._window: list[int] | None = None

    def attach(self, game: Engine) -> None:
        super().attach(game)
        reader = self.parts.replay.reader
        assert reader
        self._file, self._length = reader.file, reader.file.ticks
        put_window_back(game, self._handover.window if self._handover else None)
        self.draws = not game.headless
        if game.headless:
            self.parts.playback.seek(math.inf)
        elif self._seek is not None:
            self._move_to(self._seek)

    def take_event(self, event: ev.Event) -> bool:
        parts, here = self.parts, self.parts.game_time.ticks if self._target is None else self._target
        if parts.replay.reader is None:
            return False
        five_seconds = round(5 / parts.replay.reader.dt)
        jumps = {"left": here - 1, "right": here + 1, "page_up": here - five_seconds, "page_down": here + five_seconds}
        match event:
            case ev.KeyDown("space"):
                parts.playback.halted, parts.playback.ends_with_replay = not parts.playback.halted, False
            case ev.KeyDown("up" | "down" as key):
                index = _SPEEDS.index(parts.playback.speed) + (1 if key == "up" else -1)
                parts.playback.speed = _SPEEDS[min(max(index, 0), len(_SPEEDS) - 1)]
            case ev.KeyDown("enter") if self._target is None:
                parts.events.take()  # Drop the keys that were pressed during the replay.
                parts.playback.take_over()
            case ev.KeyDown("escape"):
                self.game.quit()
            case ev.KeyDown("home" | "end" as key):
                self._move_to(0 if key == "home" else self._length)
            case ev.KeyDown(key) if key in jumps:
                self._move_to(jumps[key])
            case ev.MouseDown("left", x, y) if y >= 0.9 * self.game.size[1]:
                self._move_to(round(x / (self.game.size[0] - 1 or 1) * self._length))
            case _:
                return False
        return True

    def before_update(self) -> None:
        if self._parent and os.getppid() != self._parent:  # The process that the user started has been killed.
            self.game.quit()
        if self._target is not None and time.monotonic() - self._asked_at > _RESTART_DELAY_SECONDS:
            self._restarting, self._window = True, window_place(self.game)
            self.game.quit()

    def draw_on_window(self, canvas: Canvas) -> None:
        parts, bar = self.parts, Rect(4, canvas.height - 7, max(canvas.width - 8, 1), 4)
        if parts.replay.reader is None:
            return
        tick = self.parts.game_time.ticks if self._target is None else self._target
        status = f"Replay  {tick:,} / {self._length:,}  " + (
            "paused" if parts.playback.halted else f"{parts.playback.speed:g}x"
        )
        text = f"{_HELP}\n{status}" if parts.playback.halted else f"{status}  (Space pauses)"
        height = canvas.measure(text, 12, wrap=bar.width).y
        canvas.rect(0, bar.y - height - 2, canvas.width, canvas.height, "#16142bc0")
        canvas.text(text, bar.x, bar.y - 1, 12, "#fff4e0", "bottomleft", wrap=bar.width)
        canvas.rect(*bar, "#3d3568")
        canvas.rect(bar.x, bar.y, bar.width * tick / max(self._length, 1), bar.height, "#ffb454")

    def after_close(self) -> None:
        parts = self.parts
        is_a_command = parts.config.options or REPLAY_VARIABLE in os.environ
        if (
            is_a_command
            and self.game.headless
            and self.parts.game_time.ticks == self._length
            and not parts.lifecycle.crashed
        ):
            print(f"The game followed the replay for all of its {self._length:,} ticks.")
        if not self._restarting or self._target is None:
            return
        if self._handover is None:
            raise SystemExit(self._run_children(self._target))
        replace(self._handover, seek=self._target, window=self._window).ask_for_restart()
        raise SystemExit(0)  # The rest of the game's script should run only in the last run.

    def _run_children(self, seek: int) -> int:
        """Run the game in child processes until one ends without asking for a restart. Return its exit status."""
        with TemporaryDirectory(prefix="steadyloop-") as folder:
            copy = os.path.join(folder, "watched.replay")
            Path(copy).write_bytes(self._file.data)
            handover: Handover | None = Handover(folder, seek, replay=copy, window=self._window)
            while handover:
                status = wait_for(handover.start_child(**{REPLAY_VARIABLE: copy}))
                handover = handover.restart_asked_for()
        return status

    def _move_to(self, tick: int) -> None:
        # The very last tick may be the one that ends the game.
        tick = min(max(tick, 0), max(self._length - 1, self.parts.game_time.ticks))
        self.parts.playback.halted, self.parts.playback.ends_with_replay = True, False
        if tick < self.parts.game_time.ticks and not can_restart():
            print("Going back starts the game again, so run it as a script: python main.py", file=sys.stderr)
            return
        self._target, self._asked_at = tick if tick < self.parts.game_time.ticks else None, time.monotonic()
        if tick > self.parts.game_time.ticks:
            self.parts.playback.seek(tick)
