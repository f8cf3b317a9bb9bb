"""The six ways in which a frame can wait. They begin with the lecture's RegulateFPS, and improve on it.

To present a frame means to show it on the display. A period is the time of one frame, 1 / fps.
"""

from collections import deque
from typing import Protocol

from engine.timing.clock import MILLISECOND_NS, SECOND_NS, Clock
from engine.timing.sleeper import Sleeper

PACINGS = ("delay", "lecture", "naive", "busy", "vsync", "off")
"""The names of the ways in which a frame can wait. Give one to `Engine` as `pacing`."""
_BLOCKED_NS = MILLISECOND_NS // 2  # A present that takes longer than this may have waited for the display.


class Pacer:
    """The pacing `off`, which does not wait. It is also the base class of the other pacers."""

    def __init__(self, clock: Clock, fps: float) -> None:
        self.clock = clock
        self.fps = fps
        self.restart(clock.now_ns())

    def restart(self, start_ns: int) -> None:
        """Start a new schedule, in which the current frame began at `start_ns`."""
        self.start_ns = start_ns

    def deadline_ns(self) -> int:
        """Return the time at which the current frame should end."""
        return self.start_ns + round(SECOND_NS / self.fps)

    def is_late(self, now_ns: int) -> bool:
        """Whether a frame that is ready only now will be seen late."""
        return now_ns > self.deadline_ns()

    def idle_ns(self) -> int:
        """Return how long `wait` would sleep."""
        return 0

    def wait(self) -> int | None:
        """End the frame. Return how many periods have passed on the schedule, or None if there is no schedule."""
        self.pass_time()
        self.restart(self.clock.now_ns())
        return None

    def pass_time(self) -> None:
        pass


class NaivePacer(Pacer):
    """The pacing `naive`, which does useless work. A faster PC gets a faster game, and one core is always busy."""

    def __init__(self, clock: Clock, fps: float, work: int) -> None:
        super().__init__(clock, fps)
        self.work = work

    def pass_time(self) -> None:
        for _ in range(self.work):
            "slowing the logic".upper()


