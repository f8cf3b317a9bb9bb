"""What a pacer needs from a clock, and a fake clock for tests."""

from typing import Protocol

MILLISECOND_NS = 1_000_000
SECOND_NS = 1_000_000_000


class Clock(Protocol):
    """A source of time. A time is a Python int of nanoseconds, so it cannot overflow or lose precision."""

    def now_ns(self) -> int:
        """Return the current time."""

    def cpu_ns(self) -> int:
        """Return the processor time that this process has used."""

    def delay_ms(self, duration_ms: int) -> None:
        """Sleep for whole milliseconds, as `SDL_Delay` does. This is the coarse sleep."""

    def sleep_ns(self, duration_ns: int) -> None:
        """Sleep for a time that can be less than a millisecond. This is the fine sleep."""

    def spin_until(self, deadline_ns: int) -> None:
        """Wait until the deadline in a loop that keeps the processor busy. This is called spinning."""


class FakeClock:
    """A clock for tests. A sleep takes no real time, and only moves the clock forward.

    A `Harness` makes one for you. All times are in nanoseconds, unless the name ends in `_ms`.

    Example:
        with Engine("Test", headless=True, clock=FakeClock()) as game:
            game.run(State())  # This runs as fast as it can, but `game.stats` reports 60 fps.
    """

    def __init__(self, start_ns: int = 0, oversleep_ns: int = 0) -> None:
        """Make a clock that stands still until something sleeps or works on it.

        Args:
            start_ns: The time at which the clock starts.
            oversleep_ns: How much later than asked each sleep ends. Real sleeps always end a little late.
        """
        self.oversleep_ns = oversleep_ns
        """How much later than asked each sleep ends, in nanoseconds."""
        self._now_ns = start_ns
        self._cpu_ns = 0

    def now_ns(self) -> int:
        """Return the clock's current time."""
        return self._now_ns

    def cpu_ns(self) -> int:
        """Return how much time has passed in `work_ns` and `spin_until`. It counts as processor time."""
        return self._cpu_ns

    def delay_ms(self, duration_ms: int) -> None:
        """Act as `SDL_Delay`: move the clock forward, as `sleep_ns` does.

        Args:
            duration_ms: The length of the sleep in milliseconds.
        """
        self.sleep_ns(duration_ms * MILLISECOND_NS)

    def sleep_ns(self, duration_ns: int) -> None:
        """Move the clock forward by the length of a sleep, plus `oversleep_ns`.

        Args:
            duration_ns: The length of the sleep.

        Raises:
            ValueError: The length is negative.
        """
        if duration_ns < 0:
            raise ValueError("a negative sleep; SDL_Delay would hang for 49 days")
        self._now_ns += duration_ns + self.oversleep_ns

    def spin_until(self, deadline_ns: int) -> None:
        """Move the clock forward to an exact time, with the processor busy.

        Args:
            deadline_ns: The time to reach. If it has already passed, nothing happens.
        """
        self.work_ns(max(deadline_ns - self._now_ns, 0))

    def work_ns(self, duration_ns: int) -> None:
        """Move the clock forward with the processor busy. Use it to act as a slow `update` or `draw`.

        Args:
            duration_ns: The length of the work.
        """
        self._now_ns += duration_ns
        self._cpu_ns += duration_ns
