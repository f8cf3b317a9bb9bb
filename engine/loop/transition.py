"""Plays the transition between two states, in real time."""

from engine.assets import Assets
from engine.graphics.canvas import Canvas
from engine.graphics.graphics import Graphics
from engine.graphics.image import Image
from engine.graphics.transitions import Transition
from engine.timing.game_time import SLACK


class TransitionPlayer:
    def __init__(self, graphics: Graphics, assets: Assets) -> None:
        self._graphics = graphics
        self._assets = assets
        self._playing: tuple[Transition, Image] | None = None
        self._elapsed = 0.0

    @property
    def hides_states(self) -> bool:
        return self._playing is not None and self._elapsed + SLACK < self._playing[0].hidden_seconds

    def take_picture(self) -> Image:
        return self._graphics.snapshot()

    def begin(self, transition: Transition, old_picture: Image) -> float:
        """Returns for how many seconds the new state will be hidden."""
        # If the new state has resized the canvas, the part of the transition that shows the old picture is left out.
        fits = old_picture.size == self._graphics.canvas.size
        self._playing = (transition, old_picture if fits else self._assets.blank(1, 1))
        self._elapsed = 0.0 if fits else transition.hidden_seconds
        return transition.hidden_seconds - self._elapsed

    def advance(self, seconds: float) -> None:
        if self._playing:
            self._elapsed += seconds
            if self._elapsed + SLACK >= self._playing[0].seconds:
                self._playing = None

    def draw(self, canvas: Canvas) -> None:
        if self._playing:
            transition, old_picture = self._playing
            transition.draw(canvas, old_picture, self._elapsed / transition.seconds)
