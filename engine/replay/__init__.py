"""Records a game, plays it back, and makes its random numbers repeat.

Read `recorder.py` first, which writes each tick's input. Then read `reader.py`, which gives that input back to the
game. `format.py` defines the file. `random_streams.py` makes `random` and `numpy.random` repeat, and `origin.py`
describes the system on which a recording was made.
"""
