"""The ready-made effects in numpy. Each takes and returns RGBA pixels with premultiplied alpha.

They follow the shaders in `gpu/shaders/effect_*.glsl`, which say more about each effect.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from engine.core.arrays import Array, Pixels
from engine.core.color import Color
from engine.graphics.render.effects import CORE_SHARE, SIGMA_PER_RADIUS, color_shares, grading_matrix, outline_steps


def blur(pixels: Pixels, radius: float) -> Pixels:
    return _rounded(_blurred(pixels.astype(np.float32), radius * SIGMA_PER_RADIUS))


def bloom(pixels: Pixels, radius: float, strength: float, threshold: float) -> Pixels:
    brightest = np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2]) / np.float32(255)
    share = np.maximum(brightest - threshold, 0) / max(1 - threshold, 0.001)
    sigma = radius * SIGMA_PER_RADIUS / 2
    core = _blurred(_reduced(pixels * share[..., None], 2), sigma * CORE_SHARE)
    light = (0.4 * core + 0.8 * _blurred(core, sigma)) * strength
    light[..., 3] = 0
    return _rounded(_enlarged(np.minimum(light / 255, 1), 2, pixels.shape) * ~pixels + pixels)


def outline(pixels: Pixels, width: float, color: Color) -> Pixels:
    square, diamond = outline_steps(width)
    alpha, line = pixels[..., 3], range(-square, square + 1)
    grown = _highest(_highest(alpha, [(x, 0) for x in line]), [(0, y) for y in line])
    rim = [(x, side * (diamond - abs(x))) for x in range(-diamond, diamond + 1) for side in (-1, 1)]
    gained = _highest(grown, [(0, 0), *rim]) - alpha
    result, is_line = pixels.copy(), gained > 0
    result[is_line] = _rounded(pixels[is_line] + gained[is_line, None] * np.array(color_shares(color), np.float32))
    return result


def grade(pixels: Pixels, **settings: Any) -> Pixels:
    return _rounded(pixels.astype(np.float32) @ grading_matrix(**settings))


def crt(pixels: Pixels, **settings: float) -> Pixels:
    colors = pixels.astype(np.float32)
    colors[:, :-1, 0] = (colors[:, :-1, 0] + colors[:, 1:, 0]) / 2
    colors[:, 1:, 2] = (colors[:, 1:, 2] + colors[:, :-1, 2]) / 2
    packed = _rounded(colors).view(np.uint32).ravel()
    sources, weights, shade = _tube(pixels.shape[1], pixels.shape[0], **settings)
    mixed = np.zeros(pixels.shape, np.uint16)
    for source, weight in zip(sources, weights, strict=True):
        mixed += packed.take(source).view(np.uint8).reshape(pixels.shape) * weight
    return _rounded(mixed * shade)


FILTERS: dict[str, Callable[..., Pixels]] = {
    "blur": blur,
    "bloom": bloom,
    "outline": outline,
    "grade": grade,
    "crt": crt,
}


def reach(name: str, settings: dict[str, Any]) -> float:
    """How many pixels an effect spreads what is drawn. Further away, a clear picture stays clear."""
    if name == "crt":
        return math.inf
    return float(2 * settings.get("radius", 0) + settings.get("width", 0) + 4)


@lru_cache(maxsize=2)
def _tube(
    width: int, height: int, curvature: float, scanlines: float, line_height: float, vignette: float
) -> tuple[list[Array], list[Array], Array]:
    """For each pixel of a CRT: the four pixels that it mixes, their weights out of 256, and a factor for the mix."""
    flat_x = ((np.arange(width, dtype=np.float32) + 0.5) * 2 / width - 1)[None, :]
    flat_y = ((np.arange(height, dtype=np.float32) + 0.5) * 2 / height - 1)[:, None]
    x = (flat_x * (1 + 0.15 * curvature * flat_y**2) + 1) * width / 2
    y = (flat_y * (1 + 0.15 * curvature * flat_x**2) + 1) * height / 2
    inside = np.clip(np.minimum(np.minimum(x, width - x), np.minimum(y, height - y)) + 0.5, 0, 1) / 256
    lines = 1 - scanlines * (0.15 + 0.5 * np.cos(math.tau * y / line_height))
    light = inside * lines * (1 - vignette * 0.5 * (flat_x**2 + flat_y**2))

    def neighbours(place: Array, length: int) -> list[tuple[Array, Array]]:
        first, sixteenths = np.divmod(np.rint(np.clip(place - 0.5, 0, length - 1) * 16).astype(np.int32), 16)
        return [(first, 16 - sixteenths), (np.minimum(first + 1, length - 1), sixteenths)]

    pairs = [(row, column) for row in neighbours(y, height) for column in neighbours(x, width)]
    sources = [row[0] * width + column[0] for row, column in pairs]
    weights = [(row[1] * column[1]).astype(np.uint16)[..., None].repeat(4, axis=2) for row, column in pairs]
    return sources, weights, np.stack([light, light, light, inside], axis=2)


def _rounded(colors: Array) -> Pixels:
    """This overwrites `colors`."""
    colors += 0.5
    return np.clip(colors, 0, 255, out=colors).astype(np.uint8)


def _highest(alpha: Array, offsets: list[tuple[int, int]]) -> Array:
    margin, (height, width) = int(np.abs(offsets).max()), alpha.shape
    padded, result = np.pad(alpha, margin), np.zeros(alpha.shape, np.uint8)
    for x, y in offsets:
        np.maximum(result, padded[margin + y : margin + y + height, margin + x : margin + x + width], out=result)
    return result


def _blurred(colors: Array, sigma: float) -> Array:
    """A wide blur runs on a smaller picture, where a few neighbours are enough."""
    factor = max(int(sigma), 1)
    if factor == 1:
        return _bell(colors, sigma) if sigma > 0.2 else colors
    rest = math.sqrt((sigma / factor) ** 2 - 0.25)  # Reducing and enlarging again also blur a little.
    return _enlarged(_bell(_reduced(colors, factor), rest), factor, colors.shape)


def _bell(colors: Array, sigma: float) -> Array:
    margin = math.ceil(2.5 * sigma)
    weights = np.exp(-0.5 * (np.arange(-margin, margin + 1, dtype=np.float32) / sigma) ** 2)
    for _ in range(2):
        padded, colors = _with_rows(colors, margin, margin), np.zeros(colors.shape, np.float32)
        for row, weight in enumerate(weights / weights.sum()):
            colors += weight * padded[row : row + len(colors)]
        colors = _transposed(colors)
    return colors


def _reduced(colors: Array, factor: int) -> Array:
    for _ in range(2):
        padded = _with_rows(colors, 0, -len(colors) % factor)
        colors = _transposed(padded.reshape(-1, factor, *colors.shape[1:]).sum(axis=1) / factor)
    return colors


def _enlarged(colors: Array, factor: int, shape: tuple[int, ...]) -> Array:
    """Undo `_reduced`, with linear filtering."""
    for length in (shape[1], shape[0]):
        padded = _with_rows(_transposed(colors), 1, 1)
        slopes, count = padded[1:] - padded[:-1], len(padded) - 2
        colors = np.empty((count * factor, *padded.shape[1:]), np.float32)
        for phase in range(factor):
            away = (phase + 0.5) / factor - 0.5
            colors[phase::factor] = padded[1:-1] + away * (slopes[1:] if away > 0 else slopes[:-1])
        colors = colors[:length]
    return colors


def _with_rows(colors: Array, above: int, below: int) -> Array:
    """Repeat the first and the last row, as a texture does beyond its edge."""
    return colors.take(np.arange(-above, len(colors) + below), axis=0, mode="clip") if above or below else colors


def _transposed(colors: Array) -> Array:
    # Four float32 are moved as one complex128, which is several times faster.
    return np.ascontiguousarray(np.ascontiguousarray(colors).view(np.complex128)[..., 0].T)[..., None].view(np.float32)
