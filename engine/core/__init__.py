"""Small things that every other package uses. Nothing here imports the rest of the engine.

Read `geometry.py` first, which has `Vec2` and `Rect`. `errors.py` has the errors, and `checks.py` checks the arguments
that a game passes. `portable_math.py` and `numbering.py` make a game give the same result in every run.
"""
