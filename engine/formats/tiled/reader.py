"""Reads a map, with its tilesets and templates."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.core.arrays import Array
from engine.core.geometry import Vec2
from engine.formats.document import Node
from engine.formats.image_header import MAX_IMAGE_SIDE
from engine.formats.tiled.cells import TILE_BITS, decode_cells
from engine.formats.tiled.grid import ORIENTATIONS, Grid
from engine.formats.tiled.model import LayerData, MapData, MapObject, Properties, Tile, Tileset
from engine.formats.tiled.objects import read_object
from engine.formats.tiled.properties import read_color, read_properties
from engine.formats.tiled.syntax import MAX_NESTING, load_document
from engine.formats.tiled.tilesets import MAX_TILE_NUMBER, linked_file, linked_image, read_tileset

MAX_CELLS = 1 << 26
"""The most cells in all layers together. A layer of an infinite map counts as the rectangle around its chunks."""
_RENDER_ORDERS = ("right-down", "right-up", "left-down", "left-up")
_LAYER_KINDS = {"tilelayer": "tiles", "imagelayer": "image", "objectgroup": "objects", "group": "group"}
_TOP = LayerData("", "group", (), True, 1.0, (1.0,) * 4, Vec2(), Vec2(1, 1), "normal", {})


def read_map(path: Path) -> MapData:
    return _MapReader(load_document(path, "map")).read()


class _MapReader:
    def __init__(self, root: Node) -> None:
        self._root = root
        self._cells_left = MAX_CELLS
        self._tilesets: list[tuple[int, Tileset]] = []
        self._tileset_files: dict[Path, Tileset] = {}
        self._templates: dict[Path, Node] = {}
        orientation = root.choice("orientation", ORIENTATIONS)
        width, height = (root.whole(key, low=1, high=MAX_IMAGE_SIDE) for key in ("tilewidth", "tileheight"))
        stagger_x = orientation != "isometric" and root.choice("staggeraxis", ("x", "y"), "y") == "x"
        self._grid = Grid(
            *(orientation, width, height),
            rows=root.whole("height", low=0),
            stagger_x=stagger_x,
            stagger_even=root.choice("staggerindex", ("odd", "even"), "odd") == "even",
            hex_side=root.whole("hexsidelength", 0, 0, MAX_IMAGE_SIDE) if orientation == "hexagonal" else 0,
        )

    def read(self) -> MapData:
        root = self._root
        for node in root.children("tilesets"):
            self._tilesets.append((node.whole("firstgid", low=1, high=MAX_TILE_NUMBER), self._tileset(node)))
        self._tilesets.sort(key=lambda entry: entry[0])
        layers = list(self._layers(root, _TOP))
        return MapData(
            file=root.file,
            grid=self._grid,
            cell_range=self._cell_range(layers),
            render_order=root.choice("renderorder", _RENDER_ORDERS, "right-down"),
            background=read_color(root, "backgroundcolor"),
            parallax_origin=Vec2(root.number("parallaxoriginx", 0), root.number("parallaxoriginy", 0)),
            properties=read_properties(root),
            tilesets=self._tilesets,
            layers=layers,
            sources=[*self._tileset_files, *self._templates],
        )

    def _cell_range(self, layers: list[LayerData]) -> tuple[int, int, int, int]:
        blocks = [(*layer.first_cell, layer.cells) for layer in layers if layer.cells is not None and layer.cells.size]
        if not (self._root.flag("infinite") and blocks):
            return 0, 0, self._root.whole("width", low=0), self._grid.rows
        return _around([(x, y, cells.shape[1], cells.shape[0]) for x, y, cells in blocks])

    def _tileset(self, node: Node) -> Tileset:
        if "source" not in node:
            return read_tileset(node)
        path = linked_file(node, "source")
        if path not in self._tileset_files:
            self._tileset_files[path] = read_tileset(load_document(path, "tileset"))
        return self._tileset_files[path]

    def _layers(self, parent: Node, group: LayerData) -> Iterator[LayerData]:
        if len(group.groups) > MAX_NESTING:
            raise parent.error(f"groups nest over {MAX_NESTING} levels deep", "Flatten them.")
        for node in parent.children("layers"):
            node = node.named(f"layer {node.text('name', '')!r}")
            layer = _inherited(node, group)
            match layer.kind:
                case "group":
                    yield from self._layers(node, replace(layer, groups=(*layer.groups, layer.name)))
                case "tiles":
                    first_cell, cells = self._cells(node)
                    yield replace(layer, cells=cells, first_cell=first_cell)
                case "image":
                    yield replace(
                        layer,
                        image=linked_image(node),
                        color_key=read_color(node, "transparentcolor"),
                        repeat=(node.flag("repeatx"), node.flag("repeaty")),
                        offset=layer.offset + Vec2(node.number("x", 0), node.number("y", 0)),
                    )
                case "objects":
                    objects = tuple(self._object(child, layer) for child in node.children("objects"))
                    yield replace(layer, objects=objects, lowest_on_top=node.text("draworder", "") != "index")

    def _cells(self, layer: Node) -> tuple[tuple[int, int], Array]:
        is_chunked = "chunks" in layer or (
            self._root.flag("infinite") and not str(layer.fields.get("data") or "").strip()
        )
        holders = layer.children("chunks") if is_chunked else [layer]
        blocks = [
            (n.whole("x", 0), n.whole("y", 0), n.whole("width", low=0), n.whole("height", low=0)) for n in holders
        ]
        left, top, width, height = _around(blocks or [(0, 0, 0, 0)])
        self._cells_left -= max(width * height, sum(block[2] * block[3] for block in blocks))
        if self._cells_left < 0:
            cause = f"with its {width:,} x {height:,} cells, the map has over {MAX_CELLS:,} in all"
            raise layer.error(cause, "Split it into smaller maps.")
        cells = np.zeros((height, width), np.uint32)
        for holder, (x, y, columns, rows) in zip(holders, blocks, strict=True):
            cells[y - top : y - top + rows, x - left : x - left + columns] = decode_cells(layer, holder, columns, rows)
        return (left, top), cells

    def _object(self, node: Node, layer: LayerData) -> MapObject:
        node = node.named(f"layer {layer.name!r}, object {node.whole('id', 0)}")
        merged, properties, cell = self._through_templates(node, ())
        tile = None
        if cell & TILE_BITS:
            first, tileset = self._owner(node, cell & TILE_BITS)
            tile = (cell, tileset, tileset.tiles.get((cell & TILE_BITS) - first, Tile()))
        placed = read_object(merged, properties, self._grid, (layer.name, layer.offset), tile)
        return placed if layer.visible else replace(placed, visible=False)

    def _owner(self, node: Node, number: int) -> tuple[int, Tileset]:
        index = bisect_right(self._tilesets, number, key=lambda entry: entry[0]) - 1
        if index < 0:
            raise node.error(f"tile {number} is in no tileset")
        return self._tilesets[index]

    def _through_templates(self, node: Node, chain: tuple[Path, ...]) -> tuple[Node, Properties, int]:
        """Return the object with its template's fields added, its properties, and its tile's number in this map."""
        properties, cell = read_properties(node), node.whole("gid", 0, 0, 2**32 - 1)
        if "template" not in node:
            return node, properties, cell
        path = linked_file(node, "template")
        if path in chain or len(chain) > MAX_NESTING:
            cycle = " -> ".join(link.name for link in (*chain, path))
            raise node.error(f"templates refer to each other in a cycle ({cycle})", "Detach one of them.")
        if path not in self._templates:
            self._templates[path] = load_document(path, "template")
        template = self._templates[path]
        own = template.child("object", required=True)
        base, base_properties, base_cell = self._through_templates(own, (*chain, path))
        if base_cell and "gid" in own and not cell:
            link = template.child("tileset", required=True)
            base_cell += self._first_tile_of(self._tileset(link)) - link.whole("firstgid", 1, 1, base_cell & TILE_BITS)
        return Node(base.fields | node.fields, node.file, node.place), base_properties | properties, cell or base_cell

    def _first_tile_of(self, tileset: Tileset) -> int:
        """Return the number of a tileset's first tile. A tileset that only a template uses gets new, high numbers."""
        for first, known in self._tilesets:
            if known is tileset:
                return first
        first = max((first for first, _ in self._tilesets), default=0) + 65_536
        if first > 2 * MAX_TILE_NUMBER:
            raise self._root.error("its templates bring in too many tilesets", "Add them to the map.")
        self._tilesets.append((first, tileset))
        return first


