"""Converts between straight alpha, which images have, and premultiplied alpha, which blending produces."""

import numpy as np

from engine.core.arrays import Array, Pixels


def premultiplied(colors: Array) -> Array:
    """A copy of RGBA colours, with red, green and blue scaled by alpha."""
    result = colors.copy()
    result[..., :3] = (colors[..., :3] * colors[..., 3:].astype(np.uint16) + 127) // 255
    return result


def unpremultiplied(pixels: Pixels) -> Pixels:
    """Undo `premultiplied`, in place."""
    partial = (pixels[..., 3] > 0) & (pixels[..., 3] < 255)
    blended = pixels[partial].astype(np.uint32)
    blended[:, :3] = np.minimum((blended[:, :3] * 255 + blended[:, 3:] // 2) // blended[:, 3:], 255)
    pixels[partial] = blended
    return pixels
