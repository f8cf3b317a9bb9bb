"""Draws the platformer's tiles, skies and sheets. Needs Pillow: python assets/scripts/platformer_art.py"""

import json
import math
from random import Random
from typing import NamedTuple

from demo_art import COLORS, INK
from PIL import Image, ImageDraw
from pixels import ASSETS, banded, blank, from_text, outlined, pine, ridge, save, strip


class Look(NamedTuple):
    sky: list[str]
    far: str
    near: str
    grass: str
    moss: str
    soil: str
    stone: str


LOOKS = [
    Look(["#2c2655", "#47306b", "#753e7a", "#b4557c", "#ec7d78", "#ffb27d"],
         "#8a4c84", "#4d3670", "#6fe3d0", "#2f7f80", "#241f45", "#3d3568"),
    Look(["#0f1028", "#161a3d", "#1d2a55", "#24406e", "#2b5a80"],
         "#22386a", "#182450", "#b18cff", "#6a4fb3", "#14122b", "#2f2a5c"),
    Look(["#3a4a8c", "#6468b0", "#a383c0", "#e8a0b4", "#ffcfa8", "#ffedc2"],
         "#b590c6", "#7c6cb0", "#fff4e0", "#b9c6ee", "#332f5e", "#524c8c"),
]  # fmt: skip
SPRITE_COLORS = COLORS | {"y": "#ffedc2", "g": "#9b8a9a", "l": "#b18cff", "m": "#6a4fb3", "n": "#a8603a"}
HERO = """
.......o........
.....wwwwww.....
....wwwwwwww....
...wwwvvvvvvv...
...swwvvcvvcv...
...swwvvcvvcv...
....swwvvvvv....
.....rrrrrr.....
......oooo......
......oooo......
"""
# For each frame: how far the body sinks, where the two feet are, and the lift of the scarf's end.
HERO_FRAMES = {
    "idle": [(1, (6, 15), (9, 15), 2), (2, (6, 15), (9, 15), 2)],
    "run": [
        (1, (4, 14), (11, 15), 0), (2, (5, 13), (9, 15), -1), (0, (8, 13), (6, 15), 0),
        (1, (11, 15), (4, 14), 1), (2, (9, 15), (5, 13), 0), (0, (6, 15), (8, 13), -1),
    ],
    "jump": [(0, (5, 14), (10, 12), 3)],
    "fall": [(1, (4, 14), (11, 15), -3)],
}  # fmt: skip
DURATIONS = {"idle": 450, "run": 75}
SLIME = """
.....rrrr.....
...rrpprrrr...
..rrpprrrrrr..
.rrrrrwkrrwkr.
.rrrrrwkrrwkr.
.rrrrrrrrrrrr.
.drrrrrrrrrrd.
..dddddddddd..
"""
BAT = """
....l....l....
....llllll....
....lyllyl....
....llllll....
.....mllm.....
"""
LANTERN = (
    ".....gg..... ....g..g.... ...gggggg... ..gggggggg.. "
    + "...g####g... ...g#**#g... ...g#**#g... ...g####g... ..gggggggg.. "
    + ".....gg..... " * 17
    + "....gggg.... ...gggggg..."
)


def ground_tile(look: Look, index: int) -> Image.Image:
    """0 to 7 by their open sides (top 1, left 2, right 4); 8 is a ramp, and 9 lies under one."""
    image, draw = blank(16, 16)
    random = Random(index)
    for x in range(16):
        top = {8: 15 - x, 9: -1 - x}.get(index, 0 if index & 1 else -9)
        draw.line((x, top, x, 15), look.soil)
        draw.line((x, top, x, top + 3 + random.randrange(2)), look.moss)
        draw.line((x, top, x, top + random.randrange(2)), look.grass)
    for _ in range(0 if index == 8 else 2):
        x, y = random.randrange(2, 11), random.randrange(7, 15)
        draw.line((x, y, x + random.randrange(1, 4), y), look.stone)
    for side, x in ((2, 0), (4, 15)):
        if index < 8 and index & side:
            draw.line((x, 4 * (index & 1), x, 15), look.stone)
            if index & 1:
                draw.point((x, 0), (0, 0, 0, 0))
    return image


