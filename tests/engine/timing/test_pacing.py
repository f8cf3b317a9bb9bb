import math
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import PACINGS, EngineError, State
from engine.input.events import Minimized, Restored
from engine.sdl import screen as screen_module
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
        self.clock, self.blocks, self.cost_ns, self.blocked_ns = clock, blocks, cost_ns, 0

    def set_vsync(self, wanted):
        return 16_666_667

    def frame_ms(self, pacer):
        start = self.clock.now_ns()
        pacer.wait()
        self.blocked_ns = 16_666_667 - self.clock.now_ns() % 16_666_667 if self.blocks else self.cost_ns
        self.clock.sleep_ns(self.blocked_ns)
        return (self.clock.now_ns() - start) / MS


@pytest.mark.parametrize(("blocks", "cost_ns", "expected_ms"), [(True, 0, 16.667), (False, 0, 40), (False, 3 * MS, 40)])
def test_vsync_follows_a_display_that_blocks_and_holds_the_cap_when_it_does_not(blocks, cost_ns, expected_ms):
    clock = FakeClock()
    display = Display(clock, blocks, cost_ns)
    pacer = VsyncPacer(clock, 25, Sleeper(clock), display)
    frames = [display.frame_ms(pacer) for _ in range(60)]
    assert frames[6:] == pytest.approx([expected_ms] * 54, abs=0.001)


class Monitor:
    """Makes a harness's renderer wait for refreshes, in `present` as most drivers do or in `flush` as Metal does."""

    def __init__(self, harness, monkeypatch, rate, reported=None, waits_in="present", fullscreen=True):
        self.clock, self.rate, self.fullscreen, self.synced = harness.clock, rate, fullscreen, False
        self.hiccup_ns, self._last_refresh = 0, 0
        platform = harness.game.__engine__.platform
        monkeypatch.setattr(screen_module, "time", SimpleNamespace(perf_counter_ns=self.clock.now_ns))
        monkeypatch.setattr(type(platform.window), "refresh_rate", reported or round(rate))
        monkeypatch.setattr(type(platform.window), "fullscreen", property(lambda window: self.fullscreen))
        renderer = harness.game.__engine__.graphics.backend.renderer
        gpu = SimpleNamespace(**{name: getattr(renderer, name) for name in dir(renderer) if name[0] != "_"})
        gpu.software, gpu.set_vsync = False, self._set_vsync
        setattr(gpu, waits_in, self._wait)
        platform.screen.refit()
        monkeypatch.setattr(platform.screen, "_renderer", gpu)

    def _set_vsync(self, on):
        self.synced = on
        return True

    def _wait(self):
        self.clock.sleep_ns(self.hiccup_ns)
        self.hiccup_ns = 0
        if self.synced:
            # The refreshes come late in the pacer's frames, which is the hardest case.
            now = self.clock.now_ns() / 1e9 * self.rate - 0.9
            self._last_refresh = max(math.ceil(now), self._last_refresh + 1)
            self.clock.sleep_ns(round((self._last_refresh - now) / self.rate * 1e9))


def working(play, work_ms, **options):
    harness = play(size=(8, 8), **options)
    harness.state.draw = lambda canvas: harness.stall(work_ms / 1000)
    return harness


def rate_over(harness, frames):
    start_ns = harness.clock.now_ns()
    harness.run(frames=frames)
    return frames * 1e9 / (harness.clock.now_ns() - start_ns)


@pytest.mark.parametrize("waits_in", ["present", "flush"])
def test_vsync_follows_a_120_hz_display_wherever_its_driver_waits(play, monkeypatch, waits_in):
    harness = working(play, 1)
    Monitor(harness, monkeypatch, 120, waits_in=waits_in)
    harness.game.pacing = "vsync"
    harness.run(frames=20)
    assert rate_over(harness, 120) == pytest.approx(120)


@pytest.mark.parametrize("waits_in", ["present", "flush"])
@pytest.mark.parametrize(("fps", "rate"), [(60, 60), (60, 75), (60, 144), (30, 60), (59.94, 60)])
def test_fullscreen_syncs_to_a_fast_enough_display_and_the_rate_stays_exact(play, monkeypatch, fps, rate, waits_in):
    harness = working(play, 5, fps=fps, tick_rate=fps)
    monitor = Monitor(harness, monkeypatch, rate, waits_in=waits_in)
    harness.run(frames=1200)
    stats = harness.game.stats
    assert (monitor.synced, stats.skipped_frames, stats.late_frames, harness.game.ticks) == (True, 0, 0, 1200)
    assert 0 <= harness.clock.now_ns() / 1e9 - 1200 / fps < 2 / rate


def test_sync_is_on_only_in_fullscreen_and_while_the_display_is_fast_enough(play, monkeypatch):
    harness, synced = working(play, 1), []
    monitor = Monitor(harness, monkeypatch, 60, fullscreen=False)
    for fullscreen, fps in ((False, 60), (True, 60), (True, 61), (True, 30), (False, 30)):
        monitor.fullscreen, harness.game.fps = fullscreen, fps
        harness.run(frames=2)
        synced.append(monitor.synced)
    assert synced == [False, True, False, True, False]


@pytest.mark.parametrize(("rate", "reported", "work_ms"), [(59.94, 60, 5), (30, 60, 5), (75, 75, 15)])
def test_sync_is_given_up_if_it_costs_frames(play, monkeypatch, rate, reported, work_ms):
    harness = working(play, work_ms)
    monitor = Monitor(harness, monkeypatch, rate, reported)
    harness.run(frames=2000)
    assert not monitor.synced
    assert harness.game.stats.skipped_frames <= (1 if rate == 59.94 else 10)
    assert rate_over(harness, 120) == pytest.approx(60)


def test_sync_survives_hiccups_and_frames_that_are_slow_by_themselves(play, monkeypatch):
    harness = working(play, 5)
    monitor = Monitor(harness, monkeypatch, 60)
    for hiccup_ms in (17, 40, 500):
        harness.run(frames=30)
        monitor.hiccup_ns = hiccup_ms * MS
    harness.run(frames=30)
    harness.state.draw = lambda canvas: harness.stall(0.02)
    harness.run(frames=30)
    assert monitor.synced


class HiddenWindowClock(FakeClock):
    """While `hidden`, SDL_Delay ends only on a tick of Windows' 64 Hz timer."""

    hidden, delays = False, 0

    def delay_ms(self, duration_ms):
        self.delays += 1
        super().delay_ms(duration_ms)
        if self.hidden:
            self.sleep_ns(-self.now_ns() % 15_625_000)


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_frames_stay_on_time_when_windows_coarsens_the_timer_of_a_hidden_window(play, fps):
    harness = play(fps=fps, clock=HiddenWindowClock(), size=(8, 8))
    harness.run(frames=60)
    harness.clock.hidden = True
    harness.run(frames=60)
    late_before = harness.game.stats.late_frames
    for _ in range(6):
        harness.run(frames=100)
        assert list(harness.game.stats.history_ms)[-100:] == pytest.approx([1000 / fps] * 100, abs=1e-5)
    assert harness.game.stats.late_frames == late_before <= 2
    assert harness.game.stats.cpu_percent < 1


def test_one_late_sleep_does_not_end_the_use_of_sdl_delay(play):
    harness = play(clock=HiddenWindowClock(oversleep_ns=10 * MS), size=(8, 8))
    harness.run(frames=1)
    harness.clock.oversleep_ns = 0
    harness.run(frames=20)
    harness.clock.delays = 0
    harness.run(frames=100)
    assert harness.clock.delays == 100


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
