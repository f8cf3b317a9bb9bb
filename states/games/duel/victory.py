"""The winner's screen, which offers a rematch."""

from collections.abc import Callable

from engine import Button, Canvas, State, Vec2

from ... import theme
from ..shell import FADE, SOUNDS, open_menu
from . import style
from .scenery import Floe, Sea


class Victory(State):
    def __init__(self, score: dict[int, int], rematch: Callable[[], State]) -> None:
        self.score, self.rematch = score, rematch
        self.loser, self.winner = sorted(score, key=lambda player: score[player])

    def enter(self) -> None:
        self.sea = self.world.spawn(Sea())
        self.world.spawn(Floe(rings=1), 240, 166)
        self.fireworks = style.spray(self, style.COLORS[self.winner], 90, gravity=80)
        self.audio.play(SOUNDS / "win.wav", priority=1)
        random = self.game.rng
        self.every(0.2, lambda: self.fireworks.burst(50, random.uniform(30, 450), random.uniform(20, 150)))
        self.after(1.2, self.offer_rematch)  # The dash key also confirms, so a late dash must not find a menu.

    def offer_rematch(self) -> None:
        widgets = [
            Button("Rematch", lambda: self.game.change_state(self.rematch(), transition=FADE)),
            Button("Back to the title", self.leave),
        ]
        open_menu(self, widgets, 218, style.LOOK, self.leave)

    def leave(self) -> None:
        self.game.pop_state(transition=FADE)

    def update(self, dt: float) -> None:
        self.fireworks.update(dt)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.batch(self.fireworks)
        swing = Vec2(1, 0).rotated(self.sea.seconds * 300).y
        y = 146 - 12 * abs(swing)
        canvas.image(self.assets.image(style.FILES / "shadow.png"), 240, 170, scale=2, anchor="center")
        canvas.image(style.pose(self, self.winner, "happy", 90 + 20 * swing), 240, y, scale=2, anchor="center")
        canvas.image(self.assets.image(style.FILES / "crown.png"), 240, y - 24, scale=2, anchor="bottom")
        style.draw_swimmer(canvas, style.pose(self, self.loser, "hurt", 112), Vec2(370, 190), round(18 + swing), 2)
        style.caption(canvas, f"{style.NAMES[self.winner]} wins!", 240, 32, 36, theme.GOLD)
        style.caption(canvas, f"{self.score[self.winner]} : {self.score[self.loser]}", 240, 70, 24)
