"""Writes a replay out as an animated GIF."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from engine.core.errors import EngineError, missing_extra
from engine.formats.output import check_output
from engine.graphics.canvas import Canvas
from engine.loop.plugin import Plugin

if TYPE_CHECKING:
    from engine.game import Engine

FPS = 25  # A GIF counts time in hundredths of a second, and 25 fps is exactly four of those.
MAX_PIXELS = 600_000_000


class GifWriter(Plugin):
    draws = True

    def __init__(self, path: str, seek: int) -> None:
        try:
            from PIL import Image, ImageOps
        except ImportError as error:
            raise missing_extra("--gif", "gif", "pillow", "PIL", error) from None
        self._from_array, self._pad = Image.fromarray, ImageOps.pad
        self._path, self._seek = path, seek
        self._frames: list[Any] = []

    def attach(self, game: Engine) -> None:
        super().attach(game)
        self.parts.sound.mute_permanently()
        self.parts.playback.seek(self._seek)

    def before_update(self) -> None:
        # The GIF needs these values, even if the game has set others.
        self.game.fps, self.game.pacing, self.game.show_fps = FPS, "delay", False

    def draw(self, canvas: Canvas) -> None:
        frame = self._from_array(self.parts.graphics.read_pixels()[..., :3])
        if self._frames and frame.size != self._frames[0].size:
            frame = self._pad(frame, self._frames[0].size, method=0)
        if len(self._frames) * frame.width * frame.height > MAX_PIXELS:
            cause = f"The GIF would be over {len(self._frames) // FPS} seconds long, the limit at this size"
            raise EngineError(f"{cause}; that much was written. Choose a part with --seek and --seconds.")
        self._frames.append(frame.quantize(method=2))

    def after_close(self) -> None:
        if self._frames:
            try:
                check_output(self._path, "GIF")
                self._frames[0].save(
                    self._path, "GIF", save_all=True, append_images=self._frames[1:], duration=1000 // FPS, loop=0
                )
            except OSError as error:
                raise EngineError(f"Cannot write {self._path}: {error}.") from None
