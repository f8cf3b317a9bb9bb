"""Runs one state's timers, tweens and scripts. Jobs that are due at the same time run in the order of their making."""

from bisect import bisect_right
from collections.abc import Iterator
from heapq import heappop, heappush
from operator import attrgetter

from engine.timing.game_time import SLACK
from engine.timing.tasks import Job, Tween

_SLOTS_PER_SECOND = 16.0
_due = attrgetter("due")


class Timetable:
    """The jobs that sleep until a time.

    Time is cut into short slots, and a job joins the list of its slot. A slot is sorted only when its time comes, all
    at once. That is several times as fast as keeping every job in order.
    """

    def __init__(self) -> None:
        self._soon: list[Job] = []  # The jobs of the slots that have begun, in order.
        self._slots: dict[float, list[Job]] = {}
        self._slot_numbers: list[float] = []  # This is a heap.
        self._size, self._sweep_at = 0, 64

    def __len__(self) -> int:
        return self._size

    def add(self, job: Job) -> None:
        number = job.due * _SLOTS_PER_SECOND // 1.0
        if number in self._slots:
            self._slots[number].append(job)
        else:
            self._slots[number] = [job]
            heappush(self._slot_numbers, number)
        self._size += 1
        if self._size > self._sweep_at:
            self._sweep()

    def take_due(self, time: float) -> list[Job]:
        """Take out the jobs that are due by this time, in order."""
        soon, numbers = self._soon, self._slot_numbers
        while numbers and numbers[0] <= time * _SLOTS_PER_SECOND:
            soon += self._slots.pop(heappop(numbers))
            soon.sort(key=_due)  # The sort is stable, so jobs that are due at the same time keep their order.
        if not soon or soon[0].due > time:
            return []
        count = bisect_right(soon, time, key=_due)
        self._soon, self._size = soon[count:], self._size - count
        return soon[:count]

    def put_back(self, jobs: list[Job]) -> None:
        """These jobs were taken out last, and have not run."""
        self._soon[:0] = jobs
        self._size += len(jobs)

    def _sweep(self) -> None:
        """Without this, cancelled timers would use more and more memory."""
        slots = {number: [job for job in jobs if not job.done] for number, jobs in self._slots.items()}
        self._slots = {number: jobs for number, jobs in slots.items() if jobs}
        self._slot_numbers = sorted(self._slots)
        self._size = len(self._soon) + sum(map(len, self._slots.values()))
        self._sweep_at = 2 * self._size + 64


class Scheduler:
    def __init__(self) -> None:
        self.now = 0.0
        """The state's game time at the end of the current tick."""
        self.sleeping = Timetable()
        self._polled: list[tuple[float, Job]] = []
        self._tweens: list[Tween] = []
        self._tweened: dict[tuple[int, str], Tween] = {}
        self.next_wait: Wait | None = None
        """While this is set, it takes the next job that asks to be polled."""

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
        now = self.now
        if due := self.sleeping.take_due(now + SLACK):
            self._wake(due)
        if self._polled:
            polled, self._polled = iter(self._polled), []
            try:
                for since, job in polled:
                    if not job.done:
                        self.poll(job) if since == now else job.run()
            finally:
                self._polled += polled  # If a job has raised an error, those after it still wait.

    def _wake(self, due: list[Job]) -> None:
        now, jobs, too_new = self.now, iter(due), []
        try:
            for job in jobs:
                if job.asleep_since == now:
                    too_new.append(job)
                elif not job.done:
                    job.run()
        finally:
            too_new += jobs  # If a job has raised an error, those after it are still due.
            if too_new:
                self.sleeping.put_back(too_new)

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
