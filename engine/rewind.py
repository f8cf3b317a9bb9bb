"""The controls of a replay in a window: pause, step, speed, jump to any tick, and take over."""

from __future__ import annotations

import os
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from engine.core.child_process import wait_for
from engine.core.geometry import Rect
from engine.graphics.canvas import Canvas
from engine.input import events as ev
from engine.restart import Handover, can_restart, put_window_back, window_place
from engine.settings import REPLAY_VARIABLE
from engine.tool import Tool

if TYPE_CHECKING:
    from engine.game import Engine

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_SETTLE_SECONDS = 0.35  # going back restarts the game, so several presses are gathered into one jump
_HELP = "Space pause  ← → tick  PgUp PgDn 5 s  ↑ ↓ speed  Enter take over"


class Rewinder(Tool):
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
        playback = self.runtime.ticker.playback
        assert playback
        self._recording, self._length = playback.recording, playback.recording.ticks
        put_window_back(game, self._handover.window if self._handover else None)
        if self._seek is not None and not game.headless:
            self._move_to(self._seek)

    def take(self, event: ev.Event) -> bool:
        runtime, here = self.runtime, self.game.ticks if self._target is None else self._target
        if runtime.ticker.playback is None:
            return False
        five_seconds = round(5 / runtime.ticker.playback.dt)
        jumps = {"left": here - 1, "right": here + 1, "page_up": here - five_seconds, "page_down": here + five_seconds}
        match event:
            case ev.KeyDown("space"):
                runtime.driver.halted, runtime.driver.ends_with_replay = not runtime.driver.halted, False
            case ev.KeyDown("up" | "down" as key):
                index = _SPEEDS.index(runtime.driver.speed) + (1 if key == "up" else -1)
                runtime.driver.speed = _SPEEDS[min(max(index, 0), len(_SPEEDS) - 1)]
            case ev.KeyDown("enter") if self._target is None:
                runtime.ticker.inbox.take()  # keys tried while it was paused
                runtime.driver.take_over()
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
        if self._parent and os.getppid() != self._parent:  # The process that was started by hand has been killed.
            self.game.quit()
        if self._target is not None and time.monotonic() - self._asked_at > _SETTLE_SECONDS:
            self._restarting, self._window = True, window_place(self.game)
            self.game.quit()

    def draw_on_window(self, canvas: Canvas) -> None:
        runtime, bar = self.runtime, Rect(4, canvas.height - 7, max(canvas.width - 8, 1), 4)
        if runtime.ticker.playback is None or self.game.headless:
            return
        tick = self.game.ticks if self._target is None else self._target
        status = f"Replay  {tick:,} / {self._length:,}  " + (
            "paused" if runtime.driver.halted else f"{runtime.driver.speed:g}x"
        )
        text = f"{_HELP}\n{status}" if runtime.driver.halted else f"{status}  (Space pauses)"
        height = canvas.measure(text, 12, wrap=bar.width).y
        canvas.rect(0, bar.y - height - 2, canvas.width, canvas.height, "#16142bc0")
        canvas.text(text, bar.x, bar.y - 1, 12, "#fff4e0", "bottomleft", wrap=bar.width)
        canvas.rect(*bar, "#3d3568")
        canvas.rect(bar.x, bar.y, bar.width * tick / max(self._length, 1), bar.height, "#ffb454")

    def after_close(self) -> None:
        runtime = self.runtime
        is_a_command = runtime.settings.options or REPLAY_VARIABLE in os.environ
        if is_a_command and self.game.headless and self.game.ticks == self._length and not runtime.crashed:
            print(f"The game followed the replay for all of its {self._length:,} ticks.")
        if not self._restarting or self._target is None:
            return
        if self._handover is None:
            raise SystemExit(self._run_children(self._target))
        replace(self._handover, seek=self._target, window=self._window).ask_for_restart()
        raise SystemExit(0)  # The rest of the script is for the last run.

    def _run_children(self, seek: int) -> int:
        """Until one ends without asking for a restart. Returns its exit status."""
        with TemporaryDirectory(prefix="steadyloop-") as folder:
            self._recording.save(copy := str(Path(folder, "watched.replay")))
            handover: Handover | None = Handover(folder, seek, replay=copy, window=self._window)
            while handover:
                status = wait_for(handover.start_child(**{REPLAY_VARIABLE: copy}))
                handover = handover.restart_asked_for()
        return status

    def _move_to(self, tick: int) -> None:
        # The very last tick may be the one that ends the game.
        tick = min(max(tick, 0), max(self._length - 1, self.game.ticks))
        self.runtime.driver.halted, self.runtime.driver.ends_with_replay = True, False
        if tick < self.game.ticks and not can_restart():
            print("Going back starts the game again, so run it as a script: python main.py", file=sys.stderr)
            return
        self._target, self._asked_at = tick if tick < self.game.ticks else None, time.monotonic()
        if tick > self.game.ticks:
            self.runtime.driver.seek(tick)
