"""Draws the adventure's items, furniture, effects and icons."""

import math

from adventure_paint import (
    FIRE,
    GRASS,
    LETTERS,
    PAPER,
    RED,
    STONE,
    STRAW,
    TEAL,
    WOOD,
    Clips,
    ball,
    block,
    centered,
    grounded,
    inked,
)  # fmt: skip
from demo_art import INK
from PIL import Image
from pixels import blank, from_text

SWORD = """
...........ww
..........wwG
.........wwG.
........wwG..
.......wwG...
......wwG....
..y..wwG.....
..oywwG......
...oyG.......
..NmOo.......
.Nm..OO......
yo...........
oO.rd........
"""
KEY = ".yyyo........ yo..oO....... y....oyyyyyyo o....OOOOoOoO oO..OO...o.o. .OOOO....O.O."
HEART = ".rr...rr. rwrr.rrrd rrrrrrrrd rrrrrrrrd .rrrrrrd. ..rrrdd.. ...rdd... ....d...."
CURSOR = "w....... ww...... wyw..... wyyw.... wyyyw... wyyyyw.. wyyoooo. wyoo.... wo.oo... o..oo... ....oo.."


def bell(size: int) -> Image.Image:
    image, draw = blank(size, size)
    unit, last = size / 16, size - 1
    side, top, lip = round(3 * unit), round(3 * unit), round(13 * unit)
    draw.ellipse((round(6 * unit), 1, last - round(6 * unit), top + 2), None, STRAW[2], round(unit))
    body, draw = blank(size, size)
    ball(body, (side, top, last - side, round(19 * unit)), STRAW, square=2.8)
    body.paste((0, 0, 0, 0), (0, lip, size, size))
    block(draw, (side - 1, lip - 1, size - side, last - 1 - size // 16), STRAW, 3)
    for x in range(side + 2, last - side - 1, 2):
        draw.point([(x, round(6 * unit)), (x, lip)], TEAL[1])
    draw.ellipse((round(7 * unit), round(8.5 * unit), last - round(7 * unit), round(10 * unit)), STRAW[1])
    image.alpha_composite(body)
    return inked(image)


def items() -> dict[str, Image.Image]:
    cakes, _ = blank(16, 16)
    for (x, y), ramp in (((4, 2), PAPER[2:]), ((1, 7), GRASS[2:]), ((7, 8), (RED[3], "#ffb3c1", "#ffd8dc"))):
        cake, _ = blank(16, 16)
        ball(cake, (x, y, x + 7, y + 5), ramp)
        cakes.alpha_composite(inked(cake))
    fruit, _ = blank(16, 16)
    ball(fruit, (2, 4, 13, 13), (RED[2], FIRE[1], FIRE[1], FIRE[2]), square=2.4)
    fruit.alpha_composite(from_text("...m.... .llmlL.. lLlLLLL. ..L..L..", LETTERS), (4, 2))
    coin, draw = blank(16, 16)
    ball(coin, (3, 3, 12, 12), STRAW[1:])
    draw.rectangle((7, 7, 8, 8), INK)
    draw.point([(7, 5), (5, 8), (10, 7), (8, 10)], STRAW[1])
    return {
        "sword": centered(from_text(SWORD, LETTERS), 16),
        "key": centered(from_text(KEY, LETTERS), 16),
        "rice_cake": cakes,
        "bell": bell(16),
        "persimmon": inked(fruit),
        "coin": inked(coin),
    }


def hearts() -> dict[str, Image.Image]:
    full = centered(from_text(HEART, LETTERS), 12)
    empty = centered(from_text(HEART, dict.fromkeys("rwd", STONE[1])), 12)
    half = empty.copy()
    half.paste(full.crop((0, 0, 6, 12)))
    return {"full": full, "half": half, "empty": empty}


def cursor() -> Image.Image:
    image, _ = blank(16, 16)
    image.alpha_composite(from_text(CURSOR, LETTERS), (1, 1))
    return inked(image)


def window_icon() -> Image.Image:
    image, draw = blank(32, 32)
    draw.rounded_rectangle((0, 0, 31, 31), 6, "#753e7a", INK)
    image.alpha_composite(bell(28), (2, 2))
    return image


def slash_clips() -> Clips:
    """The sword sweeps round the middle of the frame, with an arc of light behind it."""
    frames = []
    for start, end in ((-80, -40), (-75, 20), (0, 65)):
        image, draw = blank(48, 48)
        for degrees in range(start, end):
            across, down = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            depth = 9 * (degrees - start) / (end - start)
            for inner, color in ((22 - depth, TEAL[4]), (22 - depth / 2, PAPER[4])):
                draw.line([(23.5 + across * far, 23.5 + down * far) for far in (inner, 22)], color)
        blade, draw = blank(48, 48)
        for near, far, color, width in ((8, 21, STONE[4], 2), (9, 21, PAPER[4], 1), (8, 9, FIRE[2], 4)):
            draw.line([(23.5 + across * length, 23.5 + down * length) for length in (near, far)], color, width)
        image.alpha_composite(inked(blade))
        frames.append(image)
    return {name: (80, [f.rotate(turn) for f in frames]) for name, turn in (("down", -90), ("up", 90), ("side", 0))}


def puff(age: int) -> Image.Image:
    """A beaten dokkaebi vanishes in blue fire."""
    image, _ = blank(32, 32)
    for turn in range(7):
        far, half = 3 + 2.6 * age, 5 - age
        x, y = round(16 + far * math.cos(turn * 0.9)), round(17 - age / 2 + far * math.sin(turn * 0.9))
        ball(image, (x - half, y - half, x + half, y + half), (*TEAL[2:], PAPER[4]))
    return image


def torch(frame: int) -> Image.Image:
    image, draw = blank(16, 24)
    block(draw, (7, 13, 9, 20), WOOD)
    block(draw, (5, 13, 11, 15), STONE)
    image = inked(image)
    flame, draw = blank(16, 24)
    for half, height, color in ((3.6, 12, FIRE[1]), (2.6, 9, FIRE[2]), (1.4, 5, FIRE[4])):
        for row in range(height - frame % 2):
            x = 8 + round(math.sin(row / 2.2 - frame * math.pi / 2) * row / 7)
            wide = int(half * math.sin(math.pi * ((row + 1) / (height + 1)) ** 0.55))
            draw.line((x - wide, 12 - row, x + wide, 12 - row), color)
    draw.point(((5, 11, 10, 4)[frame], 3 - frame), FIRE[3])
    image.alpha_composite(flame)
    return image


def chest(is_open: bool) -> Image.Image:
    image, draw = blank(24, 24)
    block(draw, (4, 14, 19, 21), RED, 1)
    block(draw, (4, 3, 19, 9) if is_open else (4, 8, 19, 14), RED, 1 if is_open else 2)
    for x in (6, 17):
        draw.line((x, 3 if is_open else 8, x, 21), STRAW[3])
    if is_open:
        draw.rectangle((4, 10, 19, 15), WOOD[0], STRAW[2])
    else:
        block(draw, (10, 13, 13, 17), STRAW, 3)
        draw.line((11, 15, 12, 15), INK)
    return grounded(image, 10)


def gate(opened: int) -> Image.Image:
    """The bars sink into the floor by `opened` pixels."""
    image, draw = blank(32, 32)
    for x in (8, 12, 17, 21):
        block(draw, (x, 8 + opened, x + 2, 40), WOOD)
    for y in (12, 25):
        block(draw, (8, y + opened, 23, y + 2 + opened), STONE)
    ball(image, (12, 16 + opened, 19, 23 + opened), STRAW[1:], square=3)
    draw.rectangle((15, 19 + opened, 16, 21 + opened), INK)
    for x in (2, 24):
        for y in (24, 17, 10):
            block(draw, (x, y, x + 5, y + 6), STONE, 3)
    for box in ((3, 5, 10, 10), (21, 5, 28, 10), (8, 2, 14, 8), (17, 2, 23, 8), (13, 1, 18, 8)):
        block(draw, box, STONE, 3)
    draw.rectangle((15, 4, 16, 5), TEAL[4])
    return inked(image)
