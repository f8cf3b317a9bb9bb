"""Rounds a camera's shift to whole real pixels, so that things at rest in the world never shift against each other.

All values here are in real pixels. Objects move in whole pixels too: see `world/poses.py`.
"""

from engine.core.geometry import Rect
from engine.graphics.render.view import ROUNDING, whole_steps


class CameraRounding:
    """A camera that keeps up with its target takes each step in the same frame as the target does.

    The target then holds still on the screen. Only the picture depends on this record, and the game never does.
    """

    def __init__(self) -> None:
        self._lead: complex | None = None  # The part of a pixel that is added to the shift before it is rounded.

    @staticmethod
    def as_drawn(place: complex) -> complex:
        """The travel of a target that is no game object. Its steps are those that the backend's rounding makes."""
        return place + (2 * ROUNDING - 1) * (1 + 1j)

    def follow(self, shift: complex, travel: complex, step: complex, target_step: complex) -> None:
        """`travel` is the distance that is rounded to place the target. The steps are those of the last tick."""
        gap = -shift - travel
        lead = gap - whole_steps(gap)
        if self._lead is not None:
            jump, change = self.rounded(shift) + whole_steps(-shift - lead), step - target_step
            lead = complex(
                lead.real if _may_adapt(step.real, change.real, jump.real) else self._lead.real,
                lead.imag if _may_adapt(step.imag, change.imag, jump.imag) else self._lead.imag,
            )
        self._lead = lead

    def rounded(self, shift: complex) -> complex:
        return -whole_steps(-shift - (self._lead or 0))


def _may_adapt(step: float, gap_change: float, jump: float) -> bool:
    """Along one axis, whether the camera keeps up with its target, and a new lead would not make it step back."""
    return abs(gap_change) < abs(step) and jump * step >= 0


def kept_inside(shift: complex, bounds: Rect, zoom: float, viewport: Rect, pixel_scale: float) -> complex:
    """Correct a rounded shift that would show a row or a column of pixels from outside the bounds."""
    parts = [shift.real, shift.imag]
    for axis in (0, 1):
        start, end = ((edge * zoom + ROUNDING) // 1 for edge in (bounds[axis], bounds[axis] + bounds[axis + 2]))
        first, last = ((edge * pixel_scale + ROUNDING) // 1 for edge in (viewport[axis], sum(viewport[axis::2])))
        if end - start >= last - first:
            parts[axis] = min(max(parts[axis], last - end), first - start)
    return complex(*parts)
