"""Draws the art of Ice Ssireum. Needs Pillow: python assets/scripts/duel_art.py"""

import math
from random import Random
from typing import Any

import numpy as np
from PIL import Image, ImageColor, ImageFilter, ImageFont
from pixels import ASSETS, banded, blank, enlarged, from_text, outlined, save, strip

INK = "#16142b"
CELL, FACINGS = 44, 16
TILT = math.radians(28)  # The animals are seen from this far above the horizon.
EYES = {"calm": ".wk. .kk. .kk.", "fierce": "kk.. .kkk .kk.", "hurt": "kk.. ..kk kk..", "happy": ".kk. k..k ...."}
CROWN = "w....w....w y...yyy...y yy..yyy..yy yyyyyryyyyy yyyyrrryyyy yyyyyryyyyy ddddddddddd"
FISH = "...aaaaa...a .aaaaaaaa.aa aakaaaaaaaa. aaaaaaaaaaa. .bbbbbbbb.aa ...bbbbb...a"

# An animal is made of balls. Each is (forward, sideways, up, radius, colour), and is mirrored to the other side.
Ball = tuple[float, float, float, float, str]
PENGUIN: list[Ball] = [
    (0, 0, 0, 14, "#3a3f73"),
    (12.5, 0, 3.5, 2.6, "#ffb454"),
    (15, 0, 3, 1.7, "#ffb454"),
    (0, 13.5, -1, 3.2, "#2c2f5c"),
    (-1, 15.5, -3, 2.4, "#2c2f5c"),
    (7, 5.5, -12, 3.2, "#ffb454"),
    (-1, 0, 14.5, 1.8, "#3a3f73"),
    (-14, 2.2, -5, 2.6, "#ff5a5f"),
]
BEAR: list[Ball] = [
    (0, 0, 0, 14, "#fff0d4"),
    (11, 0, 2.5, 4.2, "#ffffff"),
    (14.5, 0, 4, 1.7, INK),
    (0, 9, 11.5, 3.8, "#fff0d4"),
    (2.4, 9, 12, 2, "#ffa9a8"),
    (3, 13, -1.5, 3.5, "#fff0d4"),
    (6, 6, -11.5, 3.6, "#f0d9b8"),
    (-14, 2.2, -5, 2.6, "#3d8bff"),
]


def rgb(color: str) -> Any:
    return np.array(ImageColor.getrgb(color))


def animal(balls: list[Ball], belt: str, bib: bool, degrees: float, eye: str) -> Image.Image:
    """For each pixel, the ball that is nearest to the viewer gives the colour."""
    up, near = np.array([0, -math.cos(TILT), math.sin(TILT)]), np.array([0, math.sin(TILT), math.cos(TILT)])
    angle = math.radians(degrees + 24 * math.cos(math.radians(degrees)))  # From the side, the face still shows.
    forward = math.cos(angle) * np.array([1, 0, 0]) + math.sin(angle) * near
    axes = np.array([forward, np.cross(forward, up), up])
    y, x = np.mgrid[:CELL, :CELL] + 0.5 - CELL / 2
    pixels, depth = np.zeros((CELL, CELL, 4), np.uint8), np.full((CELL, CELL), -99.0)
    for index, (ahead, side, height, radius, color) in enumerate(balls):
        for mirror in (1, -1):
            center = np.array([ahead, side * mirror, height]) @ axes
            square = radius**2 - (x - center[0]) ** 2 - (y - center[1]) ** 2
            surface = np.dstack([x - center[0], y - center[1], np.sqrt(np.maximum(square, 0))])
            paint = np.tile(rgb(color), (CELL, CELL, 1))
            if index == 0:
                front, across, level = np.moveaxis(surface @ axes.T, 2, 0)
                if bib:
                    paint[(front > 3) & (np.hypot(abs(across) - 4, np.maximum(level - 4.5, 0)) < 5.6)] = rgb("#ffffff")
                paint[(front > 0) & (np.hypot(abs(across) - 8, level - 2.5) < 1.8)] = rgb("#ffa9a8")
                paint[abs(level + 3.8) < 2.2] = rgb(belt)
            light = (surface @ (-0.4, -0.6, 0.7) / radius)[..., None]
            paint = np.where(light < 0.15, paint * (0.76, 0.78, 0.9), paint + 20 * (light > 0.93))
            seen = (square > 0) & (surface[..., 2] + center[2] > depth)
            pixels[seen, :3], pixels[seen, 3] = np.minimum(paint[seen], 255), 255
            depth[seen] = surface[seen, 2] + center[2]
    image, stamp = Image.fromarray(pixels), from_text(eye, {"k": INK, "w": "#7d86c4"})
    for mirror in (1, -1):
        place = np.array([11.2, 4.8 * mirror, 6.8]) @ axes
        if place[2] > 4:
            turned = stamp.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if axes[1, 0] * mirror > 0 else stamp
            image.alpha_composite(turned, (round(CELL / 2 + place[0] - 2), round(CELL / 2 + place[1] - 1.5)))
    return outlined(image, INK)


