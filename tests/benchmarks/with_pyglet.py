"""pyglet, with its GL error checks off. Its submit ends before the GL draw call, as Arcade's does."""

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
            lambda: (window.dispatch_events(), submit()),
            lambda: (window.clear(), together.draw(), window.flip(), pyglet.gl.glFinish()),
        )

    return [time_scene(globals()[name], arguments) if name in globals() else None for name, *arguments in cases]


def batch(together, count, side, images, turn):
    swarm, atlas = Swarm(count, images), pyglet.image.atlas.TextureAtlas()
    regions = [atlas.add(pyglet.image.ImageData(side, side, "RGBA", p.tobytes())) for p in pictures(images, side)]
    sprites = [pyglet.sprite.Sprite(regions[index], batch=together) for index in swarm.image]

    def submit():
        swarm.move(turn=turn)
        for sprite, x, y in zip(sprites, *swarm.position.T.tolist(), strict=True):
            sprite.position = (x, y, 0)
        if turn:
            for sprite, angle in zip(sprites, swarm.angle.tolist(), strict=True):
                sprite.rotation = angle

    return submit


def labels(together, count, size, word):
    swarm = Swarm(count)
    style = {"font_name": "Galmuri11", "font_size": size * 0.75, "batch": together}
    texts = [pyglet.text.Label("", x, y, **style) for x, y in swarm.position.tolist()]

    def submit():
        swarm.move()
        for text, label in zip(texts, swarm.labels(word), strict=True):
            text.text = label

    return submit
