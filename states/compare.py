"""Runs one scene under four pacings, and shows what each achieved and what it cost."""

import statistics
from collections.abc import Callable
from typing import NamedTuple

from engine import Canvas

from . import theme
from .scenery import Runner, Scenery
from .screen import Screen

COMPARED = ("naive", "busy", "lecture", "delay")
_COLORS = (theme.CORAL, theme.GOLD, theme.VIOLET, theme.TEAL)
_SETTLING_FRAMES = 2  # The frames around a switch belong to neither pacing, so they are not measured.


class Result(NamedTuple):
    pacing: str
    fps: float
    rate_error_percent: float
    jitter_ms: float
    """The standard deviation of the frame time."""
    cpu_percent: float


class Compare(Screen):
    """Each pacing runs for `seconds`, or for `frames` if that is given. `tell` receives progress and the table."""

    def __init__(
        self,
        seconds: float = 3.0,
        frames: int | None = None,
        tell: Callable[[str], object] = lambda line: None,
        quit_when_done: bool = False,
    ) -> None:
        self._seconds, self._frames = seconds, frames
        self._tell, self._quit_when_done = tell, quit_when_done

    def enter(self) -> None:
        super().enter()
        self.game.timestep = "lockstep"  # Each frame then has one update, so every frame is measured.
        self.world.spawn(Scenery(self.world.spawn(Runner(), x=272)))
        self.results: list[Result] = []
        self._begin_next()

    def resume(self, result: object) -> None:
        if not self.done:
            self._begin_next()  # The pause made this pacing's measurements wrong, so start it again.

    @property
    def done(self) -> bool:
        return len(self.results) == len(COMPARED)

    def update(self, dt: float) -> None:
        super().update(dt)
        if self.done:
            return
        stats = self.game.stats
        if self._settling:
            self._settling -= 1
            self._began, self._cpu_began = stats.seconds, stats.cpu_seconds
            return
        self._frame_ms.append(stats.frame_ms)
        if self._progress() >= 1 and len(self._frame_ms) >= 2:
            seconds = stats.seconds - self._began
            fps, cpu_percent = len(self._frame_ms) / seconds, 100 * (stats.cpu_seconds - self._cpu_began) / seconds
            error = 100 * (fps / self.game.fps - 1)
            self.results.append(Result(self.game.pacing, fps, error, statistics.pstdev(self._frame_ms), cpu_percent))
            self._finish() if self.done else self._begin_next()

    def table(self) -> str:
        lines = [f"{'pacing':<9}{'fps reached':>12}{'rate error':>13}{'jitter':>12}{'CPU':>9}"]
        lines += ["{:<9}{:>12.3f}{:>+12.3f}%{:>9.3f} ms{:>8.1f}%".format(*result) for result in self.results]
        return "\n".join(lines)

    def draw(self, canvas: Canvas) -> None:
        self._draw_chart(canvas) if self.done else self._draw_progress(canvas)
        theme.draw_keys(canvas, [("Esc", "back")])

    def _begin_next(self) -> None:
        self.game.pacing = COMPARED[len(self.results)]
        self._settling = _SETTLING_FRAMES
        self._frame_ms: list[float] = []
        self._tell(f"[{len(self.results) + 1}/{len(COMPARED)}] {self.game.pacing} at {self.game.fps:g} fps")

    def _finish(self) -> None:
        self._tell("\n" + self.table())
        if self._quit_when_done:
            self.game.quit()

    def _progress(self) -> float:
        if self._frames or not self._frame_ms:
            return len(self._frame_ms) / (self._frames or 1)
        return (self.game.stats.seconds - self._began) / self._seconds

    def _draw_progress(self, canvas: Canvas) -> None:
        canvas.clear(theme.INK)
        self.world.draw(canvas)
        canvas.text("Measuring four ways to wait", 320, 298, 24, theme.GOLD, anchor="top")
        for index, (pacing, color) in enumerate(zip(COMPARED, _COLORS, strict=True)):
            y, share = 342 + 26 * index, min(max(len(self.results) + self._progress() - index, 0), 1)
            canvas.text(pacing, 170, y, 12, theme.PAPER if share else theme.DIM, anchor="topright")
            canvas.rect(184, y + 4, 320, 10, theme.PANEL)
            canvas.rect(184, y + 4, 320 * share, 10, color)

    def _draw_chart(self, canvas: Canvas) -> None:
        theme.draw_heading(
            canvas,
            f"Four ways to aim for {self.game.fps:g} fps",
            "Measured just now on this machine. A good pacer reaches the target, holds it steady, "
            "and leaves the CPU to other programs.",
        )
        charts = [
            ("Frames per second reached", "{:.2f}"),
            ("Rate error (shorter is better)", "{:+.3f}%"),
            ("Jitter (shorter is better)", "{:.3f} ms"),
            ("CPU, of one core (shorter is better)", "{:.1f}%"),
        ]
        for index, (title, form) in enumerate(charts):
            x, y = 16 + 310 * (index % 2), 92 + 178 * (index // 2)
            theme.draw_panel(canvas, x, y, 298, 166, title)
            values = [float(result[index + 1]) for result in self.results]
            longest = max(map(abs, values)) or 1
            for row, (pacing, value, color) in enumerate(zip(COMPARED, values, _COLORS, strict=True)):
                top, length = y + 34 + 32 * row, max(140 * abs(value) / longest, 1)
                canvas.text(pacing, x + 62, top, 12, theme.PAPER, anchor="topright")
                canvas.rect(x + 70, top, length, 18, color)
                canvas.text(form.format(value), x + 76 + length, top, 12, color)
