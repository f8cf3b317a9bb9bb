"""Adjustments that make SDL's software renderer draw what a GPU would."""

import math
from typing import Any

import numpy as np

from engine.core.arrays import Array
from engine.graphics.render.portable.atlas import TURNED


def mark_turned(corners: Array, variant: Any) -> Any:
    """Make SDL draw all but upright rectangles as triangles, which need the atlas's TURNED variant."""
    x, y = corners.real.T, corners.imag.T
    upright = (y[0] == y[1]) & (x[1] == x[2]) & (y[2] == y[3]) & (x[3] == x[0]) & (x[0] <= x[1]) & (y[0] <= y[3])
    if upright.all():
        return variant
    # SDL would take a quarter turn for a plain blit, and draw it unturned. A nudge that its own
    # rounding removes again makes the quad no rectangle.
    turned = ~upright
    x[1] += np.copysign(np.float32(0.25), x[1]) * turned
    y[1] += np.copysign(np.float32(0.25), y[1]) * turned
    return variant + TURNED * turned


def crop_huge(corners: Array, uv: Array, texels: Any, canvas_size: tuple[int, int]) -> None:
    """Cut upright quads down to the texels in view: SDL allocates a scaled quad's whole area."""
    extent = corners[:, 2] - corners[:, 0]
    huge = (extent.real > 2 * canvas_size[0]) | (extent.imag > 2 * canvas_size[1])
    huge &= (corners[:, 0].imag == corners[:, 1].imag) & (corners[:, 0].real == corners[:, 3].real)
    texels = np.broadcast_to(texels, len(corners))
    for row in np.flatnonzero(huge).tolist():
        for part, limit, near, far in (
            (np.real, canvas_size[0], [0, 3], [1, 2]),
            (np.imag, canvas_size[1], [0, 1], [2, 3]),
        ):
            edges, coordinates, count = part(corners[row]), part(uv[row]), float(part(texels[row]))
            start, texel = float(edges[0]), (float(edges[2]) - float(edges[0])) / count
            if texel <= 0:
                continue
            first, last = max(math.floor(-start / texel), 0), min(math.ceil((limit - start) / texel), count)
            origin, step = coordinates[0], (coordinates[2] - coordinates[0]) / count
            coordinates[near], coordinates[far] = origin + first * step, origin + last * step
            low, high = start + first * texel, start + last * texel
            if last - first <= 1:
                low, high = max(low, 0), min(high, limit)
            elif texel > limit:  # Only the border between two texels is in view.
                low, high = low + texel - limit, low + texel + limit
            edges[near], edges[far] = round(low), round(high)
