"""Drawing on an image with `canvas.into`."""

import numpy as np
import pytest

from engine.graphics.render.alpha import premultiplied
from tests.helpers import painted

RANDOM = np.random.default_rng(5)
PIXELS, BRUSH = RANDOM.integers(0, 256, (2, 32, 32, 4), np.uint8)
PIXELS[20:26, 8:20, 3], PIXELS[26:, :, 3] = 0, 255
BLENDS = ["normal", "add", "multiply", "subtract", "screen"]
RED, BLUE, CLEAR = [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]


def light(pixels):
    """The pixels with premultiplied alpha, which is how much each channel counts when the image is drawn."""
    return np.dstack([pixels[..., :3] * (pixels[..., 3:] / 255), pixels[..., 3]])


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("blend", BLENDS)
def test_pixels_that_are_not_drawn_on_stay_the_same(studio, blend, smooth):
    game, stamp = studio().game, BRUSH.copy()
    stamp[4:, :, 3] = 0
    image, brush = game.assets.image(PIXELS, smooth=smooth), game.assets.image(stamp, smooth=smooth)
    for _ in range(5):
        with game.canvas.into(image):
            for style in ({}, {"color": (200, 90, 255, 130)}, {"scale": (2, 1)}, {"scale": (-1, 1), "anchor": (1, 0)}):
                game.canvas.image(brush, 0, 0, blend=blend, **style)
            game.canvas.rect(0, 0, 32, 32, alpha=0, blend=blend)
    assert (image.pixels[:4] != PIXELS[:4]).any()
    assert (light(image.pixels)[5:] == light(PIXELS)[5:]).all()
    assert (image.pixels[5:] == PIXELS[5:]).all()


@pytest.mark.parametrize("alpha", [1, 0.6])
def test_translucent_over_translucent(studio, alpha):
    game = studio().game
    image, above = game.assets.image(PIXELS), light(BRUSH) * alpha
    with game.canvas.into(image):
        game.canvas.image(game.assets.image(BRUSH), 0, 0, alpha=alpha)
    assert np.abs(light(image.pixels) - above - light(PIXELS) * (1 - above[..., 3:] / 255)).max() <= 4


@pytest.mark.parametrize("is_cleared", [False, True])
def test_an_opaque_image_stays_opaque(studio, is_cleared):
    game = studio().game
    image, brush = game.assets.blank(32, 32, "transparent" if is_cleared else "grey"), game.assets.image(BRUSH)
    for _ in range(10):
        with game.canvas.into(image):
            if is_cleared:
                game.canvas.clear("grey")
            game.canvas.image(brush, 0, 0)
            game.canvas.image(brush, 30, 0, angle=80, alpha=0.7)
            game.canvas.rect(0, 0, 20, 20, "red", alpha=0.3)
            game.canvas.circle(20, 20, 9, "red", alpha=0.3)
    assert (image.pixels[..., 3] == 255).all()


@pytest.mark.parametrize("blend", ["add", "screen"])
def test_light_that_is_added_to_a_clear_image_survives(studio, blend):
    harness = studio()
    glow, canvas = harness.game.assets.blank(8, 8), harness.game.canvas
    for color in ((200, 60, 0, 128), (0, 0, 70)):
        with canvas.into(glow):
            canvas.rect(0, 0, 4, 8, color, blend=blend)
    picture = painted(harness, lambda canvas: (canvas.clear((20, 20, 20)), canvas.image(glow, 0, 0, blend="add")))
    assert picture[4, [2, 6]].ravel() == pytest.approx([120, 50, 90, 20, 20, 20], abs=3)


def test_an_image_drawn_into_itself_shows_as_it_was_before_the_block(studio):
    game = studio().game
    image = game.assets.image(np.array([[RED, CLEAR, CLEAR, CLEAR]], np.uint8))
    with game.canvas.into(image):
        game.canvas.rect(0, 0, 1, 1, "#0000ff")
        game.canvas.image(image, 1, 0)
        game.canvas.image(image, 2, 0)
    assert image.pixels[0].tolist() == [BLUE, RED, RED, CLEAR]


@pytest.mark.parametrize("is_same", [False, True])
def test_blocks_nest(studio, is_same):
    game = studio().game
    canvas, outer = game.canvas, game.assets.blank(4, 1)
    inner = outer if is_same else game.assets.blank(4, 1)
    with canvas.into(outer):
        canvas.rect(0, 0, 2, 1, "#ff0000")
        with canvas.into(inner):
            canvas.rect(1, 0, 2, 1, "#0000ff")
        if not is_same:
            canvas.image(inner, 0, 0)
        canvas.rect(2, 0, 1, 1, "#ff0000")
    assert outer.pixels[0].tolist() == [RED, BLUE, RED, CLEAR]
    assert is_same or inner.pixels[0].tolist() == [CLEAR, BLUE, BLUE, CLEAR]


def test_a_block_that_raises_changes_nothing_then_or_later(studio):
    game = studio().game
    canvas, image = game.canvas, game.assets.image(PIXELS)
    with pytest.raises(KeyError), canvas.into(image):
        with canvas.clip(0, 0, 20, 20):
            canvas.rect(0, 0, 32, 32, "red")
        canvas.rect(0, 0, 32, 32, "blue")
        raise KeyError
    assert (image.pixels == PIXELS).all()
    with canvas.into(image):
        canvas.rect(0, 0, 1, 1, "red")
    assert (image.pixels[1:] == PIXELS[1:]).all()


def test_a_large_image_is_premultiplied_like_its_rows():
    pixels = np.random.default_rng(0).integers(0, 256, (300, 300, 4), np.uint8)
    pixels[:130, :, 3], pixels[130:260, :, 3] = 0, 255
    assert (premultiplied(pixels) == [premultiplied(row) for row in pixels]).all()
