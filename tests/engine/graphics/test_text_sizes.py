"""The size that glyphs are rendered at: in a larger window, under a zoom, and while the size keeps changing."""

import math

import numpy as np
import pytest

from engine import State
from engine.graphics.text import glyphs
from engine.graphics.text.sizes import LARGEST_SIZE, STEADY_FRAMES
from engine.sdl.fonts import Fonts
from engine.testing import Harness
from tests.helpers import ink_box, painted


@pytest.fixture
def rendered(monkeypatch):
    """The size of each glyph that has been rendered so far."""
    sizes, bitmap = [], Fonts.bitmap
    monkeypatch.setattr(
        Fonts, "bitmap", lambda fonts, key, letter: sizes.append(key.size) or bitmap(fonts, key, letter)
    )
    return sizes


def records(harness, density, text, x=0, y=0, **style):
    """What a backend gets in one frame, on a target with this many real pixels to the unit."""
    canvas = harness.game.canvas
    harness.game.__engine__.graphics.tidy()
    canvas.text(text, x, y, **style)
    return canvas.__engine__.queue.take(density).rows


def pictures(harness, rows):
    return [harness.game.__engine__.graphics.registry.atlas.entries[entry].pixels for entry in rows["entry"].tolist()]


def test_measuring_renders_nothing(play, rendered):
    assert play().game.canvas.measure("게임 over", 40, wrap=100).x > 0
    assert not rendered


@pytest.mark.parametrize("alpha", [1, 0.5])
def test_at_three_real_pixels_to_the_unit_text_is_that_of_three_times_the_size(play, alpha):
    harness, style = play(), {"text": "Hi 한글\n田", "align": "right", "alpha": alpha}
    small = records(harness, 3, x=5, y=7, size=12, outline=1, shadow=(2, 1), **style)
    large = records(harness, 1, x=15, y=21, size=36, outline=3, shadow=(6, 3), **style)
    assert np.allclose(small["scale"], (1 + 1j) / 3)
    assert np.allclose(small["position"].real * 3, large["position"].real)
    # The height of a line is rounded at the smaller size.
    assert np.allclose(small["position"].imag * 3, large["position"].imag, atol=3)
    assert [picture.shape[1] for picture in pictures(harness, small)] == [
        picture.shape[1] for picture in pictures(harness, large)
    ]


@pytest.mark.parametrize("density", [0.8, 1.5, 2.25, 2.7])
@pytest.mark.parametrize("style", [{}, {"wrap": 60, "align": "center", "outline": 1, "shadow": (1, 1.5)}])
def test_glyphs_lie_whole_real_pixels_from_x_and_y(play, density, style):
    harness, shapes = play(), set()
    for x in np.arange(10, 12, 0.25):
        rows = records(harness, density, "Wave 한글 12", x, x, size=17, anchor="center", **style)
        real = (rows["position"] - complex(x, x)) * density
        assert np.allclose(real, real.round(), atol=1e-3)
        shapes.add(tuple(real.round().tolist()))
    assert len(shapes) == 1


def test_rounding_errors_in_the_density_render_nothing_new(play, rendered):
    harness = play()
    for frame in range(60):
        records(harness, 2.25 + frame * 1e-15, "a")
    assert rendered == [54]


@pytest.mark.parametrize("density", [0.2, 0.5, 2.25, 1000])
def test_the_density_does_not_change_the_layout(play, density):
    harness, style = play(), {"text": "田田 田田田 田 田田", "size": 24, "wrap": 90}
    plain, dense = records(harness, 1, **style)["position"], records(harness, density, **style)["position"]
    assert np.abs(plain - dense).max() < 8


def test_the_rendered_size_has_a_limit_but_the_shown_size_has_none(play, rendered):
    harness = play()
    rows = records(harness, 500, "田", size=24)
    assert rendered == [LARGEST_SIZE]
    assert pictures(harness, rows)[0].shape[1] * rows["scale"][0].real == pytest.approx(22, abs=1)
    assert len(pictures(harness, records(harness, 500, "田", size=1, outline=32))[0]) < 200


def test_the_portable_backend_stretches_text_under_a_zoom(play, rendered):
    harness = play()
    harness.state.camera.zoom = 3

    def draw(canvas):
        with canvas.through(harness.state.camera):
            canvas.text("a", 0, 0, 12)

    painted(harness, draw)
    assert rendered == [12]


@pytest.mark.parametrize("alpha", [1, 0.5])
@pytest.mark.parametrize("what", ["size", "density"])
def test_a_size_that_keeps_changing_stops_rendering(play, rendered, what, alpha):
    harness = play()
    atlas = harness.game.__engine__.graphics.registry.atlas
    for frame in range(390):
        swing = 1 + math.sin(frame / 20) / 2
        size, density = (96 * swing, 1) if what == "size" else (48, 2 * swing)
        records(harness, density, "OVER", size=size, outline=3, alpha=alpha)
        if frame == 260:
            warm = len(rendered), len(atlas.entries)
    assert (len(rendered), len(atlas.entries)) == warm
    assert len(set(rendered)) < 12  # The text has been shown at about a hundred sizes.


@pytest.mark.parametrize("alpha", [1, 0.5])
def test_a_borrowed_size_is_close_and_a_steady_one_becomes_exact(studio, alpha):
    def shown(harness, size):
        style = {"outline": 2, "outline_color": "red", "alpha": alpha}
        return painted(harness, lambda canvas: canvas.text("田 H", 4, 4, size, **style))

    with studio(size=(128, 64)) as harness:
        exact = shown(harness, 36)
    harness = studio(size=(128, 64))
    for size in range(26, 36):
        shown(harness, size)
    borrowed = shown(harness, 36)
    assert (borrowed != exact).any()
    assert np.abs(np.subtract(ink_box(borrowed), ink_box(exact))).max() <= 3
    harness.run(frames=STEADY_FRAMES)
    assert (shown(harness, 36) == exact).all()


def test_many_sizes_in_one_frame_are_all_exact(rendered):
    with Harness(State()) as harness:
        painted(harness, lambda canvas: [canvas.text("a", 0, 0, size) for size in range(20, 40)])
    assert rendered == list(range(20, 40))


def test_a_frame_that_needs_more_than_the_budget_is_not_rendered_again_and_again(play, rendered, monkeypatch):
    monkeypatch.setattr(glyphs, "_BUDGET_BYTES", 1000)
    harness = play()
    painted(harness, lambda canvas: canvas.text("abc", 0, 0))
    harness.run(frames=10)
    assert len(rendered) <= 6
