"""Draws the visible states, and any transition between them."""

from reprlib import repr as brief

from engine.assets import Assets
from engine.core.arrays import Pixels
from engine.core.errors import EngineError
from engine.graphics.graphics import Graphics
from engine.graphics.image import Image
from engine.graphics.transitions import Transition
from engine.state import State
from engine.timing.timeline import SLACK


class Presenter:
    def __init__(self, graphics: Graphics, assets: Assets) -> None:
        self._graphics = graphics
        self._assets = assets
        self._running: tuple[Transition, Image] | None = None
        self._elapsed = 0.0

    def draw(self, states: list[State], alpha: float) -> None:
        canvas = self._graphics.canvas
        self._graphics.begin_frame()
        for state in states:
            canvas.alpha = alpha if state is states[-1] else 1.0  # nothing moves under another state
            state.draw(canvas)
        if self._running:
            transition, old = self._running
            transition.draw(canvas, old, self._elapsed / transition.seconds)

    def begin(self, transition: Transition, old: Pixels) -> float:
        """Returns for how long the new state will be hidden."""
        fits = old.shape[1::-1] == self._graphics.canvas.size  # if not, the part that shows it is left out
        self._running = (transition, self._assets.image(old) if fits else self._assets.blank(1, 1))
        self._elapsed = 0.0 if fits else transition.hidden_seconds
        return transition.hidden_seconds - self._elapsed

    def advance(self, seconds: float) -> None:
        if self._running:
            self._elapsed += seconds
            if self._elapsed + SLACK >= self._running[0].seconds:
                self._running = None


def checked_transition(transition: object) -> Transition | None:
    if transition is None or isinstance(transition, Transition):
        return transition
    raise EngineError(f"transition must be one such as Fade() or Slide(), not {brief(transition)}.")
