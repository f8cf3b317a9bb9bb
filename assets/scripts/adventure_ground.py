"""Paints the adventure's ground, water and rock as whole pictures, which the maps then cut into tiles.

Every pattern repeats after one or two tiles, so that like places give the same tile.
"""

from collections.abc import Sequence
from random import Random

import numpy as np
from adventure_paint import DIRT, FIRE, FLOOR, GRASS, LETTERS, PINE, RED, SHADOW, STONE, WATER, ball
from demo_art import INK
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageFilter
from pixels import blank, from_text

Mask = NDArray[np.bool_]
BUSHES = (PINE[0], PINE[1], PINE[1], PINE[2])
Color = str | tuple[int, int, int, int]


def region(plan: Sequence[str], letters: str, roundness: float, ragged: float, spills: bool = False) -> Mask:
    """The pixels of the cells that have these letters, with round corners and an uneven edge.

    Only a region that `spills` may reach into other cells. A solid one must not, or those cells would be solid too.
    """
    cells = np.array([[letter in letters for letter in row] for row in plan], np.uint8)
    sharp = Image.fromarray(np.kron(255 * cells, np.ones((16, 16), np.uint8)))
    soft = np.asarray(sharp.filter(ImageFilter.BoxBlur(roundness)).filter(ImageFilter.BoxBlur(roundness / 2))) / 255
    y, x = np.indices(soft.shape) % 16 * np.pi / 8
    wobble = np.sin(x + 1) + np.sin(y + 2) + 0.7 * np.sin(3 * x + y) + 0.7 * np.sin(3 * y - 2 * x)
    return np.asarray((soft + ragged * wobble > 0.56) & (spills | (np.asarray(sharp) > 0)))


def moved(mask: Mask, right: int, down: int) -> Mask:
    height, width = mask.shape
    return np.pad(mask, 16, "edge")[16 - down : 16 - down + height, 16 - right : 16 - right + width]


def shrunk(mask: Mask, by: int = 1) -> Mask:
    return mask & moved(mask, by, 0) & moved(mask, -by, 0) & moved(mask, 0, by) & moved(mask, 0, -by)


def painted(*coats: tuple[Mask, Color | Image.Image]) -> Image.Image:
    """Each coat puts a colour or a repeating pattern where its mask is true, in place of the earlier coats."""
    height, width = coats[0][0].shape
    pixels = np.zeros((height, width, 4), np.uint8)
    for mask, paint in coats:
        if isinstance(paint, Image.Image):
            rows, columns = np.nonzero(mask)
            pixels[mask] = np.asarray(paint)[rows % paint.height, columns % paint.width]
        else:
            pixels[mask] = ImageColor.getcolor(paint, "RGBA") if isinstance(paint, str) else paint
    return Image.fromarray(pixels)


def speckled(ramp: Sequence[str], seed: int, marks: Sequence[str], tone: int = 2) -> Image.Image:
    """A tile with small marks on it. A digit in a mark is a colour of the ramp."""
    image, random = Image.new("RGBA", (16, 16), ramp[tone]), Random(seed)
    for mark in marks:
        picture = from_text(mark, LETTERS | {str(index): color for index, color in enumerate(ramp)})
        image.alpha_composite(picture, (random.randrange(17 - picture.width), random.randrange(17 - picture.height)))
    return image


