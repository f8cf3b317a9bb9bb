"""The work that every library is given: the same pictures at the same places."""

import numpy as np

SIZE = (800, 600)
DT = 1 / 60


def pictures(count, side):
    """Soft-edged discs with clear corners, as sprites have."""
    random, offsets = np.random.default_rng(2), np.arange(side) - (side - 1) / 2
    alpha = np.clip(side / 2 + 0.5 - np.hypot(offsets[:, None], offsets), 0, 1) * 255
    result = random.integers(60, 256, (count, side, side, 4), dtype=np.uint8)
    result[..., 3] = alpha
    return list(result)


class Swarm:
    """Sprites that move in straight lines and turn back every second, with all arithmetic in numpy."""

    def __init__(self, count, images=1):
        random = np.random.default_rng(1)
        self.position = (random.random((count, 2)) * (700, 500) + 34).astype(np.float32)
        self.velocity = random.uniform(-30, 30, (count, 2)).astype(np.float32)
        self.angle = random.uniform(1, 359, count).astype(np.float32)
        self.image = random.integers(images, size=count)
        self.colors = [tuple(color) for color in random.integers(80, 256, (count, 3)).tolist()]
        self.ticks = 0

    def move(self, rows=None, turn=False):
        """`rows` is anything else with these columns."""
        rows = self if rows is None else rows
        self.ticks += 1
        if self.ticks % 60 == 0:
            rows.velocity *= -1
        rows.position += rows.velocity * DT
        if turn:
            rows.angle += 1.5

    def labels(self, word):
        return [f"{word} {(self.ticks * 7919 + index * 104729) % 1000003}" for index in range(len(self.position))]
