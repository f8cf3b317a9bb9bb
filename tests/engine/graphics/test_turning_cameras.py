"""Cameras that turn with their target, as in a racing game."""

import numpy as np
import pytest

from engine import GameObject, Rect, State

BOUNDS = Rect(0, 0, 2000, 1400)


class Track(State):
    def enter(self):
        self.car = self.world.spawn(GameObject(), 1000, 700)
        self.car.size, self.car.sprite = (24, 24), self.assets.blank(24, 24, "red")
        self.camera.follow(self.car, smoothing=0.1, bounds=BOUNDS)


def middle_of_red(harness):
    rows, columns = np.nonzero(harness.screenshot()[..., 0] > 200)
    assert len(rows) > 400
    return complex(columns.mean() + 0.5, rows.mean() + 0.5)


@pytest.mark.parametrize("angle", [20, 45, 135, -60])
@pytest.mark.parametrize("corner", [(20, 20), (1956, 1356)])
def test_a_slanted_camera_keeps_its_target_in_sight_in_a_corner_of_the_bounds(play, angle, corner):
    harness = play(Track(), size=(200, 200))
    state = harness.state
    state.camera.angle = angle
    state.car.teleport(*corner)
    harness.run(5)
    before = middle_of_red(harness)
    state.camera.shake(3, 1)
    harness.run(2)
    assert abs(middle_of_red(harness) - before) < 6


def test_a_camera_in_a_corner_does_not_jump_as_it_turns(play):
    harness = play(Track(), draw=False)
    camera = harness.state.camera
    harness.state.car.teleport(5, 5)
    places = []
    for step in range(-20, 400):
        camera.angle = step / 4
        harness.run(1)
        places.append(complex(camera.x, camera.y))
    assert np.abs(np.diff(places)).max() < 4


def test_away_from_corners_a_slanted_view_stays_in_bounds(play):
    harness = play(Track(), draw=False)
    harness.state.camera.angle = 30
    harness.state.car.teleport(300, 700)
    harness.run(5)
    assert harness.state.camera.view.x == pytest.approx(0)


def test_a_label_at_to_screen_stays_on_its_object_between_ticks(play):
    class Labelled(Track):
        def update(self, dt):
            self.car.x += 20
            self.camera.angle += 10

        def draw(self, canvas):
            super().draw(canvas)
            self.label = self.camera.to_screen(*self.car.box.center)
            assert self.camera.to_world(*self.label) == pytest.approx(self.car.box.center)

    harness = play(Labelled(), fps=144)
    for _ in range(20):
        harness.run(frames=1)
        assert abs(middle_of_red(harness) - complex(*harness.state.label)) < 1.5


def test_drawing_does_not_change_what_to_screen_gives_to_update(play):
    answers = []
    for draw in (True, False):
        harness = play(Track(), draw=draw, fps=144)
        harness.state.camera.shake(10, 1)
        harness.run(frames=7)
        answers.append(harness.state.camera.to_screen(5, 5))
    assert answers[0] == answers[1]


def test_to_screen_follows_a_camera_that_draw_has_changed(play):
    class Changing(State):
        def draw(self, canvas):
            super().draw(canvas)
            self.camera.x += 100
            self.place = self.camera.to_screen(0, 0)
            self.camera.x -= 100

    harness = play(Changing())
    harness.run(1)
    assert harness.state.place == (-100, 0)
