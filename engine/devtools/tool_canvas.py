"""Lets the overlay and the replay bar draw at a readable size, in a window of any size."""

from engine.graphics.canvas import Canvas
from engine.sdl.screen import Screen

LINE, MARGIN = 14, 4
BACKGROUND, TEXT_COLOR = "#16142be8", "#fff4e0"
_TEXT_SIZE = 12  # The bundled font is sharp only at whole multiples of this size.
_WINDOW_FOR_EACH_STEP = (640, 480)


def tool_scale(screen: Screen) -> int:
    """Return how many of the window's points lie along one unit of a `ToolCanvas`."""
    return max(min(side // step for side, step in zip(screen.window.size, _WINDOW_FOR_EACH_STEP, strict=True)), 1)


class ToolCanvas:
    """Covers the whole window, with the black bars beside the game, so that a narrow game leaves enough room."""

    def __init__(self, canvas: Canvas, screen: Screen) -> None:
        """`canvas` is the one that `Plugin.draw_on_window` gets."""
        self._canvas, self._scale, self._game_area = canvas, tool_scale(screen), screen.area_in_points
        self.width, self.height = (side / self._scale for side in screen.window.size)

    def rect(self, x: float, y: float, width: float, height: float, color: str) -> None:
        self._canvas.rect(*self._place(x, y), width * self._scale, height * self._scale, color)

    def text(self, text: str, x: float, y: float, color: str = TEXT_COLOR) -> None:
        self._canvas.text(text, *self._place(x, y), _TEXT_SIZE * self._scale, color)

    def text_width(self, text: str) -> float:
        return self._canvas.measure(text, _TEXT_SIZE * self._scale).x / self._scale

    def end_that_fits(self, text: str, width: float) -> str:
        """Return the text, with dots in place of as many of its first words as make it too wide."""
        shown = text
        while text and self.text_width(shown) > width:
            text = text.partition(" ")[2] or text[1:]
            shown = f"... {text}"
        return shown

    def _place(self, x: float, y: float) -> tuple[float, float]:
        return round(x * self._scale) - self._game_area.x, round(y * self._scale) - self._game_area.y
