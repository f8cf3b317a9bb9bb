"""The life cycle of a GameObject: awake, start, update in every tick, and on_destroy."""

from collections import deque

from engine import Canvas, GameObject, Rect, Vec2

from .. import theme
from ..screen import Screen

ARENA = Rect(16, 92, 400, 350)
BOUNCES = 4
HOOK_COLORS = {"awake": theme.GOLD, "start": theme.TEAL, "on_destroy": theme.CORAL}


class Box(GameObject):
    size = (36, 36)

    def __init__(self, lesson: "BoxesLesson") -> None:
        self.lesson = lesson

    def awake(self) -> None:
        self.lesson.born += 1
        self.number, self.bounces_left = self.lesson.born, BOUNCES
        self.lesson.note(self, "awake")

    def start(self) -> None:
        self.vx, self.vy = Vec2(170, 0).rotated(self.game.rng.uniform(0, 360))
        self.lesson.note(self, "start")

    def update(self, dt: float) -> None:
        x, y = self.x + self.vx * dt, self.y + self.vy * dt
        self.x = min(max(x, ARENA.x), ARENA.right - self.size[0])
        self.y = min(max(y, ARENA.y), ARENA.bottom - self.size[1])
        if self.x != x:
            self.vx = -self.vx
        if self.y != y:
            self.vy = -self.vy
        self.bounces_left -= self.position != (x, y)
        if self.bounces_left == 0:
            # It is safe to destroy and to spawn objects while the world is looping over them.
            self.destroy()
            if len(self.world) < 5:
                self.lesson.add_box()

    def on_destroy(self) -> None:
        self.lesson.note(self, "on_destroy")

    def draw(self, canvas: Canvas) -> None:
        color = theme.TEAL if self.bounces_left > 1 else theme.CORAL
        canvas.rect(*self.box, color)
        canvas.text(self.number, self.box.center.x, self.y + 4, 12, theme.INK, anchor="top")
        for bounce in range(self.bounces_left):
            canvas.rect(self.x + 4 + 8 * bounce, self.y + 26, 4, 4, theme.INK)


class BoxesLesson(Screen):
    def enter(self) -> None:
        super().enter()
        self.born = 0
        self.log: deque[tuple[int, int, str]] = deque(maxlen=17)
        for _ in range(5):
            self.add_box()

    def add_box(self) -> None:
        self.world.spawn(Box(self), *ARENA.center)

    def note(self, box: Box, hook: str) -> None:
        self.log.append((self.game.ticks, box.number, hook))

    def update(self, dt: float) -> None:
        super().update(dt)
        if self.input.repeated("confirm"):
            self.add_box()
        if self.input.pressed("x"):
            for box in self.world:
                box.destroy()

    def draw(self, canvas: Canvas) -> None:
        theme.draw_heading(
            canvas,
            "Bouncing boxes",
            "awake runs when a box is spawned, start before its first update, and on_destroy at the end "
            "of the tick in which it is destroyed. Each box lasts four bounces.",
        )
        theme.draw_panel(canvas, *ARENA, title=f"{len(self.world)} alive")
        self.world.draw(canvas)
        theme.draw_panel(canvas, 426, 92, 198, 350, "tick")
        for row, (tick, number, hook) in enumerate(self.log):
            canvas.text(tick, 436, 118 + 19 * row, 12, theme.DIM)
            canvas.text(f"box {number}", 484, 118 + 19 * row, 12, theme.PAPER)
            canvas.text(hook, 546, 118 + 19 * row, 12, HOOK_COLORS[hook])
        theme.draw_keys(canvas, [("Space", "spawn"), ("X", "destroy all"), ("P", "pause"), ("Esc", "back")])
