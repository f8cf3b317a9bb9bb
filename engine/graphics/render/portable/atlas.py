"""The atlas on SDL's textures, with the tables that the vertex builder reads."""

import numpy as np

from engine.core.arrays import Array, Pixels
from engine.graphics.render.alpha import premultiplied
from engine.graphics.render.atlas import SOLID, Atlas, Entry
from engine.graphics.render.flags import FLIP_X, FLIP_Y
from engine.sdl.renderer import Renderer, Texture

_LARGEST_PAGE_SIDE = 2048  # The oldest levels of Direct3D allow no more.
_BACKGROUND_AREA = 128 * 128

# The tables have a row for each way of drawing an entry. The row is entry * VARIANTS, plus the flips and TURNED.
TURNED = 4
VARIANTS = 8


def _corner_choices(variant: int) -> list[int]:
    far = 2 if variant & TURNED else 1
    left, right = (far, 0) if variant & FLIP_X else (0, far)
    top, bottom = (3 + far, 3) if variant & FLIP_Y else (3, 3 + far)
    return [left, top, right, top, right, bottom, left, bottom]


# For each variant, these say which of the ten numbers in `_describe` make its four corners and its offset.
_UV_CHOICES = np.array([_corner_choices(variant) for variant in range(VARIANTS)])
_OFFSET_CHOICES = np.array([(6 + bool(each & FLIP_X), 8 + bool(each & FLIP_Y)) for each in range(VARIANTS)]).ravel()


class PortableAtlas(Atlas):
    def __init__(self, renderer: Renderer) -> None:
        super().__init__(_LARGEST_PAGE_SIDE)
        self.version = 0
        """This changes whenever a row of `uv` does."""
        self.uv: Array = np.zeros((VARIANTS, 4), np.complex64)
        self.offset: Array = np.zeros(VARIANTS, np.complex64)
        self.size: Array = np.full(VARIANTS, 1 + 1j, np.complex64)
        self.frame: Array = np.full(VARIANTS, 1 + 1j, np.complex64)
        self._renderer = renderer
        self._premultiplied: dict[tuple[int, bool], int] = {}

    def unplace(self, index: int) -> None:
        for key in ((index, False), (index, True)):
            if key in self._premultiplied:
                self.remove(self._premultiplied.pop(key))
        super().unplace(index)

    def premultiplied(self, index: int, negative: bool) -> int:
        """A copy of an entry, or of its negative, with premultiplied alpha.

        Without premultiplied alpha, the multiply and screen modes would brighten what lies under clear pixels.
        """
        if index == SOLID:
            return index
        if (index, negative) not in self._premultiplied:
            entry = self.entries[index]
            pixels = premultiplied(entry.pixels)
            if negative:
                pixels[..., :3] = pixels[..., 3:] - pixels[..., :3]
            copy = Entry(pixels, entry.smooth, entry.name, entry.offset, entry.frame)
            self._premultiplied[index, negative] = self.add(copy)
        return self._premultiplied[index, negative]

    def _create_page(self, side: int, smooth: bool) -> Texture:
        return self._renderer.create_texture((side, side), smooth=smooth)

    def _destroy_page(self, texture: Texture) -> None:
        self._renderer.destroy_texture(texture)

    def _upload(self, texture: Texture, x: int, y: int, pixels: Pixels) -> None:
        texture.upload(x, y, pixels)

    def _own_page(self, entry: Entry, pixels: Pixels) -> Texture | None:
        """The software renderer copies several times faster from a texture with no alpha.

        For a background, that is worth a page and a draw call of its own.
        """
        height, width = pixels.shape[:2]
        is_large = self._renderer.software and not entry.smooth and width * height >= _BACKGROUND_AREA
        if not is_large or pixels[..., 3].min() < 255:
            return None
        pixels[0, 0] = 255  # This corner of the rim serves as the page's white corner.
        size = (1 << (width - 1).bit_length(), 1 << (height - 1).bit_length())
        return self._renderer.create_texture(size, opaque=True)

    def _describe(self, index: int, corner: complex, size: complex) -> None:
        entry = self.entries[index]
        (width, height), far = self.pages[self.page.item(index)].size, corner + size
        mirrored = entry.frame - entry.offset - size
        # The software renderer's triangles drop the last row and column, so they are given one more.
        us = (corner.real / width, far.real / width, (far.real + 1) / width)
        vs = (corner.imag / height, far.imag / height, (far.imag + 1) / height)
        offsets = (entry.offset.real, mirrored.real, entry.offset.imag, mirrored.imag)
        numbers, rows = np.array((*us, *vs, *offsets), np.float32), slice(index * VARIANTS, (index + 1) * VARIANTS)
        self.uv[rows] = numbers.take(_UV_CHOICES).view(np.complex64)
        self.offset[rows] = numbers.take(_OFFSET_CHOICES).view(np.complex64)
        self.size[rows], self.frame[rows] = size, entry.frame
        self.version += 1

    def _double_tables(self) -> None:
        tables = (self.uv, self.offset, self.size, self.frame)
        self.uv, self.offset, self.size, self.frame = (np.concatenate([table, table]) for table in tables)
