"""The engine's arithmetic is the same on every system."""

import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import EngineError, Vec2
from engine.core import portable_math
from tests.engine.replay.curves import Curves
from tests.helpers import linux_only

numbers = st.floats(-1e6, 1e6, allow_subnormal=False)


def close(found, expected):
    return abs(found - expected) <= 8 * math.ulp(expected)


@given(numbers, numbers)
def test_the_functions_agree_with_pythons_to_the_last_few_bits(x, y):
    assert close(portable_math.sin(x), math.sin(x))
    assert close(portable_math.cos(x), math.cos(x))
    assert close(portable_math.atan2(y, x), math.atan2(y, x))
    assert close(portable_math.expm1(-abs(x) / 2e4), math.expm1(-abs(x) / 2e4))
    assert portable_math.directions(np.array([x])).ravel().tolist() == [portable_math.cos(x), portable_math.sin(x)]


def test_right_angles_and_extreme_values():
    assert Vec2(3, 4).rotated(0) == (3, 4)
    assert [Vec2(*point).angle for point in [(0, 0), (2, 2), (0, 1), (-1, 0), (-5, -5)]] == [0, 45, 90, 180, -135]
    assert Vec2(1, 0).rotated(1e300).length == pytest.approx(1)
    with pytest.raises(EngineError, match="degrees"):
        Vec2(1, 0).rotated(math.inf)


@pytest.mark.parametrize("name", ["curves2.replay", pytest.param("curves1.replay", marks=linux_only)])
def test_a_stored_recording_full_of_curves_replays_bit_for_bit(play, name):
    """Both were made on Linux. The one in format 1 used that system's own functions."""
    harness = play(Curves(), replay=Path(__file__).with_name(name), draw=False)
    harness.run_to_end()
    assert harness.game.ticks == 300
