import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import PACINGS, EngineError, State
from engine.input.events import Minimized, Restored
from engine.testing import FakeClock, Harness
from engine.timing.pacers import VsyncPacer
from engine.timing.sleeper import Sleeper
from tests.helpers import Counting, Scripted

MS = 1_000_000


@pytest.mark.parametrize("pacing", ["delay", "busy", "vsync"])
def test_600_frames_at_60_fps_take_10_seconds(play, pacing):
    harness = play(fps=60, pacing=pacing)
    harness.run(frames=600)
    assert harness.clock.now_ns() == 10_000_000_000


def test_a_fractional_rate_is_exact(play):
    harness = play(fps=59.94, size=(8, 8))
    harness.run(frames=5994)
    assert harness.clock.now_ns() == 100_000_000_000


def test_lecture_pacing_turns_60_into_62_5_and_survives_a_frame_of_no_time(play):
    harness = play(fps=60, pacing="lecture", show_fps=True)
    harness.run(frames=100)
    assert harness.game.stats.fps_mean == 62.5


def test_the_mean_rate_holds_when_every_sleep_is_a_millisecond_late(play):
    harness = play(fps=60, clock=FakeClock(oversleep_ns=MS))
    harness.run(frames=600)
    assert harness.clock.now_ns() == 10_000_000_000
    assert harness.game.stats.late_frames == 0


def test_the_spin_follows_the_oversleep_up_and_back_down(play):
    harness = play(fps=60, clock=FakeClock(oversleep_ns=600_000))
    harness.run(frames=120)
    assert np.array(harness.game.stats.history_ms)[-30:] == pytest.approx(1000 / 60, abs=1e-5)
    harness.clock.oversleep_ns = 0
    harness.run(frames=180)
    assert harness.game.stats.cpu_percent < 0.2


def test_busy_burns_the_core_and_delay_does_not(play):
    busy, delay = play(pacing="busy"), play(pacing="delay")
    busy.run(seconds=2)
    delay.run(seconds=2)
    assert busy.game.stats.cpu_percent == 100
    assert delay.game.stats.cpu_percent < 1


@given(st.lists(st.floats(0, 0.99), min_size=1, max_size=40), st.sampled_from([30, 59.94, 144, 240]))
def test_work_that_fits_the_frame_never_moves_a_deadline(loads, fps):
    with Harness(State(), fps=fps, size=(8, 8)) as harness:
        for load in loads:
            harness.stall(load / fps if harness.game.frames else 0)
            harness.run(frames=1)
        assert harness.clock.now_ns() == pytest.approx(len(loads) / fps * 1e9, abs=1)


def test_a_late_frame_does_not_wait_and_the_next_is_back_on_schedule(play):
    harness = play(fps=50)
    harness.run(frames=1)
    harness.stall(0.025)
    harness.run(frames=2)
    assert list(harness.game.stats.history_ms) == [20, 25, 15]
    assert (harness.game.stats.late_frames, harness.game.stats.skipped_frames) == (1, 0)


def test_slots_that_are_wholly_past_are_skipped_and_counted_not_raced_through(play):
    harness = play(fps=50)
    harness.run(frames=1)
    harness.stall(0.11)
    harness.run(frames=3)
    assert list(harness.game.stats.history_ms) == [20, 110, 10, 20]
    assert harness.game.stats.skipped_frames == 4


def test_the_rate_can_change_in_mid_game_with_no_hiccup(play):
    harness = play(fps=50)
    harness.run(frames=2)
    harness.game.fps = 100
    harness.run(frames=2)
    assert list(harness.game.stats.history_ms) == [20, 20, 10, 10]


def test_time_passes_2_to_the_32_milliseconds_unharmed(play):
    for pacing, frame_ms in (("delay", 20), ("lecture", 20)):
        harness = play(Counting(), fps=50, pacing=pacing, timestep="variable", clock=FakeClock((2**32 - 50) * MS))
        harness.run(frames=10)
        assert set(harness.game.stats.history_ms) == {frame_ms}
        assert set(harness.state.dts) == {0.02}


def test_fps_is_measured_in_three_ways(play):
    harness = play(fps=50)
    harness.run(frames=50)
    harness.stall(0.04)
    harness.run(frames=1)
    stats = harness.game.stats
    assert (stats.fps, stats.fps_mean, stats.fps_counted) == (25, pytest.approx(10 / 0.22), 50)
    assert stats.percentile_ms(50) == pytest.approx(20, rel=1e-3)
    assert stats.percentile_ms(100) == pytest.approx(40, rel=1e-3)


@pytest.mark.parametrize("pacing", PACINGS)
def test_a_minimised_game_sleeps_and_does_not_draw(play, pacing):
    harness = play(Counting(), fps=50, pacing=pacing, naive_work=1)
    harness.game.post(Minimized())
    for _ in range(100):
        for call in ("handle_events", "update", "draw", "regulate_fps", "update_screen"):
            getattr(harness.game, call)()
    assert harness.clock.now_ns() == 2_000_000_000
    assert harness.game.stats.cpu_percent < 1
    assert "d" not in harness.state.calls
    harness.game.post(Restored())
    harness.run(frames=1)
    assert "d" in harness.state.calls


def test_loading_in_enter_is_not_caught_up(play):
    harness = play()
    harness.state.update = lambda dt: harness.game.push_state(slow)
    slow = Scripted(enter=lambda state: harness.stall(3))
    harness.run(frames=4)
    assert harness.game.ticks == 4
    assert harness.game.stats.late_frames == 0


class Display:
    """A 60 Hz display whose present either waits for the refresh, or takes `cost_ns` regardless."""

    def __init__(self, clock, blocks, cost_ns=0):
        self.clock, self.blocks, self.cost_ns, self.present_ns = clock, blocks, cost_ns, 0

    def set_vsync(self, wanted):
        return 16_666_667

    def frame_ms(self, pacer):
        start = self.clock.now_ns()
        pacer.wait()
        self.present_ns = 16_666_667 - self.clock.now_ns() % 16_666_667 if self.blocks else self.cost_ns
        self.clock.sleep_ns(self.present_ns)
        return (self.clock.now_ns() - start) / MS


@pytest.mark.parametrize(("blocks", "cost_ns", "expected_ms"), [(True, 0, 16.667), (False, 0, 40), (False, 3 * MS, 40)])
def test_vsync_follows_a_display_that_blocks_and_holds_the_cap_when_it_does_not(blocks, cost_ns, expected_ms):
    clock = FakeClock()
    display = Display(clock, blocks, cost_ns)
    pacer = VsyncPacer(clock, 25, Sleeper(clock), display)
    frames = [display.frame_ms(pacer) for _ in range(60)]
    assert frames[6:] == pytest.approx([expected_ms] * 54, abs=0.001)


@pytest.mark.parametrize("name", ["fps", "tick_rate"])
@pytest.mark.parametrize("value", [0, -30, float("nan"), float("inf"), "30", None, True])
def test_a_bad_rate_is_refused_and_changes_nothing(play, name, value):
    game = play().game
    with pytest.raises(EngineError, match=name):
        setattr(game, name, value)
    assert getattr(game, name) == 60


def test_a_misspelt_pacing_suggests_the_nearest(play):
    with pytest.raises(EngineError, match="Did you mean 'delay'"):
        play(pacing="dealy")
