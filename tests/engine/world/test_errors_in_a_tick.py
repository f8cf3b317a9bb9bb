"""Under --watch a game goes on after an error, so an error must not lose the work of other objects."""

import pytest

from engine import GameObject


def test_objects_after_a_failed_start_still_start(play):
    started = []

    class Thing(GameObject):
        def start(self):
            started.append(self.x)
            assert self.x != 1

    harness = play()
    for x in range(4):
        harness.state.world.spawn(Thing(), x, 0)
    with pytest.raises(AssertionError):
        harness.run(ticks=1)
    harness.run(ticks=1)
    assert started == [0, 1, 2, 3] == [thing.x for thing in harness.state.world]


def test_scripts_after_a_failed_one_go_on(play):
    ended = []

    def script(number):
        yield
        assert number != 1
        ended.append(number)

    harness = play()
    for number in range(3):
        harness.state.script(script(number))
    with pytest.raises(AssertionError):
        harness.run(ticks=2)
    harness.run(ticks=1)
    assert ended == [0, 2]
