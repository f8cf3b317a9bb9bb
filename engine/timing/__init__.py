"""Decides how long a frame waits, and how many ticks it runs. All time comes from a clock that is passed in.

Read `pacers.py` first, for the ways to wait, and then `timesteps.py`, for the ways to count ticks. `frame_timer.py`
joins the two, `sleeper.py` wakes on time, and `stats.py` measures the result. `scheduler.py` and `tasks.py` run a
game's timers, tweens and scripts.
"""
