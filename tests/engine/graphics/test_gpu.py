"""What only the GPU backend does. The tests that use `studio` hold it to the portable backend's pictures."""

import math
import sys

import numpy as np
import pytest

from engine import EngineError, Fade, SpriteBatch, State
from engine.graphics.render.flags import BLENDS
from tests.helpers import Scripted, linux_only, noise, painted, solid

pytest.importorskip("moderngl")


def backend(harness):
    return harness.game.__engine__.graphics.backend


def shown(harness, draw=None):
    """The RGB pixels of the window itself."""
    harness.state.draw = draw or harness.state.draw
    game = harness.game
    game.handle_events(), game.update(), game.draw(), game.regulate_fps()
    device = backend(harness).device
    device.aim(device.window)
    width, height = device.window.pixel_size
    pixels = np.frombuffer(device.window.framebuffer.read((0, 0, width, height)), np.uint8)
    game.update_screen()
    return pixels.reshape(height, width, 3)[::-1].astype(int)


def test_the_window_shows_the_canvas_upright_between_black_bars(gpu):
    harness = gpu(size=(8, 8), window_size=(48, 32))
    image = harness.game.assets.image(noise(8, 8))
    picture = shown(harness, lambda canvas: canvas.image(image, 0, 0))
    assert (picture[:, 8:40] == noise(8, 8).repeat(4, 0).repeat(4, 1)).all()
    assert not picture[:, :8].any() and not picture[:, 40:].any()
    assert (harness.screenshot()[..., :3] == noise(8, 8)).all()


def test_pixel_art_has_even_pixels_at_two_and_a_quarter(gpu):
    harness = gpu(size=(64, 64), window_size=(144, 144))
    stripes = np.zeros((16, 32, 3), np.uint8)
    stripes[:, 1::2] = 255
    image = harness.game.assets.image(stripes)
    row = shown(harness, lambda canvas: canvas.image(image, 0, 0))[5, :72, 0] / 255
    # Each white stripe has the light of 2.25 pixels, and at least one of its pixels is fully white.
    stripes = [row[round(4.5 * index + 1.1) : round(4.5 * index + 5.6)] for index in range(15)]
    assert [stripe.sum() for stripe in stripes] == pytest.approx([2.25] * 15, abs=0.02)
    assert min(stripe.max() for stripe in stripes) == 1


@pytest.mark.parametrize(("zoom", "angle"), [(1, 0), (1.37, 0), (0.8, 17)])
def test_translucent_tiles_have_no_seams_in_an_enlarged_window(gpu, zoom, angle):
    harness = gpu(size=(64, 64), window_size=(144, 144))
    tile, camera = harness.game.assets.blank(15, 15, (255, 255, 255, 128)), harness.state.camera
    camera.zoom, camera.angle = zoom, angle

    def draw(canvas):
        with canvas.through(camera):
            for index in range(144):
                canvas.image(tile, index % 12 * 15 - 60, index // 12 * 15 - 60)

    for step in range(5):
        camera.teleport(30 + 0.173 * step, 30 + 0.31 * step)
        assert set(np.unique(shown(harness, draw))) == {128}


def test_a_slow_pan_moves_by_single_pixels_of_the_window(gpu):
    harness, lefts = gpu(size=(32, 32), window_size=(128, 128)), []
    camera = harness.state.camera

    def draw(canvas):
        with canvas.through(camera):
            canvas.rect(16, 0, 4, 32)

    for step in range(9):
        camera.teleport(16 + step / 4, 16)
        lefts.append(int(shown(harness, draw)[9, :, 0].argmax()))
    assert lefts == list(range(64, 55, -1))


def test_pixel_perfect_keeps_whole_hard_pixels_and_can_be_switched(gpu):
    harness = gpu(size=(32, 32), window_size=(100, 100), pixel_perfect=True)
    picture = shown(harness, lambda canvas: canvas.circle(16, 16, 9.3))[2:98, 2:98]
    assert set(np.unique(picture)) == {0, 255}
    assert (picture == picture[::3, ::3].repeat(3, 0).repeat(3, 1)).all()
    harness.game.pixel_perfect = False
    assert len(np.unique(shown(harness))) > 10


def wavy(count):
    angles = np.arange(count) * math.tau / count
    return (32 + (24 + 4 * np.sin(7 * angles))[:, None] * np.stack([np.cos(angles), np.sin(angles)], 1)).tolist()


@pytest.mark.parametrize(
    ("draw", "area"),
    [
        (lambda canvas: canvas.circle(30.3, 31.1, 20), math.pi * 400),
        (lambda canvas: canvas.circle(30.3, 31.1, 20, outline=0.3), math.pi * (400 - 19.7**2)),
        (lambda canvas: canvas.arc(32, 32, 20, 10, 130), math.pi * 400 / 3),
        (lambda canvas: canvas.arc(32, 32, 20, 10, 280, outline=5), math.pi * 175 * 0.75),
        (lambda canvas: canvas.line(5, 5, 45, 35, width=3), 150),
        (lambda canvas: canvas.line(5, 5, 45, 35, width=0.2), 10),
        (lambda canvas: canvas.rect(8, 8, 40, 24, radius=10), 960 - (4 - math.pi) * 100),
        (lambda canvas: canvas.polygon([(5.2, 5.3), (55.2, 9), (5.2, 45.3)]), 1000),
        (lambda canvas: canvas.polygon(wavy(400)), math.pi * (24**2 + 8)),
        (lambda canvas: canvas.polyline([(10, 10), (30, 25), (50, 40)], width=4), 200 + 4 * math.pi),
    ],
)
def test_an_antialiased_shape_has_its_true_area(gpu, draw, area):
    picture = shown(gpu(window_size=(144, 144)), draw)[..., 0] / 255
    assert picture.sum() / 2.25**2 == pytest.approx(area, rel=0.01)
    assert ((picture > 0.1) & (picture < 0.9)).sum() > 30


@pytest.mark.parametrize("outline", [0, 3])
@pytest.mark.parametrize("zoom", [1, 3])
def test_a_long_path_in_cells_has_the_pixels_of_the_whole_path(gpu, monkeypatch, outline, zoom):
    harness = gpu(window_size=(144, 144))
    harness.state.camera.zoom, harness.state.camera.angle, harness.state.camera.x = zoom, 20, 50

    def draw(canvas):
        with canvas.through(harness.state.camera):
            canvas.rect(40, 0, 9, 64, "red")
            canvas.polygon(wavy(150), "white", outline, alpha=0.7)
            canvas.polygon([(x + 9999, y) for x, y in wavy(99)], "white", outline)
            canvas.polyline(wavy(90)[:60], "green", 2, alpha=0.5)
            canvas.polygon([(50, 30), (60, 30), (55, 40)], "blue")

    in_cells = shown(harness, draw)
    monkeypatch.setattr("engine.graphics.render.gpu.long_paths.LONG_PATH", 10**9)
    assert np.abs(shown(harness, draw) - in_cells).max() <= 1 < in_cells.max()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("pixel_perfect", "mean_difference"), [(True, 1.5), (False, 5)])
