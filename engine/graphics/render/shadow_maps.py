"""Works out how far a light gets in each direction. Both backends look their shadows up in the result.

The rays go from the light through evenly spaced points of a diamond, where |x| + |y| is 1, and a distance along a ray
is counted as |x| + |y| too. So a pixel finds its ray with one division, and needs no arctangent or square root.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from engine.core.arrays import Array, counting

RAYS = 1024
SHADOW_MAP_ROWS = RAYS + 2
"""A map repeats its last ray at the start and its first ray at the end, so that no lookup has to wrap around."""

# These lengths are in pixels of the world.
_FACE_DEPTH = 12  # Light gets this far under the surface of a solid, so that the face of a wall can be seen.
_DEEPEST_ESCAPE = 48  # A light that is deeper than this in a solid stays in there.
_CLEARANCE = 0.5  # A light that leaves a solid stops this far from the surface.
_SEAL = 0.01  # Every solid grows by this much, so that no ray passes between two that touch.

_FADING_SHARE = 0.75  # The rest of a lit face, next to the surface, gets the full light.
_TINY = 1e-12
_MOST_REMEMBERED_BYTES = 1 << 16  # A light with more solids than fit in here is worked out in every frame.


def _diamond() -> Array:
    quarters = (np.arange(RAYS) + 0.5) * 4 / RAYS
    x = np.abs(quarters - 2) - 1
    points: Array = x + 1j * np.copysign(1 - np.abs(x), 2 - quarters)
    return points


_DIRECTIONS = _diamond()


def place_among_rays(x: Array, y: Array, distance: Array) -> Array:
    """Where the direction (x, y) lies among the rows of a shadow map. `distance` is |x| + |y|, and it is not 0."""
    place: Array = x / distance
    place += 1
    place *= np.copysign(RAYS / 4, -y)
    place += RAYS / 2 + 0.5
    return place


def shadow_map(solids: Sequence[Array], light: complex, radius: float, turn: complex) -> tuple[complex, bytes]:
    """Like `cast_rays`, but a light that stands still among the same solids gets its earlier answer."""
    shapes = tuple((part.shape[1], np.asarray(part, float).tobytes()) for part in solids)
    is_small = sum(len(data) for _, data in shapes) <= _MOST_REMEMBERED_BYTES
    return (_remembered if is_small else _remembered.__wrapped__)(shapes, light, radius, turn)


@lru_cache(maxsize=64)
def _remembered(
    shapes: tuple[tuple[int, bytes], ...], light: complex, radius: float, turn: complex
) -> tuple[complex, bytes]:
    start, rows = cast_rays([np.frombuffer(data).reshape(-1, axes, 4) for axes, data in shapes], light, radius, turn)
    return start, rows.tobytes()


def cast_rays(solids: Sequence[Array], light: complex, radius: float, turn: complex) -> tuple[complex, Array]:
    """Return the point of the world at which the rays start, and the shadow map.

    `solids` are convex shapes in the world. Each array is shapes x axes x 4, and an axis is a unit vector's x and y,
    and where the shape begins and ends along that vector. The first two axes are the world's x and y.

    `turn` is the view's, because the map is in the target's directions and units. Each of its rows is two float32s:
    the distance at which the ray's light ends, and how much light comes back with each unit before that.
    """
    rays = _DIRECTIONS / turn
    lengths = np.abs(rays)  # One unit along a ray is this many pixels of the world.
    enters, leaves, steepness = _first_stretches(solids, light, rays, turn, 2 * radius / lengths.min())
    if not enters.any():
        # The light is in a solid, like a torch on a wall. Between equally near sides, it takes the lower one.
        depths = leaves * lengths
        nearest = (depths - 1e-3 * rays.imag / lengths).argmin()
        if depths[nearest] <= min(_DEEPEST_ESCAPE, radius):
            light += complex(rays[nearest] * (leaves[nearest] + _CLEARANCE / lengths[nearest]))
            enters, leaves, steepness = _first_stretches(solids, light, rays, turn, 2 * radius / lengths.min())
        else:
            steepness = lengths
    # The light also ends where the ray leaves the solid, or it would pass through a thin wall.
    ends = np.minimum(enters + _FACE_DEPTH / steepness, leaves)
    rows = np.empty((SHADOW_MAP_ROWS, 2), np.float32)
    rows[1:-1, 0], rows[1:-1, 1] = ends, 1 / np.maximum(_FADING_SHARE * (ends - enters), 1e-3)
    rows[0], rows[-1] = rows[-2], rows[1]
    return light, rows


def _first_stretches(
    solids: Sequence[Array], start: complex, rays: Array, turn: complex, reach: float
) -> tuple[Array, Array, Array]:
    """For each ray: where it first enters a solid, where it is in the open again, and how steeply it enters.

    A ray that meets nothing gets `reach` for both distances.
    """
    # Each ray gets a last crossing at its end, so that every ray has at least one.
    ending = (np.arange(RAYS), np.full(RAYS, reach), np.full(RAYS, reach), np.ones(RAYS))
    crossings = [ending, *(_crossings(shapes, start, rays, turn, reach) for shapes in solids)]
    ray, enters, leaves, steepness = map(np.concatenate, zip(*crossings, strict=True))

    # With the rays laid end to end on one line, two sorts find the gaps between the solids of all rays at once.
    ray_starts = np.arange(RAYS) * (2 * reach)
    offset = ray_starts.take(ray)
    enters += offset
    starts, ends = np.sort(enters), np.sort(leaves + offset)
    firsts = starts.searchsorted(ray_starts)
    before_gap = np.append((starts[1:] > ends[:-1]).nonzero()[0], len(ends) - 1)
    first_enters, first_leaves = starts.take(firsts), ends.take(before_gap.take(before_gap.searchsorted(firsts)))

    is_first = (enters == first_enters.take(ray)).nonzero()[0]
    first_steepness = np.empty(RAYS)
    first_steepness[ray.take(is_first)] = steepness.take(is_first)
    return first_enters - ray_starts, first_leaves - ray_starts, first_steepness


def _crossings(shapes: Array, start: complex, rays: Array, turn: complex, reach: float) -> tuple[Array, ...]:
    """Each time that a ray crosses a shape: the ray's number, where it enters, where it leaves, and how steeply."""
    across, down, low, high = shapes.T
    start_along = across * start.real + down * start.imag
    low, high = low - start_along - _SEAL, high - start_along + _SEAL
    firsts, counts = _rays_toward(low[:2], high[:2], turn)
    ray = counting(counts, firsts) & RAYS - 1

    enters: Any = 0.0
    leaves: Any = reach
    steepness: Any = 1.0
    for axis in range(len(low)):
        if axis < 2:
            speed = (rays.imag if axis else rays.real).take(ray)
        else:
            speed = across[axis].repeat(counts) * rays.real.take(ray) + down[axis].repeat(counts) * rays.imag.take(ray)
        speed += _TINY * (speed == 0)
        at_low, at_high = low[axis].repeat(counts) / speed, high[axis].repeat(counts) / speed
        near = np.minimum(at_low, at_high)
        steepness = np.where(near > enters, speed, steepness)
        enters, leaves = np.maximum(enters, near), np.minimum(leaves, np.maximum(at_low, at_high))
    hits = (enters < leaves).nonzero()[0]
    return ray.take(hits), enters.take(hits), leaves.take(hits), np.abs(steepness.take(hits))


def _rays_toward(low: Array, high: Array, turn: complex) -> tuple[Array, Array]:
    """For each box, the first ray that may cross it, and how many do. The corners are measured from the rays' start."""
    corners = (np.array([low[0], high[0]])[:, None] + 1j * np.array([low[1], high[1]])).reshape(4, -1) * turn
    x, y = corners.real, corners.imag
    places = place_among_rays(x, y, np.abs(x) + np.abs(y) + _TINY) - 1
    # A box covers less than half of the rays, so each corner is taken the short way round from the first corner.
    places -= RAYS * np.rint((places - places[0]) / RAYS)
    firsts = np.ceil(places.min(axis=0)).astype(np.intp)
    counts = np.floor(places.max(axis=0)).astype(np.intp) + 1 - firsts
    counts[((low <= 0) & (high >= 0)).all(axis=0)] = RAYS
    return firsts, counts
