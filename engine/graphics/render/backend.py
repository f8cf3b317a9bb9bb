"""The interface between the canvas and whatever puts pixels on the screen."""

from typing import NamedTuple, Protocol

from engine.core.arrays import Pixels
from engine.core.color import Color
from engine.core.geometry import Rect
from engine.graphics.render.atlas import Atlas
from engine.graphics.render.effects import Effects
from engine.graphics.render.lights import Lights
from engine.graphics.render.quads import Quads
from engine.graphics.render.records import Records
from engine.graphics.render.view import View
from engine.sdl.screen import Screen


class Target(Protocol):
    """A render target: the canvas, the window, or an image that is being drawn on."""

    @property
    def size(self) -> tuple[int, int]:
        """The width and height, in the units that a game draws in."""

    @property
    def pixel_scale(self) -> float:
        """How many of the target's pixels lie along one of those units."""

    @property
    def is_sharp(self) -> bool:
        """Whether shapes have smooth edges here, and text is rendered at the size that it is shown at."""


class Destination(NamedTuple):
    """Where drawing goes."""

    target: Target
    view: View
    clip: Rect | None
    """Only this area of the target may change. It is never empty when a backend sees it."""


class Backend(Protocol):
    name: str
    """The name that `Engine(renderer=...)` takes for this backend."""
    description: str
    """What `steadyloop doctor` says about the GPU."""
    tile_margin: int
    """How many cells beyond the view a map should build, so that scrolling seldom has to build again."""

    @property
    def draw_calls(self) -> int:
        """How many draw calls have been made so far."""

    @property
    def screen(self) -> Screen:
        """The part that shows the canvas in the window."""

    @property
    def atlas(self) -> Atlas: ...

    @property
    def canvas(self) -> Target: ...

    @property
    def effects(self) -> Effects: ...

    def over_window(self) -> Destination:
        """Draws over the canvas as the window shows it, in the window's points."""

    def clear(self, where: Destination, color: Color) -> None:
        """Replace the pixels of the target, or of the clip, with a colour whose alpha is premultiplied."""

    def draw_records(self, where: Destination, records: Records) -> None:
        """Draw what single calls of the canvas have queued."""

    def draw_quads(self, where: Destination, quads: Quads) -> None:
        """Draw a batch or the tiles of a map. There is at least one quad, and all share an anchor and a blend mode."""

    def draw_lights(self, where: Destination, lights: Lights) -> None:
        """Multiply the colours of the target, or of the clip, by the light that falls there. Alpha stays as it is."""

    def open_image(self, entry: int, size: tuple[int, int]) -> Target:
        """A target that holds a copy of an image. End it with `keep_image` or `drop_image`."""

    def keep_image(self, target: Target, entry: int) -> Pixels | None:
        """Make the target the image's new picture. Returns the new pixels, or None if only the backend has them."""

    def drop_image(self, target: Target) -> None: ...

    def copy_canvas(self, entry: int) -> Pixels | None:
        """Make the canvas's picture that of an image of the same size. It returns what `keep_image` does."""

    def read_image(self, entry: int) -> Pixels:
        """Fetch the pixels that only the backend has."""

    def recover(self) -> None:
        """Make the textures again, after the graphics device has lost them."""

    def close(self) -> None:
        """Free everything, and close the window."""
