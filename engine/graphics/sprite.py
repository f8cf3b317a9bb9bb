"""An animation with a counter of its own."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from engine.core import checks
from engine.core.numbering import Numbered
from engine.graphics.image import Image, ImageRecord
from engine.graphics.sheet import Sheet, as_sheet
from engine.timing.game_time import SLACK

DEFAULT_EVERY = 3


class Sprite(Numbered):
    """Shows the next frame every `every`th tick. Draw it like an image, or make it an object's `sprite`.

    With no `every` it follows the durations in the sheet's file, or takes 3 if there are none.
    It runs while the state that made it is on top. It reads the game's time and is never stepped,
    so thousands of sprites cost a tick nothing.
    """

    def __init__(self, frames: Sheet | Sequence[Image] | Image, every: int | None = None) -> None:
        self.sheet, registry = as_sheet(frames)
        self._images = self.sheet[:]
        self._stopwatch = registry.game_time.stopwatch
        self._every = self._checked_every(every)
        self._clip: str | Sequence[int] | None = None
        self.play(None, restart=True)

    @property
    def frame(self) -> int:
        """The index in the sheet of the image that shows now."""
        step = self._step()
        return self._order[step % len(self._order) if self._loop else min(step, len(self._order) - 1)]

    @property
    def image(self) -> Image:
        return self._images[self.frame]

    @property
    def pivot(self) -> tuple[float, float]:
        """The current frame's pivot, for `anchor=`. The top-left corner if the sheet's file gives none."""
        return self.sheet.pivots[self.frame]

    @property
    def clip(self) -> str | Sequence[int] | None:
        """What was last given to `play`."""
        return self._clip

    @property
    def finished(self) -> bool:
        """Whether a clip that does not loop has shown its last frame for that frame's whole time."""
        return not self._loop and self._step() >= len(self._order)

    @property
    def every(self) -> int | None:
        """Ticks for each frame, or None when following durations. Changing it keeps the current frame."""
        return self._every

    @every.setter
    def every(self, every: int | None) -> None:
        every = self._checked_every(every)
        if every != self._every:
            step, self._every = self._step(), every
            self._start_at(step)

    def play(self, clip: str | Sequence[int] | None, *, loop: bool | None = None, restart: bool = False) -> None:
        """Play a clip of the sheet by name, or these frame numbers, or with None all frames.

        Asking for the clip that is already playing changes nothing, so this can be called in every tick.
        """
        if not isinstance(clip, str | None):
            clip = self.sheet.clip(clip).frames
        if clip == self._clip and not restart:
            return
        chosen, durations = self.sheet.clip(clip), self.sheet.durations
        self._clip, self._order = clip, chosen.frames
        self._loop = chosen.loop if loop is None else loop
        self._ends = list(accumulate(durations[frame] for frame in self._order)) if durations else []
        self._start_at(0)

    @property
    def __engine__(self) -> ImageRecord:
        """To the canvas, a sprite is the image that it shows now."""
        return self.image.__engine__

    def _checked_every(self, every: int | None) -> int | None:
        if every is None:
            return None if self.sheet.durations else DEFAULT_EVERY
        return checks.whole("every", every, 1)

    def _step(self) -> int:
        """How many frames have gone by since the clip began."""
        if self._every:
            return (self._stopwatch.ticks - self._start_tick) // self._every
        laps, rest = divmod(self._stopwatch.seconds - self._start_second + SLACK, self._ends[-1])
        return int(laps) * len(self._ends) + bisect_right(self._ends, rest)

    def _start_at(self, step: int) -> None:
        laps, index = divmod(step, len(self._order))
        self._start_tick = self._stopwatch.ticks - step * (self._every or 0)
        if self._ends:
            self._start_second = self._stopwatch.seconds - laps * self._ends[-1] - [0, *self._ends][index]
