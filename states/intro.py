"""The title screen."""

from functools import partial

from engine import Button, Canvas, Menu, Theme

from . import theme
from .catalog import Entry, catalog
from .pause import Pause
from .scenery import Runner, Scenery
from .screen import Screen

_ROWS = 13  # This many entries fit under the scenery. With more, the menu scrolls.
_KEYS = [("↑ ↓", "choose"), ("Space / Enter", "start"), ("P", "pause"), ("F11", "fullscreen"), ("Esc", "quit")]


class Intro(Screen):
    def __init__(self, entries: list[Entry] | None = None) -> None:
        self.entries = entries or catalog()

    def enter(self) -> None:
        super().enter()
        self.world.spawn(Scenery(self.world.spawn(Runner(), x=90)))
        buttons = [Button(entry.title, partial(self.start, entry)) for entry in self.entries]
        menu = Menu(buttons, 270, rows=_ROWS, theme=Theme(size=12, row_height=14), on_cancel=self.game.pop_state)
        self.menu = self.world.spawn(menu, 16, 293)

        # Large text is slow to draw without a GPU, so what does not change is drawn once.
        self._title, self._about, self._described = self.assets.blank(440, 118), self.assets.blank(640, 192), -1
        canvas = self.game.canvas
        with canvas.into(self._title):
            canvas.text("steadyloop", 220, 0, 72, theme.PAPER, "top", shadow=(0, 6), shadow_color=theme.INK)
            canvas.text("프레임 속도의 조절 · every frame on time", 220, 98, 12, theme.PAPER, "top")

    def start(self, entry: Entry) -> None:
        self.game.push_state(entry.make())

    def update(self, dt: float) -> None:
        if self.input.pressed("p"):
            self.game.push_state(Pause())

    def draw(self, canvas: Canvas) -> None:
        if self._described != self.menu.focus:
            self._described = self.menu.focus
            with canvas.into(self._about):
                canvas.clear(theme.INK)
                canvas.text(self.entries[self._described].about, 314, 8, 24, theme.DIM, wrap=310)
                theme.draw_keys(canvas, _KEYS[:2], canvas.height - 50, middle=464)
                theme.draw_keys(canvas, _KEYS[2:], canvas.height - 26, middle=464)
        canvas.image(self._about, 0, 288)
        self.world.draw(canvas)
        canvas.image(self._title, 100, 30)
