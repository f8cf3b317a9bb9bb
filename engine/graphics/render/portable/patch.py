"""Draws pixels that numpy has worked out, for what SDL's renderer cannot draw by itself."""

import numpy as np

from engine.core.arrays import Pixels, address
from engine.graphics.render.quads import WHITE
from engine.sdl.renderer import Renderer, Texture

_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


class Scratch:
    """A texture for passing work. It is made when first needed, and it only grows."""

    def __init__(self, renderer: Renderer, **options: bool) -> None:
        self._renderer = renderer
        self._options = options
        self._texture: Texture | None = None

    def at_least(self, width: int, height: int) -> Texture:
        # The sides are powers of two, or the software renderer would round texture coordinates wrongly.
        old_width, old_height = self._texture.size if self._texture else (1, 1)
        size = (max(1 << (width - 1).bit_length(), old_width), max(1 << (height - 1).bit_length(), old_height))
        self._texture = self._renderer.fitted(self._texture, size, **self._options)
        return self._texture

    def drop(self) -> None:
        if self._texture:
            self._renderer.destroy_texture(self._texture)
            self._texture = None


def draw_patch(
    renderer: Renderer, scratch: Scratch, pixels: Pixels, corner: tuple[int, int], blend: int, color: int = WHITE
) -> None:
    """Draw the pixels unscaled on the current target, with their top-left corner at `corner`."""
    height, width = pixels.shape[:2]
    texture = scratch.at_least(width, height)
    texture.upload(0, 0, pixels)
    square = _UNIT_SQUARE * (width, height)
    xy, uv = (square + corner).astype(np.float32), (square / texture.size).astype(np.float32)
    colors, indices = np.array([color], np.uint32), np.array([0, 1, 2, 0, 2, 3], np.uint32)
    renderer.draw_triangles(
        texture, blend, (address(xy), 8, address(colors), 0, address(uv), 8), 4, address(indices), 6
    )
