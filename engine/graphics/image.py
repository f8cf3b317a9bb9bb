"""Images, and the registry that owns those of one engine."""

from __future__ import annotations

import weakref
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from reprlib import repr as brief
from typing import Any

import numpy as np

from engine.core import checks
from engine.core.arrays import Array, Pixels
from engine.core.errors import EngineError
from engine.formats.image_header import check_image_size
from engine.graphics.render.atlas import Entry
from engine.graphics.render.backend import Backend
from engine.timing.game_time import GameTime

_MAX_CACHED_CROPS = 256
_NO_PIXELS = np.zeros((0, 0, 4), np.uint8)


@dataclass(slots=True, eq=False)
class ImageRecord:
    """What the engine knows about an image."""

    registry: ImageRegistry | None
    """It is None once the image has been released."""
    known_pixels: Pixels
    """These are out of date while `is_on_backend`."""
    is_on_backend: bool = False
    """Whether the image has been drawn on, and only the backend has the result."""
    entry: int = 0
    """The image's number in the atlas."""
    crops: dict[tuple[int, ...], Image] = field(default_factory=dict)
    tiles: dict[tuple[int, ...], Image] = field(default_factory=dict)
    """What `tile_of` has returned. Unlike the crops, a tileset has a fixed number of tiles, so all of them are kept."""
    cut_from: tuple[weakref.ref[Image], int, int] | None = None
    """The image that this one is a part of, and the part's x and y."""
    mask: Array | None = None
    """What `mask_of` returned last."""
    mask_bits: dict[tuple[int, int], int] | None = None
    """The mask as one integer, for each way in which `overlaps_pixels` has met the image flipped."""
    silhouette: Image | None = None
    """What `silhouette_of` returned last."""

    def forget_copies(self) -> None:
        """The pixels have changed, so all that was made from them is out of date."""
        self.crops.clear()
        self.tiles.clear()
        self.mask = self.mask_bits = self.silhouette = None

    @property
    def pixels(self) -> Pixels:
        """Reading from a GPU makes the game wait for it, so it is put off until the pixels are asked for."""
        if self.is_on_backend and self.registry:
            self.known_pixels, self.is_on_backend = self.registry.backend.read_image(self.entry), False
        return self.known_pixels


class Image:
    """A picture that the canvas can draw. Get one from `assets.image`, `assets.blank`, a sheet or `crop`.

    Example:
        ```python
        class Play(State):
            def enter(self):
                self.block = self.assets.blank(32, 32, "orange")

            def draw(self, canvas):
                canvas.image(self.block, 100, 100)
        ```
    """

    __slots__ = ("__engine__", "__weakref__", "height", "name", "smooth", "width")

    def __init__(self, registry: ImageRegistry, pixels: Pixels, smooth: bool, name: str) -> None:
        """The engine makes images. A game calls `assets.image` instead."""
        if not isinstance(registry, ImageRegistry):
            raise EngineError("Images are made by `assets.image(path or array)`, not by `Image(...)`.")
        self.width: int = pixels.shape[1]
        """The width in pixels."""
        self.height: int = pixels.shape[0]
        """The height in pixels."""
        self.smooth = smooth
        """Whether the pixels blend into each other when the image is scaled. Otherwise they keep hard edges."""
        self.name = name
        """What error messages call this image. It is usually the name of its file."""
        self.__engine__ = ImageRecord(registry, pixels)
        self.__engine__.entry = registry.register(self)

    @property
    def size(self) -> tuple[int, int]:
        """The width and height in pixels."""
        return self.width, self.height

    @property
    def pixels(self) -> Pixels:
        """A copy of the pixels, as a uint8 array of height x width x 4 (red, green, blue and alpha)."""
        registry_of(self)
        return self.__engine__.pixels.copy()

    def crop(self, x: int, y: int, width: int, height: int) -> Image:
        """Get a part of this image. Drawing on this image later does not change the part.

        Args:
            x: The part's left edge, in whole pixels.
            y: The part's top edge.
            width: The part's width.
            height: The part's height.

        Returns:
            The part, as an image.

        Raises:
            EngineError: The part does not lie inside the image.
        """
        record, area = self.__engine__, (x, y, width, height)
        part = record.crops.get(area) if type(x) is type(y) is type(width) is type(height) is int else None
        if part is None or not _is_still_part(part, self):
            if len(record.crops) >= _MAX_CACHED_CROPS:
                record.crops.clear()
            part = record.crops[area] = cut_out(self, *area)
        return part

    def __repr__(self) -> str:
        return f"<Image {self.name} {self.width}x{self.height}>"

    def __deepcopy__(self, memo: object) -> Image:
        return self  # A copy would share the atlas entry without keeping it alive.

    def __copy__(self) -> Image:
        return self


