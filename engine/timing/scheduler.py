"""Runs one state's tasks, in the order of their times and then of their making."""

from collections.abc import Callable
from heapq import heapify, heappop, heappush
from itertools import count
from typing import Any, TypeVar

from engine.core import checks
from engine.core.easing import EASINGS, Easing
from engine.core.numbering import Numbered
from engine.timing.game_time import SLACK
from engine.timing.tasks import Coroutine, Script, Task, Timer, Tween

T = TypeVar("T", bound=Task)


class Scheduler:
    def __init__(self) -> None:
        self.now = 0.0
        """The state's game time at the end of the current tick."""
        self._sleeping: list[tuple[float, int, float, Task]] = []  # due, order, when it began to sleep
        self._polled: list[tuple[float, Task]] = []
        self._tweens: list[Tween] = []
        self._tweened: dict[tuple[int, str], Tween] = {}
        self._order = count()
        self._sweep_at = 64

    def wake_at(self, due: float, task: Task) -> None:
        heappush(self._sleeping, (due, next(self._order), self.now, task))
        if len(self._sleeping) > self._sweep_at:  # cancelled timers must not pile up
            self._sleeping[:] = [entry for entry in self._sleeping if not entry[3].done]
            heapify(self._sleeping)
            self._sweep_at = 2 * len(self._sleeping) + 64

    def poll(self, task: Task) -> None:
        self._polled.append((self.now, task))

    def add_tween(self, tween: Tween) -> None:
        """It takes each attribute over from any older tween, which would otherwise fight it."""
        for name in tween.tracks:
            if older := self._tweened.get((id(tween.target), name)):
                older.tracks.pop(name, None)
                older.done = older.done or not older.tracks
            self._tweened[id(tween.target), name] = tween
        self._tweens.append(tween)

    def run(self) -> None:
        """What began to wait in this tick is not woken before the next."""
        if self._tweens:
            self._run_tweens()
        sleeping, now, too_new = self._sleeping, self.now, []
        while sleeping and sleeping[0][0] <= now + SLACK:
            entry = heappop(sleeping)
            if entry[2] == now:
                too_new.append(entry)
            elif not entry[3].done:
                entry[3]._run()
        for entry in too_new:
            heappush(sleeping, entry)
        if self._polled:
            polled, self._polled = self._polled, []
            for since, task in polled:
                if not task.done:
                    self.poll(task) if since == now else task._run()

    def _run_tweens(self) -> None:
        for tween in self._tweens:
            if not tween.done:
                tween._run()
        if ended := [tween for tween in self._tweens if tween.done]:
            self._tweens = [tween for tween in self._tweens if not tween.done]
            for tween in ended:
                for name in tween.tracks:
                    self._tweened.pop((id(tween.target), name), None)


class Timed(Numbered):
    """The ways to wait, for states and objects alike. They count game time, and end with their owner."""

    _tasks: list[Task] | None = None
    _sweep_tasks_at = 16

    def after(self, seconds: float, callback: Callable[[], object]) -> Task:
        """Call `callback()` once, in the first tick that is `seconds` or more from now."""
        return self._own(Timer(self._scheduler(), checks.number("seconds", seconds, 0), callback, repeats=False))

    def every(self, seconds: float, callback: Callable[[], object]) -> Task:
        """Call `callback()` each time that `seconds` have passed."""
        return self._own(Timer(self._scheduler(), checks.number("seconds", seconds, 0.001), callback, repeats=True))

    def tween(self, target: Any, seconds: float, /, ease: str | Easing = "linear", **goals: Any) -> Task:
        """Move attributes of `target` smoothly to their goals: `tween(door, 0.5, ease="out_quad", y=40)`.

        They can be numbers, tuples or lists of numbers, or colours. `ease` is the name of a curve, or a function
        from the share of the time to the share of the way. The tween ends where `ease(1)` puts it.
        """
        curve = ease if callable(ease) else EASINGS[checks.choice("ease", ease, EASINGS)]
        tween = Tween(self._scheduler(), target, checks.number("seconds", seconds, 0), curve, goals)
        self._scheduler().add_tween(tween)
        if isinstance(target, Timed) and target is not self and target._is_timed():
            target._own(tween)
        return self._own(tween)

    def script(self, script: Script) -> Task:
        """Run a generator up to its first `yield`, and on from there when what it yielded is over.

        It can yield seconds, a task, a function that will return true, or nothing to wait one tick.
        """
        task = self._own(Coroutine(self._scheduler(), script))
        if not task.done:
            task._run()
        return task

    def _scheduler(self) -> Scheduler:
        raise NotImplementedError

    def _is_timed(self) -> bool:
        """Whether it is on the stack or in a world, and so can own a task."""
        raise NotImplementedError

    def _own(self, task: T) -> T:
        if not self._is_timed():
            task.cancel()
            return task
        tasks = self._tasks or []
        if len(tasks) > self._sweep_tasks_at:
            tasks = [other for other in tasks if not other.done]
            self._sweep_tasks_at = 2 * len(tasks) + 16
        tasks.append(task)
        self._tasks = tasks
        return task

    def _end_tasks(self) -> None:
        tasks, self._tasks = self._tasks or [], None
        for task in tasks:
            task.cancel()
