"""Effects with no shaders. SDL draws the block on a layer, and numpy does the rest with `filters.py`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from engine.core.arrays import Array, Pixels
from engine.formats.shader_file import ShaderSource
from engine.graphics.render.backend import Destination, Target
from engine.graphics.render.portable import filters
from engine.graphics.render.portable.open_images import OpenImages
from engine.graphics.render.portable.patch import Scratch, draw_patch
from engine.sdl.renderer import OVERWRITE, Renderer, Texture


class PortableEffects:
    """See `render/effects.py` for what each method promises."""

    def __init__(self, renderer: Renderer, targets: OpenImages, aim: Callable[[Target], None]) -> None:
        self._renderer, self._targets, self._aim = renderer, targets, aim
        self._result = Scratch(renderer)

    def compile(self, source: ShaderSource) -> None:
        return None

    def can_run(self, name: str) -> bool:
        return True

    def open_layer(self, where: Destination) -> Texture:
        return self._targets.open_layer(where.target.size)

    def apply(self, layer: Target, where: Destination, name: str, settings: dict[str, Any]) -> None:
        assert isinstance(layer, Texture)
        x, y, width, height = (int(side) for side in where.clip or (0, 0, *layer.size))
        pixels = self._targets.read(layer)[y : y + height, x : x + width]
        is_drawn = pixels.view(np.uint32)[..., 0] != 0
        if not is_drawn.any():
            return
        # An outline around one sprite should not cost as much as the whole canvas.
        rows, columns = (_stretch(is_drawn.any(axis=axis), filters.reach(name, settings)) for axis in (1, 0))
        result = filters.FILTERS[name](pixels[rows, columns], **settings)
        self._draw(result, where.target, (x + columns.start, y + rows.start))

    def drop_layer(self, layer: Target) -> None:
        assert isinstance(layer, Texture)
        self._targets.drop(layer)

    def drop_textures(self) -> None:
        self._result.drop()

    def _draw(self, pixels: Pixels, target: Target, corner: tuple[int, int]) -> None:
        """SDL's software renderer has no blend mode for premultiplied alpha."""
        self._aim(target)
        if pixels[..., 3].min() < 255:
            under = self._renderer.read_pixels((pixels.shape[1], pixels.shape[0]), corner)
            uncovered = (255 - pixels[..., 3]).astype(np.uint16).repeat(4, axis=1).reshape(pixels.shape)
            pixels = np.minimum((under * uncovered + 127) // 255 + pixels, 255).astype(np.uint8)
        draw_patch(self._renderer, self._result, pixels, corner, OVERWRITE)


def _stretch(is_drawn: Array, margin: float) -> slice:
    """From the first drawn row or column to the last, with a margin on both sides."""
    drawn = is_drawn.nonzero()[0]
    return slice(int(max(drawn[0] - margin, 0)), int(min(drawn[-1] + 1 + margin, len(is_drawn))))
