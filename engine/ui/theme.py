"""How menus look."""

from dataclasses import dataclass

from engine.core.color import ColorLike
from engine.graphics.canvas import Canvas
from engine.graphics.text.glyphs import Font


@dataclass(frozen=True)
class Theme:
    """The bundled font is sharpest at multiples of 12."""

    font: Font | None = None
    size: int = 24
    row_height: int = 36
    padding: int = 10
    text: ColorLike = "#fff4e0"
    dim: ColorLike = "#9a93c7"
    accent: ColorLike = "#ffb454"
    on_accent: ColorLike = "#16142b"
    """For what is drawn on the row that has the focus."""
    background: ColorLike = "#16142b"
    panel: ColorLike | None = None
    """Behind a menu, for one that stands over a busy picture."""

    def write(self, canvas: Canvas, text: str, x: float, y: float, color: ColorLike, anchor: str = "left") -> None:
        canvas.text(text, x, y, self.size, color, anchor, self.font)

    def width_of(self, canvas: Canvas, text: str) -> float:
        return canvas.measure(text, self.size, self.font).x
