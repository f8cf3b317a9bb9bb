"""The adventure's palette, and the shaded shapes that its pictures are made of."""

import math
from collections.abc import Sequence
from random import Random

from demo_art import INK
from PIL import Image, ImageDraw
from pixels import blank, outlined

Box = tuple[int, int, int, int]
"""The left, top, right and bottom pixel."""
Clips = dict[str, tuple[int, list[Image.Image]]]
"""For each clip of a sheet, the milliseconds that a frame lasts, and the frames."""

# Each ramp goes from dark to light. The light comes from the upper left.
GRASS = ("#2c504c", "#416f52", "#4f8055", "#62925a", "#8db265")
PINE = ("#152b3b", "#1c4146", "#285c50", "#3f7c58", "#74a566")
LEAF = ("#25403f", "#3f6244", "#66853f", "#9aa64a", "#d0c468")
DIRT = ("#6b4a48", "#96694f", "#b0845f", "#bf966b", "#dab686")
WATER = ("#1d2f5a", "#274a78", "#32638e", "#5291b0", "#b5e0ec")
STONE = ("#2b2745", "#484266", "#696184", "#9488a2", "#c4b5c0")
FLOOR = ("#403856", "#574d6b", "#625774", "#6e627e", "#8d8098")
WOOD = ("#3a2233", "#5e3434", "#8a4e38", "#b4703f", "#dca060")
ROOF = ("#222344", "#34385f", "#4b527e", "#6d77a2", "#a9abcb")
STRAW = ("#6b4538", "#9a6c3e", "#c4954c", "#e0b860", "#f5dc8c")
RED = ("#55203c", "#8f2c48", "#c9445c", "#ff6b6b", "#ffa08c")
TEAL = ("#1c3c50", "#246068", "#2f8c84", "#48b8a0", "#8cecd0")
FIRE = ("#c9445c", "#f07038", "#ffb454", "#ffe08a", "#fff4e0")
PAPER = ("#8f7c88", "#bba5a0", "#d9c2b0", "#f0dfc8", "#fff4e0")
SHADOW = (22, 20, 43, 72)

LETTERS = {
    "k": INK, "w": PAPER[4], "s": PAPER[2], "S": PAPER[0], "f": "#ffcfa0", "F": "#dd9878", "p": "#ff9f9f",
    "h": "#2e2644", "H": "#554870", "r": RED[3], "d": RED[2], "D": RED[1], "b": "#4f86c6", "B": "#35569a",
    "y": FIRE[3], "o": FIRE[2], "O": FIRE[1], "n": WOOD[3], "N": WOOD[2], "m": WOOD[1],
    "c": TEAL[4], "t": TEAL[3], "T": TEAL[2], "u": TEAL[1], "g": STONE[4], "G": STONE[3], "e": STONE[2],
    "l": GRASS[4], "L": GRASS[1],
}  # fmt: skip
"""The colours of the pictures that are written as text."""


def ball(image: Image.Image, box: Box, ramp: Sequence[str], rough: float = 0, square: float = 2) -> None:
    """A shaded ellipse. `rough` breaks its edge and shading up like leaves, and a `square` above 2 fills it out."""
    left, top, right, bottom = box
    draw, random = ImageDraw.Draw(image), Random(str(box))
    bumps = [random.uniform(-rough, rough) for _ in range(97)]
    for y in range(top, bottom + 1):
        for x in range(left, right + 1):
            across, down = (2 * x - left - right) / (right - left + 1), (2 * y - top - bottom) / (bottom - top + 1)
            bump = bumps[((x + y % 2) // 2 * 7 + y // 2 * 31) % 97]
            if abs(across) ** square + abs(down) ** square <= 1 - abs(bump):
                light = 1.02 - math.hypot(across + 0.35, down + 0.55) * 0.56 + bump
                draw.point((x, y), ramp[max(0, min(len(ramp) - 1, int(light * len(ramp))))])


def block(draw: ImageDraw.ImageDraw, box: Box, ramp: Sequence[str], tone: int = 2) -> None:
    """A rectangle with a lit upper left edge and a dark lower right edge."""
    left, top, right, bottom = box
    draw.rectangle(box, ramp[tone])
    draw.line((left, bottom, left, top, right, top), ramp[tone + 1])
    draw.line((left, bottom, right, bottom, right, top + 1), ramp[tone - 1])


def inked(image: Image.Image) -> Image.Image:
    return outlined(image, INK)


def centered(picture: Image.Image, size: int) -> Image.Image:
    image, _ = blank(size, size)
    image.alpha_composite(picture, ((size - picture.width) // 2, (size - picture.height) // 2))
    return inked(image)


def grounded(figure: Image.Image, half_width: int) -> Image.Image:
    """The figure with an outline, standing on its shadow."""
    image, draw = blank(*figure.size)
    middle = figure.width // 2
    draw.ellipse((middle - half_width, figure.height - 5, middle + half_width - 1, figure.height - 1), SHADOW)
    image.alpha_composite(inked(figure))
    return image
