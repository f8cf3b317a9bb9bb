"""Measures how long the frames really took."""

from collections import Counter, deque
from itertools import accumulate, islice
from typing import Any

from engine.core.checks import number
from engine.timing.clock import MILLISECOND_NS, SECOND_NS, Clock

_HISTORY_FRAMES = 240
_HISTOGRAM_BITS = 13  # Frame times are rounded to 1 part in 4,096, which keeps the histogram small.


class FrameCounter:
    """Adds up the frames. `FrameStats` shows the totals to a game."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.frames = self.late_frames = self.skipped_frames = self.fps_counted = 0
        self.cpu_percent = 0.0
        self.history_ms: deque[float] = deque(maxlen=_HISTORY_FRAMES)
        self.histogram: Counter[int] = Counter()
        """How many frames took each length of time, in nanoseconds."""
        self.start()

    def start(self) -> None:
        """Note that the first frame begins now."""
        self.start_ns = self.first_end_ns = self.last_end_ns = self._second_ns = self.clock.now_ns()
        self.first_end_cpu_ns = self._second_cpu_ns = self.clock.cpu_ns()
        self._second_frames = 0

    def count_frame(self, now_ns: int, late: bool, skipped: int) -> bool:
        """Count a frame that has ended. Return whether another whole second has passed."""
        frame_ns, self.last_end_ns = now_ns - self.last_end_ns, now_ns
        self.frames += 1
        if self.frames == 1:
            self.first_end_ns, self.first_end_cpu_ns = now_ns, self.clock.cpu_ns()
        self.late_frames += late
        self.skipped_frames += skipped
        self.history_ms.append(frame_ns / MILLISECOND_NS)
        dropped_bits = max(frame_ns.bit_length() - _HISTOGRAM_BITS, 0)
        self.histogram[(frame_ns + (1 << dropped_bits >> 1)) >> dropped_bits << dropped_bits] += 1
        return self._count_in_second(now_ns, frame_ns)

    def _count_in_second(self, now_ns: int, frame_ns: int) -> bool:
        self._second_frames += 1
        # The frame that ends nearest to the second completes it. Otherwise a little noise would count 31 at 30 fps.
        span_ns = now_ns - self._second_ns
        if span_ns + frame_ns // 2 < SECOND_NS:
            return False
        cpu_ns = self.clock.cpu_ns()
        self.fps_counted = round(self._second_frames * SECOND_NS / span_ns)
        self.cpu_percent = 100 * (cpu_ns - self._second_cpu_ns) / span_ns
        self._second_ns, self._second_cpu_ns, self._second_frames = now_ns, cpu_ns, 0
        return True


class FrameStats:
    """The measured frame times and use of the processor, in `game.stats`.

    They differ in every run. So you may show them, but a game that acts on them cannot be replayed.
    """

    def __init__(self, counter: FrameCounter) -> None:
        """The engine makes this. Use `game.stats`."""
        self._counter = counter

    @property
    def frames(self) -> int:
        """How many frames have been completed."""
        return self._counter.frames

    @property
    def late_frames(self) -> int:
        """How many frames were not ready when it was time to show them."""
        return self._counter.late_frames

    @property
    def skipped_frames(self) -> int:
        """How many frames were left out, because an earlier frame took their whole time."""
        return self._counter.skipped_frames

    @property
    def history_ms(self) -> deque[float]:
        """The lengths of the last 240 frames in milliseconds. The oldest comes first."""
        return self._counter.history_ms

    @property
    def frame_ms(self) -> float:
        """The length of the last frame in milliseconds."""
        return self.history_ms[-1] if self.history_ms else 0.0

    @property
    def fps(self) -> float:
        """The frame rate, worked out from the last frame alone."""
        return 1000 / self.frame_ms if self.frame_ms else 0.0

    @property
    def fps_mean(self) -> float:
        """The frame rate, worked out from the last ten frames."""
        latest = list(islice(reversed(self.history_ms), 10))
        return 1000 * len(latest) / sum(latest) if any(latest) else 0.0

    @property
    def fps_counted(self) -> int:
        """The number of frames in the last whole second."""
        return self._counter.fps_counted

    @property
    def seconds(self) -> float:
        """The real time from the start of the first frame to the end of the last one, in seconds."""
        return (self._counter.last_end_ns - self._counter.start_ns) / SECOND_NS

    @property
    def cpu_percent(self) -> float:
        """How much of one processor core the game used in the last whole second. 100 is the whole core."""
        return self._counter.cpu_percent

    @property
    def cpu_seconds(self) -> float:
        """The seconds of processor time that the program has used since it started."""
        return self._counter.clock.cpu_ns() / SECOND_NS

    def summary(self) -> dict[str, Any]:
        """Return the figures of the whole run so far as a dict, in the form that `--report` writes."""
        # The first frame loads files and has no deadline. So the rate is measured from the end of that frame.
        counter = self._counter
        steady_ns = counter.last_end_ns - counter.first_end_ns
        elapsed_ns = counter.clock.now_ns() - counter.first_end_ns
        cpu_ns = counter.clock.cpu_ns() - counter.first_end_cpu_ns
        return {
            "frames": self.frames,
            "seconds": self.seconds,
            "fps": (self.frames - 1) * SECOND_NS / steady_ns if steady_ns else self.fps,
            "cpu_percent": 100 * cpu_ns / elapsed_ns if elapsed_ns else 0.0,
            "frame_ms": {"p50": self.percentile_ms(50), "p99": self.percentile_ms(99), "max": self.percentile_ms(100)},
            "late_frames": self.late_frames,
            "skipped_frames": self.skipped_frames,
        }

    def percentile_ms(self, percent: float) -> float:
        """Return the length in milliseconds that a given share of all frames did not exceed.

        Args:
            percent: The share, from 0 to 100. 50 gives the usual frame, and 100 gives the longest.
        """
        rank, histogram = number("percent", percent, 0, 100) / 100 * self.frames, self._counter.histogram
        times_ns = sorted(histogram)
        counts = accumulate(histogram[time_ns] for time_ns in times_ns)
        found = (time_ns for time_ns, count in zip(times_ns, counts, strict=True) if count >= rank)
        return next(found, 0) / MILLISECOND_NS
