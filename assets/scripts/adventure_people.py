"""Draws the adventure's hero and villagers, and the villagers' portraits."""

from adventure_paint import FIRE, LETTERS, PAPER, RED, ROOF, TEAL, WOOD, Clips, ball, grounded, inked
from demo_art import INK
from PIL import Image
from pixels import blank, from_text

SKIN = ("#b87868", LETTERS["F"], LETTERS["f"], LETTERS["f"], LETTERS["f"])
HAIR = (LETTERS["h"], LETTERS["h"], "#3f3558", LETTERS["H"])
HERO = {
    "down": """
        .....Hh.....
        ..hhhddhhh..
        .hHHHhhhhhh.
        .hHhhhhhhhh.
        .rrrrrrrrdd.
        .hhfffffhhh.
        .hfffffffFh.
        .FfkffffkfF.
        .FfkffffkfF.
        ..pfffffFp..
        ...bwFFwB...
        ...bbwwbB...
        ...bbwbbB...
        ...ooooOO...
        ...bbboBB...
    """,
    "up": """
        .....Hh.....
        ..hhhddhhh..
        .hHHHhhhhhh.
        .hHhhhhhhhh.
        .rrrrrrrrdd.
        .hhhhrdhhhh.
        .hhhhrhdhhh.
        .FhhhhhdhhF.
        .FhhhhhhhhF.
        ..FhhhhhhF..
        ...bwwwwB...
        ...bbbbbB...
        ...bbbbbB...
        ...ooooOO...
        ...bbbbBB...
    """,
    "side": """
        ....Hh......
        ...hddhhhh..
        ..hHHHhhhhh.
        ..hHhhhhhhh.
        .rddrrrrrrr.
        r.hhhhfffhh.
        d.hhhffffff.
        ..hhFfffkff.
        ..hhFfffkff.
        ...hFffpfF..
        ....Bbww....
        ...BBbbbw...
        ...BBbbbw...
        ...OOoooo...
        ...BBbbbb...
    """,
}
VILLAGERS = {
    "elder": """
        ......HHhh......
        ......Hhhh......
        ......Hhhh......
        ..HHHHHhhhhhhh..
        .hHHhhhhhhhhhhh.
        ....FFFFFFFF....
        ...gfwwffwwfg...
        ...gfkkffkkfg...
        ....fffFFfff..n.
        ....fwwwwwwf..nN
        ...sswwwwwwsS.N.
        ..wwsswwwwssssN.
        ..wwwsswwsswwff.
        ..wwwttttTTsssN.
        ..ffwwwwtwsS..N.
        ....wwwwtwsS..N.
    """,
    "smith": """
        .....hHHhhh.....
        ....hHhhhhhh.w..
        ...wwwwwwwwssw..
        ...fhhffffhhF.s.
        ...FfkffffkfF...
        ...FfffFFfffF...
        ...hfhhhhhhfh...
        ....hhfddfhh.ggG
        ..OOOmhhhhmOOGGe
        .ffOOnnnnnNOffN.
        .ffFOnnnnnNOFfN.
        .fF.OnNNNnNO.ff.
        .ff.mmmommmm.FF.
        ....nnnnnnNN....
    """,
    "child": """
        .....hHHhhh.....
        ....hHHhhhhh....
        ...hhhhffhhhh...
        ...hhffffffhh...
        ...hfkffffkfh...
        ...hfkffffkfhh..
        ....pffrrffp.h..
        ....ttwFFwtT.r..
        ...ytttwwttTy...
        ...bttttdtTTb...
        ...frrrdrrrdf...
    """,
}
LEGS = {
    "elder": "...wwwwwwwssS... ...sssssssSSS... .....hh..hh.....",
    "smith": "....nnnnnnNN.... ....eee..eee.... ....mmm..mmm....",
    "child": "....rrrrrrrd.... ...rrrdrrdrdd... .....ww..ww.....",
}


def hero(
    facing: str, stride: int = 0, sink: int = 0, hand: tuple[int, int] | None = None, lean: int = 0
) -> Image.Image:
    """`stride` is -1, 0 or 1. `hand` is where the sword arm reaches to, and `lean` moves the body forwards."""
    image, draw = blank(24, 24)
    x = 6 + lean * (facing == "side")
    y = 3 + sink + max(-1, min(1, lean * {"down": 1, "up": -1, "side": 0}[facing]))
    if facing == "side":
        feet = [(10 - 3 * stride, 21 - abs(stride)), (11 + 2 * stride, 21)]
        arms = [((x + 5, y + 11), hand or (x + 5 - 2 * stride, y + 13))]
    else:
        feet = [(9, 21 - 2 * (stride > 0)), (12, 21 - 2 * (stride < 0))]
        arms = [((x + 1, y + 10), (x + 1, y + 13 + stride)), ((x + 9, y + 10), hand or (x + 9, y + 13 - stride))]
    for (foot_x, foot_y), cloth in zip(feet, (PAPER[2], PAPER[4]), strict=True):
        draw.polygon([(10, 17), (13, 17), (foot_x + 2, foot_y - 1), (foot_x, foot_y - 1)], cloth)
        draw.line((foot_x, foot_y, foot_x + 1 + (facing == "side"), foot_y), WOOD[2])
    image.alpha_composite(from_text(HERO[facing], LETTERS), (x, y))
    for (from_x, from_y), (to_x, to_y) in arms:
        for right in (0, 1):
            draw.line((from_x + right, from_y, to_x + right, to_y), PAPER[4 - right])
        draw.rectangle((to_x, to_y, to_x + 1, to_y + 1), LETTERS["f"])
    return grounded(image, 6)


