"""Works out how loud a sound in the world is, and from which side it comes. This is `at=` of `audio.play`.

It only reads the objects and cameras, and the game cannot read its results. Points are complex numbers, x + yj.
"""

from __future__ import annotations

import math
from contextlib import suppress
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any

from engine.core import checks
from engine.core.errors import EngineError

if TYPE_CHECKING:
    from engine.graphics.camera import Camera
    from engine.world.world import World

_PAN_AT_EDGE = 0.7  # A sound that can be seen is heard in both ears.
_SMALLEST_LISTENER = 1 / 3  # A viewport with less than this share of the largest one's area is taken for a minimap.


class Placement:
    def __init__(self, at: Any, top_state: Any, loops: bool = False) -> None:
        is_point = isinstance(at, tuple) or not (hasattr(at, "x") and hasattr(at, "y"))
        if is_point and (isinstance(at, str) or not hasattr(at, "__len__")):
            raise EngineError(f"at must be an object with x and y, or a point such as (40, 90), not {brief(at)}.")
        self._point = complex(*checks.numbers("at", at)) if is_point else _middle_of(at)
        self._target = None if is_point or not getattr(at, "alive", True) else at
        is_in_a_world = hasattr(self._target, "__engine__") and hasattr(self._target, "world")
        if not is_in_a_world and top_state is None:
            raise EngineError("at needs a camera, but there is no state yet. Play the sound in a state's enter.")
        self._world: World | None = (at if is_in_a_world else top_state).world
        self._loops = loops
        self.gain, self.pan = 1.0, 0.0

    def update(self) -> None:
        if self._world is None:
            return
        # This runs only where the sound is heard. An error here would end one run of a game and not another.
        with suppress(EngineError, AttributeError):
            if (target := self._target) is not None:
                # A destroyed object may be spawned again somewhere else, and its old sound must not go with it.
                self._target = target if getattr(target, "alive", True) else None
                self._point = _middle_of(target)
        with suppress(EngineError):
            self.gain, self.pan = _heard_by_all(self._world.__engine__.cameras(), self._point)
        state = self._world.__engine__.state
        if self._loops and state.game.state is not state:
            self.gain = 0.0  # What makes the sound stands still while another state is on top.

    def note_exit(self, state: object) -> None:
        """If the sound is in this state's world, it keeps its last gain and pan, and lets go of the world."""
        if self._world is not None and self._world.__engine__.state is state:
            self._world = self._target = None


def _middle_of(target: Any) -> complex:
    size = getattr(target, "size", None)
    width, height = checks.numbers("at.size", size) if hasattr(size, "__len__") else (0, 0)
    return complex(checks.number("at.x", target.x) + width / 2, checks.number("at.y", target.y) + height / 2)


def _heard_by_all(cameras: list[Camera], point: complex) -> tuple[float, float]:
    """The loudest camera gives the gain. The pans are blended, so that a sound does not jump between two cameras."""
    areas = [camera.viewport.width * camera.viewport.height for camera in cameras]
    least = max(areas) * _SMALLEST_LISTENER
    large = [camera for camera, area in zip(cameras, areas, strict=True) if area >= least]
    heard = [_heard_by(camera, point) for camera in large if camera.__engine__.is_in_use(large)]
    total = sum(gain for gain, _ in heard)
    return max(gain for gain, _ in heard), sum(gain * pan for gain, pan in heard) / total if total else 0.0


def _heard_by(camera: Camera, point: complex) -> tuple[float, float]:
    """The gain is 1 inside the view. It reaches 0 as far outside the view as the view's longer side is long."""
    x, y, width, height = camera.viewport
    offset = camera.__engine__.to_screen(point) - complex(x + width / 2, y + height / 2)
    outside = math.hypot(max(abs(offset.real) - width / 2, 0), max(abs(offset.imag) - height / 2, 0))
    nearness = max(1 - outside / max(width, height), 0)
    return nearness * nearness, min(max(_PAN_AT_EDGE * offset.real / (width / 2), -1), 1)
