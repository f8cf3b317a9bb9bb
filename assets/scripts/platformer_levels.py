"""Writes the platformer's levels as Tiled maps: python assets/scripts/platformer_levels.py

The maps can be opened and changed in Tiled; running this again overwrites such changes.
"""

import json
from random import Random
from typing import Any

from pixels import ASSETS

# P start, L lantern, F flag, o spark, s slime, b bat, ^ spikes, - plank, / and \ ramps,
# = a raft that travels along its colons, | one that rises along its exclamation marks.
LEVELS = {
    "Dusk Meadow": r"""
..........................................................................................
..........................................................................................
..........................................................................................
..........................................ooo.............................................
...........................................................................oooo...........
................ooo.......................---.............................................
...........................oo.........ooo................................./####\..........
.......ooo..../#####\.................---..............o.o.o............./######\.....L...
..P........../#######\.............s............F....................s../#################
###########################..#######################=:::::::..############################
###########################..#######################..........############################
###########################..#######################..........############################
""",
    "Glow Cavern": r"""
....................................................................................................
.....................................................o..............................................
....................................................................................................
..............................................o............................b........................
...........................b.........................^..............................ooo.............
........o............oo......................!..##########\.........................................
...............ooo.................ooo.......!..###########\.............o.o.o......---..........L..
...................................---.......!..############\..F.......................s..../#######
..P.....^.....#######..########\.............!..######################=::::::::..###################
#####################..#########\.....s...F..!..######################...........###################
#####################..######################|..######################...........###################
#####################..######################...######################...........###################
""",
    "Dawn Summit": r"""
............................................................................................................
..............................................................................................o.............
......................b...........................................................oo........................
.......................................o.....................................ooo........................L...
..........................................................b..............................s....^.../#########
............ooo......o......o...........................................!..#######..########################
..................................F....^................................!..#######..########################
........../######..-----..-----..###########\...........o.o.o...........!..#######..########################
........./#######................############\...s................F.....!..#######..########################
..P...../########................####################=::::::::..########|..#######..########################
#################................####################...........########...#######..########################
#################................####################...........########...#######..########################
""",
}
CLASSES = {"L": "Lantern", "F": "Flag", "o": "Spark", "s": "Slime", "b": "Bat", "^": "Spikes", "=": "Raft", "|": "Raft"}
FLIPPED = 1 << 31
FOLDER = ASSETS / "platformer"


def typed(**values: Any) -> list[dict[str, Any]]:
    names = {str: "string", int: "int", bool: "bool"}
    return [{"name": name, "type": names[type(value)], "value": value} for name, value in values.items()]


def tileset() -> dict[str, Any]:
    ramp = {"id": 1, "x": 0, "y": 0, "polygon": [{"x": 0, "y": 16}, {"x": 16, "y": 0}, {"x": 16, "y": 16}]}
    tiles: list[dict[str, Any]] = []
    for first in range(0, 48, 16):
        tiles += [
            {"id": first + 8, "objectgroup": {"type": "objectgroup", "objects": [ramp]}},
            {"id": first + 10, "properties": typed(one_way=True)},
            {"id": first + 14, "animation": [{"tileid": first + frame, "duration": 400} for frame in (14, 15)]},
        ]
    sizes = {"tilewidth": 16, "tileheight": 16, "imagewidth": 256, "imageheight": 48, "columns": 16, "tilecount": 48}
    return {"type": "tileset", "version": "1.10", "name": "tiles", "image": "tiles.png", **sizes, "tiles": tiles}


def ground_at(rows: list[str], x: int, y: int) -> int | None:
    def at(right: int, down: int) -> str:
        return rows[y + down][x + right] if 0 <= x + right < len(rows[0]) and y + down >= 0 else "#"

    if at(0, 0) != "#":
        return {"/": 8, "\\": 8 | FLIPPED, "-": 10}.get(at(0, 0))
    if at(0, -1) in "/\\":
        return 9 | FLIPPED * (at(0, -1) == "\\")
    return sum(bit for bit, side in ((1, at(0, -1)), (2, at(-1, 0)), (4, at(1, 0))) if side not in "#/\\")


def thing_at(rows: list[str], x: int, y: int) -> dict[str, Any]:
    letter, box = rows[y][x], {"x": 16 * x, "y": 16 * y, "width": 16, "height": 16}
    if letter == "P":
        return {"name": "start", "point": True, "x": 16 * x, "y": 16 * y + 2}
    if letter in "=|":
        across = len(rows[y][x + 1 :]) - len(rows[y][x + 1 :].lstrip(":"))
        travel = typed(across=16 * across, up=16 * sum(row[x] == "!" for row in rows))
        return {"type": "Raft", **box, "width": 48, "height": 8, "properties": travel}
    return {"type": CLASSES[letter], **box}


def level(number: int, title: str, rows: list[str]) -> dict[str, Any]:
    size, random = {"width": len(rows[0]), "height": len(rows)}, Random(number)
    cells = [(x, y) for y in range(len(rows)) for x in range(len(rows[0]))]

    def scenery_at(x: int, y: int) -> int | None:
        if y == len(rows) - 1:
            return 14 if rows[y][x] != "#" else None
        return random.choice([11, 11, 12, 13, None, None, None]) if rows[y][x] + rows[y + 1][x] == ".#" else None

    layers: list[dict[str, Any]] = [
        {"type": "imagelayer", "name": name, "image": f"{name}{number}.png", "repeatx": True}
        | {"parallaxx": pace, "parallaxy": pace, "offsety": top}
        for name, pace, top in (("sky", 0, 0), ("far", 0.15, 80), ("near", 0.4, 112))
    ]
    for name, tiles in (
        ("scenery", [scenery_at(*cell) for cell in cells]),
        ("ground", [ground_at(rows, *c) for c in cells]),
    ):
        data = [0 if tile is None else tile + 16 * number - 15 for tile in tiles]
        layers.append({"type": "tilelayer", "name": name, **size, "data": data})
    things = [thing_at(rows, x, y) for x, y in cells if rows[y][x] in (*CLASSES, "P")]
    numbered = [{"id": index, "visible": True, **thing} for index, thing in enumerate(things, 1)]
    layers.append({"type": "objectgroup", "name": "things", "objects": numbered})
    return {
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        "tilewidth": 16,
        "tileheight": 16,
        **size,
        "parallaxoriginx": 160,
        "parallaxoriginy": 90,
        "nextobjectid": len(things) + 1,
        "nextlayerid": 7,
        "properties": typed(title=title),
        "tilesets": [{"firstgid": 1, "source": "tiles.tsj"}],
        "layers": [{"id": index, "opacity": 1, "visible": True, **layer} for index, layer in enumerate(layers, 1)],
    }


if __name__ == "__main__":
    (FOLDER / "tiles.tsj").write_text(json.dumps(tileset(), indent=1) + "\n")
    for number, (title, picture) in enumerate(LEVELS.items(), 1):
        (FOLDER / f"level{number}.tmj").write_text(json.dumps(level(number, title, picture.split())) + "\n")
