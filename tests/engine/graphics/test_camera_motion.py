"""How the camera follows, keeps within its bounds, shakes, and moves between ticks."""

from types import SimpleNamespace

import numpy as np
import pytest

from engine import EngineError, GameObject, Vec2
from tests.helpers import Scripted, ink_box


def marked(state, x, y):
    """Makes the state draw a small square around this point of the world."""

    def draw(canvas):
        state.alpha = canvas.alpha
        with canvas.through(state.camera):
            canvas.rect(x - 2, y - 2, 4, 4)

    state.draw = draw


def mark_on_screen(harness):
    x, y, width, height = ink_box(harness.screenshot()[..., :3])
    return Vec2(x + width / 2, y + height / 2)


@pytest.fixture
def harness(play):
    return play(size=(100, 60))


@pytest.fixture
def camera(harness):
    return harness.state.camera


@pytest.mark.parametrize(
    ("name", "start", "end", "expected"),
    [
        ("x", 100, 140, lambda alpha: (60 - 40 * alpha, 0)),
        ("y", 100, 60, lambda alpha: (60, 40 * alpha)),
        ("zoom", 0.5, 1.5, lambda alpha: (30 + 60 * alpha, 0)),
        ("angle", 20, 100, lambda alpha: Vec2(60, 0).rotated(-20 - 80 * alpha)),
        ("angle", 320, 40, lambda alpha: Vec2(60, 0).rotated(40 - 80 * alpha)),
    ],
    ids=["x", "y", "zoom", "angle", "angle the short way"],
)
def test_the_camera_is_drawn_between_its_last_two_ticks(play, name, start, end, expected):
    harness = play(size=(200, 200), fps=240)
    state = harness.state
    marked(state, 160, 100)
    setattr(state.camera, name, start)
    harness.run(ticks=2)
    state.update = lambda dt: setattr(state.camera, name, end)
    harness.run(ticks=1)
    alphas = set()
    for _ in range(4):
        assert mark_on_screen(harness) - (100, 100) == pytest.approx(expected(state.alpha), abs=1)
        alphas.add(state.alpha)
        harness.run(frames=1)
    assert len(alphas) == 4


def test_a_resumed_state_does_not_show_its_cameras_last_move_again(play):
    def update(state, dt):
        state.camera.x += 20
        state.game.push_state(Scripted(update=lambda pause, dt: pause.game.pop_state()))

    harness = play(Scripted(update=update), size=(100, 60), fps=240)
    marked(harness.state, 50, 30)
    harness.run(ticks=2)
    assert mark_on_screen(harness) == (30, 30)
    assert harness.state.alpha < 1


@pytest.mark.parametrize(("zoom", "angle"), [(2, 0), (0.5, 0), (1, 1), (1, -90), (2, 30), (1, 750)])
def test_the_world_is_enlarged_by_the_zoom_and_seems_to_turn_the_other_way(camera, zoom, angle):
    camera.zoom, camera.angle = zoom, angle
    assert camera.to_screen(60, 30) - (50, 30) == pytest.approx(Vec2(10 * zoom, 0).rotated(-angle))


def test_by_default_the_camera_is_on_its_target_after_every_tick(harness, camera):
    target = SimpleNamespace(x=300, y=200)
    camera.follow(target)
    assert (camera.x, camera.y) == (300, 200)
    target.x, target.y = 310, 180
    harness.run(ticks=1)
    assert (camera.x, camera.y) == (310, 180)
    camera.follow(None)
    target.x = 0
    harness.run(ticks=1)
    assert (camera.x, camera.y) == (310, 180)


@pytest.mark.parametrize(("step", "moved"), [((25, 25), (15, 5)), ((-25, -25), (-15, -5)), ((-9, -19), (0, 0))])
def test_the_dead_zone_has_a_width_and_a_height_on_both_sides(harness, camera, step, moved):
    target = SimpleNamespace(x=0, y=0)
    camera.follow(target, dead_zone=(20, 40))
    target.x, target.y = step
    harness.run(ticks=1)
    assert (camera.x, camera.y) == moved


