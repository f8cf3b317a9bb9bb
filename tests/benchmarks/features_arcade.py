"""The features that Arcade has and pygame-ce lacks or does slowly. Timers are pyglet's, which Arcade uses."""

import tempfile
from pathlib import Path

import arcade
import numpy as np
import pyglet
from PIL import Image

from .measure import median_ms
from .scenes import DT, SIZE, Swarm, pictures, write_map, write_sheet


def time_frames(cases):
    window = arcade.Window(*SIZE, vsync=False, antialiasing=False)

    def time_scene(scene, n):
        frame = scene(n)
        return median_ms(
            lambda: (window.dispatch_events(), window.clear(), frame(), window.flip(), window.ctx.finish())
        )

    return [time_scene(globals()[name], n) if name in globals() else None for name, n in cases]


def time_jobs(cases):
    arcade.Window(*SIZE)
    with tempfile.TemporaryDirectory() as folder:
        return [
            median_ms(globals()[name](n, Path(folder)), seconds=0.2) if name in globals() else None for name, n in cases
        ]


def rotated_sprites(n):
    from .with_arcade import batch

    submit, draw = batch(n, 16, 1, True)
    return lambda: (submit(), draw())


def menu(n):
    from arcade import gui

    manager = gui.UIManager()
    column = manager.add(gui.UIBoxLayout())
    for index in range(n):
        column.add(gui.UIFlatButton(text=f"Item {index}", width=360, height=36))
    return manager.draw


def timers(n, folder):
    now = [0.0]
    clock = pyglet.clock.Clock(lambda: now[0])
    for index in range(n):
        clock.schedule_interval(lambda dt: None, DT * (5 + index % 11))

    def work():
        now[0] += DT
        clock.tick()

    return work


def _level(folder):
    options = {"layer3": {"use_spatial_hash": True}}
    return arcade.load_tilemap(
        write_map(folder, 64), layer_options=options, hit_box_algorithm=arcade.hitbox.algo_bounding_box
    )


def move_and_slide(n, folder):
    walls = _level(folder).sprite_lists["layer3"]
    walkers = [arcade.SpriteSolidColor(12, 14, x, 1024 - y) for x, y in Swarm(n).position.tolist()]
    engines = [arcade.PhysicsEnginePlatformer(walker, walls=walls, gravity_constant=0.25) for walker in walkers]

    def work():
        for engine in engines:
            engine.player_sprite.change_x = 1
            engine.update()

    return work


def rays(n, folder):
    walls = _level(folder).sprite_lists["layer3"]
    ends = [((x, 1024 - y), (x + 200, 1144 - y - 7 * size)) for x, y, size, _ in Swarm(n).rows()]
    return lambda: [arcade.has_line_of_sight(start, end, walls) for start, end in ends]


def tile_edits(n, folder):
    tiles = _level(folder).sprite_lists["layer1"]
    textures = [arcade.Texture(Image.fromarray(pixels)) for pixels in pictures(33, 16)]
    edits = np.random.default_rng(1).integers(1, 33, (n, 3)).tolist()

    def work():
        textures.reverse()  # Arcade skips a change to the same texture
        for column, row, tile in edits:
            tiles[row * 64 + column].texture = textures[tile]

    return work


def load_sheet(n, folder):
    path, boxes = write_sheet(folder, n), arcade.hitbox.algo_bounding_box
    columns = Image.open(path).width // 32
    return lambda: arcade.SpriteSheet(path).get_texture_grid((32, 32), columns, n, hit_box_algorithm=boxes)


def state_changes(n, folder):
    window, first = arcade.get_window(), arcade.View()

    def work():
        for _ in range(n):
            window.show_view(arcade.View())
            window.show_view(first)

    return work
