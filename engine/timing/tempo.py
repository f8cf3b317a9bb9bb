"""Joins the pacer, the timestep and the statistics, and lets each be changed in mid-game."""

from dataclasses import dataclass, replace
from typing import Any

from engine.core import checks
from engine.timing import pacers
from engine.timing.clock import SECOND_NS, Clock
from engine.timing.sleeper import Sleeper
from engine.timing.stats import FrameStats
from engine.timing.timeline import SLACK
from engine.timing.timesteps import LONGEST_DT, TIMESTEPS, FixedTimestep, variable_dt

SLOWEST_RATE, FASTEST_RATE = 0.1, 10_000
NAIVE_WORK, MOST_NAIVE_WORK = 500_000, 100_000_000
_RESTING_FPS = 60


@dataclass(frozen=True)
class Rates:
    """The timing settings, checked."""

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


class Tempo:
    """Says how many ticks a frame runs, and makes the frame wait."""

    def __init__(self, rates: Rates, clock: Clock, display: pacers.Display) -> None:
        self.rates = rates
        self.stats = FrameStats(clock)
        self.dt = 0.0
        self.alpha = 1.0
        self.frame_seconds = 0.0
        """The real time that this frame stands for, without any stall."""
        self._frozen_seconds = 0.0
        self._clock = clock
        self._display = display
        self._sleeper = Sleeper(clock)
        self._fixed = FixedTimestep()
        self._resting = False
        self._pacer = self._new_pacer()
        self._frame_start_ns = clock.now_ns()
        self._updated_ns: int | None = None
        self._scheduled: float | None = None  # the last frame's length on the pacer's schedule
        self._excused = False

    def change(self, **changes: Any) -> None:
        old, self.rates = self.rates, replace(self.rates, **changes)
        if self.rates != old:
            self._fixed = FixedTimestep()
            self._scheduled = self._scheduled and 1 / self.rates.fps
            self._replace_pacer()

    def rest(self, resting: bool) -> None:
        """While nobody can see the game, frames sleep whatever the pacing is."""
        if resting != self._resting:
            self._resting = resting
            self._replace_pacer()

    def excuse(self, since_ns: int) -> None:
        """The time since `since_ns` was not game time (loading, a pause): never catch it up."""
        self._excused = True
        if self._updated_ns is not None:
            self._updated_ns += self._clock.now_ns() - max(since_ns, self._updated_ns)

    def ticks_due(self, forced_dt: float | None, speed: float) -> int:
        """Begin a frame's update: returns its tick count, and sets `dt` and `alpha`."""
        rates, now_ns = self.rates, self._clock.now_ns()
        if self._updated_ns is None:
            if not self.stats.frames:
                self.stats._start()
                self._frame_start_ns = now_ns
            self._pacer.restart(now_ns)
            self._updated_ns, self._scheduled = now_ns - round(SECOND_NS / rates.fps), 1 / rates.fps
        measured_ns, self._updated_ns = now_ns - self._updated_ns, now_ns
        # Scheduled time has no noise, so equal rates give exactly one tick in every frame.
        seconds, self._scheduled = self._scheduled or measured_ns / SECOND_NS, None

        self.frame_seconds = min(seconds, max(LONGEST_DT, 1 / rates.fps))
        frozen, self._frozen_seconds = min(self._frozen_seconds, seconds), max(self._frozen_seconds - seconds, 0.0)
        if frozen > seconds - SLACK and frozen:
            return 0

        if forced_dt or rates.timestep == "fixed":
            self.dt = forced_dt or 1 / rates.tick_rate
            ticks = self._fixed.advance((seconds - frozen) * speed, 1 / self.dt, self._pacer.fps / speed)
        else:
            self.dt = 1 / rates.fps if rates.timestep == "lockstep" else variable_dt(measured_ns, rates.fps)
            if speed == 1:
                self.alpha = 1.0
                return 1
            ticks = self._fixed.advance(speed, 1, 1 / speed)
        self.alpha = self._fixed.alpha
        return ticks

    def freeze(self, seconds: float) -> None:
        """Run no ticks for this much real time."""
        self._frozen_seconds = max(self._frozen_seconds, seconds)
        self._fixed, self.alpha = FixedTimestep(), 1.0

    def hold(self) -> None:
        """A frame with no update. The next one starts afresh, so the game does not jump."""
        self._updated_ns = None
        self.dt = self.dt or 1 / self.rates.tick_rate

    def idle_ns(self) -> int:
        return self._pacer.idle_ns()

    def end_frame(self, wait: bool) -> bool:
        """Count the frame, after its wait if it has one. Returns whether it completed a second."""
        pacer, now_ns = self._pacer, self._clock.now_ns()
        late = wait and pacer.is_late(now_ns)
        if not wait or (late and self._excused):
            pacer.restart(now_ns)
            periods, late = (1 if wait else None), False
        else:
            periods = pacer.wait()
            now_ns = self._clock.now_ns()
        self._excused = False
        self._scheduled = periods / pacer.fps if periods else None
        self._frame_start_ns = now_ns
        return self.stats._count_frame(now_ns, late, periods - 1 if periods else 0)

    def _replace_pacer(self) -> None:
        self._pacer = self._new_pacer()
        self._pacer.restart(self._frame_start_ns)

    def _new_pacer(self) -> pacers.Pacer:
        clock, fps, pacing = self._clock, float(self.rates.fps), self.rates.pacing
        if pacing == "vsync" and not self._resting:
            return pacers.VsyncPacer(clock, fps, self._sleeper, self._display)
        self._display.set_vsync(False)
        if self._resting:
            # Only lockstep ties game speed to the frame rate; the others can do with fewer frames.
            resting_fps = fps if self.rates.timestep == "lockstep" else min(fps, _RESTING_FPS)
            return pacers.DelayPacer(clock, resting_fps, self._sleeper)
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
