"""The sea, and the floe that cracks and shrinks."""

from dataclasses import dataclass

from engine import Canvas, GameObject, Vec2

from ..shell import SOUNDS
from . import style

REACH = 17  # A plate carries an animal whose middle is within this many pixels of its own.
WARNING_SECONDS = 1.6  # A cracked plate lasts this long, so that there is time to get off.
SINKING_SECONDS = 0.4


class Sea(GameObject):
    layer = -2
    seconds = 0.0

    def update(self, dt: float) -> None:
        self.seconds += dt

    def draw(self, canvas: Canvas) -> None:
        canvas.image(self.assets.image(style.FILES / "sea.png"), -16, -16)
        waves = self.assets.sheet(style.FILES / "wave.png", (16, 3))
        for n in range(45):
            x = (n * n * 37 + n * 151 + self.seconds * 4) % 500 - 16
            canvas.image(waves[int(self.seconds * 5 + n * 3) % len(waves)], x, n * 6)


@dataclass
class Plate:
    """One hexagon of ice."""

    center: Vec2
    look: int
    cracked: bool = False
    seconds_left: float = WARNING_SECONDS


class Floe(GameObject):
    """Plates of ice in rings around the place where the floe is spawned."""

    layer = -1

    def __init__(self, rings: int) -> None:
        self.rings = rings

    def awake(self) -> None:
        span = range(-self.rings, self.rings + 1)
        self.plates = [
            Plate(self.position + Vec2(28 * column + 14 * row, 20 * row), self.game.rng.randrange(3))
            for row in span
            for column in span
            if abs(row + column) <= self.rings
        ]
        self.foam = style.spray(self.state, "#8fd0ea", 45)

    def plates_under(self, point: Vec2) -> list[Plate]:
        return [plate for plate in self.plates if plate.seconds_left > 0 and plate.center.distance_to(point) < REACH]

    def crack(self, plate: Plate) -> None:
        plate.cracked = True
        self.audio.play(SOUNDS / "crack.wav", volume=0.6, pitch=self.game.rng.uniform(0.7, 1.3), at=plate.center)

    def crack_the_edge(self) -> None:
        """Crack one of the outermost plates. In the end no ice is left, so every round ends."""
        whole = [plate for plate in self.plates if not plate.cracked]
        if whole:
            self.crack(max(whole, key=lambda p: p.center.distance_to(self.position) + self.game.rng.uniform(0, 25)))

    def update(self, dt: float) -> None:
        for plate in self.plates:
            if plate.cracked:
                if 0 < plate.seconds_left <= dt:
                    self.foam.burst(12, *plate.center)
                plate.seconds_left -= dt
        self.plates = [plate for plate in self.plates if plate.seconds_left > -SINKING_SECONDS]
        self.foam.update(dt)

    def draw(self, canvas: Canvas) -> None:
        *whole, cracked, breaking = self.assets.sheet(style.FILES / "ice.png", (32, 40))
        for plate in self.plates:
            x, y = plate.center - (16, 16)
            if not plate.cracked:
                canvas.image(whole[plate.look], x, y)
            elif plate.seconds_left > WARNING_SECONDS / 2:
                canvas.image(cracked, x, y)
            elif plate.seconds_left > 0:
                canvas.image(breaking, x + int(plate.seconds_left * 24) % 3 - 1, y + 1)
            else:
                sunk = -plate.seconds_left / SINKING_SECONDS
                canvas.image(breaking, x, y + 3 + 8 * sunk, alpha=0.7 * (1 - sunk))
        canvas.batch(self.foam)