class ImageRegistry:
    """Gives each image its entry in the atlas, and takes the entry back when the image is gone."""

    def __init__(self, backend: Backend, game_time: GameTime, seed: int) -> None:
        self.backend = backend
        self.atlas = backend.atlas
        self.game_time = game_time
        self.seed_effects(seed)
        self.releases = 0
        self._images: dict[int, weakref.ref[Image]] = {}
        self._unused: list[int] = []
        self._closed = False

    def seed_effects(self, seed: int) -> None:
        """Effects should repeat in a replay, but must not use up the game's own random numbers."""
        self.effect_seeds: Iterator[str] = (f"effect {seed} {number}" for number in count())

    def register(self, image: Image) -> int:
        if self._closed:
            raise EngineError("The engine is closed. Load images before close().")
        index = self.atlas.add(_entry_for(image))
        # The collector can run at any moment, even in the middle of a draw, so this only leaves a note.
        note = self._unused.append
        self._images[index] = weakref.ref(image, lambda _: note(index))
        return index

    def repaint(self, image: Image, pixels: Pixels) -> None:
        image.__engine__.known_pixels, image.__engine__.is_on_backend = pixels, False
        image.height, image.width = pixels.shape[:2]
        image.__engine__.forget_copies()
        self.atlas.unplace(image.__engine__.entry)
        self.atlas.entries[image.__engine__.entry] = _entry_for(image)

    def note_drawn_on(self, image: Image, pixels: Pixels | None) -> None:
        """`pixels` is the image's new picture, or None if only the backend has it."""
        if pixels is None:
            image.__engine__.is_on_backend = True
            image.__engine__.forget_copies()
        else:
            self.repaint(image, pixels)

    def release(self, image: Image) -> None:
        if image.__engine__.registry is self:
            self.releases += 1
            del self._images[image.__engine__.entry]
            self._unused.append(image.__engine__.entry)
            image.__engine__.registry, image.__engine__.known_pixels = None, _NO_PIXELS
            image.__engine__.forget_copies()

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


def registry_of(image: Any) -> ImageRegistry:
    """The registry that owns an image. It raises, with the reason, if `image` cannot be drawn."""
    if not isinstance(image, Image):
        hint = "Load it first, with assets.image(...)."
        if hasattr(image, "clips"):
            hint = "Pick one frame, as in sheet[0], or make a Sprite of it."
        raise EngineError(f"{brief(image)} is not an Image. {hint}")
    if image.__engine__.registry is None:
        raise EngineError(f"{image!r} was released, or its engine was closed. Load it again.")
    return image.__engine__.registry


def cut_out(image: Image, x: int, y: int, width: int, height: int) -> Image:
    """A crop that is shared with nobody, so that its holder may release it."""
    registry = registry_of(image)
    is_whole = type(x) is type(y) is type(width) is type(height) is int
    if not (is_whole and 0 <= x < x + width <= image.width and 0 <= y < y + height <= image.height):
        x = checks.whole(f"x of a crop of {image.name}", x, 0, image.width - 1)
        y = checks.whole(f"y of a crop of {image.name}", y, 0, image.height - 1)
        width = checks.whole(f"width of a crop of {image.name}", width, 1, image.width - x)
        height = checks.whole(f"height of a crop of {image.name}", height, 1, image.height - y)
    part = Image(registry, image.__engine__.pixels[y : y + height, x : x + width], image.smooth, image.name)
    whole, left, top = image.__engine__.cut_from or (weakref.ref(image), 0, 0)
    part.__engine__.cut_from = (whole, left + x, top + y)
    return part


def tile_of(image: Image, x: int, y: int, width: int, height: int) -> Image:
    """A crop that all maps with this tileset share, so that a map which is loaded again need not cut it again."""
    tiles, area = image.__engine__.tiles, (x, y, width, height)
    if area not in tiles or not _is_still_part(tiles[area], image):
        tiles[area] = cut_out(image, *area)
    return tiles[area]


def mask_of(image: Image) -> Array:
    """For each pixel, whether it is at least half opaque."""
    record = image.__engine__
    if record.mask is None:
        record.mask = record.pixels[..., 3] >= 128
    return record.mask


def silhouette_of(image: Image) -> Image:
    """A white image with the same alpha."""
    record = image.__engine__
    if record.silhouette is None:
        pixels = record.pixels.copy()
        pixels[..., :3] = 255
        record.silhouette = Image(registry_of(image), pixels, image.smooth, image.name)
    return record.silhouette


def checked_pixels(array: np.ndarray[Any, Any]) -> Pixels:
    """Copy a game's array as RGBA pixels."""
    if array.dtype != np.uint8 or array.ndim != 3 or array.shape[2] not in (3, 4):
        raise EngineError(
            "An image array must be uint8 and height x width x 3 (RGB) or 4 (RGBA), "
            f"not {array.dtype} of shape {array.shape}. Convert it with astype(numpy.uint8) or reshape."
        )
    check_image_size(array.shape[1], array.shape[0], "The image array")
    pixels = np.full((*array.shape[:2], 4), 255, np.uint8)
    pixels[..., : array.shape[2]] = array
    return pixels


def _is_still_part(part: Image, whole: Image) -> bool:
    """A part that has been released or drawn on no longer shares the whole image's pixels."""
    return bool(np.may_share_memory(part.__engine__.pixels, whole.__engine__.pixels))


def _entry_for(image: Image) -> Entry:
    pixels = _bled(image.__engine__.pixels) if image.smooth else image.__engine__.pixels
    return Entry(
        pixels, image.smooth, image.name, 0j, complex(image.width, image.height), original=image.__engine__.pixels
    )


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
