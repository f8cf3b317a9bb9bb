"""An animation with a counter of its own."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from engine.core import checks
from engine.core.numbering import Numbered
from engine.graphics.image import Image, ImageRecord
from engine.graphics.sheet import DEFAULT_EVERY, Sheet, as_sheet, place_in_clip
from engine.timing.game_time import SLACK


class Sprite(Numbered):
    """An animation. Draw it like an image, or make it an object's `sprite`.

    It runs while the state that made it is on top. It works out its frame from the game's time, so a game never has
    to step it, and thousands of sprites cost a tick nothing.

    Example:
        ```python
        class Play(State):
            def enter(self):
                frames = [self.assets.blank(16, 16, color) for color in ("red", "yellow")]
                self.flame = Sprite(frames, every=6)

            def draw(self, canvas):
                canvas.image(self.flame, 100, 100)
        ```
    """

    def __init__(self, frames: Sheet | Sequence[Image] | Image, every: int | None = None) -> None:
        """Start playing all frames, in a loop.

        Args:
            frames: A sheet, a list of images, or one image.
            every: How many ticks each frame shows for. By default the sprite follows the durations in the sheet's
                file, or takes 3 if there are none.
        """
        sheet, registry = as_sheet(frames)
        self.sheet = sheet
        """The sheet whose frames it shows."""
        self.__images = self.sheet[:]
        self.__stopwatch = registry.game_time.stopwatch
        self.__every = self.__checked_every(every)
        self.__clip: str | Sequence[int] | None = None
        self.__loop = True
        self.play(None, restart=True)

    @property
    def frame(self) -> int:
        """The index in the sheet of the image that shows now."""
        frame: int = self.__order[place_in_clip(self.__step(), len(self.__order), self.__loop)]
        return frame

    @property
    def image(self) -> Image:
        """The image that shows now."""
        return self.__images[self.frame]

    @property
    def pivot(self) -> tuple[float, float]:
        """The current frame's pivot, for `anchor=`. It is the top-left corner if the sheet's file gives none."""
        return self.sheet.pivots[self.frame]

    @property
    def clip(self) -> str | Sequence[int] | None:
        """What was last given to `play`."""
        return self.__clip

    @property
    def finished(self) -> bool:
        """Whether a clip that does not loop has shown its last frame for that frame's whole time."""
        return not self.__loop and self.__step() >= len(self.__order)

    @property
    def every(self) -> int | None:
        """How many ticks each frame shows for, or None while the file's durations apply. It can be set."""
        return self.__every

    @every.setter
    def every(self, every: int | None) -> None:
        every = self.__checked_every(every)
        if every != self.__every:
            step, self.__every = self.__step(), every
            self.__start_at(step)

    def play(self, clip: str | Sequence[int] | None, *, loop: bool | None = None, restart: bool = False) -> None:
        """Switch to another animation. The one that is playing does not start again, so any tick may call this.

        Args:
            clip: The name of one of the sheet's clips, a list of frame numbers, or None for all frames.
            loop: Whether to start again at the end. By default the clip decides. For the clip that is playing, it
                applies from the frame that shows now, and None changes nothing.
            restart: Whether to go back to the first frame even if this clip is playing already.

        Raises:
            EngineError: The sheet has no such clip or frame.
        """
        if not isinstance(clip, str | None):
            clip = self.sheet.clip(clip).frames
        if clip == self.__clip and not restart:
            if loop is not None and bool(loop) != bool(self.__loop):
                self.__set_loop(loop)
            return
        chosen, durations = self.sheet.clip(clip), self.sheet.durations
        self.__clip, self.__order = clip, chosen.frames
        self.__loop = chosen.loop if loop is None else loop
        self.__ends = list(accumulate(durations[frame] for frame in self.__order)) if durations else []
        self.__start_at(0)

    @property
    def __engine__(self) -> ImageRecord:
        """To the canvas, a sprite is the image that it shows now."""
        return self.image.__engine__

    def __checked_every(self, every: int | None) -> int | None:
        if every is None:
            return None if self.sheet.durations else DEFAULT_EVERY
        return checks.whole("every", every, 1)

    def __set_loop(self, loop: bool) -> None:
        """The frame that shows stays, so a loop that is told to stop plays to its end first."""
        step, length = self.__step(), len(self.__order)
        if step >= length:
            self.__start_at(place_in_clip(step, length, self.__loop))
        self.__loop = loop

    def __step(self) -> int:
        """How many frames have gone by since the clip began."""
        if self.__every:
            return (self.__stopwatch.ticks - self.__start_tick) // self.__every
        laps, rest = divmod(self.__stopwatch.seconds - self.__start_second + SLACK, self.__ends[-1])
        return int(laps) * len(self.__ends) + bisect_right(self.__ends, rest)

    def __start_at(self, step: int) -> None:
        laps, index = divmod(step, len(self.__order))
        self.__start_tick = self.__stopwatch.ticks - step * (self.__every or 0)
        if self.__ends:
            self.__start_second = self.__stopwatch.seconds - laps * self.__ends[-1] - [0, *self.__ends][index]
