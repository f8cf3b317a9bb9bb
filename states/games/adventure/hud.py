"""What is drawn over the map: hearts, coins, the next goal, the minimap and the boss's health."""

from typing import TYPE_CHECKING

from engine import Canvas

from ... import theme
from . import style
from .enemies import Boss
from .minimap import Minimap
from .progress import FULL_HEALTH

if TYPE_CHECKING:
    from .area import Area


class Hud:
    def __init__(self, area: "Area") -> None:
        self.area, self.minimap = area, Minimap(area)
        self.banner = 4.0  # This is the banner's alpha. The banner starts to fade when this has fallen to 1.
        area.tween(self, 2.4, banner=0)

    def draw(self, canvas: Canvas) -> None:
        area, progress = self.area, self.area.progress
        hearts = area.assets.sheet(style.FILES / "hearts.json")
        for heart in range(FULL_HEALTH // 2):
            halves = min(max(progress.health - 2 * heart, 0), 2)
            canvas.image(hearts[("empty", "half", "full")[halves]], 5 + 12 * heart, 5)
        canvas.image(style.icon(area, "coin"), 3, 17)
        style.caption(canvas, str(progress.count("coin")), 20, 25, "left")
        self.minimap.draw(canvas)
        if area.game.state is area and area.hero.in_control:  # The rest would show through menus and dialogue.
            self._draw_hints(canvas)

    def _draw_hints(self, canvas: Canvas) -> None:
        area, texts = self.area, self.area.texts
        if self.banner:
            style.heading(canvas, texts[area.progress.map], 58, alpha=self.banner)
        if thing := area.hero.nearest_usable():
            x, y = area.camera.to_screen(thing.box.center.x, min(thing.box.bottom, area.hero.box.bottom) - 24)
            key = area.input.label("confirm")
            width = canvas.measure(key, 12).x + 8
            canvas.rect(x - width / 2, y - 14, width, 14, theme.PAPER, radius=3)
            canvas.text(key, x, y - 7, 12, theme.INK, "center")

        boss = next((enemy for enemy in area.world.group("enemy") if isinstance(enemy, Boss)), None)
        if boss and boss.is_awake:
            style.caption(canvas, texts["boss"], 160, 168, "bottom")
            canvas.rect(98, 168, 124, 8, theme.DIM)
            canvas.rect(99, 169, 122, 6, theme.INK)
            canvas.rect(100, 170, 120 * boss.health / boss.full_health, 4, theme.CORAL)
            return
        canvas.rect(0, 165, 320, 15, style.SHADE)
        canvas.text(texts[f"to {area.progress.goal}"], 5, 172, 12, theme.GOLD, "left")
        if not area.progress.done:
            keys = texts["keys"].format(confirm=area.input.label("confirm"), bag=area.input.label("bag"))
            canvas.text(keys, 315, 172, 12, theme.PAPER, "right")
