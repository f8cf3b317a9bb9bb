"""Writes the adventure's maps, minimaps and tilesets. Needs Pillow: python assets/scripts/adventure_maps.py

The maps can be opened and changed in Tiled; running this again overwrites such changes.
"""

import json
from collections.abc import Iterator
from random import Random
from typing import Any

import adventure_ground as ground
from adventure_minimaps import minimap
from adventure_paint import DIRT, FLOOR, GRASS, PAPER, SHADOW, STONE
from adventure_plans import PLANS, PROP_LETTERS, Plan
from adventure_props import PROPS
from adventure_tilesets import FIRST_TILE, PROP_NUMBERS, Tiles, write_props
from demo_art import INK
from PIL import Image, ImageDraw
from pixels import ASSETS, save
from platformer_levels import typed

GROUND_LETTERS = '.,:"=~%#'
OPENINGS = "GM"


def cells(rows: list[str]) -> Iterator[tuple[int, int, str]]:
    return ((x, y, letter) for y, row in enumerate(rows) for x, letter in enumerate(row))


def bare_ground(rows: list[str]) -> list[str]:
    def under(x: int, y: int) -> str:
        if rows[y][x] in GROUND_LETTERS:
            return rows[y][x]
        return under(x, y + 1) if rows[y][x] in OPENINGS else under(x - 1, y)

    return ["".join(under(x, y) for x in range(len(row))) for y, row in enumerate(rows)]


def props_of(plan: Plan) -> list[tuple[int, int, str]]:
    """The column, row and name of each prop. Pines grow by themselves in the thicket."""
    props = [(x, y, PROP_LETTERS[letter]) for x, y, letter in cells(plan.rows) if letter in PROP_LETTERS]
    random, last = Random(3), len(plan.rows) - 1
    for x, y, letter in cells(plan.rows):
        if letter == "%" and y != last - 1 and x > 0 and (x + 2 * y) % 3 == 0 and random.random() < 0.85:
            props.append((x, y, random.choice(["pine", "leaning pine"])))
    return props


def prop_layer(plan: Plan, standing: bool) -> list[int]:
    width = len(plan.rows[0])
    data = [0] * width * len(plan.rows)
    for x, y, name in props_of(plan):
        if bool(PROPS[name].solid) == standing:
            # Tiled puts a big tile's lower left corner in the cell, but the plan marks the tile's middle.
            cell = y * width + x - PROPS[name].image.width // 32
            if data[cell]:
                raise ValueError(f"The {name} at column {x}, row {y} needs the cell of another prop. Move one.")
            data[cell] = PROP_NUMBERS[name]
    return data


def shadows(plan: Plan, bare: list[str]) -> Image.Image:
    image = ground.wall_shadows(bare)
    draw = ImageDraw.Draw(image)
    for x, y, name in props_of(plan):
        half, middle, foot = PROPS[name].shadow // 2, 16 * x + 10, 16 * y + 15
        if half > 30:
            draw.rounded_rectangle((middle - half + 4, foot - 36, middle + half + 1, foot + 3), 6, SHADOW)
        elif half and bare[y][x] not in "#%":
            draw.ellipse((middle - half, foot - 2 - half // 2, middle + half, foot + 1 + half // 5), SHADOW)
    return image


def objects_of(plan: Plan) -> Iterator[dict[str, Any]]:
    for x, y, letter in cells(plan.rows):
        if letter in plan.things:
            kind, name, properties = plan.things[letter]
            box: dict[str, Any] = {"x": 16 * x, "y": 16 * y, "width": 16, "height": 16}
            if kind == "Entrance":
                box = {"x": 16 * x + 2, "y": 16 * y + 3, "width": 0, "height": 0, "point": True}
            elif letter == "D":
                box |= {"x": 16 * x - 16, "width": 48}
            yield {"type": kind, "name": name, **box, "rotation": 0, "properties": typed(**dict(properties))}


def tile_layers(plan: Plan, tiles: Tiles) -> dict[str, list[int]]:
    bare = bare_ground(plan.rows)
    if plan.outdoors:
        floor, slabs = ground.meadow(bare), (*DIRT[1:4], PAPER[1], PAPER[2])
        coats = [ground.soft_ground(bare, GRASS), ground.paths(bare), ground.field(bare), ground.paving(bare, slabs)]
    else:
        floor = ground.cave_floor(bare)
        coats = [ground.soft_ground(bare, FLOOR), ground.paving(bare, FLOOR)]
    for coat in coats:
        floor.alpha_composite(coat)
    water = [ground.water(bare, DIRT if plan.outdoors else STONE, frame) for frame in range(4)]
    solids = zip(
        tiles.cut([ground.rock(bare, plan.outdoors)], "rock"),
        tiles.cut([ground.thicket(bare)], "thicket"),
        tiles.cut(water, "water"),
        strict=True,
    )
    return {
        "ground": tiles.cut([floor]),
        "shadows": tiles.cut([shadows(plan, bare)]),
        "solids": [max(numbers) for numbers in solids],
        "details": prop_layer(plan, standing=False),
        "standing": prop_layer(plan, standing=True),
    }


def tiled_map(plan: Plan, tiles: Tiles) -> dict[str, Any]:
    size = {"width": len(plan.rows[0]), "height": len(plan.rows)}
    layers: list[dict[str, Any]] = [
        {"type": "tilelayer", "name": name, **size, "data": data} for name, data in tile_layers(plan, tiles).items()
    ]
    layers[-1]["properties"] = typed(y_sort=True)
    things = [{"id": index, "visible": True, **thing} for index, thing in enumerate(objects_of(plan), 1)]
    layers.append({"type": "objectgroup", "name": "things", "draworder": "topdown", "objects": things})
    shown = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    return {
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "tilewidth": 16,
        "tileheight": 16,
        **size,
        "backgroundcolor": INK,
        "nextobjectid": len(things) + 1,
        "nextlayerid": len(layers) + 1,
        "properties": typed(outdoors=plan.outdoors),
        "tilesets": [{"firstgid": 1, "source": "props.tsj"}, {"firstgid": FIRST_TILE, "source": "tiles.tsj"}],
        "layers": [{"id": index, **shown, **layer} for index, layer in enumerate(layers, 1)],
    }


def main() -> None:
    tiles = Tiles()
    for name, plan in PLANS.items():
        text = json.dumps(tiled_map(plan, tiles), separators=(",", ":"))
        (ASSETS / "adventure" / f"{name}.tmj").write_text(text + "\n")
        save(minimap(plan, bare_ground(plan.rows)), f"adventure/{name}_minimap.png")
    tiles.write()
    write_props()


if __name__ == "__main__":
    main()
