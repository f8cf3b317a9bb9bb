"""The block of `canvas.effect`, and the ready-made effects, on every backend."""

import re
from contextlib import nullcontext

import numpy as np
import pytest

from engine import EngineError
from engine.graphics.render.effects import READY_MADE
from tests.conftest import ROOT
from tests.helpers import ink_box, noise, painted

SETTINGS = [
    *((name, {}) for name in READY_MADE),
    ("blur", {"radius": 1.5}),
    ("blur", {"radius": 21}),
    ("bloom", {"radius": 9, "strength": 2, "threshold": 0.2}),
    ("outline", {"width": 6, "color": "#ff000080"}),
    ("grade", {"brightness": 1.2, "contrast": 1.5, "saturation": 0.3, "tint": "gold"}),
    ("crt", {"curvature": 1, "scanlines": 0.8, "line_height": 5, "vignette": 1}),
]


def square_with(name, /, **settings):
    def draw(canvas):
        with canvas.effect(name, **settings):
            canvas.rect(24, 24, 16, 16, (200, 100, 0))

    return draw


def sampler_pictures(harness):
    """A scene through each of SETTINGS. Its edges lie on whole pixels at 2.25x too."""
    speckles = harness.game.assets.image(noise(6, 6))

    def picture(name, settings):
        def draw(canvas):
            canvas.clear("#203040")
            with canvas.effect(name, **settings):
                canvas.rect(0, 72, 128, 24, "teal")
                canvas.rect(16, 12, 24, 40, "gold")
                canvas.rect(28, 32, 32, 24, "white", alpha=0.5)
                canvas.rect(100, 20, 20, 60, "#804000", blend="add")
                canvas.image(speckles, 68, 16, scale=4)

        return painted(harness, draw)

    return [picture(*setting) for setting in SETTINGS]


def differences(first, second):
    return {repr(key): np.abs(a - b).mean() for key, a, b in zip(SETTINGS, first, second, strict=True)}


def test_the_portable_effects_look_like_the_gpus(play, gpu):
    with play(size=(128, 96)) as harness:
        portable = sampler_pictures(harness)
    on_gpu = sampler_pictures(gpu(size=(128, 96)))
    assert {key: mean for key, mean in differences(portable, on_gpu).items() if mean > 1.5} == {}
    assert len({picture.tobytes() for picture in on_gpu}) == len(SETTINGS)


def test_a_larger_window_changes_only_the_sharpness(gpu):
    with gpu(size=(128, 96)) as harness:
        small = sampler_pictures(harness)
    harness = gpu(size=(128, 96), window_size=(288, 216))
    large = sampler_pictures(harness)
    assert harness.game.canvas.__engine__.pixel_scale == 2.25
    assert {key: mean for key, mean in differences(small, large).items() if mean > 2.5} == {}


def test_text_and_shapes_are_as_sharp_inside_a_block_as_outside(gpu):
    harness = gpu(window_size=(144, 144))

    def picture(has_effect):
        def draw(canvas):
            with canvas.effect("grade") if has_effect else nullcontext():
                canvas.text("가a", 2, 2, 17)
                canvas.circle(40, 44, 13)

        return painted(harness, draw)

    assert np.abs(picture(True) - picture(False)).max() <= 1


@pytest.mark.parametrize("radius", [0, 2, 5, 10])
def test_a_blur_keeps_the_amount_of_light_and_spreads_it_by_half_its_radius(studio, radius):
    profile = painted(studio(), square_with("blur", radius=radius))[..., 0].sum(axis=0)
    offsets = np.arange(64) - 31.5
    assert profile.sum() == pytest.approx(200 * 16 * 16, rel=0.02)
    assert np.average(offsets, weights=profile) == pytest.approx(0, abs=0.25)
    # The square has a variance of its own. A wide blur runs on a coarse grid, which shifts the result a little.
    sigma = abs(np.average(offsets**2, weights=profile) - 255 / 12) ** 0.5
    assert sigma == pytest.approx(radius / 2, rel=0.08, abs=0.01)


