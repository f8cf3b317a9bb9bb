"""Runs one state's timers, tweens and scripts. Jobs that are due at the same time run in the order of their making."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import count

from engine.timing.game_time import SLACK
from engine.timing.tasks import Job, Tween


class Scheduler:
    def __init__(self) -> None:
        self.now = 0.0
        """The state's game time at the end of the current tick."""
        # This is a heap. An entry holds when the job is due, its order, and when it began to wait.
        self._sleeping: list[tuple[float, int, float, Job]] = []
        self._polled: list[tuple[float, Job]] = []
        self._tweens: list[Tween] = []
        self._tweened: dict[tuple[int, str], Tween] = {}
        self._order = count()
        self._sweep_at = 64
        self.next_wait: Wait | None = None
        """While this is set, it takes the next job that asks to be polled."""

    def wake_at(self, due: float, job: Job) -> None:
        heappush(self._sleeping, (due, next(self._order), self.now, job))
        if len(self._sleeping) > self._sweep_at:  # Otherwise cancelled timers would use more and more memory.
            self._sleeping[:] = [entry for entry in self._sleeping if not entry[3].done]
            heapify(self._sleeping)
            self._sweep_at = 2 * len(self._sleeping) + 64

    def poll(self, job: Job) -> None:
        """Run the job once in the next tick."""
        if self.next_wait is None:
            self._polled.append((self.now, job))
        else:
            self.next_wait.job, self.next_wait = job, None

    def add_tween(self, tween: Tween) -> None:
        """The tween takes its attributes over from older tweens, so that only one tween sets each attribute."""
        for name in tween.tracks:
            if older := self._tweened.get((id(tween.target), name)):
                older.tracks.pop(name, None)
                older.done = older.done or not older.tracks
            self._tweened[id(tween.target), name] = tween
        self._tweens.append(tween)

    def run(self) -> None:
        """Run what is due. A job that began to wait in this tick does not run before the next tick."""
        if self._tweens:
            self._run_tweens()
        sleeping, now, too_new = self._sleeping, self.now, []
        while sleeping and sleeping[0][0] <= now + SLACK:
            entry = heappop(sleeping)
            if entry[2] == now:
                too_new.append(entry)
            elif not entry[3].done:
                entry[3].run()
        for entry in too_new:
            heappush(sleeping, entry)
        if self._polled:
            polled, self._polled = self._polled, []
            for since, job in polled:
                if not job.done:
                    self.poll(job) if since == now else job.run()

    def _run_tweens(self) -> None:
        for tween in self._tweens:
            if not tween.done:
                tween.run()
        if ended := [tween for tween in self._tweens if tween.done]:
            self._tweens = [tween for tween in self._tweens if not tween.done]
            for tween in ended:
                for name in tween.tracks:
                    self._tweened.pop((id(tween.target), name), None)


class Wait:
    """Holds a script until something ends the wait. Unlike a condition, it needs no tick of the script's state."""

    def __init__(self, scheduler: Scheduler) -> None:
        self.job: Job | None = None
        self._scheduler = scheduler
        self._is_over = False

    def __iter__(self) -> Iterator[object]:
        """A script waits with `yield from`."""
        if self._is_over:
            return
        self._scheduler.next_wait = self
        try:
            yield lambda: self._is_over
        finally:
            if self._scheduler.next_wait is self:  # The script was cancelled before it could ask to be polled.
                self._scheduler.next_wait = None

    def end(self, at_once: bool) -> None:
        """The script goes on now, or else in the next tick of its state."""
        job, self.job, self._is_over = self.job, None, True
        if job is not None and not job.done:
            job.run() if at_once else self._scheduler.poll(job)


class JobOwner:
    """The jobs of one state or object. They are cancelled when their owner ends."""

    __slots__ = ("_sweep_at", "alive", "jobs")

    def __init__(self, alive: bool) -> None:
        self.alive = alive
        """Whether the state is on the stack, or the object is spawned and not destroyed."""
        self.jobs: list[Job] | None = None
        """Most objects never have a job, so the list is made only when it is needed."""

    def own(self, job: Job) -> None:
        if not self.alive:
            job.cancel()
            return
        if self.jobs is None:
            self.jobs, self._sweep_at = [], 16
        elif len(self.jobs) > self._sweep_at:  # Otherwise finished jobs would use more and more memory.
            self.jobs = [other for other in self.jobs if not other.done]
            self._sweep_at = 2 * len(self.jobs) + 16
        self.jobs.append(job)

    def end(self) -> None:
        """Cancel all jobs, and any that are added later."""
        self.alive = False
        if jobs := self.jobs:
            self.jobs = None
            for job in jobs:
                job.cancel()