def test_a_mixed_scene_is_close_to_the_software_picture(gpu, play, seed, pixel_perfect, mean_difference):
    def picture_of(harness):
        random, image = np.random.default_rng(seed), harness.game.assets.image(noise(3, 3).repeat(6, 0).repeat(6, 1))
        batch = SpriteBatch(image, anchor="center")
        batch.add(position=random.uniform(0, 200, (9, 2)), scale=2, color=random.integers(99, 256, (9, 4)))

        def draw(canvas):
            canvas.clear("gray")
            canvas.batch(batch)
            for index in range(10):
                (x, y, size), color = random.uniform(9, 190, 3).tolist(), tuple(random.integers(0, 256, 3).tolist())
                blend = BLENDS[index % len(BLENDS)]
                canvas.image(image, y, x, 90 * (index % 2), color=color, flip_x=index > 5, blend=blend)
                canvas.rect(x, size, 30, 20, color, index % 3, blend, 0.6, radius=index % 2 * 6)
                canvas.circle(size, y, size / 6, color, index % 4, blend, 0.8)
                canvas.arc(x, y, 20, size, 300, color, blend=blend)
                canvas.line(x, y, size, x, color, 3, blend)
                canvas.polygon([(x, y), (x + 30, y + 4), (size, size)], color, blend=blend, alpha=0.5)
                canvas.text("가A", size, x, 24, color, outline=1)

        return painted(harness, draw)

    difference = picture_of(gpu(size=(200, 200), window_size=(200, 200), pixel_perfect=pixel_perfect))
    assert np.abs(difference - picture_of(play(size=(200, 200)))).mean() < mean_difference


def test_pictures_on_several_pages_keep_their_order(gpu):
    harness = gpu(pixel_perfect=True)
    assets, canvas = harness.game.assets, harness.game.canvas
    frames = [assets.blank(4, 4, "#ff0000"), assets.blank(4, 4), assets.image(solid(5000, 4, (0, 0, 255)))]
    with canvas.into(frames[1]):
        canvas.clear("#00ff00")
    batch = SpriteBatch(frames)
    batch.add(position=[(x % 30 * 2, 0) for x in range(1500)], frame=np.arange(1500) % 3)
    assert (painted(harness, lambda canvas: canvas.batch(batch))[0, :60:2] == np.tile(np.eye(3) * 255, (10, 1))).all()


def test_into_reads_nothing_back_until_the_pixels_are_asked_for(gpu, monkeypatch):
    harness, reads = gpu(pixel_perfect=True), []
    image, device = harness.game.assets.blank(8, 8), backend(harness).device
    monkeypatch.setattr(device, "read", lambda target, read=device.read: (reads.append(target), read(target))[1])

    def draw(canvas):
        with canvas.into(image):
            canvas.rect(harness.game.ticks - 1, 0, 1, 1, "#00ff00")
        canvas.image(image, 0, 0)

    harness.state.draw = draw
    harness.run(frames=5)
    assert not reads
    assert image.pixels[0, :, 1].tolist() == image.pixels[0, :, 3].tolist() == [255] * 5 + [0] * 3
    assert len(reads) == 1


