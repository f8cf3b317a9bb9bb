"""How points of the world become points of a render target."""

from typing import NamedTuple

from engine.core.geometry import Rect


class View(NamedTuple):
    """A point of the world is drawn at `point * turn + shift`. Both are complex numbers, so `turn` also zooms."""

    turn: complex = 1 + 0j
    shift: complex = 0j

    def scaled(self, factor: float) -> "View":
        """The same view onto a target that is `factor` times as large."""
        return View(self.turn * factor, self.shift * factor)

    def area_shown(self, area: Rect) -> Rect:
        """The smallest upright area of the world that holds this area of the canvas."""
        half = complex(area.width, area.height) / 2
        center = (complex(area.x, area.y) + half - self.shift) / self.turn
        a, b = half / self.turn, half.conjugate() / self.turn
        across, down = max(abs(a.real), abs(b.real)), max(abs(a.imag), abs(b.imag))
        return Rect(center.real - across, center.imag - down, 2 * across, 2 * down)


SCREEN = View()
"""The view without a camera."""
