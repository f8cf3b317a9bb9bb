"""The real clock."""

import time

from engine.sdl.library import sdl2
from engine.timing.clock import SECOND_NS


class SystemClock:
    # `time.monotonic` is not used, because on Windows before Python 3.13 it moves in steps of 15.6 ms.
    def now_ns(self) -> int:
        return time.perf_counter_ns()

    def cpu_ns(self) -> int:
        return time.process_time_ns()

    def delay_ms(self, duration_ms: int) -> None:
        sdl2.SDL_Delay(max(duration_ms, 0))  # SDL would read a negative wait as 49 days.

    def sleep_ns(self, duration_ns: int) -> None:
        time.sleep(duration_ns / SECOND_NS)

    def spin_until(self, deadline_ns: int) -> None:
        now_ns = time.perf_counter_ns
        while now_ns() < deadline_ns:
            pass
