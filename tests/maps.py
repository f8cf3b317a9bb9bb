"""Small Tiled maps, written by the tests that need them."""

import json

import numpy as np

from engine.sdl.surfaces import save_png
from tests.helpers import noise

TILE = 16
TILES = noise(4 * TILE, 2 * TILE)
_RAMP = [{"x": 0, "y": 16}, {"x": 16, "y": 0}, {"x": 16, "y": 16}]
_STEEP = [{"x": 8, "y": 16}, {"x": 16, "y": 0}, {"x": 16, "y": 16}]
TILESET = {
    "firstgid": 1,
    "name": "tiles",
    "tilewidth": TILE,
    "tileheight": TILE,
    "image": "tiles.png",
    "tiles": [
        {"id": 1, "objectgroup": {"objects": [{"polygon": _RAMP}]}},
        {"id": 2, "properties": [{"name": "one_way", "type": "bool", "value": True}]},
        {"id": 3, "objectgroup": {"objects": [{"polygon": _STEEP}]}},
        {"id": 4, "type": "water", "animation": [{"tileid": 5, "duration": 100}, {"tileid": 6, "duration": 200}]},
    ],
}
LEGEND = {".": 0, "#": 1, "/": 2, "\\": 2 | 1 << 31, "-": 3, "!": 4, "~": 5}


def tile_pixels(number):
    row, column = divmod(number - 1, 4)
    return TILES[row * TILE : (row + 1) * TILE, column * TILE : (column + 1) * TILE]


def tile_layer(cells, name="ground", **fields):
    """`cells` is rows of numbers, or a picture in the letters of LEGEND."""
    rows = [[LEGEND[letter] for letter in line] for line in cells.split()] if isinstance(cells, str) else cells
    data = [cell for row in rows for cell in row]
    return {"type": "tilelayer", "name": name, "width": len(rows[0]), "height": len(rows), "data": data, **fields}


def object_layer(*objects, name="things", **fields):
    return {"type": "objectgroup", "name": name, "objects": list(objects), **fields}


def write_map(folder, *layers, **fields):
    save_png(np.dstack([TILES, np.full(TILES.shape[:2], 255, np.uint8)]), folder / "tiles.png")
    size = {side: max([layer.get(side, 1) for layer in layers], default=1) for side in ("width", "height")}
    grid = {"orientation": "orthogonal", "tilewidth": TILE, "tileheight": TILE, **size}
    path = folder / f"map{len(list(folder.iterdir()))}.tmj"
    path.write_text(json.dumps({"type": "map", **grid, "tilesets": [TILESET], "layers": layers, **fields}))
    return path
