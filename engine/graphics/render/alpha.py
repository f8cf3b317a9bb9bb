"""Converts between straight alpha, which images have, and premultiplied alpha, which blending produces."""

import numpy as np

from engine.core.arrays import Array, Pixels

_LARGE = 4 * 64 * 64


def premultiplied(colors: Array) -> Array:
    """A copy of RGBA colours, with red, green and blue scaled by alpha."""
    result = colors.copy(order="C")
    if colors.dtype == np.uint8 and colors.size > _LARGE:
        # Most pixels of a large image are clear or opaque, and need no arithmetic.
        whole, alpha = result.view(np.uint32).ravel(), colors[..., 3].ravel()
        partly = np.flatnonzero(alpha - np.uint8(1) < 254)
        if len(partly) < len(alpha) // 4:
            whole *= alpha != 0
            whole[partly] = premultiplied(whole[partly].view(np.uint8).reshape(-1, 4)).view(np.uint32).ravel()
            return result
    result[..., :3] = (colors[..., :3] * colors[..., 3:].astype(np.uint16) + 127) // 255
    return result


def unpremultiplied(blended: Pixels, before: Pixels) -> Pixels:
    """Undo `premultiplied` for an image that has been drawn on. `before` is the image as it was.

    Premultiplying loses precision, so each pixel that is unchanged keeps the value that it had before.
    """
    changed = (blended.view(np.uint32) != premultiplied(before).view(np.uint32))[..., 0]
    colors = blended[changed].astype(np.uint32)
    # Added light raises the colour but not the alpha. It needs some alpha, or straight alpha would lose it.
    alpha = colors[:, 3:] = colors.max(axis=1, keepdims=True, initial=0)
    colors[:, :3] = (colors[:, :3] * 255 + alpha // 2) // np.maximum(alpha, 1)
    result = before.copy()
    result[changed] = colors
    return result
