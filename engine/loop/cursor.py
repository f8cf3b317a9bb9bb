"""`game.cursor`: keeps the cursor's image as large as the window shows the canvas's pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from reprlib import repr as brief
from typing import Any, Literal

from engine.core import checks
from engine.core.arrays import Pixels
from engine.core.errors import EngineError
from engine.core.resampling import resized
from engine.graphics.image import Image, registry_of
from engine.loop.lifecycle import Lifecycle
from engine.sdl.cursor import SystemCursor

CursorLike = Literal["arrow"] | Image | tuple[Image, Sequence[float]] | None

_MAX_SHOWN_SIDE = 512  # A system may refuse a larger cursor.


@dataclass
class _Picture:
    image: Image
    pixels: Pixels
    """These stay here if the game releases the image."""
    hot_spot: tuple[int, int]


class GameCursor:
    def __init__(self, system: SystemCursor | None, lifecycle: Lifecycle) -> None:
        """A headless game has no `system`."""
        self.value: CursorLike = "arrow"
        self._system, self._lifecycle = system, lifecycle
        self._picture: _Picture | None = None
        self._shown: tuple[Pixels, tuple[int, int], float] | None = None

    def set(self, value: CursorLike) -> None:
        self._lifecycle.require_open("change the cursor")
        is_plain = value is None or (isinstance(value, str) and value == "arrow")
        self._picture = None if is_plain else _checked_picture(value)
        self.value = value
        self.refresh()

    def refresh(self) -> None:
        """Call this when the window, the canvas or an image may have changed. It is quick if none has."""
        if self._system is None:
            return
        if self._picture:
            self._show(self._system, self._picture)
            return
        self._shown = None
        if self.value is None:
            self._system.hide()
        else:
            self._system.show_arrow()

    def _show(self, system: SystemCursor, picture: _Picture) -> None:
        if picture.image.__engine__.registry:
            picture.pixels = picture.image.__engine__.pixels
        height, width = picture.pixels.shape[:2]
        scale = min(system.scale, _MAX_SHOWN_SIDE / max(width, height))
        if self._shown and self._shown[0] is picture.pixels and self._shown[1:] == (picture.hot_spot, scale):
            return
        self._shown = picture.pixels, picture.hot_spot, scale
        shown_width, shown_height = max(round(width * scale), 1), max(round(height * scale), 1)
        x, y = picture.hot_spot
        system.show_picture(
            resized(picture.pixels, shown_width, shown_height, picture.image.smooth),
            int((x + 0.5) * shown_width / width),
            int((y + 0.5) * shown_height / height),
        )


def _checked_picture(value: Any) -> _Picture:
    image, hot_spot = value if isinstance(value, tuple) and len(value) == 2 else (value, (0, 0))
    if not isinstance(image, Image):
        raise EngineError(
            f'cursor must be "arrow", None to hide it, an image, or (image, (x, y)), not {brief(value)}. '
            "Get an image from assets.image(...), or from a sheet as in sheet[0]."
        )
    registry_of(image)
    x, y = checks.numbers("The cursor's hot spot", hot_spot)
    if not (0 <= x < image.width and 0 <= y < image.height):
        raise EngineError(
            f"The cursor's hot spot {brief(hot_spot)} lies outside {image!r}. "
            f"Give a pixel from (0, 0) to ({image.width - 1}, {image.height - 1})."
        )
    return _Picture(image, image.__engine__.pixels, (int(x), int(y)))
