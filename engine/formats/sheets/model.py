"""What a packed sheet holds, whichever program wrote it."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

MAX_FRAMES = 65_536
SHEET_SUFFIXES = (".json", ".xml")


@dataclass(frozen=True)
class Clip:
    """One animation of a sheet. Get one from `Sheet.clip` or `Sheet.clips`."""

    frames: tuple[int, ...]
    """The indexes of its frames in the sheet, in the order in which they play."""
    loop: bool = True
    """Whether the animation starts again after its last frame."""


class PackedFrame(NamedTuple):
    """Where a frame lies in its image, and how to undo the trimming and rotation of the packing."""

    name: str
    image: Path
    area: tuple[int, int, int, int]
    """The x, y, width and height in the image. For a rotated frame, they describe the rotated rectangle."""
    rotated: bool
    """Whether the frame was rotated 90 degrees clockwise for packing."""
    offset: tuple[int, int]
    """Where the upright area belongs in the whole frame."""
    size: tuple[int, int]
    """The frame's width and height before its transparent margins were trimmed."""
    pivot: tuple[float, float]
    duration: float | None


class SheetData(NamedTuple):
    """The frames and clips of all pages of a sheet."""

    frames: list[PackedFrame]
    clips: dict[str, Clip]
    pages: list[Path]
    """The JSON or XML files that describe the sheet."""
