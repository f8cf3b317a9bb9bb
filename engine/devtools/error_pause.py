"""Keeps a game paused after an error in its code, and lets it carry on when the code has been mended."""

from __future__ import annotations

import sys
import traceback
from contextlib import suppress
from pathlib import Path
from types import FrameType

from engine.core.errors import EngineError, ReplayError
from engine.devtools.code_swap import is_library
from engine.loop.parts import Parts
from engine.state import State
from engine.timing.tasks import Coroutine, Job


class _NoState(State):
    """Stands in for the only state when its `enter` has failed, because a game with no state would end."""

    pause_on_focus_loss = False


class ErrorPause:
    def __init__(self, parts: Parts) -> None:
        self.lines: list[str] = []
        """The error's place, its line of source and its message. The list is empty while there is no error."""
        self.may_need_a_file = False
        """Whether a saved asset could mend the error, as it can when a file is missing."""
        self._parts = parts
        self._was_halted = False
        self._frames: list[FrameType] | None = None
        """The calls that an error in `update` has cut short."""

    def rescue(self, error: Exception, place: str) -> bool:
        """Pause for an error in the game's code. Return False if the error should end the game instead."""
        parts = self._parts
        if place == "exit" or isinstance(error, ReplayError):
            return False
        if place == "draw":
            with suppress(EngineError):  # What was drawn before the error may be just as wrong.
                parts.graphics.flush()
        else:
            self._frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        if not parts.stack.states:
            parts.stack.push(_NoState())
        if not self.lines:  # `draw` is still called, so its error comes again in every frame.
            self.show(error)
        self.hold()
        return True

    def show(self, error: BaseException) -> None:
        if not self.lines:
            self._was_halted = self._parts.playback.halted
        self.lines, self.may_need_a_file = describe(error), isinstance(error, EngineError | OSError)
        calls = error.__traceback__
        while calls and not _is_games_own(calls.tb_frame.f_code.co_filename):
            calls = calls.tb_next
        traceback.print_exception(
            type(error), error, calls if isinstance(error, SyntaxError) else calls or error.__traceback__
        )
        sys.stderr.flush()
        self.hold()

    def hold(self) -> None:
        """Stop the ticks, also those that this frame still owes and those of a fast-forward."""
        playback = self._parts.playback
        playback.seek(0)
        playback.freeze(0)
        playback.halted = True

    def carry_on(self) -> list[str]:
        """End the pause. Return a sentence for each thing that the error has broken for good."""
        if self.lines:
            self.lines, self.may_need_a_file, self._parts.playback.halted = [], False, self._was_halted
        frames, self._frames = self._frames, None
        if frames is None:
            return []
        with self._parts.lifecycle.game_code("update"):
            self._finish_tick(frames)
        limits = [
            f"The error stopped {frame.f_code.co_qualname} half way."
            for frame in frames
            if frame.f_code.co_name in ("awake", "start", "exit")
        ]
        if any(isinstance(job := frame.f_locals.get("self"), Coroutine) and job.done for frame in frames):
            limits.append("The error ended a script.")
        return limits

    def _finish_tick(self, frames: list[FrameType]) -> None:
        """Do what the end of the tick would have done. Running it again would repeat what came before the error."""
        parts, owners = self._parts, [(frame.f_code.co_name, frame.f_locals.get("self")) for frame in frames]
        for name, owner in owners:
            if name == "run" and isinstance(owner, Job) and not owner.done:
                owner.run()  # A repeating timer asks for its next turn only after its callback has returned.
        if parts.game_time.ticks < parts.replay.recorder.ticks:
            parts.game_time.advance(parts.timer.dt)
        parts.stack.states[-1].world.__engine__.remove_destroyed()
        entering = next((owner for name, owner in owners if name == "enter" and isinstance(owner, State)), None)
        if isinstance(parts.stack.top, _NoState):
            parts.state_changes.pop(None, None)
        if entering is not None and not any(state is entering for state in parts.stack.states):
            parts.state_changes.push(entering, None)
        parts.state_changes.apply()


def describe(error: BaseException) -> list[str]:
    """Return where in the game's own code an error is, that line of source, and what the error says."""
    if isinstance(error, SyntaxError) and error.filename:
        place = f"{Path(error.filename).name}, line {error.lineno}"
        return [place, (error.text or "").strip(), f"{type(error).__name__}: {error.msg}"]
    message = "".join(traceback.format_exception_only(error)).strip().removeprefix("engine.core.errors.")
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if _is_games_own(frame.filename):
            return [f"{Path(frame.filename).name}, line {frame.lineno}, in {frame.name}", frame.line or "", message]
    return ["The engine found an error in the game", "", message]


def _is_games_own(filename: str) -> bool:
    path = Path(filename).resolve()
    return path.is_file() and not is_library(path)