def heaped(ramp: Sequence[str], width: int, height: int, rough: float, square: float = 2) -> Image.Image:
    """A seamless pattern of overlapping lumps, for bushes and rock."""
    image, random = Image.new("RGBA", (96, 96), ramp[0]), Random(width)
    places = [(x + y % 16 // 2, y) for y in range(0, 32, 8) for x in range(0, 32, 8)]
    lumps = [(x + random.randrange(3), y + random.randrange(4)) for x, y in places]
    for down in (0, 32, 64):
        for x, y in lumps:
            lump, _ = blank(48 + width, 48 + height)
            ball(lump, (x, y, x + width, y + height), ramp, rough, square)
            for right in (0, 32, 64):
                image.alpha_composite(lump, (right, down))
    return image.crop((32, 32, 64, 64))


def scattered(plan: Sequence[str], tiles: Sequence[Image.Image], weights: Sequence[int]) -> Image.Image:
    image, random = blank(16 * len(plan[0]), 16 * len(plan))[0], Random(len(tiles))
    for y in range(0, image.height, 16):
        for x in range(0, image.width, 16):
            image.paste(random.choices(tiles, weights)[0], (x, y))
    return image


def meadow(plan: Sequence[str]) -> Image.Image:
    tuft, blade = "3.3. 1313 .11.", "3 1"
    marks = [[blade], [blade, blade, "33"], [tuft, blade], [tuft, tuft, "4 3"], ["..4.. 3.3.4 13.31 .111."]]
    marks += [[f".{petal}. {petal}o{petal} .{petal}. .1.", f"{petal} 1", blade] for petal in "wp"]
    tiles = [speckled(GRASS, seed, some) for seed, some in enumerate(marks)]
    return scattered(plan, tiles, (5, 6, 7, 7, 4, 1, 1))


def cave_floor(plan: Sequence[str]) -> Image.Image:
    slab = ".33333.. 3333333. 33333331 13333311 .111111."
    marks = [["3"], ["11", "33"], ["43 11", "1"], [slab], ["11... ..1.. ..11. .1..1", "3"], [".44. 4331 .00.", "11"]]
    return scattered(plan, [speckled(FLOOR, seed, some) for seed, some in enumerate(marks)], (5, 6, 5, 4, 4, 3))


def paths(plan: Sequence[str]) -> Image.Image:
    path = region(plan, ":=", 7, 0.045, spills=True)
    marks = [["33", "1"], ["333", "3", "11"], ["44 11", "33", "1"], [".44. 4331 .11.", "3", "44 11"]]
    dirt = scattered(plan, [speckled(DIRT, seed, some) for seed, some in enumerate(marks)], (5, 5, 3, 1))
    return painted((path, GRASS[1]), (shrunk(path), DIRT[1]), (shrunk(path) & moved(path, 1, 4), dirt))


def soft_ground(plan: Sequence[str], ramp: Sequence[str]) -> Image.Image:
    """Darker patches, which keep a wide area from looking flat."""
    patch = region(plan, ",%#", 7, 0.05, spills=True)
    y, x = np.indices(patch.shape)
    return painted((shrunk(patch, 2) | patch & ((x + y) % 2 == 0), speckled(ramp, 5, ["2.2 020", "2 0", "22"], 1)))


def paving(plan: Sequence[str], ramp: Sequence[str]) -> Image.Image:
    """Flagstones, of which a few are missing."""
    layouts = [
        [(0, 0, 14, 14)],
        [(0, 0, 14, 6), (0, 8, 6, 14), (8, 8, 14, 14)],
        [(0, 0, 7, 14), (9, 0, 14, 7), (9, 9, 14, 14)],
        [(1, 1, 8, 7), (7, 9, 14, 14)],
    ]
    tiles = [blank(16, 16)[0] for _ in layouts]
    for tile, slabs in zip(tiles, layouts, strict=True):
        for left, top, right, bottom in slabs:
            ball(tile, (left, top, right + 1, bottom + 1), ramp[:1], square=5)
            ball(tile, (left, top, right, bottom - 1), ramp[4:], square=5)
            ball(tile, (left, top + 1, right, bottom), ramp[3:4], square=5)
    return painted((region(plan, "=", 0, 0), scattered(plan, tiles, (2, 3, 3, 2))))


def water(plan: Sequence[str], bank: Sequence[str], frame: int) -> Image.Image:
    hollow = region(plan, "~", 9, 0.02)
    surface = shrunk(hollow) & moved(hollow, 0, 5)
    waves, draw = blank(32, 32)
    draw.rectangle((0, 0, 31, 31), WATER[2])
    for index, (x, y) in enumerate(((5, 3), (22, 8), (11, 13), (26, 20), (4, 23), (16, 28))):
        half = (0, 1, 3, 2)[(frame + index) % 4]
        draw.line((x - half, y, x + half, y), WATER[3])
        draw.line((x - half + 1, y + 1, x + half + 1, y + 1), WATER[1])
        if half == 3:
            draw.line((x - 1, y, x, y), WATER[4])
    inside = shrunk(surface, (1, 1, 2, 2)[frame]) & shrunk(surface)
    return painted(
        (hollow, bank[0]),
        (shrunk(hollow) & ~moved(hollow, 0, 3), bank[1]),
        (surface, WATER[3]),
        (inside, WATER[1]),
        (inside & moved(hollow, 2, 11), waves),
    )


def thicket(plan: Sequence[str]) -> Image.Image:
    bushes = region(plan, "%#", 4, 0.12) & region(plan, "%", 0, 0)
    return painted((bushes, PINE[0]), (shrunk(bushes), heaped(BUSHES, 12, 10, 0.2)))


def rock(plan: Sequence[str], outdoors: bool) -> Image.Image:
    """A cliff shows its face on the south side, and a rim on the other sides."""
    whole = region(plan, "#", 3, 0.06)
    top = whole & moved(whole, 0, -7) & moved(whole, 0, -15)
    if outdoors:
        top &= moved(top, 0, -12)
    rim = (GRASS[0], GRASS[3], GRASS[1]) if outdoors else (STONE[0], STONE[3], STONE[1])
    cover = heaped(BUSHES, 12, 10, 0.2) if outdoors else heaped(("#1b1832", "#211d3a", "#272341"), 11, 9, 0.1)
    return painted(
        (whole, INK),
        (shrunk(whole), heaped(STONE[:4], 12, 15, 0.03, 3)),
        (shrunk(whole) & moved(top, 0, 1), rim[0]),
        (top & shrunk(whole), rim[1]),
        (shrunk(top & shrunk(whole)), rim[2]),
        (shrunk(shrunk(top, 2), 2), cover),
    )


def wall_shadows(plan: Sequence[str]) -> Image.Image:
    walls = region(plan, "#%", 3, 0.06)
    return painted(((moved(walls, 3, 5) | walls) & ~shrunk(shrunk(walls, 3), 3), SHADOW))


def field(plan: Sequence[str]) -> Image.Image:
    """Rows of cabbages and red peppers."""
    crop = speckled(DIRT, 0, ["00", "0"], 1)
    crop.paste(DIRT[0], (0, 12, 16, 15))
    ball(crop, (0, 4, 8, 12), (PINE[1], *GRASS[2:], "#c8dc90"), 0.1)
    colors = {"l": GRASS[3], "L": PINE[2], "r": RED[3], "o": FIRE[1]}
    crop.alpha_composite(from_text(".ll.. lLll. rlLLl r.Llo .lL.o .rL.. .rL.. ..L..", colors), (10, 4))
    soil = region(plan, '"', 2, 0.05)
    return painted((soil, DIRT[0]), (shrunk(soil), crop))