def hero_clips() -> Clips:
    swings = {
        "down": ((19, 9), (13, 19), (7, 18)),
        "up": ((19, 15), (17, 4), (14, 2)),
        "side": ((6, 10), (20, 13), (18, 17)),
    }
    clips: Clips = {}
    for facing, hands in swings.items():
        clips[f"idle_{facing}"] = 500, [hero(facing, 0, sink) for sink in (0, 1)]
        clips[f"walk_{facing}"] = 120, [hero(facing, stride, abs(stride)) for stride in (1, 0, -1, 0)]
        poses = zip(hands, (-1, 2, 1), strict=True)
        clips[f"attack_{facing}"] = 80, [hero(facing, int(lean > 0), 0, hand, lean) for hand, lean in poses]
    clips["cheer"] = 500, [hero("down", hand=(18, 5))]
    return clips


def villager_clips() -> Clips:
    clips: Clips = {}
    for name, rows in VILLAGERS.items():
        body, frames = from_text(rows, LETTERS), []
        for sink in (0, 1):
            image, _ = blank(24, 24)
            image.alpha_composite(from_text(LEGS[name], LETTERS), (4, 19))
            image.alpha_composite(body, (4, 19 - body.height + sink))
            frames.append(grounded(image, 7))
        clips[name] = {"elder": 700, "smith": 500, "child": 300}[name], frames
    return clips


def portrait(name: str) -> Image.Image:
    image, draw = blank(32, 32)

    def mirrored(rows: str, x: int, y: int) -> None:
        part = from_text(rows, LETTERS)
        image.alpha_composite(part, (x, y))
        image.alpha_composite(part.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (32 - x - part.width, y))

    ball(image, (3, 24, 28, 42), {"elder": PAPER, "smith": (WOOD[2], FIRE[1], FIRE[1]), "child": TEAL[2:]}[name])
    draw.polygon([(11, 24), (20, 24), (15, 31)], SKIN[1], PAPER[4])
    ball(image, (5, 3 + 5 * (name == "elder"), 26, 21), PAPER[1:] if name == "elder" else HAIR)
    mirrored("FF Ff FF .F", 5, 15)
    ball(image, (7, 8, 24, 26), SKIN, square=2.5)
    if name == "elder":
        ball(image, (11, 21, 20, 31), PAPER[2:])
        mirrored("..www .wwww wws.. w....", 8, 12)
        mirrored(".kk. k..k", 10, 16)
        mirrored(".....F ...www .wwwws wws..D", 10, 19)
        ball(image, (11, 1, 20, 10), HAIR, square=5)
        ball(image, (1, 7, 30, 11), HAIR)
        mirrored("o . O . o . O . .o", 7, 18)
    elif name == "smith":
        draw.rectangle((6, 8, 25, 10), PAPER[4])
        draw.line((6, 11, 25, 11), PAPER[1])
        draw.line((29, 5, 26, 9, 29, 13), PAPER[3], 2)
        mirrored("hhhh. .hhhh ..... .wkk. .wkk.", 9, 13)
        mirrored("h.......F h......FF hh..hhhhh hh.hhwwww .hhhhhDDD ..hhhhhhh ...hhhhhh .....hhhh", 7, 19)
        mirrored("nN... nN... nN... nnnnn", 8, 28)
    else:
        mirrored("...hhhhhh. .hhHHhhhh. hhHhhhhh.. hhhhhh.... hhhh...... hhh....... hh........", 6, 7)
        mirrored("..kk. .kwkk .kkkk ..mm. pp... pp...", 8, 15)
        mirrored("D. .D", 14, 22)
        for y in (19, 22, 25):
            ball(image, (24, y, 28, y + 3), HAIR)
        draw.polygon([(26, 27), (29, 30), (24, 30)], RED[3])
        ball(image, (6, 5, 10, 9), RED[2:])
        draw.line((13, 30, 18, 30), RED[2], 2)
    card = Image.new("RGBA", (32, 32), {"elder": TEAL[2], "smith": ROOF[3], "child": "#b4557c"}[name])
    card.alpha_composite(inked(image))
    return inked_border(card)


def inked_border(card: Image.Image) -> Image.Image:
    result = Image.new("RGBA", card.size, INK)
    result.paste(card.crop((1, 1, card.width - 1, card.height - 1)), (1, 1))
    return result
