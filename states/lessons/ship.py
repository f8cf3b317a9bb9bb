"""Speeds are per second, and a game that loses focus stops until it is clicked."""

from engine import Canvas, GameObject, Vec2

from .. import theme
from ..screen import Screen

TURN_SPEED = 150  # degrees per second
CENTER = Vec2(320, 266)


class Ship(GameObject):
    size = (102, 102)

    def awake(self) -> None:
        self.sprite = self.assets.image(theme.ART / "ship.png")

    def update(self, dt: float) -> None:
        self.angle = (self.angle + TURN_SPEED * self.input.axis("left", "right") * dt) % 360


class ShipLesson(Screen):
    pause_on_focus_loss = True

    def enter(self) -> None:
        super().enter()
        self.ship = self.world.spawn(Ship(), *(CENTER - (51, 51)))

    def update(self, dt: float) -> None:
        super().update(dt)
        self.steer_fps()

    def fingerprint(self) -> object:
        return self.ship.angle

    def draw(self, canvas: Canvas) -> None:
        theme.draw_heading(
            canvas,
            "Turning ship",
            "It turns by 150 x dt degrees, so a full turn takes 2.4 seconds at any frame rate. "
            "Switch to another window while you hold a key: the game waits, and the key is let go.",
        )
        canvas.circle(*CENTER, 150, theme.PANEL)
        for degrees in range(0, 360, 10):
            outward, is_major = Vec2(0, -1).rotated(degrees), degrees % 30 == 0
            ends = (*(CENTER + outward * (134 if is_major else 142)), *(CENTER + outward * 148))
            canvas.line(ends[0], ends[1], ends[2], ends[3], theme.DIM if is_major else theme.LINE, 2)
            if is_major:
                canvas.text(degrees, *(CENTER + outward * 166), 12, theme.DIM, anchor="center")
        canvas.circle(*(CENTER + Vec2(0, -120).rotated(self.ship.angle)), 5, theme.TEAL)
        self.world.draw(canvas)
        canvas.text(f"{self.ship.angle:.0f}°", CENTER.x, CENTER.y + 72, 24, theme.TEAL, anchor="top")
        theme.draw_keys(canvas, [("← →", "turn"), ("↑ ↓", "fps"), ("P", "pause"), ("Esc", "back")])
