"""Four ways to read a key, and three ways to measure the frame rate."""

from collections import deque

from engine import Canvas

from .. import theme
from ..screen import Screen

GRACE = 0.1  # This is in seconds. Nobody presses two keys in exactly the same tick.
SHOWN_SECONDS, PIXELS_PER_SECOND = 4, 100
STYLES = {
    "held": ("in every tick: walking", theme.TEAL),
    "pressed": ("once: a punch", theme.GOLD),
    "repeated": ("then steadily: a menu", theme.VIOLET),
    "chord": ("Z with X: a special move", theme.CORAL),
    "alone": ("Z, once X is too late", theme.PAPER),
}


class InputsLesson(Screen):
    def enter(self) -> None:
        super().enter()
        self.time = 0.0
        self.counts = dict.fromkeys(STYLES, 0)
        self.marks: deque[tuple[float, int, str]] = deque()

    def update(self, dt: float) -> None:
        super().update(dt)
        self.steer_fps()
        self.time += dt
        answers = {
            "held": self.input.held("z"),
            "pressed": self.input.pressed("z"),
            "repeated": self.input.repeated("z", delay=0.4, interval=0.15),
            "chord": self.input.chord("z", "x", within=GRACE),
            "alone": self.input.alone("z", "x", within=GRACE),
        }
        for row, (style, is_true) in enumerate(answers.items()):
            if is_true:
                self.counts[style] += 1
                self.marks.append((self.time, row, STYLES[style][1]))
        while self.marks and self.time - self.marks[0][0] > SHOWN_SECONDS:
            self.marks.popleft()

    def fingerprint(self) -> object:
        return self.counts

    def draw(self, canvas: Canvas) -> None:
        theme.draw_heading(
            canvas,
            "Ways to read a key",
            "Tap Z, hold it, then press it together with X. Each row marks the ticks in which its question "
            "was answered with yes. Even at 10 fps, the quickest tap is not lost.",
        )
        for row, (style, (use, color)) in enumerate(STYLES.items()):
            y = 92 + 55 * row
            theme.draw_panel(canvas, 200, y, 424, 47)
            canvas.text(style, 16, y - 2, 24, color)
            canvas.text(self.counts[style], 190, y + 6, 12, color, anchor="topright")
            canvas.text(use, 16, y + 28, 12, theme.DIM)
        for time, row, color in self.marks:
            canvas.rect(612 - (self.time - time) * PIXELS_PER_SECOND, 102 + 55 * row, 2, 27, color)
        stats = self.game.stats
        rates = {
            "last frame": stats.fps,
            "mean of ten frames": stats.fps_mean,
            "counted in a second": stats.fps_counted,
        }
        for column, (method, rate) in enumerate(rates.items()):
            theme.draw_panel(canvas, 16 + 206 * column, 374, 196, 66, f"FPS, {method}")
            canvas.text(f"{rate:.2f}".removesuffix(".00"), 26 + 206 * column, 398, 24, theme.PAPER)
        theme.draw_keys(canvas, [("Z", "the key"), ("X", "its partner"), ("↑ ↓", "fps"), ("Esc", "back")])
