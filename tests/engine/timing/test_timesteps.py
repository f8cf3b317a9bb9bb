import numpy as np
import pytest

from engine import GameObject
from engine.testing import FakeClock
from tests.helpers import Counting


class Mover(GameObject):
    def awake(self):
        self.drawn_at = []

    def update(self, dt):
        self.x += 120 * dt

    def draw(self, canvas):
        self.drawn_at.append(self.x)


@pytest.mark.parametrize("rate", [30, 59.94, 60, 144])
def test_at_equal_rates_updates_and_draws_alternate_strictly(play, rate):
    harness = play(Counting(), fps=rate, tick_rate=rate, size=(8, 8), clock=FakeClock(oversleep_ns=700_001))
    harness.run(frames=3600)
    assert harness.state.calls == "ud" * 3600
    assert harness.game.canvas.alpha == 1


def test_60_ticks_drawn_at_144_fps_move_an_equal_distance_every_frame(play):
    harness = play(fps=144, tick_rate=60)
    mover = harness.state.world.spawn(Mover())
    harness.run(frames=288)
    assert np.diff(mover.drawn_at) == pytest.approx(120 / 144)
    assert mover.x == pytest.approx(240)


@pytest.mark.parametrize("fps", [7, 24, 30, 75, 240])
def test_fixed_runs_the_same_ticks_at_any_frame_rate(play, fps):
    harness = play(Counting(), fps=fps)
    harness.run(seconds=2)
    assert harness.state.dts == [1 / 60] * 120


def test_lockstep_runs_one_tick_a_frame_however_slow_the_frames(play):
    harness = play(Counting(), fps=30, timestep="lockstep")
    harness.run(frames=1)
    harness.stall(1)
    harness.run(frames=2)
    assert harness.state.dts == [1 / 30] * 3


def test_variable_passes_the_measured_time(play):
    harness = play(Counting(), fps=50, timestep="variable")
    harness.run(frames=1)
    harness.stall(0.03)
    harness.run(frames=1)
    assert harness.state.dts == [0.02, 0.05]


@pytest.mark.parametrize("pacing", ["delay", "off", "lecture"])
@pytest.mark.parametrize("timestep", ["fixed", "variable", "lockstep"])
def test_after_a_5_second_stall_dt_is_clamped_and_catch_up_is_bounded(play, timestep, pacing):
    harness = play(Counting(), timestep=timestep, pacing=pacing)
    harness.run(frames=2)
    harness.stall(5)
    harness.run(frames=5)
    assert max(harness.state.dts) <= 0.1
    assert max(map(len, harness.state.calls.split("d"))) <= 5
    assert len(harness.state.dts) <= 7 + 4


def test_the_timestep_and_tick_rate_can_change_in_mid_game(play):
    harness = play(Counting(), fps=20)
    harness.run(frames=1)
    harness.game.tick_rate = 40
    harness.run(frames=1)
    harness.game.timestep = "lockstep"
    harness.run(frames=1)
    assert harness.state.dts == [1 / 60] * 3 + [1 / 40] * 2 + [1 / 20]
