"""Arcade. Each scene returns its update and its draw."""

import time

import arcade
import pyglet
from arcade.future.light import Light, LightLayer
from PIL import Image

from .measure import ROOT, median_ms
from .scenes import DT, SIZE, Sparks, Swarm, pictures, scroll


def time_scenes(cases):
    window = arcade.Window(*SIZE, vsync=False, antialiasing=False)
    arcade.load_font(ROOT / "assets" / "fonts" / "Galmuri11.ttf")

    def time_scene(scene, arguments):
        submit, draw = scene(*arguments)
        return median_ms(
            lambda: (window.dispatch_events(), submit(), window.clear(), draw()),
            lambda: (window.flip(), window.ctx.finish()),
        )

    return [time_scene(globals()[name], arguments) if name in globals() else None for name, *arguments in cases]


def empty():
    return lambda: None, lambda: None


def batch(count, side, images, turn, tint=False):
    swarm, textures = Swarm(count, images), [arcade.Texture(Image.fromarray(p)) for p in pictures(images, side)]
    kind, sprites = arcade.Sprite if turn else arcade.BasicSprite, arcade.SpriteList(capacity=count)
    sprites.extend([kind(textures[index]) for index in swarm.image])
    for sprite, color in zip(sprites, swarm.colors if tint else (), strict=False):
        sprite.color = color

    def submit():
        swarm.move(turn=turn)
        for sprite, position in zip(sprites, zip(*swarm.position.T.tolist(), strict=True), strict=True):
            sprite.position = position
        if turn:
            for sprite, angle in zip(sprites, swarm.angle.tolist(), strict=True):
                sprite.angle = angle
        sprites.write_sprite_buffers_to_gpu()

    return submit, lambda: sprites.draw(pixelated=True)


def labels(count, size, word):
    swarm, together = Swarm(count), pyglet.graphics.Batch()
    texts = [
        arcade.Text("", x, y, font_size=size * 0.75, font_name="Galmuri11", batch=together)
        for x, y in swarm.position.tolist()
    ]

    def submit():
        swarm.move()
        for text, label in zip(texts, swarm.labels(word), strict=True):
            text.text = label

    return submit, together.draw


def _moving(make_sprite):
    """Its quickest shapes are sprites in one list."""

    def scene(count):
        swarm, sprites = Swarm(count), arcade.SpriteList(capacity=count)
        sprites.extend([make_sprite(size, color) for _, _, size, color in swarm.rows()])

        def submit():
            swarm.move()
            for sprite, position in zip(sprites, zip(*swarm.position.T.tolist(), strict=True), strict=True):
                sprite.position = position

        return submit, sprites.draw

    return scene


rectangles = _moving(lambda size, color: arcade.SpriteSolidColor(size, size, color=color))
circles = _moving(lambda size, color: arcade.SpriteCircle(size // 2, color))


def static_text(count):
    together = pyglet.graphics.Batch()
    style = {"font_size": 9, "font_name": "Galmuri11", "batch": together}
    texts = [arcade.Text(f"Level {size}", x, y, **style) for x, y, size, _ in Swarm(count).rows()]
    return lambda: texts, together.draw


def particles(count):
    sparks, texture = Sparks(count), arcade.Texture(Image.fromarray(pictures(1, 4)[0]))
    sprites = arcade.SpriteList(capacity=count)
    sprites.extend([arcade.BasicSprite(texture) for _ in range(count)])

    def submit():
        for sprite, x, y, age in zip(sprites, *sparks.move(), strict=True):
            sprite.position, sprite.alpha = (x, y), 255 - 4 * age

    return submit, sprites.draw


def lights(count):
    swarm, layer = Swarm(count), LightLayer(*SIZE)
    lamps = [Light(x, y, 5 * size, color, "soft") for x, y, size, color in swarm.rows()]
    layer.extend(lamps)

    def submit():
        swarm.move()
        for lamp, position in zip(lamps, swarm.position.tolist(), strict=True):
            lamp.position = position

    def draw():
        with layer:
            pass
        layer.draw(ambient_color=(30, 30, 50))

    return submit, draw


class Bouncer(arcade.Sprite):
    def update(self, dt):
        x, y = self.position
        self.position = x, y = x + self.vx * dt, y + self.vy * dt
        if not 0 < x < 790:
            self.vx = -self.vx
        if not 0 < y < 590:
            self.vy = -self.vy


def objects(count):
    swarm, texture, sprites = Swarm(count), arcade.Texture(Image.fromarray(pictures(1, 8)[0])), arcade.SpriteList()
    for position, velocity in zip(swarm.position.tolist(), swarm.velocity.tolist(), strict=True):
        sprites.append(thing := Bouncer(texture, 1, *position))
        thing.vx, thing.vy = velocity
    return lambda: (sprites.update(DT), sprites.write_sprite_buffers_to_gpu()), lambda: sprites.draw(pixelated=True)


def _scene(path):
    return arcade.Scene.from_tilemap(arcade.load_tilemap(path, hit_box_algorithm=arcade.hitbox.algo_bounding_box))


def tiles(path, side):
    scene, camera, places = _scene(path), arcade.Camera2D(), scroll(side)

    def submit():
        camera.position = next(places)
        camera.use()

    return submit, lambda: scene.draw(pixelated=True)


def load_map_ms(path):
    arcade.Window(*SIZE)
    start = time.perf_counter()
    _scene(path)
    return 1000 * (time.perf_counter() - start)
