"""Cuts the images of a map's tiles out of its tilesets."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

import numpy as np

from engine.core.arrays import Array
from engine.core.color import Color
from engine.core.errors import EngineError
from engine.formats.tiled.model import MapData, Tile, Tileset
from engine.graphics.image import Image, registry_of, tile_of
from engine.timing.game_time import SLACK

LoadImage = Callable[[Path, Color | None], Image]
_PLAIN = Tile()


class TileImages:
    """Arrays with a row for each tile, so that numpy can look up a whole layer at once.

    A tile's row is its number times two, plus one if the tile is flipped diagonally.
    """

    def __init__(self, data: MapData, load_image: LoadImage) -> None:
        self._data = data
        self._load_image = load_image
        self._firsts = [first for first, _ in data.tilesets]
        self._layouts = {id(tileset): self._measure(tileset) for _, tileset in data.tilesets if tileset.image}
        self._counts = [self._count(tileset) for _, tileset in data.tilesets]
        end = max((first + count for first, count in zip(self._firsts, self._counts, strict=True)), default=1)
        if end > 1 << 22:
            raise EngineError(f"{data.file}: its tilesets hold over 4 million tiles. Check their tile size.")
        self.entry: Array = np.zeros(2 * end, np.intp)
        """The number of each row's image in the atlas."""
        self.offset: Array = np.zeros(2 * end, np.complex64)
        """The distance from the top-left corner of the cell's box to the middle of the image."""
        self.scale: Array | None = None
        """Each row's scale. It is None unless some tileset is stretched to fit the grid."""
        self.overhang = 0.0
        """How far any prepared tile reaches beyond its cell."""
        self.animated: dict[int, tuple[list[float], list[int]]] = {}
        """For an animated row, the time at which each frame ends, and the row that each frame shows."""
        self._images: dict[int, Image] = {}
        self._prepared: set[int] = set()

    def about(self, number: int) -> tuple[Tileset, int, Tile]:
        """A tile's tileset, its id in that tileset, and what the tileset says about the tile."""
        index = bisect_right(self._firsts, number) - 1
        if index >= 0 and number - self._firsts[index] < self._counts[index]:
            tileset, local = self._data.tilesets[index][1], number - self._firsts[index]
            tile = tileset.tiles.get(local, _PLAIN)
            if tileset.image or tile.image:
                return tileset, local, tile
        raise EngineError(f"tile {number} is in none of the map's tilesets")

    def image(self, row: int) -> Image:
        if row not in self._images:
            self.prepare(row)
        return self._images[row]

    def prepare(self, row: int) -> None:
        if row in self._prepared:
            return
        tileset, local, tile = self.about(row >> 1)
        frames = [row + 2 * (frame - local) for frame, _ in tile.animation]
        for needed in dict.fromkeys((row, *frames)):
            if needed != row and self.about(needed >> 1)[0] is not tileset:
                raise EngineError(f"tile {row >> 1} has an animation frame outside its tileset")
            if needed not in self._images:
                self._cut(needed, tileset)
        if frames:
            self.animated[row] = (list(accumulate(seconds for _, seconds in tile.animation)), frames)
        self._prepared.add(row)

    def cut_again(self) -> None:
        """A tileset's image has changed, so the diagonally flipped copies of its tiles are made again."""
        for row, image in self._images.items():
            if row & 1:
                registry_of(image).repaint(image, self._upright(row >> 1).pixels.swapaxes(0, 1))

    def shown_for(self, row: int, seconds: float) -> int:
        """The row that an animated tile shows at this time."""
        ends, rows = self.animated[row]
        return rows[bisect_right(ends, (seconds + SLACK) % ends[-1])]

    def drawn_size(self, number: int) -> tuple[float, float]:
        tileset, image = self.about(number)[0], self.image(2 * number)
        if not tileset.fit_to_grid:
            return image.size
        width, height = self._data.grid.width, self._data.grid.height
        factor = min(width / image.width, height / image.height)
        return (image.width * factor, image.height * factor) if tileset.keep_aspect else (width, height)

    def lies_next_to(self, first: int, second: int, is_vertical: bool) -> bool:
        """Whether the second tile is just below the first one in their tileset's image, or just to its right."""
        (tileset, local, _), other = self.about(first), self.about(second)[0]
        if other is not tileset or tileset.image is None:
            return False
        columns = self._layouts[id(tileset)][0]
        return second == first + columns if is_vertical else second == first + 1 and (local + 1) % columns != 0

    def _count(self, tileset: Tileset) -> int:
        if tileset.image is None:
            return max(tileset.tiles, default=-1) + 1
        columns, rows = self._layouts[id(tileset)]
        return columns * rows

    def _measure(self, tileset: Tileset) -> tuple[int, int]:
        """The columns and rows. Like Tiled, this measures the image, since the file's numbers may be out of date."""
        assert tileset.image
        sides = zip(self._load_image(tileset.image, tileset.color_key).size, tileset.tile_size, strict=True)
        columns, rows = (max(side - tileset.margin + tileset.spacing, 0) // (t + tileset.spacing) for side, t in sides)
        return columns, rows

    def _upright(self, number: int) -> Image:
        tileset, local, tile = self.about(number)
        if tileset.image is None:
            assert tile.image
            whole = self._load_image(tile.image, None)
            return tile_of(whole, *(tile.area or (0, 0, *whole.size)))
        (width, height), (row, column) = tileset.tile_size, divmod(local, self._layouts[id(tileset)][0])
        x, y = (tileset.margin + i * (side + tileset.spacing) for i, side in ((column, width), (row, height)))
        return tile_of(self._load_image(tileset.image, tileset.color_key), x, y, width, height)

    def _cut(self, row: int, tileset: Tileset) -> None:
        upright, grid = self._upright(row >> 1), self._data.grid
        image = upright
        if row & 1:  # It is a copy, because rotating the image in every frame is slow on the software renderer.
            image = Image(registry_of(upright), upright.pixels.swapaxes(0, 1), False, upright.name)
        self._images[row] = image

        scale, slot = complex(1, 1), complex(*upright.size)
        if tileset.fit_to_grid:
            width, height = self.drawn_size(row >> 1)
            scale, slot = complex(width / upright.width, height / upright.height), complex(grid.width, grid.height)
        shift = complex(tileset.offset.x * scale.real, tileset.offset.y * scale.imag)
        if row & 1:
            scale, slot = (complex(value.imag, value.real) for value in (scale, slot))
        if scale != complex(1, 1):
            if self.scale is None:
                self.scale = np.full(len(self.entry), 1 + 1j, np.complex64)
            self.scale[row] = scale
        # A tile's bottom-left corner is at the bottom-left corner of its cell.
        self.entry[row], self.offset[row] = (
            image.__engine__.entry,
            shift + complex(slot.real / 2, grid.size[1] - slot.imag / 2),
        )
        oversize = max(slot.real - grid.size[0], slot.imag - grid.size[1], 0)
        turning = abs(slot) / 4 if grid.orientation == "hexagonal" else 0
        self.overhang = max(self.overhang, oversize + abs(shift) + turning)
