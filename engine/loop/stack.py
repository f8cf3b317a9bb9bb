"""The stack of states, and the hooks that a push, a pop and a change call."""

from collections.abc import Callable
from typing import Any

from engine.core.errors import EngineError
from engine.state import State
from engine.timing.game_time import GameTime, Stopwatch


class StateStack:
    """The methods change the stack at once. `StateChanges` decides when that is safe."""

    def __init__(self, game_time: GameTime, attach: Callable[[State], None], detach: Callable[[State], None]) -> None:
        self.states: list[State] = []
        """The bottom state comes first."""
        self.is_pausing = False
        """Whether the top state's `pause` is running."""
        self._set_aside = 0  # This many states at the bottom are the player's own, and lie under an online match.
        self._on_return: Callable[[], None] | None = None
        self._game_time = game_time
        self._attach = attach
        self._detach = detach
        self._stopwatches: list[Stopwatch] = []

    @property
    def top(self) -> State | None:
        return self.states[-1] if self.states else None

    @property
    def in_play(self) -> list[State]:
        """The states, without those that lie under a match."""
        return self.states[self._set_aside :]

    def set_aside_until_popped(self, on_return: Callable[[], None]) -> None:
        """Hide the present states. When all states that come later have been popped, call `on_return`."""
        if self.states:
            self._cover()
        self._set_aside, self._on_return = len(self.states), on_return

    def visible(self) -> list[State]:
        """The top state, and the states that are visible under it. The lowest comes first."""
        lowest = len(self.states) - 1
        while lowest > self._set_aside and self.states[lowest].transparent:
            lowest -= 1
        return self.states[lowest:]

    def push(self, state: State) -> None:
        _refuse_twice(state, self.states)
        if self.in_play:
            self._cover()
        self._enter(state)

    def pop(self, result: Any) -> None:
        if self.states:
            self._exit()
            self._uncover(result)

    def change(self, state: State) -> None:
        _refuse_twice(state, self.states[:-1])
        if self.in_play:
            self._exit()
        self._enter(state)

    def exit_all(self) -> None:
        """Exit every state from the top down, even if one of them raises."""
        if self.states:
            try:
                self._end_match_if_over()  # The states under a match must exit with their own saves.
                self._exit()
            finally:
                self.exit_all()

    def _enter(self, state: State) -> None:
        self._attach(state)
        self.states.append(state)
        self._stopwatches.append(Stopwatch(self._game_time))
        self._game_time.stopwatch = self._stopwatches[-1]
        try:
            state.enter()
        except BaseException:
            # The state is only half set up, so its `exit` would only hide this error behind another one.
            self.states.pop()
            self._stopwatches.pop()
            self._uncover(None)
            raise

    def _exit(self) -> None:
        state = self.states[-1]
        self._stopwatches[-1].resume()  # A sprite that the next state takes over must keep running.
        try:
            state.exit()
            state.__engine__.end()
            state.world.__engine__.close()
        finally:
            self._detach(state)
            self.states.pop()
            self._stopwatches.pop()

    def _cover(self) -> None:
        state = self.states[-1]
        if not callable(state.pause):
            raise EngineError(f"{type(state).__name__}.pause hides State's method of that name. Rename it.")
        self.is_pausing = True
        try:
            state.pause()
        finally:
            self.is_pausing = False
        state.input.__engine__.cover()
        self._stopwatches[-1].pause()

    def _end_match_if_over(self) -> None:
        if self._on_return and not self.in_play:
            on_return, self._on_return, self._set_aside = self._on_return, None, 0
            on_return()

    def _uncover(self, result: Any) -> None:
        self._end_match_if_over()
        if not self.states:
            return
        state = self.states[-1]
        self._game_time.stopwatch = self._stopwatches[-1]
        self._game_time.stopwatch.resume()
        state.input.__engine__.uncover()
        # Nothing in this state has moved in this tick. Without this, a frame would show its last move again.
        state.world.__engine__.remember_positions()
        state.resume(result)


def _refuse_twice(state: State, states: list[State]) -> None:
    if any(state is other for other in states):
        raise EngineError(f"This {type(state).__name__} is on the stack already. Push a new one.")
