"""Ways to get from one state's picture to the next. They only affect the picture, and change nothing in a replay."""

from dataclasses import dataclass

from engine.core import checks
from engine.core.color import Color, ColorLike
from engine.core.easing import EASINGS
from engine.graphics.canvas import Canvas
from engine.graphics.image import Image

_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


@dataclass(frozen=True)
class Transition:
    """The old picture fades into the new one. For a transition of your own, subclass this and override `draw`."""

    seconds: float = 0.4
    """How long the transition takes, in real time, from 0 to 60."""

    def __post_init__(self) -> None:
        checks.number("A transition's seconds", self.seconds, 0, 60)

    @property
    def hidden_seconds(self) -> float:
        """For this many seconds the new state cannot be seen, so it gets no ticks."""
        return 0.0

    def draw(self, canvas: Canvas, old: Image, progress: float) -> None:
        """Draw over the new state's picture.

        Args:
            canvas: The canvas, on which the new state has been drawn.
            old: The last picture before the change.
            progress: How far the transition has come, from 0 to 1.
        """
        canvas.image(old, 0, 0, alpha=1 - progress)


@dataclass(frozen=True)
class Fade(Transition):
    """The old picture fades out to a colour, and then the new one fades in."""

    color: ColorLike = "black"
    """The colour that fills the canvas half-way through."""

    def __post_init__(self) -> None:
        super().__post_init__()
        Color.of(self.color)

    @property
    def hidden_seconds(self) -> float:
        return self.seconds / 2

    def draw(self, canvas: Canvas, old: Image, progress: float) -> None:
        if progress < 0.5:
            canvas.image(old, 0, 0)
        canvas.rect(0, 0, *canvas.size, Color.of(self.color)._replace(a=round(255 * (1 - abs(2 * progress - 1)))))


@dataclass(frozen=True)
class Slide(Transition):
    """The old picture slides away in `direction`, and uncovers the new one."""

    direction: str = "left"
    """Where the old picture goes: "left", "right", "up" or "down"."""

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.choice("direction", self.direction, _DIRECTIONS)

    def draw(self, canvas: Canvas, old: Image, progress: float) -> None:
        (x, y), share = _DIRECTIONS[self.direction], EASINGS["in_out_cubic"](progress)
        canvas.image(old, x * share * canvas.width, y * share * canvas.height)