class LecturePacer(Pacer):
    """The pacing `lecture`, which waits whole milliseconds. 1000 // 60 is 16, and frames of 16 ms make 62.5 fps."""

    def idle_ns(self) -> int:
        elapsed_ms = self.clock.now_ns() // MILLISECOND_NS - self.start_ns // MILLISECOND_NS
        # The slides test `1000 / elapsed > fps`, which divides by zero in a frame under 1 ms.
        return max(int(1000 // self.fps) - elapsed_ms, 0) * MILLISECOND_NS

    def pass_time(self) -> None:
        if idle_ms := self.idle_ns() // MILLISECOND_NS:
            self.clock.delay_ms(idle_ms)


class BusyPacer(Pacer):
    """The pacing `busy`: frame n ends at start + n / fps. Errors cannot add up, but one core is always busy."""

    def __init__(self, clock: Clock, fps: float) -> None:
        # As a ratio of integers the period is exact, also at 59.94 fps.
        whole, _, decimals = str(float(fps)).partition(".")
        self._numerator: int = SECOND_NS * 10 ** len(decimals)
        self._denominator = int(whole + decimals)
        super().__init__(clock, fps)

    def restart(self, start_ns: int) -> None:
        super().restart(start_ns)
        self._slot = 1

    def deadline_ns(self) -> int:
        # This rounds up, so that n frames never take less than n / fps.
        return self.start_ns - (-self._slot * self._numerator // self._denominator)

    def wait(self) -> int | None:
        behind_ns = self.clock.now_ns() - self.deadline_ns()
        if behind_ns < 0:
            self.pass_time()
        # Frames whose whole time has already passed are skipped. Running them quickly would speed up the game.
        periods = 1 + max(behind_ns, 0) * self._denominator // self._numerator
        self._slot += periods
        return periods

    def pass_time(self) -> None:
        self.clock.spin_until(self.deadline_ns())


class DelayPacer(BusyPacer):
    """The pacing `delay`. It has the same schedule as `busy`, but it sleeps while it waits."""

    def __init__(self, clock: Clock, fps: float, sleeper: Sleeper) -> None:
        super().__init__(clock, fps)
        self._sleeper = sleeper

    def idle_ns(self) -> int:
        return max(self.deadline_ns() - self.clock.now_ns(), 0)

    def pass_time(self) -> None:
        self._sleeper.sleep_until(self.deadline_ns())


class Display(Protocol):
    """What the pacers need from the screen."""

    blocked_ns: int
    """How long the calls that may wait for the display have taken since the last frame's wait."""

    @property
    def fullscreen_rate(self) -> int:
        """The display's refresh rate while the game is in fullscreen, and otherwise 0."""

    def set_vsync(self, wanted: bool) -> int | None:
        """Turn vsync on or off. If presents may now wait for the display, return its refresh period in nanoseconds."""


class TearFreeDelayPacer(DelayPacer):
    """The pacing `delay` on a real display. In fullscreen each present waits for a refresh, to prevent tearing.

    The schedule still sets the rate. A window does not need this, because the desktop shows only whole frames of it.
    """

    RECENT_FRAMES = 8

    def __init__(self, clock: Clock, fps: float, sleeper: Sleeper, display: Display) -> None:
        super().__init__(clock, fps, sleeper)
        self._display = display
        self._fullscreen_rate = 0
        self._refresh_ns: int | None = None  # It is None while presents do not wait.
        self._held_up_ns: deque[int] = deque(maxlen=self.RECENT_FRAMES)
        self._woke_ns = clock.now_ns()

    def is_late(self, now_ns: int) -> bool:
        # When presents wait, a frame can begin up to one refresh late without missing a refresh.
        allowance_ns = self._refresh_ns if self._refresh_ns and self._display.blocked_ns > _BLOCKED_NS else 0
        return super().is_late(now_ns - allowance_ns)

    def wait(self) -> int | None:
        if self._display.fullscreen_rate != self._fullscreen_rate:
            self._fullscreen_rate = self._display.fullscreen_rate
            self._set_sync(self._fullscreen_rate >= self.fps)
        elif self._refresh_ns and self._display_is_too_slow():
            self._set_sync(False)
        periods = super().wait()
        self._woke_ns = self.clock.now_ns()
        return periods

    def _set_sync(self, wanted: bool) -> None:
        self._refresh_ns = self._display.set_vsync(wanted)
        self._held_up_ns.clear()

    def _display_is_too_slow(self) -> bool:
        """Whether waiting for the display is about to cost a frame, as when its "60 Hz" is really 59.94."""
        now_ns, period_ns = self.clock.now_ns(), SECOND_NS / self.fps
        behind_ns, frame_ns = now_ns - self.deadline_ns(), now_ns - self._woke_ns
        # The frame is on time, or its own work made it late.
        if behind_ns <= 0 or frame_ns - self._display.blocked_ns >= period_ns:
            self._held_up_ns.clear()
            return False
        self._held_up_ns.append(frame_ns)
        # A slow display delays every frame equally. One frame that is much longer than the rest has another cause.
        is_steady = frame_ns < 1.5 * sum(self._held_up_ns) / len(self._held_up_ns)
        return behind_ns >= period_ns and len(self._held_up_ns) == self.RECENT_FRAMES and is_steady


class VsyncPacer(DelayPacer):
    """The pacing `vsync`, in which presenting waits for the display.

    A graphics driver may ignore the request for vsync. So this pacer checks whether most of the recent presents really
    waited. If they did not, it acts as `delay`.
    """

    RECENT_FRAMES = 9

    def __init__(self, clock: Clock, fps: float, sleeper: Sleeper, display: Display) -> None:
        super().__init__(clock, fps, sleeper)
        self._display = display
        self._refresh_ns = display.set_vsync(True)
        self._blocked = deque([self._refresh_ns is not None] * self.RECENT_FRAMES, maxlen=self.RECENT_FRAMES)
        self._woke_ns = clock.now_ns()

    def idle_ns(self) -> int:
        return 0 if self._display_sets_the_rate() else super().idle_ns()

    def deadline_ns(self) -> int:
        if self._refresh_ns and self._display_sets_the_rate():
            return self.start_ns + self._refresh_ns * 3 // 2  # A frame is late if it has missed a refresh.
        return super().deadline_ns()

    def wait(self) -> int | None:
        now_ns = self.clock.now_ns()
        if self._refresh_ns:
            # A present can also be just slow. It has waited only if the frame lasted about one refresh too.
            stretched = now_ns - self._woke_ns > self._refresh_ns * 3 // 4
            self._blocked.append(stretched and self._display.blocked_ns > _BLOCKED_NS)
        periods = None
        if self._display_sets_the_rate():
            self.restart(now_ns)
        else:
            periods = super().wait()
        self._woke_ns = self.clock.now_ns()
        return periods

    def _display_sets_the_rate(self) -> bool:
        return sum(self._blocked) > self.RECENT_FRAMES // 2
