"""Packs pictures into a few large textures, called pages, so that different images can share a draw call."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np

from engine.core.arrays import Array, Pixels, counting, distinct
from engine.core.errors import EngineError
from engine.graphics.render.quads import looked_up, varies

SOLID = 0
"""The entry of a plain colour. It is the white corner that every shared page has."""
UNPLACED, IN_PIECES, ANY_PAGE = -3, -2, -1
"""What `Atlas.page` holds for an entry that is on no single page."""

NOT_FINITE_SHAPE = "Cannot draw a shape with a point that is NaN or infinite. Look for a division by zero."

# The sides are powers of two. At other sizes, the software renderer rounds some texture coordinates wrongly.
_FIRST_PAGE_SIDE = 512
_WHITE_CORNER = 2


@dataclass
class Entry:
    """One picture in the atlas."""

    pixels: Pixels
    smooth: bool
    name: str
    offset: complex
    """Where the pixels lie in the whole image. It is zero unless this is a piece of a large image."""
    frame: complex
    """The width and height of the whole image."""
    rim: tuple[int, int, int, int] = (0, 0, 0, 0)
    """Which edges of `pixels` (top, bottom, left, right) belong to a neighbouring piece, for smooth filtering."""
    pieces: list[int] = field(default_factory=list)
    placed_area: int = 0
    original: Pixels | None = None
    """The image's own pixels, if `pixels` is a copy that has been prepared for smooth filtering."""

    @property
    def image_pixels(self) -> Pixels:
        return self.pixels if self.original is None else self.original


class _Shelves:
    """The free room on a square page. Pictures of about the same height stand side by side on one shelf."""

    def __init__(self, side: int, smooth: bool) -> None:
        self.smooth = smooth
        self._side = side
        self._shelves: list[list[int]] = [[0, _WHITE_CORNER, _WHITE_CORNER]]  # Each is top, height, width used.
        self._bottom = _WHITE_CORNER

    def reserve(self, width: int, height: int) -> tuple[int, int] | None:
        for shelf in self._shelves:
            top, shelf_height, used = shelf
            if height <= shelf_height <= height * 3 // 2 + 2 and used + width <= self._side:
                shelf[2] += width
                return used, top
        if self._bottom + height > self._side or width > self._side:
            return None
        self._shelves.append([self._bottom, height, width])
        self._bottom += height
        return 0, self._bottom - height


