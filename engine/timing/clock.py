"""What a pacer needs from a clock, and a clock that tests can drive."""

from typing import Protocol

MILLISECOND_NS = 1_000_000
SECOND_NS = 1_000_000_000


class Clock(Protocol):
    """Time is a Python int of nanoseconds, so it can neither wrap nor lose precision."""

    def now_ns(self) -> int: ...

    def cpu_ns(self) -> int:
        """Processor time that this process has used."""

    def delay_ms(self, duration_ms: int) -> None:
        """The coarse sleep: `SDL_Delay`."""

    def sleep_ns(self, duration_ns: int) -> None:
        """The fine sleep."""

    def spin_until(self, deadline_ns: int) -> None:
        """Stay on the processor until the deadline."""


class FakeClock:
    """A clock that moves only when told to, or when slept on. Every sleep ends `oversleep_ns` late."""

    def __init__(self, start_ns: int = 0, oversleep_ns: int = 0) -> None:
        self.oversleep_ns = oversleep_ns
        self._now_ns = start_ns
        self._cpu_ns = 0

    def now_ns(self) -> int:
        return self._now_ns

    def cpu_ns(self) -> int:
        return self._cpu_ns

    def delay_ms(self, duration_ms: int) -> None:
        self.sleep_ns(duration_ms * MILLISECOND_NS)

    def sleep_ns(self, duration_ns: int) -> None:
        if duration_ns < 0:
            raise ValueError("a negative sleep; SDL_Delay would hang for 49 days")
        self._now_ns += duration_ns + self.oversleep_ns

    def spin_until(self, deadline_ns: int) -> None:
        self.work_ns(max(deadline_ns - self._now_ns, 0))

    def work_ns(self, duration_ns: int) -> None:
        """Let time pass with the processor busy."""
        self._now_ns += duration_ns
        self._cpu_ns += duration_ns
