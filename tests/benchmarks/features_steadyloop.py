"""Each feature as a user calls it. A scene returns its update and its draw; a job returns the work to time."""

import json
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

from engine import Button, Engine, GameObject, Menu, SpriteBatch, State

from . import shapes, with_steadyloop
from .measure import median_ms
from .scenes import DT, PARAGRAPH, SIZE, Swarm, pictures, write_map, write_sheet
from .with_steadyloop import time_scene


def time_frames(cases):
    return [time_scene("auto", globals()[name], [n])[1] for name, n in cases]


def time_jobs(cases):
    results = []
    for name, n in cases:
        with (
            tempfile.TemporaryDirectory() as folder,
            Engine("jobs", size=SIZE, timestep="lockstep", save_dir=folder) as game,
        ):
            game.push_state(State())
            results.append(median_ms(globals()[name](game.state, n, Path(folder)), seconds=0.2))
    return results


def each(draw_one):
    def scene(state, n):
        rows, image = Swarm(n).rows(), state.assets.image(pictures(1, 16)[0])
        return lambda: None, lambda canvas: draw_one(canvas, rows, image)

    return scene


rectangles, circles, lines, polygons = map(each, (shapes.rectangles, shapes.circles, shapes.lines, shapes.polygons))


@each
def images(canvas, rows, image):
    for x, y, _, _ in rows:
        canvas.image(image, x, y)


@each
def static_text(canvas, rows, image):
    for x, y, size, _ in rows:
        canvas.text(f"Level {size}", x, y, 12)


@each
def interleaved(canvas, rows, image):
    for x, y, size, color in rows:
        canvas.image(image, x, y)
        canvas.rect(x, y - 4, size, 3, color)
        canvas.text(f"Level {size}", x, y + 16, 12)


def wrapped_text(state, n):
    """It types itself out, so it is new in every frame."""
    text, lengths = (PARAGRAPH * n)[:n], count()
    return lambda: None, lambda canvas: canvas.text(f"{text} {next(lengths)}", 0, 0, 12, wrap=780)


def tinted_sprites(state, n):
    swarm, sprites = Swarm(n), SpriteBatch(state.assets.image(pictures(1, 16)[0]))
    sprites.add(position=swarm.position, velocity=swarm.velocity, color=swarm.colors)
    return lambda: swarm.move(sprites), lambda canvas: canvas.batch(sprites)


def rotated_sprites(state, n):
    swarm, sprites = Swarm(n), SpriteBatch(state.assets.image(pictures(1, 16)[0]), anchor="center")
    sprites.add(position=swarm.position, velocity=swarm.velocity, angle=swarm.angle)
    return lambda: swarm.move(sprites, turn=True), lambda canvas: canvas.batch(sprites)


particles = with_steadyloop.particles


def menu(state, n):
    state.world.spawn(Menu([Button(f"Item {index}", print) for index in range(n)], rows=10))
    return lambda: None, partial(State.draw, state)


def churn(state, n, folder):
    def work():
        for thing in state.world:
            thing.destroy()
        for _ in range(n):
            state.world.spawn(GameObject(), 1, 2)
        state.game.update()

    return work


def timers(state, n, folder):
    """A tenth of them fire in each tick."""
    for index in range(n):
        state.every(DT * (5 + index % 11), lambda: None)
    return state.game.update


def tweens(state, n, folder):
    for _ in range(n):
        state.tween(state.world.spawn(GameObject()), 1000, ease="out_quad", x=9, y=9)
    return state.game.update


class Walker(GameObject):
    size = (12, 14)

    def update(self, dt):
        self.vx, self.vy = 60 if self.game.ticks // 60 % 2 else -60, self.vy + 900 * dt
        self.move_and_slide(dt)


def move_and_slide(state, n, folder):
    state.world.load_map(write_map(folder, 64), solid="layer3")
    for x, y in Swarm(n).position.tolist():
        state.world.spawn(Walker(), x, y)
    return state.game.update


def rays(state, n, folder):
    state.world.load_map(write_map(folder, 64), solid="layer3")
    ends = [((x, y), (x + 200, y + 7 * size - 120)) for x, y, size, _ in Swarm(n).rows()]
    return lambda: [state.world.raycast(start, end) for start, end in ends]


def tile_edits(state, n, folder):
    layer = state.world.load_map(write_map(folder, 64)).layer("layer1")
    edits = np.random.default_rng(1).integers(1, 33, (n, 3)).tolist()

    def work():
        for column, row, tile in edits:
            layer[column, row] = tile

    return work


def _loading(state, load, path):
    return lambda: state.assets.release(load(path))


def load_map(state, n, folder):
    return _loading(state, state.assets.tilemap, write_map(folder, round(n**0.5)))


def load_sheet(state, n, folder):
    return _loading(state, state.assets.sheet, write_sheet(folder, n).with_suffix(".json"))


def load_image(state, n, folder):
    return _loading(state, state.assets.image, write_sheet(folder, n))


def state_changes(state, n, folder):
    def work():
        for _ in range(n):
            state.game.push_state(State())
            state.game.pop_state()

    return work


def saves(state, n, folder):
    data = json.loads(json.dumps(Swarm(n).rows()))
    return lambda: (state.game.saves.save("slot", data), state.game.saves.load("slot"))
