"""Puts the parts of drawing together for one engine."""

from collections.abc import Callable
from random import Random

from engine.core.arrays import Pixels
from engine.core.color import Color
from engine.graphics.atlas import Atlas
from engine.graphics.backdrop import Backdrop
from engine.graphics.canvas import Canvas
from engine.graphics.draw_queue import DrawQueue
from engine.graphics.glyphs import Font, GlyphCache
from engine.graphics.image import Gallery
from engine.graphics.painter import Painter
from engine.graphics.text import Typesetter
from engine.sdl.platform import Platform
from engine.timing.game_time import GameTime

_BLACK = Color(0, 0, 0)


class Graphics:
    def __init__(self, platform: Platform, game_time: GameTime, font: Font, seed: int) -> None:
        self._screen = platform.screen
        self.gallery = Gallery(Atlas(platform.renderer), game_time, seed)
        self._typesetter = Typesetter(GlyphCache(platform.fonts, self.gallery, font), font)
        self._painter = Painter(platform, self.gallery, DrawQueue(self._typesetter))
        backdrop = Backdrop(platform.renderer, self._painter)
        self.canvas = Canvas(self._painter, backdrop, self.gallery, self._typesetter, Random(f"drawing {seed}"))
        self._painter.clear(_BLACK)

    def tidy(self) -> None:
        """Between frames: drop what was queued outside one, and free the images that nothing uses."""
        self._painter.queue.clear()
        if self._typesetter.trim():
            self.canvas._label_style.cache_clear()
        self.gallery.collect()

    def begin_frame(self) -> None:
        self._painter.clear(_BLACK)

    def flush(self) -> None:
        self._painter.flush()

    def draw_on_window(self, draw: Callable[[Canvas], None]) -> None:
        with self._painter.on_window():
            draw(self.canvas)

    def read_pixels(self) -> Pixels:
        self.flush()
        return self._screen.read_pixels()

    def recover(self) -> None:
        """The device lost every texture. Images come back from their pixels as they are drawn."""
        self.gallery.atlas.clear_pages()
        self._painter.drop_spare()
        self._screen.refit(textures_lost=True)

    def close(self) -> None:
        self._painter.close()
        self.gallery.close()
