"""The runner, and the evening landscape that scrolls behind the runner."""

from engine import Canvas, GameObject, Sprite

from .theme import ART, WIDTH

GROUND_Y = 256
SPEED = 160


class Runner(GameObject):
    size = (96, 96)
    layer = 1

    def __init__(self, every: int = 3) -> None:
        self._every = every

    def awake(self) -> None:
        self.sprite = self.run_cycle = Sprite(self.assets.sheet(ART / "runner.png", cell=(96, 96)), every=self._every)
        self.y = GROUND_Y - 93

    def steer(self, direction: float, dt: float) -> None:
        if direction:
            self.flip_x = direction < 0
            self.x = min(max(self.x + direction * SPEED * dt, 0), WIDTH - self.size[0])


class Scenery(GameObject):
    """Its x is the distance that has been run. Nearer layers move faster, which makes the picture look deep."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def awake(self) -> None:
        self._sky = self.assets.image(ART / "sky.png")
        self._layers = [
            (self.assets.image(ART / f"{name}.png"), y, pace)
            for name, y, pace in (("mountains", 160, 0.1), ("forest", 168, 0.35), ("ground", GROUND_Y, 1.0))
        ]

    def update(self, dt: float) -> None:
        self.x += (-SPEED if self._runner.flip_x else SPEED) * dt

    def draw(self, canvas: Canvas) -> None:
        canvas.image(self._sky, 0, 0)
        for image, y, pace in self._layers:
            left = -round(self.x * pace) % WIDTH
            canvas.image(image, left, y)
            canvas.image(image, left - WIDTH, y)