def test_only_what_is_brighter_than_the_threshold_blooms(studio):
    harness = studio()
    assert ink_box(painted(harness, square_with("bloom", threshold=0.8))) == (24, 24, 16, 16)
    assert painted(harness, square_with("bloom", threshold=0.2))[32, 20, 0] > 10


def test_an_outline_has_its_width_and_round_corners(studio):
    picture = painted(studio(), square_with("outline", width=3, color="blue"))
    assert ink_box(picture) == (21, 21, 22, 22)
    assert [picture[y, x].tolist() for x, y in ((21, 30), (24, 30), (21, 21))] == [[0, 0, 255], [200, 100, 0], [0] * 3]


@pytest.mark.parametrize(
    ("settings", "color"),
    [
        ({}, (200, 100, 0)),
        ({"brightness": 0.5}, (100, 50, 0)),
        ({"contrast": 0}, (128, 128, 128)),
        ({"saturation": 0}, (114, 114, 114)),
        ({"tint": (0, 255, 255)}, (0, 100, 0)),
    ],
)
def test_grading_changes_what_is_drawn_and_nothing_else(studio, settings, color):
    picture = painted(studio(), square_with("grade", **settings))
    assert picture[30, 30] == pytest.approx(color, abs=1)
    assert ink_box(picture) == (24, 24, 16, 16)


def test_a_crt_has_lines_and_fills_the_clip(studio):
    def draw(canvas):
        with canvas.clip(32, 8, 32, 48), canvas.effect("crt", curvature=1, line_height=4, vignette=0):
            canvas.clear("gray")

    picture = painted(studio(), draw)
    assert ink_box(picture) == (32, 8, 32, 48)
    assert not picture[8, 32].any()
    assert picture[8:56, 48, 1] == pytest.approx([102, 138, 138, 102] * 12, abs=2)


@pytest.mark.parametrize("name", READY_MADE)
def test_the_extremes_of_every_setting_work_on_a_tiny_picture(studio, name):
    harness = studio()
    for extreme in (1, 2):
        settings = {key: kind[extreme] for key, kind in READY_MADE[name].items() if not isinstance(kind, str)}

        def draw(canvas, settings=settings):
            canvas.clear("blue")
            for clip in ((0, 0, 1, 1), (0, 2, 64, 1), (9, 9, 0, 0)):
                with canvas.clip(*clip), canvas.effect(name, **settings):
                    canvas.clear("white")

        picture = painted(harness, draw)
        assert (picture[3:] == (0, 0, 255)).all()
        assert picture[2, 32].tolist() != [0, 0, 255]


def test_nested_blocks_keep_the_camera_and_the_clip(studio):
    harness = studio()
    camera = harness.state.camera
    camera.teleport(1000, 1000)
    camera.zoom = 2

    def draw(canvas):
        with canvas.through(camera), canvas.clip(0, 0, 36, 64):
            with canvas.effect("grade", tint="red"), canvas.effect("outline", width=2):
                canvas.rect(*camera.to_world(24, 24), 8, 8, "black")
            canvas.rect(*camera.to_world(30, 30), 10, 1, "blue")

    picture = painted(harness, draw)
    assert ink_box(picture) == (22, 22, 14, 20)
    assert (picture[22, 30].tolist(), picture[30, 30].tolist()) == ([255, 0, 0], [0, 0, 255])


@pytest.mark.parametrize("name", ["blur", "outline", "grade"])
def test_added_light_is_still_added(studio, name):
    def draw(canvas):
        canvas.clear((50, 60, 70))
        with canvas.effect(name), canvas.effect(name):
            canvas.rect(8, 8, 48, 48, (100, 0, 0), blend="add")

    assert painted(studio(), draw)[32, 32] == pytest.approx((150, 60, 70), abs=1)


