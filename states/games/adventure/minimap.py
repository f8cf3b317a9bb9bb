"""A small map in the corner, with marks on it. Its picture has one pixel for each cell."""

from typing import TYPE_CHECKING

from engine import Canvas, Rect

from ... import theme
from .style import FILES

if TYPE_CHECKING:
    from .area import Area


class Minimap:
    def __init__(self, area: "Area") -> None:
        self.area, self.picture = area, area.assets.image(FILES / f"{area.progress.map}_minimap.png")
        self.box = Rect(area.game.size[0] - self.picture.width - 5, 5, *self.picture.size)

    def draw(self, canvas: Canvas) -> None:
        area, (x, y, width, height) = self.area, self.box
        canvas.rect(x - 2, y - 2, width + 4, height + 4, theme.INK)
        canvas.rect(x - 1, y - 1, width + 2, height + 2, theme.DIM)
        canvas.image(self.picture, x, y)
        for group, color in (("usable", theme.TEAL), ("enemy", theme.CORAL)):
            for thing in area.world.group(group):
                self._mark(canvas, thing.box, 1, color)
        if area.game.ticks % 40 < 28:
            # If the goal is in the other map, the way to it is the door.
            goals = [placed for placed in area.level.objects if placed.name == area.progress.goal]
            self._mark(canvas, (goals or area.world.group("door"))[0].box, 3, theme.GOLD)
        self._mark(canvas, area.hero.box, 2, "white")

    def _mark(self, canvas: Canvas, box: Rect, side: int, color: str) -> None:
        column, row = self.area.level.cell_at(*box.center)
        canvas.rect(self.box.x + column - side // 2, self.box.y + row - side // 2, side, side, color)
