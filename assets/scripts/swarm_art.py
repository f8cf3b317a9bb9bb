"""Draws the art of Swarm. Needs Pillow: python assets/scripts/swarm_art.py"""

import math
from random import Random

import numpy as np
from demo_art import COLORS, INK, SHIP
from PIL import Image, ImageDraw
from pixels import banded, blank, enlarged, from_text, outlined, save, strip

BULLET_COLORS = [("#ff6b6b", "#ffd0c8"), ("#ffb454", "#fff4e0"), ("#b18cff", "#eadcff"), ("#ff7ad0", "#ffe0f4")]
BULLET = ".aaa. abbba abbba abbba .aaa."


def moth(size: int, beat: float, wing: str, edge: str, eye: str) -> Image.Image:
    """One side is drawn, and mirrored."""
    image, draw = blank(size, size * 3 // 4)
    unit = size / 32

    def shape(points: list[tuple[float, float]], color: str) -> None:
        draw.polygon([((16 - x * (beat if x > 3 else 1)) * unit, y * unit) for x, y in points], color)

    shape([(2, 10), (7, 10), (11, 5), (10, 1.5), (5, 2), (1, 7)], edge)
    shape([(2, 9), (6, 8.5), (9, 5), (8.5, 3), (5.5, 3.5)], wing)
    shape([(1, 10), (8, 9.5), (14, 12), (14.5, 18), (10, 20), (2, 15)], edge)
    shape([(2, 11), (8, 11), (12.5, 13), (13, 17), (10, 18), (3, 14)], wing)
    shape([(8, 14.5), (10, 12.5), (12, 15), (10, 17)], INK)
    shape([(9, 14.6), (10, 13.6), (11, 15), (10, 16)], eye)
    shape([(0, 4), (1.6, 6), (2.6, 13), (2.6, 17), (0, 19)], "#fff4e0")
    for y in (7, 9.5, 12):
        shape([(0, y), (2, y), (2.2, y + 0.6), (0, y + 0.6)], "#9b8a9a")
    shape([(1, 15.5), (2.2, 15.5), (2.2, 17), (1, 17)], "#ff6b6b")
    draw.line([(15 * unit, 18.5 * unit), (12.5 * unit, 22 * unit)], eye)
    half = image.crop((0, 0, size // 2, image.height))
    image.paste(half.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (size // 2, 0))
    return enlarged(outlined(image, INK), 2)


def night() -> Image.Image:
    """It repeats from bottom to top."""
    half = banded(320, 120, ["#100f24", "#16142b", "#1b1838", "#211c45"])
    image = Image.fromarray(np.vstack([np.asarray(half), np.asarray(half)[::-1]]))
    image, random = enlarged(image, 2), Random(2)
    draw = ImageDraw.Draw(image)
    for index in range(170):
        x, y = random.randrange(640), random.randrange(476)
        draw.rectangle((x, y, x + (index % 9 == 0), y + 1 + (index % 9 == 0)), random.choice(["#3d3568", "#4f5a96"]))
    return image


def main() -> None:
    beats = [1 - 0.14 * (1 - math.cos(math.tau * frame / 4)) for frame in range(4)]
    save(strip([moth(24, beat, "#ff6b6b", "#a83a5c", "#ffedc2") for beat in beats]), "swarm/moth.png")
    save(strip([moth(72, beat, "#b18cff", "#6a4fb3", "#ffb454") for beat in beats]), "swarm/queen.png")
    save(strip([from_text(BULLET, {"a": rim, "b": core}) for rim, core in BULLET_COLORS]), "swarm/bullets.png")
    save(from_text(".c. " + "cwc " * 6 + ".c. " * 5, COLORS), "swarm/shot.png")
    save(enlarged(outlined(from_text(SHIP, COLORS | {"r": "#6fe3d0", "d": "#2f9f9a"}), INK), 2), "swarm/ship.png")
    save(night(), "swarm/night.png")


if __name__ == "__main__":
    main()
