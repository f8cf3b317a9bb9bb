"""Opens what an engine needs from SDL besides its window, and closes those parts in the reverse order."""

from contextlib import ExitStack

from engine.sdl.cursor import SystemCursor
from engine.sdl.event_pump import EventPump
from engine.sdl.fonts import Fonts
from engine.sdl.library import sdl2
from engine.sdl.mixer import Mixer
from engine.sdl.pads import Pads
from engine.sdl.screen import Screen


class Platform:
    def __init__(self, screen: Screen, headless: bool) -> None:
        self.screen = screen
        self.window = screen.window
        with ExitStack() as closers:
            if sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER) == 0:  # A game can do without pads.
                closers.callback(sdl2.SDL_QuitSubSystem, sdl2.SDL_INIT_GAMECONTROLLER)
            self.cursor = SystemCursor(screen)
            closers.callback(self.cursor.close)
            self.fonts = Fonts()
            closers.callback(self.fonts.close)
            self.mixer = Mixer(silent=headless)
            closers.callback(self.mixer.close)
            self.pads = pads = Pads()
            closers.callback(pads.close)
            self.events = EventPump(self.window, self.screen, pads, self.mixer)
            closers.callback(self.events.close)
            self._closers = closers.pop_all()

    def close(self) -> None:
        self._closers.close()
