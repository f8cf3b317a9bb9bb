"""How drawing reaches the screen.

Read `backend.py` first: it is the interface that every backend has. A backend is given records (`records.py`) or
columns (`quads.py`), and finds their pictures in its atlas (`atlas.py`).
"""
