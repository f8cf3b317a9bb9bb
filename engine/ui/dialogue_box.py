"""Where the parts of a dialogue box lie, and how they are drawn."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engine.core.color import Color, ColorLike
from engine.core.errors import EngineError
from engine.core.geometry import Rect, Vec2
from engine.graphics.canvas import Canvas
from engine.graphics.image import Image
from engine.graphics.text.rich import RichText
from engine.graphics.text.rich_layout import rich_lines
from engine.graphics.text.ruler import Ruler
from engine.ui.menu import Menu
from engine.ui.theme import Theme
from engine.ui.widgets import Button

_MOST_ROWS = 3
_WIDEST = 36  # This is in multiples of the text's size. Longer lines are hard to read.
_PANEL_ALPHA = 240


def theme_for(canvas_size: tuple[int, int]) -> Theme:
    """The sizes grow with the canvas. They stay multiples of 12, at which the bundled font is sharpest."""
    scale = max(min(canvas_size[0] // 320, canvas_size[1] // 180), 1)
    scale = min(scale, (scale + 3) // 2)
    return Theme(size=12 * scale, row_height=18 * scale, padding=6 * scale)


class DialogueBox:
    """The places depend only on the canvas's size and the theme's numbers, because pages and clicks rely on them."""

    def __init__(
        self, canvas: Canvas, theme: Theme, area: Rect | None, portrait: Image | None, values: Mapping[str, object]
    ) -> None:
        self.theme, self._portrait, self._values = theme, portrait, values
        self.ruler = Ruler(canvas.__engine__.queue.label_builder.typesetter, round(theme.size))
        self._canvas_size = canvas.size
        self._menu_area = Rect(0, 0, 0, 0)
        self._stroke = max(theme.size // 12, 1)
        self._area = area = area or self._default_area()
        padding = theme.padding
        top = padding + 2 * self._stroke  # The name reaches into the box.
        height = area.height - top - padding
        side = min(height, area.width // 4) if portrait else 0
        self._portrait_area = Rect(area.x + padding, area.y + top, side, height)
        left = area.x + padding + (side + padding if portrait else 2 * self._stroke)
        # The "more" mark has a column of its own, so it never covers a letter.
        self.text_area = Rect(left, area.y + top, area.right - padding - 8 * self._stroke - left, height)
        self.rows = int(height // self.ruler.line_height)
        if self.rows < 1 or self.text_area.width < theme.size:
            raise EngineError(
                f"A dialogue box of {area.width:g} x {area.height:g} pixels has no room for text of size {theme.size}. "
                "Give it a larger area, or a theme with a smaller size and padding."
            )

    def menu(self, choices: Sequence[RichText], choose: Callable[[int], object]) -> tuple[Menu, Vec2]:
        """Returns the menu and its place. It lies above the box, or below it if there is more room there."""
        theme, area, ruler, gap = self.theme, self._area, self.ruler, 6 * self._stroke
        widest = max(line.width for rich in choices for line in rich_lines(rich, ruler, ruler.line_height, None))
        width = max(min(max(widest, 3 * theme.size) + 2 * theme.padding, area.width - 2 * gap), 4 * theme.padding)
        above, below = area.y, self._canvas_size[1] - area.bottom
        rows = max(int((max(above, below) - 2 * gap) // theme.row_height), 1)
        buttons = [_Choice(self, rich, width, partial(choose, index)) for index, rich in enumerate(choices)]
        menu = Menu(buttons, width, rows=rows, theme=theme)
        y = area.y - gap - menu.height if above >= below else area.bottom + gap
        self._menu_area = Rect(area.right - width - 4 * self._stroke, max(y, 0), width, menu.height)
        return menu, Vec2(self._menu_area.x, self._menu_area.y)

    def draw(self, canvas: Canvas, name: str, page: str, reveal: int) -> None:
        self._draw_panel(canvas, self._area)
        if self._portrait:
            self._draw_portrait(canvas, self._portrait)
        if name:
            self._draw_name(canvas, name)
        (x, y, width, height), theme = self.text_area, self.theme
        size = self._fitting_size(canvas, page, width, height, width)
        canvas.text(page, x, y, size, theme.text, font=theme.font, wrap=width, markup=self._values, reveal=reveal)

    def draw_more_mark(self, canvas: Canvas, seconds: float) -> None:
        """A triangle that moves up and down. `seconds` is how long it has been shown."""
        unit, padding = self._stroke, self.theme.padding
        x = self._area.right - padding - 3 * unit
        y = self._area.bottom - padding - unit * (5 - abs(int(seconds * 8) % 4 - 2))
        canvas.polygon([(x - 4 * unit, y - unit), (x + 4 * unit, y - unit), (x, y + 4 * unit)], self.theme.accent)

    def draw_menu_panel(self, canvas: Canvas) -> None:
        (x, y, width, height), unit = self._menu_area, self._stroke
        self._draw_panel(canvas, Rect(x - 4 * unit, y - 4 * unit, width + 8 * unit, height + 8 * unit))

    def draw_line(self, canvas: Canvas, markup: str, x: float, y: float, width: float, color: ColorLike) -> None:
        """Draw a text that is not wrapped. x and y are the middle of its left edge."""
        size = self._fitting_size(canvas, markup, width, max(self.theme.row_height, self.ruler.line_height), None)
        canvas.text(markup, x, y, size, color, "left", self.theme.font, markup=self._values)

    def _default_area(self) -> Rect:
        (width, height), theme, line_height = self._canvas_size, self.theme, self.ruler.line_height
        margin, frame = 4 * self._stroke, 2 * theme.padding + 2 * self._stroke
        rows = min(max((0.45 * height - frame) // line_height, 1), _MOST_ROWS)
        wide, tall = min(width - 2 * margin, _WIDEST * theme.size), rows * line_height + frame
        return Rect((width - wide) // 2, height - margin - tall, wide, tall)

    def _fitting_size(self, canvas: Canvas, markup: str, width: float, height: float, wrap: float | None) -> float:
        """The ruler knows only the bundled font. A wider or taller font is drawn smaller, so that it still fits."""
        size = self.theme.size
        while size > self.theme.size / 2:
            needed = canvas.measure(markup, size, self.theme.font, wrap, self._values)
            if needed.x <= width and needed.y <= height:
                break
            size -= self._stroke
        return size

    def _draw_panel(self, canvas: Canvas, area: Rect) -> None:
        theme, unit = self.theme, self._stroke
        fill = Color.of(theme.background)._replace(a=_PANEL_ALPHA) if theme.panel is None else theme.panel
        canvas.rect(*area, fill, radius=4 * unit)
        canvas.rect(*area, theme.dim, outline=unit, radius=4 * unit)

    def _draw_portrait(self, canvas: Canvas, portrait: Image) -> None:
        area = self._portrait_area
        scale = min(area.width / portrait.width, area.height / portrait.height)
        if scale > 1 and not portrait.smooth:
            scale //= 1  # Pixel art needs all its pixels to have the same size.
        x, y = (area.width - portrait.width * scale) // 2, (area.height - portrait.height * scale) // 2
        canvas.image(portrait, area.x + x, area.y + y, scale=scale)

    def _draw_name(self, canvas: Canvas, name: str) -> None:
        theme, unit, height = self.theme, self._stroke, self.ruler.line_height
        x, y = self._area.x + theme.padding, max(self._area.y + 5 * unit - height, 0)
        width = min(theme.width_of(canvas, name) + 2 * theme.padding, self._area.width - 2 * theme.padding)
        canvas.rect(x, y, width, height, theme.accent, radius=3 * unit)
        with canvas.clip(x, y, width - theme.padding / 2, height):
            theme.write(canvas, name, x + theme.padding, y + height / 2 + unit, theme.on_accent)


class _Choice(Button):
    """A row that draws its own label, because the label can have colours and images."""

    def __init__(self, box: DialogueBox, rich: RichText, width: float, choose: Callable[[], object]) -> None:
        super().__init__("", choose)
        self._box, self._width = box, width
        self._colored, self._uncolored = (rich.as_markup(0, len(rich.text), keeps) for keeps in (True, False))

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        # The colours were chosen for the panel, and could be unreadable on the accent.
        markup = self._uncolored if menu.widgets[menu.focus] is self else self._colored
        padding = menu.theme.padding
        self._box.draw_line(canvas, markup, menu.x + padding, area.center.y, self._width - 2 * padding, color)
