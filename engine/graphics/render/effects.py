"""What a backend does for `canvas.effect`, and the numbers of the ready-made effects that both backends share.

A block draws on a layer: a clear render target like the one that it stands in for. A layer has premultiplied alpha,
so added light is a colour with no alpha, and it is still added when the layer is drawn.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np

from engine.core.arrays import Array
from engine.core.color import Color
from engine.formats.shader_file import ShaderSource

if TYPE_CHECKING:
    from engine.graphics.render.backend import Destination, Target


class Range(NamedTuple):
    default: float
    low: float
    high: float


READY_MADE: dict[str, dict[str, Range | str]] = {
    "blur": {"radius": Range(4, 0, 256)},
    "bloom": {"radius": Range(24, 0, 256), "strength": Range(1, 0, 10), "threshold": Range(0.7, 0, 1)},
    "outline": {"width": Range(1, 0, 16), "color": "white"},
    "grade": {
        "brightness": Range(1, 0, 10),
        "contrast": Range(1, 0, 10),
        "saturation": Range(1, 0, 10),
        "tint": "white",
    },
    "crt": {
        "curvature": Range(0.4, 0, 1),
        "scanlines": Range(0.4, 0, 1),
        "line_height": Range(3, 2, 64),
        "vignette": Range(0.4, 0, 1),
    },
}
"""The settings of each effect. A string is the default of a colour."""

SIGMA_PER_RADIUS = 0.5
"""A blur is a Gaussian bell, and sigma is the bell's standard deviation."""
CORE_SHARE = 0.25
"""A bloom is a wide glow plus a bright core. The core's radius is this share of the glow's."""
_LUMA = (0.2126, 0.7152, 0.0722)


class SampledImage(NamedTuple):
    entry: int
    size: tuple[int, int]
    smooth: bool


class Program(Protocol):
    """A game's shader, compiled."""

    def apply(
        self, layer: Target, where: Destination, numbers: dict[str, bytes], images: dict[str, SampledImage]
    ) -> None:
        """Draw the layer through the shader. Uniforms that are in neither dictionary have their defaults."""

    def free(self) -> None: ...


class Effects(Protocol):
    def compile(self, source: ShaderSource) -> Program | None:
        """Returns None if this backend runs no shaders. For an error in the shader, it raises `EngineError`."""

    def can_run(self, name: str) -> bool:
        """Whether a ready-made effect works here. If it does not, the backend has given one warning."""

    def open_layer(self, where: Destination) -> Target:
        """A clear target with the size and the sharpness of `where.target`. End it with `drop_layer`."""

    def apply(self, layer: Target, where: Destination, name: str, settings: dict[str, Any]) -> None:
        """Draw the layer through a ready-made effect. The effect takes the clip's area as the whole picture."""

    def drop_layer(self, layer: Target) -> None:
        """This may be called after the backend has been closed."""


def color_shares(color: Color) -> list[float]:
    """A colour as a shader has it: from 0 to 1, with premultiplied alpha."""
    alpha = color.a / 255
    return [*(part / 255 * alpha for part in color[:3]), alpha]


def grading_matrix(brightness: float, contrast: float, saturation: float, tint: Color) -> Array:
    """A row of premultiplied RGBA, multiplied by this matrix, gives the graded colour."""
    matrix = np.identity(4, np.float32)
    matrix[:3, :3] = contrast * (saturation * np.identity(3) + (1 - saturation) * np.array(_LUMA)[:, None])
    matrix[3, :3] = (1 - contrast) / 2  # Middle grey stays as it is.
    matrix[:, :3] *= brightness
    return matrix * np.array(color_shares(tint), np.float32)


def outline_steps(width: float) -> tuple[int, int]:
    """Growing a shape by a square and then by a diamond grows it by an octagon, which is nearly a circle.

    Returns how many pixels the square and the diamond reach.
    """
    pixels = int(width + 0.5)
    square = round(pixels * (2**0.5 - 1))
    return square, pixels - square
