"""Cuts the layers that are sorted by y into rows, between which a world draws its objects.

A row is a stretch of records like those of `canvas.image`. So the rows and the objects reach the backend together.
"""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Array
from engine.graphics.canvas import Canvas
from engine.graphics.render.flags import STYLED
from engine.graphics.render.quads import Quads
from engine.graphics.render.records import PICTURE_LAYOUT, copied_rows
from engine.world.tilemap.footings import Footings
from engine.world.tilemap.layer import Layer
from engine.world.tilemap.layer_view import Block, LayerView


class Row(NamedTuple):
    depth: float
    """The y in the world at which the row's tiles stand."""
    records: bytes


def sorted_rows(canvas: Canvas, views: list[LayerView], footings: Footings) -> list[Row]:
    """The tiles in view, from the back to the front. Tiles of equal depth keep the order of their layers."""
    rows: list[Row] = []
    under: list[Layer] = []
    for view in views:
        if view.is_shown:
            block, shift = view.tiles_in_view(canvas)
            under = [*under, view.layer]
            if len(block.rows):
                rows += _rows(block.quads, _depths(block, under, footings) + shift.imag, shift)
    return sorted(rows, key=lambda row: row.depth)


def _depths(block: Block, layers: list[Layer], footings: Footings) -> Array:
    """The block is of the last layer. A window that is painted over a house must not stand behind the house."""
    cells = [layer.__engine__ for layer in layers]
    source = [(each, each.version) for each in cells]
    if block.depths is None or block.depths[0] != source:
        grid = cells[-1].grid
        drops = np.max([footings.rows_to_ground(each, block.columns, block.rows) for each in cells], axis=0)
        # Something can stand beside the lower half of a diamond or a hexagon, and is then in front of it.
        foot = grid.size[1] if grid.orientation == "orthogonal" else grid.size[1] / 2
        block.depths = source, grid.corner(block.columns, block.rows + drops)[1] + foot
    return block.depths[1]


def _rows(quads: Quads, depths: Array, shift: complex) -> list[Row]:
    records = np.empty(len(depths), PICTURE_LAYOUT)
    for name in ("entry", "angle", "scale", "anchor", "color"):
        records[name] = getattr(quads, name)
    records["position"], records["flags"] = quads.position + shift, quads.flags | STYLED
    order = depths.argsort(kind="stable")
    data, depths, size = copied_rows(records, order).tobytes(), depths.take(order), PICTURE_LAYOUT.itemsize
    firsts = [0, *((depths[1:] != depths[:-1]).nonzero()[0] + 1).tolist()]
    return [
        Row(depths.item(first), data[first * size : end * size])
        for first, end in zip(firsts, [*firsts[1:], len(depths)], strict=True)
    ]