def small_tile(look: Look, index: int) -> Image.Image:
    """10 is a plank, 11 to 13 are plants, and 14 and 15 are the two frames of water."""
    image, draw = blank(16, 16)
    if index == 10:
        draw.rectangle((0, 0, 15, 4), "#a8603a")
        draw.line((0, 0, 15, 0), "#ffb454")
        draw.line((0, 4, 15, 4), INK)
        draw.line((15, 1, 15, 3), "#6b3a35")
    elif index < 14:
        for x, height in ((3, 3), (5, 5), (6, 2), (11, 3 + index % 3 * 2), (13, 2))[: index - 8]:
            draw.line((x, 16 - height, x, 15), look.moss)
        if index > 11:
            draw.rectangle((10, 11 - index % 3 * 2, 12, 12 - index % 3 * 2), "#ffb454" if index == 12 else "#ffb3c1")
    else:
        for x in range(16):
            top = 5 + round(math.sin((x + 8 * index) * math.tau / 16))
            draw.line((x, top, x, 15), "#2b5a80")
            draw.point((x, top), "#9fd8f0")
    return image


def backdrop(look: Look, number: int) -> None:
    sky, random, is_cave = banded(320, 192, look.sky), Random(number), number == 2
    draw = ImageDraw.Draw(sky)
    for _ in range(50):
        spot = (random.randrange(320), int(random.random() ** (1 if is_cave else 2) * (170 if is_cave else 80)))
        draw.point(spot, random.choice([look.grass if is_cave else "#fff4e0", look.far]))
    if not is_cave:
        draw.ellipse((216, 66, 258, 108), "#ffd9a0")
        draw.ellipse((218, 68, 256, 106), "#ffedc2")
    save(sky, f"platformer/sky{number}.png")

    for name, color, base, waves in (
        ("far", look.far, 22, [(3, 12, number), (7, 6, 2), (17, 2, 1)]),
        ("near", look.near, 30, [(2, 5, number), (5, 3, 0)] + [(19, 9, 0)] * is_cave),
    ):
        image, draw = blank(320, 104 if name == "far" else 76)
        heights = ridge(320, base, waves, sharp=name == "far" or is_cave)
        for x, top in enumerate(heights):
            draw.line((x, top, x, image.height), color)
        for x in (random.randrange(320) for _ in range(30 * (name == "near" and not is_cave))):
            height = random.randrange(10, 24)
            for shift in (-320, 0, 320):
                pine(draw, x + shift, heights[x] + 2, height, color)
        save(image, f"platformer/{name}{number}.png")


def hero_frame(sink: int, back_foot: tuple[int, int], front_foot: tuple[int, int], scarf: int) -> Image.Image:
    image, draw = blank(16, 16)
    for (x, y), color in ((back_foot, "#9b8a9a"), (front_foot, COLORS["w"])):
        draw.line((7 + (x > 7), 10 + sink, x, y - 1), color)
        draw.line((x, y - 1, x + 1, y - 1), color)
    draw.line((5, 8 + sink, 1 + (scarf == 2) * 2, 8 + sink + scarf), COLORS["r"])
    image.alpha_composite(from_text(HERO, COLORS), (0, 1 + sink))
    return outlined(image, INK)


