"""A plain object, and the picture of a world, for tests of how objects are drawn."""

from engine import GameObject


class Thing(GameObject):
    size = (8, 8)


def thing(harness, sprite="red", x=20, y=20, kind=Thing, **attributes):
    obj = harness.state.world.spawn(kind(), x, y)
    obj.sprite = harness.game.assets.blank(8, 8, sprite) if isinstance(sprite, str) else sprite
    for name, value in attributes.items():
        setattr(obj, name, value)
    return obj


def picture(harness, alpha=1.0):
    """The world as a frame at this point between the last two ticks shows it."""
    canvas, image = harness.game.canvas, harness.game.assets.blank(64, 64, "black")
    canvas.alpha = alpha
    with canvas.into(image):
        harness.state.world.draw(canvas)
    return image.pixels[..., :3].astype(int)