def test_a_smooth_camera_glides_to_a_plain_target_even_if_follow_is_called_again(harness, camera):
    target = SimpleNamespace(x=0, y=0)
    camera.follow(target, smoothing=0.5)
    target.x = 100
    camera.follow(target, smoothing=0.5)
    harness.run(ticks=30)
    assert camera.x == pytest.approx(100 * (1 - np.exp(-1)))


def test_a_smooth_camera_jumps_once_with_a_target_that_teleports(harness, camera):
    hero = harness.state.world.spawn(GameObject())
    camera.follow(hero, smoothing=0.5)
    hero.teleport(500, 400)
    harness.run(ticks=1)
    assert (camera.x, camera.y) == (500, 400)
    hero.x += 100
    harness.run(ticks=30)
    assert camera.x == pytest.approx(500 + 100 * (1 - np.exp(-1)))


@pytest.mark.parametrize(
    ("zoom", "angle", "size"), [(1, 0, (100, 60)), (2, 0, (50, 30)), (0.5, 0, (200, 120)), (1, 90, (60, 100))]
)
def test_the_view_stays_inside_the_bounds_at_any_zoom_and_angle(harness, camera, zoom, angle, size):
    camera.zoom, camera.angle, camera.bounds = zoom, angle, (100, 200, 400, 300)
    camera.teleport(-999, -999)
    assert camera.view == pytest.approx((100, 200, *size))
    camera.x = camera.y = 999
    harness.run(ticks=1)
    assert camera.view == pytest.approx((500 - size[0], 500 - size[1], *size))


def test_bounds_a_little_wider_than_the_view_leave_it_room_to_move(camera):
    camera.bounds = (0, 0, 110, 70)
    camera.teleport(0, 999)
    assert camera.view == (0, 10, 100, 60)


def shaken(harness, ticks):
    """How far the picture is from its place after each tick."""
    marked(harness.state, 50, 30)
    return np.array([harness.run(ticks=1) or mark_on_screen(harness) - (50, 30) for _ in range(ticks)])


def test_a_shake_starts_at_its_strength_in_both_directions_and_fades_out(harness, camera):
    camera.shake(20, 0.5)
    offsets = np.abs(shaken(harness, 30))
    assert (offsets[:8].max(axis=0) >= 14).all()
    assert (offsets.max(axis=1) <= np.linspace(20, 0, 31)[1:] + 0.5).all()


def test_by_default_a_shake_is_4_pixels_for_three_tenths_of_a_second(play):
    plain, explicit = play(size=(100, 60)), play(size=(100, 60))
    plain.state.camera.shake()
    explicit.state.camera.shake(4, 0.3)
    offsets = shaken(plain, 20)
    assert offsets.any()
    assert (offsets == shaken(explicit, 20)).all()


@pytest.mark.parametrize("strengths", [(20, 0), (0.5, 20)])
def test_of_two_shakes_the_stronger_one_wins(harness, camera, strengths):
    for strength in strengths:
        camera.shake(strength, 0.5)
    assert np.abs(shaken(harness, 8)).max() >= 14


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda camera: camera.follow((1, 2)), "anything with x and y"),
        (lambda camera: camera.follow(SimpleNamespace(x=1)), "anything with x and y"),
        (lambda camera: camera.follow(Vec2(), smoothing=-1), "smoothing"),
        (lambda camera: camera.follow(Vec2(), bounds=(1, 2)), "bounds"),
        (lambda camera: setattr(camera, "bounds", (1, 2)) or camera.teleport(0, 0), "camera.bounds"),
        (lambda camera: camera.shake(-1), "strength"),
        (lambda camera: camera.shake(1, -1), "seconds"),
    ],
)
def test_a_wrong_argument_is_named(camera, mistake, message):
    with pytest.raises(EngineError, match=message):
        mistake(camera)
