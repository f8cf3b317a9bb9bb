"""Shows why speeds are multiplied by dt. If you move a fixed distance in each frame, the speed depends on the fps."""

from engine import Canvas, Vec2

from .. import theme
from ..screen import Screen

VELOCITY = Vec2(200, 0)  # pixels per second
STEP = VELOCITY / 60  # This is in pixels per frame. It is the same speed, but only at 60 fps.
TRACK, REST = 520, 1.0


class RaceLesson(Screen):
    def enter(self) -> None:
        super().enter()
        self.game.timestep = "variable"  # Each frame then has one update, with the measured dt.
        self.dt = 0.0
        self.line_up()

    def line_up(self) -> None:
        self.by_frame = self.by_time = Vec2()
        self.rested = 0.0

    def update(self, dt: float) -> None:
        super().update(dt)
        self.steer_fps()
        self.dt = dt
        if max(self.by_frame.x, self.by_time.x) < TRACK:
            self.by_frame += STEP
            self.by_time += VELOCITY * dt
        else:
            self.rested += dt
        if self.rested > REST or any(map(self.input.pressed, ("confirm", "up", "down"))):
            self.line_up()

    def fingerprint(self) -> object:
        return self.by_frame, self.by_time

    def draw(self, canvas: Canvas) -> None:
        theme.draw_heading(
            canvas,
            "Frames against seconds",
            "At 60 fps these boxes tie. Change the frame rate, as a faster or slower PC would: "
            "only the one that uses dt keeps its speed. The window's title shows FPS and dt too.",
        )
        canvas.text(f"{self.game.fps:g} fps    dt = {self.dt:.6f} s", 320, 104, 24, theme.PAPER, anchor="top")
        lanes = [
            ("position += 3.33", self.by_frame, STEP.x * self.game.stats.fps_mean, theme.CORAL),
            ("position += 200 * dt", self.by_time, VELOCITY.x, theme.TEAL),
        ]
        for lane, (code, position, speed, color) in enumerate(lanes):
            y = 160 + 142 * lane
            theme.draw_panel(canvas, 16, y, 608, 126)
            canvas.text(code, 30, y + 8, 24, color)
            canvas.text(f"{speed:.0f} px/s", 610, y + 8, 24, theme.PAPER, anchor="topright")
            canvas.rect(30, y + 104, 580, 2, theme.LINE)
            for square in range(12):
                shade = theme.PAPER if square % 4 in (0, 3) else theme.INK
                canvas.rect(70 + TRACK + 8 * (square % 2), y + 56 + 8 * (square // 2), 8, 8, shade)
            canvas.rect(30 + min(position.x, TRACK), y + 64, 40, 40, color)
        theme.draw_keys(canvas, [("↑ ↓", "fps"), ("Space", "restart"), ("P", "pause"), ("Esc", "back")])
