"""Recordings of a game, and what makes a game repeat.

Read `recorder.py` first, which writes each tick's input, and then `playback.py`, which feeds it back.
`format.py` is the file. `random_streams.py` makes `random` and `numpy.random` repeat, and `origin.py` says
where a recording was made.
"""
