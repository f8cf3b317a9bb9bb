"""Packs pictures into a few large textures, so that different images still share a draw call."""

from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np

from engine.core.arrays import Array, Pixels, distinct
from engine.sdl.renderer import Renderer, Texture

# Powers of two: at other sizes the software renderer rounds some texture coordinates to the wrong pixel.
_FIRST_PAGE_SIDE, PAGE_SIDE = 512, 2048
_LARGEST_PIECE = 1022  # so that four, with their rims, fill a page
_WHITE_CORNER = 2
_BACKGROUND_AREA = 128 * 128
_LARGEST_PADDED = 32
_MOST_PADDED_AREA = PAGE_SIDE**2 // 4  # more would spill onto further pages, and so cost draw calls

SOLID = 0
"""The entry of a plain colour: the white corner of whichever page is in use."""
UNPLACED, IN_PIECES, ANY_PAGE = -3, -2, -1
_NO_TWIN = -1

# The tables have a row for each way of drawing an entry: entry * VARIANTS + these bits.
FLIP_X, FLIP_Y, TURNED = 1, 2, 4
VARIANTS = 8


@dataclass
class Entry:
    pixels: Pixels
    smooth: bool
    name: str
    offset: complex
    """Where the pixels lie in the frame. Not zero for a trimmed sprite or a piece of a large image."""
    frame: complex
    rim: tuple[int, int, int, int] = (0, 0, 0, 0)
    """Which edges of `pixels` (top, bottom, left, right) are a neighbouring piece's, there only to blend with."""
    pieces: list[int] = field(default_factory=list)
    premultiplied: int | None = None
    placed_area: int = 0


class _Shelves:
    """The free room on a square page, filled shelf by shelf."""

    def __init__(self, texture: Texture, smooth: bool) -> None:
        self.smooth = smooth
        self.side = texture.size[0]
        self._shelves: list[list[int]] = [[0, _WHITE_CORNER, _WHITE_CORNER]]  # top, height, width used
        self._bottom = _WHITE_CORNER
        texture.upload(0, 0, np.full((_WHITE_CORNER, _WHITE_CORNER, 4), 255, np.uint8))

    def reserve(self, width: int, height: int) -> tuple[int, int] | None:
        for shelf in self._shelves:
            top, shelf_height, used = shelf
            if height <= shelf_height <= height * 3 // 2 + 2 and used + width <= self.side:
                shelf[2] += width
                return used, top
        if self._bottom + height > self.side or width > self.side:
            return None
        self._shelves.append([self._bottom, height, width])
        self._bottom += height
        return 0, self._bottom - height


