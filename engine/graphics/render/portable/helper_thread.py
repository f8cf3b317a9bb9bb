"""One thread that runs jobs in turn. `concurrent.futures` would do, but importing it takes a third of a frame."""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread


class HelperThread:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._outcomes: SimpleQueue[Exception | None] = SimpleQueue()
        self._unfinished = 0
        self._thread = Thread(target=self._work, name="steadyloop-band", daemon=True)
        self._thread.start()

    def start(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)
        self._unfinished += 1

    def wait(self) -> None:
        """For all jobs; then raise what one of them raised."""
        failure = None
        while self._unfinished:
            failure = self._outcomes.get() or failure
            self._unfinished -= 1
        if failure:
            raise failure

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        while job := self._jobs.get():
            try:
                job()
                self._outcomes.put(None)
            except Exception as error:
                self._outcomes.put(error)
