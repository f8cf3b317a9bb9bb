"""The work that every library is given: the same pictures at the same places."""

import base64
import json
import zlib
from itertools import cycle
from pathlib import Path

import numpy as np

SIZE = (800, 600)
DT = 1 / 60
PARAGRAPH = "프레임 속도를 조절하면 게임이 어느 PC에서나 같은 빠르기로 돌아간다. Every frame arrives on time. "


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

    def rows(self):
        """x, y, a size and a colour for each, as plain Python values."""
        sizes = np.random.default_rng(4).integers(6, 30, len(self.position)).tolist()
        return list(zip(*self.position.T.tolist(), sizes, self.colors, strict=True))

    def moving_rows(self):
        """A function that moves the swarm on, and returns what `rows` does."""
        _, _, sizes, colors = zip(*self.rows(), strict=True)

        def moved():
            self.move()
            return zip(*self.position.T.tolist(), sizes, colors, strict=True)

        return moved

    def boxes(self):
        sides = np.random.default_rng(len(self.position)).uniform(2, 12, self.position.shape)
        return np.hstack([np.random.default_rng(len(sides) + 1).random(sides.shape) * SIZE, sides])

    def labels(self, word):
        return [f"{word} {(self.ticks * 7919 + index * 104729) % 1000003}" for index in range(len(self.position))]


class Sparks:
    """Particles for the libraries that have none: numpy arrays, of which a sixtieth is born again in each frame."""

    def __init__(self, count):
        self.random, self.age = np.random.default_rng(1), np.arange(count) % 60
        self.position, self.velocity = np.full(count, 400 + 300j), np.zeros(count, complex)

    def move(self):
        """Returns each particle's x, y and age in frames, as three lists."""
        self.age = (self.age + 1) % 60
        born, uniform = np.flatnonzero(self.age == 0), self.random.uniform
        self.position[born] = 400 + 300j
        self.velocity[born] = uniform(20, 200, len(born)) * np.exp(1j * uniform(0, 6.28, len(born)))
        self.velocity += 100j * DT
        self.position += self.velocity * DT
        return self.position.real.tolist(), self.position.imag.tolist(), self.age.tolist()


def write_map(folder, side):
    """Three layers of 16 px tiles: full, a third full and a tenth full. Returns the JSON; a .tmx lies beside it."""
    from PIL import Image

    random, folder = np.random.default_rng(3), Path(folder)
    ground = random.integers(0, 256, (64, 128, 4), dtype=np.uint8) | np.uint8([0, 0, 0, 255])
    Image.fromarray(np.vstack([ground, np.tile(pictures(1, 16)[0], (4, 8, 1))])).save(folder / "tiles.png")
    tileset = {"firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 64, "columns": 8}
    about = {"width": side, "height": side, "tilewidth": 16, "tileheight": 16, "orientation": "orthogonal"}
    about |= {"version": "1.10", "tiledversion": "1.10.2", "renderorder": "right-down", "nextobjectid": 1}
    layers = []
    for number, (first, share) in enumerate([(1, 1), (33, 0.3), (33, 0.1)], 1):
        cells = random.integers(first, first + 32, side * side) * (random.random(side * side) < share)
        data = base64.b64encode(zlib.compress(cells.astype("<u4").tobytes())).decode()
        layers.append(({"id": number, "name": f"layer{number}", "width": side, "height": side}, data))

    def xml(fields):
        return " ".join(f'{name}="{value}"' for name, value in fields.items())

    packing = {"encoding": "base64", "compression": "zlib"}
    (folder / f"{side}.tmx").write_text(
        f'<map {xml(about)}><tileset {xml(tileset)}><image source="tiles.png" width="128" height="128"/></tileset>'
        + "".join(f"<layer {xml(layer)}><data {xml(packing)}>{data}</data></layer>" for layer, data in layers)
        + "</map>"
    )
    tileset |= {"image": "tiles.png", "imagewidth": 128, "imageheight": 128, "margin": 0, "spacing": 0}
    plain = {"type": "tilelayer", "opacity": 1, "visible": True, **packing}
    whole = {"type": "map", "infinite": False, "nextlayerid": 4, "tilesets": [tileset], **about}
    path = folder / f"{side}.json"
    path.write_text(json.dumps(whole | {"layers": [layer | plain | {"data": data} for layer, data in layers]}))
    return str(path)


def scroll(side):
    """Where the middle of the view is in each frame: 3 px a frame along a diagonal, to and fro."""
    there = [(400 + 3 * step, 300 + 3 * step) for step in range((side * 16 - 800) // 3)]
    return cycle(there + there[::-1])


def write_sheet(folder, frames):
    """Frames of 32 px. Returns the PNG; its JSON lies beside it."""
    from PIL import Image

    columns, path = int(frames**0.5) + 1, Path(folder, f"sheet{frames}.png")
    rows = [np.hstack(pictures(columns, 32)) & np.uint8(0xE0)] * columns
    Image.fromarray(np.vstack(rows)).save(path)
    areas = [{"frame": {"x": i % columns * 32, "y": i // columns * 32, "w": 32, "h": 32}} for i in range(frames)]
    path.with_suffix(".json").write_text(json.dumps({"frames": areas}))
    return path
