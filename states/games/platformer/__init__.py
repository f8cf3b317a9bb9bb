"""Lantern Run, a platformer with three levels. Read `level.py` first, and then `hero.py`."""
