"""How menus look."""

from dataclasses import dataclass
from reprlib import repr as brief

from engine.core.color import ColorLike
from engine.core.errors import EngineError
from engine.graphics.canvas import Canvas
from engine.graphics.text.glyphs import Font


@dataclass(frozen=True)
class Theme:
    """The font, sizes and colours of a menu. Give only the values that you want to change, by name.

    Example:
        small = Theme(size=12, row_height=16, accent="#6fe3d0")
        self.world.spawn(Menu([Button("Quit", self.game.quit)], 120, theme=small), 100, 80)
    """

    font: Font | None = None
    """A font from `assets.font`. The default, None, means the engine's own font."""
    size: int = 24
    """The size of the text in pixels, 24 by default. The engine's own font is sharpest at multiples of 12."""
    row_height: int = 36
    """The height of each row in pixels, 36 by default."""
    padding: int = 10
    """The space at the left and right ends of each row in pixels, 10 by default."""
    text: ColorLike = "#fff4e0"
    """The colour of labels and values."""
    dim: ColorLike = "#9a93c7"
    """The colour of the scroll bar, of disabled widgets and of a tooltip's frame."""
    accent: ColorLike = "#ffb454"
    """The colour of the row that has the focus."""
    on_accent: ColorLike = "#16142b"
    """The colour of the label and value in the row that has the focus."""
    background: ColorLike = "#16142b"
    """The colour behind a tooltip. `SettingsState` fills the canvas with it."""
    panel: ColorLike | None = None
    """The colour of a rectangle behind the menu, which helps over a detailed picture. The default, None, draws none."""
    cell: ColorLike = "#353060"
    """The colour of slots, and of the other cells of a grid."""

    def write(self, canvas: Canvas, text: str, x: float, y: float, color: ColorLike, anchor: str = "left") -> None:
        """Draw text in the theme's font and size.

        Args:
            canvas: The canvas to draw on.
            text: The text to draw.
            x: The x of the anchor, in pixels.
            y: The y of the anchor, in pixels.
            color: The colour of the text.
            anchor: The point of the text that is placed at x, y. The default is the middle of its left edge.
        """
        canvas.text(text, x, y, self.size, color, anchor, self.font)

    def width_of(self, canvas: Canvas, text: str) -> float:
        """Return the width in pixels of a text in the theme's font and size.

        Args:
            canvas: The canvas that measures the text.
            text: The text to measure.
        """
        return canvas.measure(text, self.size, self.font).x


def menu_theme_for(canvas_width: float) -> Theme:
    """The theme of a menu that was given none."""
    return Theme() if canvas_width >= 480 else Theme(size=12, row_height=16, padding=5)


def line_width(theme: Theme) -> int:
    """The thickness of frames and gaps in pixels. It matches the strokes of the engine's own font."""
    return max(theme.size // 12, 1)


def checked_theme(theme: Theme | None) -> Theme | None:
    if theme is not None and not isinstance(theme, Theme):
        raise EngineError(f"theme must be a Theme, such as Theme(size=12), not {brief(theme)}.")
    return theme
