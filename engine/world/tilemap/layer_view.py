"""Draws the visible part of one layer. The cost depends on the view, never on the size of the map."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.core import checks
from engine.core.arrays import Array
from engine.core.errors import EngineError
from engine.core.geometry import Rect
from engine.formats.tiled.cells import TILE_BITS, hex_angle
from engine.formats.tiled.model import MapData
from engine.graphics.canvas import Canvas
from engine.graphics.draw_context import DrawContext
from engine.graphics.image import Image
from engine.graphics.render.flags import FLIP_X, FLIP_Y
from engine.graphics.render.quads import Quads
from engine.graphics.render.view import whole_steps
from engine.graphics.style import blend_flags, packed_color
from engine.world.tilemap.layer import Layer

_MOST_REPEATS = 1 << 20
_MOST_VIEWS = 8


@dataclass(slots=True)
class Block:
    """The quads of a block of cells."""

    quads: Quads
    animated: list[tuple[int, Array, Array]]
    """For each animated tile: its row in the tables, the numbers of its quads, and their cells' corners."""
    cells: tuple[int, int, int, int]
    """The cells of the views that it can serve, as `LayerCells.near` gives them."""
    columns: Array
    """Each quad's column in the map."""
    rows: Array
    depths: tuple[object, Array] | None = None
    """For a layer that is sorted by y: what the depths were worked out from, and each quad's depth."""


class LayerView:
    """Keeps the quads that each camera drew last, and builds new ones only when other cells come into view."""

    def __init__(self, layer: Layer, data: MapData, image: Image | None, seconds: Callable[[], float]) -> None:
        self.layer = layer
        self._map = data
        self._image = image
        self._seconds = seconds
        self._blocks: dict[Rect | None, Block] = {}  # The key is the clip, which tells viewports apart.
        self._version = 0
        self._opacity: float | None = None
        self._color = 0

    def draw(self, canvas: Canvas, origin: complex) -> None:
        if self.is_shown:
            area, shift = self._area_and_shift(canvas, origin)
            quads = self._image_quads(self._image, area) if self._image else self._block(area, canvas.__engine__).quads
            canvas.__engine__.draw(self._colored(quads), shift)

    @property
    def is_shown(self) -> bool:
        return bool(self.layer.visible and self.layer.opacity)

    def tiles_in_view(self, canvas: Canvas) -> tuple[Block, complex]:
        """The tiles that `draw` would draw, and how far it would move them."""
        area, shift = self._area_and_shift(canvas, 0j)
        block = self._block(area, canvas.__engine__)
        self._colored(block.quads)
        return block, shift

    def _area_and_shift(self, canvas: Canvas, origin: complex) -> tuple[Rect, complex]:
        """The area in view, in the layer's own pixels, and how far the layer is moved."""
        layer, context = self.layer, canvas.__engine__
        if layer.offset is not layer.__engine__.data.offset:
            checks.numbers("A layer's offset", layer.offset)
        shift = origin + complex(*layer.offset) + parallax_shift(canvas, layer, self._map, origin)
        area = context.visible_area
        area = Rect(area.x - shift.real, area.y - shift.imag, area.width, area.height)
        if not abs(area.x) + abs(area.y) < 1e12:
            raise EngineError(f"Cannot draw layer {layer.name!r}: it, or the camera, is at NaN or absurdly far away.")
        return area, shift

    def _colored(self, quads: Quads) -> Quads:
        layer = self.layer
        if layer.opacity is not self._opacity:
            self._color, self._opacity = packed_color(layer.__engine__.tint, layer.opacity), layer.opacity
        quads.color = self._color
        return quads

    def _image_quads(self, image: Image, area: Rect) -> Quads:
        lefts, tops = (
            np.arange(math.floor(start / side), math.floor(end / side) + 1)[:_MOST_REPEATS] * side if repeats else [0]
            for repeats, start, end, side in zip(
                self.layer.__engine__.data.repeat, area[:2], (area.right, area.bottom), image.size, strict=True
            )
        )
        places = np.add.outer(np.multiply(tops[: _MOST_REPEATS // len(lefts)], 1j), lefts).astype(np.complex64)
        return Quads(places.ravel(), image.__engine__.entry, flags=blend_flags(self.layer.__engine__.data.blend))

    def _block(self, area: Rect, context: DrawContext) -> Block:
        cells, grid, clip = self.layer.__engine__, self._map.grid, context.where.clip
        if cells.version != self._version or len(self._blocks) > _MOST_VIEWS:
            self._version = cells.version
            self._blocks.clear()
        left, top, width, height = area
        right, bottom, tiles = left + width, top + height, cells.tiles
        wanted, block = cells.near(left, top, right, bottom), self._blocks.get(clip)
        margin = context.backend.tile_margin
        if block is None or not (_serves(block.cells, wanted, margin) if margin else block.cells == wanted):
            across, down = (side * margin for side in grid.size)
            edges = (left - across, top - down, right + across, bottom + down)
            block = self._blocks[clip] = self._build(cells.near(*edges))
        quads = block.quads
        for table_row, where, corners in block.animated:
            shown = tiles.shown_for(table_row, self._seconds())
            quads.entry[where], quads.position[where] = tiles.entry[shown], corners + tiles.offset[shown]
            if tiles.scale is not None:
                quads.scale[where] = tiles.scale[shown]
        return block

    def _build(self, wanted: tuple[int, int, int, int]) -> Block:
        first_column, first_row, block = self.layer.__engine__.block_of(*wanted)
        grid, tiles = self._map.grid, self.layer.__engine__.tiles
        rows, columns = (block & TILE_BITS).nonzero()
        cells, columns, rows = block[rows, columns], columns + first_column, rows + first_row
        x, y = grid.corner(columns, rows)
        order = self._map.render_order if grid.orientation == "orthogonal" else "from the back"
        if order != "right-down":
            sequence = np.lexsort((-x if order.startswith("left") else x, -y if order.endswith("up") else y))
            cells, x, y, columns, rows = (each[sequence] for each in (cells, x, y, columns, rows))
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
        animated = []
        if tiles.animated:
            for table_row in tiles.animated.keys() & set(table_rows.tolist()):
                where = (table_rows == table_row).nonzero()[0]
                animated.append((table_row, where, corners[where]))
        return Block(quads, animated, wanted, columns, rows)


def parallax_shift(canvas: Canvas, layer: Layer, data: MapData, origin: complex) -> complex:
    """How far parallax moves a layer. It moves in whole real pixels, so that its tiles keep their shapes."""
    if layer.parallax == (1, 1) or (center := canvas.__engine__.camera_center) is None:
        return 0j
    away, grid = center - origin - complex(*data.parallax_origin), canvas.__engine__.pixel_grid
    shift = complex(away.real * (1 - layer.parallax[0]), away.imag * (1 - layer.parallax[1]))
    return whole_steps(shift * grid) / grid if grid else shift


def _serves(built: tuple[int, int, int, int], wanted: tuple[int, int, int, int], margin: int) -> bool:
    """Whether the built cells hold the wanted ones, and are not far too many since the camera has zoomed in."""
    return (
        built[0] <= wanted[0]
        and built[1] <= wanted[1]
        and built[2] >= wanted[2]
        and built[3] >= wanted[3]
        and built[2] - built[0] <= 2 * (wanted[2] - wanted[0]) + 4 * margin
    )
