"""Shows the canvas, whose size the game chooses, in a window whose size the player chooses."""

import math
import time
from abc import ABC, abstractmethod

from engine.core.arrays import Pixels
from engine.core.geometry import Rect
from engine.sdl.window import Window, WindowPlan
from engine.timing.clock import SECOND_NS

MAX_CANVAS_SIDE = 8192
_SPARE_PIXELS = 3  # A window that is sized in points can miss a whole multiple of the canvas by this much.


def letterbox(canvas: tuple[int, int], output: tuple[int, int], whole_scale: bool) -> tuple[int, int, int, int]:
    """The largest centred area of `output` that has the canvas's shape."""
    scale = min(output[0] / canvas[0], output[1] / canvas[1])
    spare = min(output[0] - canvas[0] * math.floor(scale), output[1] - canvas[1] * math.floor(scale))
    if scale >= 1 and (whole_scale or spare <= _SPARE_PIXELS):
        scale = math.floor(scale)
    width, height = max(round(canvas[0] * scale), 1), max(round(canvas[1] * scale), 1)
    return (output[0] - width) // 2, (output[1] - height) // 2, width, height


class Screen(ABC):
    """This class knows where the canvas lies in the window. Each backend subclasses it to put the pixels there."""

    def __init__(self, window: Window, plan: WindowPlan) -> None:
        self.window = window
        self.size = plan.canvas_size
        self.pixel_perfect = plan.pixel_perfect
        self.blocked_ns = 0
        """How long the last present took, together with the drawing on the window since then."""
        self.device_was_reset = False
        self._vsync = False
        self._composed = False
        self.refit()

    def refit(self) -> None:
        """Call this after the window, `size` or `pixel_perfect` has changed."""
        self._refresh_rate = self.window.refresh_rate
        self.output_size = self._measure_output()
        self._area = letterbox(self.size, self.output_size, self.pixel_perfect)
        points_per_pixel = self.window.size[0] / max(self.output_size[0], 1)
        self.area_in_points = Rect(*(side * points_per_pixel for side in self._area))
        self._fit_textures()
        self._composed = False

    @property
    def is_due_for_recovery(self) -> bool:
        """Whether all textures should be made again."""
        return self.device_was_reset

    @property
    def pixels_per_point(self) -> float:
        return self._area[2] / self.area_in_points.width

    def compose(self) -> None:
        """Do all the work of a present that can be done early, so that the present itself is quick."""
        if not self._composed:
            self._copy_to_window()
        # Metal waits for the display here, at the first drawing on the window, and not in the present.
        started_ns = time.perf_counter_ns()
        self._flush()
        self.blocked_ns += time.perf_counter_ns() - started_ns
        self._composed = True

    def present(self) -> None:
        self.blocked_ns = 0
        if not self._composed:
            self.compose()
        started_ns = time.perf_counter_ns()
        self._swap()
        self.blocked_ns += time.perf_counter_ns() - started_ns
        self._composed = False

    @property
    def fullscreen_rate(self) -> int:
        """The display's refresh rate while the window fills it, and otherwise 0."""
        return self._refresh_rate if self.window.fullscreen else 0

    def set_vsync(self, wanted: bool) -> int | None:
        """Returns the display's refresh period in ns if presents may now wait for it."""
        if wanted != self._vsync:
            self._vsync = self._switch_vsync(wanted) and wanted
        return SECOND_NS // self.window.refresh_rate if self._vsync else None

    def to_canvas(self, x: int, y: int) -> tuple[int, int]:
        """The canvas pixel under a point of the window."""
        area = self.area_in_points
        return (
            math.floor((x + 0.5 - area.x) * self.size[0] / area.width),
            math.floor((y + 0.5 - area.y) * self.size[1] / area.height),
        )

    def to_window(self, area: Rect, in_pixels: bool) -> Rect:
        """Where an area of the canvas is shown, in the window's points or pixels."""
        shown = Rect(*self._area) if in_pixels else self.area_in_points
        scale = shown.width / self.size[0]
        return Rect(shown.x + area.x * scale, shown.y + area.y * scale, area.width * scale, area.height * scale)

    @abstractmethod
    def read_pixels(self) -> Pixels:
        """The canvas as opaque RGBA pixels, at the size that the game draws in."""

    @abstractmethod
    def _measure_output(self) -> tuple[int, int]:
        """The window's width and height in pixels."""

    @abstractmethod
    def _fit_textures(self) -> None: ...

    @abstractmethod
    def _copy_to_window(self) -> None: ...

    @abstractmethod
    def _flush(self) -> None: ...

    @abstractmethod
    def _swap(self) -> None: ...

    @abstractmethod
    def _switch_vsync(self, on: bool) -> bool:
        """Returns whether it worked."""
