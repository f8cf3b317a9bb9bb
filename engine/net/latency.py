"""Measures how long packets take."""

from collections import deque

_SAMPLES = 300  # These cover about five seconds, so that one bad moment changes little.
_SAMPLES_TO_BEGIN = 10
_REFRESH_EVERY = 15


class Latency:
    """All times are in seconds. They include the wait for the frame that reads a packet, because input waits too."""

    def __init__(self) -> None:
        self.usual = 0.0
        """The time that a packet usually takes in one direction."""
        self.slow = 0.0
        """The time within which nearly all packets arrive."""
        self._round_trips: deque[float] = deque(maxlen=_SAMPLES)
        self._count = 0

    @property
    def is_known(self) -> bool:
        return self._count >= _SAMPLES_TO_BEGIN

    def add(self, round_trip: float) -> None:
        self._round_trips.append(round_trip)
        self._count += 1
        if self._count <= _SAMPLES_TO_BEGIN or self._count % _REFRESH_EVERY == 0:
            # Percentiles are used because a single packet that waited for a level to load would spoil a mean.
            ordered = sorted(self._round_trips)
            low, median, high = (ordered[int(len(ordered) * share)] for share in (0.1, 0.5, 0.9))
            self.usual = median / 2
            self.slow = self.usual + (high - low) / 2
