"""Draws the things that stand in the adventure's maps: houses, trees, fences and the like."""

import math
from random import Random
from typing import NamedTuple

from adventure_paint import (
    FIRE,
    LEAF,
    LETTERS,
    PAPER,
    PINE,
    RED,
    ROOF,
    STONE,
    STRAW,
    TEAL,
    WATER,
    WOOD,
    Box,
    ball,
    block,
    inked,
)  # fmt: skip
from demo_art import INK
from PIL import Image, ImageDraw
from pixels import blank, from_text


class Prop(NamedTuple):
    image: Image.Image
    """An odd number of tiles wide, so that its middle is the middle of a cell."""
    solid: Box | None = None
    """A prop with no solid part lies flat, and is drawn under everything that stands."""
    shadow: int = 0
    """The width of its shadow on the ground."""


def tiled_roof(draw: ImageDraw.ImageDraw, width: int, top: int, eave: int) -> None:
    """The ridge and the eaves curve up at both ends, as on a hanok."""
    middle, hip = (width - 1) / 2, width // 7
    for x in range(1, width - 1):
        curve, edge = abs(x - middle) / middle, min(x, width - 1 - x)
        low = eave - round(6 * curve**3)
        high = top + 3 - round(5 * curve**3) + round((eave - top - 9) * max(0, 1 - edge / hip) ** 0.6)
        for y in range(high, low + 1):
            rib = round(middle + (x - middle) * (1.12 - 0.12 * (y - top) / (eave - top))) % 4
            tone = (3, 2, 1, 2)[rib] - ((low - y) % 5 == 0 and rib != 2) - (y < high + 6 and edge >= hip)
            draw.point((x, y), ROOF[max(tone, 0)])
        draw.line((x, high, x, high + 2), ROOF[2])
        draw.point((x, high), ROOF[4])
        draw.point((x, high + 3), PAPER[1] if edge >= hip else ROOF[0])
        draw.line((x, low - 1, x, low), ROOF[4] if x % 4 < 2 else ROOF[1])
        draw.point((x, low + 1), WOOD[3] if x % 4 == 2 else WOOD[0])


