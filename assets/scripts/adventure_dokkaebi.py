"""Draws the small dokkaebi and the big one. Both face the viewer, with a club on the right."""

from adventure_paint import FIRE, LETTERS, PAPER, RED, STRAW, TEAL, WOOD, Clips, ball, grounded, inked
from PIL import Image
from pixels import blank, from_text

BLUE = ("#27305a", "#35569a", "#4f86c6", "#74aee0")
SMALL = """
......w.......
......wy......
...d.dyod.d...
..ddrrrrdddD..
..dtccttttTD..
t.tkktttkkTT.T
tttwyktkywTTTT
.ttwyktkywTTT.
..tttttttTTT..
..twkkkkkwTT..
...tkrrrkTT...
..ttTTTTTTTT..
.tt.tccttT.TT.
.tt.dddddD....
....wwwsss....
"""
HALF_FACE = """
.kkk........
krrrkk......
.kkrrrkk....
..wwkkrrk...
..wwwwkk....
..wwwkkw...b
...wwkkw..bc
.........bbb
.k.w.....BkB
.kkww.......
..kwwkkkkkkk
..kwwwkwwkww
...kkkkkkkkk
....kkkkdddd
......kkkkkk
"""


def club(image: Image.Image, hand: tuple[int, int], tip: tuple[int, int], thickness: int) -> None:
    layer, draw = blank(*image.size)
    for step in range(9):
        x, y = (start + (end - start) * step // 8 for start, end in zip(hand, tip, strict=True))
        half = max(1, thickness * (step + 2) // 10)
        draw.ellipse((x - half, y - half, x + half, y + half), WOOD[2])
    ball(layer, (tip[0] - thickness, tip[1] - thickness, tip[0] + thickness, tip[1] + thickness), WOOD[2:4])
    for right, down in ((-1, 0), (1, 1), (0, -1), (1, -1), (0, 2)):
        draw.point((tip[0] + right * (thickness - 1), tip[1] + down * (thickness - 1)), FIRE[3])
    image.alpha_composite(inked(layer) if thickness > 2 else layer)


def small(stride: int, sink: int) -> Image.Image:
    image, draw = blank(24, 24)
    for x, lifted in ((8, stride > 0), (13, stride < 0)):
        draw.rectangle((x, 17, x + 2, 21 - 2 * lifted), TEAL[2])
        draw.rectangle((x, 17, x + 2, 20 - 2 * lifted), PAPER[2])
    image.alpha_composite(from_text(SMALL, LETTERS), (5, 4 + sink))
    club(image, (18, 17 + sink), (20, 11 + sink + stride), 2)
    return grounded(image, 6)


def big(stride: int, sink: int, hand: tuple[int, int] = (47, 41), tip: tuple[int, int] = (52, 22)) -> Image.Image:
    image, draw = blank(64, 56)
    for x, lifted in ((21, stride > 0), (34, stride < 0)):
        ball(image, (x, 43 - 3 * lifted, x + 9, 53 - 3 * lifted), BLUE[:3], square=3)
        ball(image, (x - 2, 40, x + 11, 50 - 3 * lifted), PAPER[:4], square=3)
    draw.line((22, 32 + sink, 15, 39 + sink), BLUE[2], 6)
    draw.line((41, 32 + sink, hand[0], hand[1] + sink), BLUE[1], 6)
    ball(image, (11, 37 + sink + stride, 18, 44 + sink + stride), BLUE)
    ball(image, (19, 26 + sink, 44, 45 + sink), BLUE)
    for x in (18, 38):
        ball(image, (x, 28 + sink, x + 7, 43 + sink), STRAW[:4], square=3)
    ball(image, (19, 42 + sink, 44, 45 + sink), RED[1:4], square=6)
    head, draw = blank(64, 56)
    ball(head, (13, 4, 50, 34), (*RED[1:3], FIRE[1], FIRE[2]), 0.35)
    ball(head, (19, 12, 44, 34), BLUE[1:], square=2.8)
    half, draw = blank(64, 56)
    half.alpha_composite(from_text(HALF_FACE, LETTERS), (20, 17))
    draw.polygon([(31, 3), (31, 13), (28, 12)], FIRE[3])
    draw.line((28, 12, 29, 13, 31, 13), STRAW[1])
    draw.polygon([(14, 18), (19, 21), (19, 26), (16, 24)], BLUE[2])
    draw.ellipse((15, 25, 18, 29), None, FIRE[2])
    head.alpha_composite(half)
    head.alpha_composite(half.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    image.alpha_composite(inked(head), (0, max(sink, 0)))
    club(image, (hand[0], hand[1] + sink), (tip[0], tip[1] + sink), 5)
    ball(image, (hand[0] - 3, hand[1] - 3 + sink, hand[0] + 3, hand[1] + 3 + sink), BLUE)
    return grounded(image, 17)


def small_clips() -> Clips:
    return {"idle": (400, [small(0, 0), small(0, 1)]), "walk": (110, [small(s, abs(s)) for s in (1, 0, -1, 0)])}


def big_clips() -> Clips:
    return {
        "idle": (500, [big(0, 0), big(0, 1)]),
        "walk": (180, [big(stride, abs(stride)) for stride in (1, 0, -1, 0)]),
        "raise": (120, [big(1, 0, (51, 25), (x, 7)) for x in (47, 49)]),
        "slam": (120, [big(0, 2, (48, 35), (56, 38)), big(0, 3, (44, 37), (34, 45))]),
    }
