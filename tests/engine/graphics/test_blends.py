"""The subtract and screen modes, against their formulas."""

from contextlib import nullcontext

import numpy as np
import pytest

from engine import SpriteBatch
from tests.helpers import enlarge_window, painted

pytestmark = pytest.mark.parametrize("blend", ["subtract", "screen"])

RANDOM = np.random.default_rng(3)
GROUND = RANDOM.integers(0, 256, (64, 64, 3), np.uint8)
PICTURE = RANDOM.integers(0, 256, (20, 20, 4), np.uint8)
PICTURE[:4, :, 3] = 0
WHITE = np.full((20, 20, 4), 255)
SPOTS = [(3, 5, (255, 255, 255, 255)), (12, 9, (250, 40, 130, 200)), (14, 20, (0, 255, 90, 90)), (44, 44, (99,) * 4)]


def mix(ground, blend, pixels, x, y, tint=(255, 255, 255, 255)):
    source = pixels / 255 * tint / 255
    light, under = source[..., :3] * source[..., 3:], ground[y : y + len(pixels), x : x + pixels.shape[1]]
    under[:] = (under - 255 * light).clip(0) if blend == "subtract" else 255 - (255 - under) * (1 - light)


def scene(harness, blend):
    """A function that draws overlapping things in this mode and in the normal one, and the picture to expect."""
    image, expected = harness.game.assets.image(PICTURE), GROUND.astype(float)
    for x, y, tint in SPOTS:
        mix(expected, blend, PICTURE, x, y, tint)
    expected[15:25, 10:50] = (10, 200, 90)
    mix(expected, blend, WHITE, 30, 10, (200, 100, 50, 128))
    mix(expected, blend, np.rot90(PICTURE, -1), 38, 20)

    def draw(canvas):
        for x, y, tint in SPOTS:
            canvas.image(image, x, y, color=tint, blend=blend)
        canvas.rect(10, 15, 40, 10, (10, 200, 90))
        canvas.rect(30, 10, 20, 20, (200, 100, 50, 128), blend=blend)
        canvas.image(image, 58, 20, angle=90, blend=blend)

    return draw, expected


def assert_scene_is_right(harness, blend, clip):
    ground, (draw, expected) = harness.game.assets.image(GROUND), scene(harness, blend)
    x, y, width, height = clip or (0, 0, 64, 64)
    clipped = GROUND.astype(float)
    clipped[y : y + height, x : x + width] = expected[y : y + height, x : x + width]

    def draw_all(canvas):
        canvas.image(ground, 0, 0)
        with canvas.clip(*clip) if clip else nullcontext():
            draw(canvas)

    picture = painted(harness, draw_all)
    assert np.abs(picture - clipped).max() <= 5
    assert (picture == GROUND)[(clipped == GROUND).all(axis=2)].all()

    target = harness.game.assets.blank(64, 64)
    with harness.game.canvas.into(target):
        draw_all(harness.game.canvas)
    assert np.abs(target.pixels[..., :3] - clipped).max() <= 5
    assert (target.pixels[..., 3] == 255).all()


@pytest.mark.parametrize("clip", [None, (13, 12, 30, 40), (45, 25, 19, 30)])
def test_overlapping_images_tints_and_shapes_on_the_canvas_and_in_an_image(studio, blend, clip):
    assert_scene_is_right(studio(), blend, clip)


def test_in_a_window_that_is_larger_than_the_canvas(play, blend):
    harness = play(size=(64, 64))
    enlarge_window(harness, 2)
    assert_scene_is_right(harness, blend, (13, 12, 30, 40))


def test_on_a_renderer_that_refuses_custom_blend_modes(studio, monkeypatch, blend):
    monkeypatch.setattr("engine.sdl.renderer.Renderer._accepts_blends", lambda *_: False)
    assert_scene_is_right(studio(), blend, (13, 12, 30, 40))


def test_a_batch_of_many_tinted_rows(studio, blend):
    harness, random, expected = studio(), np.random.default_rng(1), GROUND.astype(float)
    ground, dot = harness.game.assets.image(GROUND), PICTURE[2:8, :6]
    batch = SpriteBatch(harness.game.assets.image(dot), blend=blend)
    positions, tints = random.integers(0, 58, (100, 2)), random.integers(0, 256, (100, 4))
    for (x, y), tint in zip(positions.tolist(), tints.tolist(), strict=True):
        batch.add(position=(x, y), color=tuple(tint))
        mix(expected, blend, dot, x, y, tint)
    assert (
        np.abs(painted(harness, lambda canvas: (canvas.image(ground, 0, 0), canvas.batch(batch))) - expected).max() <= 6
    )


def test_a_large_opaque_image_and_things_out_of_view(studio, blend):
    harness, expected = studio(), GROUND.astype(float)
    ground, veil = harness.game.assets.image(GROUND), harness.game.assets.blank(200, 200, (200, 100, 50))
    mix(expected, blend, np.full((64, 64, 4), (200, 100, 50, 255)), 0, 0, (255, 128, 255, 128))

    def draw(canvas):
        canvas.rect(-30, 0, 9, 9, blend=blend)
        canvas.image(ground, 0, 0)
        canvas.image(veil, -50, -50, color=(255, 128, 255, 128), blend=blend)

    assert np.abs(painted(harness, draw) - expected).max() <= 3


def test_a_translucent_image_keeps_its_alpha(studio, blend):
    game, expected = studio().game, np.full((1, 1, 3), 50.0)
    image = game.assets.blank(8, 8, (100, 100, 100, 128))
    with game.canvas.into(image):
        game.canvas.rect(0, 0, 8, 8, (40, 20, 0), blend=blend)
    mix(expected, blend, WHITE[:1, :1], 0, 0, (40, 20, 0, 255))
    assert (image.pixels[..., 3] == 128).all()
    assert np.abs(image.pixels[..., :3] * (128 / 255) - expected).max() <= 2
