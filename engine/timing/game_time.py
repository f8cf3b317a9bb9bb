"""Game time, as opposed to real time: it moves only in ticks."""

from typing import Protocol
from weakref import WeakSet

SLACK = 1e-7
"""Seconds. Sums of dt are inexact: without this, six ticks of 1/60 would fall short of 0.1 s."""


class Interpolated(Protocol):
    def remember(self) -> None:
        """Note where things are before a tick moves them."""


class GameTime:
    """The engine's count of ticks, and the things outside any world that follow it."""

    def __init__(self) -> None:
        self.ticks = 0
        self.seconds = 0.0
        self.interpolated: WeakSet[Interpolated] = WeakSet()
        self.stopwatch = Stopwatch(self)
        """The top state's stopwatch. An animation runs on the one that is current when it is made."""

    def remember_positions(self) -> None:
        if self.interpolated:
            for batch in list(self.interpolated):
                batch.remember()

    def advance(self, dt: float) -> None:
        """Count one tick."""
        self.ticks += 1
        self.seconds += dt


class Stopwatch:
    """Counts the game time in which its state was not covered."""

    def __init__(self, game_time: GameTime) -> None:
        self._game_time = game_time
        self._origin = (game_time.ticks, game_time.seconds)
        self._paused_at: tuple[int, float] | None = None

    @property
    def ticks(self) -> int:
        return self._paused_at[0] if self._paused_at else self._game_time.ticks - self._origin[0]

    @property
    def seconds(self) -> float:
        return self._paused_at[1] if self._paused_at else self._game_time.seconds - self._origin[1]

    def pause(self) -> None:
        self._paused_at = (self.ticks, self.seconds)

    def resume(self) -> None:
        self._origin = (self._game_time.ticks - self.ticks, self._game_time.seconds - self.seconds)
        self._paused_at = None
