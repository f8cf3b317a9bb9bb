"""The features that Arcade has and pygame-ce lacks or does slowly. Timers and text are pyglet's, which it uses."""

import tempfile
from itertools import count
from pathlib import Path

import arcade
import numpy as np
import pyglet
from arcade import easing
from PIL import Image

from .features_work import TIMER_TICKS, packed_areas, timer_periods, write_packed_sheet
from .measure import ROOT, median_ms
from .scenes import DT, PARAGRAPH, SIZE, Swarm, pictures, write_map, write_sheet

_TEXT_STYLE = {"font_name": "Galmuri11", "font_size": 9, "color": (255, 255, 255, 255)}


def time_frames(cases):
    window = arcade.Window(*SIZE, vsync=False, antialiasing=False)
    arcade.load_font(ROOT / "assets" / "fonts" / "Galmuri11.ttf")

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


def colored_text(n):
    batch, frames, labels = pyglet.graphics.Batch(), count(), []
    for x, y, size, _ in Swarm(n).rows():
        document = pyglet.text.document.FormattedDocument("Gold 0 coins")
        document.set_style(0, len(document.text), _TEXT_STYLE)
        labels.append((pyglet.text.layout.TextLayout(document, x, y, batch=batch), size))

    def frame():
        number = next(frames)
        for layout, size in labels:
            layout.begin_update()
            layout.document.delete_text(5, len(layout.document.text) - 6)
            layout.document.insert_text(5, str(number + size), {"color": (255, 215, 0, 255)})
            layout.end_update()
        batch.draw()

    return frame


def revealed_text(n):
    """Changing only the colours is quicker than laying out a longer text, and the hidden letters keep their room."""
    document, frames = pyglet.text.document.FormattedDocument((PARAGRAPH * n)[:n]), count()
    document.set_style(0, n, _TEXT_STYLE)
    layout = pyglet.text.layout.TextLayout(document, 0, SIZE[1], width=780, anchor_y="top", multiline=True)

    def frame():
        shown = next(frames) * 7 % n + 1
        document.set_style(0, shown, {"color": (255, 255, 255, 255)})
        document.set_style(shown, n, {"color": (255, 255, 255, 0)})
        layout.draw()

    return frame


def tweens(n, folder):
    moves = [
        (arcade.Sprite(), *easing.ease_position((0, 0), (9, 9), time=1000, ease_function=easing.ease_out))
        for _ in range(n)
    ]

    def work():
        for sprite, across, down in moves:
            sprite.position = easing.ease_update(across, DT)[1], easing.ease_update(down, DT)[1]

    return work


def timers(n, folder):
    now = [0.0]
    clock = pyglet.clock.Clock(lambda: now[0])
    for seconds in timer_periods(n):
        clock.schedule_interval(lambda dt: None, seconds)

    def work():
        for _ in range(TIMER_TICKS):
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
    return lambda: arcade.SpriteSheet(path).get_texture_grid((32, 32), columns, columns**2, hit_box_algorithm=boxes)


def load_packed_sheet(n, folder):
    path, boxes = write_packed_sheet(folder, n), arcade.hitbox.algo_bounding_box

    def work():
        sheet = arcade.SpriteSheet(path.with_suffix(".png"))
        return [sheet.get_texture(arcade.LBWH(*area), boxes) for area in packed_areas(path)]

    return work


def state_changes(n, folder):
    window, first = arcade.get_window(), arcade.View()

    def work():
        for _ in range(n):
            window.show_view(arcade.View())
            window.show_view(first)

    return work
