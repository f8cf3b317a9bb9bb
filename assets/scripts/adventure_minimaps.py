"""Paints the adventure's minimaps, with one pixel for each cell. adventure_maps.py saves them."""

from adventure_plans import PROP_LETTERS, Plan
from adventure_props import PROPS
from PIL import Image
from pixels import blank

CAVE = {"#": "#211e3d", "~": "#4a8fd8", "=": "#8f8ab8", ".": "#6f6a9c", ",": "#6f6a9c"}
VILLAGE = CAVE | {"#": "#4b4470", "%": "#1f4a4d", ".": "#478052", ",": "#478052", ":": "#b08060", '"': "#7a5a40"}
HOUSES, TREES = "HSCB", "PQY"


def minimap(plan: Plan, bare: list[str]) -> Image.Image:
    """`bare` is the plan's ground, without its props and objects."""
    image, draw = blank(len(bare[0]), len(bare))
    for y, row in enumerate(plan.rows):
        for x, letter in enumerate(row):
            draw.point((x, y), (VILLAGE if plan.outdoors else CAVE)["%" if letter in TREES else bare[y][x]])
    for y, row in enumerate(plan.rows):
        for x, letter in enumerate(row):
            if letter in HOUSES:
                half = PROPS[PROP_LETTERS[letter]].image.width // 32
                draw.rectangle((x - half, y - 2, x + half, y), "#3d3568")
    return image
