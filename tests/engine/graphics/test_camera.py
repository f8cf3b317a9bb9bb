import numpy as np
import pytest

from engine import EngineError, GameObject
from tests.helpers import ink_box, painted, solid


@pytest.fixture
def harness(play):
    return play(size=(100, 60))


def hero_in(harness, x, y):
    hero = harness.state.world.spawn(GameObject(), x, y)
    hero.size, hero.sprite = (4, 4), harness.game.assets.image(solid(4, 4, (9, 9, 9)))
    return hero


def test_at_first_world_and_canvas_coincide_even_after_a_resize(harness):
    harness.game.size = (30, 30)
    assert harness.state.camera.to_screen(7, 9) == (7, 9)


def test_screen_and_world_convert_both_ways(harness):
    camera = harness.state.camera
    camera.x, camera.y, camera.zoom, camera.angle = 500, 200, 2, 90
    assert camera.to_screen(510, 200) == pytest.approx((50, 10))
    assert camera.to_world(50, 10) == pytest.approx((510, 200))
    assert camera.view == pytest.approx((485, 175, 30, 50))


def test_following_keeps_within_bounds_and_centres_a_small_area(harness):
    camera = harness.state.camera
    camera.follow(hero_in(harness, 990, 5), bounds=(0, 0, 1000, 40))
    assert camera.view == (900, -10, 100, 60)


def test_the_camera_rests_while_its_target_is_in_the_dead_zone(harness):
    camera, hero = harness.state.camera, hero_in(harness, 198, 198)
    camera.follow(hero, dead_zone=(20, 20))
    hero.position += (9, 25)
    harness.run(ticks=1)
    assert (camera.x, camera.y) == (200, 215)


@pytest.mark.parametrize("tick_rate", [30, 120])
def test_smoothing_does_not_depend_on_the_tick_rate(harness, tick_rate):
    harness.game.tick_rate = tick_rate
    camera, hero = harness.state.camera, hero_in(harness, -2, -2)
    camera.follow(hero, smoothing=0.5)
    hero.x += 100
    harness.run(ticks=tick_rate // 2)
    assert camera.x == pytest.approx(100 * (1 - np.exp(-1)))


def test_a_followed_object_stays_still_on_screen_between_ticks_and_after_a_teleport(play):
    harness = play(size=(100, 60), fps=144)
    hero = hero_in(harness, 0, 0)
    harness.state.camera.follow(hero)
    harness.state.update = lambda dt: (
        hero.teleport(900, 9) if harness.game.ticks == 5 else setattr(hero, "x", hero.x + 7.3)
    )
    for _ in range(30):
        harness.run(frames=1)
        assert ink_box(harness.screenshot()[..., :3]) == (48, 28, 4, 4)


def test_a_shake_moves_the_picture_only_and_ends(harness):
    camera, places = harness.state.camera, []
    hero_in(harness, 40, 20)
    camera.shake(5, 0.25)
    for _ in range(16):
        harness.run(ticks=1)
        places.append(ink_box(harness.screenshot()[..., :3])[:2])
        assert (camera.x, camera.y) == (50, 30)
    assert len(set(places)) > 4
    assert np.abs(np.subtract(places, (40, 20))).max() <= 5
    assert places[-1] == (40, 20)


def test_a_hud_ignores_the_camera(harness):
    camera = harness.state.camera
    camera.teleport(5000, 5000)

    def draw(canvas):
        with canvas.through(camera):
            canvas.rect(0, 0, 9, 9)
            with canvas.through(None):
                canvas.rect(1, 2, 3, 4)

    assert ink_box(painted(harness, draw)) == (1, 2, 3, 4)


def test_a_zoom_of_zero_is_refused(harness):
    harness.state.camera.zoom = 0
    with pytest.raises(EngineError, match=r"camera\.zoom"):
        harness.run(frames=1)
