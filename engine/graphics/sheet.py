"""A sprite sheet: frames, and named runs of them."""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from reprlib import repr as brief
from typing import Any, overload

import numpy as np

from engine.core import checks
from engine.core.errors import EngineError, suggestion
from engine.formats.sheets.model import MAX_FRAMES, Clip, PackedFrame
from engine.graphics.image import Image, ImageRegistry, cut_out, registry_of

DEFAULT_EVERY = 3
"""How many ticks a frame shows for when nothing else is said. It is the lecture's number."""


class Sheet(Sequence[Image]):
    """The frames of a sprite sheet, as a sequence of images. Get one from `assets.sheet`.

    `sheet[3]` is a frame. So is `sheet["name"]`, if the sheet's file names its frames.
    """

    def __init__(
        self,
        frames: Sequence[Image],
        *,
        clips: Mapping[str, Clip] | None = None,
        durations: Sequence[float] | None = None,
        names: Sequence[str] = (),
        pivots: Sequence[tuple[float, float]] | None = None,
        files: Collection[Path] = (),
    ) -> None:
        """Make a sheet from images that are already loaded.

        Args:
            frames: The images, in order.
            clips: The animations, by name.
            durations: How many seconds each frame shows for.
            names: A name for each frame.
            pivots: Each frame's anchor, as shares of its width and height. By default it is the top-left corner.
            files: The files that the frames came from, which `--watch` then follows.
        """
        self.__frames = tuple(frames)
        self.clips = dict(clips or {})
        """The sheet's animations by name, such as the tags of an Aseprite file."""
        self.durations = None if durations is None else tuple(durations)
        """How many seconds each frame shows for, or None if the file does not say."""
        self.names = tuple(names)
        """The name of each frame. It is empty if the file gives no names."""
        self.pivots = tuple(pivots or [(0.0, 0.0)] * len(self.__frames))
        """Each frame's pivot as an anchor, for `canvas.image(..., anchor=)`."""
        self.files = frozenset(files)
        """The JSON or XML files and the images that a packed sheet was read from."""
        self.__by_name = dict(zip(self.names, self.__frames, strict=False))

    @overload
    def __getitem__(self, index: int | str) -> Image: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Image, ...]: ...
    def __getitem__(self, index: int | str | slice) -> Image | tuple[Image, ...]:
        if isinstance(index, slice):
            return self.__frames[index]
        if isinstance(index, str):
            if index not in self.__by_name:
                raise EngineError(f"The sheet has no frame named {index!r}.{suggestion(index, self.names)}")
            return self.__by_name[index]
        try:
            return self.__frames[index]
        except (IndexError, TypeError):
            raise _NoSuchFrame(f"The sheet has frames 0 to {len(self) - 1}, not {brief(index)}.") from None

    def __len__(self) -> int:
        return len(self.__frames)

    def __iter__(self) -> Iterator[Image]:
        return iter(self.__frames)

    @checks.takes("one of the sheet's frames")
    def index(self, frame: Any, start: int = 0, stop: int = sys.maxsize) -> int:
        """Find a frame's number.

        Args:
            frame: One of the sheet's images.
            start: The first number to look at.
            stop: The number to stop before.

        Returns:
            The frame's number, counted from 0.
        """
        return self.__frames.index(frame, start, stop)

    def __repr__(self) -> str:
        return f"<Sheet of {len(self)} frames>"

    def clip(self, which: str | Sequence[int] | None) -> Clip:
        """Look up an animation.

        Args:
            which: A clip's name, a list of frame numbers, or None for all frames.

        Returns:
            The clip. Its `frames` are frame numbers, and its `loop` says whether it starts again at the end.

        Raises:
            EngineError: The sheet has no such clip or frame.
        """
        if isinstance(which, str):
            if which not in self.clips:
                known = ", ".join(self.clips) or "none; give frame numbers, as in range(4)"
                raise EngineError(f"The sheet has no clip {which!r} (it has {known}).{suggestion(which, self.clips)}")
            return self.clips[which]
        if which is None:
            return Clip(tuple(range(len(self))))
        if not isinstance(which, Collection) or not len(which):
            raise EngineError(f"A clip is a name or a list of frame numbers, not {brief(which)}.")
        return Clip(tuple(checks.whole("A frame number", index, 0, len(self) - 1) for index in which))


class _NoSuchFrame(EngineError, IndexError):
    pass


def place_in_clip(step: Any, length: int, loop: bool) -> Any:
    """Which of a clip's frames shows after `step` frames have gone by. `step` is a number or an array."""
    last = length - 1
    return step % length if loop else step - (step - last) * (step > last)


def grid_frames(image: Image, cell: Any, margin: int = 0, spacing: int = 0) -> list[Image]:
    """Cut an image into frames, row by row. With no `cell`, the image is one row, or one column, of squares."""
    width, height = (min(image.size),) * 2 if cell is None else checks.pixel_size("cell", cell, max(image.size))
    margin, spacing = checks.whole("margin", margin, 0), checks.whole("spacing", spacing, 0)
    lefts = range(margin, image.width - width + 1, width + spacing)
    tops = range(margin, image.height - height + 1, height + spacing)
    if not lefts or not tops or (not margin and not spacing and (image.width % width or image.height % height)):
        raise EngineError(
            f"{image.name} is {image.width} x {image.height}, which does not divide into cells of "
            f"{width} x {height}. Give the right cell=(width, height), and margin= or spacing= if it has them."
        )
    if len(lefts) * len(tops) > MAX_FRAMES:
        raise EngineError(f"{image.name} would make over {MAX_FRAMES:,} frames. Use a larger cell.")
    return [cut_out(image, x, y, width, height) for y in tops for x in lefts]


def unpacked_frame(frame: PackedFrame, page: Image) -> Image:
    """A frame at its full size and upright again, so that trimming and packing make no difference to a game."""
    x, y, width, height = frame.area
    if x + width > page.width or y + height > page.height:
        raise EngineError(f"frame {frame.name!r} lies outside {frame.image.name} ({page.width} x {page.height})")
    part = page.__engine__.pixels[y : y + height, x : x + width]
    part = np.rot90(part) if frame.rotated else part
    if part.shape[1::-1] != frame.size or frame.offset != (0, 0):
        (left, top), whole = frame.offset, np.zeros((*frame.size[::-1], 4), np.uint8)
        # The packed part can reach beyond the frame, as it does when Aseprite trims by a grid.
        part = part[max(-top, 0) : max(frame.size[1] - top, 0), max(-left, 0) : max(frame.size[0] - left, 0)]
        left, top = max(left, 0), max(top, 0)
        whole[top : top + part.shape[0], left : left + part.shape[1]] = part
        part = whole
    return Image(registry_of(page), part, page.smooth, frame.name or page.name)


def as_sheet(frames: Any) -> tuple[Sheet, ImageRegistry]:
    """A sheet, an image or a list of images as a sheet, and the registry that owns its images."""
    if not isinstance(frames, Sheet):
        frames = Sheet(frames if isinstance(frames, list | tuple) else [frames])
    registries = {registry_of(frame) for frame in frames}
    if len(registries) != 1:
        raise EngineError("Give at least one image, and only images of one engine.")
    return frames, registries.pop()
