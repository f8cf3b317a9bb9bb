"""What the engine keeps for a sprite batch: its columns, and where the rows were one tick ago."""

from collections.abc import Sequence
from reprlib import repr as brief
from typing import Any

import numpy as np

from engine.core.arrays import Array
from engine.core.errors import EngineError
from engine.graphics.columns import Columns
from engine.graphics.image import ImageRegistry, registry_of
from engine.graphics.render.quads import WHITE, Frames, PreviousTick, Quads
from engine.graphics.sheet import Sheet, place_in_clip

_CROWD = 1000  # With fewer rows than this, looking at each row is quicker than looking at the sheet.
_UNSEEN_TICKS = 300
_BUILT_IN: dict[str, Array] = {
    "position": np.zeros(2, np.float32),
    "velocity": np.zeros(2, np.float32),
    "angle": np.array(0, np.float32),
    "scale": np.array(1, np.float32),
    "color": np.full(4, 255, np.uint8),
    "frame": np.array(0, np.int32),
    "_previous_position": np.zeros(2, np.float32),
    "_previous_angle": np.array(0, np.float32),
    "_clip_step": np.array(0, np.int32),
    "_ticks_shown": np.array(0, np.int32),
}


class BatchRows(Columns):
    def __init__(self, sheet: Sheet, registry: ImageRegistry, capacity: int, anchor: complex, flags: int) -> None:
        super().__init__(capacity)
        self.defaults.update(_BUILT_IN)
        self.sheet = sheet
        self.registry = registry
        self._entries = np.array([image.__engine__.entry for image in sheet], np.intp)
        self._anchor = anchor
        self._flags = flags
        self._settled = 0  # The rows before this one were there when the tick began, so they are interpolated.
        self._angles_remembered = False
        self._releases_seen = registry.releases
        self._used_at = registry.game_time.ticks
        self._is_followed = False
        self._note_use()

    def remove(self, rows: Any) -> None:
        gone = self._checked_rows(rows)
        if isinstance(gone, slice) or gone.dtype != bool:
            rows, gone = gone, np.zeros(self.count, bool)
            gone[rows] = True
        if gone.any():
            self._settled -= int(np.count_nonzero(gone[: self._settled]))
            self.keep(np.flatnonzero(~gone))

    def boxes(self) -> Array:
        frames, scale = self.used("frame"), self.used("scale")
        boxes = np.empty((4, self.count), np.float32)
        for axis, anchor in enumerate((self._anchor.real, self._anchor.imag)):
            sides = np.array([image.size[axis] for image in self.sheet], np.float32)
            side = sides[0] if frames is None else sides.take(self._checked_frames(frames))
            boxes[2 + axis] = side if scale is None else side * np.abs(scale)
            boxes[axis] = self.view("position")[:, axis] - anchor * boxes[2 + axis]
        return boxes.T

    def teleport(self, mask: Any, position: Any) -> None:
        rows = np.atleast_1d(np.arange(self.count)[self._checked_rows(mask)])
        self.assign("position", rows, position)
        self.view("_previous_position")[rows] = self.view("position")[rows]

    def animate(self, every: int, clip: str | Sequence[int] | None) -> None:
        chosen = self.sheet.clip(clip)
        order, frames = np.array(chosen.frames, np.int32), self._checked_frames(self.view("frame"))
        shown, steps = self.view("_ticks_shown"), self.view("_clip_step")
        shown += 1
        due = np.flatnonzero(shown >= every)
        # A clip may hold a frame twice, so each row knows its step. A row that was given a frame goes on from there.
        first_step = np.full(len(self.sheet), -1, np.int32)
        first_step[order[::-1]] = np.arange(len(order))[::-1]
        step = np.minimum(steps[due], len(order) - 1)
        step = np.where(order[step] == frames[due], step, first_step[frames[due]])
        steps[due] = place_in_clip(step + 1, len(order), chosen.loop)
        frames[due], shown[due] = order[steps[due]], 0

    def remember(self) -> None:
        """Note where the rows are, before a tick moves them."""
        # The batch of a state that has ended lives on until the collector finds it. It should cost nothing meanwhile.
        if self.registry.game_time.ticks - self._used_at > _UNSEEN_TICKS:
            self.registry.game_time.interpolated.discard(self)
            self._settled, self._is_followed = 0, False
        elif self.count:
            self._settled = self.count
            self.view("_previous_position")[:] = self.view("position")
            angle = self.used("angle")
            self._angles_remembered = angle is not None
            if angle is not None:
                self.view("_previous_angle")[:] = angle

    def quads(self, alpha: float) -> Quads:
        """The rows as they are to be drawn in a frame that lies `alpha` of the way through the last tick."""
        if self._releases_seen != self.registry.releases:
            for image in self.sheet:
                registry_of(image)  # This raises if the image has been released.
            self._releases_seen = self.registry.releases
        self._note_use()
        angle, scale, color, frames = map(self.used, ("angle", "scale", "color", "frame"))
        quads = Quads(
            _as_complex(self.view("position")),
            self._entries.item(0),
            0.0 if angle is None else angle,
            1 + 1j if scale is None else scale,
            self._anchor,
            WHITE if color is None else color.view(np.uint32)[:, 0],
            self._flags,
        )
        if frames is not None and len(frames) > max(_CROWD, 8 * len(self._entries)):
            quads.frames = Frames(self._checked_frames(frames), self._entries)
        elif frames is not None:
            quads.entry = self._entries.take(self._checked_frames(frames))
        if alpha < 1 and self._settled:
            previous_angle = self._previous("angle") if self._angles_remembered else None
            quads.previous = PreviousTick(_as_complex(self._previous("position")), previous_angle, 1 - alpha)
        return quads

    def _previous(self, name: str) -> Array:
        previous = self.view(f"_previous_{name}")
        if self._settled < self.count:  # A row that was added in the last tick appears where it is.
            previous[self._settled :] = self.view(name)[self._settled :]
        return previous

    def _note_use(self) -> None:
        self._used_at = self.registry.game_time.ticks
        if not self._is_followed:
            self._is_followed = True
            self.registry.game_time.interpolated.add(self)

    def _checked_frames(self, frames: Array) -> Array:
        unsigned = frames.view(np.uint32)  # A negative frame is then a very large one.
        if len(frames) and unsigned.item(row := unsigned.argmax()) >= len(self.sheet):
            raise EngineError(
                f"Row {row} of the batch has frame {frames[row]}, but its frames are 0 to {len(self.sheet) - 1}."
            )
        return frames

    def _checked_rows(self, rows: Any) -> Any:
        """Returns `rows` as something that can index a column."""
        if isinstance(rows, slice):
            return rows
        array = np.asarray(rows)
        if array.dtype == bool and array.shape == (self.count,):
            return array
        if array.dtype != bool and not array.size:
            return np.zeros(0, np.intp)
        if array.dtype.kind in "iu" and array.ndim <= 1 and -self.count <= array.min() <= array.max() < self.count:
            return array
        raise EngineError(
            f"The batch has {self.count} rows, so it takes that many booleans, or row numbers below it, "
            f"not {array.dtype} of shape {array.shape}: {brief(rows)}."
        )


def _as_complex(points: Array) -> Array:
    return points.view(np.complex64)[:, 0]
