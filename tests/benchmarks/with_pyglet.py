"""pyglet, with its GL error checks off."""

import pyglet

from .measure import ROOT, median_ms
from .scenes import SIZE, Swarm, pictures

pyglet.options["debug_gl"] = False


def time_scenes(cases):
    window = pyglet.window.Window(*SIZE, vsync=False)
    pyglet.font.add_file(str(ROOT / "assets" / "fonts" / "Galmuri11.ttf"))

    def time_scene(scene, arguments):
        together = pyglet.graphics.Batch()
        submit = scene(together, *arguments)
        return median_ms(
            lambda: (window.dispatch_events(), submit(), window.clear(), together.draw()),
            lambda: (window.flip(), pyglet.gl.glFinish()),
        )

    return [time_scene(globals()[name], arguments) if name in globals() else None for name, *arguments in cases]


def empty(together):
    return lambda: None


def batch(together, count, side, images, turn, tint=False):
    swarm, atlas = Swarm(count, images), pyglet.image.atlas.TextureAtlas()
    regions = [atlas.add(pyglet.image.ImageData(side, side, "RGBA", p.tobytes())) for p in pictures(images, side)]
    sprites = [pyglet.sprite.Sprite(regions[index], batch=together) for index in swarm.image]
    for sprite, color in zip(sprites, swarm.colors if tint else (), strict=False):
        sprite.color = color

    def submit():
        swarm.move(turn=turn)
        for sprite, x, y in zip(sprites, *swarm.position.T.tolist(), strict=True):
            sprite.position = (x, y, 0)
        if turn:
            for sprite, angle in zip(sprites, swarm.angle.tolist(), strict=True):
                sprite.rotation = angle

    return submit


def _moving(make_shape):
    def scene(together, count):
        swarm = Swarm(count)
        shapes = [make_shape(*row, together) for row in swarm.rows()]

        def submit():
            swarm.move()
            for shape, position in zip(shapes, swarm.position.tolist(), strict=True):
                shape.position = position

        return submit

    return scene


@_moving
def lines(x, y, size, color, together):
    return pyglet.shapes.Line(x, y, x + 30, y + size, color=color, batch=together)


@_moving
def polygons(x, y, size, color, together):
    corners = [(x, y), (x + size, y + 4), (x + 8, y + 8), (x + 4, y + size)]
    return pyglet.shapes.Polygon(*corners, color=color, batch=together)


def static_text(together, count):
    style = {"font_name": "Galmuri11", "font_size": 9, "batch": together}
    texts = [pyglet.text.Label(f"Level {size}", x, y, **style) for x, y, size, _ in Swarm(count).rows()]
    return lambda: texts


def labels(together, count, size, word):
    swarm = Swarm(count)
    style = {"font_name": "Galmuri11", "font_size": size * 0.75, "batch": together}
    texts = [pyglet.text.Label("", x, y, **style) for x, y in swarm.position.tolist()]

    def submit():
        swarm.move()
        for text, label in zip(texts, swarm.labels(word), strict=True):
            text.text = label

    return submit