class Atlas(ABC):
    """An entry goes onto a page when it is first drawn. Its pixels are kept, so pages can be rebuilt at any time.

    This class decides where pictures go. Each backend subclasses it to make and fill the textures.
    """

    def __init__(self, largest_page_side: int) -> None:
        self.entries: dict[int, Entry] = {}
        self.pages: dict[int, Any] = {}
        """The backend's textures, by page number."""
        self.page: Array = np.full(1, ANY_PAGE, np.int32)
        """The page number of each entry."""
        self._shelves: dict[int, _Shelves] = {}  # Only the pages that entries share have shelves.
        self._page_numbers = count()
        self._free: list[int] = []
        self._page_side, self._largest_page_side = _FIRST_PAGE_SIDE, largest_page_side
        self._largest_piece = largest_page_side // 2 - 2  # Four pieces, with their rims, fill a page.
        self._live_area = self._wasted_area = 0

    def add(self, entry: Entry) -> int:
        if not self._free:
            known = len(self.page)
            self._free.extend(reversed(range(known, 2 * known)))
            self.page = np.concatenate([self.page, np.full_like(self.page, UNPLACED)])
            self._double_tables()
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
        for piece in entry.pieces:
            self.remove(piece)
        number = self.page.item(index)
        if number >= 0 and number not in self._shelves:
            self._destroy_page(self.pages.pop(number))
        self._live_area -= entry.placed_area
        self._wasted_area += entry.placed_area
        entry.pieces, entry.placed_area = [], 0
        self.page[index] = UNPLACED

    def place(self, entries: Any) -> bool:
        """Put these entries on pages. Returns whether any of them is so large that it is in pieces."""
        while True:
            pages = looked_up(self.page, entries)
            worst = pages.item(pages.argmin()) if varies(pages) else pages
            if worst != UNPLACED:
                return bool(worst == IN_PIECES)
            self._place_some(distinct(np.extract(pages == UNPLACED, entries)))

    def in_pieces(self, entries: Array) -> tuple[Array, Array]:
        """Replace each large entry by its pieces. Returns the row that each result came from, and the results."""
        wholes, which = np.unique(entries, return_inverse=True)
        pieces = [(entry and self.entries[entry].pieces) or [entry] for entry in wholes.tolist()]
        lengths = np.array([len(some) for some in pieces])
        firsts = (np.cumsum(lengths) - lengths)[which]
        return np.repeat(np.arange(len(which)), lengths[which]), np.concatenate(pieces)[
            counting(lengths[which], firsts)
        ]

    def pages_of(self, entries: Any) -> Any:
        """The page to draw each placed entry from. A plain colour takes the page of the entry before it."""
        fallback = self.page_for_solids()
        if len(self.pages) == 1:
            return fallback
        page = looked_up(self.page, entries)
        if not varies(page):
            return fallback if page == ANY_PAGE else int(page)
        if (highest := page.item(page.argmax())) == page.item(page.argmin()):
            return fallback if highest == ANY_PAGE else highest
        if page.min() == ANY_PAGE:
            page = page[np.maximum.accumulate(np.where(page == ANY_PAGE, 0, np.arange(len(page))))]
            page[page == ANY_PAGE] = fallback
        return page

    def page_for_solids(self) -> int:
        return next(iter(self._shelves)) if self._shelves else self._add_shared_page(smooth=False)

    def not_finite(self, entry: int, position: complex, angle: float, scale: complex) -> EngineError:
        """The error for a picture that has no place on the canvas."""
        name = self.entries[entry].name if entry else "a shape"
        return EngineError(
            f"Cannot draw {name} at ({position.real:g}, {position.imag:g}) with angle {angle:g} and scale "
            f"{scale.real:g}: one of them is NaN or infinite. Look for a division by zero."
        )

    def clear_pages(self) -> None:
        self._clear(list(self.pages))

    @abstractmethod
    def _create_page(self, side: int, smooth: bool) -> Any: ...

    @abstractmethod
    def _destroy_page(self, texture: Any) -> None: ...

    @abstractmethod
    def _upload(self, texture: Any, x: int, y: int, pixels: Pixels) -> None: ...

    @abstractmethod
    def _describe(self, index: int, corner: complex, size: complex) -> None:
        """Write into the backend's tables where on its page an entry's pixels are."""

    @abstractmethod
    def _double_tables(self) -> None:
        """Make room in the backend's tables for twice as many entries."""

    def _own_page(self, entry: Entry, pixels: Pixels) -> Any:
        """A texture for this entry alone, if the backend draws it faster from one. Otherwise None."""
        return None

    def _is_filtered(self, entry: Entry) -> bool:
        """Whether the entry needs a page with smooth filtering."""
        return entry.smooth

    def _place_some(self, indexes: list[int]) -> None:
        """This may clear the pages to make room, so the caller must look again at what is placed."""
        # Placing the tallest first leaves the least room unused on the shelves.
        for index in sorted(indexes, key=lambda index: -len(self.entries[index].pixels)):
            entry = self.entries[index]
            if max(entry.pixels.shape[:2]) - 2 * any(entry.rim) > self._largest_piece:
                entry.pieces = [self.add(piece) for piece in _pieces_of(entry, self._largest_piece)]
                self.page[index] = IN_PIECES
            elif not self._place_one(index, entry):
                self._clear(list(self._shelves))
                return

    def _place_one(self, index: int, entry: Entry) -> bool:
        pixels = _with_rim(entry)
        height, width = pixels.shape[:2]
        if texture := self._own_page(entry, pixels):
            number, spot = next(self._page_numbers), (0, 0)
            self.pages[number] = texture
        elif room := self._room_for(width, height, self._is_filtered(entry)):
            (number, spot), entry.placed_area = room, width * height
            self._live_area += entry.placed_area
        else:
            return False
        self._upload(self.pages[number], *spot, pixels)
        self.page[index] = number
        self._describe(index, complex(*spot) + 1 + 1j, complex(width - 2, height - 2))
        return True

    def _room_for(self, width: int, height: int, smooth: bool) -> tuple[int, tuple[int, int]] | None:
        """Returns None if the shared pages should be packed again, because they are mostly waste or can still grow."""
        alike = [number for number, shelves in self._shelves.items() if shelves.smooth == smooth]
        for number in alike:
            if spot := self._shelves[number].reserve(width, height):
                return number, spot
        if alike and self._wasted_area > self._live_area:
            return None
        can_grow = self._page_side < self._largest_page_side
        if can_grow and (alike or max(width, height) + _WHITE_CORNER > self._page_side):
            self._page_side *= 2
            return None
        self._add_shared_page(smooth)
        return self._room_for(width, height, smooth)

    def _add_shared_page(self, smooth: bool) -> int:
        number = next(self._page_numbers)
        self.pages[number] = self._create_page(self._page_side, smooth)
        self._upload(self.pages[number], 0, 0, np.full((_WHITE_CORNER, _WHITE_CORNER, 4), 255, np.uint8))
        self._shelves[number] = _Shelves(self._page_side, smooth)
        return number

    def _clear(self, numbers: list[int]) -> None:
        for number in numbers:
            self._destroy_page(self.pages.pop(number))
            self.page[self.page == number] = UNPLACED
        self._shelves.clear()
        for entry in self.entries.values():
            entry.placed_area = 0
        self._live_area = self._wasted_area = 0


def _with_rim(entry: Entry) -> Pixels:
    """The pixels inside a rim that repeats their edge, so that filtering never reaches a neighbour on the page."""
    top, bottom, left, right = entry.rim
    height, width = entry.pixels.shape[:2]
    pixels = np.empty((height + 2 - top - bottom, width + 2 - left - right, 4), np.uint8)
    pixels[1 - top : 1 - top + height, 1 - left : 1 - left + width] = entry.pixels
    pixels[0], pixels[-1] = pixels[1 - top], pixels[bottom - 2]
    pixels[:, 0], pixels[:, -1] = pixels[:, 1 - left], pixels[:, right - 2]
    return pixels


def _pieces_of(whole: Entry, side: int) -> list[Entry]:
    height, width = whole.pixels.shape[:2]
    pieces = []
    for y in range(0, height, side):
        for x in range(0, width, side):
            end_x, end_y = x + side, y + side
            top, bottom, left, right = rim = (int(y > 0), int(end_y < height), int(x > 0), int(end_x < width))
            pixels = whole.pixels[y - top : end_y + bottom, x - left : end_x + right]
            pieces.append(Entry(pixels, whole.smooth, whole.name, whole.offset + complex(x, y), whole.frame, rim))
    return pieces
