"""Shows the canvas, whose size is the game's, in a window whose size is the player's."""

import math
import time

from engine.core.arrays import Pixels
from engine.core.geometry import Rect
from engine.sdl.renderer import Renderer, Texture
from engine.sdl.window import Window
from engine.timing.clock import SECOND_NS

MAX_CANVAS_SIDE = 8192
_SPARE_PIXELS = 3  # A window that is sized in points can miss a whole multiple of the canvas by this much.
_FRAMES_BETWEEN_RECOVERIES = 15


def letterbox(canvas: tuple[int, int], output: tuple[int, int], whole_scale: bool) -> tuple[int, int, int, int]:
    """The largest centred area of `output` that has the canvas's shape."""
    scale = min(output[0] / canvas[0], output[1] / canvas[1])
    spare = min(output[0] - canvas[0] * math.floor(scale), output[1] - canvas[1] * math.floor(scale))
    if scale >= 1 and (whole_scale or spare <= _SPARE_PIXELS):
        scale = math.floor(scale)
    width, height = max(round(canvas[0] * scale), 1), max(round(canvas[1] * scale), 1)
    return (output[0] - width) // 2, (output[1] - height) // 2, width, height


class Screen:
    """The game draws at its logical size, so a test sees the very pixels that a player sees enlarged."""

    def __init__(self, window: Window, renderer: Renderer, size: tuple[int, int], pixel_perfect: bool) -> None:
        self.size = size
        self.pixel_perfect = pixel_perfect
        self.blocked_ns = 0
        """How long the last present took, together with the drawing on the window since then."""
        self._window = window
        self._renderer = renderer
        self._canvas: Texture | None = None
        self._enlarged: Texture | None = None
        self._vsync = False
        self._device_was_reset = False
        self._lost_frames = 0
        self.refit()

    def refit(self, textures_lost: bool = False) -> None:
        """Call after the window, `size` or `pixel_perfect` has changed."""
        renderer = self._renderer
        if textures_lost:
            self._device_was_reset, self._lost_frames = False, 0
            renderer.start_afresh()
        renderer.set_target(None)
        renderer.flush()
        self._refresh_rate = self._window.refresh_rate
        output = renderer.output_size
        self._area = letterbox(self.size, output, self.pixel_perfect)
        points_per_pixel = self._window.size[0] / max(output[0], 1)
        self.area_in_points = Rect(*(side * points_per_pixel for side in self._area))

        # The software renderer's window keeps its pixels, so at 1:1 it can be the canvas and save a copy.
        self.in_place = renderer.software and output == self.size
        self._canvas = self._fitted(self._canvas, None if self.in_place else self.size, textures_lost)

        # At 2.25x, nearest filtering makes uneven pixels and linear blurs them. Nearest to 2x and
        # linear for the rest does neither.
        scale, remainder = divmod(self._area[2], self.size[0])
        enlarged_size = (self.size[0] * scale, self.size[1] * scale) if remainder and scale >= 2 else None
        self._enlarged = self._fitted(self._enlarged, enlarged_size, textures_lost)
        if self._canvas:
            renderer.set_smooth(self._canvas, remainder > 0 and not self._enlarged)
        if self._enlarged:
            renderer.set_smooth(self._enlarged, True)
        self._composed = False

    def note_device_reset(self) -> None:
        self._device_was_reset = True

    @property
    def is_due_for_recovery(self) -> bool:
        """Whether all textures should be made again. SDL does not always say when a lost device is back."""
        return self._device_was_reset or self._lost_frames >= _FRAMES_BETWEEN_RECOVERIES

    def aim(self) -> None:
        """Send drawing to the canvas."""
        self._renderer.set_target(self._canvas)
        self._composed = False

    def aim_at_window(self) -> None:
        self.compose()
        self._renderer.set_target(None)

    @property
    def pixels_per_point(self) -> float:
        return self._area[2] / self.area_in_points.width

    def compose(self) -> None:
        """Do all the work of a present that can be done early, so the present itself is quick."""
        renderer = self._renderer
        if self._canvas and not self._composed:
            if self._enlarged:
                renderer.set_target(self._enlarged)
                renderer.copy(self._canvas, (0, 0, *self._enlarged.size))
            renderer.set_target(None)
            renderer.clear((0, 0, 0, 255))
            renderer.copy(self._enlarged or self._canvas, self._area)
        # Metal waits for the display here, at the first drawing on the window, and not in the present.
        started_ns = time.perf_counter_ns()
        renderer.flush()
        self.blocked_ns += time.perf_counter_ns() - started_ns
        self._composed = True

    def present(self) -> None:
        self.blocked_ns = 0
        if not self._composed:
            self.compose()
        started_ns = time.perf_counter_ns()
        self._renderer.present()  # This is also needed while the device is lost, since SDL gets it back here.
        self.blocked_ns += time.perf_counter_ns() - started_ns
        self._lost_frames += self._renderer.lost
        self._composed = False

    @property
    def fullscreen_rate(self) -> int:
        """The display's refresh rate while the window fills it, and otherwise 0."""
        return self._refresh_rate if self._window.fullscreen else 0

    def set_vsync(self, wanted: bool) -> int | None:
        # For the software renderer SDL only imitates vsync, with a sleep that makes 60 Hz 62.5.
        wanted = wanted and not self._renderer.software
        if wanted != self._vsync:
            self._vsync = self._renderer.set_vsync(wanted) and wanted
        return SECOND_NS // self._window.refresh_rate if self._vsync else None

    def read_pixels(self) -> Pixels:
        previous = self._renderer.target
        self._renderer.set_target(self._canvas)
        pixels = self._renderer.read_pixels(self.size)
        self._renderer.set_target(previous)
        pixels[..., 3] = 255
        return pixels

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

    def _fitted(self, texture: Texture | None, size: tuple[int, int] | None, lost: bool) -> Texture | None:
        if texture and (lost or not size):
            self._renderer.destroy_texture(texture)
            texture = None
        return self._renderer.fitted(texture, size, target=True, opaque=True) if size else None