def _inherited(node: Node, group: LayerData) -> LayerData:
    tint = read_color(node, "tintcolor") or (255,) * 4
    kind = _LAYER_KINDS[node.choice("type", _LAYER_KINDS)]
    return LayerData(
        name=node.text("name", ""),
        kind=kind,
        groups=group.groups,
        visible=group.visible and node.flag("visible", True),
        opacity=group.opacity * node.number("opacity", 1, 0, 1),
        tint=tuple(outer * channel / 255 for outer, channel in zip(group.tint, tint, strict=True)),
        offset=group.offset + Vec2(node.number("offsetx", 0), node.number("offsety", 0)),
        parallax=Vec2(*(group.parallax[i] * node.number(f"parallax{a}", 1, -100, 100) for i, a in enumerate("xy"))),
        # Tiled draws each layer in its own blend mode. A group's mode has no effect.
        blend="normal" if kind == "group" else node.choice("mode", ("normal", "add", "multiply"), "normal"),
        properties={k: v for k, v in group.properties.items() if k in ("one_way", "layer")} | read_properties(node),
    )


def _around(blocks: list[tuple[int, int, int, int]]) -> tuple[int, int, int, int]:
    left, top = min(block[0] for block in blocks), min(block[1] for block in blocks)
    return left, top, max(x + w for x, _, w, _ in blocks) - left, max(y + h for _, y, _, h in blocks) - top
