"""The bar at the bottom of the window while a replay plays."""

from engine.core.geometry import Rect
from engine.devtools.tool_canvas import BACKGROUND, LINE, MARGIN, ToolCanvas, tool_scale
from engine.graphics.canvas import Canvas
from engine.sdl.screen import Screen

_HELP = ("Space pause", "← → tick", "PgUp PgDn 5 s", "↑ ↓ speed", "Enter take over")
_TRACK_HEIGHT, _TRACK_ROOM = 4, 10
_CLICK_HEIGHT = 40


class ReplayBar:
    def __init__(self, screen: Screen, length: int) -> None:
        self._screen, self._length = screen, length

    def is_at(self, y: float) -> bool:
        """Return whether a click at this height on the canvas is meant for the bar."""
        bottom = self._screen.to_window(Rect(0, y, 1, 1), in_pixels=False).bottom
        return bottom >= self._screen.window.size[1] - _CLICK_HEIGHT * tool_scale(self._screen)

    def tick_at(self, x: float) -> int:
        """Return the tick under a point of the canvas. Beside the track, it lies outside the replay."""
        margin = MARGIN * tool_scale(self._screen)
        along = self._screen.to_window(Rect(x, 0, 1, 1), in_pixels=False).center.x - margin
        return round(along / max(self._screen.window.size[0] - 2 * margin, 1) * self._length)

    def draw(self, canvas: Canvas, tick: int, kept: range, status: str, with_help: bool) -> None:
        """`kept` holds the ticks that can be shown at once."""
        tools = ToolCanvas(canvas, self._screen)
        width, floor = max(tools.width - 2 * MARGIN, 1), tools.height - _TRACK_ROOM
        position = f"Replay  {tick:,} / {self._length:,}  {status}"
        if with_help:
            lines = [*_in_lines(tools, _HELP, width), position]
        else:
            lines = _in_lines(tools, (position, "(Space pauses)"), width)
        top = floor - LINE * len(lines) - 2
        tools.rect(0, top, tools.width, tools.height - top, BACKGROUND)
        for row, line in enumerate(lines):
            tools.text(line, MARGIN, top + LINE * row)
        step, track = width / max(self._length, 1), floor + 2
        tools.rect(MARGIN, track, width, _TRACK_HEIGHT, "#3d3568")
        tools.rect(MARGIN, track, step * tick, _TRACK_HEIGHT, "#ffb454")
        tools.rect(MARGIN + step * kept.start, track, step * max(len(kept) - 1, 0), _TRACK_HEIGHT, "#6fe3d0")
        tools.rect(MARGIN + step * tick - 1, track - 2, 2, _TRACK_HEIGHT + 4, "white")


def _in_lines(tools: ToolCanvas, phrases: tuple[str, ...], width: float) -> list[str]:
    """Put the phrases on as few lines as possible, and never break a line inside a phrase."""
    lines = [phrases[0]]
    for phrase in phrases[1:]:
        if tools.text_width(longer := f"{lines[-1]}   {phrase}") <= width:
            lines[-1] = longer
        else:
            lines.append(phrase)
    return lines
