"""Small helpers for the scripts that draw the art."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter

ASSETS = Path(__file__).resolve().parents[1]
_DITHER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16


def blank(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (width, height))
    return image, ImageDraw.Draw(image)


def from_text(rows: str, colors: Mapping[str, str]) -> Image.Image:
    """One letter for each pixel; a dot is clear."""
    lines = rows.split()
    image, draw = blank(max(map(len, lines)), len(lines))
    for y, line in enumerate(lines):
        for x, letter in enumerate(line):
            if letter != ".":
                draw.point((x, y), colors[letter])
    return image


def outlined(image: Image.Image, color: str) -> Image.Image:
    cross = ImageFilter.Kernel((3, 3), (0, 1, 0, 1, 1, 1, 0, 1, 0), scale=1)
    padded = image.crop((-2, -2, image.width + 2, image.height + 2))
    result = Image.new("RGBA", padded.size, color)
    result.putalpha(padded.getchannel("A").filter(cross))
    result.alpha_composite(padded)
    return result.crop((2, 2, image.width + 2, image.height + 2))


def strip(frames: Sequence[Image.Image]) -> Image.Image:
    sheet, _ = blank(sum(frame.width for frame in frames), frames[0].height)
    for index, frame in enumerate(frames):
        sheet.paste(frame, (index * frame.width, 0))
    return sheet


def enlarged(image: Image.Image, scale: int) -> Image.Image:
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def banded(width: int, height: int, colors: Sequence[str]) -> Image.Image:
    """A top-to-bottom gradient in just these colours, dithered where they meet."""
    level = np.linspace(0, len(colors) - 1, height)[:, None]
    blend = np.clip((level % 1 - 0.3) / 0.4, 0, 1)
    band = level.astype(int) + (blend > _DITHER[np.arange(height)[:, None] % 4, np.arange(width) % 4])
    palette = np.array([ImageColor.getcolor(color, "RGBA") for color in colors], np.uint8)
    return Image.fromarray(palette[np.minimum(band, len(colors) - 1)])


def ridge(width: int, base: float, waves: Sequence[tuple[int, float, float]], sharp: bool = False) -> list[int]:
    """Heights that repeat across `width`. Each wave is (cycles, amplitude, phase)."""
    shape = (lambda angle: math.asin(math.sin(angle)) / 1.57) if sharp else math.sin
    return [
        round(base + sum(size * shape(math.tau * cycles * x / width + phase) for cycles, size, phase in waves))
        for x in range(width)
    ]


def pine(draw: ImageDraw.ImageDraw, x: int, foot: int, height: int, color: str) -> None:
    for row in range(height):
        half = (row // 3 + row % 4) // 2 + row // 9 if row < height - 2 else 0
        draw.line((x - half, foot - height + row, x + half, foot - height + row), color)


def save(image: Image.Image, name: str) -> None:
    image.save(ASSETS / name, optimize=True)
