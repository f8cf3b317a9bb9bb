"""Things that take game time: timers, tweens and scripts."""

from __future__ import annotations

from collections.abc import Callable, Generator
from numbers import Real
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any

from engine.core import checks
from engine.core.color import Color, Overshoot, OvershootList, OvershootTuple
from engine.core.easing import Easing
from engine.core.errors import EngineError, suggestion
from engine.core.numbering import Numbered
from engine.timing.game_time import SLACK

if TYPE_CHECKING:
    from engine.timing.scheduler import Scheduler

Script = Generator[Any, None, Any]
"""The type of what `script` takes: a call of a function that uses `yield`."""
_ROUNDING = 1e-6  # An ease that ends this near to 0 or 1 is meant to end there.


class Task(Numbered):
    """A running timer, tween or script. `after`, `every`, `tween` and `script` return one.

    A script can wait for a task with `yield`.

    Example:
        self.blinking = self.every(0.5, self.blink)
        self.after(3, self.blinking.cancel)
    """

    def __init__(self, job: Job) -> None:
        """The engine makes this. Call `after`, `every`, `tween` or `script` on a state or an object."""
        self.__engine__ = job

    @property
    def done(self) -> bool:
        """Whether the task has finished, has been cancelled, or has ended with its owner."""
        return self.__engine__.done

    def cancel(self) -> None:
        """Stop the task. A tween leaves its attributes as they are now. This is safe when the task is done, too."""
        self.__engine__.cancel()


class Job:
    """The work behind a `Task`, which the scheduler runs."""

    def __init__(self, scheduler: Scheduler) -> None:
        self.done = False
        self.due = self.asleep_since = 0.0
        """The game times at which a sleeping job is to run, and at which it began to wait."""
        self._scheduler = scheduler

    def cancel(self) -> None:
        self.done = True

    def sleep(self, seconds: float) -> None:
        self.asleep_since = self._scheduler.now
        self.due = self.asleep_since + seconds
        self._scheduler.sleeping.add(self)

    def run(self) -> None:
        """Called when the job is due. For a tween, and for a script that waits for a condition, that is every tick."""
        raise NotImplementedError


class Timer(Job):
    def __init__(self, scheduler: Scheduler, seconds: float, callback: Callable[[], object], repeats: bool) -> None:
        super().__init__(scheduler)
        if not callable(callback):
            raise EngineError(
                f"A timer needs a function, not {brief(callback)}. Leave out the brackets after its name."
            )
        self._seconds, self._callback, self._repeats = seconds, callback, repeats
        self._start, self._round = scheduler.now, 1.0
        self.sleep(seconds)

    def run(self) -> None:
        now = self._scheduler.now
        while self.due <= now + SLACK:  # One tick can have several calls.
            self.done = not self._repeats
            self._callback()
            if self.done:
                return
            # Each time is counted from the start, so rounding errors do not add up.
            self._round += 1.0
            self.due = self._start + self._round * self._seconds
        self.asleep_since = now
        self._scheduler.sleeping.add(self)


class Tween(Job):
    def __init__(self, scheduler: Scheduler, target: Any, seconds: float, ease: Easing, goals: dict[str, Any]) -> None:
        super().__init__(scheduler)
        if not goals:
            raise EngineError("A tween needs something to change, as in tween(door, 0.5, y=40).")
        self.target = target
        self.tracks = {name: _track(target, name, goal) for name, goal in goals.items()}
        self._start, self._seconds, self._ease = scheduler.now, seconds, ease
        scheduler.add_tween(self)

    def run(self) -> None:
        elapsed = self._scheduler.now - self._start
        self.done = elapsed + SLACK >= self._seconds
        share = self._ease(1.0 if self.done else elapsed / self._seconds)
        if type(share) is not float or not -1e30 < share < 1e30:
            share = checks.number("What the ease function returns", share)
        for name, (start, end, rebuild) in self.tracks.items():
            if self.done and abs(share - 1) < _ROUNDING:
                value = end
            elif self.done and abs(share) < _ROUNDING:  # The ease goes to the goal and back.
                value = start
            elif rebuild is None:
                value = start + (end - start) * share
            else:
                value = rebuild([a + (b - a) * share for a, b in zip(start, end, strict=True)])
            setattr(self.target, name, value)


