"""Puts the parts of drawing together for one engine."""

from collections.abc import Callable
from random import Random

from engine.core.arrays import Pixels
from engine.core.color import Color
from engine.core.process_tuning import keep_scratch_memory
from engine.graphics.canvas import Canvas
from engine.graphics.draw_context import DrawContext
from engine.graphics.draw_queue import DrawQueue
from engine.graphics.image import ImageRegistry
from engine.graphics.render.backend import Backend
from engine.graphics.text.glyphs import Font, GlyphCache
from engine.graphics.text.layout import Typesetter
from engine.graphics.text.writer import TextWriter
from engine.sdl.fonts import Fonts
from engine.timing.game_time import GameTime

_BLACK = Color(0, 0, 0)


class Graphics:
    def __init__(self, backend: Backend, fonts: Fonts, game_time: GameTime, font: Font, seed: int) -> None:
        keep_scratch_memory()
        self.backend = backend
        self.registry = ImageRegistry(backend.atlas, game_time, seed)
        typesetter = Typesetter(GlyphCache(fonts, self.registry, font), font)
        queue = DrawQueue(typesetter)
        self._text = TextWriter(typesetter, queue)
        self._context = DrawContext(backend, self.registry, queue)
        self.canvas = Canvas(self._context, self._text, Random(f"drawing {seed}"))
        self._context.clear(_BLACK)

    def tidy(self) -> None:
        """Call this between frames. It drops what was queued outside a frame, and frees unused images."""
        self._context.queue.clear()
        self._text.tidy()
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
        return self.backend.screen.read_pixels()

    def close(self) -> None:
        self._context.close()
        self.registry.close()
