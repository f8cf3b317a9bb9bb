"""Draws the turned quads that are too large for the software renderer.

SDL multiplies a triangle's area by its texture coordinates in 32 bits, and drops the triangle when that overflows.
"""

from collections.abc import Iterator

import numpy as np

from engine.core.arrays import Array, Pixels
from engine.graphics.render.atlas import SOLID
from engine.graphics.render.flags import FLIP_X, FLIP_Y
from engine.graphics.render.portable.atlas import TURNED, VARIANTS, PortableAtlas
from engine.graphics.render.portable.scanlines import rows_inside
from engine.graphics.render.portable.vertex_builder import Mesh

_LARGEST_PRODUCT = 0.98 * 2**31 / 4  # SDL counts in half pixels. The margin is for corners that were rounded.
_SAFE_DIAGONAL = 700  # No quad with a shorter diagonal overflows, wherever its picture lies on a page.
_LONGEST_DIAGONAL = 32_000  # A longer side overflows when SDL multiplies it by a distance on the canvas.
_STRIP_HEIGHT = 64  # The numbers for this many rows fit in the processor's cache.
_TIE_BREAK = 1e-6  # Like SDL, give a pixel whose centre is on an edge to the quad on the right.


def oversized_rows(mesh: Mesh, atlas: PortableAtlas) -> list[int]:
    """The numbers of the mesh's quads that SDL would drop or garble."""
    diagonals = np.abs(mesh.corners[:, 2] - mesh.corners[:, 0])
    rows = (diagonals > _SAFE_DIAGONAL).nonzero()[0]
    if not len(rows):
        return []
    corners, variant = mesh.corners[rows].astype(complex), np.broadcast_to(mesh.variant, len(diagonals))[rows]
    area = np.abs(((corners[:, 2] - corners[:, 0]).conj() * (corners[:, 3] - corners[:, 1])).imag) / 2
    sides = [max(atlas.pages[page].size) if page >= 0 else 0 for page in atlas.page[variant // VARIANTS].tolist()]
    furthest_texel = np.maximum(atlas.uv[variant].view(np.float32).max(axis=1) * sides, 1)
    overflows = (area * furthest_texel > _LARGEST_PRODUCT) | (diagonals[rows] > _LONGEST_DIAGONAL)
    found: list[int] = rows[overflows & (variant & TURNED != 0)].tolist()
    return found


def upright_strips(
    corners: Array, variant: int, atlas: PortableAtlas, canvas_size: tuple[int, int]
) -> Iterator[tuple[Pixels, tuple[int, int]]]:
    """The part of one quad that is in view, as upright pictures with their top-left corners. The rest is clear."""
    # Cutting off the fractions, as SDL does, leaves no gap between this quad and a neighbour that SDL draws.
    points: list[complex] = (np.trunc(corners.view(np.float32)).astype(float).view(complex) - _TIE_BREAK).tolist()
    origin, across, down = points[0], points[1] - points[0], points[3] - points[0]
    area = (across.conjugate() * down).imag or 1
    texels = _texels(variant, atlas)
    height, width = texels.shape
    # A pixel's offset from the origin, times one of these, has its place in the picture as the imaginary part.
    to_column, to_row = -down.conjugate() * width / area, across.conjugate() * height / area

    _, lefts, ys, lengths = rows_inside([[points]], np.zeros(1, np.intp), canvas_size)
    for top in range(ys[0], ys[-1] + 1, _STRIP_HEIGHT) if len(ys) else ():
        some = slice(*ys.searchsorted((top, top + _STRIP_HEIGHT)))
        if not len(rows := ys[some] - top):
            continue
        starts, ends = np.zeros((2, rows[-1] + 1, 1), np.int32)
        starts[rows, 0], ends[rows, 0] = lefts[some], lefts[some] + lengths[some]
        x = np.arange(lefts[some].min(), ends.max(), dtype=np.int32)
        first, shape = complex(x[0] + 0.5, top + 0.5) - origin, (len(starts), len(x))
        strip = texels.take(_indexes(first, to_row, shape, height) * width + _indexes(first, to_column, shape, width))
        strip *= (x >= starts) & (x < ends)
        yield strip.view(np.uint8).reshape(*shape, 4), (int(x[0]), top)


def _texels(variant: int, atlas: PortableAtlas) -> Array:
    """The quad's picture, flipped as it is drawn, with one number for each pixel."""
    if variant // VARIANTS == SOLID:
        return np.full((1, 1), 0xFFFFFFFF, np.uint32)
    entry = atlas.entries[variant // VARIANTS]
    (top, bottom, left, right), (height, width) = entry.rim, entry.pixels.shape[:2]
    texels = np.ascontiguousarray(entry.pixels[top : height - bottom, left : width - right]).view(np.uint32)[..., 0]
    return np.ascontiguousarray(texels[:: -1 if variant & FLIP_Y else 1, :: -1 if variant & FLIP_X else 1])


def _indexes(first: complex, factor: complex, shape: tuple[int, int], count: int) -> Array:
    """The picture's column or row for each pixel of a strip. `first` is the offset of the strip's first pixel."""
    at_left = (first * factor).imag + np.arange(shape[0]) * factor.real
    places: Array = at_left[:, None] + np.arange(shape[1]) * factor.imag
    return places.clip(0, count - 1, out=places).astype(np.int32)
