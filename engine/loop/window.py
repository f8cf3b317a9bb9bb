"""The game's window: its size, fullscreen, title, cursor and words, and what the system reports about it."""

from dataclasses import dataclass, field

from engine.core.errors import EngineError
from engine.core.words import Words
from engine.graphics.graphics import Graphics
from engine.input import events as ev
from engine.loop.cursor import GameCursor
from engine.loop.lifecycle import Lifecycle
from engine.sdl.platform import Platform
from engine.timing.frame_timer import FrameTimer


@dataclass
class GameWindow:
    platform: Platform
    graphics: Graphics
    timer: FrameTimer
    lifecycle: Lifecycle
    headless: bool
    has_own_size: bool
    """Whether the game gave a `window_size`. Otherwise the unseen window of a headless game follows the canvas."""
    minimized: bool = False
    has_overlay: bool = False
    """Whether the F3 overlay is shown. It has the frame rate, so the fps label is left out."""
    title: str = ""
    words: Words = field(default_factory=Words)

    def __post_init__(self) -> None:
        self.cursor = GameCursor(None if self.headless else self.platform.cursor, self.lifecycle)
        self._fps_label = ""

    def set_title(self, title: str) -> None:
        if title != self.title:
            self.title = title
            self._show_title()

    def show_fps_in_title(self, on: bool) -> None:
        label = f" | FPS: {self.timer.stats.fps_counted}, dt: {self.timer.dt:.6f}" if on else ""
        if label != self._fps_label:
            self._fps_label = label
            self._show_title()

    @property
    def fullscreen(self) -> bool:
        return not self.lifecycle.closed and self.platform.window.fullscreen

    def set_fullscreen(self, on: bool) -> None:
        if not self.headless and on != self.fullscreen:
            self.lifecycle.require_open("change the window")
            self.platform.window.set_fullscreen(on)

    def set_canvas(self, size: tuple[int, int], pixel_perfect: bool) -> None:
        self.lifecycle.require_not_drawing("resize the canvas")
        screen = self.platform.screen
        if (size, pixel_perfect) != (screen.size, screen.pixel_perfect):
            if self.graphics.canvas.__engine__.where.clip:  # The clip could then lie outside the canvas.
                raise EngineError("The canvas cannot be resized inside a clip or a viewport. Do it after the block.")
            screen.size, screen.pixel_perfect = size, pixel_perfect
            self.lifecycle.picture_is_stale()
            if self.headless and not self.has_own_size:
                self.platform.window.resize(size)
            screen.refit()
            self.cursor.refresh()

    def handle(self, event: ev.WindowEvent) -> None:
        match event:
            case ev.Quit():
                self.lifecycle.quit()
            case ev.Minimized() | ev.Restored():
                self.minimized = isinstance(event, ev.Minimized)
                self.timer.set_minimized(self.minimized)
            case ev.Resized():
                self.cursor.refresh()
            case ev.GraphicsReset():
                self.graphics.backend.recover()
                self.lifecycle.picture_is_stale()

    def _show_title(self) -> None:
        if not self.lifecycle.closed:
            self.platform.window.set_title(self.title + self._fps_label)
