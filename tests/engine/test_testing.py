import gc
import os
import weakref

import pytest

from engine import EngineError, State
from engine.testing import Harness
from tests.helpers import Counting, Scripted, linux_only, painted


@pytest.mark.parametrize("fps", [20, 60, 144])
def test_run_stops_at_the_exact_tick_and_keeps_time_true(play, fps):
    harness = play(Counting(), fps=fps)
    for expected in range(1, 61):
        harness.run(ticks=1)
        assert harness.game.ticks == expected
    assert harness.clock.now_ns() == pytest.approx(1e9, abs=1e9 / 60)


def test_run_until_counts_ticks_and_fails_at_its_limit(play):
    harness = play(Counting(), fps=20)
    assert harness.run_until(lambda: len(harness.state.dts) == 7) == 7
    with pytest.raises(AssertionError, match="after 5 ticks"):
        harness.run_until(lambda: False, max_ticks=5)


def test_run_to_end_fails_if_the_game_never_ends(play):
    with pytest.raises(AssertionError, match="not ended"):
        play().run_to_end(max_ticks=50)


def test_run_takes_exactly_one_length(play):
    with pytest.raises(EngineError, match="one of"):
        play().run(ticks=1, frames=1)


def test_a_screenshot_is_compared_with_a_stored_picture(play, tmp_path):
    harness, stored = play(size=(8, 8)), tmp_path / "scene.png"
    painted(harness, lambda canvas: canvas.clear((100, 0, 0)))
    with pytest.raises(AssertionError, match="no picture"):
        harness.assert_screenshot(stored)
    (tmp_path / "scene.actual.png").rename(stored)
    harness.assert_screenshot(stored)

    painted(harness, lambda canvas: (canvas.clear((100, 0, 0)), canvas.rect(2, 3, 2, 1, (105, 0, 0))))
    with pytest.raises(AssertionError, match=r"2 pixels differ .* by up to 5; the first is at \(2, 3\)"):
        harness.assert_screenshot(stored, tolerance=4)
    diff = harness.game.assets.image(tmp_path / "scene.diff.png").pixels
    assert (diff == (255, 0, 255, 255)).all(axis=2).sum() == 2
    harness.assert_screenshot(stored, tolerance=5)
    harness.assert_screenshot(stored, max_pixels=2)
    assert [path.name for path in tmp_path.iterdir()] == ["scene.png"]


def test_a_crash_under_test_leaves_nothing_in_the_users_folder(play, private_home):
    with pytest.raises(ZeroDivisionError):
        play(Scripted(update=lambda state, dt: 1 / 0)).run(ticks=1)
    assert list(private_home.rglob("*")) == []


@linux_only
def test_hundreds_of_harnesses_leak_nothing():
    def use():
        with Harness(Scripted(draw=lambda state, canvas: canvas.text("한글 text", 0, 0))) as harness:
            harness.run(frames=1)
        return weakref.ref(harness.game)

    def usage():
        gc.collect()
        with open("/proc/self/statm") as memory:
            return int(memory.read().split()[1]) * os.sysconf("SC_PAGE_SIZE"), len(os.listdir("/proc/self/fd"))

    for _ in range(50):
        use()
    memory, files = usage()
    engines = [use() for _ in range(200)]
    memory_after, files_after = usage()
    assert not any(engine() for engine in engines)
    assert files_after == files
    assert memory_after - memory < 40 << 20  # one leaked canvas each would be 240 MB


def test_two_harnesses_can_be_open_at_once(play):
    first, second = play(State(), size=(4, 4)), play(State(), size=(4, 4))
    painted(first, lambda canvas: canvas.clear("red"))
    first.close()
    assert (painted(second, lambda canvas: canvas.clear("blue")) == (0, 0, 255)).all()


def test_run_until_explains_a_missing_lambda(play):
    with pytest.raises(EngineError, match="lambda:"):
        play().run_until(False)