def house_front(width: int, height: int, bays: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """A letter for each bay between two posts: d is a door, w is a window, and f is a forge."""
    image, draw = blank(width, height)
    top, floor, step = height - 36, height - 9, (width - 22) // len(bays)
    first = (width - step * len(bays)) // 2
    for x in range(6, width - 12, 10):
        block(draw, (x - 1, floor, x + 8, height - 3), STONE)
    draw.rectangle((first, top, width - first, floor), PAPER[2])
    draw.rectangle((first, top, width - first, top + 9), PAPER[0])
    for index, bay in enumerate(bays):
        left, right = first + index * step + 4, first + (index + 1) * step - 4
        bottom = floor - (9 if bay == "w" else 3)
        draw.rectangle((left, top + 8, right, bottom), INK if bay == "f" else FIRE[3], WOOD[1])
        if bay == "f":
            ball(image, (left + 1, top + 13, right - 1, floor + 4), STONE[:4])
            ball(image, (left + 3, top + 18, right - 3, floor + 1), FIRE, 0.15)
            continue
        for x in range(left + 3, right - 1, 3):
            draw.line((x, top + 9, x, bottom - 1), WOOD[4])
        for y in range(top + 11, bottom, 4):
            draw.line((left + 1, y, right - 1, y), WOOD[4])
        draw.line(((left + right) // 2, top + 8, (left + right) // 2, bottom), WOOD[2])
    for x in range(first, width - first + 1, step):
        block(draw, (x - 1, top, x + 1, floor), WOOD)
    block(draw, (first - 2, floor - 2, width - first + 2, floor + 1), WOOD, 3)
    block(draw, (width // 2 - 8, height - 5, width // 2 + 7, height - 2), STONE, 3)
    return image, draw


def hanok(width: int, bays: str) -> Prop:
    image, draw = house_front(width, 72, bays)
    tiled_roof(draw, width, 3, 39)
    return Prop(inked(image), (5, 30, width - 6, 71), width)


def cottage() -> Prop:
    image, _ = house_front(80, 64, "wdw")
    roof, draw = blank(80, 64)
    ball(roof, (1, 2, 78, 52), STRAW, 0.06, 2.5)
    for turn in range(-3, 4):
        draw.line([(40 + turn * (4 + 7 * math.sin(y / 22)), y) for y in range(4, 33, 4)], STRAW[1])
    for x in range(1, 79):
        sag = round(4 * (1 - ((x - 40) / 38) ** 2))
        draw.line((x, 29 + sag - x % 2, x, 31 + sag), STRAW[x % 3 > 0])
        roof.paste((0, 0, 0, 0), (x, 32 + sag, x + 1, 64))
    for x, y in ((22, 12), (53, 17)):
        ball(roof, (x - 5, y, x + 9, y + 7), LEAF[1:4], 0.3)
        ball(roof, (x, y - 2, x + 6, y + 4), PAPER[1:])
    image.alpha_composite(roof)
    return Prop(inked(image), (5, 24, 74, 63), 80)


def bell_house() -> Prop:
    image, draw = blank(48, 64)
    block(draw, (3, 52, 44, 62), STONE)
    block(draw, (3, 50, 44, 58), STONE, 3)
    for x in (8, 36):
        block(draw, (x, 22, x + 3, 55), RED)
    block(draw, (6, 23, 41, 29), TEAL)
    for x in range(9, 40, 4):
        draw.line((x, 27, x + 1, 27), FIRE[2])
    draw.line((23, 30, 23, 32, 24, 32, 24, 30), STONE[4])
    tiled_roof(draw, 48, 3, 23)
    return Prop(inked(image), (3, 46, 44, 63), 50)


def pine_tree(seed: int) -> Prop:
    """A Korean red pine has a bent trunk and flat clouds of needles."""
    image, draw = blank(48, 64)
    random, lean = Random(seed), (1, -1)[seed % 2]
    for y in range(14, 62):
        x, half = 23 + round(lean * 3 * math.sin((61 - y) / 8)), 1 + (y > 34) + (y > 58)
        draw.line((x - half, y, x + half + 1, y), WOOD[1])
        draw.line((x - half, y, x, y), WOOD[2])
        draw.point((x - half + y % 3 // 2, y), WOOD[3])
    for across, y, half in ((-10, 29, 11), (11, 23, 11), (-8, 15, 12), (7, 10, 11), (-1, 3, 10)):
        x, y = 23 + lean * across, y + random.randrange(3)
        draw.line((23, y + 16, x, y + 8), WOOD[1], 2)
        ball(image, (x - half, y + 3, x + half, y + 12), PINE[:4], 0.2)
        ball(image, (x - half + 3, y, x + half - 4, y + 8), PINE[1:], 0.22)
    return Prop(inked(image), (19, 55, 28, 62), 32)


def persimmon_tree() -> Prop:
    image, draw = blank(48, 64)
    draw.polygon([(17, 62), (21, 56), (21, 44), (12, 32), (24, 40), (35, 30), (27, 45), (27, 57), (30, 62)], WOOD[1])
    draw.line((19, 61, 22, 56, 22, 44, 16, 36), WOOD[2], 2)
    for x, y in ((14, 22), (1, 19), (26, 19), (3, 8), (24, 7), (13, 1), (13, 14)):
        ball(image, (x, y, x + 20, y + 18), LEAF, 0.2)
    for x, y in ((8, 15), (19, 7), (31, 12), (38, 25), (25, 21), (14, 26), (5, 28), (29, 32), (19, 35)):
        image.alpha_composite(from_text(".LL. yooO ooOO .Od.", LETTERS), (x, y))
    return Prop(inked(image), (18, 54, 29, 62), 42)


def jangseung(hat: bool) -> Prop:
    image, draw = blank(16, 48)
    block(draw, (4, 10, 11, 45), WOOD, 3)
    face = "mmnnnnmm. wwwnnwww. wkwNNwkw. nnnyNnnn. nnyyNNnn. dnnmmnnd. dddddddd. dwkwwkwd. .dddddd.."
    image.alpha_composite(from_text(face, LETTERS), (4, 13))
    for y in (26, 32, 38):
        image.alpha_composite(from_text(("mmmm .m.. m.mm m..m", "m.m. mmmm m.m. .mmm")[y // 2 % 2], LETTERS), (6, y))
    block(draw, (5, 3, 10, 9) if hat else (4, 7, 11, 10), ROOF if hat else RED, 1)
    draw.line((1, 10, 14, 10), ROOF[2] if hat else FIRE[2])
    for x in (1, 9, 5):
        ball(image, (x, 42 + (x == 5), x + 5, 46), STONE[1:])
    return Prop(inked(image), (2, 39, 13, 46), 16)


def jar(half: int) -> Prop:
    image, _ = blank(16, 32)
    top = 28 - 2 * half
    ball(image, (7 - half, top, 8 + half, 30), WOOD[:4], square=2.4)
    ball(image, (8 - half, top - 2, 7 + half, top + 3), WOOD[:1])
    ball(image, (8 - half, top - 3, 7 + half, top + 1), WOOD[1:])
    image.paste(PAPER[2], (10 - half, top + 5, 11 - half, top + 7))
    return Prop(inked(image), (7 - half, 22, 8 + half, 30), 2 * half + 4)


def well() -> Prop:
    image, draw = blank(48, 48)
    ball(image, (11, 29, 36, 46), STONE[:4], 0.12, 3)
    ball(image, (11, 26, 36, 39), STONE[2:], 0.1)
    draw.ellipse((15, 29, 32, 36), INK)
    draw.ellipse((17, 32, 30, 36), WATER[2])
    draw.line((20, 34, 23, 34), WATER[4])
    for x in (15, 21, 27, 32):
        draw.line((x, 41, x, 43), STONE[0])
    for box in ((10, 12, 12, 36), (35, 12, 37, 36), (8, 12, 39, 14), (21, 22, 26, 26)):
        block(draw, box, WOOD)
    draw.line((23, 12, 23, 21), STRAW[3])
    return Prop(inked(image), (11, 31, 36, 46), 32)


def fence(along: bool) -> Prop:
    image, draw = blank(48, 32)
    if along:
        for y in (18, 24):
            block(draw, (0, y, 47, y + 2), WOOD, 3)
    image = inked(image)
    for x, y in ((22, 15),) if along else ((22, 7), (22, 15)):
        post, draw = blank(48, 32)
        block(draw, (x, y, x + 3, y + 13), WOOD, 3)
        draw.rectangle((x, y, x + 3, y + 1), WOOD[4])
        draw.line((x, y + 5, x + 3, y + 5), STRAW[2])
        image.alpha_composite(inked(post))
    return Prop(image.crop((16, 0, 32, 32)), (0, 25, 15, 30) if along else (5, 16, 10, 31), 16 if along else 8)


def stone_lantern() -> Prop:
    image, draw = blank(16, 32)
    for box in ((3, 27, 12, 30), (6, 19, 9, 26), (3, 18, 12, 20), (4, 11, 11, 17), (7, 3, 8, 6)):
        block(draw, box, STONE, 3)
    block(draw, (6, 12, 9, 16), FIRE, 3)
    draw.polygon([(1, 9), (6, 6), (9, 6), (14, 9), (13, 10), (2, 10)], STONE[2])
    draw.line((1, 9, 6, 6, 9, 6), STONE[4])
    return Prop(inked(image), (3, 24, 12, 30), 14)


def lump(ramp: tuple[str, ...], rough: float) -> Prop:
    image, _ = blank(16, 16)
    ball(image, (2, 2, 13, 13), ramp, rough, 2.4)
    ball(image, (7, 7, 14, 14), ramp, rough)
    ball(image, (1, 8, 8, 14), ramp, rough)
    return Prop(inked(image), (1, 6, 14, 14), 18)


def pillar() -> Prop:
    image, draw = blank(16, 48)
    for y in range(16, 42, 7):
        block(draw, (3, y, 12, y + 6), STONE)
        draw.line((4, y, 4, y + 5), STONE[3])
        draw.line((11, y + 1, 11, y + 6), STONE[1])
    for box, tone in (((1, 42, 14, 46), 2), ((1, 15, 14, 18), 2), ((1, 9, 14, 15), 3)):
        block(draw, box, STONE, tone)
    block(draw, (6, 25, 9, 33), STRAW, 3)
    draw.line((7, 27, 8, 28, 7, 30, 8, 31), RED[2])
    return Prop(inked(image), (0, 32, 15, 47), 20)


def spikes(ramp: tuple[str, ...]) -> Prop:
    image, draw = blank(16, 32)
    for x, top, foot in ((7, 9, 28), (11, 18, 30), (4, 21, 30)):
        draw.polygon([(x, top), (x + 2, top + 5), (x + 3, foot), (x - 3, foot), (x - 2, top + 5)], ramp[1])
        draw.polygon([(x, top), (x, foot), (x - 3, foot), (x - 2, top + 5)], ramp[3])
        draw.line((x, top, x - 1, top + 5), ramp[4])
    return Prop(inked(image), (1, 23, 14, 30), 16)


def cave_mouth() -> Prop:
    image, draw = blank(48, 48)
    draw.ellipse((8, 12, 39, 70), STONE[0])
    draw.ellipse((14, 18, 33, 64), "#0b0a1a")
    for x, y in ((3, 34), (33, 34), (4, 24), (32, 24), (7, 14), (29, 14), (13, 8), (23, 8)):
        ball(image, (x, y, x + 11, y + 12), STONE, 0.05, 2.6)
    draw.line((11, 20, 18, 23, 29, 23, 36, 20), STRAW[3])
    for x, color in ((15, RED[3]), (20, PAPER[4]), (26, FIRE[2]), (31, TEAL[3])):
        draw.rectangle((x, 23, x + 1, 27), color)
    return Prop(inked(image))


def daylight() -> Prop:
    image, draw = blank(48, 48)
    for step in range(6):
        draw.ellipse((2 + 2 * step, 6 * step, 45 - 2 * step, 90), (255, 200, 140, 24 + 26 * step))
    return Prop(image)


def small(rows: str, solid: Box | None = None) -> Prop:
    image, picture = blank(16, 16)[0], from_text(rows, LETTERS)
    image.alpha_composite(picture, ((16 - picture.width) // 2, 15 - picture.height))
    return Prop(inked(image), solid, 14) if solid else Prop(image)


ANVIL = "gggggggggggg .GGGGGGGGGe. ...eeeeee... ....GGee.... ...GGGeee... ..nnnnnnNN.. ..nNNNNNmm.. ..nNNNNNmm.."
LOTUS = "....p.p... ...pwpwp.. .llrpyprl. lllLrrrlll llllL.llll .Llll..lL. ..LLL..... .......... .........."
REEDS = "..n...... ..N...n.. ..l...N.. n.l...l.. N.l.l.l.. l.L.l.L.l .lL.L.Ll. .LL.LLL.."
MUSHROOMS = "..ccc..... .cwcct.... .ttttT.cc. ...s..cctT ...s....s. ..sS....S."
FERN = "....l.... .l..t..l. ..t.t.t.. l..tTt..l .tt.T.tt. ..TTuTT.. ........."
RUBBLE = ".gG....... gGGe...G.. Geeh..Geh. .hh....h.. ....gG.... ....ehh..."
FLOWERS = "..w......p.. .wow....pyp. ..w..y...p.. ..L.yOy..L.. .lL..y..lL.. ..L.lL...Ll. .....Ll....."
BONES = ".sss...... swwws..... skwks...s. .sws...sS. .S.S.sS... ....sS...."

PROPS = {
    "hanok": hanok(112, "wdddw"),
    "smithy": hanok(80, "wfd"),
    "cottage": cottage(),
    "bell house": bell_house(),
    "pine": pine_tree(0),
    "leaning pine": pine_tree(1),
    "persimmon tree": persimmon_tree(),
    "general post": jangseung(True),
    "lady post": jangseung(False),
    "big jar": jar(6),
    "small jar": jar(4),
    "well": well(),
    "fence": fence(True),
    "side fence": fence(False),
    "stone lantern": stone_lantern(),
    "boulder": lump(STONE, 0.04),
    "bush": lump(LEAF[:4], 0.2),
    "anvil": small(ANVIL, (2, 8, 13, 14)),
    "pillar": pillar(),
    "stalagmite": spikes(STONE),
    "crystal": spikes(TEAL),
    "cave mouth": cave_mouth(),
    "daylight": daylight(),
    "lotus": small(LOTUS),
    "reeds": small(REEDS),
    "mushrooms": small(MUSHROOMS),
    "fern": small(FERN),
    "rubble": small(RUBBLE),
    "flowers": small(FLOWERS),
    "bones": small(BONES),
}
