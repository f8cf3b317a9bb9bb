"""Draws the messages of `--watch` over the game. They are measured in the window's points, and not in the canvas's."""

from engine.graphics.canvas import Canvas

_FONT_SIZE = 12  # The bundled font is sharp at whole multiples of this size.
_MOST_LETTERS = 400
_BACKGROUND = "#16142bf0"


def draw_error(canvas: Canvas, place: str, source: str, message: str, advice: str) -> None:
    if len(message) > _MOST_LETTERS:
        message = message[:_MOST_LETTERS] + "..."
    rows = [(place, "#ffb454"), (source[:_MOST_LETTERS], "white"), (message, "#ff8f8f"), (advice, "#b9b3e6")]
    _draw_rows(canvas, [row for row in rows if row[0]], at_bottom=False)


def draw_notice(canvas: Canvas, notice: str) -> None:
    _draw_rows(canvas, [(notice, "#ffb454")], at_bottom=True)


def _draw_rows(canvas: Canvas, rows: list[tuple[str, str]], at_bottom: bool) -> None:
    size = _FONT_SIZE * max(1, min(canvas.width // 600, canvas.height // 320))
    margin = size // 3
    wrap = max(canvas.width - 2 * margin, size)
    heights = [canvas.measure(text, size, wrap=wrap).y + margin for text, _ in rows]
    top = max(canvas.height - sum(heights) - margin, 0) if at_bottom else 0
    canvas.rect(0, top, canvas.width, sum(heights) + margin, _BACKGROUND)
    for (text, color), height in zip(rows, heights, strict=True):
        canvas.text(text, margin, top + margin, size, color, wrap=wrap)
        top += height
