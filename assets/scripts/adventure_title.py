"""Paints the adventure's title background: the village at dusk, with open sky for the title and the menu."""

from random import Random

from adventure_paint import FIRE, PINE, TEAL
from adventure_props import PROPS
from PIL import Image, ImageChops, ImageDraw
from pixels import banded, pine, ridge

WIDTH, HEIGHT = 320, 180
SKY = ["#1d1a40", "#2c2655", "#47306b", "#753e7a", "#b4557c", "#ec7d78", "#ffb27d", "#ffb27d"]


def title() -> Image.Image:
    image, random = banded(WIDTH, HEIGHT, SKY), Random(7)
    draw = ImageDraw.Draw(image)
    for _ in range(45):
        draw.point((random.randrange(WIDTH), random.randrange(62)), random.choice([FIRE[4], "#9b8ab8", "#9b8ab8"]))
    draw.ellipse((258, 56, 291, 89), "#ffedc2")
    for left, y, length in ((244, 80, 34), (270, 84, 38), (14, 70, 44), (34, 74, 36)):
        draw.rounded_rectangle((left, y, left + length, y + 2), 1, "#d66a7a")
    for color, base, waves in (
        ("#8a4c84", 116, [(2, 15, 4.0), (5, 6, 1.0), (13, 2, 0.0)]),
        ("#5c3b76", 128, [(1, 12, 4.9), (4, 7, 2.0), (11, 2, 1.0)]),
        ("#372c5c", 148, [(1, 7, 4.6), (3, 3, 0.5)]),
    ):
        for x, y in enumerate(ridge(WIDTH, base, waves, sharp=True)):
            draw.line((x, y, x, HEIGHT), color)
            if base > 140 and random.random() < 0.2:
                pine(draw, x, y + 2, random.randrange(8, 16), color)
    for x, y in ((160, 112), (166, 108), (171, 114)):
        draw.rectangle((x, y, x + 1, y + 1), TEAL[4])
    for x, y in enumerate(ridge(WIDTH, 167, [(2, 1.5, 0.0), (37, 0.8, 0.0)])):
        draw.line((x, y, x, HEIGHT), PINE[0])
        draw.point((x, y), PINE[2])
    row = [("pine", -14, 170), ("hanok", 4, 174), ("big jar", 112, 176), ("small jar", 124, 178)]
    row += [("fence", x, 177) for x in (176, 192)] + [("general post", 206, 177), ("lady post", 221, 178)]
    for name, x, foot in [*row, ("persimmon tree", 280, 172), ("bell house", 242, 177)]:
        prop = PROPS[name].image
        dimmed = ImageChops.multiply(prop, Image.new("RGBA", prop.size, "#e0bcd4"))
        image.alpha_composite(dimmed, (x, foot - prop.height))
    return image
