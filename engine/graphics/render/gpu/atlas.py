"""The atlas on OpenGL's textures, with the table of entries that the vertex shaders read."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.core.arrays import Array, Pixels
from engine.graphics.render.alpha import premultiplied
from engine.graphics.render.atlas import ANY_PAGE, Atlas, Entry
from engine.graphics.render.gpu.device import ENTRIES_UNIT, Device, GpuTarget

_LARGEST_PAGE_SIDE = 4096
_FEW = 128
_ENTRIES_IN_A_ROW, _TEXELS_FOR_AN_ENTRY = 256, 3  # place_picture.glsl has the same numbers.


class GpuAtlas(Atlas):
    def __init__(self, device: Device) -> None:
        super().__init__(_LARGEST_PAGE_SIDE)
        self.targets: dict[int, GpuTarget] = {}
        """The entries that have been drawn on. Each has its render target as a page of its own."""
        self._device = device
        self._table: Array = np.zeros((_ENTRIES_IN_A_ROW, 4 * _TEXELS_FOR_AN_ENTRY), np.float32)
        self._table[0, :10] = (0, 0, 1, 1, 0, 0, 1, 1, 1, 1)  # SOLID is a picture of one pixel.
        self._table_texture: Any = None
        self._changed_rows = {0}

    def adopt(self, index: int, target: GpuTarget) -> None:
        """Make a render target the picture of an entry."""
        self.unplace(index)
        self.targets[index] = target
        self.page[index] = number = next(self._page_numbers)
        self.pages[number] = target.texture
        self._write_row(index, 0j, complex(*target.pixel_size), complex(*target.size))

    def unplace(self, index: int) -> None:
        if target := self.targets.pop(index, None):
            self.pages[self.page.item(index)] = None  # The texture lives on with its target.
            self._device.give_back(target)
        super().unplace(index)

    def page_of_few(self, entries: Sequence[int]) -> int | None:
        """The page that these entries share, if they are few and placed. For so few, Python is quicker than numpy."""
        if len(entries) > _FEW:
            return None
        pages = set(map(self.page.item, set(entries)))
        pages.discard(ANY_PAGE)
        if not pages:
            return self.page_for_solids()
        page: int = pages.pop()
        return None if pages or page < 0 else page

    def upload_table(self) -> None:
        """Call this after placing entries, and before drawing them."""
        if not self._changed_rows:
            return
        width, rows = _ENTRIES_IN_A_ROW * _TEXELS_FOR_AN_ENTRY, len(self._table) // _ENTRIES_IN_A_ROW
        first, end = min(self._changed_rows), max(self._changed_rows) + 1
        if self._table_texture is None or self._table_texture.height != rows:
            self._device.free(self._table_texture)
            self._table_texture, first, end = self._device.texture((width, rows), 4, "f4"), 0, rows
            self._table_texture.use(ENTRIES_UNIT)
        changed = self._table[first * _ENTRIES_IN_A_ROW : end * _ENTRIES_IN_A_ROW]
        self._table_texture.write(changed, (0, first, width, end - first))
        self._changed_rows.clear()

    def _create_page(self, side: int, smooth: bool) -> Any:
        return self._device.texture((side, side))

    def _destroy_page(self, texture: Any) -> None:
        self._device.free(texture)

    def _upload(self, texture: Any, x: int, y: int, pixels: Pixels) -> None:
        texture.write(premultiplied(pixels), (x, y, pixels.shape[1], pixels.shape[0]))

    def _is_filtered(self, entry: Entry) -> bool:
        return True  # The shader makes hard edges by itself, so smooth and hard images share their pages.

    def _describe(self, index: int, corner: complex, size: complex) -> None:
        self._write_row(index, corner, size, size)

    def _write_row(self, index: int, corner: complex, texels: complex, size: complex) -> None:
        entry = self.entries[index]
        self._table.view(np.complex64)[index] = (corner, texels, entry.offset, size, entry.frame, entry.smooth)
        self._changed_rows.add(index // _ENTRIES_IN_A_ROW)

    def _double_tables(self) -> None:
        if len(self.page) > len(self._table):
            self._table = np.concatenate([self._table, np.zeros_like(self._table)])
