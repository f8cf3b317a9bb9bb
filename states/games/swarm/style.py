"""Swarm's files, controls and look."""

from engine import BUNDLED_ASSETS, Canvas, GameObject, Rect, Theme

FILES = BUNDLED_ASSETS / "swarm"
FIELD = Rect(0, 0, 640, 480)
LOOK = Theme()
ACTIONS = {
    "fire": ["space", "z", "pad:a"],
    "bomb": ["x", "pad:x"],
    "slow": ["left_shift", "pad:right_shoulder"],
    "menu": ["escape", "p", "pad:start"],
}
REBIND = {name: name.title() for name in ("up", "down", "left", "right", "fire", "bomb", "slow")}
CORAL, GOLD, VIOLET, PINK = range(4)
"""The frames of the bullets' sheet."""


class Night(GameObject):
    layer = -1

    def update(self, dt: float) -> None:
        self.y += 40 * dt

    def draw(self, canvas: Canvas) -> None:
        sky, top = self.assets.image(FILES / "night.png"), round(self.y) % FIELD.height
        canvas.image(sky, 0, top)
        canvas.image(sky, 0, top - FIELD.height)
