"""Images, and the gallery that owns those of one engine."""

from __future__ import annotations

import weakref
from collections.abc import Iterator
from itertools import count
from reprlib import repr as brief
from typing import Any

import numpy as np

from engine.core import checks
from engine.core.arrays import Pixels
from engine.core.errors import EngineError
from engine.formats.image_header import check_image_size
from engine.graphics.atlas import Atlas, Entry
from engine.timing.game_time import GameTime

_MAX_CACHED_CROPS = 256


class Image:
    """A picture that the canvas can draw. Get one from `assets.image`, a sheet, or `crop`."""

    __slots__ = (
        "__weakref__",
        "_crops",
        "_cut_from",
        "_gallery",
        "_id",
        "_pixels",
        "height",
        "name",
        "smooth",
        "width",
    )

    def __init__(self, gallery: Gallery, pixels: Pixels, smooth: bool, name: str) -> None:
        if not isinstance(gallery, Gallery):
            raise EngineError("Images are made by `assets.image(path or array)`, not by `Image(...)`.")
        self.height, self.width = pixels.shape[:2]
        self.smooth = smooth
        self.name = name
        self._pixels = pixels
        self._crops: dict[tuple[int, ...], Image] = {}
        self._cut_from: tuple[weakref.ref[Image], int, int] | None = None
        self._gallery: Gallery | None = gallery  # None once released
        self._id = gallery.register(self)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def pixels(self) -> Pixels:
        """A copy, as height x width x 4 (RGBA)."""
        gallery_of(self)
        return self._pixels.copy()

    def crop(self, x: int, y: int, width: int, height: int) -> Image:
        """A part of this image, as it is now."""
        part = (
            self._crops.get((x, y, width, height)) if type(x) is type(y) is type(width) is type(height) is int else None
        )
        # One that has been drawn on no longer shows this image.
        if part is None or part._gallery is None or not np.may_share_memory(part._pixels, self._pixels):
            if len(self._crops) >= _MAX_CACHED_CROPS:
                self._crops.clear()
            part = self._part(x, y, width, height)
            self._crops[x, y, width, height] = part
        return part

    def _part(self, x: int, y: int, width: int, height: int) -> Image:
        """A crop that is shared with nobody, so that its holder may release it."""
        gallery = gallery_of(self)
        x = checks.whole(f"x of a crop of {self.name}", x, 0, self.width - 1)
        y = checks.whole(f"y of a crop of {self.name}", y, 0, self.height - 1)
        width = checks.whole(f"width of a crop of {self.name}", width, 1, self.width - x)
        height = checks.whole(f"height of a crop of {self.name}", height, 1, self.height - y)
        part = Image(gallery, self._pixels[y : y + height, x : x + width], self.smooth, self.name)
        whole, left, top = self._cut_from or (weakref.ref(self), 0, 0)
        part._cut_from = (whole, left + x, top + y)
        return part

    def __repr__(self) -> str:
        return f"<Image {self.name} {self.width}x{self.height}>"

    def __deepcopy__(self, memo: object) -> Image:
        return self  # a copy would share the atlas entry without keeping it alive

    def __copy__(self) -> Image:
        return self


class Gallery:
    """Gives each image its entry in the atlas, and takes the entry back when the image is gone."""

    def __init__(self, atlas: Atlas, game_time: GameTime, seed: int) -> None:
        self.atlas = atlas
        self.game_time = game_time
        self.effect_seeds: Iterator[str] = (f"effect {seed} {number}" for number in count())
        """For effects, which should repeat in a replay without drawing on the game's own generator."""
        self.releases = self.repaints = 0
        self._images: dict[int, weakref.ref[Image]] = {}
        self._unused: list[int] = []
        self._closed = False

    def register(self, image: Image) -> int:
        if self._closed:
            raise EngineError("The engine is closed. Load images before close().")
        index = self.atlas.add(_entry_for(image))
        # The collector can run at any moment, even in mid-draw, so this only leaves a note.
        note = self._unused.append
        self._images[index] = weakref.ref(image, lambda _: note(index))
        return index

    def repaint(self, image: Image, pixels: Pixels) -> None:
        self.repaints += 1
        image._pixels = pixels
        image.height, image.width = pixels.shape[:2]
        image._crops.clear()
        self.atlas.unplace(image._id)
        self.atlas.entries[image._id] = _entry_for(image)

    def release(self, image: Image) -> None:
        if image._gallery is self:
            self.releases += 1
            del self._images[image._id]
            self._unused.append(image._id)
            image._gallery, image._pixels = None, np.zeros((0, 0, 4), np.uint8)
            image._crops.clear()

    def live_images(self) -> list[Image]:
        return [image for reference in list(self._images.values()) if (image := reference())]

    def collect(self) -> None:
        """Free what is no longer used. Call it only while nothing is queued for drawing."""
        while self._unused:
            index = self._unused.pop()
            self._images.pop(index, None)
            self.atlas.remove(index)

    def close(self) -> None:
        self._closed = True
        for image in self.live_images():
            self.release(image)
        self.atlas.entries.clear()


def gallery_of(image: Any) -> Gallery:
    """Raises, with the reason, if `image` cannot be drawn."""
    if not isinstance(image, Image):
        hint = "Load it first, with assets.image(...)."
        if hasattr(image, "clips"):
            hint = "Pick one frame, as in sheet[0], or make a Sprite of it."
        raise EngineError(f"{brief(image)} is not an Image. {hint}")
    if image._gallery is None:
        raise EngineError(f"{image!r} was released, or its engine was closed. Load it again.")
    return image._gallery


def checked_pixels(array: np.ndarray[Any, Any]) -> Pixels:
    """A user's array as RGBA pixels of our own."""
    if array.dtype != np.uint8 or array.ndim != 3 or array.shape[2] not in (3, 4):
        raise EngineError(
            "An image array must be uint8 and height x width x 3 (RGB) or 4 (RGBA), "
            f"not {array.dtype} of shape {array.shape}. Convert it with astype(numpy.uint8) or reshape."
        )
    check_image_size(array.shape[1], array.shape[0], "The image array")
    pixels = np.full((*array.shape[:2], 4), 255, np.uint8)
    pixels[..., : array.shape[2]] = array
    return pixels


def _entry_for(image: Image) -> Entry:
    pixels = _bled(image._pixels) if image.smooth else image._pixels
    return Entry(pixels, image.smooth, image.name, 0j, complex(image.width, image.height))


def _bled(pixels: Pixels) -> Pixels:
    """Clear pixels take the colour of a visible neighbour, or smooth filtering would draw dark fringes."""
    colored = pixels[..., 3] > 0
    if colored.all():
        return pixels
    result = pixels.copy()
    for colors, known in ((result[..., :3], colored), (result[..., :3].swapaxes(0, 1), colored.T)):
        for source, target in ((np.s_[1:], np.s_[:-1]), (np.s_[:-1], np.s_[1:])):
            reached = known[source] & ~known[target]
            colors[target][reached] = colors[source][reached]
            known[target] |= reached
    return result