def poses(balls: list[Ball], belt: str, bib: bool) -> Image.Image:
    """All facings of the first mood come first, clockwise from the right."""
    return strip([animal(balls, belt, bib, 360 * n / FACINGS, eye) for eye in EYES.values() for n in range(FACINGS)])


def plate(top: str, cracks: int, seed: int) -> Image.Image:
    image, draw = blank(32, 40)
    corners = [(16, 3), (30, 9), (30, 23), (16, 29), (2, 23), (2, 9)]
    draw.polygon([(0, 24), (31, 24), (31, 30), (16, 38), (0, 30)], "#4f9fd0")
    draw.polygon([(2, 23), (16, 29), (16, 35), (2, 29)], "#8fd0ea")
    draw.polygon([(30, 23), (16, 29), (16, 35), (30, 29)], "#6db4dc")
    draw.line([(2, 29), (16, 35), (30, 29)], "#e6fbff")
    draw.polygon(corners, top, "#b4e0f0")
    random = Random(seed)
    x, y = random.randint(8, 16), random.randint(14, 20)
    draw.line((x, y, x + 4, y - 4), "#f4fdff")
    draw.line((x + 4, y, x + 6, y - 2), "#f4fdff")
    for end_x, end_y in [corners[n] for n in (0, 2, 4, 1, 3, 5)][:cracks]:
        bend = (16 + end_x) // 2 + random.randint(-3, 3), (16 + end_y) // 2 + random.randint(-2, 2)
        draw.line([(15, 16), bend, (end_x, end_y)], "#2d6aa3")
    return image


def sea() -> Image.Image:
    """It is larger than the canvas, so that no edge shows when the camera shakes."""
    return banded(512, 302, ["#13254f", "#163262", "#194074", "#1c4e84"])


def wave(length: int) -> Image.Image:
    image, draw = blank(16, 3)
    if length:
        draw.line([(8 - length, 2), (7, 1), (8, 0), (9, 1), (7 + length, 2)], "#3f7cb8")
    return image


def logo() -> Image.Image:
    """Thick letters of ice, which stand on their own blue shadow."""
    letters, draw = blank(80, 16)
    draw.fontmode = "1"
    draw.text((40, 8), "Ice Ssireum", "white", ImageFont.truetype(ASSETS / "fonts" / "Galmuri11.ttf", 12), "mm")
    mask = enlarged(letters, 4).getchannel("A").filter(ImageFilter.MaxFilter(3))
    image, _ = blank(*mask.size)
    for drop in range(1, 5):
        image.paste("#3f7cb8", (0, drop), mask)
    image.paste(banded(*mask.size, ["#ffffff", "#ffffff", "#c9ebf8", "#8fd0ea"]), (0, 0), mask)
    return outlined(outlined(image, INK), INK)


def main() -> None:
    save(logo(), "duel/logo.png")
    save(from_text("www www www", {"w": "white"}), "duel/dot.png")
    save(poses(PENGUIN, "#ff5a5f", bib=True), "duel/penguin.png")
    save(poses(BEAR, "#3d8bff", bib=False), "duel/bear.png")
    whole = [plate(top, 0, seed) for seed, top in enumerate(["#d2f0fa", "#c9ebf8", "#daf4fc"])]
    save(strip([*whole, plate("#aedaf0", 3, 5), plate("#86bfe4", 6, 5)]), "duel/ice.png")
    save(sea().convert("RGB"), "duel/sea.png")
    save(strip([wave(length) for length in (0, 2, 4, 6, 7, 6, 4, 2)]), "duel/wave.png")
    shadow, draw = blank(28, 14)
    draw.ellipse((0, 0, 27, 13), "#2d6aa360")
    save(shadow, "duel/shadow.png")
    crown = from_text(CROWN, {"w": "#fff4e0", "y": "#ffd35c", "d": "#e09a3c", "r": "#ff5a5f"})
    save(outlined(crown.crop((-1, -1, 12, 8)), INK), "duel/crown.png")
    colors = [{"a": "#2b5590", "b": "#2b5590", "k": "#2b5590"}, {"a": "#ffb454", "b": "#fff4e0", "k": INK}]
    save(strip([outlined(from_text(FISH, each).crop((-1, -1, 13, 7)), INK) for each in colors]), "duel/fish.png")


if __name__ == "__main__":
    main()
