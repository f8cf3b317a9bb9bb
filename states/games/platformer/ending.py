"""The last screen, which shows the sunrise and the player's results."""

from engine import Button, Canvas, Sprite, State

from ... import theme
from ..shell import FADE, open_menu
from . import style


class Ending(State):
    def __init__(self, sparks: dict[str, list[int]]) -> None:
        self.found, self.total = map(sum, zip(*sparks.values(), strict=True))

    def enter(self) -> None:
        self.world.load_map(style.FILES / f"level{style.LEVELS}.tmj")
        self.camera.teleport(160, 102)
        self.fireworks = style.glitter(self)
        self.lantern = Sprite(self.assets.sheet(style.FILES / "lantern.png", (16, 32))[1:], every=12)
        self.hero = Sprite(self.assets.sheet(style.FILES / "hero.json"))
        self.hero.play("idle")
        random = self.game.rng
        self.every(0.4, lambda: self.fireworks.burst(60, random.uniform(20, 300), random.uniform(10, 90)))
        open_menu(self, [Button("Back to the title", lambda: self.game.pop_state(transition=FADE))], 158, style.LOOK)

    def update(self, dt: float) -> None:
        self.fireworks.update(dt)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.batch(self.fireworks)
        for x in (204, 226, 248):
            canvas.image(self.lantern, x, 69)
        canvas.image(self.hero, 182, 85)
        style.caption(canvas, "Morning!", 16, 10, "topleft", 24, theme.GOLD)
        style.caption(
            canvas, f"All three lanterns are lit.\nSparks found: {self.found} of {self.total}", 16, 46, "topleft"
        )
