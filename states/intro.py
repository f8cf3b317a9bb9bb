"""The title screen."""

from engine import Canvas

from . import theme
from .catalog import catalog
from .scenery import Runner, Scenery
from .screen import Screen

_KEYS = [("↑ ↓", "choose"), ("Space / Enter", "start"), ("P", "pause"), ("F11", "fullscreen"), ("Esc", "quit")]


class Intro(Screen):
    def __init__(self, sprite_every: int = 3) -> None:
        self.entries = catalog(sprite_every)
        self.chosen = 0

    def enter(self) -> None:
        super().enter()
        self.world.spawn(Scenery(self.world.spawn(Runner(), x=90)))
        self._title, self._menu, self._shown = self.assets.blank(440, 118), self.assets.blank(640, 192), -1
        canvas = self.game.canvas
        with canvas.into(self._title):
            canvas.text("steadyloop", 220, 0, 72, theme.PAPER, "top", shadow=(0, 6), shadow_color=theme.INK)
            canvas.text("프레임 속도의 조절 · every frame on time", 220, 98, 12, theme.PAPER, "top")

    def update(self, dt: float) -> None:
        super().update(dt)
        self.chosen = (self.chosen + self.input.repeated("down") - self.input.repeated("up")) % len(self.entries)
        if self.input.pressed("confirm"):
            self.game.push_state(self.entries[self.chosen].make())

    def draw(self, canvas: Canvas) -> None:
        self.world.draw(canvas)
        canvas.image(self._title, 100, 30)
        if self._shown != self.chosen:
            self._shown = self.chosen
            with canvas.into(self._menu):
                self._draw_menu(canvas)
        canvas.image(self._menu, 0, 288)

    def _draw_menu(self, canvas: Canvas) -> None:
        canvas.clear(theme.INK)
        for row, entry in enumerate(self.entries):
            y, chosen = 8 + 19 * row, row == self.chosen
            if chosen:
                canvas.rect(16, y, 290, 19, theme.GOLD)
            canvas.text(entry.title, 26, y, 12, theme.INK if chosen else theme.PAPER)
        canvas.text(self.entries[self.chosen].about, 330, 10, 24, theme.DIM, wrap=294)
        theme.draw_keys(canvas, _KEYS, canvas.height - 26)
