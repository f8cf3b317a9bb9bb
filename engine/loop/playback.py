"""Decides how many ticks a frame runs: those that are due, unless the game is paused, stepped or fast-forwarded."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.core import checks
from engine.loop.events import EventRouter
from engine.loop.lifecycle import Lifecycle
from engine.loop.replay_session import ReplaySession
from engine.loop.stack import StateStack
from engine.loop.transition import TransitionPlayer
from engine.sound.system import SoundSystem
from engine.state import State
from engine.timing.frame_timer import FrameTimer
from engine.timing.game_time import GameTime

if TYPE_CHECKING:
    from engine.graphics.image import Image
    from engine.loop.online import Online

_FAST_FORWARD_TICKS = 200  # While fast-forwarding, the window's events are read after this many ticks.


def state_speed(state: State) -> float:
    return 1 if state.time_scale == 1 else checks.number("time_scale", state.time_scale, 0.01, 100)


@dataclass
class Playback:
    """The loop calls `begin_frame` and `take_tick`. Plugins use the other methods and the attributes with defaults."""

    lifecycle: Lifecycle
    timer: FrameTimer
    game_time: GameTime
    stack: StateStack
    events: EventRouter
    replay: ReplaySession
    sound: SoundSystem
    transitions: TransitionPlayer
    online: Online

    speed: float = 1
    halted: bool = False
    """Whether a tool has paused the game. While this is true, only `step` runs a tick."""
    ends_with_replay: bool = True
    tick_limit: float = math.inf
    """No tick runs once the game has had this many. The ticks that were due run after the limit is raised."""
    fast_forward_ticks: int = _FAST_FORWARD_TICKS
    seek_goal: float = 0
    """The tick at which fast-forwarding stops. Set it with `seek`."""
    before_tick: Callable[[], bool] | None = None
    """A tool's function, which may draw the game. If it returns False, this frame runs no more ticks."""
    ticks_behind: int = 0
    """How far back in a replay the viewer is. The ticks that are due count this down before the game runs again."""
    past_picture: Callable[[], Image] | None = None
    """A tool's function that gives the picture to show while `ticks_behind` is not 0."""
    _owed: int = 0
    _steps: int = 0

    @property
    def fast_forwarding(self) -> bool:
        """Whether frames run ticks as fast as they can, with no picture, no sound and no wait."""
        return self.game_time.ticks < self.seek_goal

    @property
    def owes_ticks(self) -> bool:
        return self._owed > 0

    @property
    def alpha(self) -> float:
        """Where this frame lies between the last two ticks. It is 1 unless the game is running in real time."""
        is_stopped = self._owed or self.halted or self.online.waiting_since is not None
        return 1.0 if is_stopped or self.fast_forwarding else self.timer.alpha

    def begin_frame(self) -> bool:
        """Work out how many ticks this frame runs. Return whether there are any."""
        was_waiting = self.online.request is not None
        self.online.before_ticks()
        if was_waiting and self.online.match:  # With --host or --join, the first state comes only after this frame.
            return False
        self._quit_if_over()
        if self._owed:
            self.sound.advance(0)
            return not self.events.waits_for_focus
        self._owed = self._ticks_due() if self.lifecycle.running else 0
        return self._owed > 0

    def take_tick(self) -> bool:
        """Return whether another tick should run now, and count that tick as done."""
        self._quit_if_over()
        if not self._owed or self.game_time.ticks >= self.tick_limit:
            return False
        if not self.online.has_input() or (self.before_tick and not self.before_tick()):
            self._owed = 0
            return False
        self._owed -= 1
        self.lifecycle.picture_is_stale()
        return True

    def freeze(self, seconds: float) -> None:
        """Run no ticks for this much real time."""
        if not self.fast_forwarding:
            self.timer.freeze(seconds)
            self._owed = 0

    def step(self) -> None:
        """Run one tick of a halted game."""
        self._steps += 1

    def seek(self, tick: float) -> None:
        """Fast-forward the replay up to this tick. With infinity, its last frame is fast-forwarded too."""
        reader = self.replay.reader
        self.seek_goal = (tick if tick == math.inf else min(tick, reader.file.ticks)) if reader else 0
        self.sound.set_muted(self.fast_forwarding)

    def take_over(self) -> None:
        """Leave the replay at this tick, and use the player's input from now on."""
        self.replay.stop_following()
        self.halted, self.speed, self.seek_goal = False, 1, 0
        self.events.release_everything()

    def _ticks_due(self) -> int:
        self.sound.set_muted(self.fast_forwarding)
        self.sound.set_paused(self.halted or self.events.waits_for_focus or self.ticks_behind > 0)
        if self.ticks_behind:
            self._catch_up()
            return 0
        if self.fast_forwarding:
            self.timer.hold()
            return int(min(self.seek_goal - self.game_time.ticks, self.fast_forward_ticks))
        if self.halted or self.events.waits_for_focus or self.replay.is_finished or self.online.request:
            return self._ticks_while_stopped()
        return self._ticks_in_real_time()

    def _catch_up(self) -> None:
        self.sound.advance(0)
        if self.halted or not self.replay.reader:
            self.timer.hold()
            due, self._steps = self._steps, 0
        else:
            due = self.timer.ticks_due(self.replay.reader.dt, self.speed)
        self.ticks_behind = max(self.ticks_behind - due, 0)

    def _ticks_while_stopped(self) -> int:
        self.timer.hold()
        self.sound.advance(self.timer.frame_seconds if self.online.request else 0)
        steps, self._steps = self._steps, 0
        self.transitions.advance(steps * self.timer.dt)
        return 0 if self.events.waits_for_focus or self.replay.is_finished else steps

    def _ticks_in_real_time(self) -> int:
        reader, online = self.replay.reader, self.online
        forced_dt = reader.dt if reader else online.dt if online.match else None
        due = self.timer.ticks_due(forced_dt, state_speed(self.stack.states[-1]) * self.speed * online.speed)
        self.sound.advance(self.timer.frame_seconds)
        self.transitions.advance(self.timer.frame_seconds)
        return due

    def _quit_if_over(self) -> None:
        is_finished = self.replay.is_finished
        if not (self.stack.states or self.online.request) or (is_finished and self.ends_with_replay):
            self.lifecycle.quit()
        if is_finished or not self.lifecycle.running:
            self._owed = 0
