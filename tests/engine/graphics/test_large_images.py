"""Images and rectangles that are large, turned or much enlarged."""

import threading

import numpy as np
import pytest

from tests.helpers import noise, painted


def places(size, center, angle, scale):
    """For each pixel of the canvas, its offset from the middle of the picture, in the picture's pixels."""
    y, x = np.mgrid[: size[1], : size[0]] + 0.5
    offset = (x + 1j * y - complex(*center)) * np.exp(-1j * np.radians(angle))
    return offset.real / scale[0], offset.imag / scale[1]


@pytest.mark.parametrize(
    ("canvas_size", "cells", "cell", "angle", "scale", "flip"),
    [
        ((640, 480), (20, 15), 40, 2, (1, 1), False),
        ((1280, 720), (48, 27), 40, 33, (1, 1), True),
        ((640, 480), (25, 25), 40, 90, (1, 1), False),
        ((640, 480), (25, 25), 40, 180, (1.5, 1.5), True),
        ((640, 480), (25, 25), 40, 0, (-1, 1), False),
        ((640, 480), (25, 25), 40, 0, (7, 7), True),
        ((3000, 100), (60, 4), 40, -1, (2, 2), False),
        ((64, 64), (100, 100), 20, 45, (1, 1), False),
        ((320, 240), (16, 12), 1, 20, (90, 60), True),
        ((320, 240), (16, 12), 1, 20, (3000, 3000), False),
        ((320, 240), (16, 12), 1, 200, (1e5, 9), False),
        ((320, 240), (16, 12), 1, 0, (-3000, 3000), False),
        ((320, 240), (16, 12), 1, 0, (1e5, 1e5), True),
        ((320, 240), (16, 12), 1, 70, (1e5, 1e5), False),
    ],
)
def test_a_large_image_shows_the_right_pixels(studio, canvas_size, cells, cell, angle, scale, flip):
    harness, colors = studio(size=canvas_size), noise(*cells)
    image = harness.game.assets.image(colors.repeat(cell, 0).repeat(cell, 1))
    center = (canvas_size[0] // 2 + 7, canvas_size[1] // 2 - 5)
    style = {"anchor": "center", "angle": angle, "scale": scale, "flip_x": flip}
    picture = painted(harness, lambda canvas: canvas.image(image, *center, **style))

    u, v = places(canvas_size, center, angle, (scale[0] * cell * (-1 if flip else 1), scale[1] * cell))
    u, v = u + cells[0] / 2, v + cells[1] / 2
    from_border = np.minimum(abs((u - u.round()) * scale[0]), abs((v - v.round()) * scale[1])) * cell
    bordered = np.pad(colors, ((1, 1), (1, 1), (0, 0)))
    expected = bordered[(v + 1).clip(0, cells[1] + 1).astype(int), (u + 1).clip(0, cells[0] + 1).astype(int)]
    assert (picture == expected)[from_border > 2 + (cell > 1) * abs(scale[0])].all()


@pytest.mark.parametrize("angle", [2, 45, 117])
def test_the_pieces_of_a_turned_image_neither_part_nor_overlap(studio, angle):
    harness = studio(size=(400, 300))
    image = harness.game.assets.blank(2100, 1100, (200, 200, 200, 128))
    for anchor in ((1022 / 2100, 0.5), (2044 / 2100, 1022 / 1100)):
        picture = painted(harness, lambda canvas, at=anchor: canvas.image(image, 200, 150, angle=angle, anchor=at))
        assert np.abs(picture[120:180, 170:230] - 100).max() <= 2


@pytest.mark.parametrize("side", [900, 30_000, 1_000_000])
@pytest.mark.parametrize(
    ("blend", "expected"),
    [
        ("normal", (150, 100, 50)),
        ("add", (200, 150, 100)),
        ("multiply", (89, 70, 50)),
        ("subtract", (0, 50, 100)),
        ("screen", (161, 130, 100)),
    ],
)
def test_a_large_turned_rectangle_keeps_its_blend_its_clip_and_its_place_in_the_order(studio, side, blend, expected):
    harness = studio()
    camera = harness.state.camera
    camera.angle = -30

    def draw(canvas):
        canvas.clear((100, 100, 100))
        with canvas.clip(0, 0, 60, 64), canvas.through(camera):
            canvas.rect(40, 40, 4, 4, (100, 100, 100))
            canvas.rect(32, 32, side, side, (200, 100, 0), alpha=0.5, blend=blend)
            canvas.rect(46, 34, 6, 6, "white")

    picture, (u, v) = painted(harness, draw), places((64, 64), (32, 32), 30, (1, 1))
    depth, from_marker = np.minimum(u, v), np.maximum(abs(u - 17), abs(v - 5))
    depth[:, 60:] = -9
    assert np.abs(picture[(depth > 1.5) & (from_marker > 4.5)] - expected).max() <= 2
    assert (picture[depth < -1.5] == 100).all() and (picture[from_marker < 1.5] == 255).all()


def test_a_large_opaque_image_shows_in_the_first_frame_that_draws_anything(studio):
    harness, pixels = studio(), noise(200, 200)
    image = harness.game.assets.image(pixels)
    assert (painted(harness, lambda canvas: canvas.image(image, 0, 0)) == pixels[:64, :64]).all()


def test_a_large_turned_image_in_a_draw_that_two_threads_share(play, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    harness = play(size=(640, 480))
    large, small = (harness.game.assets.image(noise(side, side)) for side in (1000, 60))

    def draw(canvas):
        for index in range(100):
            canvas.image(large if index == 1 else small, 6 * index, 4.5 * index, angle=7, anchor="center")

    shared = painted(harness, draw)
    assert any(thread.name.startswith("steadyloop-band") for thread in threading.enumerate())
    monkeypatch.setattr("engine.graphics.render.portable.bands.Bands.may_share", lambda *_: False)
    assert (painted(harness, draw) == shared).all() and shared[400, 20].any()
