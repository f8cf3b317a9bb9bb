"""Swarm's title screen."""

from engine import Button, Canvas, Sprite

from ... import theme
from ..shell import FADE, TitleScreen, open_menu, settings_button
from . import style
from .battle import Battle
from .scores import Scores


class Swarm(TitleScreen):
    actions = style.ACTIONS
    size, music = (640, 480), "swarm.ogg"
    sounds = ("move", "shot", "ring", "burst", "bomb", "win")

    def enter(self) -> None:
        super().enter()
        self.world.spawn(style.Night())
        self.queen = Sprite(self.assets.sheet(style.FILES / "queen.png", cell=(144, 108)), every=7)
        widgets = [
            Button("Start", lambda: self.game.push_state(Battle(), transition=FADE)),
            Button("High scores", lambda: self.game.push_state(Scores(), transition=FADE)),
            settings_button(self, style.LOOK, style.REBIND),
            Button("Quit", self.leave),
        ]
        open_menu(self, widgets, 270, style.LOOK, self.leave)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.image(self.queen, 320, 30, anchor="top")
        canvas.text("SWARM", 320, 136, 72, theme.PAPER, "top", shadow=(0, 6), shadow_color="#6a4fb3")
        keys = [(self.input.label(action), action) for action in ("fire", "bomb", "slow")]
        theme.draw_keys(canvas, [("← ↑ ↓ →", "fly"), *keys, ("Esc", "pause")])
