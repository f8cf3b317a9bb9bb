"""Several streams from one `Particles`, and settings that cannot change."""

import pytest

from engine import EngineError, Particles


@pytest.fixture
def smoke(play):
    return Particles(play().game.assets.blank(2, 2, "white"), speed=0, lifetime=5)


@pytest.mark.parametrize("rates", [(30, 30), (20, 20, 20), (15, 45), (1, 59)])
def test_each_stream_gets_its_own_rate(smoke, rates):
    for _ in range(60):
        for x, rate in enumerate(rates):
            smoke.stream(rate, x, 0)
        smoke.update(1 / 60)
    assert tuple((smoke.position[:, 0] == x).sum() for x in range(len(rates))) == rates


@pytest.mark.parametrize("name", ["speed", "direction", "gravity", "colors", "sizes"])
def test_assigning_a_fixed_setting_is_an_error(smoke, name):
    with pytest.raises(EngineError, match=rf"Particles\(..., {name}=90\)"):
        setattr(smoke, name, 90)


def test_a_column_may_have_the_name_of_a_setting(smoke):
    smoke.add_column("speed")
    smoke.burst(2, 0, 0)
    smoke.speed = 7
    assert smoke.speed.tolist() == [7, 7]
