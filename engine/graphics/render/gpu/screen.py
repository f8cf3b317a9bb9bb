"""Shows the canvas with OpenGL. The canvas has as many pixels as the window shows, unless it is pixel-perfect."""

from engine.core.arrays import Pixels
from engine.graphics.render.gpu.device import Device, GpuTarget
from engine.sdl.screen import Screen
from engine.sdl.window import Window, WindowPlan


class GpuScreen(Screen):
    """It also serves as the canvas's `Target`, because the texture behind the canvas changes with the window."""

    def __init__(self, window: Window, device: Device, plan: WindowPlan) -> None:
        self._device = device
        self._picture = device.take_target(plan.canvas_size)
        device.aim(self._picture)
        self._picture.framebuffer.clear()
        self.pixel_scale = 1.0
        super().__init__(window, plan)

    @property
    def is_sharp(self) -> bool:
        return not self.pixel_perfect

    def picture_to_draw_on(self) -> GpuTarget:
        self._composed = False
        return self._picture

    @property
    def picture(self) -> GpuTarget:
        return self._picture

    def read_pixels(self) -> Pixels:
        pixels = self._device.read(self._picture)
        pixels[..., 3] = 255
        return pixels

    def _measure_output(self) -> tuple[int, int]:
        return self.window.size_in_pixels

    def _fit_textures(self) -> None:
        device, old, shown = self._device, self._picture, self._area[2:]
        device.window.pixel_size = self.output_size
        device.aim(device.window)
        device.window.framebuffer.viewport = (0, 0, *self.output_size)

        # In a window that is smaller than the canvas, drawing at the canvas's own size keeps screenshots whole.
        is_enlarged = not self.pixel_perfect and shown[0] > self.size[0] and max(shown) <= device.largest_side
        pixel_size = shown if is_enlarged else self.size
        if (pixel_size, self.size) != (old.pixel_size, old.size):
            self._picture = device.take_target(pixel_size, self.size)
            device.copy(old, self._picture)
            device.destroy(old)
        self._picture.is_sharp = not self.pixel_perfect
        self.pixel_scale = self._picture.pixel_scale

    def _copy_to_window(self) -> None:
        device, (x, y, width, height) = self._device, self._area
        if (width, height) != self.output_size:
            device.aim(device.window)
            device.window.framebuffer.clear(0, 0, 0, 1)
        device.copy(self._picture, device.window, (x, self.output_size[1] - y - height, width, height))

    def _flush(self) -> None:
        self._device.context.activate()
        self._device.context.flush()

    def _swap(self) -> None:
        self._device.aim(self._device.window)  # On macOS, a swap shows nothing unless the window is the target.
        self._device.context.swap()
        self._device.end_frame()

    def _switch_vsync(self, on: bool) -> bool:
        return self._device.context.set_vsync(on)
