"""What the engine shows about online play: the waiting screen, and short notices over a match."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.words import Words
from engine.graphics.canvas import Canvas

if TYPE_CHECKING:
    from engine.loop.lobby import Lobby
    from engine.loop.online import Online

_BACKGROUND, _TEXT, _DIM, _ACCENT, _PROBLEM = "#16142b", "#fff4e0", "#9a93c7", "#ffb454", "#ff7a85"
_UNNOTICED_SECONDS = 0.5
_NEWS_SECONDS = 3
_LARGE_LINES = 3


def draw_waiting_screen(canvas: Canvas, lobby: Lobby, words: Words, seconds: float) -> None:
    canvas.clear(_BACKGROUND)
    large = 12 * min(max(min(canvas.width // 300, canvas.height // 170), 1), 4)
    small, middle, wrap = max(large - 12, 12), canvas.width / 2, canvas.width - large
    lines = [
        (words[line.text].format(**line.values), large if number < _LARGE_LINES and len(line.text) < 50 else small)
        for number, line in enumerate(lobby.lines())
    ]
    heights = [canvas.measure(text, size, wrap=wrap).y + size / 3 for text, size in lines]
    y = max((canvas.height - sum(heights) - 2 * large) / 2, 0)
    for number, ((text, size), height) in enumerate(zip(lines, heights, strict=True)):
        color = (_PROBLEM if lobby.failure else _ACCENT) if number == 0 else _TEXT if size == large else _DIM
        canvas.text(text, middle, y, size, color, "top", wrap=wrap, align="center")
        y += height
    for dot in () if lobby.failure else range(3):
        is_lit = int(seconds * 3) % 3 == dot
        canvas.circle(middle + (dot - 1) * large * 0.8, y + large * 0.7, large / 6, _ACCENT if is_lit else "#3d3568")
    hint = words["Press any key" if lobby.failure else "Esc: cancel"]
    canvas.text(hint, middle, canvas.height - small / 2, small, _DIM, "bottom")


def draw_match_notices(canvas: Canvas, online: Online, words: Words) -> None:
    now = online.now()
    lines = [words[text].format(number=player) for at, text, player in online.news if now - at < _NEWS_SECONDS]
    if online.peer and online.waiting_since is not None and now - online.waiting_since > _UNNOTICED_SECONDS:
        lines += (
            words["Waiting for player {number}"].format(number=player) for player in online.peer.lockstep.missing()
        )
    if lines:
        size, text = 12 * min(max(canvas.width // 400, 1), 3), "\n".join(lines)
        width, height = canvas.measure(text, size)
        canvas.rect((canvas.width - width) / 2 - size / 2, size, width + size, height + size / 2, f"{_BACKGROUND}e0")
        canvas.text(text, canvas.width / 2, size * 1.25, size, _ACCENT, "top", align="center")
