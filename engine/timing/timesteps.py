"""Turns the time that a frame took into a number of ticks."""

import math

TIMESTEPS = ("fixed", "lockstep", "variable")
"""The names of the ways in which game time can advance. Give one to `Engine` as `timestep`."""
EXTRA_TICKS = 4
"""A frame runs at most this many ticks more than its normal number.

Without a limit, a slow frame would cause more ticks, and those would make the next frame even slower.
"""
LONGEST_DT = 0.1
_ROUNDING_TICKS = 1e-7


class FixedTimestep:
    """The timestep `fixed`: every tick has the same length, whatever the frame rate is."""

    def __init__(self) -> None:
        self._lead_ticks = 0.0  # How many ticks the game is ahead of the frame. It is from 0 to below 1.

    @property
    def alpha(self) -> float:
        """Where the frame lies between the last two ticks, above 0 and up to 1."""
        return 1.0 - self._lead_ticks

    def advance(self, seconds: float, tick_rate: float, fps: float) -> int:
        """Return how many ticks a frame of this length runs."""
        owed = seconds * tick_rate - self._lead_ticks
        # Rounding up keeps the game just ahead of the picture. So when fps equals tick_rate, there is no lag.
        ticks = max(math.ceil(owed - _ROUNDING_TICKS), 0)
        self._lead_ticks = ticks - owed if ticks - owed > _ROUNDING_TICKS else 0.0
        return min(ticks, math.ceil(tick_rate / fps - _ROUNDING_TICKS) + EXTRA_TICKS)


def variable_dt(measured_ns: int, fps: float) -> float:
    """Return the `dt` of the timestep `variable`, which is the measured time in whole microseconds.

    It is never zero. It also has an upper limit, so the game does not jump after a stall.
    """
    return min(max(round(measured_ns / 1000), 1) / 1e6, max(LONGEST_DT, 1.25 / fps))