def test_a_transition_begins_with_the_sharp_old_picture(gpu):
    harness = gpu(Scripted(draw=lambda state, canvas: canvas.circle(32, 32, 20)), window_size=(144, 144))
    before = shown(harness)
    harness.game.change_state(State(), transition=Fade(60))
    assert np.abs(shown(harness) - before).max() <= 1


@pytest.mark.parametrize("wrong", [math.nan, math.inf, -math.inf])
@pytest.mark.parametrize(
    "what", ["image", "rect", "circle", "radius", "width", "polygon", "position", "angle", "scale"]
)
def test_a_number_that_is_not_finite_is_named(studio, wrong, what):
    harness = studio()
    image = harness.game.assets.blank(2, 2)
    batch = SpriteBatch(image)
    batch.add(3)
    calls = {
        "image": lambda canvas: canvas.image(image, 0, wrong),
        "rect": lambda canvas: canvas.rect(0, 0, wrong, 1),
        "circle": lambda canvas: canvas.circle(wrong, 0, 1),
        "radius": lambda canvas: canvas.circle(0, 0, wrong),
        "width": lambda canvas: canvas.line(0, 0, 5, 9, width=wrong),
        "polygon": lambda canvas: canvas.polygon([(0, 0), (5, 5), (wrong, 0)]),
    }
    if what not in calls:
        getattr(batch, what)[1] = wrong
    with pytest.raises(EngineError, match=r"NaN|finite|inf"):
        painted(harness, calls.get(what, lambda canvas: canvas.batch(batch)))


def test_two_engines_draw_in_turn(gpu):
    first, second = (gpu(Scripted(pause_on_focus_loss=False)) for _ in range(2))
    for _ in range(2):
        assert painted(first, lambda canvas: canvas.rect(0, 0, 9, 9, "#ff0000"))[0, 0].tolist() == [255, 0, 0]
        assert painted(second, lambda canvas: canvas.rect(0, 0, 9, 9, "#0000ff"))[0, 0].tolist() == [0, 0, 255]
    first.close()
    assert painted(second, lambda canvas: canvas.rect(0, 0, 9, 9, "#00ff00"))[0, 0].tolist() == [0, 255, 0]


def test_textures_and_buffers_do_not_pile_up(gpu):
    harness, counts = gpu(size=(8, 8), window_size=(8, 8)), []
    assets = harness.game.assets

    def draw(canvas):
        ticks = harness.game.ticks
        image, batch = assets.blank(1 + ticks % 50, 9), SpriteBatch(assets.blank(1, 1))
        batch.add(5000 if ticks < 9 else 5)
        with canvas.into(image):
            canvas.batch(batch)
        canvas.image(image, 0, 0)

    harness.state.draw = draw
    for _ in range(3):
        harness.run(frames=200)
        counts.append(len(backend(harness).device._owned))
    assert counts[0] > counts[1] == counts[2]


def break_module(monkeypatch):
    for name in [name for name in sys.modules if name.startswith("engine.graphics.render.gpu.")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "moderngl", None)


def break_context(monkeypatch):
    from engine.sdl.library import sdl2

    monkeypatch.setattr(sdl2, "SDL_GL_CreateContext", lambda window: sdl2.SDL_SetError(b"only 1.1") and None)


def edit_shaders(old, new):
    def edit(monkeypatch):
        from engine.graphics.render.gpu import device

        monkeypatch.setattr(
            device, "shader_source", lambda name, read=device.shader_source: read(name).replace(old, new)
        )

    return edit


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (break_module, "moderngl"),
        (break_context, "only 1.1"),
        (edit_shaders("void main", "vod main"), "GLSL"),
        (edit_shaders("color * tint", "color.bgra * tint"), "test picture"),
        (edit_shaders("* lag :", "* 0.1 * lag :"), "a batch"),
    ],
)
def test_any_failure_leaves_a_working_game_and_a_reason(play, display, monkeypatch, damage, cause):
    monkeypatch.setenv("DISPLAY", display)
    damage(monkeypatch)
    with pytest.warns(UserWarning, match=cause):
        harness = play(renderer="gpu", headless=False, size=(16, 16))
    assert harness.game.renderer != "gpu" and cause in backend(harness).description
    assert painted(harness, lambda canvas: canvas.rect(0, 0, 9, 9, "#00ff00"))[0, 0].tolist() == [0, 255, 0]


@linux_only  # On Windows the portable backend draws with Direct3D.
@pytest.mark.parametrize(("is_real", "expected"), [(True, "gpu"), (False, "software")])
def test_auto_takes_the_gpu_backend_only_on_a_real_gpu(play, display, monkeypatch, is_real, expected):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setenv("LIBGL_ALWAYS_SOFTWARE", "1")
    monkeypatch.setattr("engine.graphics.render.choice._may_have_gpu", lambda: True)
    if is_real:
        monkeypatch.setattr("engine.sdl.gl_context._EMULATORS", ())
    harness = play(headless=False)
    assert harness.game.renderer == expected
    assert is_real or "emulated" in backend(harness).description
