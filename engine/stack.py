"""The stack of states, and the moment at which it may change."""

from collections import deque
from collections.abc import Callable
from functools import partial
from reprlib import repr as brief
from typing import Any

from engine.core.errors import EngineError
from engine.state import State
from engine.timing.timeline import Stopwatch, Timeline


class StateStack:
    """A change that is asked for in mid-tick waits for the end of the tick, so no state vanishes under itself."""

    def __init__(self, timeline: Timeline, attach: Callable[[State], None], changed: Callable[[State], None]) -> None:
        self.states: list[State] = []
        self.requests: deque[Callable[[], None]] = deque()
        self._timeline = timeline
        self._attach = attach
        self._changed = changed
        self._stopwatches: list[Stopwatch] = []

    def visible(self) -> list[State]:
        """Bottom first."""
        lowest = len(self.states) - 1
        while lowest > 0 and self.states[lowest].transparent:
            lowest -= 1
        return self.states[lowest:]

    def push(self, state: State) -> None:
        self.requests.append(partial(self._push, _checked(state)))

    def pop(self, result: Any) -> None:
        self.requests.append(partial(self._pop, result))

    def change(self, state: State) -> None:
        self.requests.append(partial(self._change, _checked(state)))

    def apply(self) -> None:
        """Also applies what `enter`, `exit` and `resume` ask for meanwhile."""
        try:
            while self.requests:
                self.requests.popleft()()
                if self.states:
                    self._changed(self.states[-1])
        finally:
            self.requests.clear()

    def close(self) -> None:
        """Exit every state from the top down, even if one of them raises."""
        if self.states:
            try:
                self._exit()
            finally:
                self.close()

    def _push(self, state: State) -> None:
        self._refuse_twice(state, self.states)
        if self.states:
            if not callable(self.states[-1].pause):
                raise EngineError(
                    f"{type(self.states[-1]).__name__}.pause hides State's method of that name. Rename it."
                )
            self.states[-1].pause()
            self.states[-1].input._cover()
            self._stopwatches[-1].pause()
        self._enter(state)

    def _pop(self, result: Any) -> None:
        if self.states:
            self._exit()
            self._uncover(result)

    def _change(self, state: State) -> None:
        self._refuse_twice(state, self.states[:-1])
        if self.states:
            self._exit()
        self._enter(state)

    def _enter(self, state: State) -> None:
        self._attach(state)
        self._timeline.stopwatch = Stopwatch(self._timeline)
        self.states.append(state)
        self._stopwatches.append(self._timeline.stopwatch)
        try:
            state.enter()
        except BaseException:
            # It never came in whole, so it gets no `exit`, which would only hide this error with another.
            self.states.pop()
            self._stopwatches.pop()
            self._uncover(None)
            raise

    def _exit(self) -> None:
        state = self.states[-1]
        self._stopwatches[-1].resume()  # a sprite that the next state takes over keeps running
        try:
            state.exit()
            state.world._close()
        finally:
            state.audio._end_loops_of(state)
            self.states.pop()
            self._stopwatches.pop()

    def _uncover(self, result: Any) -> None:
        if self.states:
            self._timeline.stopwatch = self._stopwatches[-1]
            self._timeline.stopwatch.resume()
            self.states[-1].input._uncover()
            self.states[-1].world._remember()  # it has not moved in this tick, so it must not glide
            self.states[-1].camera._remember()
            self.states[-1].resume(result)

    @staticmethod
    def _refuse_twice(state: State, states: list[State]) -> None:
        if any(state is other for other in states):
            raise EngineError(f"This {type(state).__name__} is on the stack already. Push a new one.")


def _checked(state: Any) -> State:
    if not isinstance(state, State):
        hint = f" Add the brackets: {state.__name__}()." if isinstance(state, type) else ""
        raise EngineError(f"Expected an instance of a State subclass, not {brief(state)}.{hint}")
    return state