def centered(part: Image.Image, width: int, height: int) -> Image.Image:
    """Outlined, and standing on the middle of the frame's floor."""
    image, _ = blank(width, height)
    image.alpha_composite(part, ((width - part.width) // 2, height - part.height - 1))
    return outlined(image, INK)


def bat_frame(lift: int) -> Image.Image:
    image, draw = blank(14, 10)
    for side in (0, 13):
        draw.polygon([(abs(side - 4), 4), (side, 4 - lift), (abs(side - 1), 7 - lift), (abs(side - 4), 6)], "#6a4fb3")
    image.alpha_composite(from_text(BAT, SPRITE_COLORS), (0, 2))
    return centered(image, 16, 12)


def spark_frame(half_width: int) -> Image.Image:
    image, draw = blank(9, 9)
    draw.polygon([(4, 0), (4 + half_width, 4), (4, 8), (4 - half_width, 4)], "#ffb454")
    draw.line((4, 2, 4, 5), "#fff4e0")
    return centered(image, 11, 11)


def flag_frame(wave: int, raised: bool) -> Image.Image:
    image, draw = blank(14, 22)
    draw.line((3, 0, 3, 21), "#d9c2b0")
    top = 1 if raised else 12
    draw.polygon([(4, top), (12, top + 3 + wave), (4, top + 6)], "#6fe3d0" if raised else "#9b8a9a")
    return centered(image, 16, 24)


def write_hero() -> None:
    """With the JSON that Aseprite would export."""
    poses = [(tag, pose) for tag, some in HERO_FRAMES.items() for pose in some]
    save(strip([hero_frame(*pose) for _, pose in poses]), "platformer/hero.png")
    names = [tag for tag, _ in poses]
    frames = {
        f"hero {index}.aseprite": {
            "frame": {"x": 16 * index, "y": 0, "w": 16, "h": 16},
            "duration": DURATIONS.get(tag, 100),
        }
        for index, tag in enumerate(names)
    }
    tags = [
        {"name": tag, "from": names.index(tag), "to": names.index(tag) + len(some) - 1, "direction": "forward"}
        for tag, some in HERO_FRAMES.items()
    ]
    sheet = {"frames": frames, "meta": {"image": "hero.png", "frameTags": tags}}
    (ASSETS / "platformer" / "hero.json").write_text(json.dumps(sheet, indent=1) + "\n")


def main() -> None:
    tiles, _ = blank(256, 16 * len(LOOKS))
    for row, look in enumerate(LOOKS):
        tiles.paste(strip([(ground_tile if i < 10 else small_tile)(look, i) for i in range(16)]), (0, 16 * row))
        backdrop(look, row + 1)
    write_hero()
    slime = from_text(SLIME, SPRITE_COLORS)
    glows = [("#27305a", "#27305a"), ("#ffb454", "#fff4e0"), ("#ffd9a0", "#fff4e0")]
    spikes, draw = blank(16, 8)
    for x in (3, 8, 12):
        draw.polygon([(x - 2, 7), (x, 1), (x + 2, 7)], "#ffb3c1")
        draw.line((x + 1, 4, x + 2, 7), "#d9445c")
    raft, draw = blank(48, 8)
    draw.rounded_rectangle((0, 0, 47, 7), 2, "#a8603a", INK)
    draw.line((2, 1, 45, 1), "#ffb454")
    for x in (6, 23, 40):
        draw.rectangle((x, 3, x + 1, 4), "#6fe3d0")
    sheets = {
        "tiles": [tiles],
        "slime": [
            centered(slime.resize(size, Image.Resampling.NEAREST), 16, 12) for size in ((14, 8), (14, 8), (12, 10))
        ],
        "bat": [bat_frame(lift) for lift in (4, 1, -2, 1)],
        "spark": [spark_frame(half_width) for half_width in (4, 3, 1, 3)],
        "flag": [flag_frame(0, False), flag_frame(-1, True), flag_frame(1, True)],
        "lantern": [centered(from_text(LANTERN, SPRITE_COLORS | {"#": a, "*": b}), 16, 32) for a, b in glows],
        "spikes": [outlined(spikes, INK)],
        "raft": [raft],
    }
    for name, frames in sheets.items():
        save(strip(frames), f"platformer/{name}.png")


if __name__ == "__main__":
    main()
