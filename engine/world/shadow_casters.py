"""Finds the solids that stop a light, in the form that `graphics/render/shadow_maps.py` takes.

Drawing must not change the game. So this file fills none of the caches and indexes that movement uses.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from engine.core import checks
from engine.core.arrays import Array, distinct
from engine.world.collision.solids import Solids, TileSolids
from engine.world.collision.sweep import Area, Axis, Solid
from engine.world.poses import between_ticks

if TYPE_CHECKING:
    from engine.game_object import GameObject


class ShadowCasters:
    """The solids of one world, as one frame shows them."""

    def __init__(self, solids: Solids, objects: Iterable[GameObject], alpha: float) -> None:
        self._solids = solids
        self._objects = [(obj, _drawn_box(obj, 1 - alpha)) for obj in objects if obj.solid and not obj.one_way]

    def near(self, light: complex, area: Area) -> list[Array]:
        """The shapes in the area, in one array for each number of axes. An object that holds the light is left out."""
        left, top, right, bottom = area
        boxes = [
            box
            for obj, box in self._objects
            if box.left < right and left < box.right and box.top < bottom and top < box.bottom
            if box.left < box.right or box.top < box.bottom
            if not _holds(light, box.left, box.top, obj) and not _holds(light, obj.x, obj.y, obj)
        ]
        parts = [np.array([_axes(solid)]) for solid in self._solids.shapes_near(*area) if not solid.one_way]
        if boxes:
            parts.append(np.array([_axes(box) for box in boxes]))
        for tiles in self._solids.tiles_for_drawing:
            parts += _tiles_in(tiles, area)
        by_axes = defaultdict(list)
        for part in parts:
            by_axes[part.shape[1]].append(part)
        return [np.concatenate(alike) for alike in by_axes.values()]


def _drawn_box(obj: GameObject, lag: float) -> Solid:
    x, y, width, height = checks.numbers(f"{type(obj).__name__}'s box", (obj.x, obj.y, *obj.size), 4)
    if previous := obj.__engine__.previous:
        x, y, _ = between_ticks(previous, x, y, previous[2], lag)  # A box does not turn.
    return Solid(x, y, x + width, y + height)


def _holds(light: complex, x: float, y: float, obj: GameObject) -> bool:
    """Whether the light is inside the object's box, or at the object's own x and y, when the object is at x, y."""
    inside = light - complex(x, y)
    return abs(inside) < 1e-6 or (0 < inside.real < obj.size[0] and 0 < inside.imag < obj.size[1])


def _axes(solid: Solid) -> list[Axis]:
    return [(1.0, 0.0, solid.left, solid.right), (0.0, 1.0, solid.top, solid.bottom), *solid.slants]


def _tiles_in(tiles: TileSolids, area: Area) -> Iterator[Array]:
    record, (left, top, right, bottom) = tiles.layer.__engine__, area
    shift_x, shift_y = checks.numbers("A layer's offset", tiles.layer.offset)
    first_column, first_row, block = record.block(left - shift_x, top - shift_y, right - shift_x, bottom - shift_y)
    rows, columns = block.nonzero()
    cells, (x, y) = block[rows, columns], record.grid.corner(columns + first_column, rows + first_row)
    # Most tiles have the same shape, whatever their picture is, and are placed together.
    cells_with: defaultdict[Solid, list[int]] = defaultdict(list)
    for cell in distinct(cells):
        for solid in tiles[cell]:
            if not solid.one_way:
                cells_with[solid].append(cell)
    for solid, values in cells_with.items():
        chosen = (cells[:, None] == values).any(axis=1)
        axes = np.array(_axes(solid))
        shapes = axes[None].repeat(np.count_nonzero(chosen), axis=0)
        moved = (x[chosen, None] + shift_x) * axes[:, 0] + (y[chosen, None] + shift_y) * axes[:, 1]
        shapes[..., 2:] += moved[..., None]
        yield shapes
