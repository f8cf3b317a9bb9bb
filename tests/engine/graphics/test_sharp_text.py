"""Text on the GPU backend, in a window that is 2.25 times as large as the canvas."""

import numpy as np
import pytest

from tests.helpers import ink_box

STYLE = {"anchor": "center", "align": "center", "outline": 1, "outline_color": "red", "shadow": (1, 2)}


@pytest.fixture
def enlarged(gpu):
    return gpu(size=(128, 64), window_size=(288, 144))


def real_pixels(harness, draw):
    harness.state.draw = draw
    harness.run(frames=1)
    picture = harness.game.__engine__.graphics.backend.screen.picture
    return np.frombuffer(picture.framebuffer.read(), np.uint8).reshape(144, 288, 3).astype(int)


def ink(picture):
    x, y, width, height = ink_box(picture)
    return picture[y : y + height, x : x + width]


def test_a_glyph_covers_the_real_pixels_that_its_picture_has(enlarged):
    shown = ink(real_pixels(enlarged, lambda canvas: canvas.text("한", 10.3, 10, 16)))
    assert len(shown) == 33  # The bundled font's Hangul is 11/12 of the size tall, and 16 x 2.25 is 36.
    assert np.isin(shown, (0, 255)).all()


@pytest.mark.parametrize("start", [0, 1000])
def test_letters_never_shift_against_each_other(enlarged, start):
    camera, shapes = enlarged.state.camera, set()

    def draw(canvas, x):
        with canvas.through(camera):
            canvas.text("Wave 한글\n12", start + x, x, 13, shadow_color="blue", **STYLE)

    for step in range(24):
        camera.x, camera.y = start + step // 12 * step * 0.37, 0
        shapes.add(ink(real_pixels(enlarged, lambda canvas, step=step: draw(canvas, step / 4))).tobytes())
    assert len(shapes) == 1


def test_sharp_text_fades_as_one_picture(enlarged):
    def shown(alpha):
        return real_pixels(
            enlarged, lambda canvas: canvas.text("HIT 99\n한", 64, 30, 17, shadow_color="blue", alpha=alpha, **STYLE)
        )

    assert shown(1).any()
    assert np.abs(shown(0.5) - shown(1) / 2).max() <= 3