def _track(target: Any, name: str, goal: Any) -> tuple[Any, Any, Any]:
    """One attribute's start and end, and a function that makes a value from a list of numbers (None for a number)."""
    if not hasattr(target, name):
        hint = suggestion(name, dir(target)) or " Give it a starting value first."
        raise EngineError(f"Cannot tween {type(target).__name__}.{name}: there is no such attribute.{hint}")
    start = getattr(target, name)
    if name == "tint" and start is None:
        start = "white"
    elif name == "scale" and isinstance(start, Real) != isinstance(goal, Real):  # One factor stands for both of a pair.
        start, goal = ((value, value) if isinstance(value, Real) else value for value in (start, goal))
    could_be_colors = _could_be_color(start) and _could_be_color(goal)
    if isinstance(start, str | Color) or isinstance(goal, str | Color) or (could_be_colors and len(start) != len(goal)):
        return Color.of(start), Color.of(goal), _nearest_color
    if isinstance(start, tuple | list):
        checks.numbers(f"The goal for {name}", goal, len(checks.numbers(name, start, len(start))))
        if isinstance(start, list):  # The start is copied, because the game can change its list in the meantime.
            return start.copy(), list(goal), _marked_list if could_be_colors else list
        rebuild = getattr(start, "_make", _marked_tuple if could_be_colors else tuple)
        return start, rebuild(goal), rebuild
    checks.number(f"The goal for {name}", goal)
    return checks.number(f"{type(target).__name__}.{name}", start), goal, None


def _could_be_color(value: Any) -> bool:
    if not hasattr(value, "__len__") or len(value) not in (3, 4):
        return False
    return isinstance(value, Overshoot) or all(isinstance(part, Real) and 0 <= float(part) <= 255 for part in value)


def _nearest_color(parts: list[float]) -> Color:
    return Color(*(min(max(round(part), 0), 255) for part in parts))


def _marked_tuple(parts: list[float]) -> tuple[float, ...]:
    return tuple(parts) if min(parts) >= 0 and max(parts) <= 255 else OvershootTuple(parts)


def _marked_list(parts: list[float]) -> list[float]:
    return parts if min(parts) >= 0 and max(parts) <= 255 else OvershootList(parts)


class Coroutine(Job):
    def __init__(self, scheduler: Scheduler, script: Script) -> None:
        super().__init__(scheduler)
        if not isinstance(script, Generator):
            raise EngineError(
                f"script takes a call of a function that uses yield, as in script(intro()), not {brief(script)}."
            )
        self._script = script
        self._condition: Callable[[], object] | None = None

    def cancel(self) -> None:
        self.done = True
        if not self._script.gi_running:  # type: ignore[attr-defined]
            self._script.close()  # Its `finally` blocks run now, and not whenever the garbage collector frees it.

    def run(self) -> None:
        if self._condition and not self._condition():
            self._scheduler.poll(self)
            return
        try:
            awaited = next(self._script)
        except BaseException as end:
            self.done = True
            if isinstance(end, StopIteration):
                return
            raise
        self._condition = None
        if self.done:  # The script has cancelled itself, or destroyed its owner.
            self._script.close()
        elif isinstance(awaited, Real) and not isinstance(awaited, bool):
            self.sleep(checks.number("The seconds to wait", awaited, 0))
        elif awaited is None or isinstance(awaited, Task) or callable(awaited):
            self._condition = (lambda: awaited.done) if isinstance(awaited, Task) else awaited
            self._scheduler.poll(self)
        else:
            self.cancel()
            raise EngineError(
                f"A script can yield seconds, a tween or other task, a function to wait for, or nothing, "
                f"not {brief(awaited)}. To run another script inside it, use `yield from`."
            )
