"""The lecture's play state: a runner, with every timing setting on a key."""

from engine import PACINGS, TIMESTEPS, Canvas, Rect

from . import theme
from .frame_graph import FrameGraph
from .scenery import Runner, Scenery
from .screen import Screen

_NOTES = {
    "delay": "Sleeps until an exact deadline. The rate is right and the CPU rests.",
    "lecture": "Sleeps whole milliseconds, so 60 fps becomes 62.5.",
    "naive": "Does useless work. The speed depends on the PC, and a core burns.",
    "busy": "Spins until the deadline. The rate is right, but a core burns.",
    "vsync": "Lets the display set the pace, or sleeps if it will not.",
    "off": "Never waits.",
}
_KEYS = [
    ("← →", "run"),
    ("↑ ↓", "fps"),
    ("1-6", "pacing"),
    ("T", "timestep"),
    ("Q E", "sprite"),
    ("P", "pause"),
    ("Esc", "back"),
]


class Play(Screen):
    def __init__(self, sprite_every: int = 3) -> None:
        self._sprite_every = sprite_every

    def enter(self) -> None:
        super().enter()
        self.runner = self.world.spawn(Runner(self._sprite_every), x=272)
        self.world.spawn(Scenery(self.runner))
        self._graph = FrameGraph(self.game, Rect(12, 346, 380, 100))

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
        canvas.clear(theme.INK)
        self.world.draw(canvas)
        self._draw_run_cycle(canvas)
        self._draw_pacings(canvas)
        self._graph.draw(canvas)
        self._draw_figures(canvas)
        theme.draw_keys(canvas, _KEYS)

    def _draw_run_cycle(self, canvas: Canvas) -> None:
        sprite = self.runner.run_cycle
        canvas.rect(8 + 34 * sprite.frame, 8, 34, 36, theme.GOLD, outline=1)
        for index, image in enumerate(sprite.sheet):
            canvas.image(image, 9 + 34 * index, 10)
        unit = "frame" if self.game.timestep != "fixed" else "tick"
        pace = unit if sprite.every == 1 else f"{sprite.every} {unit}s"
        canvas.text(f"next image every {pace}", 10, 46, 12, theme.PAPER)

    def _draw_pacings(self, canvas: Canvas) -> None:
        for index, pacing in enumerate(PACINGS):
            x, chosen = 12 + index * 103.5, pacing == self.game.pacing
            canvas.rect(x, 296, 99, 22, theme.GOLD if chosen else theme.PANEL)
            canvas.text(f"{index + 1}  {pacing}", x + 50, 298, 12, theme.INK if chosen else theme.DIM, anchor="top")
        canvas.text(_NOTES[self.game.pacing], 320, 323, 12, theme.PAPER, anchor="top")

    def _draw_figures(self, canvas: Canvas) -> None:
        game, stats = self.game, self.game.stats
        theme.draw_panel(canvas, 400, 346, 228, 100, "CPU")
        load = theme.CORAL if stats.cpu_percent > 50 else theme.TEAL
        canvas.text(f"{stats.cpu_percent:.0f}%" if stats.fps_counted else "...", 618, 352, 12, load, anchor="topright")
        canvas.rect(444, 357, 134, 8, theme.LINE)
        canvas.rect(444, 357, 1.34 * min(stats.cpu_percent, 100), 8, load)
        timestep = f"fixed, {game.tick_rate:g} ticks/s" if game.timestep == "fixed" else game.timestep
        rows = {
            "Target": f"{game.fps:g} fps",
            "Reached": f"{stats.fps_mean:.2f} fps",
            "Timestep": timestep,
            "Late frames": f"{stats.late_frames}",
        }
        for row, (name, value) in enumerate(rows.items()):
            canvas.text(name, 410, 370 + 18 * row, 12, theme.DIM)
            canvas.text(value, 618, 370 + 18 * row, 12, theme.PAPER, anchor="topright")