def test_lights_inside_a_block_darken_only_what_the_block_drew(studio):
    def draw(canvas):
        canvas.clear("blue")
        with canvas.effect("grade"):
            canvas.rect(0, 0, 32, 64)
            with canvas.lights("black"):
                canvas.light(16, 16, 20)

    picture = painted(studio(), draw)
    assert (picture[16, 16].min() > 200, picture[56, 16].max() < 4) == (True, True)
    assert (picture[:, 32:] == (0, 0, 255)).all()


def test_an_effect_works_inside_into(studio):
    game = studio().game
    image = game.assets.blank(70, 50)
    with game.canvas.into(image):
        square_with("outline", color="#00ff0080")(game.canvas)
    pixels = image.pixels
    assert (pixels[30, 30].tolist(), pixels[30, 23].tolist()) == ([200, 100, 0, 255], [0, 255, 0, 128])
    assert pixels[30, 22, 3] == 0


def test_a_block_that_raises_draws_nothing_and_leaks_nothing(studio):
    harness = studio()
    backend = harness.game.__engine__.graphics.backend

    def draw(canvas):
        canvas.rect(0, 0, 4, 4)
        for name in READY_MADE:
            square_with(name)(canvas)
        canvas.rect(4, 0, 64, 64, "black")
        canvas.rect(0, 4, 64, 64, "black")
        with pytest.raises(KeyError), canvas.effect("blur"), canvas.effect("crt"):
            canvas.clear("red")
            canvas.rect(9, 9, 9, 9)
            raise KeyError
        canvas.rect(4, 4, 4, 4)

    def resources():
        harness.run(frames=5)
        return len(backend.device._owned if backend.name == "gpu" else backend.renderer._textures)

    assert ink_box(painted(harness, draw)) == (0, 0, 8, 8)
    assert resources() == resources()


def test_closing_the_engine_inside_a_block_is_an_error_and_no_crash(studio):
    game = studio().game
    with pytest.raises(EngineError, match="closed"), game.canvas.effect("blur"):
        game.close()


def test_an_effect_that_the_driver_refuses_is_drawn_plain_with_one_warning(gpu, monkeypatch, tmp_path):
    (tmp_path / "bad.glsl").write_text("vec4 effect(sampler2D picture, vec2 uv) { return nothing; }")
    monkeypatch.setattr("engine.graphics.render.gpu.ready_made.effect_file", lambda name: tmp_path / "bad.glsl")
    harness = gpu()
    with pytest.warns(UserWarning, match="cannot run the blur effect") as warnings:
        boxes = [ink_box(painted(harness, square_with("blur"))) for _ in range(2)]
    assert (boxes, len(warnings)) == ([(24, 24, 16, 16)] * 2, 1)


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("blurr", {}, "Did you mean 'blur'"),
        ("waves.glsl", {}, "a shader from assets.shader"),
        ([], {}, "a shader from assets.shader"),
        ("blur", {"raduis": 1}, "Did you mean 'radius'"),
        ("blur", {"radius": float("nan")}, "radius must be a finite number from 0 to 256"),
        ("outline", {"color": "rde"}, "not a colour"),
    ],
)
def test_a_wrong_effect_or_setting_is_explained(play, name, settings, message):
    with pytest.raises(EngineError, match=message):
        square_with(name, **settings)(play().game.canvas)


def test_the_manual_and_the_docstring_have_the_true_defaults(play):
    manual, docstring = (ROOT / "docs" / "effects.md").read_text("utf-8"), play().game.canvas.effect.__doc__
    for name, settings in READY_MADE.items():
        for key, kind in settings.items():
            default, span = (f'"{kind}"', "") if isinstance(kind, str) else (kind[0], f"{kind[1]} to {kind[2]} ")
            assert re.search(rf'"{name}":.*`{key}={default}`', docstring)
            assert re.search(rf"`{key}`[^|]*\| `?{default}`? \| {span}\|", manual)
