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

    def update(self, dt: float) -> None:
        super().update(dt)
        self.chosen = (self.chosen + self.input.repeated("down") - self.input.repeated("up")) % len(self.entries)
        if self.input.pressed("confirm"):
            self.game.push_state(self.entries[self.chosen].make())

    def draw(self, canvas: Canvas) -> None:
        canvas.clear(theme.INK)
        self.world.draw(canvas)
        canvas.text("steadyloop", 320, 30, 72, theme.PAPER, "top", shadow=(0, 6), shadow_color=theme.INK)
        canvas.text("프레임 속도의 조절 · every frame on time", 320, 128, 12, theme.PAPER, "top")
        for row, entry in enumerate(self.entries):
            y, chosen = 296 + 19 * row, row == self.chosen
            if chosen:
                canvas.rect(16, y, 290, 19, theme.GOLD)
            canvas.text(entry.title, 26, y, 12, theme.INK if chosen else theme.PAPER)
        canvas.text(self.entries[self.chosen].about, 330, 298, 24, theme.DIM, wrap=294)
        theme.draw_keys(canvas, _KEYS)
