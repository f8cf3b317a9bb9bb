"""Knows whether the engine is running and which part of the game's code it is in. It also closes the engine."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from engine.core.errors import EngineError
from engine.replay.random_streams import GameStreams

ErrorListener = Callable[[BaseException, str], None]
"""A function that gets an error, and its place: "update", "draw", "exit", "match" or "outside"."""


class Lifecycle:
    """The status of an engine. Other parts read these attributes, but only this class assigns them."""

    def __init__(self, streams: GameStreams) -> None:
        self.running = True
        self.drawn = False
        """Whether the canvas shows the game as it is now."""
        self.crashed = False
        self.closed = False
        self.place: str | None = None
        """It is "update", "draw" or "exit" while the game's own code is running."""
        self.closers = ExitStack()
        """The steps that `close` runs. The step that was added last runs first."""
        self.error_listeners: list[ErrorListener] = []
        self.rescue: Callable[[Exception, str], bool] | None = None
        """A tool can set this. It gets an error of the game's code and its place, and returns True to keep the game."""
        self._streams = streams
        self._close_wanted = self._closing = False

    def start(self) -> None:
        self.require_open("run")
        self.running = True

    def quit(self) -> None:
        self.running = False

    def picture_is_stale(self) -> None:
        self.drawn = False

    def picture_is_drawn(self) -> None:
        self.drawn = not self.closed

    def may_run(self) -> bool:
        """Whether one of the loop's five calls has anything to do."""
        if self.place:
            raise EngineError("A state cannot make the loop's calls: the engine is in the middle of one.")
        return not self.closed

    def require_open(self, action: str) -> None:
        if self.closed:
            raise EngineError(f"The engine is closed, so it cannot {action}. Make a new Engine.")

    def require_not_drawing(self, action: str) -> None:
        self.require_open(action)
        if self.place == "draw":
            raise EngineError(f"A game cannot {action} in draw, which runs any number of times. Do it in update.")

    @contextmanager
    def game_code(self, place: str) -> Iterator[None]:
        """Run the game's own code in the block, with the game's random numbers.

        An error is noted and raised again, unless `rescue` takes it.
        """
        outer_place, self.place = self.place, place
        try:
            with self._streams.drawing if place == "draw" else self._streams.ticks:
                yield
        except BaseException as error:
            if outer_place is None:
                if self.rescue and isinstance(error, Exception) and self.rescue(error, place):
                    return
                self.note_error(error, place)
            raise
        finally:
            self.place = outer_place
            if self._close_wanted:
                self.close()

    def note_error(self, error: BaseException, place: str) -> None:
        """Tell the listeners about an error. While they run, `crashed` still says whether there was an earlier one."""
        try:
            for listener in self.error_listeners:
                listener(error, place)
        finally:
            self.crashed = True

    def close(self) -> None:
        """Close the engine. If the game's own code asks for this, the closing waits until that code has returned."""
        self.quit()
        self._close_wanted = self.place is not None
        if not (self._close_wanted or self._closing):
            self._closing = True
            self.closers.close()

    def mark_closed(self) -> None:
        self.closed = True
