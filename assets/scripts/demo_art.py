"""Draws the art of the title screen, Play and the lessons. Needs Pillow: python assets/scripts/demo_art.py"""

import math
from random import Random

from PIL import Image, ImageDraw
from pixels import banded, blank, enlarged, from_text, outlined, pine, ridge, save, strip

INK = "#16142b"
COLORS = {
    "w": "#fff4e0", "s": "#d9c2b0", "k": INK, "c": "#6fe3d0", "v": "#27305a",
    "o": "#ffb454", "r": "#ff6b6b", "d": "#c9445c", "p": "#ffb3c1",
}  # fmt: skip
HEAD = """
...o.........
...s.........
..wwwwwwww...
.wwwwwwwwww..
wwwwvvvvvvvv.
wwwvvvvvvvvv.
swwvvvcvvvcv.
sswvvvcvvvcv.
swwvvvvvvvvv.
.swwvvvvvvv..
..sssswwww...
"""
# Half a stride, as (thigh, shin) in degrees from straight down; the other leg is four frames on.
STRIDE = [(42, 22), (22, -12), (-10, -30), (-42, -58), (-36, -105), (0, -100), (45, -45), (66, 10)]
BOB = [0, 1, 0, -1]
BUNNY = """
..............
...ww...ww....
...wp...wp....
...wp...wp....
...ww...ww....
..wwwwwwwww...
.wwwwwwwwwww..
.wwkwwwwwkww..
.wwkwwwwwkww..
.wpwwwpwwwpw..
..wwwwwwwww...
...swwwwws....
..wswwwwwsw...
...swwwwws....
...ww...ww....
..............
"""
SHIP = """
.................
........w........
.......www.......
.......wws.......
......wwwws......
......wcccs......
......wcvvs......
.....wwvvvss.....
.....wwwwwss.....
...r.wwwwwss.d...
..rr.wwrrrss.dd..
..rrrwwwwwssddd..
.rrrrwwwwwssdddd.
.rrr..vvvvv..ddd.
.rr....ooo....dd.
........o........
.................
"""


def limb(draw: ImageDraw.ImageDraw, x: float, y: float, angles: tuple[int, int], length: float, color: str) -> None:
    for angle in map(math.radians, angles):
        end = (x + length * math.sin(angle), y + length * math.cos(angle))
        draw.line((round(x), round(y), round(end[0]), round(end[1])), color, 2)
        x, y = end
    draw.rectangle((round(x) - 1, round(y) - 1, round(x) + (2 if length > 4 else 1), round(y)), color)


def runner_frame(index: int) -> Image.Image:
    image, draw = blank(32, 32)
    bob = BOB[index % 4]
    for x in range(11):
        wave = round(math.sin(x * 0.6 - index * math.tau / 4) * x / 6)
        draw.line((13 - x, 13 + bob + wave, 13 - x, 14 + bob + wave), COLORS["r" if x % 5 < 3 else "d"])
    swing = round(55 * math.cos(index * math.tau / 8))
    limb(draw, 17, 16 + bob, (swing, swing + 80), 3.5, "#9b8a9a")
    limb(draw, 15, 21 + bob, STRIDE[(index + 4) % 8], 4.6, "#9b8a9a")
    draw.rounded_rectangle((13, 14 + bob, 19, 21 + bob), 2, COLORS["o"])
    draw.line((13, 17 + bob, 13, 20 + bob), "#d9803e")
    limb(draw, 15, 21 + bob, STRIDE[index], 4.6, COLORS["w"])
    limb(draw, 16, 16 + bob, (-swing, 80 - swing), 3.5, COLORS["w"])
    image.alpha_composite(from_text(HEAD, COLORS), (11, 2 + bob))
    draw.line((13, 13 + bob, 20, 13 + bob), COLORS["r"])
    return outlined(image, INK)


def sky() -> Image.Image:
    image = banded(320, 128, ["#1d1b3f", "#2c2655", "#47306b", "#753e7a", "#b4557c", "#ec7d78", "#ffb27d"])
    draw, random = ImageDraw.Draw(image), Random(3)
    for _ in range(60):
        draw.point((random.randrange(320), int(random.random() ** 2 * 60)), random.choice(["#fff4e0", "#8f86c4"]))
    draw.ellipse((222, 62, 266, 106), "#ffd9a0")
    draw.ellipse((224, 64, 264, 104), "#ffedc2")
    for x, y, length in ((196, 84, 46), (244, 76, 40), (40, 70, 52), (70, 76, 36), (130, 58, 30)):
        draw.rounded_rectangle((x, y, x + length, y + 2), 1, "#e88a8a" if y > 72 else "#a65486")
    return image.crop((0, 0, 320, 118))  # the mountains hide the rest


def mountains() -> Image.Image:
    image, draw = blank(320, 48)
    heights = ridge(320, 22, [(3, 11, 0.4), (7, 6, 2), (17, 2, 1)], sharp=True)
    for x, top in enumerate(heights):
        draw.line((x, top, x, 48), "#5d3a75")
        if heights[x - 3] > top:
            draw.line((x, top, x, top + 1), "#8a4c84")
    return image


def forest() -> Image.Image:
    image, draw = blank(320, 44)
    heights, random = ridge(320, 33, [(2, 4, 1), (5, 2, 0)]), Random(5)
    for x, top in enumerate(heights):
        draw.line((x, top, x, 44), "#352a5c")
    for x in (random.randrange(320) for _ in range(34)):
        height = random.randrange(12, 27)
        for shift in (-320, 0, 320):
            pine(draw, x + shift, heights[x] + 2, height, "#352a5c")
    return image


def ground() -> Image.Image:
    image, draw = blank(320, 16)
    random = Random(8)
    draw.rectangle((0, 0, 320, 16), "#241f45")
    for x in range(320):
        draw.line((x, 0, x, 3 + random.randrange(2) + (x % 7 == 0)), "#2f7f80")
        draw.line((x, 0, x, random.randrange(2)), "#6fe3d0")
    for x in range(0, 320, 10):
        left, top = x + random.randrange(6), random.randrange(8, 14)
        draw.line((left, top, left + random.randrange(1, 4), top), "#3d3568")
    return image


def main() -> None:
    run_cycle = strip([runner_frame(index) for index in range(8)])
    save(enlarged(run_cycle, 3), "art/runner.png")
    save(run_cycle, "art/run_cycle.png")
    for layer in (sky, mountains, forest, ground):
        save(enlarged(layer(), 2), f"art/{layer.__name__}.png")
    save(outlined(from_text(BUNNY, COLORS), INK), "art/bunny.png")
    save(enlarged(outlined(from_text(SHIP, COLORS), INK), 6), "art/ship.png")


if __name__ == "__main__":
    main()
