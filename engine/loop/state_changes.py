"""Applies pushes, pops and changes of state at a moment when that is safe."""

import gc
import weakref
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from reprlib import repr as brief
from typing import Any

from engine.core.errors import EngineError
from engine.graphics.transitions import Transition
from engine.input.bindings import Bindings
from engine.loop.lifecycle import Lifecycle
from engine.loop.playback import Playback
from engine.loop.plugin import Plugin
from engine.loop.stack import StateStack
from engine.loop.transition import TransitionPlayer
from engine.state import State
from engine.timing.frame_timer import FrameTimer


@dataclass
class StateChanges:
    """Changes the stack of states.

    A change that is asked for during a tick waits until the tick ends, so no state is removed while its code is
    running.
    """

    stack: StateStack
    lifecycle: Lifecycle
    playback: Playback
    transitions: TransitionPlayer
    timer: FrameTimer
    bindings: Bindings
    plugins: list[Plugin]
    has_own_images: Callable[[], bool]
    """Returns whether the game holds any image that was not loaded from a file."""
    _waiting: deque[tuple[Callable[[Any], None], Any]] = field(default_factory=deque)
    _transition: Transition | None = None

    def push(self, state: State, transition: Transition | None) -> None:
        if self.stack.is_pausing:
            raise EngineError(
                f"{type(self.stack.top).__name__}.pause pushes a state, but the engine itself calls pause whenever a "
                "state is pushed. Rename your method, for example to open_pause_menu."
            )
        self._request(self.stack.push, _checked_state(state), transition)

    def pop(self, result: Any, transition: Transition | None) -> None:
        self._request(self.stack.pop, result, transition)

    def change(self, state: State, transition: Transition | None) -> None:
        self._request(self.stack.change, _checked_state(state), transition)

    def apply(self, caller: State | None = None) -> None:
        """Apply the waiting changes, and any that `enter`, `exit` and `resume` ask for meanwhile.

        `caller` is a state whose own code calls this. It cannot be freed yet, so no time is spent on trying.
        """
        if not self._waiting:
            return
        self.lifecycle.picture_is_stale()
        transition, self._transition = self._transition, None
        with self.timer.not_counted():
            is_shown = transition and transition.seconds and not self.playback.fast_forwarding
            old_picture = self.transitions.take_picture() if is_shown else None
            old_states = [weakref.ref(state) for state in self.stack.states if state is not caller]
            self._change_the_stack()
            self._free_those_that_left(old_states)
            self.bindings.follow(state.actions for state in self.stack.in_play)
            if transition and old_picture is not None and (hidden := self.transitions.begin(transition, old_picture)):
                self.playback.freeze(hidden)
        if not self.stack.states:
            self.lifecycle.quit()

    def _request(self, change: Callable[[Any], None], argument: Any, transition: Transition | None) -> None:
        self.lifecycle.require_not_drawing("change states")
        if transition is not None and not isinstance(transition, Transition):
            raise EngineError(f"transition must be one such as Fade() or Slide(), not {brief(transition)}.")
        self._waiting.append((change, argument))
        self._transition = transition or self._transition
        if self.lifecycle.place is None:
            with self.lifecycle.game_code("update"):
                self.apply()

    def _change_the_stack(self) -> None:
        try:
            while self._waiting:
                change, argument = self._waiting.popleft()
                change(argument)
                for plugin in self.plugins if self.stack.states else ():
                    plugin.state_changed(self.stack.states[-1])
        finally:
            self._waiting.clear()

    def _free_those_that_left(self, old_states: list[weakref.ref[State]]) -> None:
        """Run the garbage collector if a state that has left the stack is still in memory.

        A state and its objects refer to each other, so only the collector can free them. Python starts the collector by
        the number of objects and not by their size, so large images could stay in memory for minutes.
        """
        staying = set(map(id, self.stack.states))
        for generation in (1, 2):  # Generation 1 is much quicker, and is enough for a short-lived state.
            if self.has_own_images() and any(old() is not None and id(old()) not in staying for old in old_states):
                gc.collect(generation)


def _checked_state(state: Any) -> State:
    if not isinstance(state, State):
        hint = f" Add the brackets: {state.__name__}()." if isinstance(state, type) else ""
        raise EngineError(f"Expected an instance of a State subclass, not {brief(state)}.{hint}")
    return state