class Atlas:
    """An entry goes onto a page when it is first drawn. Its pixels stay here, so pages can always be rebuilt."""

    def __init__(self, renderer: Renderer) -> None:
        self.entries: dict[int, Entry] = {}
        self.pages: dict[int, Texture] = {}
        self.version = 0
        """Changes whenever a row of `uv` does."""
        self.page: Array = np.full(VARIANTS, ANY_PAGE, np.int32)
        self.uv: Array = np.zeros((VARIANTS, 4), np.complex64)
        self.triangle_uv: Array = np.zeros((VARIANTS, 3), np.complex64)
        self.offset: Array = np.zeros(VARIANTS, np.complex64)
        self.size: Array = np.full(VARIANTS, 1 + 1j, np.complex64)
        self.frame: Array = np.full(VARIANTS, 1 + 1j, np.complex64)
        self._renderer = renderer
        self._padded: Array = np.full(1, _NO_TWIN, np.intp)  # by entry: its twin, or 0 until that is asked for
        self._padded_area = 0
        self._shelves: dict[int, _Shelves] = {}  # for the pages that entries share
        self._page_numbers = count()
        self._free: list[int] = []
        self._page_side = _FIRST_PAGE_SIDE
        self._live_area = self._wasted_area = 0

    def add(self, entry: Entry) -> int:
        if not self._free:
            self._grow_tables()
        index = self._free.pop()
        self.entries[index] = entry
        return index

    def remove(self, index: int) -> None:
        self.unplace(index)
        del self.entries[index]
        self._free.append(index)

    def unplace(self, index: int) -> None:
        """Take an entry off its page, as when its pixels have changed."""
        entry = self.entries[index]
        for derived in (*entry.pieces, entry.premultiplied, self._padded.item(index)):
            if derived is not None and derived > 0:
                self.remove(derived)
        self._padded_area -= 4 * entry.pixels[..., 0].size * (self._padded.item(index) > 0)
        self._padded[index] = 0
        number = int(self.page[index * VARIANTS])
        if number >= 0 and number not in self._shelves:
            self._renderer.destroy_texture(self.pages.pop(number))
        self._live_area -= entry.placed_area
        self._wasted_area += entry.placed_area
        entry.pieces, entry.premultiplied, entry.placed_area = [], None, 0
        self.page[_rows(index)] = UNPLACED

    def place(self, indexes: list[int]) -> None:
        """This may clear the pages to make room, so callers look again at what is placed."""
        # Tallest first leaves the least room unused on the shelves.
        for index in sorted(indexes, key=lambda index: -len(self.entries[index].pixels)):
            entry = self.entries[index]
            if max(entry.pixels.shape[:2]) - 2 * any(entry.rim) > _LARGEST_PIECE:
                entry.pieces = [self.add(piece) for piece in _pieces_of(entry)]
                self.page[_rows(index)] = IN_PIECES
            elif not self._place(index, entry):
                self._clear(list(self._shelves))
                return

    def premultiplied(self, index: int) -> int:
        """A twin with its colours scaled by alpha. SDL's multiply mode brightens clear pixels without it."""
        if index == SOLID:
            return index
        entry = self.entries[index]
        if entry.premultiplied is None:
            twin = Entry(premultiply(entry.pixels), entry.smooth, entry.name, entry.offset, entry.frame)
            entry.premultiplied = self.add(twin)
        return entry.premultiplied

    def padded(self, indexes: Any) -> Any:
        """Twins that are clear to the left of the picture and below it, so that their top-right half holds it all.

        None unless every one of the pictures is small and has hard pixels, and there is room for it.
        """
        twins = self._padded.take(indexes)
        worst = twins.min()
        if worst != 0:
            return twins if worst > 0 else None
        for index in distinct(np.extract(twins == 0, indexes)):
            entry = self.entries[index]
            (height, width), twin = entry.pixels.shape[:2], _NO_TWIN
            if max(height, width) <= _LARGEST_PADDED and not entry.smooth and self._padded_area < _MOST_PADDED_AREA:
                self._padded_area += 4 * height * width
                pixels = np.zeros((2 * height, 2 * width, 4), np.uint8)
                pixels[:height, width:] = entry.pixels
                twin = self.add(Entry(pixels, False, entry.name, entry.offset - width, entry.frame))
            self._padded[index] = twin
        return self.padded(indexes)

    def clear_pages(self) -> None:
        self._clear(list(self.pages))

    def page_for_solids(self) -> int:
        return next(iter(self._shelves)) if self._shelves else self._add_shared_page(smooth=False)

    def _clear(self, numbers: list[int]) -> None:
        for number in numbers:
            self._renderer.destroy_texture(self.pages.pop(number))
            self.page[self.page == number] = UNPLACED
        self._shelves.clear()
        for entry in self.entries.values():
            entry.placed_area = 0
        self._live_area = self._wasted_area = 0

    def _place(self, index: int, entry: Entry) -> bool:
        pixels = _extruded(entry)
        height, width = pixels.shape[:2]
        is_large = self._renderer.software and not entry.smooth and width * height >= _BACKGROUND_AREA
        if is_large and pixels[..., 3].min() == 255:
            # The software renderer copies from a texture with no alpha several times faster. For a
            # background, that is worth a page and a draw call of its own.
            number, spot = next(self._page_numbers), (0, 0)
            size = (1 << (width - 1).bit_length(), 1 << (height - 1).bit_length())
            self.pages[number], pixels[0, 0] = self._renderer.create_texture(size, opaque=True), 255
        elif room := self._room_for(width, height, entry.smooth):
            (number, spot), entry.placed_area = room, width * height
            self._live_area += entry.placed_area
        else:
            return False
        self.pages[number].upload(*spot, pixels)
        self._describe(index, entry, complex(*spot) + 1 + 1j, complex(width - 2, height - 2), number)
        return True

    def _room_for(self, width: int, height: int, smooth: bool) -> tuple[int, tuple[int, int]] | None:
        """None if the shared pages should be packed again: they are mostly waste, or can still grow."""
        alike = [number for number, shelves in self._shelves.items() if shelves.smooth == smooth]
        for number in alike:
            if spot := self._shelves[number].reserve(width, height):
                return number, spot
        if alike and self._wasted_area > self._live_area:
            return None
        if self._page_side < PAGE_SIDE and (alike or max(width, height) + _WHITE_CORNER > self._page_side):
            self._page_side *= 2
            return None
        self._add_shared_page(smooth)
        return self._room_for(width, height, smooth)

    def _describe(self, index: int, entry: Entry, corner: complex, size: complex, number: int) -> None:
        mirrored = entry.frame - entry.offset - size
        offsets, uvs = [], []
        for variant in range(VARIANTS):
            # The software renderer's triangles drop the last row and column, so they are given one more.
            far = corner + size + (1 + 1j if variant & TURNED else 0)
            left, right = (far.real, corner.real) if variant & FLIP_X else (corner.real, far.real)
            top, bottom = (far.imag, corner.imag) if variant & FLIP_Y else (corner.imag, far.imag)
            uvs.append((complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)))
            x = mirrored.real if variant & FLIP_X else entry.offset.real
            offsets.append(complex(x, mirrored.imag if variant & FLIP_Y else entry.offset.imag))
        rows = _rows(index)
        self.uv[rows] = uvs
        self.uv[rows].view(np.float32).reshape(-1, 2)[:] /= self.pages[number].size
        self.triangle_uv[rows], self.page[rows] = self.uv[rows, :3], number
        self.offset[rows], self.size[rows], self.frame[rows] = offsets, size, entry.frame
        self.version += 1

    def _add_shared_page(self, smooth: bool) -> int:
        number = next(self._page_numbers)
        self.pages[number] = self._renderer.create_texture((self._page_side, self._page_side), smooth=smooth)
        self._shelves[number] = _Shelves(self.pages[number], smooth)
        return number

    def _grow_tables(self) -> None:
        known = len(self.page) // VARIANTS
        self._free.extend(reversed(range(known, 2 * known)))
        self.page = np.concatenate([self.page, np.full_like(self.page, UNPLACED)])
        self._padded = np.concatenate([self._padded, np.zeros_like(self._padded)])
        tables = (self.uv, self.triangle_uv, self.offset, self.size, self.frame)
        self.uv, self.triangle_uv, self.offset, self.size, self.frame = (np.concatenate([t, t]) for t in tables)


