"""How points of the world become points of a render target."""

from typing import NamedTuple

from engine.core.geometry import Rect

ROUNDING = 0.51
"""A backend adds this to an edge and then drops the fraction.

Games often put things at exactly half a pixel. The small extra keeps float32's errors from deciding those cases.
"""
STEP_ROUNDING = 1 - ROUNDING - 1e-6
"""The same for a distance that something has moved. A point that belongs on a whole pixel is still drawn there."""


def whole_steps(distance: complex) -> complex:
    """Round a distance that something has moved, in pixels."""
    return complex((distance.real + STEP_ROUNDING) // 1, (distance.imag + STEP_ROUNDING) // 1)


class View(NamedTuple):
    """A point of the world is drawn at `point * turn + shift`. Both are complex numbers, so `turn` also zooms."""

    turn: complex = 1 + 0j
    shift: complex = 0j

    def scaled(self, factor: float) -> "View":
        """The same view onto a target that is `factor` times as large."""
        return View(self.turn * factor, self.shift * factor)

    def area_shown(self, area: Rect) -> Rect:
        """The smallest upright area of the world that holds this area of the canvas."""
        if self.turn == 1:
            return Rect(area.x - self.shift.real, area.y - self.shift.imag, area.width, area.height)
        half = complex(area.width, area.height) / 2
        center = (complex(area.x, area.y) + half - self.shift) / self.turn
        a, b = half / self.turn, half.conjugate() / self.turn
        across, down = max(abs(a.real), abs(b.real)), max(abs(a.imag), abs(b.imag))
        return Rect(center.real - across, center.imag - down, 2 * across, 2 * down)


SCREEN = View()
"""The view without a camera."""
