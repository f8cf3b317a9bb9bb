"""The same jump under variable and fixed steps. Only fixed steps give the same result every time."""

from collections import deque

from engine import Canvas, Vec2

from .. import theme
from ..screen import Screen

GRAVITY, TAKE_OFF = 900, Vec2(170, -620)
FIXED_DT = 1 / 60


class Jumper:
    def __init__(self) -> None:
        self.past: deque[list[Vec2]] = deque(maxlen=5)
        self.path = [Vec2()]
        self.velocity = TAKE_OFF

    @property
    def landed(self) -> bool:
        return self.path[-1].y > 0

    def step(self, dt: float) -> None:
        """Both jumpers run this same code. Only their dt differs."""
        if not self.landed:
            self.velocity += (0, GRAVITY * dt)
            self.path.append(self.path[-1] + self.velocity * dt)

    def jump_again(self) -> None:
        self.past.append(self.path)
        self.path, self.velocity = [Vec2()], TAKE_OFF


def height(path: list[Vec2]) -> float:
    return -min(point.y for point in path)


class JumpLesson(Screen):
    def enter(self) -> None:
        super().enter()
        self.variable, self.fixed = Jumper(), Jumper()
        self.frame_time = self.slowest_frame = 1 / 60
        self.waited = self.owed = 0.0

    def update(self, dt: float) -> None:
        super().update(dt)
        # This imitates a PC whose frames are uneven, and which is more or less busy during each jump.
        self.waited += dt
        while self.waited >= self.frame_time:
            self.waited -= self.frame_time
            self.pretend_frame(self.frame_time)
            self.frame_time = self.game.rng.uniform(0.5, 1) * self.slowest_frame

    def pretend_frame(self, frame_time: float) -> None:
        self.variable.step(frame_time)

        self.owed += frame_time
        while self.owed >= FIXED_DT:  # The engine's fixed timestep does this for you.
            self.owed -= FIXED_DT
            self.fixed.step(FIXED_DT)

        if self.variable.landed and self.fixed.landed:
            self.variable.jump_again()
            self.fixed.jump_again()
            self.slowest_frame = self.game.rng.uniform(0.01, 0.16)

    def draw(self, canvas: Canvas) -> None:
        theme.draw_heading(
            canvas,
            "One jump, two timesteps",
            "The same code jumps on a PC with uneven frames. With variable steps the height depends on the "
            "frames, so a ledge may be out of reach. With fixed steps every jump is the same.",
        )
        sides = [("variable dt", self.variable, theme.CORAL), ("fixed dt = 1/60", self.fixed, theme.TEAL)]
        for side, (title, jumper, color) in enumerate(sides):
            foot = Vec2(46 + 310 * side, 360)
            theme.draw_panel(canvas, foot.x - 30, 92, 298, 350)
            canvas.text(title, foot.x - 18, 98, 24, color)
            for path in (*jumper.past, jumper.path):
                for point in path[:-1]:
                    canvas.circle(*(foot + point), 2, color if path is jumper.path else theme.DIM)
            x, y = foot + jumper.path[-1]
            canvas.rect(x - 8, min(y, foot.y) - 16, 16, 16, color)
            canvas.rect(foot.x - 20, foot.y, 278, 2, theme.LINE)
            canvas.text("Heights of the last jumps, in pixels", foot.x - 18, 376, 12, theme.DIM)
            for column, path in enumerate(jumper.past):
                canvas.text(f"{height(path):.2f}", foot.x - 18 + 56 * column, 404, 12, theme.PAPER)
        theme.draw_keys(canvas, [("P", "pause"), ("Esc", "back")])
