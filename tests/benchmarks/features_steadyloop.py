"""Each feature as a user calls it. A scene returns its update and its draw; a job returns the work to time."""

import json
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

from engine import Button, Engine, GameObject, Menu, SpriteBatch, State

from . import shapes, with_steadyloop
from .features_work import BULLET_TICKS, SOUND, TIMER_TICKS, near_places, timer_periods, write_packed_sheet
from .measure import median_ms
from .scenes import PARAGRAPH, SIZE, Swarm, pictures, write_map, write_sheet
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


class Drifter(GameObject):
    def update(self, dt):
        self.x = (self.x + 60 * dt) % 780


def objects_with_looks(state, n):
    """Each is half transparent, tinted and enlarged, and every other one is flipped."""
    image = state.assets.image(pictures(1, 16)[0])
    for x, y, size, color in Swarm(n).rows():
        thing = state.world.spawn(Drifter(), x, y)
        thing.sprite, thing.alpha, thing.tint, thing.scale, thing.flip_x = image, 0.5, color, 1.5, size % 2 == 0
    return lambda: None, partial(State.draw, state)


def colored_text(state, n):
    """The number is new in every frame."""
    rows, frames = Swarm(n).rows(), count()

    def draw(canvas):
        frame = next(frames)
        for x, y, size, _ in rows:
            canvas.text(f"Gold [gold]{frame + size}[/] coins", x, y, 12, markup=True)

    return lambda: None, draw


def revealed_text(state, n):
    text, frames = (PARAGRAPH * n)[:n], count()
    return lambda: None, lambda canvas: canvas.text(text, 0, 0, 12, wrap=780, reveal=next(frames) * 7 % n + 1)


def churn(state, n, folder):
    def work():
        for thing in state.world:
            thing.destroy()
        for _ in range(n):
            state.world.spawn(GameObject(), 1, 2)
        state.game.update()

    return work


class Bullet(GameObject):
    size, groups = (4, 4), ("bullet",)

    def __init__(self, image):
        self.sprite, self.vx, self.ticks = image, 300.0, BULLET_TICKS

    def update(self, dt):
        self.x += self.vx * dt
        self.ticks -= 1
        if not self.ticks:
            self.destroy()


def bullets(state, n, folder):
    """There are n of them in the air."""
    image = state.assets.blank(4, 4, "white")

    def work():
        for _ in range(n // BULLET_TICKS):
            state.world.spawn(Bullet(image), 1, 2)
        state.game.update()

    return work


class Follower(GameObject):
    """A game's children have a class of their own, and the engine notices assignments only to such a class."""


def children(state, n, folder):
    """Each of n parents moves, and has one child."""
    for x, y, _, _ in Swarm(n).rows():
        state.world.spawn(Follower(), 4, -6, parent=state.world.spawn(Drifter(), x, y))
    return state.game.update


def pixel_overlap(state, n, folder):
    hero, *others = things = [state.world.spawn(GameObject(), x, y) for x, y in [(0, 0), *near_places(n)]]
    image = state.assets.image(pictures(1, 32)[0])
    for thing in things:
        thing.sprite = image
    return lambda: [hero.overlaps_pixels(other) for other in others]


def sounds(state, n, folder):
    sound = state.assets.sound(SOUND)

    def work():
        for _ in range(n):
            state.audio.play(sound).stop()

    return work


def timers(state, n, folder):
    for seconds in timer_periods(n):
        state.every(seconds, lambda: None)

    def work():
        for _ in range(TIMER_TICKS):
            state.game.update()

    return work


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
    def work():
        state.assets.release(load(path))
        state.game.__engine__.graphics.tidy()  # A game's next frame does this, and it frees the pixels.

    return work


def load_map(state, n, folder):
    return _loading(state, state.assets.tilemap, write_map(folder, round(n**0.5)))


def load_sheet(state, n, folder):
    return _loading(state, partial(state.assets.sheet, cell=(32, 32)), write_sheet(folder, n))


def load_packed_sheet(state, n, folder):
    return _loading(state, state.assets.sheet, write_packed_sheet(folder, n))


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
