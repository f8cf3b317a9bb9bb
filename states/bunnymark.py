"""Shows how many sprites can be drawn at the full frame rate. They are one batch, which a few lines of numpy move."""

import numpy as np

from engine import Canvas, Color, SpriteBatch

from . import theme
from .screen import Screen

GRAVITY = 500
STEP, MOST = 1000, 500_000
_TINTS = np.array([Color.of(color) for color in (theme.PAPER, theme.GOLD, theme.TEAL, theme.CORAL, theme.VIOLET)])
_LOW, _HIGH = np.array([7, 50]), np.array([theme.WIDTH - 7, theme.HEIGHT - 42])


class Bunnymark(Screen):
    def enter(self) -> None:
        super().enter()
        self.random = np.random.default_rng(self.game.rng.getrandbits(64))
        self.bunnies = SpriteBatch(self.assets.image(theme.ART / "bunny.png"), anchor="center")
        self.add(STEP)

    def add(self, count: int) -> None:
        self.bunnies.add(
            position=self.random.uniform(_LOW, _HIGH, (count, 2)),
            velocity=self.random.uniform(-160, 160, (count, 2)),
            color=_TINTS[self.random.integers(len(_TINTS), size=count)],
        )

    def update(self, dt: float) -> None:
        super().update(dt)
        bunnies = self.bunnies
        if (self.input.repeated("confirm") or self.input.repeated("mouse:left")) and len(bunnies) < MOST:
            self.add(STEP)
        if self.input.repeated("backspace"):
            bunnies.remove(slice(-STEP, None))
        self.steer_fps()

        # Half of the gravity acts before the move and half after it, so the bounces keep their height.
        bunnies.velocity[:, 1] += GRAVITY * dt / 2
        bunnies.position += bunnies.velocity * dt
        bunnies.velocity[:, 1] += GRAVITY * dt / 2
        for place, speed, low, high in zip(bunnies.position.T, bunnies.velocity.T, _LOW, _HIGH, strict=True):
            speed[((place < low) & (speed < 0)) | ((place > high) & (speed > 0))] *= -1

    def fingerprint(self) -> object:
        return self.bunnies.position

    def draw(self, canvas: Canvas) -> None:
        canvas.clear(theme.PANEL)
        canvas.batch(self.bunnies)
        canvas.rect(0, 0, theme.WIDTH, 42, theme.INK)
        canvas.rect(0, theme.HEIGHT - 34, theme.WIDTH, 34, theme.INK)
        canvas.text(f"{len(self.bunnies):,} bunnies", 16, 3, 24, theme.GOLD)
        status = f"{self.game.renderer} renderer, CPU {self.game.stats.cpu_percent:.0f}%"
        canvas.text(status, 500, 9, 12, theme.DIM, anchor="topright")
        theme.draw_keys(canvas, [("Space", "more"), ("Backspace", "fewer"), ("↑ ↓", "fps"), ("Esc", "back")])
