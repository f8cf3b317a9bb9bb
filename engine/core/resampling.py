"""Changes the size of a picture without a renderer, for the icon and the cursor."""

import numpy as np

from engine.core.arrays import Array, Pixels


def resized(pixels: Pixels, width: int, height: int, smooth: bool = False) -> Pixels:
    """Each new pixel is the average of the area that it covers. So a whole multiple keeps hard edges."""
    values = pixels.astype(np.float32)
    values[..., :3] *= values[..., 3:] / 255  # The colour of a transparent pixel must not count.
    for axis, length in enumerate((height, width)):
        values = np.moveaxis(np.tensordot(_shares(values.shape[axis], length, smooth), values, (1, axis)), 0, axis)
    values[..., :3] *= 255 / np.maximum(values[..., 3:], 1e-6)
    result: Pixels = np.ascontiguousarray(values.round().clip(0, 255), np.uint8)
    return result


def _shares(old_length: int, new_length: int, smooth: bool) -> Array:
    """Return how much of each old pixel goes into each new one, as a matrix of new x old."""
    step = old_length / new_length
    reach = max(step, 1 if smooth else 0) / 2
    centers, edges = (np.arange(new_length)[:, None] + 0.5) * step, np.arange(old_length)
    overlap = (np.minimum(centers + reach, edges + 1) - np.maximum(centers - reach, edges)).clip(0)
    shares: Array = (overlap / overlap.sum(axis=1, keepdims=True)).astype(np.float32)
    return shares
