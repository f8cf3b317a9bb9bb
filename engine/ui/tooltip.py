"""Finds a place for a tooltip, and draws it there."""

from engine.core.geometry import Rect, Vec2
from engine.graphics.canvas import Canvas
from engine.ui.theme import Theme, line_width

_MOST_LETTERS = 13  # A line is at most as wide as this many Hangul syllables, unless the text then gets too tall.


def draw_tooltip(canvas: Canvas, text: str, theme: Theme, cell: Rect, menu: Rect, all_menus: list[Rect]) -> None:
    line = line_width(theme)
    padding = Vec2(4 * line, 2 * line)
    widest = max(canvas.width - 2 * padding.x, 1)
    for wrap in (min(_MOST_LETTERS * theme.size, widest), widest):
        size = canvas.measure(text, theme.size, theme.font, wrap) + padding * 2
        if size.y <= canvas.height / 2:
            break
    places = [*_places_around(menu, cell, size, 2 * line), *_places_around(cell, cell, size, 2 * line)]
    places = [_on_canvas(place, canvas) for place in places]
    box = min(places, key=lambda place: (place.overlaps(cell), sum(map(place.overlaps, all_menus))))
    canvas.rect(*box, theme.background, radius=2 * line)
    canvas.rect(*box, theme.dim, outline=line, radius=2 * line)
    canvas.text(text, box.x + padding.x, box.y + padding.y, theme.size, theme.text, font=theme.font, wrap=wrap)


def _places_around(area: Rect, cell: Rect, size: Vec2, gap: float) -> list[Rect]:
    """The four places beside an area that are in line with the cell. The nearest one to the cell comes first."""
    x, y = cell.center - size / 2
    by_distance = [
        (cell.y - area.y, Rect(x, area.y - gap - size.y, *size)),
        (area.bottom - cell.bottom, Rect(x, area.bottom + gap, *size)),
        (area.right - cell.right, Rect(area.right + gap, y, *size)),
        (cell.x - area.x, Rect(area.x - gap - size.x, y, *size)),
    ]
    return [place for _, place in sorted(by_distance, key=lambda entry: entry[0])]


def _on_canvas(box: Rect, canvas: Canvas) -> Rect:
    x, y = max(min(box.x, canvas.width - box.width), 0), max(min(box.y, canvas.height - box.height), 0)
    return box._replace(x=x // 1, y=y // 1)
