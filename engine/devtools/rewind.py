"""The controls of a replay in a window: pause, step, speed, jump to any tick, and take over."""

from __future__ import annotations

import math
import os
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from engine.core.child_process import wait_for
from engine.devtools.recent_past import RecentPast
from engine.devtools.replay_bar import ReplayBar
from engine.devtools.restart import Handover, can_restart, put_window_back, window_place
from engine.graphics.canvas import Canvas
from engine.input import events as ev
from engine.loop.config import REPLAY_VARIABLE
from engine.loop.plugin import Plugin
from engine.timing.clock import SECOND_NS

if TYPE_CHECKING:
    from engine.game import Engine

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_RESTART_DELAY_SECONDS = 0.35  # Presses within this time are combined, so that the game restarts only once.
_HOLD_DELAY_SECONDS = 0.3
_FIRST_HOLD_RATE, _HOLD_RATE_GAIN = 12, 40  # A held arrow key begins with this many ticks a second, and speeds up.
_ARROWS = {"left": -1, "right": 1}
_TAKE_OVER_FILE = "take-over"  # While this file is in the handover's folder, the next run leaves the replay.


class Rewinder(Plugin):
    """Lets the player control a replay with keys. With no window, it runs the replay at full speed instead."""

    def __init__(self, seek: int | None) -> None:
        self._handover = handover = Handover.received()
        self._parent = os.getppid() if handover else None
        self._seek = handover.seek if handover else seek
        self._takes_over = bool(handover and Path(handover.folder, _TAKE_OVER_FILE).exists())
        self._target: int | None = None  # A tick that only a restart can reach.
        self._asked_at = 0.0
        self._held: _HeldArrow | None = None
        self._is_dragging = self._restarting = False
        self._window: list[int] | None = None

    def attach(self, game: Engine) -> None:
        super().attach(game)
        reader = self.parts.replay.reader
        assert reader
        self._file, self._length = reader.file, reader.file.ticks
        self._past, self._bar = RecentPast(self.parts), ReplayBar(self.parts.platform.screen, self._length)
        put_window_back(game, self._handover.window if self._handover else None)
        self.draws = not game.headless
        if game.headless:
            self.parts.playback.seek(math.inf)
            return
        if not self._takes_over:
            self._past.start()
        if self._seek is not None:
            self._move_to(self._seek)

    def take_event(self, event: ev.Event) -> bool:
        reader = self.parts.replay.reader
        if reader is None:
            return False
        if self._takes_over and event != ev.KeyDown("escape"):
            return False
        match event:
            case ev.KeyDown(key):
                return self._take_key(key, five_seconds=round(5 / reader.dt))
            case ev.MouseDown("left", x, y) if self._bar.is_at(y):
                self._is_dragging = True
                self._move_to(self._bar.tick_at(x))
            case ev.MouseMove(x, _) if self._is_dragging:
                self._move_to(self._bar.tick_at(x))
            case ev.MouseUp("left") | ev.FocusLost():
                self._is_dragging, self._held = False, None
                return False
            case ev.KeyUp(key) if self._held and self._held.direction == _ARROWS.get(key):
                self._held = None
            case _:
                return False
        return True

    def before_update(self) -> None:
        if self._parent and os.getppid() != self._parent:  # The process that the user started has been killed.
            self.game.quit()
        self._past.begin_frame()
        if self._held and (ticks := self._held.ticks_due(self._now())):
            # A held key stops at the oldest picture, so that it never closes the window by surprise.
            self._move_to(self._place + ticks if self._target else self._past.nearest(self._place + ticks))
        if self._target is None:
            if self._takes_over and not self.parts.playback.fast_forwarding:
                self._take_over()
        elif not (self._is_dragging or self._held) and self._now() - self._asked_at > _RESTART_DELAY_SECONDS:
            self._restarting, self._window = True, window_place(self.game)
            self.game.quit()

    def draw(self, canvas: Canvas) -> None:
        self._past.keep_frame()

    def draw_on_window(self, canvas: Canvas) -> None:
        playback = self.parts.playback
        if self.parts.replay.reader is None:
            return
        if self._target is not None:
            status = "restarts here"
        elif playback.fast_forwarding:
            status = "seeking"
        else:
            status = "paused" if playback.halted else f"{playback.speed:g}x"
        self._bar.draw(canvas, self._place, self._past.ticks, status, with_help=playback.halted)

    def after_frame(self) -> None:
        self._past.show_progress()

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
        self._pass_on_take_over(self._handover.folder)
        replace(self._handover, seek=self._target, window=self._window).ask_for_restart()
        raise SystemExit(0)  # The rest of the game's script should run only in the last run.

    def _run_children(self, seek: int) -> int:
        """Run the game in child processes until one ends without asking for a restart. Return its exit status."""
        with TemporaryDirectory(prefix="steadyloop-") as folder:
            copy = os.path.join(folder, "watched.replay")
            Path(copy).write_bytes(self._file.data)
            self._pass_on_take_over(folder)
            handover: Handover | None = Handover(folder, seek, replay=copy, window=self._window)
            while handover:
                status = wait_for(handover.start_child(**{REPLAY_VARIABLE: copy}))
                handover = handover.restart_asked_for()
        return status

    def _pass_on_take_over(self, folder: str) -> None:
        if self._takes_over:
            Path(folder, _TAKE_OVER_FILE).touch()

    @property
    def _place(self) -> int:
        """The tick that the viewer sees, or has asked for."""
        if self._target is not None:
            return self._target
        playback = self.parts.playback
        return int(playback.seek_goal) if playback.fast_forwarding else self._past.shown_tick

    def _now(self) -> float:
        return self.parts.clock.now_ns() / SECOND_NS

    def _take_key(self, key: str, five_seconds: int) -> bool:
        playback, here = self.parts.playback, self._place
        jumps = {"home": 0, "end": self._length, "page_up": here - five_seconds, "page_down": here + five_seconds}
        if key in jumps:
            self._move_to(jumps[key])
        elif key in _ARROWS:
            self._held = _HeldArrow(_ARROWS[key], self._now())
            self._move_to(here + _ARROWS[key])
        elif key in ("up", "down"):
            index = _SPEEDS.index(playback.speed) + (1 if key == "up" else -1)
            playback.speed = _SPEEDS[min(max(index, 0), len(_SPEEDS) - 1)]
        elif key == "space":
            playback.halted, playback.ends_with_replay = not playback.halted or self._target is not None, False
        elif key == "enter":
            if here >= self.parts.game_time.ticks:
                self._takes_over = True
            elif self._ask_for_restart(here):
                self._takes_over, playback.halted, self._is_dragging, self._held = True, True, False, None
        elif key == "escape":
            self.game.quit()
        else:
            return False
        return True

    def _move_to(self, tick: int) -> None:
        playback, newest = self.parts.playback, self.parts.game_time.ticks
        # A game is first drawn after one tick, and the very last tick may be the one that ends it.
        tick = min(max(tick, min(newest, 1)), max(self._length - 1, newest))
        playback.halted, playback.ends_with_replay, self._target = True, False, None
        playback.seek(tick)
        playback.ticks_behind = max(newest - self._past.nearest(tick), 0)
        if self._past.nearest(tick) != tick:
            self._ask_for_restart(tick)

    def _ask_for_restart(self, tick: int) -> bool:
        if can_restart():
            self._target, self._asked_at = tick, self._now()
        elif not self._is_dragging:
            print("Going back there starts the game again, so run it as a script: python main.py", file=sys.stderr)
        return self._target is not None

    def _take_over(self) -> None:
        self._takes_over, self._is_dragging, self._held = False, False, None
        self._past.stop()
        self.parts.events.take()  # Drop the keys that were pressed during the replay.
        self.parts.playback.take_over()


@dataclass
class _HeldArrow:
    direction: int
    pressed_at: float
    _ticks_so_far: int = 0

    def ticks_due(self, now: float) -> int:
        """Return how many ticks to move in this frame. It is negative for the left arrow."""
        seconds = max(now - self.pressed_at - _HOLD_DELAY_SECONDS, 0)
        speeding_up = min(seconds, 1)
        total = int(_FIRST_HOLD_RATE * seconds + _HOLD_RATE_GAIN * speeding_up * (seconds - speeding_up / 2))
        due, self._ticks_so_far = total - self._ticks_so_far, total
        return due * self.direction
