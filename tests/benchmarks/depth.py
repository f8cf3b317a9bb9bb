"""Sorting by y. These are CPU times of our own work, with no peer."""

import random
import statistics
import tempfile
import time
from pathlib import Path

from engine import Engine, GameObject, State
from tests.maps import tile_layer, write_map

from .measure import isolated, table, times
from .scenes import SIZE, pictures

HEADER = ["Work", "Without, ms", "With, ms", "Cost"]
COUNT = 2000


class Walker(GameObject):
    size = (16, 16)

    def update(self, dt):
        self.x += self.vx * dt
        self.y += self.vy * dt
        if not 0 <= self.x <= SIZE[0]:
            self.vx = -self.vx
        if not 0 <= self.y <= SIZE[1]:
            self.vy = -self.vy


def run():
    rows = []
    for name, target, *arguments in (
        (f"`y_sort` on {COUNT:,} moving objects with one image", "y_sort_ms", 1),
        ("The same with 8 images", "y_sort_ms", 8),
        ("`y_sort` on a scrolling layer of 64 x 64 tiles, with 100 objects", "sorted_layer_ms", 64),
        ("The same with 1024 x 1024 tiles", "sorted_layer_ms", 1024),
    ):
        without, with_it = isolated(f"depth.{target}", *arguments)
        rows.append([name, without, with_it, times(with_it / without)])
    yield table("Depth: a whole frame", HEADER, rows)


def y_sort_ms(images):
    with _engine() as game:
        state = _crowd(game, COUNT, images)
        return _alternating_ms(game, lambda is_on: setattr(state.world, "y_sort", is_on))


def sorted_layer_ms(side):
    rng = random.Random(1)
    cells = [[rng.choice((0, 0, 0, 1, 8)) for _ in range(side)] for _ in range(side)]
    with tempfile.TemporaryDirectory() as folder, _engine() as game:
        state = _crowd(game, 100, 1)
        layer = state.world.load_map(write_map(Path(folder), tile_layer(cells))).layer("ground")
        state.update = lambda dt: state.camera.teleport(SIZE[0] / 2, SIZE[1] / 2 + (state.camera.y + 2) % 200)
        return _alternating_ms(game, lambda is_on: layer.properties.update(y_sort=is_on))


def _engine():
    return Engine("benchmark", size=SIZE, pacing="off", timestep="lockstep")


def _crowd(game, count, images):
    state, rng = State(), random.Random(1)
    game.push_state(state)
    frames = [game.assets.image(pixels) for pixels in pictures(images, 16)]
    for number in range(count):
        walker = state.world.spawn(Walker(), rng.uniform(0, SIZE[0]), rng.uniform(0, SIZE[1]))
        walker.sprite, walker.velocity = frames[number % images], (rng.uniform(-60, 60), rng.uniform(-60, 60))
    return state


def _alternating_ms(game, switch):
    """The median frame with the feature off and with it on. They take turns, so that noise reaches both alike."""
    samples = [], []
    for frame in range(400):
        switch(bool(frame % 2))
        start = time.process_time()
        game.handle_events(), game.update(), game.draw(), game.regulate_fps(), game.update_screen()
        samples[frame % 2].append(1000 * (time.process_time() - start))
    return [statistics.median(each[10:]) for each in samples]
