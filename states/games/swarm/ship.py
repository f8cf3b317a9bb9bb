"""The player's ship. Only the dot in its middle can be hit."""

from engine import Canvas, GameObject, SpriteBatch

from ... import theme
from ..shell import SOUNDS
from .style import FIELD, FILES

SPEED, SLOW_SPEED = 210, 95


class Ship(GameObject):
    size = (4, 4)
    layer = 1

    def __init__(self, shots: SpriteBatch) -> None:
        self.shots = shots
        self.safe_for = 1.5

    def update(self, dt: float) -> None:
        slow = self.input.held("slow")
        x, y = self.position + self.input.vector() * (SLOW_SPEED if slow else SPEED) * dt
        self.position = min(max(x, 12), FIELD.width - 16), min(max(y, 44), FIELD.height - 20)
        self.safe_for = max(self.safe_for - dt, 0)
        if self.input.repeated("fire", delay=0.1, interval=0.1):
            spread = 25 if slow else 90
            self.shots.add(position=self.box.center, velocity=[(-spread, -620), (0, -640), (spread, -620)])
            self.audio.play(SOUNDS / "shot.wav", priority=-2)

    def draw(self, canvas: Canvas) -> None:
        x, y = self.box.center
        canvas.image(self.assets.image(FILES / "ship.png"), x, y, anchor="center")
        canvas.circle(x, y, 4, theme.INK)
        canvas.circle(x, y, 3, theme.GOLD)
        if self.safe_for:
            canvas.circle(x, y, 20 + 3 * min(self.safe_for, 2), theme.TEAL, outline=1)
