"""Puts the parts of drawing together for one engine."""

from collections.abc import Callable
from random import Random

from engine.core.arrays import Pixels
from engine.core.color import Color
from engine.graphics.canvas import Canvas
from engine.graphics.draw_context import DrawContext
from engine.graphics.image import ImageRegistry
from engine.graphics.render.atlas import Atlas
from engine.graphics.render.records import DrawQueue
from engine.graphics.text.glyphs import Font, GlyphCache
from engine.graphics.text.layout import Typesetter
from engine.sdl.platform import Platform
from engine.timing.game_time import GameTime

_BLACK = Color(0, 0, 0)


class Graphics:
    def __init__(self, platform: Platform, game_time: GameTime, font: Font, seed: int) -> None:
        self._screen = platform.screen
        self.registry = ImageRegistry(Atlas(platform.renderer), game_time, seed)
        self._typesetter = Typesetter(GlyphCache(platform.fonts, self.registry, font), font)
        self._context = DrawContext(platform, self.registry, DrawQueue(self._typesetter))
        self.canvas = Canvas(self._context, self.registry, self._typesetter, Random(f"drawing {seed}"))
        self._context.clear(_BLACK)

    def tidy(self) -> None:
        """Between frames: drop what was queued outside one, and free the images that nothing uses."""
        self._context.queue.clear()
        if self._typesetter.trim():
            self.canvas._label_style.cache_clear()
        self.registry.collect()

    def begin_frame(self) -> None:
        self._context.clear(_BLACK)

    def flush(self) -> None:
        self._context.flush()

    def draw_on_window(self, draw: Callable[[Canvas], None]) -> None:
        with self._context.on_window():
            draw(self.canvas)

    def read_pixels(self) -> Pixels:
        self.flush()
        return self._screen.read_pixels()

    def recover(self) -> None:
        """The device lost every texture. Images come back from their pixels as they are drawn."""
        self.registry.atlas.clear_pages()
        self._context.drop_spare()
        self._screen.refit(textures_lost=True)

    def close(self) -> None:
        self._context.close()
        self.registry.close()
