"""The render targets of the images that `canvas.into` is drawing on."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array, Pixels
from engine.core.geometry import Rect
from engine.graphics.render.alpha import premultiplied, unpremultiplied
from engine.sdl.renderer import Renderer, Texture


class _Opened(NamedTuple):
    entry: int | None
    outer: Texture | None
    """The target of an enclosing block that draws on the same image."""
    least_alpha: Array
    """No blend mode lowers alpha. The software renderer's rounding does, so each pixel is held at this value."""


class OpenImages:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._opened: dict[Texture, _Opened] = {}
        self._spare: Texture | None = None

    def open(self, entry: int, pixels: Pixels) -> Texture:
        outer = next((target for target, opened in reversed(self._opened.items()) if opened.entry == entry), None)
        spare, self._spare = self._spare, None
        target = self._renderer.fitted(spare, (pixels.shape[1], pixels.shape[0]), target=True)
        self._opened[target] = _Opened(entry, outer, np.empty(pixels.shape[:2], np.uint8))
        self._fill(target, self.read(outer) if outer else premultiplied(pixels))
        return target

    def open_layer(self, size: tuple[int, int]) -> Texture:
        """A clear target that belongs to no image, for `canvas.effect`. End it with `drop`."""
        spare, self._spare = self._spare, None
        target = self._renderer.fitted(spare, size, target=True)
        self._opened[target] = _Opened(None, None, np.zeros(size[::-1], np.uint8))
        self._renderer.set_target(target)
        self._renderer.clear((0, 0, 0, 0))
        return target

    def read(self, target: Texture) -> Pixels:
        """What the target holds now, with premultiplied alpha."""
        self._renderer.set_target(target)
        pixels = self._renderer.read_pixels(target.size)
        np.maximum(pixels[..., 3], self._opened[target].least_alpha, out=pixels[..., 3])
        return pixels

    def note_clear(self, target: Texture, area: Rect | None, alpha: int) -> None:
        x, y, width, height = (int(side) for side in area or (0, 0, *target.size))
        self._opened[target].least_alpha[y : y + height, x : x + width] = alpha

    def keep(self, target: Texture, before: Pixels) -> Pixels:
        """Returns the image's pixels. They change only when the outermost block that draws on the image ends."""
        blended, outer = self.read(target), self._opened[target].outer
        self.drop(target)
        if outer:
            self._fill(outer, blended)
            return before
        return unpremultiplied(blended, before)

    def drop(self, target: Texture) -> None:
        del self._opened[target]
        self.drop_spare()
        self._spare = target  # A game often draws on the same image again.

    def drop_spare(self) -> None:
        if self._spare:
            self._renderer.destroy_texture(self._spare)
            self._spare = None

    def _fill(self, target: Texture, pixels: Pixels) -> None:
        self._renderer.flush()  # SDL may still hold drawing for this target, from a block that raised.
        target.upload(0, 0, pixels)
        self._opened[target].least_alpha[:] = pixels[..., 3]
