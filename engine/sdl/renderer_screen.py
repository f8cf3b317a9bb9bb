"""Shows the canvas with SDL's renderer. The game draws at its own size, and the picture is enlarged."""

from engine.core.arrays import Pixels
from engine.sdl.renderer import Renderer, Texture
from engine.sdl.screen import Screen
from engine.sdl.window import Window, WindowPlan

_FRAMES_BETWEEN_RECOVERIES = 15


class RendererScreen(Screen):
    pixel_scale, is_sharp = 1.0, False

    def __init__(self, window: Window, renderer: Renderer, plan: WindowPlan) -> None:
        self._renderer = renderer
        self._canvas: Texture | None = None
        self._enlarged: Texture | None = None
        self._lost_frames = 0
        super().__init__(window, plan)

    @property
    def is_due_for_recovery(self) -> bool:
        # SDL does not always say when a lost device is back, so the engine also tries now and then.
        return self.device_was_reset or self._lost_frames >= _FRAMES_BETWEEN_RECOVERIES

    def recover(self) -> None:
        """Make the textures again, after the graphics device has lost them."""
        self.device_was_reset, self._lost_frames = False, 0
        self._renderer.start_afresh()
        self._canvas, self._enlarged = self._fitted(self._canvas, None), self._fitted(self._enlarged, None)
        self.refit()

    def aim(self) -> None:
        """Send drawing to the canvas."""
        self._renderer.set_target(self._canvas)
        self._composed = False

    def aim_at_window(self) -> None:
        self.compose()
        self._renderer.set_target(None)

    def read_pixels(self) -> Pixels:
        previous = self._renderer.target
        self._renderer.set_target(self._canvas)
        pixels = self._renderer.read_pixels(self.size)
        self._renderer.set_target(previous)
        pixels[..., 3] = 255
        return pixels

    def _measure_output(self) -> tuple[int, int]:
        self._renderer.set_target(None)
        self._renderer.flush()
        return self._renderer.output_size

    def _fit_textures(self) -> None:
        renderer = self._renderer
        # The software renderer's window keeps its pixels, so at 1:1 it can be the canvas and save a copy.
        self.in_place = renderer.software and self.output_size == self.size
        self._canvas = self._fitted(self._canvas, None if self.in_place else self.size)

        # At 2.25x, nearest filtering makes uneven pixels and linear blurs them. Nearest to 2x and
        # linear for the rest does neither.
        scale, remainder = divmod(self._area[2], self.size[0])
        enlarged_size = (self.size[0] * scale, self.size[1] * scale) if remainder and scale >= 2 else None
        self._enlarged = self._fitted(self._enlarged, enlarged_size)
        if self._canvas:
            renderer.set_smooth(self._canvas, remainder > 0 and not self._enlarged)
        if self._enlarged:
            renderer.set_smooth(self._enlarged, True)

    def _copy_to_window(self) -> None:
        renderer = self._renderer
        if self._canvas:
            if self._enlarged:
                renderer.set_target(self._enlarged)
                renderer.copy(self._canvas, (0, 0, *self._enlarged.size))
            renderer.set_target(None)
            renderer.clear((0, 0, 0, 255))
            renderer.copy(self._enlarged or self._canvas, self._area)

    def _flush(self) -> None:
        self._renderer.flush()

    def _swap(self) -> None:
        self._renderer.present()  # This is also needed while the device is lost, since SDL gets it back here.
        self._lost_frames += self._renderer.lost

    def _switch_vsync(self, on: bool) -> bool:
        # For the software renderer SDL only imitates vsync, with a sleep that makes 60 Hz 62.5.
        return not self._renderer.software and self._renderer.set_vsync(on)

    def _fitted(self, texture: Texture | None, size: tuple[int, int] | None) -> Texture | None:
        if texture and not size:
            self._renderer.destroy_texture(texture)
        return self._renderer.fitted(texture, size, target=True, opaque=True) if size else None
