"""The lecture's play state. It shows a runner, and has keys that change the frame rate and the pacing."""

from engine import PACINGS, TIMESTEPS, Canvas

from . import theme
from .dashboard import Dashboard
from .scenery import Runner, Scenery
from .screen import Screen


class Play(Screen):
    def __init__(self, sprite_every: int = 3) -> None:
        self._sprite_every = sprite_every

    def enter(self) -> None:
        super().enter()
        self.runner = self.world.spawn(Runner(self._sprite_every), x=272)
        self.world.spawn(Scenery(self.runner))
        self._dashboard = Dashboard(self.game)
        self._run_cycle = self.assets.image(theme.ART / "run_cycle.png")

    def update(self, dt: float) -> None:
        super().update(dt)
        game, keys, sprite = self.game, self.input, self.runner.run_cycle
        self.runner.steer(keys.axis("left", "right"), dt)
        self.steer_fps()
        for key, pacing in zip("123456", PACINGS, strict=True):
            if keys.pressed(key):
                game.pacing = pacing
        if keys.pressed("t"):
            game.timestep = TIMESTEPS[(TIMESTEPS.index(game.timestep) + 1) % len(TIMESTEPS)]
        if change := keys.pressed("e") - keys.pressed("q"):
            sprite.every = max((sprite.every or 1) + change, 1)

    def draw(self, canvas: Canvas) -> None:
        self.world.draw(canvas)
        self._draw_run_cycle(canvas)
        self._dashboard.draw(canvas)

    def _draw_run_cycle(self, canvas: Canvas) -> None:
        sprite = self.runner.run_cycle
        canvas.rect(8 + 32 * sprite.frame, 8, 32, 36, theme.GOLD, outline=1)
        canvas.image(self._run_cycle, 8, 10)
        unit = "frame" if self.game.timestep != "fixed" else "tick"
        pace = unit if sprite.every == 1 else f"{sprite.every} {unit}s"
        canvas.text(f"next image every {pace}", 10, 46, 12, theme.PAPER)