def premultiply(colors: Array) -> Array:
    """RGBA along the last axis, with red, green and blue scaled by alpha."""
    result = colors.copy()
    result[..., :3] = (colors[..., :3] * colors[..., 3:].astype(np.uint16) + 127) // 255
    return result


def _rows(index: int) -> slice:
    return slice(index * VARIANTS, (index + 1) * VARIANTS)


def _extruded(entry: Entry) -> Pixels:
    """With a rim that repeats the edge, so filtering never reaches a neighbour on the page."""
    top, bottom, left, right = entry.rim
    height, width = entry.pixels.shape[:2]
    pixels = np.empty((height + 2 - top - bottom, width + 2 - left - right, 4), np.uint8)
    pixels[1 - top : 1 - top + height, 1 - left : 1 - left + width] = entry.pixels
    pixels[0], pixels[-1] = pixels[1 - top], pixels[bottom - 2]
    pixels[:, 0], pixels[:, -1] = pixels[:, 1 - left], pixels[:, right - 2]
    return pixels


def _pieces_of(whole: Entry) -> list[Entry]:
    height, width = whole.pixels.shape[:2]
    pieces = []
    for y in range(0, height, _LARGEST_PIECE):
        for x in range(0, width, _LARGEST_PIECE):
            end_x, end_y = x + _LARGEST_PIECE, y + _LARGEST_PIECE
            top, bottom, left, right = rim = (int(y > 0), int(end_y < height), int(x > 0), int(end_x < width))
            pixels = whole.pixels[y - top : end_y + bottom, x - left : end_x + right]
            pieces.append(Entry(pixels, whole.smooth, whole.name, whole.offset + complex(x, y), whole.frame, rim))
    return pieces
