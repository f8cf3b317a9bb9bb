"""Without a GPU, keeps the picture of the first thing in a frame while it only scrolls, as a map's ground does."""

import math
from collections.abc import Callable

from engine.core.color import Color
from engine.core.geometry import Rect
from engine.graphics.painter import Painter
from engine.graphics.quads import View
from engine.sdl.renderer import Renderer, Texture

_AHEAD = 192  # pixels painted beyond the side that the view moves to


class Backdrop:
    """It is painted on the very colour that the canvas was cleared to, so its pixels are those of drawing afresh."""

    def __init__(self, renderer: Renderer, painter: Painter) -> None:
        self._renderer = renderer
        self._painter = painter
        self._textures: list[Texture] = []  # the picture, and a spare one to shift it into
        self._key: object = None
        self._area: Rect | None = None  # of the world, that the picture holds

    def draw(self, paint: Callable[[], None], key: object, origin: complex) -> None:
        """Needs `painter.blank_color`. `paint` draws on whole pixels around 0, 0, the same for as long as `key` is."""
        painter, color = self._painter, self._painter.blank_color
        assert color
        shift = painter.view.shift + origin
        shown = Rect(-math.floor(shift.real + 0.5), -math.floor(shift.imag + 0.5), *painter.size)
        if (key, color, painter.size) != self._key:  # what changes in every frame is not worth keeping
            self._key, self._area = (key, color, painter.size), None
            with painter.viewing(View(1, -complex(shown.x, shown.y)), False):
                paint()
            return
        if self._area is None or self._area.intersection(shown) != shown:
            self._area = self._moved(paint, color, shown)
        painter.cover(self._textures[0], _within(self._area, shown))

    def _moved(self, paint: Callable[[], None], color: Color, shown: Rect) -> Rect:
        """Shift what is still of use, and paint the rest. Returns the new area."""
        old, self._area = self._area, None  # in case painting fails
        self._fit_textures()
        if old is None or not old.overlaps(shown):
            area, missing = shown, [shown]
        else:
            x, width = _followed(old.x, old.width, shown.x, shown.width)
            y, height = _followed(old.y, old.height, shown.y, shown.height)
            area = Rect(x, y, width, height)
            kept = area.intersection(old)
            missing = [
                Rect(x if x < kept.x else kept.right, y, width - kept.width, height),
                Rect(kept.x, y if y < kept.y else kept.bottom, kept.width, height - kept.height),
            ]
            self._textures.reverse()
            self._renderer.set_target(self._textures[0])
            self._renderer.copy(self._textures[1], _within(area, kept), _within(old, kept))
        for strip in missing:
            if strip.width and strip.height:
                view = View(1, -complex(area.x, area.y))
                with self._painter.onto(self._textures[0], view, Rect(*_within(area, strip))):
                    self._painter.clear(color)
                    paint()
                    self._painter.flush()
        return area

    def _fit_textures(self) -> None:
        width, height = self._painter.size
        size = (width + _AHEAD | 1, height + _AHEAD)  # at an even width SDL copies past the cache, which slows the rest
        self._textures = [
            self._renderer.fitted(texture, size, target=True, opaque=True) for texture in self._textures or (None, None)
        ]


def _followed(start: float, length: float, shown_start: float, shown_length: float) -> tuple[float, float]:
    """Along one axis, the start and length of a stretch that holds what is shown."""
    if shown_start < start:
        return shown_start - _AHEAD, shown_length + _AHEAD
    if shown_start + shown_length > start + length:
        return shown_start, shown_length + _AHEAD
    return start, length


def _within(area: Rect, part: Rect) -> list[int]:
    return [int(part.x - area.x), int(part.y - area.y), int(part.width), int(part.height)]
