"""The game's window: its size, fullscreen, and what the system reports about it."""

from dataclasses import dataclass

from engine.graphics.graphics import Graphics
from engine.input import events as ev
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
            screen.size, screen.pixel_perfect = size, pixel_perfect
            self.lifecycle.picture_is_stale()
            if self.headless and not self.has_own_size:
                self.platform.window.resize(size)
            screen.refit()

    def handle(self, event: ev.WindowEvent) -> None:
        match event:
            case ev.Quit():
                self.lifecycle.quit()
            case ev.Minimized() | ev.Restored():
                self.minimized = isinstance(event, ev.Minimized)
                self.timer.set_minimized(self.minimized)
            case ev.GraphicsReset():
                self.graphics.backend.recover()
                self.lifecycle.picture_is_stale()
