"""Reads one object of a map, or one collision shape of a tile."""

import math

from engine.core.geometry import Vec2
from engine.formats.document import Node
from engine.formats.tiled.cells import FLIPPED_X, FLIPPED_Y, TILE_BITS
from engine.formats.tiled.grid import Grid
from engine.formats.tiled.model import MapObject, Properties, Tile, Tileset

FLAT = Grid("orthogonal", 1, 1, 1)
_NO_LAYER = ("", Vec2())
_SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline", "text")
# Sixteen points around a circle. They are written out because the last bit of math.cos differs between systems.
# Solids are made from them, so stored replays depend on every digit, even where the table is not symmetric.
_ROUND = (
    Vec2(1.0, 0.0),
    Vec2(0.9238795325112867, 0.3826834323650898),
    Vec2(0.7071067811865476, 0.7071067811865475),
    Vec2(0.38268343236508984, 0.9238795325112867),
    Vec2(6.123233995736766e-17, 1.0),
    Vec2(-0.3826834323650897, 0.9238795325112867),
    Vec2(-0.7071067811865475, 0.7071067811865476),
    Vec2(-0.9238795325112867, 0.3826834323650899),
    Vec2(-1.0, 1.2246467991473532e-16),
    Vec2(-0.9238795325112868, -0.38268343236508967),
    Vec2(-0.7071067811865477, -0.7071067811865475),
    Vec2(-0.38268343236509034, -0.9238795325112865),
    Vec2(-1.8369701987210297e-16, -1.0),
    Vec2(0.38268343236509, -0.9238795325112866),
    Vec2(0.7071067811865474, -0.7071067811865477),
    Vec2(0.9238795325112865, -0.3826834323650904),
)


def read_object(
    node: Node,
    properties: Properties,
    grid: Grid = FLAT,
    layer: tuple[str, Vec2] = _NO_LAYER,
    tile: tuple[int, Tileset, Tile] | None = None,
) -> MapObject:
    """Read an object.

    `layer` is its layer's name and offset. For a tile object, `tile` is the cell value, the tileset and the tile.
    """
    shape = "tile" if tile else next((name for name in _SHAPES if node.fields.get(name)), "rectangle")
    stored = Vec2(node.number("x", 0), node.number("y", 0))
    size, angle = Vec2(node.number("width", 0, 0), node.number("height", 0, 0)), node.number("rotation", 0)
    origin, kind = grid.project(*stored), node.text("type", "") or node.text("class", "")

    if tile:
        _, tileset, about = tile
        natural = about.area[2:] if about.area else about.image_size if all(about.image_size) else tileset.tile_size
        size = Vec2(size.x or natural[0], size.y or natural[1])
        anchor = tileset.object_anchor
        if anchor is None:
            anchor = Vec2(0.5, 1) if grid.orientation == "isometric" else Vec2(0, 1)
        shift = Vec2(*((tileset.offset[i] / natural[i] - anchor[i]) * size[i] for i in range(2)))
        local = [shift + corner for corner in _corners(size)]
        kind, properties = kind or about.kind, about.properties | properties
    elif shape == "text":  # Like a tile, text stands upright on an isometric map.
        local = _corners(size)
    else:
        local = [grid.project(*(stored + point)) - origin for point in _outline(node, shape, size)]

    low, high = (Vec2(*(pick(axis) for axis in zip(*local, strict=True))) for pick in (min, max))
    origin += layer[1]
    # Tiled rotates an object around its origin, but the engine rotates it around its middle.
    # This position gives the same picture.
    top_left = origin + ((low + high) / 2).rotated(angle) - (high - low) / 2 if angle else origin + low
    cell = tile[0] if tile else 0
    return MapObject(
        id=node.whole("id", 0),
        name=node.text("name", ""),
        kind=kind,
        shape=shape,
        x=top_left.x,
        y=top_left.y,
        width=high.x - low.x,
        height=high.y - low.y,
        angle=angle,
        points=tuple(origin + (point.rotated(angle) if angle else point) for point in local),
        tile=cell & TILE_BITS,
        flip_x=bool(cell & FLIPPED_X),
        flip_y=bool(cell & FLIPPED_Y),
        text=node.child("text").text("text", ""),
        visible=node.flag("visible", True),
        opacity=node.number("opacity", 1, 0, 1),
        layer=layer[0],
        properties=properties,
    )


def _corners(size: Vec2) -> list[Vec2]:
    return [Vec2(), Vec2(size.x, 0), size, Vec2(0, size.y)]


def _outline(node: Node, shape: str, size: Vec2) -> list[Vec2]:
    half = size / 2
    match shape:
        case "point":
            return [Vec2()]
        case "polygon" | "polyline":
            return [Vec2(point.number("x"), point.number("y")) for point in node.children(shape)]
        case "ellipse":
            return [half + Vec2(half.x * x, half.y * y) for x, y in _ROUND]
        case "capsule":
            core = half - (min(half), min(half))
            return [half + Vec2(math.copysign(core.x, p.x), math.copysign(core.y, p.y)) + p * min(half) for p in _ROUND]
    return _corners(size)
