"""Joins the pacer, the timestep and the statistics. The pacer and the timestep can be changed while the game runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from engine.core import checks
from engine.timing import pacers
from engine.timing.clock import SECOND_NS, Clock
from engine.timing.game_time import SLACK
from engine.timing.sleeper import Sleeper
from engine.timing.stats import FrameCounter, FrameStats
from engine.timing.timesteps import LONGEST_DT, TIMESTEPS, FixedTimestep, variable_dt

SLOWEST_RATE, FASTEST_RATE = 0.1, 10_000
NAIVE_WORK, MOST_NAIVE_WORK = 500_000, 100_000_000
_MINIMIZED_FPS = 60


@dataclass(frozen=True)
class Rates:
    """The timing arguments of `Engine`. Making one checks them."""

    fps: float
    tick_rate: float
    pacing: str
    timestep: str
    naive_work: int

    def __post_init__(self) -> None:
        checks.number("fps", self.fps, SLOWEST_RATE, FASTEST_RATE)
        checks.number("tick_rate", self.tick_rate, SLOWEST_RATE, FASTEST_RATE)
        checks.choice("pacing", self.pacing, pacers.PACINGS)
        checks.choice("timestep", self.timestep, TIMESTEPS)
        checks.whole("naive_work", self.naive_work, 1, MOST_NAIVE_WORK)


class FrameTimer:
    """Says how many ticks a frame runs, and makes the frame wait."""

    def __init__(self, rates: Rates, clock: Clock, display: pacers.Display) -> None:
        self.rates = rates
        self._counter = FrameCounter(clock)
        self.stats = FrameStats(self._counter)
        self.dt = 0.0
        self.alpha = 1.0
        self.frame_seconds = 0.0
        """The real time that this frame stands for, in seconds. A long stall is left out."""
        self._frozen_seconds = 0.0
        self._clock = clock
        self._display = display
        self._sleeper = Sleeper(clock)
        self._fixed = FixedTimestep()
        self._minimized = False
        self._pacer = self._new_pacer()
        self._frame_start_ns = clock.now_ns()
        self._updated_ns: int | None = None
        self._scheduled: float | None = None  # The length of the last frame on the pacer's schedule, in seconds.
        self._was_loading = False

    def change(self, **changes: Any) -> None:
        old, self.rates = self.rates, replace(self.rates, **changes)
        if self.rates != old:
            self._fixed = FixedTimestep()
            self._scheduled = self._scheduled and 1 / self.rates.fps
            self._replace_pacer()

    def set_minimized(self, minimized: bool) -> None:
        """Note whether the window is minimized. While it is, frames sleep, whatever the pacing is."""
        if minimized != self._minimized:
            self._minimized = minimized
            self._replace_pacer()

    @contextmanager
    def not_counted(self) -> Iterator[None]:
        """Leave the block's time out of the game time.

        No extra ticks run to make up for loading a level, for example.
        """
        began_ns = self._clock.now_ns()
        yield
        self._was_loading = True
        if self._updated_ns is not None:
            self._updated_ns += self._clock.now_ns() - max(began_ns, self._updated_ns)

    def ticks_due(self, forced_dt: float | None, speed: float) -> int:
        """Begin a frame's update: return its number of ticks, and set `dt` and `alpha`.

        A replay gives its own `forced_dt`. With that, any timestep acts as the fixed one.
        """
        measured_ns = self._measure_frame()
        # The scheduled time is used if there is one, because it is exact.
        # So when fps equals tick_rate, every frame has exactly one tick.
        seconds, self._scheduled = self._scheduled or measured_ns / SECOND_NS, None
        self.frame_seconds = min(seconds, max(LONGEST_DT, 1 / self.rates.fps))
        frozen = self._use_up_freeze(seconds)
        if frozen and frozen > seconds - SLACK:
            return 0
        if forced_dt or self.rates.timestep == "fixed":
            return self._fixed_ticks(forced_dt or 1 / self.rates.tick_rate, seconds - frozen, speed)
        fps = self.rates.fps
        return self._one_tick(1 / fps if self.rates.timestep == "lockstep" else variable_dt(measured_ns, fps), speed)

    def freeze(self, seconds: float) -> None:
        """Run no ticks for this much real time."""
        self._frozen_seconds = max(self._frozen_seconds, seconds)
        self._fixed, self.alpha = FixedTimestep(), 1.0

    def hold(self) -> None:
        """Count a frame that has no update. The time until the next update is ignored, so the game does not jump."""
        self._updated_ns = None
        self.dt = self.dt or 1 / self.rates.tick_rate

    def idle_ns(self) -> int:
        return self._pacer.idle_ns()

    def end_frame(self, wait: bool) -> bool:
        """Wait if `wait` is true, and count the frame. Return whether another whole second has passed."""
        pacer, now_ns = self._pacer, self._clock.now_ns()
        late = wait and pacer.is_late(now_ns)
        if not wait or (late and self._was_loading):
            pacer.restart(now_ns)
            periods, late = (1 if wait else None), False
        else:
            periods = pacer.wait()
            now_ns = self._clock.now_ns()
        self._was_loading = False
        self._scheduled = periods / pacer.fps if periods else None
        self._frame_start_ns = now_ns
        return self._counter.count_frame(now_ns, late, periods - 1 if periods else 0)

    def _measure_frame(self) -> int:
        """Return the nanoseconds since the last update. The first update, and one after `hold`, gets 1 / fps."""
        now_ns = self._clock.now_ns()
        if self._updated_ns is None:
            if not self.stats.frames:
                self._counter.start()
                self._frame_start_ns = now_ns
            self._pacer.restart(now_ns)
            self._updated_ns, self._scheduled = now_ns - round(SECOND_NS / self.rates.fps), 1 / self.rates.fps
        measured_ns, self._updated_ns = now_ns - self._updated_ns, now_ns
        return measured_ns

    def _use_up_freeze(self, seconds: float) -> float:
        """Return how many of these seconds were frozen."""
        frozen = min(self._frozen_seconds, seconds)
        self._frozen_seconds -= frozen
        return frozen

    def _fixed_ticks(self, dt: float, seconds: float, speed: float) -> int:
        ticks = self._fixed.advance(seconds * speed, 1 / dt, self._pacer.fps / speed)
        self.dt, self.alpha = dt, self._fixed.alpha
        return ticks

    def _one_tick(self, dt: float, speed: float) -> int:
        """Return one tick for each frame. If `speed` is not 1, a frame has `speed` ticks on average."""
        if speed == 1:
            self.dt, self.alpha = dt, 1.0
            return 1
        ticks = self._fixed.advance(speed, 1, 1 / speed)
        self.dt, self.alpha = dt, self._fixed.alpha
        return ticks

    def _replace_pacer(self) -> None:
        self._pacer = self._new_pacer()
        self._pacer.restart(self._frame_start_ns)

    def _new_pacer(self) -> pacers.Pacer:
        clock, fps, pacing = self._clock, float(self.rates.fps), self.rates.pacing
        if pacing == "vsync" and not self._minimized:
            return pacers.VsyncPacer(clock, fps, self._sleeper, self._display)
        self._display.set_vsync(False)
        if self._minimized:
            # Only under lockstep does the game's speed depend on the frame rate. The others can use fewer frames.
            minimized_fps = fps if self.rates.timestep == "lockstep" else min(fps, _MINIMIZED_FPS)
            return pacers.DelayPacer(clock, minimized_fps, self._sleeper)
        match pacing:
            case "delay":
                return pacers.TearFreeDelayPacer(clock, fps, self._sleeper, self._display)
            case "busy":
                return pacers.BusyPacer(clock, fps)
            case "lecture":
                return pacers.LecturePacer(clock, fps)
            case "naive":
                return pacers.NaivePacer(clock, fps, self.rates.naive_work)
        return pacers.Pacer(clock, fps)
