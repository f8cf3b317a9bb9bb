"""Draws the visible part of one layer. The cost depends on the view, never on the size of the map."""

import math
from collections.abc import Callable

import numpy as np

from engine.core import checks
from engine.core.arrays import Array
from engine.core.errors import EngineError
from engine.core.geometry import Rect
from engine.formats.tiled.cells import TILE_BITS, hex_angle
from engine.formats.tiled.model import MapData
from engine.graphics.canvas import Canvas
from engine.graphics.image import Image
from engine.graphics.render.flags import FLIP_X, FLIP_Y
from engine.graphics.render.quads import Quads
from engine.graphics.style import blend_flags, packed_color
from engine.world.tilemap.layer import Layer

_MOST_REPEATS = 1 << 20


class LayerView:
    """Keeps the quads of the cells that were drawn last, and builds new ones when other cells come into view."""

    def __init__(self, layer: Layer, data: MapData, image: Image | None, seconds: Callable[[], float]) -> None:
        self.layer = layer
        self._map = data
        self._image = image
        self._seconds = seconds
        self._key: tuple[object, ...] = ()
        self._quads = Quads(np.zeros(0, np.complex64), 0)
        self._animated: list[tuple[int, Array, Array]] = []

    def draw(self, canvas: Canvas, origin: complex) -> None:
        layer = self.layer
        if not layer.visible or not layer.opacity:
            return
        shift = origin + complex(*checks.numbers("A layer's offset", layer.offset))
        if layer.parallax != (1, 1) and (center := canvas.__engine__.camera_center) is not None:
            away = center - origin - complex(*self._map.parallax_origin)
            shift += complex(away.real * (1 - layer.parallax[0]), away.imag * (1 - layer.parallax[1]))
        area = canvas.__engine__.visible_area
        area = Rect(area.x - shift.real, area.y - shift.imag, area.width, area.height)
        if not abs(area.x) + abs(area.y) < 1e12:
            raise EngineError(f"Cannot draw layer {layer.name!r}: it, or the camera, is at NaN or absurdly far away.")
        quads = self._image_quads(self._image, area) if self._image else self._tile_quads(area)
        tint = tuple(round(255 * channel) for channel in layer.__engine__.data.tint)
        quads.color = packed_color(tint, layer.opacity)
        canvas.__engine__.draw(quads, shift)

    def _image_quads(self, image: Image, area: Rect) -> Quads:
        lefts, tops = (
            np.arange(math.floor(start / side), math.floor(end / side) + 1)[:_MOST_REPEATS] * side if repeats else [0]
            for repeats, start, end, side in zip(
                self.layer.__engine__.data.repeat, area[:2], (area.right, area.bottom), image.size, strict=True
            )
        )
        places = np.add.outer(np.multiply(tops[: _MOST_REPEATS // len(lefts)], 1j), lefts).astype(np.complex64)
        return Quads(places.ravel(), image.__engine__.entry, flags=blend_flags(self.layer.__engine__.data.blend))

    def _tile_quads(self, area: Rect) -> Quads:
        column, row, block = self.layer.__engine__.block(area.x, area.y, area.right, area.bottom)
        if (key := (column, row, block.shape, self.layer.__engine__.version)) != self._key:
            self._key = key
            self._build(column, row, block)
        quads, tiles = self._quads, self.layer.__engine__.tiles
        for table_row, where, corners in self._animated:
            shown = tiles.shown_for(table_row, self._seconds())
            quads.entry[where], quads.position[where] = tiles.entry[shown], corners + tiles.offset[shown]
            if tiles.scale is not None:
                quads.scale[where] = tiles.scale[shown]
        return quads

    def _build(self, first_column: int, first_row: int, block: Array) -> None:
        grid, tiles = self._map.grid, self.layer.__engine__.tiles
        rows, columns = (block & TILE_BITS).nonzero()
        cells, (x, y) = block[rows, columns], grid.corner(columns + first_column, rows + first_row)
        order = self._map.render_order if grid.orientation == "orthogonal" else "from the back"
        if order != "right-down":
            sequence = np.lexsort((-x if order.startswith("left") else x, -y if order.endswith("up") else y))
            cells, x, y = cells[sequence], x[sequence], y[sequence]
        corners = np.empty(len(cells), np.complex64)
        corners.real, corners.imag = x, y

        table_rows = self.layer.__engine__.table_rows(cells)
        quads = Quads(corners + tiles.offset.take(table_rows), tiles.entry.take(table_rows), anchor=0.5 + 0.5j)
        quads.flags = blend_flags(self.layer.__engine__.data.blend)
        if tiles.scale is not None:
            quads.scale = tiles.scale.take(table_rows)
        if len(cells) and cells.max() > TILE_BITS:
            quads.flags |= ((cells >> 31) * FLIP_X | (cells >> 30 & 1) * FLIP_Y).astype(np.intp)
            if grid.orientation == "hexagonal":
                quads.angle = hex_angle(cells)
        self._quads, self._animated = quads, []
        if tiles.animated:
            for table_row in tiles.animated.keys() & set(table_rows.tolist()):
                where = (table_rows == table_row).nonzero()[0]
                self._animated.append((table_row, where, corners[where]))
