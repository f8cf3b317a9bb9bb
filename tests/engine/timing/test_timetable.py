import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.timing.game_time import SLACK
from engine.timing.scheduler import Scheduler
from engine.timing.tasks import Timer

WAITS = st.sampled_from([0, 1 / 60, 1 / 16, 0.1]) | st.floats(0, 0.5)


@given(st.lists(st.tuples(st.floats(0.001, 0.3), st.lists(WAITS, max_size=30)), max_size=20))
def test_timers_fire_by_their_time_and_then_in_the_order_of_making(ticks):
    scheduler, fired, waiting = Scheduler(), [], []
    for tick, (dt, waits) in enumerate(ticks):
        scheduler.now += dt
        due = sorted(entry for entry in waiting if entry[0] <= scheduler.now + SLACK)
        waiting = [entry for entry in waiting if entry not in due]
        for number, seconds in enumerate(waits):
            waiting.append(entry := (scheduler.now + seconds, tick, number))
            Timer(scheduler, seconds, lambda entry=entry: fired.append(entry), repeats=False)
        fired.clear()
        scheduler.run()
        assert fired == due
        assert len(scheduler.sleeping) == len(waiting)


def test_the_timers_after_one_that_raises_are_still_due():
    scheduler, fired = Scheduler(), []
    for callback in (lambda: fired.append(1), lambda: 1 / 0, lambda: fired.append(2)):
        Timer(scheduler, 0.1, callback, repeats=False)
    scheduler.now = 1
    with pytest.raises(ZeroDivisionError):
        scheduler.run()
    scheduler.run()
    assert fired == [1, 2]
