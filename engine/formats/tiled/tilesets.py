"""Reads a tileset, which is either inside a map or in a file of its own."""

from pathlib import Path

from engine.core.errors import EngineError
from engine.core.geometry import ANCHORS, Vec2
from engine.formats.document import Node
from engine.formats.files import find_file
from engine.formats.image_header import MAX_IMAGE_SIDE
from engine.formats.tiled.model import Tile, Tileset
from engine.formats.tiled.objects import read_object
from engine.formats.tiled.properties import read_color, read_properties

MAX_TILE_NUMBER = 1 << 20


def linked_file(node: Node, key: str) -> Path:
    """Find the file that a field names. Its path is relative to the file that contains the field."""
    name = node.text(key)
    try:
        return find_file(name, [node.file.parent]).resolve()
    except EngineError as error:
        raise node.error(str(error).removesuffix(".").replace("Cannot", "cannot", 1), "") from None


def linked_image(node: Node) -> Path | None:
    if node.flag("embedded_image"):
        raise node.error("an image stored inside the file is not supported", "Save it as a PNG and link to that.")
    return linked_file(node, "image") if node.text("image", "") else None


def read_tileset(node: Node) -> Tileset:
    name = node.text("name", "")
    node = node.named(f"tileset {name!r}")
    image, offset = linked_image(node), node.child("tileoffset")
    smallest = 1 if image else 0
    width, height = (max(node.whole(key, 0, smallest, MAX_IMAGE_SIDE), 1) for key in ("tilewidth", "tileheight"))
    anchor = ANCHORS.get(node.choice("objectalignment", ("unspecified", *ANCHORS), "unspecified"))
    return Tileset(
        name=name,
        file=node.file,
        tile_size=(width, height),
        image=image,
        color_key=read_color(node, "transparentcolor"),
        margin=node.whole("margin", 0, 0, MAX_IMAGE_SIDE),
        spacing=node.whole("spacing", 0, 0, MAX_IMAGE_SIDE),
        offset=Vec2(offset.number("x", 0), offset.number("y", 0)),
        object_anchor=None if anchor is None else Vec2(*anchor),
        fit_to_grid=node.choice("tilerendersize", ("tile", "grid"), "tile") == "grid",
        keep_aspect=node.choice("fillmode", ("stretch", "preserve-aspect-fit"), "stretch") != "stretch",
        tiles={tile.whole("id", low=0, high=MAX_TILE_NUMBER): _tile(tile) for tile in _tile_nodes(node)},
    )


def _tile_nodes(tileset: Node) -> list[Node]:
    if not isinstance(tileset.fields.get("tiles"), dict) and "tileproperties" not in tileset:
        return tileset.children("tiles")
    # Before Tiled 1.2, JSON kept tiles and their properties in two objects, by id.
    tiles, properties = tileset.child("tiles"), tileset.child("tileproperties")
    merged = (
        tiles.child(key).fields | {"id": key, "properties": properties.child(key).fields}
        for key in tiles.fields | properties.fields
    )
    return [Node(fields, tileset.file, tileset.place) for fields in merged]


def _tile(node: Node) -> Tile:
    area = None
    if "width" in node and "height" in node:
        x, y = node.whole("x", 0, 0), node.whole("y", 0, 0)
        area = (x, y, node.whole("width", low=1), node.whole("height", low=1))
    frames = node.children("animation")
    return Tile(
        kind=node.text("type", "") or node.text("class", ""),
        properties=read_properties(node),
        shapes=tuple(read_object(n, read_properties(n)) for n in node.child("objectgroup").children("objects")),
        animation=tuple((f.whole("tileid", low=0), max(f.number("duration", low=0), 1) / 1000) for f in frames),
        image=linked_image(node),
        area=area,
        image_size=(node.whole("imagewidth", 0, 0), node.whole("imageheight", 0, 0)),
    )
