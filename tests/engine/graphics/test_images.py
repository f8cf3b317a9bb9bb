import gc

import numpy as np
import pytest

from engine import EngineError, State
from tests.helpers import ink_box, noise, painted, solid

PICTURE = noise(12, 16)
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


@pytest.mark.parametrize(
    ("style", "corner", "expected"),
    [
        ({}, (30, 30), PICTURE),
        ({"anchor": "center"}, (24, 22), PICTURE),
        ({"anchor": (1, 0.25)}, (18, 26), PICTURE),
        ({"flip_x": True}, (30, 30), PICTURE[:, ::-1]),
        ({"flip_y": True, "anchor": "bottom"}, (24, 14), PICTURE[::-1]),
        ({"scale": 2}, (30, 30), PICTURE.repeat(2, 0).repeat(2, 1)),
        ({"scale": (-1, 2)}, (18, 30), PICTURE[:, ::-1].repeat(2, 0)),
        ({"angle": 90}, (14, 30), np.rot90(PICTURE, -1)),
        ({"angle": 180, "anchor": "center"}, (24, 22), np.rot90(PICTURE, 2)),
        ({"angle": -90, "flip_x": True}, (30, 18), np.rot90(PICTURE[:, ::-1])),
        ({"angle": 90, "scale": (-1, 1)}, (14, 18), np.rot90(PICTURE[:, ::-1], -1)),
        ({"angle": 360}, (30, 30), PICTURE),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else "",
)
def test_an_image_is_drawn_pixel_for_pixel(studio, style, corner, expected):
    harness = studio()
    image = harness.game.assets.image(PICTURE)
    picture = painted(harness, lambda canvas: canvas.image(image, 30, 30, **style))
    (x, y), (height, width) = corner, expected.shape[:2]
    assert ink_box(picture) == (x, y, width, height)
    assert (picture[y : y + height, x : x + width] == expected).all()


@pytest.mark.parametrize(("x", "pixel"), [(0.4, 0), (0.5, 1), (0.6, 1), (-0.6, -1), (2.5, 3)])
def test_both_renderers_round_positions_alike(studio, x, pixel):
    harness = studio()
    image = harness.game.assets.image(PICTURE)
    assert (painted(harness, lambda canvas: canvas.image(image, x, 0))[:16, pixel + 1] == PICTURE[:, 1]).all()


@pytest.mark.parametrize(
    ("pixel", "style", "expected"),
    [
        ((200, 100, 0, 255), {"color": (255, 128, 255)}, (200, 50, 0)),
        ((200, 100, 0, 255), {"alpha": 0.5}, (150, 100, 50)),
        ((200, 100, 0, 255), {"alpha": -0.2}, (100, 100, 100)),
        ((200, 100, 0, 128), {}, (150, 100, 50)),
        ((200, 100, 0, 255), {"blend": "add"}, (255, 200, 100)),
        ((255, 128, 0, 255), {"blend": "multiply"}, (100, 50, 0)),
        ((255, 128, 0, 0), {"blend": "multiply"}, (100, 100, 100)),
        ((255, 128, 0, 255), {"blend": "multiply", "alpha": 0.5}, (100, 75, 50)),
    ],
)
def test_tint_alpha_and_blend_modes(studio, pixel, style, expected):
    harness = studio()
    image = harness.game.assets.image(solid(40, 40, pixel))
    picture = painted(harness, lambda canvas: (canvas.clear((100, 100, 100)), canvas.image(image, 0, 0, **style)))
    assert picture[4, 4] == pytest.approx(expected, abs=2)


def test_a_style_never_leaks_into_the_next_call(studio):
    harness = studio()
    image, tint = harness.game.assets.image(solid(2, 2, (255, 255, 255))), [255, 0, 0]

    def draw(canvas):
        canvas.image(image, 0, 0, color=tint)
        tint[:] = GREEN
        canvas.image(image, 2, 0, color=tint)
        canvas.image(image, 4, 0)
        canvas.rect(6, 0, 2, 2, BLUE)
        canvas.image(image, 8, 0)

    assert painted(harness, draw)[0, :12:2].tolist() == [[*RED], [*GREEN], [255] * 3, [*BLUE], [255] * 3, [0] * 3]


def test_mixed_images_text_and_shapes_keep_their_order_and_share_one_draw_call(studio):
    harness = studio()
    images = [harness.game.assets.image(solid(64 - shade // 4, 9, (shade, 0, 0))) for shade in range(1, 200)]
    renderer = harness.game.__engine__.graphics.backend

    def draw(canvas):
        for image in images:
            canvas.rect(0, 0, 1, 20, BLUE)
            canvas.text("a", 0, 30)
            canvas.image(image, 0, 0)

    painted(harness, draw)
    before = renderer.draw_calls
    picture = painted(harness, draw)
    assert renderer.draw_calls - before == 1
    assert (picture[0, 0].tolist(), picture[0, 63].tolist(), picture[15, 0].tolist()) == (
        [199, 0, 0],
        [3, 0, 0],
        [*BLUE],
    )


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("zoom", [0.77, 1, 1.37, 2.5])
def test_no_foreign_pixel_or_gap_at_fractional_zoom_and_offset(studio, zoom, smooth):
    harness = studio()
    cells = solid(24, 24, RED)
    cells[8:16, 8:16] = GREEN
    tile, camera = harness.game.assets.sheet(cells, cell=(8, 8), smooth=smooth), harness.state.camera

    def draw(canvas):
        canvas.image(tile[0], 0, 0)  # a neighbour in the atlas too
        with canvas.through(camera):
            for x, y in np.ndindex(16, 16):
                canvas.image(tile[4], 8 * x, 8 * y)

    for offset in (0, 0.3, 0.5, 0.81):
        camera.zoom = zoom
        camera.teleport(64 + offset, 64 - offset)
        assert np.abs(painted(harness, draw) - GREEN).max() <= 2


def test_smooth_filtering_blends_and_leaves_no_dark_fringe(studio):
    harness, pixels = studio(), solid(4, 4, (0, 0, 0, 0))
    pixels[1:3, 1:3] = 255
    image = harness.game.assets.image(pixels, smooth=True)
    assert len(np.unique(painted(harness, lambda canvas: canvas.image(image, 0, 0, scale=16)))) > 8
    assert painted(harness, lambda canvas: (canvas.clear("white"), canvas.image(image, 0, 0, scale=16))).min() >= 252


@pytest.mark.parametrize("flip", [False, True])
def test_an_image_wider_than_any_texture_is_drawn_whole(studio, flip):
    harness, pixels = studio(), noise(20_000, 8)
    image, expected = harness.game.assets.image(pixels), pixels[:, ::-1] if flip else pixels
    for left in (0, 1000, 16_350, 19_936):
        picture = painted(harness, lambda canvas, left=left: canvas.image(image, -left, 0, flip_x=flip))
        assert (picture[:8] == expected[:, left : left + 64]).all()


def test_more_images_than_one_page_holds(studio):
    harness = studio()
    images = [harness.game.assets.image(solid(1000, 1000, (shade, 1, 1, 255)), smooth=True) for shade in range(6)]
    picture = painted(harness, lambda canvas: [canvas.image(image, x, 0) for x, image in enumerate(images)])
    assert picture[0, :6, 0].tolist() == list(range(6))


@pytest.mark.parametrize("scale", [40, 3000, 1e7])
def test_a_hugely_enlarged_image_shows_the_right_pixels(studio, scale):
    harness = studio()
    image = harness.game.assets.image(PICTURE)
    picture = painted(harness, lambda canvas: canvas.image(image, 32, 32, scale=scale, anchor="center"))
    assert (picture[16::32, 16::32] == PICTURE[7:9, 5:7]).all()


def test_nine_slice_keeps_its_corners(studio):
    harness, pixels = studio(), noise(5, 5)
    image = harness.game.assets.image(pixels)
    picture = painted(harness, lambda canvas: canvas.nine_slice(image, 0, 0, 40, 20, border=2))
    assert (picture[:20, :40] == pixels.repeat([1, 1, 16, 1, 1], 0).repeat([1, 1, 36, 1, 1], 1)).all()


def test_clips_nest_and_end_with_their_block(studio):
    def draw(canvas):
        with canvas.clip(10, 10, 20, 20):
            with canvas.clip(20, 0, 40, 15):
                canvas.clear(RED)
            with canvas.clip(50, 50, 5, 5):
                canvas.rect(0, 0, 64, 64, GREEN)
        canvas.rect(0, 60, 1, 1, BLUE)

    picture = painted(studio(), draw)
    assert ink_box(picture[:50]) == (20, 10, 10, 5)
    assert picture[60, 0].tolist() == [*BLUE]


def test_drawing_into_an_image_keeps_its_old_pixels_and_true_alpha(studio):
    harness = studio()
    image, canvas = harness.game.assets.blank(8, 8), harness.game.canvas
    with canvas.into(image):
        canvas.rect(0, 0, 4, 8, (200, 100, 0, 128))

    def draw(canvas):
        canvas.rect(20, 0, 2, 2, GREEN)
        canvas.image(image, 0, 20)
        with canvas.into(image):
            canvas.rect(4, 0, 2, 8, BLUE)
        canvas.image(image, 0, 0)

    picture = painted(harness, draw)
    assert image.pixels[0, 1::3].ravel().tolist() == pytest.approx([200, 100, 0, 128, *BLUE, 255, 0, 0, 0, 0], abs=4)
    assert picture[[0, 0, 20, 0], [0, 4, 4, 20]].ravel() == pytest.approx([100, 50, 0, *BLUE, 0, 0, 0, *GREEN], abs=3)


@pytest.mark.parametrize("alpha", [9, 255])
def test_a_new_image_in_every_frame_does_not_fill_the_atlas(play, alpha):
    harness = play(size=(8, 8))
    harness.state.draw = lambda canvas: canvas.image(harness.game.assets.image(solid(300, 300, (9, 9, 9, alpha))), 0, 0)
    harness.run(frames=200)
    gc.collect()
    atlas = harness.game.__engine__.graphics.registry.atlas
    assert len(atlas.entries) < 5
    assert len(atlas.pages) <= 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"x": float("nan")}, "NaN"),
        ({"angle": float("inf")}, "NaN"),
        ({"x": "3"}, "numbers"),
        ({"scale": float("nan")}, "NaN"),
        ({"anchor": "centre"}, "Did you mean 'center'"),
        ({"blend": "overlay"}, "blend"),
        ({"color": (300, 0, 0)}, "colour"),
        ({"image": "hero.png"}, "assets.image"),
        ({"image": None}, "not an Image"),
    ],
)
def test_a_bad_argument_is_named(play, arguments, cause):
    harness = play()
    call = {"image": harness.game.assets.image(PICTURE), "x": 0, "y": 0} | arguments
    with pytest.raises(EngineError, match=cause):
        painted(harness, lambda canvas: canvas.image(**call))


def test_a_released_or_foreign_image_is_refused(play):
    harness, other = play(), play(State())
    image, foreign = harness.game.assets.image(PICTURE), other.game.assets.image(PICTURE)
    harness.game.assets.release(image)
    for wrong, cause in ((image, "released"), (foreign, "another engine")):
        with pytest.raises(EngineError, match=cause):
            painted(harness, lambda canvas, wrong=wrong: canvas.image(wrong, 0, 0))


def test_a_large_opaque_image_still_fades_and_takes_shapes_over_it(studio):
    harness = studio()
    background = harness.game.assets.image(solid(200, 200, (200, 0, 0)))

    def draw(canvas):
        canvas.rect(0, 0, 900, 900, BLUE)
        canvas.image(background, 0, -190, alpha=0.5)
        canvas.text(".", 0, 0, 12)
        canvas.image(background, 0, 40)
        canvas.rect(0, 50, 9, 9, (0, 200, 0, 128))

    picture = painted(harness, draw)
    assert picture[[5, 20, 45, 55], 5].ravel() == pytest.approx([100, 0, 127, *BLUE, 200, 0, 0, 100, 100, 0], abs=2)
