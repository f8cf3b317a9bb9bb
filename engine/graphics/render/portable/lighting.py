"""Draws the lights of one block with numpy. `render/lights.py` says how lighting works."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.core.arrays import Array, Pixels
from engine.graphics.render.lights import LIGHT, Light, Lights
from engine.graphics.render.portable.patch import Scratch, draw_patch
from engine.graphics.render.shadow_maps import SHADOW_MAP_ROWS, place_among_rays
from engine.sdl.canvas_memory import CanvasMemory
from engine.sdl.renderer import MULTIPLY, Renderer

_RGBA, _BGRA = (0, 1, 2), (2, 1, 0)
_PIXELS_AT_ONCE = 24_000  # The arrays for this many pixels stay in the processor's cache.


class Lighting:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._texture = Scratch(renderer)

    def draw(self, lights: Lights, area: Sequence[float], memory: CanvasMemory | None) -> None:
        """Light an area of the current target. If numpy can reach its `memory`, that is faster than SDL's blending."""
        left, top, width, height = map(int, area)
        light_map = _light_map(lights, left, top, width, height, _BGRA if memory else _RGBA)
        if memory is None:
            draw_patch(self._renderer, self._texture, light_map, (left, top), MULTIPLY)
            return
        with memory.borrowed(top, top + height) as canvas:
            pixels = canvas[top : top + height, left : left + width].view(np.uint8)
            for rows in _bands(0, height, width):
                # Multiplying by one more than the light and dividing by 256 keeps both black and full light exact.
                product = light_map[rows].reshape(-1, 4 * width).astype(np.uint16)
                product += 1
                product *= pixels[rows]
                product >>= 8
                pixels[rows] = product

    def drop_texture(self) -> None:
        self._texture.drop()


def _light_map(lights: Lights, left: int, top: int, width: int, height: int, channels: tuple[int, ...]) -> Pixels:
    """The light that falls on this area of the target. It is opaque, and its colours are in the order of `channels`."""
    ambient = bytes([*(round(255 * lights.ambient[channel]) for channel in channels), 255])
    pixels = np.full((height, width), int.from_bytes(ambient, "little"), np.uint32).view(np.uint8)
    shadow_maps = np.frombuffer(lights.shadow_maps, np.float32).reshape(-1, SHADOW_MAP_ROWS, 2)
    for light in map(Light._make, LIGHT.iter_unpack(lights.wide + lights.detailed)):
        own_clip = (light.left, light.top, light.right, light.bottom) if light.right else (0, 0, math.inf, math.inf)
        x0, x1 = _pixels_reached(light.x, light.radius, max(left, own_clip[0]), min(left + width, own_clip[2]))
        y0, y1 = _pixels_reached(light.y, light.radius, max(top, own_clip[1]), min(top + height, own_clip[3]))
        if x0 >= x1:
            continue
        rays = shadow_maps[int(light.shadow_map) - 1].T.copy() if light.shadow_map else None
        x = np.arange(x0, x1, dtype=np.float32) + 0.5
        for rows in _bands(y0, y1, x1 - x0):
            y = np.arange(rows.start, rows.stop, dtype=np.float32)[:, None] + 0.5
            level = _level(light, x, y)
            if rays is not None:
                level *= _unshadowed(rays, x - light.shadow_x, y - light.shadow_y)
            level *= 255
            level += 0.5
            added = _shades(light.color, channels).take(level.astype(np.intp), mode="clip").view(np.uint8)
            area = pixels[rows.start - top : rows.stop - top, 4 * (x0 - left) : 4 * (x1 - left)]
            area += np.minimum(added, ~area, out=added)  # The sum stops at 255.
    return pixels.reshape(height, width, 4)


def _bands(top: int, bottom: int, width: int) -> list[slice]:
    step = _PIXELS_AT_ONCE // width + 1
    return [slice(first, min(first + step, bottom)) for first in range(top, bottom, step)]


def _pixels_reached(middle: float, radius: float, low: float, high: float) -> tuple[int, int]:
    return math.floor(max(middle - radius, low)), math.ceil(min(middle + radius, high))


@lru_cache(maxsize=256)
def _shades(rgba: bytes, channels: tuple[int, ...]) -> Array:
    """The four bytes that a light of this colour adds, for each level from 0 to 255."""
    shades = np.outer(np.arange(256) * (rgba[3] / 255**2), [*(rgba[channel] for channel in channels), 0])
    return np.rint(shades).astype(np.uint8).view(np.uint32).ravel()


def _level(light: Light, x: Array, y: Array) -> Array:
    """How much of the light reaches each pixel if nothing is in the way. `lights.frag` has the same formulas."""
    x, y = (x - light.x) / light.radius, (y - light.y) / light.radius
    square = x * x + y * y
    level: Array = 1 - square
    level.clip(0, 1, out=level)
    level *= level
    level /= 1 + 2 * square
    if light.cone_sharpness:
        cosine = (x * light.cone_x + y * light.cone_y) / np.sqrt(square + 1e-12)
        inside = ((cosine - light.cone_cosine) * light.cone_sharpness).clip(0, 1)
        level *= inside * inside * (3 - 2 * inside)
    return level


def _unshadowed(rays: Array, x: Array, y: Array) -> Array:
    """How much light the two rays beside each pixel still have there."""
    distance = np.abs(x) + (np.abs(y) + 1e-6)
    place = place_among_rays(x, y, distance)
    whole = np.floor(place)
    row = whole.astype(np.intp)
    before, after = _left_on_ray(rays, row, distance), _left_on_ray(rays[:, 1:], row, distance)
    place -= whole
    after -= before
    after *= place
    after += before
    return after


def _left_on_ray(rays: Array, row: Array, distance: Array) -> Array:
    left: Array = rays[0].take(row, mode="clip")
    left -= distance
    left *= rays[1].take(row, mode="clip")
    return left.clip(0, 1, out=left)
