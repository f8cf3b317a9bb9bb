"""Stepping back through a replay, in a real window on each backend."""

import numpy as np
import pytest

from engine import State
from engine.devtools.picture_store import PictureStore
from engine.devtools.rewind import Rewinder
from engine.timing.clock import MILLISECOND_NS

LENGTH = 1500


class Ruler(State):
    """Its colour says which tick was drawn. Each picture takes `draw_ms` on the fake clock."""

    draw_ms = 0

    def draw(self, canvas):
        self.game.__engine__.clock.work_ns(self.draw_ms * MILLISECOND_NS)
        canvas.clear((self.game.ticks // 256, self.game.ticks % 256, 0))
        canvas.rect(4 + self.game.ticks % 50, 4, 3, 3, "white")


class Viewer:
    def __init__(self, harness):
        self.harness, self.game = harness, harness.game

    @property
    def shown(self):
        red, green = self.harness.screenshot()[0, 0, :2].tolist()
        return red * 256 + green

    def hit(self, *keys):
        for key in keys:
            self.harness.press(key)
            self.harness.release(key)
            self.settle()
        return self.shown

    def settle(self):
        self.harness.run(frames=1)
        while self.game.running and self.game.__engine__.playback.fast_forwarding:
            self.harness.run(frames=1)

    def drag_to(self, tick):
        self.harness.move_mouse(4 + 312 * tick / LENGTH - 0.5, 175)
        self.settle()
        return self.shown


@pytest.fixture(params=["software", "gpu"])
def watch(request, play, monkeypatch, display):
    """`watch(seek, **options)` plays a replay in a window. A restart only ends the game."""
    if request.param == "gpu":
        pytest.importorskip("moderngl")
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setattr("engine.devtools.rewind.can_restart", lambda: True)
    monkeypatch.setattr(Rewinder, "after_close", lambda self: None)
    with play(Ruler(), size=(320, 180), draw=False) as recorded:
        recorded.run(ticks=LENGTH)

    def start(seek=None, **options):
        window = {"renderer": request.param, "headless": False, "window_size": (320, 180)}
        harness = play(Ruler(), replay=recorded.recording, **window, **options)
        Rewinder(seek).attach(harness.game)
        viewer = Viewer(harness)
        viewer.settle()
        return viewer

    return start


@pytest.mark.parametrize(("fps", "keys"), [(60, ()), (30, ()), (144, ()), (60, ("up", "up"))])
def test_every_recent_tick_is_shown_with_no_restart(watch, fps, keys):
    viewer = watch(fps=fps)
    viewer.hit(*keys)
    viewer.harness.run(seconds=0.5)
    newest = viewer.hit("space")
    assert [viewer.hit("left") for _ in range(25)] == list(range(newest - 1, newest - 26, -1))
    assert [viewer.hit("right") for _ in range(27)] == list(range(newest - 24, newest + 3))
    viewer.harness.run(seconds=0.5)
    assert viewer.game.running


def test_a_kept_picture_is_the_one_that_was_shown(watch):
    viewer = watch(20)
    before = viewer.harness.screenshot()
    viewer.hit("right", "right", "left", "left")
    assert viewer.game.ticks == 22
    assert np.array_equal(viewer.harness.screenshot(), before)


def test_five_seconds_before_a_jump_are_kept_and_going_further_restarts(watch):
    viewer = watch(400)
    assert viewer.hit("left") == 399
    assert viewer.hit("end", "page_up") == LENGTH - 301
    viewer.harness.run(seconds=0.5)
    assert viewer.game.running
    viewer.hit("left")
    viewer.harness.run(seconds=0.5)
    assert not viewer.game.running


def test_playing_on_from_the_past_runs_into_the_game_at_the_same_speed(watch):
    viewer = watch(30, debug=True)
    assert viewer.hit(*["left"] * 5, "f6") == 26
    assert [viewer.hit("space"), *(viewer.hit("a") for _ in range(7))] == list(range(27, 35))


def test_a_held_arrow_repeats_and_stops_at_the_oldest_picture(watch):
    viewer = watch(400, fps=20)
    viewer.harness.press("left")
    viewer.harness.run(seconds=0.25)
    assert viewer.shown == 399
    viewer.harness.run(seconds=8)
    assert (viewer.shown, viewer.game.running) == (100, True)
    viewer.harness.release("left")
    viewer.harness.press("right")
    viewer.harness.run(seconds=1)
    viewer.harness.release("right")
    reached = viewer.shown
    viewer.harness.run(seconds=1)
    assert 110 < viewer.shown == reached


def test_dragging_follows_the_mouse_and_restarts_only_when_it_is_released_too_far_back(watch):
    viewer = watch(500)
    viewer.harness.move_mouse(100, 175)
    viewer.harness.press("mouse:left")
    assert [viewer.drag_to(tick) for tick in (450, 250, 520, 50)] == [450, 250, 520, 200]
    viewer.harness.run(seconds=0.5)
    assert viewer.game.running
    viewer.harness.release("mouse:left")
    viewer.harness.run(seconds=0.5)
    assert not viewer.game.running


def test_taking_over_restarts_only_in_the_past(watch):
    for keys, keeps_running in ((("left", "enter"), False), (("left", "right", "enter"), True)):
        viewer = watch(20)
        viewer.hit(*keys)
        viewer.harness.run(seconds=0.5)
        assert viewer.game.running == keeps_running == (viewer.game.__engine__.replay.reader is None)
        viewer.harness.close()


def test_slow_pictures_slow_a_fast_replay_but_not_its_frames(watch):
    viewer = watch()
    viewer.harness.state.draw_ms = 5
    viewer.hit("up", "up")
    viewer.harness.run(frames=20)
    assert viewer.game.stats.late_frames <= 1
    newest = viewer.hit("space")
    assert newest > 40
    assert [viewer.hit("left") for _ in range(10)] == list(range(newest - 1, newest - 11, -1))


def test_a_fast_replay_gets_its_speed_back_after_slow_pictures(watch):
    viewer = watch()
    viewer.hit("up", "up")
    for draw_ms, frames in ((30, 10), (0, 60)):
        viewer.harness.state.draw_ms = draw_ms
        viewer.harness.run(frames=frames)
    before = viewer.game.ticks
    viewer.harness.run(frames=10)
    assert viewer.game.ticks - before == 40


def test_slow_pictures_never_slow_a_replay_at_the_normal_speed(watch):
    viewer = watch(fps=30)
    viewer.harness.state.draw_ms = 20
    viewer.harness.run(seconds=4)
    late = viewer.game.stats.late_frames
    viewer.harness.run(seconds=2)
    assert viewer.game.ticks >= 355
    assert viewer.game.stats.late_frames - late <= 2


@pytest.mark.parametrize("colors", [1, 2, 256])
def test_the_store_gives_pictures_back_unchanged_and_keeps_to_its_limits(colors):
    chance = np.random.default_rng(0)
    pictures = [chance.integers(0, colors, (31, 17, 1), np.uint8).repeat(4, axis=2) for _ in range(60)]
    store = PictureStore(max_ticks=20, max_bytes=10_000)
    for tick, picture in enumerate(pictures):
        store.add(tick, picture.copy())
        assert store.size_in_bytes <= 10_000
    assert store.ticks == list(range(60 - len(store.ticks), 60))
    assert len(store.ticks) == 21 if colors == 1 else 4 <= len(store.ticks) < 10
    assert all(np.array_equal(store.pixels(tick), pictures[tick]) for tick in store.ticks)
