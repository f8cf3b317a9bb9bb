"""What the frames really took."""

from collections import Counter, deque
from itertools import accumulate, islice
from typing import Any

from engine.core.checks import number
from engine.timing.clock import MILLISECOND_NS, SECOND_NS, Clock

_HISTORY_FRAMES = 240
_HISTOGRAM_BITS = 13  # frame times are kept to 1 part in 4,096, which bounds the histogram


class FrameStats:
    """Measured frame times and processor use. For display: a game that acts on them cannot replay."""

    def __init__(self, clock: Clock) -> None:
        self.frames = 0
        self.late_frames = 0
        """Frames that were not ready by their deadline."""
        self.skipped_frames = 0
        """Slots of the schedule that passed with no frame."""
        self.history_ms: deque[float] = deque(maxlen=_HISTORY_FRAMES)
        """The latest frame times, oldest first."""
        self.fps_counted = 0
        """Frames in the last whole second."""
        self.cpu_percent = 0.0
        """Share of one core used in the last whole second."""
        self._clock = clock
        self._histogram: Counter[int] = Counter()
        self._start()

    @property
    def frame_ms(self) -> float:
        return self.history_ms[-1] if self.history_ms else 0.0

    @property
    def fps(self) -> float:
        """The rate that the last frame alone would give."""
        return 1000 / self.frame_ms if self.frame_ms else 0.0

    @property
    def fps_mean(self) -> float:
        """The rate over the last ten frames."""
        latest = list(islice(reversed(self.history_ms), 10))
        return 1000 * len(latest) / sum(latest) if any(latest) else 0.0

    @property
    def seconds(self) -> float:
        """Real time from the start of the first frame to the end of the last."""
        return (self._last_ns - self._start_ns) / SECOND_NS

    @property
    def cpu_seconds(self) -> float:
        """Processor time that the process has used."""
        return self._clock.cpu_ns() / SECOND_NS

    def summary(self) -> dict[str, Any]:
        """The whole run so far, as `--report` writes it."""
        # The first frame loads things, and no earlier one says when it was due: the rate counts from its end.
        steady_ns = self._last_ns - self._first_end_ns
        elapsed_ns = self._clock.now_ns() - self._first_end_ns
        cpu_ns = self._clock.cpu_ns() - self._first_end_cpu_ns
        return {
            "frames": self.frames,
            "seconds": self.seconds,
            "fps": (self.frames - 1) * SECOND_NS / steady_ns if steady_ns else self.fps,
            "cpu_percent": 100 * cpu_ns / elapsed_ns if elapsed_ns else 0.0,
            "frame_ms": {
                "p50": self.percentile_ms(50),
                "p99": self.percentile_ms(99),
                "max": self.percentile_ms(100),
            },
            "late_frames": self.late_frames,
            "skipped_frames": self.skipped_frames,
        }

    def percentile_ms(self, percent: float) -> float:
        """The frame time that `percent` of all frames stayed within; 100 gives the longest."""
        rank = number("percent", percent, 0, 100) / 100 * self.frames
        times_ns = sorted(self._histogram)
        counts = accumulate(self._histogram[time_ns] for time_ns in times_ns)
        found = (time_ns for time_ns, count in zip(times_ns, counts, strict=True) if count >= rank)
        return next(found, 0) / MILLISECOND_NS

    def _start(self) -> None:
        self._start_ns = self._first_end_ns = self._last_ns = self._second_ns = self._clock.now_ns()
        self._first_end_cpu_ns = self._second_cpu_ns = self._clock.cpu_ns()
        self._second_frames = 0

    def _count_frame(self, now_ns: int, late: bool, skipped: int) -> bool:
        """Returns whether this frame completed a second."""
        frame_ns, self._last_ns = now_ns - self._last_ns, now_ns
        self.frames += 1
        if self.frames == 1:
            self._first_end_ns, self._first_end_cpu_ns = now_ns, self._clock.cpu_ns()
        self.late_frames += late
        self.skipped_frames += skipped
        self.history_ms.append(frame_ns / MILLISECOND_NS)
        dropped_bits = max(frame_ns.bit_length() - _HISTOGRAM_BITS, 0)
        self._histogram[(frame_ns + (1 << dropped_bits >> 1)) >> dropped_bits << dropped_bits] += 1

        self._second_frames += 1
        # The frame nearest to the second closes it; else a microsecond of noise would count 31 at 30 fps.
        span_ns = now_ns - self._second_ns
        if span_ns + frame_ns // 2 < SECOND_NS:
            return False
        cpu_ns = self._clock.cpu_ns()
        self.fps_counted = round(self._second_frames * SECOND_NS / span_ns)
        self.cpu_percent = 100 * (cpu_ns - self._second_cpu_ns) / span_ns
        self._second_ns, self._second_cpu_ns, self._second_frames = now_ns, cpu_ns, 0
        return True
