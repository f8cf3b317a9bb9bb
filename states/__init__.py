"""The demo. Read `play.py` first, which is the lecture's own scene. `lessons/` and `games/` have the other screens.

When the engine is installed, this package is called `engine.demo`. That is why its files use relative imports.
"""
