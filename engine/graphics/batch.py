"""Thousands of sprites as numpy columns, with no Python for each sprite."""

from collections.abc import Sequence
from reprlib import repr as brief
from typing import Any

import numpy as np

from engine.core import checks
from engine.core.arrays import Array
from engine.core.color import Color
from engine.core.errors import EngineError
from engine.graphics.columns import MAX_ROWS, Columns
from engine.graphics.image import Image, registry_of
from engine.graphics.render.quads import WHITE, Quads
from engine.graphics.sheet import Sheet, as_sheet
from engine.graphics.style import Anchor, anchor_point, blend_flags

_CROWD = 1000  # rows; with fewer, looking at each is quicker than looking at the sheet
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


class SpriteBatch:
    """Each column is a writable array of the live rows: `batch.position += batch.velocity * dt`.

    Rows keep their order, which is the drawing order. Take a column afresh after `add` or `remove`.
    """

    position: Array
    velocity: Array
    angle: Array
    scale: Array
    color: Array
    frame: Array

    def __init__(
        self,
        frames: Image | Sheet | Sequence[Image],
        capacity: int = 256,
        *,
        anchor: Anchor = "topleft",
        blend: str = "normal",
    ) -> None:
        self._sheet, self._registry = as_sheet(frames)
        self._entries = np.array([image.__engine__.entry for image in self._sheet], np.intp)
        self._anchor = complex(*anchor_point(anchor))
        self._flags = blend_flags(blend)
        self._columns = Columns(checks.whole("capacity", capacity, 0, MAX_ROWS))
        self._columns.defaults.update(_BUILT_IN)
        self._settled = 0  # the rows before this one were there when the tick began, so they interpolate
        self._angles_remembered = False
        self._releases_seen = self._registry.releases
        self._note_use()

    def __len__(self) -> int:
        return self._columns.count

    def __getattr__(self, name: str) -> Array:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._columns.view(name)

    def __setattr__(self, name: str, value: Any) -> None:
        # Subclasses are free to have attributes; on a plain batch a new name can only be a slip.
        is_column = not name.startswith("_") and (
            type(self) is SpriteBatch or ("_columns" in vars(self) and name in self._columns.defaults)
        )
        if not is_column:
            super().__setattr__(name, value)
        elif value is not self._columns.view(name):  # `+=` hands back the column itself
            self._columns.assign(name, ..., self._spelled_out(name, value))

    def add_column(self, name: str, default: Any = 0.0) -> None:
        """A column of your own, whose type and shape are those of `default`: 0.0, 0, False, (0.0, 0.0)..."""
        usable = isinstance(name, str) and name.isidentifier() and not name.startswith("_") and name != "count"
        if not usable or name in self._columns.defaults or hasattr(type(self), name):
            raise EngineError(f"{brief(name)} cannot name a new column: it is taken, or not a plain name.")
        cell = np.array(default)
        if cell.dtype.kind not in "biuf":
            raise EngineError(f"A column holds numbers or booleans, so its default cannot be {brief(default)}.")
        self._columns.defaults[name] = cell

    def add(self, count: int | None = None, **columns: Any) -> slice:
        """Add rows and return where they are. Each column takes one value for all, or one for each."""
        table = self._columns
        values = {name: table.converted(name, self._spelled_out(name, value)) for name, value in columns.items()}
        counts = {name: rows for name, array in values.items() if (rows := table.row_count(name, array)) is not None}
        if count is not None:
            counts["count"] = checks.whole("count", count, 0, MAX_ROWS)
        if len(set(counts.values())) > 1:
            raise EngineError(f"add was given different numbers of rows: {counts}. Make them equal.")
        return table.append(next(iter(counts.values()), 1), values)

    def remove(self, mask: Any) -> None:
        """Remove the rows where `mask` is true. Row numbers, or a slice, do as well."""
        gone = self._checked_rows(mask)
        if isinstance(gone, slice) or gone.dtype != bool:
            rows, gone = gone, np.zeros(len(self), bool)
            gone[rows] = True
        if gone.any():
            self._settled -= int(np.count_nonzero(gone[: self._settled]))
            self._columns.keep(np.flatnonzero(~gone))

    def cull(self, area: Sequence[float]) -> None:
        """Remove the rows that lie wholly outside `area` (x, y, width, height)."""
        x, y, width, height = checks.numbers("area", area, 4)
        left, top, box_width, box_height = self.boxes.T
        self.remove((left + box_width < x) | (left > x + width) | (top + box_height < y) | (top > y + height))

    @property
    def boxes(self) -> Array:
        """Each row's x, y, width and height, after its anchor and scale but without its angle."""
        frames, scale = self._columns.used("frame"), self._columns.used("scale")
        boxes = np.empty((4, len(self)), np.float32)
        for axis, anchor in enumerate((self._anchor.real, self._anchor.imag)):
            sides = np.array([image.size[axis] for image in self._sheet], np.float32)
            side = sides[0] if frames is None else sides.take(self._checked_frames(frames))
            boxes[2 + axis] = side if scale is None else side * np.abs(scale)
            boxes[axis] = self.position[:, axis] - anchor * boxes[2 + axis]
        return boxes.T

    def teleport(self, mask: Any, position: Any) -> None:
        """Move rows with no glide from where they were."""
        rows = np.atleast_1d(np.arange(len(self))[self._checked_rows(mask)])
        self._columns.assign("position", rows, position)
        self._columns.view("_previous_position")[rows] = self.position[rows]

    def animate(self, every: int = 3, clip: str | Sequence[int] | None = None) -> None:
        """Call once a tick: each row shows the clip's next frame on every `every`th call since it was added."""
        chosen, every = self._sheet.clip(clip), checks.whole("every", every, 1)
        order, frames = np.array(chosen.frames, np.int32), self._checked_frames(self.frame)
        shown, steps = self._columns.view("_ticks_shown"), self._columns.view("_clip_step")
        shown += 1
        due = np.flatnonzero(shown >= every)
        # A clip may hold a frame twice, so each row knows its step. One that was given a frame goes on from there.
        first_step = np.full(len(self._sheet), -1, np.int32)
        first_step[order[::-1]] = np.arange(len(order))[::-1]
        step = np.minimum(steps[due], len(order) - 1)
        step = np.where(order[step] == frames[due], step, first_step[frames[due]]) + 1
        steps[due] = step % len(order) if chosen.loop else np.minimum(step, len(order) - 1)
        frames[due], shown[due] = order[steps[due]], 0

    def _note_use(self) -> None:
        self._used_at = self._registry.game_time.ticks
        self._registry.game_time.interpolated.add(self)

    def _remember(self) -> None:
        # One from a state that has ended lives on until the collector finds it, and should cost nothing meanwhile.
        if self._registry.game_time.ticks - self._used_at > _UNSEEN_TICKS:
            self._registry.game_time.interpolated.discard(self)
            self._settled = 0
            return
        if not self._columns.count:
            return
        self._settled = self._columns.count
        self._columns.view("_previous_position")[:] = self.position
        angle = self._columns.used("angle")
        self._angles_remembered = angle is not None
        if angle is not None:
            self._columns.view("_previous_angle")[:] = angle

    def _quads(self, alpha: float) -> Quads:
        if self._releases_seen != self._registry.releases:
            for image in self._sheet:
                registry_of(image)
            self._releases_seen = self._registry.releases
        self._note_use()
        used = self._columns.used
        position, angle, scale, color, frames = (
            self.position,
            used("angle"),
            used("scale"),
            used("color"),
            used("frame"),
        )
        if alpha < 1 and self._settled:
            with np.errstate(all="ignore"):
                position = position - self._change("position") * np.float32(1 - alpha)
                if angle is not None and self._angles_remembered:
                    turned = self._change("angle")
                    turned -= 360 * np.rint(turned / 360)  # the short way round
                    angle = angle - turned * np.float32(1 - alpha)
        entry: Any = self._entries.item(0)
        among = None
        if frames is not None and len(frames) > max(_CROWD, 8 * len(self._entries)):
            entry, among = self._checked_frames(frames), self._entries
        elif frames is not None:
            entry = self._entries.take(self._checked_frames(frames))
        return Quads(
            position.view(np.complex64)[:, 0],
            entry,
            0.0 if angle is None else angle,
            1 + 1j if scale is None else scale,
            self._anchor,
            WHITE if color is None else color.view(np.uint32)[:, 0],
            self._flags,
            among,
        )

    def _change(self, name: str) -> Array:
        change: Array = self._columns.view(name) - self._columns.view(f"_previous_{name}")
        change[self._settled :] = 0
        return change

    def _checked_frames(self, frames: Array) -> Array:
        if len(frames) and frames.view(np.uint32).max() >= len(self._sheet):
            row = int(np.argmax(frames.view(np.uint32) >= len(self._sheet)))
            raise EngineError(
                f"Row {row} of the batch has frame {frames[row]}, but its frames are 0 to {len(self._sheet) - 1}."
            )
        return frames

    def _checked_rows(self, rows: Any) -> Any:
        """`rows` as something that can index a column."""
        if isinstance(rows, slice):
            return rows
        array = np.asarray(rows)
        if array.dtype == bool and array.shape == (len(self),):
            return array
        if array.dtype != bool and not array.size:
            return np.zeros(0, np.intp)
        if array.dtype.kind in "iu" and array.ndim <= 1 and -len(self) <= array.min() <= array.max() < len(self):
            return array
        raise EngineError(
            f"The batch has {len(self)} rows, so it takes that many booleans, or row numbers below it, "
            f"not {array.dtype} of shape {array.shape}: {brief(rows)}."
        )

    @staticmethod
    def _spelled_out(name: str, value: Any) -> Any:
        """Colours may be names, or lack their alpha."""
        if name != "color":
            return value
        if isinstance(value, str):
            return Color.of(value)
        if isinstance(value, list | tuple):
            is_one = bool(value) and np.isscalar(value[0]) and not isinstance(value[0], str)
            return Color.of(value) if is_one else np.array([Color.of(color) for color in value]).reshape(-1, 4)
        if isinstance(value, np.ndarray) and value.shape[-1:] == (3,):
            return np.concatenate([value, np.full((*value.shape[:-1], 1), 255)], axis=-1)
        return value
